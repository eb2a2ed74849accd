"""Perfect play, once few enough layouts are left to list them.

The layouts are numbered, and a set of them is an `int` with a bit for each. Revealing a cell splits a set
by the number that the cell shows, and loses the layouts that have a mine there. The search finds the
most layouts that any way of playing on wins.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from minewise.solver.counting import OverBudgetError
from minewise.solver.survey import Layer, Survey, layers_of

MOST_LAYOUTS = 1000
_MOST_CELLS = 100
_STEPS = 150_000
"""Steps for one search. A step is one look at one cell in one set of layouts."""

LayoutSet = int


class Move(NamedTuple):
    """Revealing a cell: the layouts in which it is safe, and those split by the number that it shows."""

    cell: int
    safe: LayoutSet
    by_number: list[LayoutSet]


class Plan(NamedTuple):
    """The first cell of the best way to play, which wins `wins` of the `layouts`."""

    cell: int
    wins: int
    layouts: int


def solve_endgame(survey: Survey, most_layouts: int = MOST_LAYOUTS) -> Plan | None:
    """The best play for the whole board, or None if that is too much to search."""
    if survey.analysis.layouts > most_layouts or survey.unknown.bit_count() > _MOST_CELLS:
        return None
    layers: list[Layer] = []
    for part in survey.parts:
        if (more := layers_of(part)) is None:
            return None
        layers += more
    if interior := tuple(cell for cell in survey.chances if cell not in survey.analysis.frontier):
        layers.append(Layer(interior, [(0, 0, mines, 0) for mines in range(len(interior) + 1)]))
    return _solve(survey, layers, survey.mines)


def _solve(survey: Survey, layers: Sequence[Layer], mines: int) -> Plan | None:
    cells = [cell for layer in layers for cell in layer.cells]
    layouts = _list_layouts(layers, mines)
    everything = (1 << len(layouts)) - 1
    table = "".join(layouts)
    mined = {cell: int(table[place :: len(cells)], 2) for place, cell in enumerate(cells)}
    moves = []
    for cell in sorted(cells):
        safe = everything ^ mined[cell]
        moves.append(Move(cell, safe, _split_by_count(safe, [mined[n] for n in survey.neighbours(cell)])))
    try:
        wins, cell = _Search().best(everything, moves)
    except OverBudgetError:
        return None
    return Plan(cell, wins, len(layouts))


def _list_layouts(layers: Sequence[Layer], mines: int) -> list[str]:
    """Every way to place the mines, as text with a 0 or 1 for each cell."""
    totals = [{0: 1}]  # For each layer from the last: the mine totals that finish from each state, as bits.
    for layer in reversed(layers):
        later, here = totals[-1], dict[int, int]()
        for state, after, held, _ in layer.edges:
            here[state] = here.get(state, 0) | later[after] << held
        totals.append(here)
    totals.pop()

    begun = {(0, mines): [""]}
    for layer in layers:
        later, longer = totals.pop(), dict[tuple[int, int], list[str]]()
        for (at, left), starts in begun.items():
            for state, after, held, _ in layer.edges:
                if state == at and held <= left and later[after] >> left - held & 1:
                    ends = _spellings(len(layer.cells), held)
                    longer.setdefault((after, left - held), []).extend([s + e for s in starts for e in ends])
        begun = longer
    return begun[0, 0]


def _spellings(cells: int, mines: int) -> list[str]:
    places = range(cells)
    return ["".join(["01"[place in mined] for place in places]) for mined in combinations(places, mines)]


def _split_by_count(layouts: LayoutSet, mined: Sequence[LayoutSet]) -> list[LayoutSet]:
    """Group layouts by how many of the `mined` sets they are in."""
    groups = [layouts]
    for one in mined:
        groups = [same & ~one | fewer & one for same, fewer in zip([*groups, 0], [0, *groups], strict=True)]
    return [group for group in groups if group]


class _Search:
    def __init__(self) -> None:
        self.steps = 0
        self.known: dict[LayoutSet, int] = {}

    def best(self, layouts: LayoutSet, moves: list[Move]) -> tuple[int, int]:
        """The most of these layouts that can be won, and the cell to start with."""
        self.steps += len(moves)
        if self.steps > _STEPS:
            raise OverBudgetError
        # A dead cell can show only one number. It tells nothing, now or later, so it can wait until it is safe.
        live = []
        options = []
        for move in moves:
            if safe := layouts & move.safe:
                for group in move.by_number:
                    if shown := safe & group:
                        if shown != safe:
                            live.append(move)
                            options.append((-safe.bit_count(), move))
                        break
        if not options:
            return 1, next(move.cell for move in moves if layouts & move.safe)
        options.sort()

        most, best_cell = 0, 0
        for minus_survivors, move in options:
            hope = -minus_survivors
            if hope <= most:
                break
            for group in move.by_number:
                shown = layouts & group
                if (size := shown.bit_count()) > 1:
                    if shown not in self.known:
                        self.known[shown] = self.best(shown, live)[0]
                    hope -= size - self.known[shown]
                    if hope <= most:
                        break
            else:
                most, best_cell = hope, move.cell
            if layouts & move.safe == layouts:  # Looking at a safe cell costs nothing, so none is better.
                break
        return most, best_cell

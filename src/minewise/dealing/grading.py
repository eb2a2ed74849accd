"""What a board calls for.

It is played from its first cell. At each *point*, the easiest technique that proves any cell safe opens all
that it proves. Mines that were proved stay known.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from minewise.rules.grid import Cell, CellSet, Grid, set_of
from minewise.rules.layout import Layout
from minewise.solver.analysis import analyse, decided_by_numbers
from minewise.solver.frontier import read_clues
from minewise.solver.logic import by_neighbouring_numbers, by_one_number, by_two_numbers
from minewise.solver.techniques import Technique

_ORDER = list(Technique)


class Point(NamedTuple):
    """Where the play stands, and the technique that takes it on: `GUESS` if none that is allowed does."""

    opened: CellSet
    unknown: CellSet
    """The covered cells that are not known to be mines."""
    technique: Technique
    safe: CellSet = 0
    mines: CellSet = 0
    """These and `safe` are what it proves."""


def points(
    grid: Grid, mines: CellSet, opened: CellSet, unknown: CellSet, hardest: Technique = Technique.MINE_COUNT
) -> Iterator[Point]:
    """The points from there on, until the board is clear or one needs a guess.

    A 0 opens its neighbours as a point of one number, which spares a flood for each.
    """
    allowed, safe_cells = _ORDER.index(hardest), grid.all ^ mines
    while opened != safe_cells:
        # The rules read `owed` only at open cells, where a player would see the same.
        safe, found = by_one_number(grid, opened, grid.tally(mines & unknown), unknown)
        technique = Technique.ONE_NUMBER
        if not safe and allowed >= 1:
            technique = Technique.TWO_NUMBERS
            safe, found = _by_pairs(grid, mines, opened, unknown, found)
        if not safe and allowed >= 2:
            technique, rest = Technique.SEVERAL_NUMBERS, unknown ^ found
            decided = decided_by_numbers(read_clues(grid, opened, grid.tally(mines & rest), rest))
            safe = set_of(cell for cell, is_mine in decided.items() if not is_mine)
            found |= set_of(cell for cell, is_mine in decided.items() if is_mine)
        if not safe and allowed >= 3:
            technique, analysis = Technique.MINE_COUNT, analyse(Layout(grid, mines).position(opened))
            safe, found = analysis.proved_safe, analysis.proved_mines & unknown
        yield Point(opened, unknown, technique if safe else Technique.GUESS, safe, found)
        if not safe:
            return
        opened, unknown = opened | safe, unknown & ~(safe | found)


def _by_pairs(
    grid: Grid, mines: CellSet, opened: CellSet, unknown: CellSet, found: CellSet
) -> tuple[CellSet, CellSet]:
    """Two numbers may first prove only mines, which then let one number or two prove a cell safe."""
    while True:
        rest = unknown ^ found
        owed = grid.tally(mines & rest)
        for rule in (by_one_number, by_neighbouring_numbers, by_two_numbers):
            safe, more = rule(grid, opened, owed, rest)
            if safe | more:
                break
        found |= more
        if safe or not more:
            return safe, found


def called_for(layout: Layout, first: Cell) -> Counter[Technique]:
    """How many points take each technique. It ends at the first that needs a guess."""
    grid = layout.grid
    start = grid.only(first)
    return Counter(point.technique for point in points(grid, layout.mines, start, grid.all ^ start))

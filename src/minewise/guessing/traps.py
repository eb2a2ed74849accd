"""Traps: places that a few more mines would turn into coin tosses.

A trap that springs halves the chance to win, whenever it is met. So a guess inside one costs less than its
risk says, since part of that risk has to be run anyway.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

from minewise.guessing.forecast import Forecaster
from minewise.guessing.survey import Survey
from minewise.guessing.tosses import even_chains
from minewise.rules.grid import indices, seen_from, zeros

_MOST_CHAIN_WITNESSES = 4
_MOST_TRAPS = 24
_TOO_UNLIKELY = 0.002
_SHARE_OF_STEPS = 0.3
"""Counting traps stops here, and leaves the rest of a forecaster's steps to the candidates."""


class Shape(IntEnum):
    PAIR = 0
    SQUARE = 1
    CHAIN = 2


class Trap(NamedTuple):
    """Two sides, of which one may hold mines and the other none. Only `witnesses` could tell which is which.

    It springs, and is a coin toss, if that is so and the witnesses are all mines.
    """

    shape: Shape
    one_side: tuple[int, ...]
    other_side: tuple[int, ...]
    witnesses: tuple[int, ...]
    """Those that are not yet proved to be mines."""
    capped: bool
    """Whether a number next to the sides owes just one mine."""

    def rough_chance(self, chances: Mapping[int, float], default: float) -> float:
        """From single cells' chances alone. Cells missing from `chances` have `default`."""
        sprung = 1.0
        for witness in self.witnesses:
            sprung *= chances.get(witness, default)
        if not sprung:
            return 0.0
        if self.shape is Shape.SQUARE:
            # Single chances don't say how likely a diagonal is, so these factors are estimates.
            held = [chances.get(cell, default) for cell in self.one_side + self.other_side]
            return sprung * min(min(held), 1 - max(held)) * (1.4 if self.capped else 0.6)
        one, other = chances.get(self.one_side[0], default), chances.get(self.other_side[0], default)
        if not one or not other:
            return 0.0
        return sprung * (min(1.0, one + other) if self.capped or one == 0.5 else 2 * one * (1 - one))


class CountedTrap(NamedTuple):
    """A trap with its exact chance, and the chances of the other cells if it springs."""

    trap: Trap
    chance: float
    chances: dict[int, float]
    interior_chance: float

    def holds(self, cell: int) -> bool:
        return cell in self.trap.one_side or cell in self.trap.other_side

    def change(self, cell: int, safety: float) -> float:
        """How much likelier it is to lie ahead once a cell is found safe. One that holds the cell is past."""
        if self.holds(cell):
            return -self.chance
        return self.chance * ((1 - self.chances.get(cell, self.interior_chance)) / safety - 1)


def find_traps(survey: Survey) -> list[Trap]:
    """The traps that are likely enough to be worth a thought, likeliest first."""
    rough = {trap: trap.rough_chance(survey.chances, 0) for trap in (*_blocks(survey), *_chains(survey))}
    return sorted([trap for trap in rough if rough[trap] > _TOO_UNLIKELY], key=lambda t: -round(rough[t], 9))


def count_traps(survey: Survey, forecaster: Forecaster, traps: Sequence[Trap]) -> list[CountedTrap]:
    """The first of some traps that can really spring, as many as there are steps for."""
    frontier = survey.analysis.frontier
    counted = []
    supposed = {}  # Traps that differ only in which cells of the interior they use are counted once.
    for trap in traps[:_MOST_TRAPS]:
        held = dict.fromkeys(trap.witnesses + trap.one_side, 1) | dict.fromkeys(trap.other_side, 0)
        if forecaster.spent > _SHARE_OF_STEPS or not forecaster.covers(list(held)):
            continue
        inside = {cell: mine for cell, mine in held.items() if cell in frontier}
        outside = len(held) - len(inside), sum(held.values()) - sum(inside.values())
        if (key := (*inside.items(), outside)) not in supposed:
            supposed[key] = forecaster.suppose(inside, *outside)
        if sprung := supposed[key]:
            chances = {cell: chance for chance, cells in sprung.boxes for cell in cells}
            chances.update(held)
            # Swapping the sides changes no number, so either way round is as likely.
            counted.append(CountedTrap(trap, 2 * sprung.likelihood, chances, sprung.interior_chance))
    return counted


def _blocks(survey: Survey) -> Iterator[Trap]:
    """Two cells side by side, and squares of four with a diagonal for each side."""
    grid, unknown, chances = survey.grid, survey.unknown, survey.chances
    opened, down = survey.analysis.position.opened, grid.stride
    frontier = unknown & grid.around(opened)
    capped = {cell for clue in survey.clues if clue.mines == 1 for cell in clue.cells}
    # Each block: the offsets of its sides and of its witnesses, and how many of those may be unproved.
    blocks = [
        (
            Shape.PAIR,
            [0],
            [step],
            [end + side for end in (-step, 2 * step) for side in (-across, 0, across)],
            3,
        )
        for step, across in ((1, down), (down, 1))
    ]
    blocks.append(
        (Shape.SQUARE, [0, down + 1], [1, down], [-down - 1, 2 - down, 2 * down - 1, 2 * down + 2], 2)
    )
    for shape, one_side, other_side, witnesses, most_lacking in blocks:
        starts, touching, lacking = unknown, 0, 0
        for offset in one_side + other_side:
            starts &= seen_from(unknown, offset)
            touching |= seen_from(frontier, offset)
        for offset in witnesses:
            starts &= ~seen_from(opened, offset)
            lacking += seen_from(unknown, offset)
        likely = zeros(lacking, starts)
        for count in range(1, most_lacking + 1):
            among = starts if count < 3 else starts & touching  # Three only count next to a number.
            likely |= zeros(lacking ^ among * count, among)
        for start in indices(likely):
            one, other = (tuple([start + offset for offset in side]) for side in (one_side, other_side))
            unproved = tuple([start + offset for offset in witnesses if start + offset in chances])
            yield Trap(shape, one, other, unproved, not capped.isdisjoint(one + other))


def _chains(survey: Survey) -> Iterator[Trap]:
    """Longer 50/50s, and pairs that are not side by side."""
    for sides, witnesses in even_chains(survey):
        is_block = len(sides) == 2 and max(sides) - min(sides) in (1, survey.grid.stride)
        if not is_block and len(witnesses) <= _MOST_CHAIN_WITNESSES and survey.chances.keys() >= {*witnesses}:
            one, other = (tuple([cell for cell in sides if sides[cell] == side]) for side in (1, -1))
            yield Trap(Shape.CHAIN, one, other, tuple(witnesses), capped=True)

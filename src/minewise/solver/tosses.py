"""Coin tosses: 50/50s that no later move can settle."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from minewise.rules.grid import DIGIT, CellSet, indices, keep, set_of, zeros
from minewise.solver.analysis import Analysis
from minewise.solver.frontier import read_clues
from minewise.solver.survey import Survey


def coin_tosses(analysis: Analysis) -> CellSet:
    """The cells whose 50/50 will stay one whatever else is opened.

    Cells that are linked by "exactly one of these two is a mine" fall into two sides, of which one holds
    the mines. Nothing can tell which if the sides are equal in size, and every other cell that could ever
    show a number touches as many of one side as of the other.
    """
    position = analysis.position
    grid = position.grid
    unknown = position.covered & ~(analysis.proved_safe | analysis.proved_mines)
    owed = position.numbers - keep(grid.tally(analysis.proved_mines), position.opened)
    groups = [clue.cells for clue in read_clues(grid, position.opened, owed, unknown)]
    if unknown.bit_count() == 2:  # The mine total links the last two cells.
        groups.append(tuple(indices(unknown)))
    partners: dict[int, list[int]] = {}
    for one, other in (cells for cells in groups if len(cells) == 2):
        partners.setdefault(one, []).append(other)
        partners.setdefault(other, []).append(one)

    tosses = 0
    while partners:
        chain = [next(iter(partners))]
        side = {chain[0]: True}
        for cell in chain:
            for partner in partners.pop(cell):
                if partner not in side:
                    side[partner] = not side[cell]
                    chain.append(partner)
        heads = set_of(cell for cell in chain if side[cell])
        tails = set_of(chain) ^ heads
        witnesses = grid.all & ~(analysis.proved_mines | heads | tails)
        if heads.bit_count() == tails.bit_count() and not keep(
            grid.tally(heads) ^ grid.tally(tails), witnesses
        ):
            tosses |= heads | tails
    return tosses


class Trap(NamedTuple):
    """Two cells side by side, or a square of four, that only their `witnesses` could tell apart.

    They are a coin toss if the witnesses are all mines, and the cells hold one mine, or two on a diagonal.
    """

    cells: tuple[int, ...]
    witnesses: tuple[int, ...]
    """Those that are not yet proved to be mines."""
    capped: bool
    """Whether a number next to the cells owes just one mine."""

    def chance(self, chances: Mapping[int, float], default: float) -> float:
        """Roughly, the chance that the trap is a coin toss. Cells that are not in `chances` have `default`."""
        sprung = 1.0
        for witness in self.witnesses:
            sprung *= chances.get(witness, default)
        if not sprung:
            return 0.0
        held = [chances.get(cell, default) for cell in self.cells]
        if len(held) == 4:
            return sprung * min(min(held), 1 - max(held)) * (1.4 if self.capped else 0.6)
        one, other = held
        if not one or not other:
            return 0.0
        return sprung * (min(1.0, one + other) if self.capped or one == 0.5 else 2 * one * (1 - one))


def find_traps(survey: Survey) -> list[Trap]:
    """The traps that lack few enough mines to be worth a thought."""
    grid, unknown, chances = survey.grid, survey.unknown, survey.chances
    opened, stride = survey.analysis.position.opened, grid.stride
    frontier = unknown & grid.around(opened)
    capped = {cell for clue in survey.clues if clue.mines == 1 for cell in clue.cells}
    shapes = [
        ((0, step), [end + side for end in (-step, 2 * step) for side in (-across, 0, across)], 3)
        for step, across in ((1, stride), (stride, 1))
    ]
    shapes.append(((0, 1, stride, stride + 1), [-stride - 1, -stride + 2, 2 * stride - 1, 2 * stride + 2], 2))
    traps = []
    for members, witnesses, most_lacking in shapes:
        starts, touching, lacking = unknown, 0, 0
        for offset in members:
            starts &= _seen_from(unknown, offset)
            touching |= _seen_from(frontier, offset)
        for offset in witnesses:
            starts &= ~_seen_from(opened, offset)
            lacking += _seen_from(unknown, offset)
        likely = zeros(lacking, starts)
        for count in range(1, most_lacking + 1):
            likely |= zeros(lacking ^ starts * count, starts if count < 3 else starts & touching)
        for start in indices(likely):
            cells = tuple([start + offset for offset in members])
            unproved = tuple([start + offset for offset in witnesses if start + offset in chances])
            traps.append(Trap(cells, unproved, not capped.isdisjoint(cells)))
    return traps


def _seen_from(cells: CellSet, offset: int) -> CellSet:
    """The cells that have one of `cells` at `offset` from them. Off the board it is junk."""
    return cells >> DIGIT * offset if offset > 0 else cells << DIGIT * -offset


def safe_or_toss(survey: Survey) -> int | None:
    """A cell that is safe, or else in a coin toss. Revealing it now loses no game that could be won."""
    for trap in find_traps(survey):
        if len(trap.cells) == 2 and trap.capped and not trap.witnesses:
            return trap.cells[0]
    return None

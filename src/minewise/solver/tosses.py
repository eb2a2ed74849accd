"""Coin tosses: 50/50s that no later move can settle."""

from __future__ import annotations

from minewise.rules.grid import CellSet, indices, keep, set_of
from minewise.solver.analysis import Analysis
from minewise.solver.frontier import read_clues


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

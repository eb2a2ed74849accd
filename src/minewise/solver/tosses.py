"""Coin tosses: 50/50s that no later move can settle."""

from __future__ import annotations

from collections.abc import Iterator

from minewise.rules.grid import CellSet, indices, set_of
from minewise.solver.analysis import Analysis
from minewise.solver.survey import Survey


def coin_tosses(analysis: Analysis) -> CellSet:
    """The cells whose 50/50 will stay one whatever else is opened."""
    return set_of(cell for cells in find_tosses(Survey(analysis)) for cell in cells)


def find_tosses(survey: Survey) -> Iterator[list[int]]:
    """The cells of each coin toss.

    Cells that are linked by "exactly one of these two is a mine" fall into two sides, of which one holds
    the mines. Nothing can tell which if the sides are equal in size, and every other cell that could ever
    show a number touches as many of one side as of the other.
    """
    grid = survey.grid
    witnesses = grid.spell(grid.all ^ survey.analysis.proved_mines)
    for sides in _chains(survey):
        if sum(sides.values()):
            continue
        balance: dict[int, int] = {}
        for cell, side in sides.items():
            for offset in grid.offsets:
                balance[cell + offset] = balance.get(cell + offset, 0) + side
        if not any(
            uneven and cell not in sides and 0 <= cell < grid.length and witnesses[cell] == "1"
            for cell, uneven in balance.items()
        ):
            yield list(sides)


def _chains(survey: Survey) -> Iterator[dict[int, int]]:
    """Each group of linked cells, with 1 for those on one side and -1 for those on the other."""
    pairs: list[tuple[int, ...]] = [
        clue.cells for clue in survey.clues if len(clue.cells) == 2 and clue.mines == 1
    ]
    if survey.unknown.bit_count() == 2 and survey.mines == 1:  # The mine total links the last two cells.
        pairs.append(tuple(indices(survey.unknown)))
    partners: dict[int, list[int]] = {}
    for one, other in pairs:
        partners.setdefault(one, []).append(other)
        partners.setdefault(other, []).append(one)
    for start in list(partners):
        if start not in partners:
            continue
        chain, sides = [start], {start: 1}
        for cell in chain:
            for partner in partners.pop(cell):
                if partner not in sides:
                    sides[partner] = -sides[cell]
                    chain.append(partner)
        yield sides

"""Coin tosses: 50/50s that no later move can settle."""

from collections.abc import Iterator

from minewise.guessing.unknowns import Unknowns
from minewise.rules.grid import CellSet, set_of
from minewise.solver.analysis import Analysis


def coin_tosses(analysis: Analysis) -> CellSet:
    """The cells whose 50/50 will stay one whatever else is opened."""
    return set_of(cell for cells in find_tosses(Unknowns(analysis)) for cell in cells)


def find_tosses(unknowns: Unknowns) -> Iterator[list[int]]:
    """The cells of each coin toss.

    Cells that are linked by "exactly one of these two is a mine" fall into two sides, of which one holds
    the mines. Nothing can tell which if the sides are equal in size, and every other cell that could ever
    show a number touches as many of one side as of the other.
    """
    grid = unknowns.grid
    witnesses = grid.spell(grid.all ^ unknowns.analysis.proved_mines)
    for sides in _chains(unknowns):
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


def _chains(unknowns: Unknowns) -> list[dict[int, int]]:
    """Each group of linked cells, with 1 for those on one side and -1 for those on the other."""
    two_layouts = unknowns.analysis.layouts == 2
    partners: dict[int, list[int]] = {cell: [] for cell in unknowns.chances} if two_layouts else {}
    for clue in unknowns.clues:
        if len(clue.cells) == 2 and clue.mines == 1:
            one, other = clue.cells
            partners.setdefault(one, []).append(other)
            partners.setdefault(other, []).append(one)
    chains = []
    for start in list(partners):
        if start not in partners:
            continue
        chain, sides = [start], {start: 1}
        for cell in chain:
            for partner in partners.pop(cell):
                if partner not in sides:
                    sides[partner] = -sides[cell]
                    chain.append(partner)
        chains.append(sides)
    if two_layouts and len(chains) == 2 and (lean := sum(chains[0].values()) * sum(chains[1].values())):
        # The mine total links the last two chains: when one holds more mines, the other holds fewer.
        return [chains[0] | {cell: -side if lean > 0 else side for cell, side in chains[1].items()}]
    return chains

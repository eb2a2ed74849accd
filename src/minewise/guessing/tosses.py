"""Coin tosses, which are 50/50s that no later move can settle, and the traps that may become such."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from minewise.guessing.unknowns import Unknowns
from minewise.rules.grid import CellSet, indices, seen_from, set_of, zeros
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
        """Roughly, the chance that the trap is a coin toss. Cells missing from `chances` have `default`."""
        cells, witnesses, capped = self
        sprung = 1.0
        for witness in witnesses:
            sprung *= chances.get(witness, default)
        one, other = chances.get(cells[0], default), chances.get(cells[1], default)
        if not (sprung and one and other):
            return 0.0
        if len(cells) == 2:
            return sprung * (min(1.0, one + other) if capped or one == 0.5 else 2 * one * (1 - one))
        held = sorted((one, other, chances.get(cells[2], default), chances.get(cells[3], default)))
        # Single chances don't say how likely a diagonal is, so these factors are estimates.
        return sprung * min(held[0], 1 - held[-1]) * (1.4 if capped else 0.6)


def find_traps(unknowns: Unknowns) -> list[Trap]:
    """The traps that lack few enough mines to be worth a thought."""
    grid, unknown, chances = unknowns.grid, unknowns.cells, unknowns.chances
    opened, stride = unknowns.analysis.position.opened, grid.stride
    frontier = unknown & grid.around(opened)
    capped = {cell for clue in unknowns.clues if clue.mines == 1 for cell in clue.cells}
    # Each shape: the offsets of its cells and of its witnesses, and how many of those may be unproved.
    shapes: list[tuple[tuple[int, ...], list[int], int]] = [
        ((0, step), [end + side for end in (-step, 2 * step) for side in (-across, 0, across)], 3)
        for step, across in ((1, stride), (stride, 1))
    ]
    shapes.append(((0, 1, stride, stride + 1), [-stride - 1, -stride + 2, 2 * stride - 1, 2 * stride + 2], 2))
    traps = []
    for members, witnesses, most_lacking in shapes:
        starts, touching, lacking = unknown, 0, 0
        for offset in members:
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
            cells = tuple([start + offset for offset in members])
            unproved = tuple([start + offset for offset in witnesses if start + offset in chances])
            traps.append(Trap(cells, unproved, not capped.isdisjoint(cells)))
    return traps

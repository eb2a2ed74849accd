"""Traps: places that a few more mines would turn into coin tosses."""

from collections.abc import Mapping
from typing import NamedTuple

from minewise.guessing.unknowns import Unknowns
from minewise.rules.grid import indices, seen_from, zeros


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

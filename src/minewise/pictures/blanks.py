"""Telling a zero from a covered cell, which programs draw in any two ways.

The numbers are open, and the rules point out some covered cells. The rest look like one or the other.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from minewise.pictures.network import Floats, Mask, differences, ground


def openness_of(tiles: Floats, values: NDArray[np.int_], blanks: Mask, marks: Mask) -> Floats:
    """From 0 where a cell looks covered to 1 where it looks open. `values` is -1 but for the numbers."""
    rims, areas, numbers = _rims(np.concatenate(tiles)), list(_areas(blanks)), values >= 0
    from_open = _distances(rims, numbers)
    # A zero opens all round it, so an area of blanks is all of one kind: covered, if it has to hold a mine.
    spare = (tally(~numbers, beyond=True) - values).clip(min=0)
    mined = np.any([blanks & False, *(area for area in areas if (tally(area) > spare).any())], axis=0)
    covered = next(cells for cells in (mined, blanks & (tally(marks) > 0), marks, blanks) if cells.any())
    # One misread cell can join an opening to such an area.
    from_covered = _distances(rims, covered & (from_open >= np.quantile(from_open[covered], 0.9) / 2))
    # In some programs a zero is not much like a number, so the largest opening is an example too.
    unlike_covered = from_covered > from_open / 4
    openings = [
        area & unlike_covered for area in areas if area.sum() > 2 and unlike_covered[area].mean() > 0.5
    ]
    if openings:
        from_open = np.minimum(from_open, _distances(rims, max(openings, key=np.count_nonzero)))
    openness = from_covered / (from_covered + from_open + 0.5)
    for area in areas:  # A cell that is like neither goes with its area.
        openness[area & (abs(openness - 0.5) < 0.15)] = np.median(openness[area])
    openness[numbers & (from_covered < np.median(from_covered[numbers]) / 4)] = 0
    return openness.astype(np.float32)


def tally(mask: Mask, *, beyond: bool = False) -> NDArray[np.int_]:
    """For each cell, how many of the 3×3 block round it are in the mask."""
    padded = np.pad(mask, 1, constant_values=beyond).astype(int)
    wide = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
    return np.asarray(wide[:-2] + wide[1:-1] + wide[2:])


def _areas(mask: Mask) -> Iterator[Mask]:
    """Its cells, in groups that touch."""
    left = mask.copy()
    while left.any():
        area = np.zeros_like(mask)
        area.flat[left.argmax()] = True
        while ((grown := left & (tally(area) > 0)) != area).any():
            area = grown
        left &= ~area
        yield area


def _rims(tiles: Floats) -> Floats:
    """By side and by tile: the colours along that side, at two depths, and the colour of its ground."""
    sides = np.array([np.rot90(tiles, turns, axes=(1, 2))[:, :4, 2:-2:2] for turns in range(4)])
    colours = np.median(sides, axis=3).reshape(4, len(tiles), 2, 2, 3).mean(axis=3)
    return np.concatenate([colours, np.tile(ground(tiles)[:, None], (4, 1, 1, 1))], axis=2)


def _distances(rims: Floats, examples: Mask) -> Floats:
    """From each cell to the likest example, but for the worst side: a frame or a neighbour may show there."""
    some = np.flatnonzero(examples)[:: 1 + examples.sum() // 500]
    by_side = np.array([differences(side, side[some]) for side in rims])
    return np.asarray((by_side.sum(axis=0) - by_side.max(axis=0)).min(axis=1).reshape(examples.shape) / 3)

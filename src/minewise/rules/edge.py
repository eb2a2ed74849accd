"""The edge of the opening: the numbers that still have unflagged covered neighbours, in walking order."""

from __future__ import annotations

from collections.abc import Iterator

from minewise.rules.grid import Cell, distance
from minewise.rules.position import Position

_SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))
_BAND = 4
"""Separate stretches are taken to and fro, in bands of this many rows."""


def cells_left(position: Position) -> int:
    """How many safe cells are still to be opened."""
    return position.covered.bit_count() - position.mines


def unfinished_numbers(position: Position) -> list[Cell]:
    """Each once. Along a stretch of the edge, neighbours follow each other, always the same way round."""
    grid = position.grid
    covered = position.covered & ~position.flags
    numbers = position.opened & grid.around(covered)
    inside, unlisted = set(grid.cells(covered)), set(grid.cells(numbers))
    stretches = []
    walked: set[tuple[Cell, Cell]] = set()
    for cell in grid.cells(covered & grid.around(numbers)):
        for side in _SIDES:
            if (cell, side) not in walked and _step(cell, side) not in inside:
                ring = [near for near in dict.fromkeys(_ring(cell, side, inside, walked)) if near in unlisted]
                unlisted.difference_update(ring)
                stretches += [_from_widest_gap(ring)] if ring else []
    return [cell for stretch in sorted(stretches, key=_place) for cell in stretch]


def _ring(cell: Cell, side: Cell, inside: set[Cell], walked: set[tuple[Cell, Cell]]) -> Iterator[Cell]:
    """The cells around an area, as one meets them walking with a hand on its wall."""
    while (cell, side) not in walked:
        walked.add((cell, side))
        yield _step(cell, side)
        onward = side[1], -side[0]
        ahead = _step(cell, onward)
        if (corner := _step(ahead, side)) in inside:
            cell, side = corner, (-onward[0], -onward[1])
        elif ahead in inside:
            cell = ahead
        else:
            yield corner
            side = onward


def _from_widest_gap(ring: list[Cell]) -> list[Cell]:
    """Its widest gap is mostly where it runs along the border of the board."""
    start = max(range(len(ring)), key=lambda place: distance(ring[place - 1], ring[place]))
    return ring[start:] + ring[:start]


def _place(stretch: list[Cell]) -> tuple[int, int]:
    row, col = stretch[0]
    return row // _BAND, -col if row // _BAND % 2 else col


def _step(cell: Cell, by: Cell) -> Cell:
    return cell[0] + by[0], cell[1] + by[1]

"""The edge of the opening: the numbers that still have unflagged covered neighbours, in walking order."""

from collections.abc import Iterator

from minewise.rules.grid import Cell, CellSet, distance
from minewise.rules.position import Position

_BAND = 4
"""Separate stretches are taken to and fro, in bands of this many rows."""

_OTHER, _UNLISTED, _COVERED, _BESIDE_A_NUMBER = b"0123"
"""What a cell is. The last two are covered and have no flag."""


def cells_left(position: Position) -> int:
    """How many safe cells are still to be opened."""
    return position.covered.bit_count() - position.mines


def unfinished(position: Position) -> CellSet:
    return position.opened & position.grid.around(position.covered ^ position.flags)


def unfinished_numbers(position: Position) -> list[Cell]:
    """Each once. Along a stretch of the edge, neighbours follow each other, always the same way round."""
    stretches = [stretch for _, stretch in _stretches(position) if stretch]
    return [cell for stretch in sorted(stretches, key=_place) for cell in stretch]


def first_unfinished_number(position: Position) -> Cell | None:
    """It walks only the stretches that could come first."""
    first: list[Cell] = []
    for top, stretch in _stretches(position):
        if first and top // _BAND > _place(first)[0]:
            break
        first = min(filter(None, (first, stretch)), key=_place, default=[])
    return first[0] if first else None


def _stretches(position: Position) -> Iterator[tuple[int, list[Cell]]]:
    """From the top down, each with a row that neither it nor a later one goes above."""
    grid, numbers, covered = position.grid, unfinished(position), position.covered ^ position.flags
    kinds = grid.spell(numbers + 2 * covered + (covered & grid.around(numbers))).encode()
    cells = bytearray(kinds + b"0" * (grid.stride + 1))  # Negative indices wrap round to this margin too.
    sides = [-grid.stride, 1, grid.stride, -1]
    walked: set[tuple[int, int]] = set()
    index = -1
    while (index := cells.find(_BESIDE_A_NUMBER, index + 1)) >= 0:
        for facing, side in enumerate(sides):
            if cells[index + side] < _COVERED and (index, facing) not in walked:
                ring = []
                for near in _ring(index, facing, sides, cells, walked):
                    if cells[near] == _UNLISTED:
                        cells[near] = _OTHER
                        ring.append(divmod(near, grid.stride))
                yield index // grid.stride - 1, _from_widest_gap(ring) if ring else []


def _ring(
    index: int, facing: int, sides: list[int], cells: bytearray, walked: set[tuple[int, int]]
) -> Iterator[int]:
    """The cells around a covered area, as one meets them walking with a hand on its wall."""
    while (index, facing) not in walked:
        walked.add((index, facing))
        yield index + sides[facing]
        ahead = index + sides[facing - 3]
        if cells[corner := ahead + sides[facing]] >= _COVERED:
            index, facing = corner, (facing - 1) % 4
        elif cells[ahead] >= _COVERED:
            index = ahead
        else:
            yield corner
            facing = (facing + 1) % 4


def _from_widest_gap(ring: list[Cell]) -> list[Cell]:
    """Its widest gap is mostly where it runs along the border of the board."""
    gaps = list(map(distance, ring[-1:] + ring, ring))
    start = gaps.index(max(gaps))
    return ring[start:] + ring[:start]


def _place(stretch: list[Cell]) -> tuple[int, int]:
    row, col = stretch[0]
    return row // _BAND, -col if row // _BAND % 2 else col

"""What every layout format holds."""

from __future__ import annotations

from typing import NamedTuple

from minewise.errors import FormatError
from minewise.rules.grid import Cell, CellSet, Grid
from minewise.rules.layout import Layout


class Board(NamedTuple):
    """A layout, and the cell that starts open if there is one."""

    layout: Layout
    first: Cell | None = None


def playable(grid: Grid, mines: CellSet) -> Layout:
    if not mines:
        raise FormatError("the board has no mine")
    if mines == grid.all:
        raise FormatError("the board has no safe cell")
    return Layout(grid, mines)


def write_bitmap(layout: Layout) -> bytes:
    """A bit per cell, row by row and high bit first, with zero bits to fill the last byte."""
    grid = layout.grid
    area = grid.rows * grid.cols
    return (int("".join(grid.lines(layout.mines)), 2) << -area % 8).to_bytes((area + 7) // 8)


def read_bitmap(grid: Grid, bitmap: bytes) -> CellSet:
    """The reverse of `write_bitmap`."""
    bits = f"{int.from_bytes(bitmap):0{8 * len(bitmap)}b}"
    return grid.from_lines(bits[at : at + grid.cols] for at in range(0, grid.rows * grid.cols, grid.cols))

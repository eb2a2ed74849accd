"""What every layout format holds."""

from collections.abc import Iterable
from typing import NamedTuple

from minewise.errors import FormatError
from minewise.formats.text import grid_for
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


def layout_of(rows: int, cols: int, mines: Iterable[Cell]) -> Layout:
    """From a file's list of mines."""
    grid = grid_for(rows, cols)
    digits = bytearray(b"0" * grid.length)
    for cell in mines:
        if cell not in grid or digits[grid.index(cell)] == ord("1"):
            fault = "listed twice" if cell in grid else "off the board"
            raise FormatError(f"it is damaged: the mine at row {cell[0]}, column {cell[1]} is {fault}")
        digits[grid.index(cell)] = ord("1")
    return playable(grid, int(digits[::-1], 16))


def write_bitmap(layout: Layout) -> bytes:
    """A bit per cell, row by row and high bit first, with zero bits to fill the last byte."""
    grid = layout.grid
    area = grid.rows * grid.cols
    return (int("".join(grid.lines(layout.mines)), 2) << -area % 8).to_bytes((area + 7) // 8)


def read_bitmap(grid: Grid, bitmap: bytes) -> CellSet:
    """The reverse of `write_bitmap`."""
    bits = f"{int.from_bytes(bitmap):0{8 * len(bitmap)}b}"
    return grid.from_lines(bits[at : at + grid.cols] for at in range(0, grid.rows * grid.cols, grid.cols))

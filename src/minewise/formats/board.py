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

"""Where the board sits in its widget: centred if it fits, and scrolled if it does not."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from minewise.rules.grid import Cell, Grid
from minewise.screen.looks.tiles import CELL_WIDTH

SINGLE_LETTERS = 26
_SCROLLS_TO_A_WINDOW = 8
_CONTEXT = 2
"""Cells kept in view beyond the cursor."""


def label_lines(grid: Grid, scale: int) -> int:
    """Over the smallest cells, names of two letters would touch, so they are stacked."""
    return 2 if scale == 1 and grid.cols > SINGLE_LETTERS else 1


def space_for(grid: Grid, scale: int) -> tuple[int, int]:
    """The width and the height in which the whole grid fits, with its labels."""
    width = len(str(grid.rows)) + 1 + grid.cols * CELL_WIDTH * scale
    return width, label_lines(grid, scale) + grid.rows * scale


@dataclass(frozen=True)
class Viewport:
    """The visible `rows` and `cols`, whose first cell is drawn at (`x`, `y`). Labels go above and left."""

    rows: range
    cols: range
    x: int
    y: int
    label_width: int
    scale: int
    """Lines per cell."""

    @classmethod
    def fitting(cls, grid: Grid, width: int, height: int, corner: Cell, scale: int = 1) -> Self:
        """As much of the grid as fits, from as near to `corner` as fills the space.

        If that is not all, the line below the cells is kept free to say so.
        """
        label_width, across = len(str(grid.rows)) + 1, CELL_WIDTH * scale
        # In a very small space, cells matter more than their labels.
        label_width *= width >= label_width + 3 * CELL_WIDTH
        label_height = label_lines(grid, scale) * (height > min(3, grid.rows))
        cols = min(grid.cols, max(1, (width - label_width) // across))
        sign = cols < grid.cols or height < label_height + grid.rows * scale
        rows = min(grid.rows, max(1, (height - label_height - sign) // scale))
        top, left = min(max(corner[0], 0), grid.rows - rows), min(max(corner[1], 0), grid.cols - cols)
        x = label_width + max(0, width - label_width - cols * across) // 2
        return cls(range(top, top + rows), range(left, left + cols), x, label_height, label_width, scale)

    @property
    def corner(self) -> Cell:
        return self.rows.start, self.cols.start

    def corner_showing(self, cells: Sequence[Cell]) -> Cell:
        """A corner from which the cells are in view: the nearest, or after a jump, one that centres them."""
        rows, cols = zip(*cells, strict=True)
        return _start_showing(self.rows, rows), _start_showing(self.cols, cols)

    def cell_at(self, x: int, y: int) -> Cell | None:
        row = self.rows.start + (y - self.y) // self.scale
        col = self.cols.start + (x - self.x) // (CELL_WIDTH * self.scale)
        return (row, col) if row in self.rows and col in self.cols else None


def _start_showing(visible: range, wanted: Sequence[int]) -> int:
    first, last = min(wanted), max(wanted)
    if last - first >= len(visible):
        first = last = wanted[0]
    spare = len(visible) - (last - first + 1)
    if first < visible.start - _CONTEXT or last >= visible.stop + _CONTEXT:
        return first - (spare + 1) // 2
    context = min(_CONTEXT, spare // 2)
    lowest, highest = last + context - len(visible) + 1, first - context
    # A scroll repaints every line, so it goes some way ahead, and the next few moves need none.
    ahead = len(visible) // _SCROLLS_TO_A_WINDOW
    if visible.start < lowest:
        return min(lowest + ahead, highest)
    return max(highest - ahead, lowest) if visible.start > highest else visible.start

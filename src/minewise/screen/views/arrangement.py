"""Where the status line, the board and the panels go in a window, and how large the cells are."""

from typing import NamedTuple

from textual.geometry import Region

from minewise.rules.grid import Grid
from minewise.screen.looks.tiles import CELL_WIDTH, LARGE
from minewise.screen.widgets.viewport import SINGLE_LETTERS, label_lines, space_for

_PANEL_WIDTHS = range(32, 47)
_LEAST_PANEL_HEIGHT = 12
_LINES_BELOW = range(2, 5)
_WIDEST_BELOW = 80
_LEAST_STATUS_WIDTH = 38
_LEAST_WIDTH_BESIDE_A_HUGE_BOARD = 120
_LEAST_HEIGHT_FOR_PANELS = 5


class Arrangement(NamedTuple):
    """An empty region is not shown."""

    scale: int
    status: Region
    board: Region
    panels: Region
    is_beside: bool = False
    """Whether the panels are beside the board, and not below it."""


def _largest_scale(grid: Grid, width: int, height: int, largest: int) -> int:
    """0 if the grid does not fit at all."""
    spaces = (space_for(grid, scale) for scale in range(1, largest + 1))
    return sum(wide <= width and high <= height for wide, high in spaces)


def arrange(
    grid: Grid, width: int, height: int, scale: int | None, lines_wanted: int, largest: int = LARGE
) -> Arrangement:
    """With no `scale`, cells get the largest that fits, up to `largest`.

    A board that fits is never cut or moved for a message. One that scrolls makes room for `lines_wanted`.
    """
    if height < _LEAST_HEIGHT_FOR_PANELS:
        return Arrangement(1, Region(), Region(0, 0, width, height), Region())
    room, has_height = width - _PANEL_WIDTHS[0] - 3, height >= _LEAST_PANEL_HEIGHT
    below = _largest_scale(grid, width, height - 1 - _LINES_BELOW[-1], largest)
    scale = scale or max(below, _largest_scale(grid, room, height - 1, largest) * has_height, 1)
    wide, high = space_for(grid, scale)
    # Lines are scarce below a board, so the upper of its stacked letters stand at the end of the status line.
    shared = label_lines(grid, scale) - 1 if wide <= width else 0
    fits_below = wide <= width and high - shared <= height - 1 - _LINES_BELOW[0]
    is_huge = not fits_below and width >= _LEAST_WIDTH_BESIDE_A_HUGE_BOARD
    if has_height and (is_huge or (wide <= room and (high < height or not fits_below))):
        wide, high = min(max(wide, _LEAST_STATUS_WIDTH), room), min(high, height - 1)
        panel = min(width - wide - 3, _PANEL_WIDTHS[-1])
        gap = min(scale, width - wide - panel - 2)
        x = (width - wide - panel - gap + 1) // 2
        y = max(height - 1 - max(high, 24), min(height - 1 - high, 2)) // 2
        spans = wide < _LEAST_STATUS_WIDTH  # The status line then runs on above the panels.
        return Arrangement(
            scale,
            Region(x, y, wide + spans * panel, 1),
            Region(x, y + 1, wide, high),
            Region(x + wide + gap, y + spans, panel, height - y - spans),
            is_beside=True,
        )
    high -= shared
    if not fits_below:
        high = min(high, height - 1 - min(max(lines_wanted, _LINES_BELOW[1]), height * 3 // 5))
    y, across = max(height - 1 - high - 2 * _LINES_BELOW[-1], 0) // 2, min(max(wide, _WIDEST_BELOW), width)
    status_width = min(max(wide, _LEAST_STATUS_WIDTH), width)
    taken = shared * CELL_WIDTH * (grid.cols - SINGLE_LETTERS + 1)
    return Arrangement(
        scale,
        Region((width - status_width) // 2, y, status_width - taken, 1),
        Region(0, y + 1 - shared, width, high + shared),
        Region((width - across) // 2, y + 1 + high, across, height - y - 1 - high),
    )

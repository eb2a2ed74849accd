"""Where the header, the board and the messages go in a window, and how large the cells are."""

from __future__ import annotations

from typing import NamedTuple

from textual.geometry import Region

from minewise.rules.grid import Grid
from minewise.screen.widgets.viewport import space_for

MESSAGE_LINES = range(2, 5)
_PANEL_WIDTHS = range(36, 57)
_LEAST_WIDTH_FOR_A_PANEL_BY_A_LARGE_BOARD = 140
_LEAST_PANEL_HEIGHT = 18
_LEAST_HEADER_WIDTH = 64
_LEAST_HEIGHT_FOR_BARS = 7
_LEAST_BOARD_LINES = 3
_LARGEST_SCALE = 8


class Arrangement(NamedTuple):
    """An empty region is not shown."""

    scale: int
    header: Region
    board: Region
    messages: Region
    has_panel: bool = False
    """Whether the messages are beside the board, and not below it."""


def largest_scale(grid: Grid, width: int, height: int) -> int:
    """0 if the grid does not fit at all."""
    spaces = (space_for(grid, scale) for scale in range(1, _LARGEST_SCALE + 1))
    return sum(wide <= width and high <= height for wide, high in spaces)


def arrange(grid: Grid, width: int, height: int, scale: int | None, lines_wanted: int) -> Arrangement:
    """For a window less its footer. With no `scale`, cells get the largest that fits.

    Messages below the board get two lines, more if the board leaves them, and `lines_wanted` in any case.
    They never change the scale, so the board does not jump.
    """
    if height < _LEAST_HEIGHT_FOR_BARS - 1:  # In a tiny window the board gets all.
        return Arrangement(1, Region(), Region(0, 0, width, height + 1), Region())
    below = largest_scale(grid, width, height - 1 - MESSAGE_LINES[-1])
    beside = largest_scale(grid, width - _PANEL_WIDTHS[0], height - 1) if height > _LEAST_PANEL_HEIGHT else 0
    scale = scale or max(below, beside, 1)
    wide, high = space_for(grid, scale)
    if beside >= scale or (below < scale and width >= _LEAST_WIDTH_FOR_A_PANEL_BY_A_LARGE_BOARD):
        wide, high = min(wide, width - _PANEL_WIDTHS[0]), min(high, height - 1)
        wide += wide < width - _PANEL_WIDTHS[0]  # A margin, if there is room.
        panel, tall = min(width - wide, _PANEL_WIDTHS[-1]), min(max(high, _LEAST_PANEL_HEIGHT), height - 1)
        x, y = (width - wide - panel) // 2, (height - 1 - tall) // 2
        header = Region(x, y, wide if wide >= _LEAST_HEADER_WIDTH else wide + panel, 1)
        messages = Region(x + wide + 1, y + 2, panel - 1, height - y - 2)
        return Arrangement(scale, header, Region(x, y + 1, wide, high), messages, has_panel=True)
    usual = min(max(height - 1 - high, MESSAGE_LINES[0]), MESSAGE_LINES[-1])
    y = max(0, height - 1 - high - usual) // 2
    lines = max(usual, min(lines_wanted, height - 1 - _LEAST_BOARD_LINES))
    y, high = min(y, max(0, height - 1 - high - lines)), min(high, height - 1 - lines)
    across = min(max(wide, 80), width)
    header = Region((width - across) // 2, y, across, 1)
    return Arrangement(scale, header, Region(0, y + 1, width, high), Region(0, y + 1 + high, width, lines))

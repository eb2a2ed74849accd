"""The layout that the game and its review share: header, board, messages, keys."""

from __future__ import annotations

from textual.app import ComposeResult

from minewise.rules.grid import Grid
from minewise.screen.screens.base import BaseScreen, footer_keys
from minewise.screen.widgets.board import BoardView
from minewise.screen.widgets.header import HeaderBar
from minewise.screen.widgets.key_bar import KeyBar
from minewise.screen.widgets.messages import MessageLines
from minewise.screen.widgets.viewport import label_lines

_MESSAGE_LINES = range(2, 5)
_LEAST_HEIGHT_FOR_BARS = 7


class Frame(BaseScreen[int | None]):
    AUTO_FOCUS = ""

    def __init__(self, grid: Grid) -> None:
        super().__init__()
        self.grid = grid
        self.header, self.board, self.messages, self.footer = (
            HeaderBar(),
            BoardView(),
            MessageLines(),
            KeyBar(),
        )

    def compose(self) -> ComposeResult:
        self.share_height()
        yield from (self.header, self.board, self.messages, self.footer)

    def on_resize(self) -> None:
        self.share_height()

    def share_height(self) -> None:
        """Messages get two lines, and more if the board leaves them. In a tiny window the board gets all."""
        height = self.app.size.height
        spare = height - 2 - label_lines(self.grid) - self.grid.rows
        self.messages.styles.height = min(max(spare, _MESSAGE_LINES[0]), _MESSAGE_LINES[-1])
        for bar in (self.header, self.messages, self.footer):
            bar.display = height >= _LEAST_HEIGHT_FOR_BARS

    def show_keys(self) -> None:
        self.footer.show(footer_keys(self))

    def repaint(self) -> None:
        for part in self.children:
            part.refresh()

    def action_more(self) -> None:
        self.messages.turn_page()

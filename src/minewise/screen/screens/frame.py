"""The layout that the game and its review share: header, board, messages, keys."""

from __future__ import annotations

from collections.abc import Container
from typing import TYPE_CHECKING

from textual.app import ComposeResult

from minewise.rules.grid import Grid
from minewise.screen.screens.base import BaseScreen, footer_keys, key
from minewise.screen.widgets.board import BoardView
from minewise.screen.widgets.header import HeaderBar
from minewise.screen.widgets.key_bar import KeyBar
from minewise.screen.widgets.messages import MessageLines
from minewise.screen.widgets.viewport import label_lines

if TYPE_CHECKING:
    from minewise.coach.reading import Reading

_MESSAGE_LINES = range(2, 5)
_LEAST_HEIGHT_FOR_BARS = 7
_LEAST_BOARD_LINES = 3

READING_KEYS = [
    key("comma", "turn(-1)", "Back", shown_as=",", help="back a step of a proof"),
    key("full_stop", "turn(1)", "On", shown_as=".", help="on a step, or a page"),
    key("y", "in_full", "Why those mines", help="argue a proof's plain mines too"),
]


class Frame(BaseScreen[int | None]):
    AUTO_FOCUS = ""

    def __init__(self, grid: Grid) -> None:
        super().__init__()
        self.grid = grid
        self._shares = 0, 0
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
        """Messages get two lines, and more if the board leaves them or they are there to be read.

        In a tiny window the board gets all.
        """
        width, height = self.app.size
        spare = height - 2 - label_lines(self.grid) - self.grid.rows
        lines = min(max(spare, _MESSAGE_LINES[0]), _MESSAGE_LINES[-1])
        if self.is_for_reading:
            wanted = max(_MESSAGE_LINES[-1], self.messages.lines_needed(width))
            lines = max(lines, min(wanted, height - 2 - _LEAST_BOARD_LINES))
        if self._shares != (height, lines):
            self._shares, self.messages.styles.height = (height, lines), lines
            for bar in (self.header, self.messages, self.footer):
                bar.display = height >= _LEAST_HEIGHT_FOR_BARS

    @property
    def reading(self) -> Reading | None:
        """The hint or the verdict that is on view."""
        return None

    @property
    def is_for_reading(self) -> bool:
        """Whether the messages matter more than keeping the board still."""
        return self.reading is not None

    def show_reading(self) -> None:
        """Draw the page of `reading` that has just been turned to."""

    def show_keys(self, while_reading: Container[str] = ()) -> None:
        """During a proof, the footer has the keys for reading it, and those with these actions."""
        keys, reading = footer_keys(self), self.reading
        if reading and reading.step is not None:
            others = [binding for binding in keys if binding.action in while_reading]
            self.footer.show([*READING_KEYS[: 2 + reading.can_say_more_of_mines], *others])
        else:
            self.footer.show([key for key in keys if key not in READING_KEYS and key.action != "cancel"])

    def action_turn(self, pages: int) -> None:
        if pages > 0 and (self.messages.has_more or not self.reading):
            self.messages.turn_page()
        elif self.reading:
            self.reading.turn(pages)
            self.show_reading()

    def action_in_full(self) -> None:
        if self.reading and self.reading.step is not None and self.reading.can_say_more_of_mines:
            self.reading.tell_in_full(not self.reading.is_in_full)
            self.show_reading()

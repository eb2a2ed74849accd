"""A column of rows, of which one is chosen."""

from __future__ import annotations

from collections.abc import Sequence

from rich.segment import Segment
from textual import events
from textual.message import Message
from textual.strip import Strip

from minewise.screen.widgets.lines import Lines


class Menu(Lines):
    class Chosen(Message):
        """A row was clicked."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: Sequence[str] = ()
        self.place = 0

    def show(self, rows: Sequence[str], place: int) -> None:
        self._rows, self.place = rows, place
        self.refresh()

    def step(self, rows: int) -> None:
        self.show(self._rows, min(max(self.place + rows, 0), len(self._rows) - 1))

    def _row_at(self, y: int) -> int:
        """The rows are centred if they fit, and otherwise scrolled to keep the chosen one in view."""
        spare = self.size.height - len(self._rows)
        return y - spare // 2 if spare >= 0 else y + min(max(self.place - self.size.height // 2, 0), -spare)

    def on_mouse_scroll_down(self) -> None:
        self.step(1)

    def on_mouse_scroll_up(self) -> None:
        self.step(-1)

    def on_click(self, event: events.Click) -> None:
        if 0 <= (row := self._row_at(event.y)) < len(self._rows):
            self.show(self._rows, row)
            self.post_message(self.Chosen())

    def render_line(self, y: int) -> Strip:
        look, row = self.look, self._row_at(y)
        if not 0 <= row < len(self._rows):
            return self.filled([], look.page)
        text = f"{'>' if row == self.place else ' '} {self._rows[row]} "
        indent = Segment(" " * max(0, (self.size.width - len(text)) // 2), look.page)
        return self.filled(
            [indent, Segment(text, look.chosen if row == self.place else look.page)], look.page
        )

"""The line above the board."""

from __future__ import annotations

from rich.segment import Segment
from textual import events
from textual.message import Message
from textual.strip import Strip

from minewise.screen.widgets.lines import Lines


class HeaderBar(Lines):
    class Clicked(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.parts = ("", "", "")

    def show(self, left: str, middle: str, right: str) -> None:
        if self.parts != (left, middle, right):
            self.parts = left, middle, right
            self.refresh()

    def on_click(self, event: events.Click) -> None:
        if event.button == 1:
            self.post_message(self.Clicked())

    def render_line(self, y: int) -> Strip:
        look, width = self.look, self.size.width
        left, middle, right = f" {self.parts[0]} ", self.parts[1], f" {self.parts[2]} "
        room = max(0, width - len(left) - len(right))
        indent = max(0, (width - len(middle)) // 2 - len(left))
        middle = (" " * indent + middle).ljust(room)[-room:] if len(middle) <= room else " " * room
        segments = [
            Segment(left, look.bar_accent),
            Segment(middle, look.bar),
            Segment(right, look.bar_accent),
        ]
        return self.filled(segments, look.bar)

"""A row of options, of which one is chosen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from rich.segment import Segment
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.strip import Strip

from minewise.screen.widgets.lines import Lines


class Choice(Lines, can_focus=True):
    """Brackets mark the chosen option, so that it shows without colour, and in ASCII."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,a,h", "step(-1)", priority=True),
        Binding("right,d,l,space", "step(1)", priority=True),
    ]

    class Picked(Message):
        """The player chose another option."""

        def __init__(self, choice: Choice) -> None:
            super().__init__()
            self.choice = choice

    def __init__(self, options: Sequence[str], value: str) -> None:
        super().__init__()
        self._options = options
        self.value = value

    def set(self, value: str) -> None:
        self.value = value
        self.refresh()

    def _pick(self, value: str) -> None:
        self.set(value)
        self.post_message(self.Picked(self))

    def action_step(self, places: int) -> None:
        self._pick(self._options[(self._options.index(self.value) + places) % len(self._options)])

    def on_click(self, event: events.Click) -> None:
        right_edge = 0
        for option in self._options:
            right_edge += len(option) + 2
            if event.x < right_edge:
                self._pick(option)
                return

    def render_line(self, y: int) -> Strip:
        look = self.look
        chosen = look.chosen if self.has_focus else look.accent
        segments = [
            Segment(f"[{option}]", chosen) if option == self.value else Segment(f" {option} ", look.page)
            for option in self._options
        ]
        return self.filled(segments, look.page)

"""A line to type into."""

from __future__ import annotations

from textual import events
from textual.widgets import Input

from minewise.errors import printable

_LONGEST = 20_000
"""Enough for any share code."""


class Field(Input):
    def __init__(self, value: str = "", *, placeholder: str = "", longest: int = _LONGEST) -> None:
        super().__init__(value, placeholder=placeholder, max_length=longest, compact=True)

    def on_paste(self, event: events.Paste) -> None:
        """Take all lines, since a long code gets wrapped on its way, and no control character."""
        event.prevent_default().stop()
        self.replace(printable(" ".join(event.text.split())[:_LONGEST]), *self.selection)

"""The lines around the board: the header, the messages and the footer."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from rich.segment import Segment
from textual import events
from textual.binding import Binding
from textual.screen import Screen
from textual.strip import Strip

from minewise.presentation.folding import folded
from minewise.screen.lines import Lines

_WIDEST_MESSAGE = 78
MORE_KEY = "."


class HeaderBar(Lines):
    def __init__(self) -> None:
        super().__init__()
        self.parts = ("", "", "")

    def show(self, left: str, middle: str, right: str) -> None:
        if self.parts != (left, middle, right):
            self.parts = left, middle, right
            self.refresh()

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


class Tone(Enum):
    PLAIN = auto()
    NOTICE = auto()
    WON = auto()
    LOST = auto()


class Paragraph(NamedTuple):
    text: str
    tone: Tone = Tone.PLAIN


class MessageLines(Lines):
    """A few lines of text. What does not fit is shown a page at a time, so the board stays in view."""

    def __init__(self) -> None:
        super().__init__()
        self.paragraphs: tuple[Paragraph, ...] = ()
        self._page = 0
        self._more_key = MORE_KEY

    def show(self, *paragraphs: Paragraph, more_key: str = MORE_KEY) -> None:
        if paragraphs != self.paragraphs:
            self.paragraphs, self._page, self._more_key = paragraphs, 0, more_key
            self.refresh()

    @property
    def has_more(self) -> bool:
        return self._page + 1 < len(self._pages())

    def turn_page(self) -> None:
        """Show the next page, or the first after the last."""
        self._page = self._page + 1 if self.has_more else 0
        self.refresh()

    def on_click(self) -> None:
        self.turn_page()

    def _pages(self) -> list[list[Paragraph]]:
        height, width = max(1, self.size.height), min(self.size.width - 2, _WIDEST_MESSAGE)
        lines = self._folded(width)
        if len(lines) > height:
            lines = self._folded(width - len(self._marker(0, 9)))
        return [lines[start : start + height] for start in range(0, len(lines), height)] or [[]]

    def _folded(self, width: int) -> list[Paragraph]:
        return [
            Paragraph(line, tone) for text, tone in self.paragraphs for line in folded(text, max(1, width))
        ]

    def _marker(self, page: int, pages: int) -> str:
        return f" {page + 1}/{pages} [{self._more_key}]"

    def render_line(self, y: int) -> Strip:
        look, width, pages = self.look, self.size.width, self._pages()
        page = min(self._page, len(pages) - 1)
        text, tone = pages[page][y] if y < len(pages[page]) else Paragraph("")
        style = {Tone.PLAIN: look.page, Tone.NOTICE: look.accent, Tone.WON: look.won, Tone.LOST: look.lost}[
            tone
        ]
        if len(pages) == 1:
            # A block of text is centred as a whole, so that its lines start together.
            indent = (width - max((len(line.text) for line in pages[0]), default=0)) // 2
            return self.filled([Segment(" " * indent + text, style)], look.page)
        indent = max(1, (width - _WIDEST_MESSAGE) // 2)
        marker = self._marker(page, len(pages)) if y == self.size.height - 1 else ""
        body = (" " * indent + text).ljust(width - indent - len(marker))
        return self.filled([Segment(body, style), Segment(marker, look.accent)], look.page)


def key_name(binding: Binding) -> str:
    return binding.key_display or binding.key.split(",")[0]


class KeyBar(Lines):
    """The main keys. A click on one does what the key does."""

    def __init__(self) -> None:
        super().__init__()
        self._keys: Sequence[Binding] = ()

    def show(self, keys: Sequence[Binding]) -> None:
        if keys != self._keys:
            self._keys = keys
            self.refresh()

    def _fitting(self) -> list[tuple[Binding, str, str]]:
        """Each key with its two labels. In a narrow window, the last two keys are the last to go."""
        items = [(key, f" {key_name(key)}", f" {key.description} ") for key in self._keys]
        while len(items) > 1 and sum(len(name + words) for _, name, words in items) > self.size.width:
            del items[max(0, len(items) - 3)]
        return items

    def render_line(self, y: int) -> Strip:
        look = self.look
        segments = []
        for _, name, words in self._fitting():
            segments += [Segment(name, look.bar_accent), Segment(words, look.bar)]
        return self.filled(segments, look.bar)

    async def on_click(self, event: events.Click) -> None:
        right_edge = 0
        for key, name, words in self._fitting():
            right_edge += len(name + words)
            if event.x < right_edge:
                self.app.call_later(self._run, key.action, self.screen)
                return

    @staticmethod
    async def _run(action: str, screen: Screen[Any]) -> None:
        if screen.is_active:  # Input that came with the click may have closed or covered its screen.
            await screen.app.run_action(action, screen)

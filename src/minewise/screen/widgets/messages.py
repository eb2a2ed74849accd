"""The lines of text below the board."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from rich.segment import Segment
from textual.strip import Strip

from minewise.presentation.folding import folded
from minewise.screen.widgets.lines import Lines

_WIDEST_MESSAGE = 78
MORE_KEY = "."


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

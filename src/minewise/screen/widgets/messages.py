"""The lines of text below the board."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip

from minewise.presentation.folding import folded_runs, sentences
from minewise.screen.looks.look import Face
from minewise.screen.widgets.lines import Lines

_WIDEST = 78
_MARKER = " {}/{} [.]"

Run = tuple[str, Face | None]
"""Some text, and the cell whose look it takes."""


class Tone(Enum):
    PLAIN = auto()
    NOTICE = auto()
    WON = auto()
    LOST = auto()
    FAINT = auto()


class Paragraph(NamedTuple):
    text: str | Sequence[Run]
    tone: Tone = Tone.PLAIN


GAP = Paragraph("\n")
"""An empty line."""

Line = tuple[list[Run], Tone]


class MessageLines(Lines):
    """A few lines of text. What does not fit is shown a page at a time, so the board stays in view."""

    def __init__(self) -> None:
        super().__init__()
        self.paragraphs: tuple[Paragraph, ...] = ()
        self._is_steady = False
        self.is_panel = False
        """Whether it stands beside the board, where its paragraphs have room to be set apart."""
        self._page = 0
        self._paged: tuple[object, list[list[Line]]] = None, []

    def show(self, *paragraphs: Paragraph, steady: bool = False) -> None:
        """Text is centred, unless it is `steady`: then each message starts where the last did."""
        if (paragraphs, steady) != (self.paragraphs, self._is_steady):
            before, was_steady = self._pages(), self._is_steady
            self.paragraphs, self._is_steady, self._page = paragraphs, steady, 0
            tallest = max(len(page) for page in [*before, *self._pages()])
            is_plain = len(before) == len(self._pages()) == 1 and was_steady == steady
            self.refresh(Region(0, 0, self.size.width, tallest if is_plain else self.size.height))

    def lines_needed(self, width: int) -> int:
        """The height at which all the text fits on one page."""
        return len(_folded(self.paragraphs, _text_width(width)))

    @property
    def has_more(self) -> bool:
        return self._page + 1 < len(self._pages())

    def turn_page(self) -> None:
        """Show the next page, or the first after the last."""
        self._page = self._page + 1 if self.has_more else 0
        self.refresh()

    def on_click(self) -> None:
        self.turn_page()

    def _pages(self) -> list[list[Line]]:
        if self._paged[0] != (wanted := (self.paragraphs, self.size)):
            self._paged = (
                wanted,
                _paged(self.paragraphs, _text_width(self.size.width), max(1, self.size.height)),
            )
        return self._paged[1]

    def render_line(self, y: int) -> Strip:
        look, width, pages = self.look, self.size.width, self._pages()
        page = min(self._page, len(pages) - 1)
        runs, tone = pages[page][y] if y < len(pages[page]) else ([], Tone.PLAIN)
        style = {
            Tone.NOTICE: look.accent,
            Tone.WON: look.won,
            Tone.LOST: look.lost,
            Tone.FAINT: look.faint,
        }.get(tone, look.page)
        # A block of text is centred as a whole, so that its lines start together.
        block = max((_length(runs) for runs, _ in pages[0]), default=0)
        indent = max(
            1, (width - (_WIDEST if self._is_steady or self.is_panel or len(pages) > 1 else block)) // 2
        )
        segments = [Segment(" " * indent, look.page)]
        segments += [Segment(text, look.ink(face) if face else style) for text, face in runs]
        if len(pages) > 1 and y == self.size.height - 1:
            marker = _MARKER.format(page + 1, len(pages))
            segments.append(Segment(marker.rjust(width - 2 * indent - _length(runs)), look.accent))
        return self.filled(segments, look.page)


def _text_width(width: int) -> int:
    return max(1, min(width - 2, _WIDEST))


def _length(runs: Sequence[Run]) -> int:
    return sum(len(text) for text, _ in runs)


def _folded(paragraphs: Sequence[Paragraph], width: int) -> list[Line]:
    return [
        (line, tone)
        for text, tone in paragraphs
        for line in (
            [[]]
            if text == GAP.text
            else folded_runs([(text, None)] if isinstance(text, str) else text, width)
        )
    ]


def _paged(paragraphs: Sequence[Paragraph], width: int, height: int) -> list[list[Line]]:
    """A page ends between sentences, unless one sentence is longer than a page."""
    if len(lines := _folded(paragraphs, width)) <= height:
        return [lines]
    width = max(1, width - len(_MARKER.format(9, 9)))
    pages: list[list[Line]] = [[]]
    for text, tone in paragraphs:
        for sentence in sentences(text) if isinstance(text, str) else [text]:
            lines = _folded([Paragraph(sentence, tone)], width)
            if pages[-1] and len(pages[-1]) + len(lines) > height:
                pages.append([])
            pages[-1] += lines
            while len(pages[-1]) > height:
                pages[-1:] = pages[-1][:height], pages[-1][height:]
    return pages

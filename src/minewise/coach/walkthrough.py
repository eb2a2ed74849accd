"""A hint or a verdict as it is read: a page at a time, on and back."""

import re
from collections.abc import Sequence
from types import MappingProxyType
from typing import NamedTuple

from minewise.coach.highlights import Phrase, Role, Sketch, plain
from minewise.coach.phrases import Namer
from minewise.coach.proving.patterns import Pattern
from minewise.coach.telling.explanation import Explanation
from minewise.rules.grid import Cell


class Page(NamedTuple):
    """Something to say, and what the board shows meanwhile."""

    words: Sequence[Phrase]
    sketch: Sketch = MappingProxyType({})
    focus: Sequence[Cell] = ()
    """The cells that it speaks of, which should be in view."""

    @property
    def text(self) -> str:
        return plain(self.words)


def naming(text: str, sketch: Sketch, name: Namer, focus: Sequence[Cell] = ()) -> Page:
    """Where the text names a cell of the sketch, it takes that cell's highlight."""
    marks = {name(cell): mark for cell, mark in sketch.items()}
    pieces = re.split(rf"(?<!\w)({'|'.join(map(re.escape, marks))})(?!\w)", text) if marks else [text]
    return Page([Phrase(piece, marks.get(piece)) for piece in pieces if piece], sketch, [*focus, *sketch])


class Walkthrough:
    """Some opening pages, and then a page for each step of the proof, if there is one."""

    def __init__(
        self,
        openings: Sequence[Page],
        cell: Cell | None,
        explanation: Explanation | None = None,
        claim: str = "",
    ) -> None:
        self.openings = openings
        self.cell = cell
        """The cell to play."""
        self.claim = claim
        """What the proof shows, as in "C4 is safe"."""
        self.explanation = explanation
        self.pattern: Pattern | None = explanation.proof.pattern if explanation else None
        """The one that it names."""
        self.is_in_full = False
        self.place = 0

    @property
    def steps(self) -> int:
        return len(self.explanation.told) if self.explanation else 0

    @property
    def step(self) -> int | None:
        """Which step is shown, from 0, or None on an opening page."""
        return self.place - len(self.openings) if self.place >= len(self.openings) else None

    @property
    def has_more(self) -> bool:
        return self.place + 1 < len(self.openings) + self.steps

    @property
    def names_its_cell(self) -> bool:
        """Whether the reader has got as far as being told what to play."""
        return self.step is not None or not self.has_more

    @property
    def page(self) -> Page:
        if self.explanation is None or self.step is None:
            return self.openings[self.place]
        told = self.explanation.told[self.step]
        return Page(told.words, self.explanation.sketch(self.step), told.cells)

    @property
    def suppositions(self) -> list[Phrase]:
        """Those in force on this page, as in "R2 a mine"."""
        if self.explanation is None:
            return []
        kinds = {Role.SUPPOSED_MINE: "a mine", Role.SUPPOSED_SAFE: "safe"}
        return [
            Phrase(f"{self.explanation.name(cell)} {kinds[mark.role]}", mark)
            for cell, mark in self.page.sketch.items()
            if mark.role in kinds
        ]

    @property
    def can_say_more_of_mines(self) -> bool:
        return self.is_in_full or (self.explanation is not None and self.explanation.has_evident_mines)

    def turn(self, pages: int) -> None:
        self.place = min(max(self.place + pages, 0), len(self.openings) + self.steps - 1)

    def tell_in_full(self, in_full: bool) -> None:
        """Argue the evident mines one by one, or no longer, and go to the first step."""
        if self.explanation:
            self.is_in_full, self.place = in_full, len(self.openings)
            self.explanation = Explanation(self.explanation.proof, self.explanation.name, in_full=in_full)

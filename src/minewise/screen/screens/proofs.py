"""A page of a hint or of a verdict, as message lines."""

from __future__ import annotations

from collections.abc import Iterable

from minewise.coach.marks import Phrase, lettered
from minewise.coach.reading import Reading
from minewise.coach.telling.sentences import in_a_list, join
from minewise.rules.position import COVERED
from minewise.screen.looks.look import Face
from minewise.screen.widgets.messages import Paragraph, Run, Tone


def paragraphs(reading: Reading, prompt: str) -> list[Paragraph]:
    """`prompt` says how to go on from an opening page."""
    words = lettered(reading.page.words)
    if reading.step is None:
        return [Paragraph(_runs(join(words, f" {prompt}" * reading.has_more)))]
    heading = join(f"{reading.claim}: step {reading.step + 1} of {reading.steps}")
    if supposed := reading.suppositions:
        heading = join(heading, ", supposing ", in_a_list([[phrase] for phrase in supposed]))
    return [Paragraph(_runs(heading), Tone.NOTICE), Paragraph(_runs(words))]


def _runs(words: Iterable[Phrase]) -> tuple[Run, ...]:
    return tuple((text, Face(COVERED, mark=mark) if mark else None) for text, mark in words)

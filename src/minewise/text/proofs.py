"""Hints and proofs as typed output: numbered steps, below a board that is marked in the same colours."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

import click

from minewise.coach.highlights import Highlight, Phrase, Role, Sketch, lettered, plain
from minewise.coach.telling.explanation import Explanation
from minewise.coach.walkthrough import Walkthrough
from minewise.formats.printed import POINTER
from minewise.presentation.folding import folded_runs
from minewise.presentation.glyphs import glyph_of, meanings
from minewise.rules.grid import Cell
from minewise.text.console import WIDTH, is_quiet, say, tell, use_colour

if TYPE_CHECKING:
    from minewise.session.session import Session

Drawer = Callable[[Sketch], str]
"""Draws the board with these marks. Where there is none, output is in words alone."""

_GROUPS = (("black", "bright_yellow"), ("bright_white", "blue"), ("black", "bright_cyan"))
_ROLES = {
    Role.NUMBER: ("black", "white"),
    Role.MINE: ("bright_white", "red"),
    Role.FAULT: ("bright_white", "red"),
    Role.SAFE: ("black", "green"),
    Role.BETTER: ("black", "green"),
    Role.SUPPOSED_MINE: ("bright_white", "magenta"),
    Role.SUPPOSED_SAFE: ("bright_white", "magenta"),
    Role.WOULD_BE_MINE: ("bright_magenta", "black"),
    Role.WOULD_BE_SAFE: ("bright_magenta", "black"),
}


def give_hint(
    session: Session, name: Callable[[Cell], str], draw: Drawer | None, *, in_full: bool = False
) -> bool:
    """Tell the next part of the hint: whether, where, or all of why. Returns whether it drew the board.

    With `in_full`, tell why at once, with every mine argued.
    """
    if session.hint:
        session.hint.turn(1)
    walkthrough = session.hint = session.hint or session.ask_for_hint(name)()
    if walkthrough.explanation and (in_full or walkthrough.step is not None):
        walkthrough.tell_in_full(in_full)
        say(f"{walkthrough.claim}.")
        show_proof(walkthrough.explanation, draw)
        if walkthrough.can_say_more_of_mines and not in_full:
            say("Type why to see every step.")
        return draw is not None
    page = walkthrough.page
    if draw and page.sketch:
        say(draw(page.sketch))
    show_words([*page.words, Phrase(" Type hint again for more." if walkthrough.has_more else "")])
    return bool(draw and page.sketch)


def tell_about(answer: Walkthrough, draw: Drawer | None) -> None:
    """The answer about one cell."""
    if answer.explanation:
        say(f"{answer.claim}.")
        show_proof(answer.explanation, draw)
    else:
        show_words(answer.page.words)


def explain_marks(sketch: Sketch, explained: set[str]) -> None:
    """Those that have not been `explained` yet."""
    if new := [meaning for meaning in meanings(sketch) if meaning not in explained]:
        tell(f"({'; '.join(new)}.)")
        explained.update(new)


def show_proof(explanation: Explanation, draw: Drawer | None, explained: set[str] | None = None) -> None:
    if draw is None:
        for number, step in enumerate(explanation.steps, 1):
            say(f"Step {number}. {step.text}")
        return
    margin = len(f"{len(explanation.told)}. ")
    for scene in _scenes(explanation):
        sketch = _together([explanation.sketch(place) for place in scene if not _closes(explanation, place)])
        if sketch:
            say(draw(sketch))
            explain_marks(sketch, set() if explained is None else explained)
        drawn = {group for mark in sketch.values() for group in mark.groups}
        for place in scene:
            words = [  # A pattern can settle a group's cells, and then they show no letter.
                phrase if not phrase.highlight or drawn >= {*phrase.highlight.groups} else Phrase(phrase.text)
                for phrase in explanation.told[place].words
            ]
            show_words(lettered(words), f"{place + 1}. ".rjust(margin))


def show_words(words: Sequence[Phrase], label: str = "") -> None:
    if is_quiet():
        say(label + plain(words))
        return
    for number, line in enumerate(folded_runs(words, WIDTH - len(label))):
        say((" " * len(label) if number else label) + "".join(_inked(*run) for run in line))


def _closes(explanation: Explanation, place: int) -> bool:
    """Whether the step ends a supposition."""
    steps = explanation.told
    return place > 0 and len(steps[place].step.supposed) < len(steps[place - 1].step.supposed)


def _scenes(explanation: Explanation) -> Iterator[range]:
    """The steps that can share a board: all of them, up to the end of a supposition."""
    start, last = 0, len(explanation.told) - 1
    for place in range(last + 1):
        if place == last or _closes(explanation, place):
            yield range(start, place + 1)
            start = place + 1


def _together(sketches: Sequence[Sketch]) -> Sketch:
    """A cell keeps the letters of all its groups, unless a fact or a supposition settles it."""
    highlights: dict[Cell, Highlight] = {}
    for sketch in sketches:
        for cell, highlight in sketch.items():
            before = highlights.get(cell)
            if before and before.groups and highlight.groups:
                highlights[cell] = Highlight(Role.GROUP, tuple(sorted({*before.groups, *highlight.groups})))
            elif before and before.reduced is not None:
                continue
            elif not (
                before and before.groups and highlight.role in (Role.WOULD_BE_MINE, Role.WOULD_BE_SAFE)
            ):
                highlights[cell] = highlight
    return highlights


def _inked(text: str, highlight: Highlight | None) -> str:
    if highlight is None or not use_colour():
        return text
    ink, ground = _GROUPS[highlight.groups[-1] % len(_GROUPS)] if highlight.groups else _ROLES[highlight.role]
    return click.style(text, fg=ink, bg=ground)


def marked_cell(highlight: Highlight, symbol: str) -> str:
    """The two characters of a cell. Where two groups overlap, each has one."""
    lead, main = glyph_of(highlight, symbol, " " if use_colour() else POINTER)
    behind = highlight._replace(groups=highlight.groups[:-1] or highlight.groups)
    return (lead if lead == " " else _inked(lead, behind)) + _inked(main, highlight)

"""How puzzles went, in a few characters."""

from collections.abc import Sequence

from rich.text import Text

from minewise.screen.looks.look import Look
from minewise.screen.widgets.panels import bar
from minewise.training.practice import ROUND, Attempt
from minewise.training.rating import SHARE_SOLVED


def mark_of(look: Look, credit: float | None) -> Text:
    """None is a puzzle that was skipped."""
    palette = look.palette
    marks = {None: ("–", palette.faint), 0.0: ("✗", palette.mine), 1.0: ("✓", palette.safe)}
    glyph, colour = marks.get(credit, ("?", palette.lit))
    return Text.assemble((glyph, look.style(colour, bold=True)))


def marks_of(look: Look, results: Sequence[Attempt], to_come: int) -> Text:
    """The latest results of a round, the puzzle in hand, and those still to come."""
    marks = [mark_of(look, result.answer and result.answer.credit) for result in results[-ROUND:]]
    if not (latest := results[-1].answer) or latest.is_unfinished:
        marks[-1] = Text("●", look.accent)
    return Text(" ").join([*marks, *[Text("·", look.faint)] * min(to_come, ROUND - len(marks))])


def change_of(look: Look, change: int) -> Text:
    if not change:
        return Text.assemble(("same", look.faint))
    arrow, colour = ("▲", look.palette.safe) if change > 0 else ("▼", look.palette.mine)
    return Text.assemble((f"{arrow} {abs(change)}", look.style(colour)))


def knowledge_of(look: Look, credits: Sequence[float]) -> Text:
    """How well a pattern is known, by its latest puzzles."""
    if not credits:
        return Text.assemble(("not tried", look.faint))
    share = sum(credits) / len(credits)
    colour = look.palette.safe if share >= SHARE_SOLVED else look.palette.lit
    return Text.assemble(
        bar(look, share, 8, colour), (f"{f'{sum(credits):g}/{len(credits)}':>7}", look.faint)
    )

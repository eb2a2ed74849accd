"""What the status line, the panels and the help say of a game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text

from minewise.dealing.deals import PROMISES, Deal
from minewise.dealing.guesses import MEANINGS
from minewise.presentation.wording import (
    RULES,
    TERMS,
    clock,
    deal_name,
    exact_duration,
    figures_of,
    why_unranked,
)
from minewise.rules.edge import cells_left
from minewise.rules.game import Status
from minewise.screen.looks.look import Look
from minewise.screen.widgets.lines import link
from minewise.screen.widgets.panels import Panel, Row, bar, figure
from minewise.session.session import Session

if TYPE_CHECKING:  # The statistics are kept off the way to the first frame.
    from minewise.progress.overview import Recent

_BAR_WIDTH = 14
NOTES = {
    "How to play": {"": RULES},
    "The mouse": {
        "Left": "Reveal, or chord on a number.",
        "Right": "Flag. So does a click with Ctrl or Alt.",
        "Middle": "Chord. So does left with right.",
        "Wheel": "Scroll a large board.",
        "Title": "A click on it deals a fresh board.",
    },
    "The figures": TERMS,
}


def status(session: Session, look: Look, *, is_in_flag_mode: bool) -> tuple[Text, Text, Text]:
    palette = look.palette
    mines = Text(f"⚑ {session.game.mines_left}", look.style(palette.mine, bold=True))
    if is_in_flag_mode:
        mines.append(" flag mode")
    deal = deal_name(session)
    words = [session.game.size.title, "unranked" if session.record.marks and deal == Deal.FIXED else deal]
    if session.game.referee:
        words = [word for word in words if word != Deal.OPENING] + [f"{session.record.rule.guesses} guesses"]
    time = Text.assemble(
        ("NOT SAVED  " if session.store.is_failing else "", look.style(palette.lit, bold=True)),
        (clock(session.clock.seconds), look.strong),
    )
    return mines, link(Text(" · ".join(words), look.faint), "fresh"), time


def promise(session: Session) -> str:
    if session.game.first is not None:
        return "The first cell is open, and the clock is running."
    deal = session.record.deal
    if session.game.referee:
        return f"Start anywhere: {MEANINGS[session.record.rule.guesses]}."
    return f"Start anywhere: {PROMISES[deal]}." if deal in PROMISES else "Reveal a cell to start."


def headline(session: Session) -> str:
    time = exact_duration(session.record.seconds)
    return f"You win in {time}" if session.game.status is Status.WON else f"You hit a mine after {time}"


def best_time(session: Session, look: Look) -> list[Row]:
    words = Text("A new best time!", look.style(look.palette.gold, bold=True))
    return [Row(words)] if session.is_best_time else []


def figures(session: Session, look: Look, recent: Recent | None) -> Panel:
    """While the game lasts, the 3BV would give its mines away. After a loss, the reason matters more."""
    game, metrics = session.game, session.record.metrics if session.game.is_over else None
    cleared = 1 - cells_left(game.position) / (game.size.area - game.size.mines)
    how_far = Text.assemble(
        bar(look, cleared, _BAR_WIDTH, look.palette.accent), (f"{int(100 * cleared):4}%", look.strong)
    )
    listed, rows = [Row(Text("Cleared", look.faint), tail=how_far)], dict[str, str]()
    if metrics and game.status is Status.WON:
        listed, rows = [], dict(figures_of(metrics))
    times = {}
    if metrics and game.exploded:  # An opening clears many cells for one 3BV, and the pace goes by the 3BV.
        rows["3BV cleared"] = f"{metrics.solved_three_bv} of {metrics.three_bv}"
        times["On pace for"] = metrics.estimated_seconds
    times |= {"Your best": recent.best, "Your usual": recent.usual} if recent else {}
    if session.is_best_time:
        times["Your best"] = session.record.seconds
    rows |= {name: exact_duration(seconds) for name, seconds in times.items() if seconds}
    rows["Guesses forgiven"] = str(len(game.forgiven)) if game.referee else ""
    listed += [figure(look, name, value) for name, value in rows.items() if value]
    if reason := why_unranked(session.record.marks):
        listed.append(Row(Text(f"Unranked: {reason}.", look.faint)))
    return Panel("This game", listed, is_spare=True)


def record(recent: Recent, look: Look, drill: list[Row]) -> list[Panel]:
    """The last games, and what to work on."""
    from minewise.presentation.figures import tip_for
    from minewise.screen.views.scores import mark_of

    rows = []
    for entry, cause in recent.games:
        mark = mark_of(look, entry.is_won).append("  ")
        is_best = entry.is_ranked_win and entry.seconds == recent.best
        remark = Text("your best", look.style(look.palette.gold)) if is_best else Text(cause, look.faint)
        rows.append(Row(Text(exact_duration(entry.seconds) if entry.is_won else entry.status), mark, remark))
    panels = [Panel("Your last games", rows, is_spare=True)] if rows else []
    if weakness := recent.weakness:
        words = Text.assemble((weakness.label.capitalize(), look.warning), f": {weakness.cost}.")
        tip = Text(tip_for(weakness.topic), look.faint)
        panels.append(Panel("Work on this", [Row(words), Row(tip), *drill], is_spare=True))
    return panels

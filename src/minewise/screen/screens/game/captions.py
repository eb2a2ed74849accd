"""What the header and the message lines say of a game."""

from __future__ import annotations

from minewise.dealing.deals import PROMISES, Deal
from minewise.errors import counted
from minewise.presentation.wording import deal_name, ending, exact_duration
from minewise.rules.edge import cells_left
from minewise.rules.game import Status
from minewise.screen.widgets.messages import Paragraph, Tone
from minewise.session.session import Session

_CODE_SHOWN = 36


def title(session: Session) -> str:
    words = [session.game.size.title, deal_name(session)]
    return ", ".join([*words, "unranked"] if session.record.marks else words)


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"


def opening_remark(session: Session) -> str:
    if session.game.first is not None or session.record.deal is Deal.FIXED:
        return ""
    return f"Start anywhere: {PROMISES[session.record.deal]}."


def figures(session: Session) -> Paragraph:
    """Of a game in play. The 3BV would give the mines away."""
    clicks, left = session.record.clicks, f"{counted(cells_left(session.game.position), 'cell')} to open"
    return Paragraph(left if clicks is None else f"{left}, {counted(len(clicks), 'click')}", Tone.FAINT)


def result(session: Session) -> list[Paragraph]:
    metrics, won = session.record.metrics, session.game.status is Status.WON
    solved = f"3BV {metrics.three_bv}" if won else f"3BV {metrics.solved_three_bv} of {metrics.three_bv}"
    parts = [
        solved,
        metrics.speed is not None and f"{metrics.speed:.2f} 3BV/s",
        metrics.clicks is not None and counted(metrics.clicks, "click"),
        metrics.efficiency is not None and f"IOE {metrics.efficiency:.2f}",
        not won
        and metrics.estimated_seconds
        and f"estimated time {exact_duration(metrics.estimated_seconds)}",
    ]
    headline = Paragraph(ending(session, exact_duration), Tone.WON if won else Tone.LOST)
    return [headline, Paragraph(f"{', '.join(part for part in parts if isinstance(part, str))}.")]


def share_code(session: Session) -> str:
    """A long one has its own page."""
    return f"Share code: {session.code}" if len(session.code) <= _CODE_SHOWN else ""

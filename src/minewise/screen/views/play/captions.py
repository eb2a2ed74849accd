"""What the status line, the panels and the help say of a game."""

from rich.text import Text

from minewise.dealing.deals import PROMISES, Deal
from minewise.presentation.wording import RULES, TERMS, clock, deal_name, exact_duration, why_unranked
from minewise.rules.edge import cells_left
from minewise.rules.game import Status
from minewise.screen.looks.look import Look
from minewise.screen.widgets.lines import link
from minewise.screen.widgets.panels import Panel, Row, figure
from minewise.session.session import Session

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
    time = Text.assemble(
        ("NOT SAVED  " if session.store.is_failing else "", look.style(palette.lit, bold=True)),
        (clock(session.clock.seconds), look.strong),
    )
    return mines, link(Text(" · ".join(words), look.faint), "fresh"), time


def promise(session: Session) -> str:
    if session.game.first is not None:
        return "The first cell is open, and the clock is running."
    deal = session.record.deal
    return f"Start anywhere: {PROMISES[deal]}." if deal in PROMISES else "Reveal a cell to start."


def headline(session: Session) -> str:
    time = exact_duration(session.record.seconds)
    return f"You win in {time}" if session.game.status is Status.WON else f"You hit a mine after {time}"


def best_time(session: Session, look: Look) -> list[Row]:
    words = Text("A new best time!", look.style(look.palette.gold, bold=True))
    return [Row(words)] if session.is_best_time else []


def figures(session: Session, look: Look) -> Panel:
    """While the game lasts, the 3BV would give its mines away."""
    game, clicks = session.game, session.record.clicks
    rows = {"Clicks": None if clicks is None else str(len(clicks))}
    if game.is_over:
        metrics, is_won = session.record.metrics, game.status is Status.WON
        pace = None if is_won else metrics.estimated_seconds
        cleared = {"Cleared, 3BV": f"{metrics.solved_three_bv} of {metrics.three_bv}"}
        rows = {
            **({"Fewest reveals, 3BV": str(metrics.three_bv)} if is_won else cleared),
            "Speed, 3BV/s": None if metrics.speed is None else f"{metrics.speed:.2f}",
            **rows,
            "Efficiency, IOE": None if metrics.efficiency is None else f"{metrics.efficiency:.2f}",
            "On pace for": exact_duration(pace) if pace else None,
        }
    else:
        rows = {"Cells to open": str(cells_left(game.position)), **rows}
    listed = [figure(look, name, value) for name, value in rows.items() if value is not None]
    if reason := why_unranked(session.record.marks):
        listed.append(Row(Text(f"Unranked: {reason}.", look.faint)))
    return Panel("Figures" if game.is_over else "This game", listed, is_spare=True)

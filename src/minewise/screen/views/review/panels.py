"""The panels of a review: its moments, its time, its clicks and its figures."""

from rich.text import Text

from minewise.presentation.reviews import Kind, Review
from minewise.presentation.wording import exact_duration
from minewise.screen.looks.look import Look
from minewise.screen.widgets.lines import link
from minewise.screen.widgets.panels import Panel, Row, bar

_BAR_WIDTH = 10


def sign_of(look: Look, kind: Kind) -> Text:
    palette = look.palette
    glyph, colour = {
        Kind.FATAL: ("✹", palette.mine),
        Kind.MISTAKE: ("!", palette.lit),
        Kind.GUESS: ("?", palette.groups[0]),
        Kind.PAUSE: ("~", palette.accent),
        Kind.WASTE: ("+", palette.accent),
    }[kind]
    return Text(glyph, look.style(colour, bold=True))


def moments(look: Look, reviewed: Review, step: int, most: int) -> Panel:
    """Those around `step`. A click on one goes there."""
    listed = reviewed.moments
    ahead = sum(moment.step < step for moment in listed)
    start = max(min(ahead - most // 2, len(listed) - most), 0)
    margin = len(f"{reviewed.record.seconds:.2f}")
    rows = []
    for at, seconds, kind, label in listed[start : start + most]:
        lead = Text.assemble((f"{seconds:{margin}.2f} ", look.faint), sign_of(look, kind), " ")
        rows.append(Row(link(Text(label), f"go({at})"), lead, is_chosen=at == step))
    title = (
        f"Moments {start + 1} to {start + len(rows)} of {len(listed)}" if len(listed) > most else "Moments"
    )
    return Panel(title, rows or [Row(Text("No risk, and no long pause.", look.faint))], is_spare=True)


def time_spent(look: Look, reviewed: Review) -> Panel:
    most, rows = max(reviewed.time.values(), default=0), []
    for cause, seconds in reviewed.time.items():
        if seconds:
            share = bar(look, seconds / most, _BAR_WIDTH, look.palette.accent)
            rows.append(Row(share, Text(f"{cause.label:10}"), Text(exact_duration(seconds))))
    return Panel("Where the time went", rows, is_spare=True)


def clicks_spent(look: Look, reviewed: Review, fewest: str, key: str) -> Panel:
    """`key` shows the `fewest`."""
    waste = look.style(look.palette.lit, bold=True)
    rows = [
        Row(Text(use.value, look.faint), tail=Text(str(count), look.strong if use.is_useful else waste))
        for use, count in reviewed.clicks.items()
    ]
    words = link(Text.assemble((key, look.accent), " fewest clicks found"), "fewest")
    rows.append(Row(words, tail=Text(fewest, look.strong)))
    return Panel("Where the clicks went", rows, is_spare=True)

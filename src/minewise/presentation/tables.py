"""The history and the statistics, as the commands print them: short tables, or sentences for the ear."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from minewise.coach.reviewing.advice import Habit
from minewise.dealing.deals import Deal
from minewise.dealing.guesses import Guesses
from minewise.presentation.figures import (
    MEASURES,
    NOTHING,
    Part,
    category_name,
    hundredths,
    loss_parts,
    no_advice,
    practice_option,
    streaks,
    time_parts,
    tip_for,
)
from minewise.presentation.wording import TERMS, exact_duration
from minewise.progress.overview import Overview, by_month, span_name
from minewise.progress.stats import Stats
from minewise.progress.weaknesses import weaknesses
from minewise.store.records import Costs, Entry, Mark
from minewise.store.selection import Order
from minewise.words import printable

_MEASURE_HEADINGS = [f">{measure.name}" for measure in MEASURES]
_TERMS = f"3BV is {TERMS['3BV']}.\nIOE is {TERMS['IOE']}."

_SPOKEN_TITLES = {"ID": "Games, by ID", "Board": "Each board"}
GAME_HEADINGS = {
    Order.DATE: "Date",
    Order.BOARD: "Board",
    Order.GUESSES: "Guesses",
    Order.RESULT: "Result",
    Order.TIME: ">Time",
    Order.THREE_BV: ">3BV",
    Order.SPEED: ">3BV/s",
    Order.CLICKS: ">Clicks",
    Order.IOE: ">IOE",
    Order.FLAGS: "Flags",
    Order.PLAYER: "Player",
}
"""Each column of a table of games, by what it sorts by. One that starts with `>` is set to the right."""


def game_cells(entry: Entry) -> dict[Order, str]:
    return {
        Order.DATE: printable(local_time(entry.started)),
        Order.BOARD: entry.size.title,
        Order.GUESSES: "" if entry.guesses is Guesses.LUCK else entry.guesses,
        Order.RESULT: entry.status,
        Order.TIME: hundredths(entry.seconds),
        Order.THREE_BV: str(entry.three_bv or NOTHING),
        Order.SPEED: hundredths(entry.speed),
        Order.CLICKS: str(entry.clicks or NOTHING),
        Order.IOE: hundredths(entry.efficiency),
        Order.FLAGS: "yes" if entry.has_flags else "none",
        Order.PLAYER: printable(entry.player or ""),
    }


def history_table(entries: Sequence[Entry], width: int) -> RenderableType:
    """A column that says nothing is left out, and so are the least telling while a row would not fit."""
    if not entries:
        return Text("No games yet. Each one is listed here from its first reveal.")
    cells = [game_cells(entry) for entry in entries]
    columns = {">ID": [str(entry.id) for entry in entries]}
    for order, heading in GAME_HEADINGS.items():
        columns[heading] = [row[order] for row in cells]
        if order is Order.BOARD:
            columns["Deal"] = [entry.deal.in_words for entry in entries]
    columns["Unranked"] = [
        ", ".join(mark.replace(Mark.CHANCES, "odds") for mark in entry.marks if mark != Mark.IMPORTED)
        for entry in entries
    ]
    columns = {heading: column for heading, column in columns.items() if set(column) - {"", NOTHING}}

    def is_too_wide() -> bool:
        return sum(max(map(len, [heading, *column])) + 1 for heading, column in columns.items()) > width

    for spare in (">Clicks", "Flags", "Deal", "Unranked", "Player", "Guesses"):
        if is_too_wide():
            columns.pop(spare, None)
    table = _table(*columns)
    for row in zip(*columns.values(), strict=True):
        _add_row(table, *row)
    return Group(table, Text(_TERMS)) if ">3BV" in columns else table


def stats_tables(boards: Sequence[Stats], chosen: Overview | None, rating: int | None) -> RenderableType:
    """Every category, and then more of the `chosen` one."""
    parts: list[RenderableType] = [
        Text("No finished games yet. Win or lose one, and its figures appear here.")
    ]
    if chosen:
        parts = [_boards_table(boards), *_about(chosen, boards)]
    if rating:
        parts.append(Text(f"Puzzle rating: {rating}"))
    return Group(*[each for part in parts for each in (Text(), part)][1:])


def read_out(shown: RenderableType) -> Iterator[str]:
    """The same as lines. A listener cannot look up at the headings, so each figure comes with its own."""
    if isinstance(shown, Group):
        for part in shown.renderables:
            yield from read_out(part)
    elif isinstance(shown, Table):
        title, *headings = (str(column.header) for column in shown.columns)
        yield f"{_SPOKEN_TITLES.get(title, title)}."
        for name, *cells in zip(*(map(str, column.cells) for column in shown.columns), strict=True):
            known = [pair for pair in zip(headings, cells, strict=True) if pair[1] not in ("", NOTHING)]
            yield f"{name}: {', '.join(map(' '.join, known))}."
    else:
        yield str(shown)


def _about(chosen: Overview, boards: Sequence[Stats]) -> Iterator[RenderableType]:
    _, games, now, before, (_, reasons, _, costs) = chosen
    name, span = category_name(now.category), span_name(games)
    others = " --level, --deal and --guesses choose another." if len(boards) > 1 else ""
    yield Text(f"The rest is about {name}, {span}.{others}")
    if games.since:
        yield _rows_table("Lately", {span: now} | ({"the span before": before} if before else {}))
    months = by_month(next((it for it in boards if it.category == now.category), now))
    if len(months) > 1:
        yield _rows_table("By month", months)
    if parts := time_parts(costs):
        yield _parts_table("Where the time goes", "Seconds a win", parts)
    if parts := loss_parts(reasons):
        yield _parts_table("Why games are lost", "Games", parts)
    yield _advice(costs)
    if slips := costs.patterns.get(Habit.SLIPS):
        yield Text(f"Slips, which are quick clicks just beside a safe cell: {slips.met}.")


def _boards_table(boards: Sequence[Stats]) -> RenderableType:
    table = _table("Board", "Deal", ">Games", *_MEASURE_HEADINGS, ">Wins in a row")
    # Imported games, retries and replays must not push the player's own games down.
    for stats in sorted(
        boards, key=lambda it: (it.category.deal is Deal.FIXED, it.category.deal is Deal.IMPORTED)
    ):
        size, deal, guesses = stats.category
        rules = deal.in_words + guesses.suffix.removesuffix(" guesses")
        _add_row(table, size.title, rules, *_figures(stats), streaks(stats))
    return Group(table, Text("Times are in seconds, of ranked wins."), Text(_TERMS))


def _rows_table(title: str, rows: dict[str, Stats]) -> Table:
    table = _table(title, ">Games", *_MEASURE_HEADINGS)
    for name, stats in rows.items():
        _add_row(table, name, *_figures(stats))
    return table


def _figures(stats: Stats) -> list[str]:
    return [str(stats.games), *(measure.told(stats) for measure in MEASURES)]


def _parts_table(title: str, unit: str, parts: Sequence[Part]) -> Table:
    table = _table(title, f">{unit}", ">Share")
    for name, share, amount in parts:
        _add_row(table, name, amount, f"{share}%")
    return table


def _advice(costs: Costs) -> RenderableType:
    if not (worst := weaknesses(costs)):
        return Text(no_advice(costs))
    table = _table("Work on this", "Cost")
    for weakness in worst:
        _add_row(table, weakness.label, weakness.cost)
    topic = worst[0].topic
    drill = [Text(f"To drill it: minewise practice {practice_option(topic)}")] if topic else []
    pace = Text(f"Your usual move takes {exact_duration(costs.pace)}.")
    return Group(table, pace, Text(tip_for(topic)), *drill)


def _table(*headings: str) -> Table:
    """A heading that starts with `>` is set to the right."""
    columns = [
        Column(heading.lstrip(">"), justify="right" if heading[:1] == ">" else "left", overflow="fold")
        for heading in headings
    ]
    for column in columns[:-1]:
        column.no_wrap = True
    return Table(*columns, box=None, pad_edge=False, header_style="bold", collapse_padding=len(headings) > 7)


def _add_row(table: Table, *cells: str) -> None:
    table.add_row(*(Text(printable(str(cell))) for cell in cells))


def local_time(started: str) -> str:
    try:
        return f"{datetime.fromisoformat(started).astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, TypeError, OverflowError, OSError):
        return started

"""The history and the statistics, as the commands print them: short tables, or sentences for the ear."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from minewise.coach.phrases import TECHNIQUES
from minewise.dealing.deals import Deal
from minewise.presentation.figures import (
    MEASURES,
    NOTHING,
    Part,
    hundredths,
    loss_parts,
    no_advice,
    not_judged,
    streaks,
    time_parts,
)
from minewise.presentation.wording import TERMS, exact_duration
from minewise.progress.advice import most_missed_pattern, pace_of, weaknesses
from minewise.progress.overview import Overview, by_period
from minewise.progress.stats import DrillProgress, Report, Stats
from minewise.store.records import Costs, Entry, Mark
from minewise.store.selection import Order
from minewise.words import counted, percent, printable

_MEASURE_HEADINGS = [f">{measure.name}" for measure in MEASURES]
_TERMS = f"3BV is {TERMS['3BV']}.\nIOE is {TERMS['IOE']}."

_SPOKEN_TITLES = {"ID": "Games, by ID", "Board": "Each board", "Puzzles of": "Puzzles, by technique"}
GAME_HEADINGS = {
    Order.DATE: "Date",
    Order.BOARD: "Board",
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
            columns["Deal"] = [entry.deal for entry in entries]
    columns["Unranked"] = [
        ", ".join(mark for mark in entry.marks if mark != Mark.IMPORTED) for entry in entries
    ]
    columns = {heading: column for heading, column in columns.items() if set(column) - {"", NOTHING}}

    def is_too_wide() -> bool:
        return sum(max(map(len, [heading, *column])) + 1 for heading, column in columns.items()) > width

    for spare in (">Clicks", "Flags", "Deal", "Unranked", "Player"):
        if is_too_wide():
            columns.pop(spare, None)
    table = _table(*columns)
    for row in zip(*columns.values(), strict=True):
        _add_row(table, *row)
    return Group(table, Text(_TERMS)) if ">3BV" in columns else table


def stats_tables(
    report: Report, lately: tuple[str, Overview] | None = None, rating: int | None = None
) -> RenderableType:
    """`lately` is a span's name, and one of the boards over it."""
    parts = list(_about_games(report, lately))
    if rating:
        parts.append(Text(f"Puzzle rating: {rating}"))
    if report.drills:
        parts.append(_drills_table(report.drills))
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
            yield re.sub(
                r"(?<=Streak )(\d+)/", r"\1, longest ", f"{name}: {', '.join(map(' '.join, known))}."
            )
    else:
        yield str(shown)


def _about_games(report: Report, lately: tuple[str, Overview] | None) -> Iterator[RenderableType]:
    if not report.boards:
        yield Text("No finished games yet. Win or lose one, and its figures appear here.")
        return
    yield _boards_table(report.boards)
    if lately:
        span, (now, before) = lately
        if before:
            yield _rows_table(now.size.title, {span: now, "the span before": before})
        entries = [entry for stats in report.boards if stats.size == now.size for entry in stats.entries]
        unit, periods = by_period(now.size, entries)
        if len(periods) > 1:
            yield _rows_table(f"{now.size.title} by {unit}", periods)
    costs = report.costs
    if parts := time_parts(costs):
        yield _parts_table("Where the time goes", "Seconds a game", parts)
    if parts := loss_parts(sum((stats.lost_to for stats in report.boards), Counter[str]())):
        yield _parts_table("Why games are lost", "Games", parts)
    yield _advice(costs)
    if missed := most_missed_pattern(costs):
        its = costs.patterns[missed]
        yield Text(f"Missed most: {missed.label} ({its.missed} of {counted(its.met, 'time')}).")
    if report.unjudged:
        yield Text(f"{not_judged(report.unjudged)} More are judged each time you look.")


def _boards_table(boards: Sequence[Stats]) -> RenderableType:
    table = _table("Board", "Deal", ">Games", *_MEASURE_HEADINGS, ">Streak")
    # Imported games, retries and replays must not push the player's own games down.
    for stats in sorted(boards, key=lambda stats: (stats.deal == Deal.FIXED, stats.deal == Deal.IMPORTED)):
        _add_row(table, stats.size.title, stats.deal, *_figures(stats), streaks(stats))
    return Group(
        table, Text("Times are in seconds, of ranked wins. Streak is current/longest."), Text(_TERMS)
    )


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
        _add_row(table, name, amount, percent(share))
    return table


def _advice(costs: Costs) -> RenderableType:
    if not (worst := weaknesses(costs)):
        return Text(no_advice(costs))
    table = _table("Work on this", "Cost")
    for weakness in worst:
        _add_row(table, weakness.label, weakness.cost)
    pattern = next((weakness.pattern for weakness in worst if weakness.pattern), None)
    pace = Text(f"Your usual move takes {exact_duration(pace_of(costs))}.")
    drill = [Text(f"To drill the first pattern: minewise practice --pattern {pattern}")] if pattern else []
    return Group(table, pace, *drill)


def _drills_table(drills: Sequence[DrillProgress]) -> RenderableType:
    table = _table("Puzzles of", ">Done", ">Right", ">Median", "Trend")
    for technique, overall, trend in drills:
        words = ""
        if trend:
            before, latest = trend
            times = f"{_time(before.median_seconds)} to {_time(latest.median_seconds)}"
            words = f"{before.accuracy:.0%} to {latest.accuracy:.0%} right, {times}"
        figures = str(overall.drills), f"{overall.accuracy:.0%}", _time(overall.median_seconds)
        _add_row(table, TECHNIQUES.get(technique, technique), *figures, words)
    if not any(progress.trend for progress in drills):
        return table
    return Group(table, Text("The trend compares the latest puzzles, up to ten, with as many before them."))


def _time(seconds: float | None) -> str:
    return "-" if seconds is None else exact_duration(seconds)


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

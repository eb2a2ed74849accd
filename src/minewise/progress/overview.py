"""One board over one span of time: its figures beside those of the span before, and their course by date."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, datetime, timedelta
from operator import itemgetter
from typing import NamedTuple

from minewise.progress.stats import Stats
from minewise.rules.size import Size
from minewise.store.database import Database
from minewise.store.records import Entry
from minewise.store.selection import Filter, midnight

SPANS = {30: "last 30 days", 90: "last 90 days", 365: "last year", None: "all time"}
"""By their days."""

_ENOUGH_GAMES = 20
_MOST_PERIODS = 12
_END_OF_DATES = 32e9
"""Some systems have no local time beyond this."""
_PERIODS: dict[str, Callable[[date], str]] = {
    "day": date.isoformat,
    "month": lambda day: day.isoformat()[:7],
    "quarter": lambda day: f"{day.year} Q{(day.month + 2) // 3}",
    "year": lambda day: str(day.year),
}


class Overview(NamedTuple):
    now: Stats
    before: Stats | None
    """Of as many days just before, if the span has a start and those days have games."""


def overview(db: Database, size: Size, games: Filter) -> Overview:
    """Whatever deals the filter lets through are taken together. The findings are not read."""
    games = games._replace(size=size)
    now = Stats.of(size, db.ended(games))
    if games.since is None:
        return Overview(now, None)
    length = (games.until or date.today()) - games.since + timedelta(days=1)
    if not timedelta() < length <= games.since - date.min:
        return Overview(now, None)
    earlier = db.ended(games._replace(since=games.since - length, until=games.since - timedelta(days=1)))
    return Overview(now, Stats.of(size, earlier) if earlier else None)


def last_days(games: Filter, days: int | None) -> Filter:
    """Today is one of them."""
    return games._replace(since=date.today() - timedelta(days=days - 1) if days else None, until=None)


def span_name(games: Filter) -> str:
    for days, name in SPANS.items():
        if last_days(games, days) == games:
            return name
    if games.since and games.until:
        return f"{games.since} to {games.until}"
    return f"since {games.since}" if games.since else f"until {games.until}"


def usual_board(latest: Mapping[Size, str]) -> Size:
    """Of the sizes with their latest dates, the level that was played last, or else any other size."""
    return max(latest, key=lambda size: (size.level is not None, latest[size]))


def usual_span(db: Database, games: Filter) -> int | None:
    """90 days, or as many more as it takes to hold enough games."""
    return next((days for days in (90, 365) if len(db.ids(last_days(games, days))) >= _ENOUGH_GAMES), None)


def dated(entries: Iterable[Entry]) -> list[tuple[float, Entry]]:
    """Each with its Unix time, oldest first. One whose date makes no sense is left out."""
    found = []
    for entry in entries:
        try:
            at = datetime.fromisoformat(entry.started).timestamp()
        except (ValueError, OverflowError, OSError):
            continue
        if 0 <= at < _END_OF_DATES:
            found.append((at, entry))
    return sorted(found, key=itemgetter(0))


def by_period(size: Size, entries: Sequence[Entry]) -> tuple[str, dict[str, Stats]]:
    """By day, month, quarter or year: the shortest that makes a short table, and its name."""
    by_day: dict[date, list[Entry]] = {}
    day_ends = 0.0
    for at, entry in dated(entries):
        if at >= day_ends:
            day = date.fromtimestamp(at)
            of_day, day_ends = by_day.setdefault(day, []), midnight(day + timedelta(days=1))
        of_day.append(entry)
    unit = next(
        (unit for unit, name in _PERIODS.items() if len(set(map(name, by_day))) <= _MOST_PERIODS), "year"
    )
    periods: dict[str, list[Entry]] = {}
    for day, some in by_day.items():
        periods.setdefault(_PERIODS[unit](day), []).extend(some)
    return unit, {name: Stats.of(size, some) for name, some in periods.items()}

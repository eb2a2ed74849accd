"""One category's record: its figures over a span beside those of the span before, and its latest games."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, timedelta
from operator import itemgetter
from statistics import median
from typing import NamedTuple

from minewise.coach.phrases import in_words
from minewise.coach.proving.patterns import Pattern
from minewise.coach.reviewing.commentary import CAUSES
from minewise.dealing.deals import Deal
from minewise.progress.players import owner_of
from minewise.progress.stats import Causes, Stats, told_as
from minewise.progress.weaknesses import weaknesses
from minewise.rules.game import Status
from minewise.store.records import Category, Entry
from minewise.store.selection import Filter
from minewise.store.store import Store

SPANS = {30: "last 30 days", 90: "last 90 days", 365: "last year", None: "all time"}
"""By their days."""

ENOUGH_GAMES = 20
"""With fewer, a trend would be mostly chance."""

_MOST_MONTHS = 12
_END_OF_DATES = 32e9
"""Some systems have no local time beyond this."""
_LISTED = 5


class Overview(NamedTuple):
    """All that Progress shows, and that `stats` tells of the same category."""

    categories: Sequence[Category]
    """Those that there are to choose from."""
    games: Filter
    now: Stats
    before: Stats | None
    """Of as many days just before, if the span has a start and those days have games."""
    causes: Causes


def overview(store: Store, games: Filter, wanted: Category | None, *, has_span: bool) -> Overview | None:
    """It chooses the category and the span, unless those are given. None if no game has ended."""
    if not (played := store.categories(games._replace(since=None, until=None) if wanted else games)):
        return None
    category = wanted if wanted and wanted in played else usual_category(played)
    games = games.within(category)
    games = games if has_span else lately(store, games)
    now = Stats(category, store.ended(games))
    earlier = store.ended(span) if (span := _span_before(games)) else []
    before = Stats(category, earlier) if earlier else None
    return Overview(list(played), games, now, before, Causes.of(store, games))


def _span_before(games: Filter) -> Filter | None:
    if games.since is None:
        return None
    length = (games.until or date.today()) - games.since + timedelta(days=1)
    if not timedelta() < length <= games.since - date.min:
        return None
    return games._replace(since=games.since - length, until=games.since - timedelta(days=1))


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


def usual_category(latest: Mapping[Category, str]) -> Category:
    """The one that was played last. Second tries come after all else, and custom sizes after the levels."""
    return max(latest, key=lambda it: (it.deal is not Deal.FIXED, it.size.level is not None, latest[it]))


def lately(store: Store, games: Filter) -> Filter:
    """The last 90 days, or as many more as it takes to hold enough games."""
    spans = (last_days(games, days) for days in (90, 365))
    return next((span for span in spans if len(store.ids(span)) >= ENOUGH_GAMES), games)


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


def by_month(stats: Stats) -> dict[str, Stats]:
    """The latest months that have games, named as in 2026-03."""
    months = defaultdict[str, list[Entry]](list)
    for at, entry in dated(stats.entries):
        months[f"{date.fromtimestamp(at):%Y-%m}"].append(entry)
    return {name: Stats(stats.category, months[name]) for name in list(months)[-_MOST_MONTHS:]}


class Recent:
    """What a player would like to know of their record while they play. Raises `StoreError`."""

    def __init__(self, store: Store, category: Category) -> None:
        games = owner_of(store).games.within(category)
        stats = Stats(category, store.ended(games))
        self.best = stats.best_seconds
        self.usual = median(stats.recent_seconds) if stats.recent_seconds else None
        self.games = [(entry, _cause(store, entry)) for entry in stats.entries[::-1][:_LISTED]]
        """The latest first, each with what it was lost to."""
        self.weakness = next(iter(weaknesses(store.costs(lately(store, games)))), None)


def _cause(store: Store, entry: Entry) -> str:
    verdicts = store.stored_review(entry.id).verdicts if entry.status == Status.LOST else ()
    if not (fatal := next((it for it in verdicts if it.number == entry.moves), None)):
        return ""
    if fatal.pattern in list(Pattern) and fatal.pattern != Pattern.ONE_NUMBER and not fatal.excuse:
        return f"missed {in_words(Pattern(fatal.pattern))}"
    return CAUSES.get(told_as(fatal.verdict, fatal.excuse), "")

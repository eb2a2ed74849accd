"""What a player would like to know of their record while they play."""

from statistics import median
from typing import NamedTuple, Self

from minewise.coach.phrases import in_words
from minewise.coach.proving.patterns import Pattern
from minewise.coach.reviewing.commentary import CAUSES
from minewise.coach.reviewing.verdicts import Excuse
from minewise.progress.overview import lately
from minewise.progress.players import owner_of
from minewise.progress.stats import Stats, lost_to
from minewise.progress.weaknesses import Weakness, weaknesses
from minewise.rules.game import Status
from minewise.store.records import Category, Entry
from minewise.store.store import Store

_LISTED = 5


class Recent(NamedTuple):
    best: float | None
    usual: float | None
    """The median of the latest ranked wins."""
    games: list[tuple[Entry, str]]
    """The latest first, each with what it was lost to."""
    weakness: Weakness | None

    @classmethod
    def of(cls, store: Store, category: Category) -> Self:
        """Raises `StoreError`."""
        games = owner_of(store).games.within(category)
        stats = Stats.of(category, store.ended(games))
        return cls(
            stats.best_seconds,
            median(stats.recent_seconds) if stats.ranked_wins else None,
            [(entry, _cause(store, entry)) for entry in stats.entries[::-1][:_LISTED]],
            next(iter(weaknesses(store.costs(lately(store, games)))), None),
        )


def _cause(store: Store, entry: Entry) -> str:
    verdicts = store.stored_review(entry.id).verdicts if entry.status == Status.LOST else ()
    if not (fatal := next((it for it in verdicts if it.number == entry.moves), None)):
        return ""
    if fatal.pattern in list(Pattern) and fatal.pattern != Pattern.ONE_NUMBER and not fatal.excuse:
        return f"missed {in_words(Pattern(fatal.pattern))}"
    return CAUSES.get(
        fatal.excuse if fatal.excuse == Excuse.SLIP else lost_to(fatal.verdict, fatal.excuse), ""
    )

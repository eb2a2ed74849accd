"""What a player would like to know of their record while they play."""

from statistics import median

from minewise.coach.phrases import in_words
from minewise.coach.proving.patterns import Pattern
from minewise.coach.reviewing.commentary import CAUSES
from minewise.progress.overview import lately
from minewise.progress.players import owner_of
from minewise.progress.stats import Stats, told_as
from minewise.progress.weaknesses import weaknesses
from minewise.rules.game import Status
from minewise.store.records import Category, Entry
from minewise.store.store import Store

_LISTED = 5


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

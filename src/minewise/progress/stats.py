"""The statistics of some games of one category."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import NamedTuple, Self

from minewise.coach.reviewing.verdicts import Excuse, Verdict
from minewise.store.records import Category, Costs, Entry
from minewise.store.selection import EVERY_GAME, Filter
from minewise.store.store import Store

RECENT = 12


@dataclass
class Stats:
    """Every ended game counts towards wins and streaks. Only ranked wins count towards times.

    Imported games have rows of their own, in which being imported unranks none.
    """

    category: Category
    entries: list[Entry] = field(default_factory=list)
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    ranked_wins: list[Entry] = field(default_factory=list)

    @classmethod
    def of(cls, category: Category, entries: Iterable[Entry]) -> Self:
        stats = cls(category)
        for entry in entries:
            stats.add(entry)
        return stats

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        if not entry.is_won:
            self.streak = 0
            return
        self.wins += 1
        self.streak += 1
        self.best_streak = max(self.best_streak, self.streak)
        if entry.is_ranked_win:
            self.ranked_wins.append(entry)

    @property
    def games(self) -> int:
        return len(self.entries)

    @property
    def times(self) -> list[float]:
        return [entry.seconds for entry in self.ranked_wins]

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.games if self.games else None

    @property
    def best_seconds(self) -> float | None:
        return min(self.times, default=None)

    @property
    def median_seconds(self) -> float | None:
        return median(self.times) if self.ranked_wins else None

    @property
    def three_bv_per_second(self) -> float | None:
        return _mean(win.speed for win in self.ranked_wins)

    @property
    def efficiency(self) -> float | None:
        return _mean(win.efficiency for win in self.ranked_wins)

    @property
    def recent_seconds(self) -> list[float]:
        return self.times[-RECENT:]


def _mean(figures: Iterable[float | None]) -> float | None:
    known = list(filter(None, figures))
    return fmean(known) if known else None


class Causes(NamedTuple):
    """What the stored reviews of some games say."""

    lost_to: Counter[str]
    """Lost games, by the verdict on their last move."""
    reasons: Counter[str]
    """The same as they are told, with the slips on their own."""
    missed: Counter[str]
    """Mistakes, by the technique that would have avoided them."""
    costs: Costs

    @classmethod
    def of(cls, store: Store, games: Filter) -> Self:
        causes = cls(Counter(), Counter(), Counter(), store.costs(games))
        for is_fatal, verdict, missed, excuse, moves in store.verdict_counts(games):
            if is_fatal:
                causes.lost_to[lost_to(verdict, excuse)] += moves
                causes.reasons[Excuse.SLIP if excuse == Excuse.SLIP else lost_to(verdict, excuse)] += moves
            if missed:
                causes.missed[missed] += moves
        return causes


def lost_to(verdict: str, excuse: str | None) -> str:
    """The verdict that a loss is put down to. A move that is excused counts as no mistake."""
    if excuse == Excuse.SEARCH and verdict != Verdict.FORCED_GUESS:
        return Verdict.OPENING
    return Verdict.FORCED_GUESS if excuse == Excuse.REFLEX else verdict


def gather(store: Store, games: Filter = EVERY_GAME) -> list[Stats]:
    """For every category that has an ended game, smallest board first."""
    entries = defaultdict[Category, list[Entry]](list)
    for entry in store.ended(games):
        entries[entry.category].append(entry)
    in_order = sorted(entries, key=lambda each: (each.size.area, each.size.mines, each[1:]))
    return [Stats.of(category, entries[category]) for category in in_order]

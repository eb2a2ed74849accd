"""The statistics of some games of one category."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from statistics import fmean, median
from typing import NamedTuple, Self

from minewise.coach.reviewing.verdicts import Excuse, Verdict
from minewise.store.records import Category, Costs, Entry
from minewise.store.selection import EVERY_GAME, Filter
from minewise.store.store import Store

RECENT = 12


class Stats:
    """Every ended game counts towards wins and streaks. Only ranked wins count towards times.

    Imported games have rows of their own, in which being imported unranks none.
    """

    def __init__(self, category: Category, entries: Sequence[Entry]) -> None:
        self.category, self.entries = category, entries
        results = [entry.is_won for entry in entries]
        self.games, self.wins = len(results), sum(results)
        self.win_rate = self.wins / self.games if results else None
        streaks = [sum(run) for _, run in groupby(results)] or [0]
        self.streak, self.best_streak = streaks[-1], max(streaks)

        ranked = [entry for entry in entries if entry.is_ranked_win]
        times = [win.seconds for win in ranked]
        self.best_seconds = min(times, default=None)
        self.median_seconds = median(times) if times else None
        self.recent_seconds = times[-RECENT:]
        self.three_bv_per_second = _mean(win.speed for win in ranked)
        self.efficiency = _mean(win.efficiency for win in ranked)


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
                causes.reasons[told_as(verdict, excuse)] += moves
            if missed:
                causes.missed[missed] += moves
        return causes


def lost_to(verdict: str, excuse: str | None) -> str:
    """The verdict that a loss is put down to. A move that is excused counts as no mistake."""
    if excuse == Excuse.SEARCH and verdict != Verdict.FORCED_GUESS:
        return Verdict.OPENING
    return Verdict.FORCED_GUESS if excuse == Excuse.REFLEX else verdict


def told_as(verdict: str, excuse: str | None) -> str:
    """The same, with the slips on their own."""
    return Excuse.SLIP if excuse == Excuse.SLIP else lost_to(verdict, excuse)


def gather(store: Store, games: Filter = EVERY_GAME) -> list[Stats]:
    """For every category that has an ended game, smallest board first."""
    entries = defaultdict[Category, list[Entry]](list)
    for entry in store.ended(games):
        entries[entry.category].append(entry)
    in_order = sorted(entries, key=lambda each: (each.size.area, each.size.mines, each[1:]))
    return [Stats(category, entries[category]) for category in in_order]

"""Statistics of the games, per size and deal, and of the drills, per technique."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from statistics import fmean, median
from typing import NamedTuple, Self

from minewise.coach.reviewing.verdicts import Excuse, Verdict
from minewise.progress.judging import catch_up_on_verdicts
from minewise.rules.size import Size
from minewise.solver.techniques import Technique
from minewise.store.database import Database
from minewise.store.records import Answer, Costs, Entry
from minewise.store.selection import EVERY_GAME, Filter
from minewise.store.store import Store

RECENT = 12
_DRILLS_IN_A_TREND = 10


@dataclass
class Stats:
    """Every ended game counts towards wins and streaks. Only ranked wins count towards times.

    Imported games have rows of their own, in which being imported unranks none.
    """

    size: Size
    deal: str
    entries: list[Entry] = field(default_factory=list)
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    ranked_wins: list[Entry] = field(default_factory=list)
    lost_to: Counter[str] = field(default_factory=Counter)
    """Lost games, by the verdict on their last move."""
    missed: Counter[str] = field(default_factory=Counter)
    """Mistakes, by the technique that would have avoided them."""
    costs: Costs = field(default_factory=Costs)

    @classmethod
    def of(cls, size: Size, entries: Iterable[Entry]) -> Self:
        """Of any deals, and without verdicts."""
        stats = cls(size, "")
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

    def read_findings(self, db: Database, games: Filter) -> None:
        self.costs = db.costs(games)
        for is_fatal, verdict, missed, excuse, moves in db.verdict_counts(games):
            if is_fatal:
                self.lost_to[lost_to(verdict, excuse)] += moves
            if missed:
                self.missed[missed] += moves

    @property
    def games(self) -> int:
        return len(self.entries)

    @property
    def times(self) -> list[float]:
        return [entry.seconds for entry in self.ranked_wins]

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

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


class DrillScore(NamedTuple):
    drills: int
    accuracy: float
    median_seconds: float | None
    """Of those that were solved."""

    @classmethod
    def of(cls, answers: Sequence[Answer]) -> Self:
        times = [answer.seconds for answer in answers if answer.solved]
        return cls(len(answers), fmean(answer.solved for answer in answers), median(times) if times else None)


class DrillProgress(NamedTuple):
    technique: Technique
    overall: DrillScore
    trend: tuple[DrillScore, DrillScore] | None
    """Some earlier drills, and as many of the latest."""


def drill_progress(answers: Sequence[Answer]) -> list[DrillProgress]:
    found = []
    for technique in Technique:
        if own := [answer for answer in answers if answer.technique == technique]:
            span = min(len(own) // 2, _DRILLS_IN_A_TREND)
            trend = (DrillScore.of(own[-2 * span : -span]), DrillScore.of(own[-span:])) if span > 1 else None
            found.append(DrillProgress(technique, DrillScore.of(own), trend))
    return found


class Report(NamedTuple):
    boards: list[Stats]
    unjudged: int
    """How many ended games still lack verdicts, and so are missing from `lost_to` and `missed`."""
    drills: Sequence[DrillProgress] = ()

    @property
    def costs(self) -> Costs:
        """Over all boards."""
        return reduce(Costs.plus, (stats.costs for stats in self.boards), Costs())


def report(store: Store, games: Filter) -> Report:
    """The statistics. Raises `StoreError`."""
    catch_up_on_verdicts(store)
    drills = drill_progress(store.read(Database.answers) or [])
    return Report(
        store.read(lambda db: gather(db, games)) or [], len(store.read(Database.unjudged) or ()), drills
    )


def lost_to(verdict: str, excuse: str | None) -> str:
    """The verdict that a loss is put down to. A move that is excused counts as no mistake."""
    if excuse == Excuse.SEARCH and verdict != Verdict.FORCED_GUESS:
        return Verdict.OPENING
    return Verdict.FORCED_GUESS if excuse == Excuse.REFLEX else verdict


def gather(db: Database, games: Filter = EVERY_GAME) -> list[Stats]:
    """The statistics of every size and deal that has an ended game, smallest board first."""
    by_board: dict[tuple[Size, str], Stats] = {}
    for entry in db.ended(games):
        board = entry.size, entry.deal
        (by_board.get(board) or by_board.setdefault(board, Stats(*board))).add(entry)
    for stats in by_board.values():
        stats.read_findings(db, games._replace(size=stats.size, deal=stats.deal))
    return sorted(by_board.values(), key=lambda stats: (stats.size.area, stats.size.mines, stats.deal))

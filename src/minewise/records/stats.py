"""Statistics, per size and deal."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from statistics import fmean, median

from minewise.records.store import Store, reading_rows
from minewise.rules.game import Status
from minewise.rules.size import Size

RECENT = 12


@dataclass
class Stats:
    """Every ended game counts towards wins and streaks. Only ranked wins count towards times."""

    size: Size
    deal: str
    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    times: list[float] = field(default_factory=list)
    speeds: list[float] = field(default_factory=list)
    lost_to: Counter[str] = field(default_factory=Counter)
    """Lost games, by the verdict on their last move."""
    missed: Counter[str] = field(default_factory=Counter)
    """Mistakes, by the technique that would have avoided them."""

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def best_seconds(self) -> float | None:
        return min(self.times, default=None)

    @property
    def median_seconds(self) -> float | None:
        return median(self.times) if self.times else None

    @property
    def three_bv_per_second(self) -> float | None:
        return fmean(self.speeds) if self.speeds else None

    @property
    def recent_seconds(self) -> list[float]:
        return self.times[-RECENT:]


def gather(store: Store) -> list[Stats]:
    """The statistics of every size and deal that has an ended game, smallest board first."""
    games = store.db.execute(
        """SELECT id, rows, cols, mines, deal, status, seconds, three_bv, moves,
                  id NOT IN (SELECT game FROM marks)
           FROM games WHERE status != 'playing' ORDER BY touched, id"""
    ).fetchall()
    verdicts = store.db.execute("SELECT game, number, verdict, missed FROM verdicts").fetchall()
    by_board: dict[tuple[int, int, int, str], Stats] = {}
    of_game: dict[int, tuple[Stats, int | None]] = {}  # With the number of its fatal move.
    with reading_rows():
        for game_id, rows, cols, mines, deal, status, seconds, three_bv, moves, ranked in games:
            if (rows, cols, mines, deal) not in by_board:
                by_board[rows, cols, mines, deal] = Stats(Size(rows, cols, mines), deal)
            stats = by_board[rows, cols, mines, deal]
            of_game[game_id] = stats, moves if status == Status.LOST else None
            won = status == Status.WON
            stats.games += 1
            stats.wins += won
            stats.streak = stats.streak + 1 if won else 0
            stats.best_streak = max(stats.best_streak, stats.streak)
            if won and ranked:
                stats.times.append(float(seconds))
                if seconds:  # A board that falls to its first reveal takes no time.
                    stats.speeds.append(three_bv / seconds)
        for game_id, number, verdict, missed in verdicts:
            if game_id in of_game:
                stats, fatal = of_game[game_id]
                if number == fatal:
                    stats.lost_to[verdict] += 1
                if missed:
                    stats.missed[missed] += 1
        return sorted(by_board.values(), key=lambda stats: (stats.size.area, stats.size.mines, stats.deal))

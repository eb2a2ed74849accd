"""The figures of the statistics by name, as the Progress tab and `stats` both show them."""

from collections import Counter
from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

from minewise.coach.reviewing.commentary import CAUSES
from minewise.coach.reviewing.timing import Cause
from minewise.progress.advice import FEWEST_GAMES
from minewise.progress.stats import Stats
from minewise.store.records import Costs
from minewise.words import counted, percent, printable

NOTHING = "-"


def hundredths(figure: float | None) -> str:
    return NOTHING if figure is None else f"{figure:.2f}"


class Measure(NamedTuple):
    name: str
    of: Callable[[Stats], float | None]
    shown: Callable[[float], str] = hundredths
    is_lower_better: bool = False

    def told(self, stats: Stats) -> str:
        return NOTHING if (figure := self.of(stats)) is None else self.shown(figure)

    def change(self, now: Stats, before: Stats | None) -> float | None:
        new, old = self.of(now), self.of(before) if before else None
        return None if new is None or old is None else new - old


BEST = Measure("Best", attrgetter("best_seconds"), is_lower_better=True)
MEDIAN = Measure("Median", attrgetter("median_seconds"), is_lower_better=True)
# Nothing but wins is a collection of replays, and says nothing of how often their player wins.
WON = Measure("Won", lambda stats: stats.win_rate if stats.wins < stats.games else None, percent)
SPEED = Measure("3BV/s", attrgetter("three_bv_per_second"))
IOE = Measure("IOE", attrgetter("efficiency"))
MEASURES = (BEST, MEDIAN, WON, SPEED, IOE)


def streaks(stats: Stats) -> str:
    return NOTHING if WON.of(stats) is None else f"{stats.streak}/{stats.best_streak}"


class Part(NamedTuple):
    """Of a whole, for a bar or a row."""

    name: str
    share: float
    amount: str


def time_parts(costs: Costs) -> list[Part]:
    """The seconds of a mean game, by cause. There are none if the games took no time."""
    seconds: dict[Cause, float] = {cause: getattr(costs.time, cause) for cause in Cause}
    total = sum(seconds.values())
    return [
        Part(cause.label, its / total, hundredths(its / costs.games))
        for cause, its in seconds.items()
        if total
    ]


def loss_parts(lost_to: Counter[str]) -> list[Part]:
    names = {str(verdict): words for verdict, words in CAUSES.items()}
    return [
        Part(names.get(verdict) or printable(str(verdict)), games / lost_to.total(), str(games))
        for verdict, games in lost_to.most_common()
    ]


def no_advice(costs: Costs) -> str:
    """Why there is nothing to work on."""
    if costs.games < FEWEST_GAMES:
        return f"Too few games to tell. After {FEWEST_GAMES} games, this says what to work on."
    return "Nothing stands out: no pattern or habit costs you much."


def not_judged(games: int) -> str:
    return f"{counted(games, 'game is', 'games are')} not judged yet."

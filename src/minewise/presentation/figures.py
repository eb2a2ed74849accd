"""The figures of the statistics by name, as the Progress tab and `stats` both show them."""

from collections import Counter
from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import NamedTuple

from minewise.coach.proving.patterns import Pattern
from minewise.coach.reviewing.advice import TIPS, Habit, Topic
from minewise.coach.reviewing.commentary import CAUSES
from minewise.coach.reviewing.timing import Cause, in_shares
from minewise.dealing.deals import Deal
from minewise.progress.stats import Stats
from minewise.progress.weaknesses import FEWEST_GAMES
from minewise.store.records import Category, Costs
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


def _win_rate(stats: Stats) -> float | None:
    """Replays that are all wins are a collection, and say nothing of how often their player wins."""
    return None if stats.category.deal is Deal.IMPORTED and stats.wins == stats.games else stats.win_rate


BEST = Measure("Best", attrgetter("best_seconds"), is_lower_better=True)
MEDIAN = Measure("Median", attrgetter("median_seconds"), is_lower_better=True)
WON = Measure("Won", _win_rate, percent)
SPEED = Measure("3BV/s", attrgetter("three_bv_per_second"))
IOE = Measure("IOE", attrgetter("efficiency"))
MEASURES = (BEST, MEDIAN, WON, SPEED, IOE)


def streaks(stats: Stats) -> str:
    return NOTHING if WON.of(stats) is None else f"{stats.streak} (best {stats.best_streak})"


def category_name(category: Category) -> str:
    return f"{category.size.title}, {category.deal.in_words}{category.guesses.suffix}"


class Part(NamedTuple):
    """Of a whole, for a bar or a row."""

    name: str
    percent: int
    amount: str


def _parts(amounts: Mapping[str, float], shown: Callable[[float], str]) -> list[Part]:
    """Their shares add up to 100."""
    if not (total := sum(amounts.values())):
        return []
    shares = in_shares({name: 100 * amount / total for name, amount in amounts.items()}, places=0)
    return [Part(name, int(shares[name]), shown(amount)) for name, amount in amounts.items()]


def time_parts(costs: Costs) -> list[Part]:
    """The seconds of a mean win, by cause."""
    return _parts({it.label: getattr(costs.time, it) / (costs.wins or 1) for it in Cause}, hundredths)


def loss_parts(lost_to: Counter[str]) -> list[Part]:
    return _parts({CAUSES.get(it) or printable(str(it)): games for it, games in lost_to.most_common()}, str)


def tip_for(topic: Topic | None) -> str:
    """None is the habit of leaving cells behind."""
    return TIPS[topic] if topic else "Open every safe cell near you before you move on."


def practice_option(topic: Topic) -> str:
    """A sprint trains the hand to be both quick and sure."""
    if isinstance(topic, Pattern):
        return f"--pattern {topic}"
    return "--guessing" if topic is Habit.GUESSING else "--sprint"


def no_advice(costs: Costs) -> str:
    """Why there is nothing to work on."""
    if costs.games < FEWEST_GAMES:
        return f"Too few games to tell. After {FEWEST_GAMES} games, this says what to work on."
    return "Nothing stands out: no pattern or habit costs you much."


def not_judged(games: int) -> str:
    return f"{counted(games, 'game is', 'games are')} not judged yet."

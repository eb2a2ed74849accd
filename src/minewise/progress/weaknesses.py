"""What to work on, over many games.

The commonest pattern always takes the most time in all, and so totals say nothing. A pattern is weighed by
what it costs each time it is met, in moves at the player's own pace, and by the share of games lost to it.
"""

from typing import NamedTuple

from minewise.coach.proving.patterns import Pattern
from minewise.coach.reviewing.advice import Habit, Topic
from minewise.store.records import Costs, StoredPattern

FEWEST_GAMES = 5
"""With fewer, there is no telling."""

_FEWEST_MEETINGS = 5
_MOVES_IN_A_LOSS = 20
"""A pattern that lost every game weighs as much as one that takes this many moves' time."""
_QUICKEST_PACE = 0.1
"""Seconds. Moves that came through a pipe have none."""
_MOST_NAMED = 3


class Weakness(NamedTuple):
    topic: Topic | None
    """None for the habit of leaving cells behind, which no drill mends."""
    seconds: float
    """Of thinking, each time that the pattern is met. For cells left behind, of hunting in each win."""
    losses: int
    """0 unless there were several: one loss can be chance."""
    weight: float
    """In moves. Less than one is not worth working on."""

    @property
    def label(self) -> str:
        return self.topic.label if isinstance(self.topic, Pattern) else self.topic or "cells left behind"

    @property
    def cost(self) -> str:
        """'2.40 s each, 9 losses'."""
        time = [f"{self.seconds:.2f} s {'each' if self.topic else 'a win'}"] if round(self.seconds, 2) else []
        return ", ".join(time + [f"{self.losses} losses"] * bool(self.losses))


def weaknesses(costs: Costs) -> list[Weakness]:
    """The few that cost most, the worst first. None with under `FEWEST_GAMES`."""
    if costs.games < FEWEST_GAMES:
        return []
    pace, hunting = max(costs.pace, _QUICKEST_PACE), costs.time.hunting
    # One or two wins may be chance, so they weigh less.
    found = [Weakness(None, hunting / (costs.wins or 1), 0, hunting / max(costs.wins, FEWEST_GAMES) / pace)]
    for topic in list[Topic]([*Pattern, *Habit]):
        met, _, lost, thinking = costs.patterns.get(topic, StoredPattern())
        each, losses = thinking / met if met >= _FEWEST_MEETINGS else 0, lost if lost > 1 else 0
        # Every move takes some thought, and nobody gains by drilling the easiest kind for speed.
        each = 0 if topic is Pattern.ONE_NUMBER else each
        found.append(Weakness(topic, each, losses, each / pace + _MOVES_IN_A_LOSS * losses / costs.games))
    return sorted((each for each in found if each.weight >= 1), key=lambda each: -each.weight)[:_MOST_NAMED]

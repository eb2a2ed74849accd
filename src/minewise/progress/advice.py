"""What to work on.

The commonest pattern always takes the most time in all, and so totals say nothing. A pattern is weighed by
what it costs each time it is met, in moves at the player's own pace, and by the share of games lost to it.
"""

from typing import NamedTuple

from minewise.coach.proving.patterns import Pattern
from minewise.store.records import Costs
from minewise.words import counted

FEWEST_GAMES = 5
"""With fewer, there is no telling."""

_FEWEST_MEETINGS = 5
_MOVES_IN_A_LOSS = 20
"""A pattern that lost every game weighs as much as one that takes this many moves' time."""
_QUICKEST_PACE = 0.1
"""Seconds. Moves that came through a pipe have none."""
_MOST_NAMED = 3


class Weakness(NamedTuple):
    pattern: Pattern | None
    """None for the habit of leaving cells behind, which no drill mends."""
    seconds: float
    """Of thinking, each time that the pattern is met. For the habit, of hunting in each game."""
    losses: int
    weight: float
    """In moves. Less than one is not worth working on."""

    @property
    def label(self) -> str:
        return self.pattern.label if self.pattern else "cells left behind"

    @property
    def cost(self) -> str:
        """'2.40 s each, 9 losses'."""
        time = f"{self.seconds:.2f} s {'each' if self.pattern else 'a game'}"
        return f"{time}, {counted(self.losses, 'loss', 'losses')}" if self.losses else time


def most_missed_pattern(costs: Costs) -> Pattern | None:
    """By the share of the times that it was met. One slip on a rare pattern is not taken for a habit."""
    shares = {
        pattern: its.missed / (its.met + _FEWEST_MEETINGS)
        for pattern in Pattern
        if (its := costs.patterns.get(pattern)) and its.missed
    }
    return max(shares, key=shares.__getitem__, default=None)


def weaknesses(costs: Costs) -> list[Weakness]:
    """The few that cost most, the worst first. None with under `FEWEST_GAMES`."""
    if costs.games < FEWEST_GAMES:
        return []
    pace, hunting = max(costs.pace, _QUICKEST_PACE), costs.time.hunting / max(costs.wins, FEWEST_GAMES)
    found = [Weakness(None, hunting, 0, hunting / pace)]
    for pattern in Pattern:
        if (its := costs.patterns.get(pattern)) and (its.met >= _FEWEST_MEETINGS or its.lost > 1):
            each = its.thinking / max(its.met, 1)
            found.append(
                Weakness(pattern, each, its.lost, each / pace + _MOVES_IN_A_LOSS * its.lost / costs.games)
            )
    return sorted((each for each in found if each.weight >= 1), key=lambda each: -each.weight)[:_MOST_NAMED]

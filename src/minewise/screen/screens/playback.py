"""Going through a game in real time."""

from __future__ import annotations

import time
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from minewise.session.clock import Clock

SPEEDS = (0.5, 1, 2, 4, 8)
_LEAST_LONG_PAUSE = 3.0
_USUAL_GAPS_IN_A_LONG_PAUSE = 4


class Playback:
    """`times` are those of the moves."""

    def __init__(self, times: Sequence[float]) -> None:
        self.times = times
        self.speed: float = 1
        self._clock = Clock(now=lambda: time.monotonic() * self.speed)  # So speed changes only while stopped.

    @property
    def is_running(self) -> bool:
        return self._clock.is_running

    @property
    def seconds(self) -> float:
        return min(self._clock.seconds, self.times[-1])

    @property
    def step(self) -> int:
        """The move that comes next, or the last."""
        return min(bisect_right(self.times, self.seconds), len(self.times) - 1)

    def start(self) -> None:
        self._clock.start()

    def stop(self, at: float | None = None) -> None:
        self._clock.stop(at)

    def change_speed(self, steps: int) -> None:
        was_running = self.is_running
        self.stop()
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)]
        if was_running:
            self.start()

    def long_pauses(self) -> list[tuple[float, float]]:
        """Long for this player, and of some seconds in any case."""
        gaps = list(pairwise(self.times))
        usual = median(end - start for start, end in gaps) if gaps else 0
        least = max(_LEAST_LONG_PAUSE, _USUAL_GAPS_IN_A_LONG_PAUSE * usual)
        return [(start, end) for start, end in gaps if end - start >= least]

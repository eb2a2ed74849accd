"""Where a game's time went.

A move's *gap* is the time since the move before, and the game's *pace* is its median gap. The part of a gap
up to the pace went on clicking. The rest has one of four other causes.
"""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from heapq import nlargest
from itertools import accumulate, pairwise
from math import inf
from statistics import median
from typing import NamedTuple, TypeVar

from minewise.coach.proving.patterns import Pattern
from minewise.coach.proving.proofs import Proof
from minewise.coach.reviewing.move_patterns import proof_for_player
from minewise.coach.reviewing.verdicts import FAR, JudgedMove
from minewise.rules.grid import Cell, set_of
from minewise.rules.moves import Effect, Move
from minewise.rules.replay import Replay
from minewise.solver.analysis import analyse

T = TypeVar("T")

LONGEST_GAP = 10.0
"""Seconds. Where time is summed or weighed, the rest of a gap is taken for a break."""

_SHORTEST_PAUSE = 0.3
_SHORTEST_PLAIN_PAUSE = 0.995
"""A shorter one before a move that one number proves teaches nothing."""
_PACES_IN_A_PAUSE = 3


class Cause(StrEnum):
    CLICKING = "clicking"
    THINKING = "thinking"
    MOVING = "moving"
    HUNTING = "hunting"
    GUESSING = "guessing"

    @property
    def label(self) -> str:
        return "moving on" if self is Cause.MOVING else self.value


class Pause(NamedTuple):
    """A gap that is long for this player."""

    step: int
    """That of the move that ended it."""
    seconds: float
    cause: Cause
    start: Cell
    """Where the move before was made."""
    move: Move
    proof: Proof | None
    """After thinking, of what was then played."""


class Timing:
    """Of a game that lasted `seconds`. No gap counts for more than the `longest`."""

    def __init__(self, replay: Replay, seconds: float, longest: float = inf) -> None:
        self._replay = replay
        self.gaps = [0.0] * len(replay)
        """By step."""
        self._starts: dict[int, Cell] = {}
        self._opened_at: dict[int, int] = {}
        before, start, timed, has_begun = 0.0, None, [], False
        for step, (move, effect, targets, opened) in enumerate(replay.outcomes):
            if effect.counts:
                self.gaps[step] = min(max(move.seconds - before, 0.0), longest)
                self._starts[step] = start or move.cell
                self._opened_at.update(dict.fromkeys(opened, step))
                if has_begun:  # The clock starts at the first reveal.
                    timed.append(self.gaps[step])
                before, start, has_begun = max(move.seconds, before), move.cell, has_begun or bool(targets)
        self.pace = median(timed) if timed else 0.0
        self._after_last = min(seconds - before, longest)

    def beyond_clicking(self, step: int, judged: JudgedMove) -> tuple[Cause, float]:
        """What the rest of a step's gap went on, and how long that was."""
        if (seconds := self.gaps[step] - self.pace) <= 0:
            return Cause.THINKING, 0.0
        if judged.is_turning_point:
            return Cause.GUESSING, seconds
        if cells_apart(self._starts[step], judged.move.cell) < FAR:
            return Cause.THINKING, seconds
        return Cause.HUNTING if self._was_left_behind(step) else Cause.MOVING, seconds

    def by_cause(self, judgements: Sequence[JudgedMove], start: int = 0) -> dict[Cause, float]:
        """Of the steps from `start` that have these judgements. For a whole game, they add up to its time."""
        spent = dict.fromkeys(Cause, 0.0)
        for step, judged in enumerate(judgements, start):
            cause, seconds = self.beyond_clicking(step, judged)
            spent[cause] += seconds
            spent[Cause.CLICKING] += self.gaps[step] - seconds
        if judgements and start + len(judgements) == len(self.gaps):  # A game can be left in mid-thought.
            spent[Cause.THINKING] += max(self._after_last - self.pace, 0.0)
            spent[Cause.CLICKING] = max(spent[Cause.CLICKING] + min(self._after_last, self.pace), 0.0)
        return spent

    def longest_pauses(self, judgements: Sequence[JudgedMove], count: int) -> list[Pause]:
        """Of thinking or hunting, longest first. One before a risky move is told with that move."""

        def is_worth_telling(step: int) -> bool:
            judged = judgements[step]
            if (cause := self.beyond_clicking(step, judged)[0]) is not Cause.THINKING:
                return cause is Cause.HUNTING
            return judged.pattern is not Pattern.ONE_NUMBER or self.gaps[step] >= _SHORTEST_PLAIN_PAUSE

        steps = filter(is_worth_telling, filter(self.is_pause, range(len(judgements))))
        return [
            self.pause(step, judgements[step]) for step in nlargest(count, steps, key=self.gaps.__getitem__)
        ]

    def is_pause(self, step: int) -> bool:
        return self.gaps[step] >= max(_SHORTEST_PAUSE, _PACES_IN_A_PAUSE * self.pace)

    def pause(self, step: int, judged: JudgedMove) -> Pause:
        replay, start, proof = self._replay, self._starts[step], None
        (move, effect, targets, _), cause = replay.outcomes[step], self.beyond_clicking(step, judged)[0]
        if cause is Cause.THINKING:
            analysis = analyse(replay.position_before(step))
            cells = replay.layout.grid.only(move.cell) if effect is Effect.FLAGGED else set_of(targets)
            cells &= analysis.proved_safe | analysis.proved_mines
            proof = proof_for_player(analysis, cells, move.cell) if cells else None
        return Pause(step, self.gaps[step], cause, start, move, proof)

    def _was_left_behind(self, step: int) -> bool:
        """Whether the move opened cells, and left no safe cell beside them covered."""
        layout, opened = self._replay.layout, self._replay.outcomes[step].opened
        grid = layout.grid
        beside = {grid.index(near) for index in opened for near in grid.neighbours(grid.cell(index))}
        return bool(opened) and all(
            layout.number_at[index] is None or self._opened_at.get(index, step + 1) <= step
            for index in beside
        )


def in_shares(parts: Mapping[T, float], places: int) -> dict[T, float]:
    """Rounded so that they still add up to the rounded whole."""
    so_far = [round(part, places) for part in accumulate(parts.values(), initial=0.0)]
    return {name: round(b - a, places) for name, (a, b) in zip(parts, pairwise(so_far), strict=True)}


def cells_apart(one: Cell, other: Cell) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))

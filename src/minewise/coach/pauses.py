"""Where a game's time went: its longest pauses, and what there was to see during each."""

from __future__ import annotations

from heapq import nlargest
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from minewise.coach.proving.proofs import Proof, easiest_proof
from minewise.rules.grid import set_of
from minewise.rules.moves import Effect
from minewise.rules.replay import Replay
from minewise.solver.analysis import analyse
from minewise.solver.techniques import Technique

_LEAST_SECONDS = 0.3
_USUAL_GAPS_IN_A_LONG_ONE = 3


class Pause(NamedTuple):
    step: int
    """That of the move that ended it."""
    seconds: float
    usual: float
    """The game's median time between moves."""
    proof: Proof | None
    """Of what was then played, or else of the easiest safe cell. None if it took a guess."""

    @property
    def is_long(self) -> bool:
        """For this player."""
        return self.seconds >= _USUAL_GAPS_IN_A_LONG_ONE * self.usual

    @property
    def technique(self) -> Technique:
        return self.proof.technique if self.proof else Technique.GUESS


def longest_pauses(replay: Replay, count: int) -> list[Pause]:
    """Longest first."""
    times = [
        (step, outcome.move.seconds) for step, outcome in enumerate(replay.outcomes) if outcome.effect.counts
    ]
    gaps = {step: later - earlier for (_, earlier), (step, later) in pairwise(times) if later}
    longest = [step for step in nlargest(count, gaps, key=gaps.__getitem__) if gaps[step] >= _LEAST_SECONDS]
    usual = median(gaps.values()) if longest else 0.0
    return [Pause(step, gaps[step], usual, _to_be_seen(replay, step)) for step in longest]


def _to_be_seen(replay: Replay, step: int) -> Proof | None:
    (move, effect, targets, _), analysis = replay.outcomes[step], analyse(replay.position_before(step))
    flagged = replay.layout.grid.only(move.cell) * (effect is Effect.FLAGGED)
    if played := set_of(targets) & analysis.proved_safe or flagged & analysis.proved_mines:
        return easiest_proof(analysis, played, move.cell)
    last = replay.outcomes[step - 1].move.cell
    return easiest_proof(analysis, analysis.proved_safe, last) if analysis.proved_safe else None

"""Where a game's time went: its longest pauses, and what there was to see during each."""

from __future__ import annotations

from heapq import nlargest
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from minewise.coach.proving.proofs import Proof, easiest_proof
from minewise.rules.grid import Cell, set_of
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
    flagged: Cell | None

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
    return [Pause(step, gaps[step], usual, *_to_be_seen(replay, step)) for step in longest]


def _to_be_seen(replay: Replay, step: int) -> tuple[Proof | None, Cell | None]:
    """The proof, and the cell that was then flagged, if any."""
    (move, effect, targets, _), analysis = replay.outcomes[step], analyse(replay.position_before(step))
    safe, flagged = analysis.proved_safe, move.cell if effect is Effect.FLAGGED else None
    played = (
        replay.layout.grid.only(flagged) & (safe | analysis.proved_mines)
        if flagged
        else set_of(targets) & safe
    )
    if played:
        return easiest_proof(analysis, played, move.cell), flagged
    return easiest_proof(analysis, safe, replay.outcomes[step - 1].move.cell) if safe else None, flagged

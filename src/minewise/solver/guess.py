"""The move most likely to win."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from minewise.errors import MoveError
from minewise.rules.grid import Cell, indices, lowest
from minewise.rules.position import Position
from minewise.solver.analysis import Analysis, analyse
from minewise.solver.endgame import solve_endgame
from minewise.solver.lookahead import look_ahead
from minewise.solver.survey import Survey
from minewise.solver.tosses import coin_tosses, safe_or_toss


class Reason(Enum):
    """Why a guess was chosen."""

    COIN_TOSS = auto()
    SAFE_OR_TOSS = auto()
    ENDGAME = auto()
    LOOKAHEAD = auto()
    SAFEST = auto()

    @property
    def words(self) -> str:
        """A sentence for the player."""
        return _WORDS[self]


_WORDS = {
    Reason.COIN_TOSS: "It is a 50/50 that nothing can settle, so waiting gains nothing.",
    Reason.SAFE_OR_TOSS: "It is safe, or else part of a 50/50 that nothing can settle.",
    Reason.ENDGAME: "It wins the most of the layouts that are left.",
    Reason.LOOKAHEAD: "Of the safest cells, it is the likeliest to lead on.",
    Reason.SAFEST: "No cell is safer.",
}


class Guess(NamedTuple):
    cell: Cell
    chance: float
    """The chance that it is a mine."""
    reason: Reason


def best_move(position: Position) -> Cell:
    """A provably safe cell if there is one, and else the guess most likely to win. Flags are ignored."""
    analysis = analyse(position)
    if analysis.proved_safe:
        return position.grid.cell(lowest(analysis.proved_safe))
    return best_guess(analysis).cell


def best_guess(analysis: Analysis) -> Guess:
    """The guess most likely to win, in a position with no provably safe cell."""
    grid = analysis.position.grid
    cells = [*analysis.frontier, *indices(analysis.interior)]
    if not cells:
        raise MoveError("nothing is left to reveal")
    if tosses := coin_tosses(analysis):
        return Guess(grid.cell(lowest(tosses)), 0.5, Reason.COIN_TOSS)
    if analysis.exact:
        survey = Survey(analysis)
        if (cell := safe_or_toss(survey)) is not None:
            return Guess(grid.cell(cell), analysis.chance_at(cell), Reason.SAFE_OR_TOSS)
        if plan := solve_endgame(survey):
            return Guess(grid.cell(plan.cell), analysis.chance_at(plan.cell), Reason.ENDGAME)
        if (cell := look_ahead(survey)) is not None:
            return Guess(grid.cell(cell), analysis.chance_at(cell), Reason.LOOKAHEAD)
    best = min(cells, key=analysis.chance_at)
    return Guess(grid.cell(best), analysis.chance_at(best), Reason.SAFEST)

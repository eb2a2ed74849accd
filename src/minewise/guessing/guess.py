"""The move most likely to win and, in an endgame, how likely that is."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from minewise.errors import MoveError
from minewise.guessing.endgame import count_wins, is_endgame, solve_endgame, solve_pocket
from minewise.guessing.lookahead import WEIGHTS, Features, rank_guesses
from minewise.guessing.search import Plan
from minewise.guessing.tosses import find_tosses
from minewise.guessing.unknowns import Unknowns
from minewise.rules.grid import Cell, indices, lowest
from minewise.rules.position import Position
from minewise.solver.analysis import Analysis, analyse


class Grounds(Enum):
    """Why a guess was chosen."""

    COIN_TOSS = auto()
    CORNER = auto()
    POCKET = auto()
    ENDGAME = auto()
    LOOKAHEAD = auto()
    SAFEST = auto()

    @property
    def words(self) -> str:
        """A sentence for the player."""
        return _WORDS[self]


_WORDS = {
    Grounds.COIN_TOSS: "It is a 50/50 that nothing can settle, so waiting gains nothing.",
    Grounds.CORNER: "With nothing open yet, no cell is likelier to be a 0 than a corner.",
    Grounds.POCKET: "No other area can help with this one, and this is its best start.",
    Grounds.ENDGAME: "Of all the ways to play on, starting here wins most often.",
    Grounds.LOOKAHEAD: "It best balances being safe with showing something useful.",
    Grounds.SAFEST: "No cell looks safer.",
}


class Guess(NamedTuple):
    cell: Cell
    chance: float
    """The chance that it is a mine."""
    reason: Grounds


class _Decision(NamedTuple):
    cell: int
    reason: Grounds
    plan: Plan | None = None
    """That of the endgame search, if it chose the cell."""


def best_move(position: Position) -> Cell:
    """A provably safe cell if there is one, and else the guess most likely to win. Flags are ignored."""
    analysis = analyse(position)
    if analysis.proved_safe:
        return position.grid.cell(lowest(analysis.proved_safe))
    return best_guess(analysis).cell


def best_guess(
    analysis: Analysis, *, without: tuple[Grounds, ...] = (), weights: Features = WEIGHTS
) -> Guess:
    """The guess most likely to win, in a position with no provably safe cell.

    The benchmarks switch techniques off with `without`, and try other `weights` for the lookahead.
    """
    if not analysis.frontier and not analysis.interior:
        raise MoveError("nothing is left to reveal")
    unknowns = Unknowns(analysis)
    cell, reason, _ = _choose(unknowns, without, weights)
    return Guess(unknowns.grid.cell(cell), analysis.chance_at(cell), reason)


def win_chances(analysis: Analysis, best: Cell, others: Sequence[Cell] | None = None) -> dict[Cell, float]:
    """By perfect play after revealing `best`, and after each of `others`: by default all, from the safest up.

    It holds the cells that the search got to, and none at all if `best` turns out not to be.
    """
    if not is_endgame(analysis):
        return {}
    unknowns, grid = Unknowns(analysis), analysis.position.grid
    if others is None:
        cells = indices(unknowns.cells | analysis.proved_safe)
        starts = sorted(cells, key=lambda cell: round(analysis.chance_at(cell), 9))
    else:
        starts = [grid.index(cell) for cell in others]
    plan = None if analysis.proved_safe else _choose(unknowns, (), WEIGHTS).plan
    wins = count_wins(unknowns, [grid.index(best), *starts], plan)
    if not wins or max(wins.values()) > next(iter(wins.values())):
        return {}
    return {grid.cell(cell): won / round(analysis.layouts) for cell, won in wins.items()}


@lru_cache(maxsize=1)  # A hint asks for the guess and then for its chances, and both need the same search.
def _choose(unknowns: Unknowns, without: tuple[Grounds, ...], weights: Features) -> _Decision:
    if not unknowns.analysis.exact:
        return _Decision(_safest(unknowns), Grounds.SAFEST)
    if Grounds.COIN_TOSS not in without and (toss := next(find_tosses(unknowns), None)):
        return _Decision(min(toss), Grounds.COIN_TOSS)
    if not unknowns.analysis.position.opened:
        return _Decision(0, Grounds.CORNER)
    if Grounds.POCKET not in without and (plan := solve_pocket(unknowns)):
        return _Decision(plan.cell, Grounds.POCKET)
    ranked = [] if Grounds.LOOKAHEAD in without else rank_guesses(unknowns, weights)
    if Grounds.ENDGAME not in without and (plan := solve_endgame(unknowns, ranked)):
        return _Decision(plan.cell, Grounds.ENDGAME if plan.is_best else Grounds.LOOKAHEAD, plan)
    if ranked:
        return _Decision(ranked[0], Grounds.LOOKAHEAD)
    return _Decision(_safest(unknowns), Grounds.SAFEST)


def _safest(unknowns: Unknowns) -> int:
    analysis = unknowns.analysis
    cells = sorted(analysis.frontier)
    if analysis.interior:
        cells.append(unknowns.most_cornered(analysis.interior))
    return min(cells, key=analysis.chance_at)

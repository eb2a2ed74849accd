"""Ranking the nearly safest cells by the positions that they lead to.

Each number that a cell could show gives a position, and a few features of that position give its *promise*:
an estimate of the chance to win that way, up to a factor that all cells share. A cell's score is the average
promise of its numbers.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from heapq import nsmallest
from math import exp, log, prod
from operator import mul
from typing import NamedTuple

from minewise.guessing.forecast import Forecast, Forecaster
from minewise.guessing.tosses import Trap, find_traps
from minewise.guessing.unknowns import Unknowns
from minewise.rules.grid import indices
from minewise.rules.position import Position
from minewise.solver.analysis import analyse
from minewise.solver.counting import OverBudgetError

_NEARLY = 0.86
"""A candidate is at least this many times as likely to be safe as the safest cell that is not dead."""

_FRONTIER_CANDIDATES = 10
_SHORTLIST = 20
"""Dead cells take up no candidate's place, so more cells than that are kept at hand."""

_MOST_BORDER = 200
"""How many of the interior cells next to the frontier are considered."""

_LEADS_OF_A_WIN = 4

_EARLY = 4
"""Positions with no more open cells than this come again and again, so their rankings are kept."""


class Features(NamedTuple):
    """Of a guess that showed some number. A *lead* is a safe cell with an undecided neighbour."""

    log_safety: float
    """The logarithm of the chance that the guess was safe."""
    any_lead: float
    log_leads: float
    risk_without_lead: float
    """With no lead another guess is next: the three lowest chances of a mine, summed."""
    risk_with_one_lead: float
    """With one lead it may be near: the two lowest, summed."""
    frontier: float
    """How many undecided cells touch a number."""
    doubt: float
    """p(1 - p), summed over those cells."""
    tosses: float
    """How many traps are expected to become coin tosses."""


WEIGHTS = Features(
    log_safety=1.23,  # Above 1, since safety is exact and the rest is only an estimate.
    any_lead=-0.075,
    log_leads=0.096,
    risk_without_lead=-0.49,
    risk_with_one_lead=-0.19,
    frontier=0.0115,
    doubt=-0.084,
    tosses=-0.46,
)
"""What each feature adds to the logarithm of the promise. `benchmarks/weights.py` tries other values."""


def rank_guesses(unknowns: Unknowns, weights: Features = WEIGHTS) -> list[int]:
    """The candidates, best first. Dead cells, which can show only one number, are left out."""
    position = unknowns.analysis.position
    if position.opened.bit_count() <= _EARLY and not position.flags:  # An excerpt may trust its flags.
        return list(_rank_early(position, weights))
    return _rank(unknowns, weights)


@lru_cache(maxsize=256)
def _rank_early(position: Position, weights: Features) -> list[int]:
    return _rank(Unknowns(analyse(position)), weights)


def _rank(unknowns: Unknowns, weights: Features) -> list[int]:
    on_frontier, in_interior = _frontier_candidates(unknowns), _interior_candidates(unknowns)
    forecaster = Forecaster(unknowns, on_frontier + in_interior)
    traps = [
        trap for trap in find_traps(unknowns) if not forecaster.cells.isdisjoint(trap.cells + trap.witnesses)
    ]
    scores: dict[int, float] = {}
    safest = 1 - unknowns.analysis.interior_chance if in_interior else 0.0

    with suppress(OverBudgetError):
        for cells in (on_frontier, in_interior):
            enough = len(scores) + _FRONTIER_CANDIDATES
            for cell in cells:
                safety = 1 - unknowns.chances[cell]
                if len(scores) == enough or safety < _NEARLY * safest:
                    continue
                forecasts = forecaster.forecasts(cell)
                if len(forecasts) > 1:
                    safest = max(safest, safety)
                    scores[cell] = sum(
                        forecast.likelihood * _promise(features(unknowns, traps, cell, forecast), weights)
                        for forecast in forecasts
                    )
    # Rounded, so that cells which mirror each other tie, whatever the order of their sums.
    return sorted(scores, key=lambda cell: -round(log(scores[cell]), 9))


def _promise(found: Features, weights: Features) -> float:
    return exp(sum(map(mul, found, weights)))


def features(unknowns: Unknowns, traps: Sequence[Trap], guessed: int, forecast: Forecast) -> Features:
    interior, interior_chance = forecast.interior, forecast.interior_chance
    chances = {guessed: 0.0}
    risks = [interior_chance] * min(interior, 3) if 0 < interior_chance < 1 else []
    safe: list[int] = []
    frontier, doubt = 0, 0.0
    for chance, cells in forecast.boxes:
        for cell in cells:
            chances[cell] = chance
        if not chance:
            safe += cells
        elif chance < 1:
            size = len(cells)
            frontier += size
            doubt += size * chance * (1 - chance)
            risks += [chance] * size

    leads = 0 if interior_chance else interior
    for cell in safe:
        leads += any(0 < chances.get(near, interior_chance) < 1 for near in unknowns.neighbours(cell))
    if not risks:
        leads = max(leads, _LEADS_OF_A_WIN)
    lowest = sorted([*risks, 0.5, 0.5, 0.5])[:3]  # No risk counts for more than a coin toss.

    return Features(
        log_safety=log(1 - unknowns.chances[guessed]),
        any_lead=leads > 0,
        log_leads=log(1 + leads),
        risk_without_lead=sum(lowest) if leads == 0 else 0,
        risk_with_one_lead=sum(lowest[:2]) if leads == 1 else 0,
        frontier=frontier,
        doubt=doubt,
        tosses=sum([trap.chance(chances, interior_chance) for trap in traps]),
    )


def _blank_chance(unknowns: Unknowns, cell: int) -> float:
    """Roughly, the chance that none of a cell's unknown neighbours is a mine."""
    chances = unknowns.chances
    return prod([1 - chances[near] for near in unknowns.neighbours(cell)])


def _frontier_candidates(unknowns: Unknowns) -> list[int]:
    frontier = unknowns.analysis.frontier
    safest = nsmallest(_SHORTLIST, frontier, key=lambda cell: (frontier[cell], cell))
    return sorted(safest, key=lambda cell: frontier[cell] - 0.05 * _blank_chance(unknowns, cell))


def _interior_candidates(unknowns: Unknowns) -> list[int]:
    """The two likeliest to clear their neighbours, and the two that would say the most about the frontier."""
    grid, analysis = unknowns.grid, unknowns.analysis
    border = analysis.interior & grid.around(grid.around(analysis.position.opened))
    cells = indices(border)[:_MOST_BORDER]
    if remote := analysis.interior ^ border:
        cells.append(unknowns.most_cornered(remote))
    blank = {cell: _blank_chance(unknowns, cell) for cell in cells}
    chosen = nsmallest(2, cells, key=lambda cell: -blank[cell])
    vagueness = {}
    for cell in cells:
        around = unknowns.neighbours(cell)
        unseen = sum([near not in analysis.frontier for near in around])
        if unseen < len(around) and cell not in chosen:
            vagueness[cell] = unseen - blank[cell]
    return chosen + nsmallest(2, vagueness, key=vagueness.__getitem__)

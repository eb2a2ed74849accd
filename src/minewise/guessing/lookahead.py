"""Ranking the nearly safest cells by the positions that they lead to.

A cell's score joins its chance of being safe with the average *promise* of the positions that its numbers
would give. Promise estimates the chance of winning from there, up to a factor that all cells share.
"""

from __future__ import annotations

from contextlib import suppress
from heapq import nsmallest
from math import exp, log, prod

from minewise.guessing.forecast import Forecast, Forecaster
from minewise.guessing.survey import Survey
from minewise.guessing.traps import Trap, find_traps
from minewise.rules.grid import indices
from minewise.solver.counting import OverBudgetError

_NEARLY = 0.86
"""A candidate is at least this many times as likely to be safe as the safest cell that is not dead."""

_FRONTIER_CANDIDATES = 10
_SHORTLIST = 20
"""Dead cells take up no candidate's place, so more cells than that are kept at hand."""

_MOST_BORDER = 200
"""How many of the interior cells next to the frontier are considered."""

_CAUTION = 1.23
"""The power that safety is raised to. Above 1, since safety is exact and promise is only an estimate."""

# What each feature of a position adds to the logarithm of its promise. These were fitted to how Expert
# games went on after each guess, then tuned on win rates. docs/bot.md describes the features.
_ANY_LEAD = -0.075
_LOG_LEADS = 0.096
_RISK_WITHOUT_LEAD = -0.49
_RISK_WITH_ONE_LEAD = -0.19
_FRONTIER_CELL = 0.0115
_DOUBT = -0.084
_TOSS = -0.46

_LEADS_OF_A_WIN = 4


def rank_guesses(survey: Survey) -> list[int]:
    """The candidates, best first. Dead cells, which can show only one number, are left out."""
    chances = survey.chances
    on_frontier, in_interior = _frontier_candidates(survey), _interior_candidates(survey)
    forecaster = Forecaster(survey, on_frontier + in_interior)
    traps = [
        trap for trap in find_traps(survey) if not forecaster.cells.isdisjoint(trap.cells + trap.witnesses)
    ]
    scores: dict[int, float] = {}
    safest = 1 - survey.analysis.interior_chance if in_interior else 0.0

    with suppress(OverBudgetError):
        for cells in (on_frontier, in_interior):
            enough = len(scores) + _FRONTIER_CANDIDATES
            for cell in cells:
                safety = 1 - chances[cell]
                if len(scores) == enough or safety < _NEARLY * safest:
                    continue
                forecasts = forecaster.forecasts(cell)
                if len(forecasts) > 1:
                    safest = max(safest, safety)
                    scores[cell] = safety**_CAUTION * sum(
                        forecast.likelihood * _promise(survey, traps, cell, forecast)
                        for forecast in forecasts
                    )
    # Rounded, so that cells which mirror each other tie, whatever the order of their sums.
    return sorted(scores, key=lambda cell: -round(log(scores[cell]), 9))


def _blank_chance(survey: Survey, cell: int) -> float:
    """Roughly, the chance that none of a cell's unknown neighbours is a mine."""
    chances = survey.chances
    return prod([1 - chances[near] for near in survey.neighbours(cell)])


def _frontier_candidates(survey: Survey) -> list[int]:
    frontier = survey.analysis.frontier
    safest = nsmallest(_SHORTLIST, frontier, key=lambda cell: (frontier[cell], cell))
    return sorted(safest, key=lambda cell: frontier[cell] - 0.05 * _blank_chance(survey, cell))


def _interior_candidates(survey: Survey) -> list[int]:
    """The two likeliest to clear their neighbours, and the two that would say the most about the frontier."""
    grid, analysis = survey.grid, survey.analysis
    border = analysis.interior & grid.around(grid.around(analysis.position.opened))
    cells = indices(border)[:_MOST_BORDER]
    if remote := analysis.interior ^ border:
        cells.append(survey.most_cornered(remote))
    blank = {cell: _blank_chance(survey, cell) for cell in cells}
    chosen = nsmallest(2, cells, key=lambda cell: -blank[cell])
    vagueness = {}
    for cell in cells:
        around = survey.neighbours(cell)
        unseen = sum([near not in analysis.frontier for near in around])
        if unseen < len(around) and cell not in chosen:
            vagueness[cell] = unseen - blank[cell]
    return chosen + nsmallest(2, vagueness, key=vagueness.__getitem__)


def _promise(survey: Survey, traps: list[Trap], revealed: int, forecast: Forecast) -> float:
    interior, interior_chance = forecast.interior, forecast.interior_chance
    chances = {revealed: 0.0}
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

    # A lead is a safe cell with an undecided neighbour, so that its number may help.
    leads = 0 if interior_chance else interior
    for cell in safe:
        leads += any(0 < chances.get(near, interior_chance) < 1 for near in survey.neighbours(cell))
    if not risks:
        leads = max(leads, _LEADS_OF_A_WIN)

    score = _FRONTIER_CELL * frontier + _DOUBT * doubt
    score += _TOSS * sum([trap.chance(chances, interior_chance) for trap in traps])
    if leads:
        score += _ANY_LEAD + _LOG_LEADS * log(1 + leads)
    if leads < 2:  # Another guess is near, so the safest few cells matter.
        lowest = [min(risk, 0.5) for risk in sorted([*risks, 0.5, 0.5])[:3]]
        score += _RISK_WITH_ONE_LEAD * sum(lowest[:2]) if leads else _RISK_WITHOUT_LEAD * sum(lowest)
    return exp(score)

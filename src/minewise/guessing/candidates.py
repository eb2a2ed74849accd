"""The few cells that are worth looking ahead on, chosen at a glance, with what each could show."""

from __future__ import annotations

from contextlib import suppress
from heapq import nsmallest
from math import log, sqrt
from typing import NamedTuple

from minewise.guessing.forecast import Forecast, Forecaster
from minewise.guessing.survey import Survey
from minewise.guessing.traps import CountedTrap, Trap, count_traps, find_traps
from minewise.rules.grid import indices
from minewise.solver.counting import OverBudgetError

_MOST_CANDIDATES = 10
_NEARLY = 0.16
"""How far a candidate's glance may fall short of the first's."""

_MOST_FRONTIER = 40
_MOST_BORDER = 100
"""How many of the interior cells next to the frontier are glanced at."""

_MOST_TRAPS_ENTERED = 6
_WORTH_ENTERING = 0.03


class Shortlist(NamedTuple):
    candidates: dict[int, list[Forecast]]
    """The best at a glance comes first."""
    present: Forecast
    traps: list[CountedTrap]


def shortlist(survey: Survey) -> Shortlist | None:
    """None if no cell can be looked ahead on. Dead cells, which can show only one number, are left out."""
    traps = find_traps(survey)
    cells = _worth_a_glance(survey, traps)
    forecaster = Forecaster(survey, cells)
    try:
        if not (present := forecaster.present).likelihood:  # A stand-in's mine total may not fit it.
            return None
        counted = count_traps(survey, forecaster, traps)
    except OverBudgetError:
        return None
    # Rounded, so that cells which mirror each other tie, whatever the order of their sums.
    glances = {cell: round(_glance(survey, counted, cell), 9) for cell in cells}
    candidates: dict[int, list[Forecast]] = {}
    with suppress(OverBudgetError):
        for cell in sorted(cells, key=lambda cell: (-glances[cell], cell)):
            first = next(iter(candidates), cell)
            if len(candidates) == _MOST_CANDIDATES or glances[cell] < glances[first] - _NEARLY:
                break
            if len(forecasts := forecaster.forecasts(cell)) > 1:
                candidates[cell] = forecasts
    return Shortlist(candidates, present, counted) if candidates else None


def _worth_a_glance(survey: Survey, traps: list[Trap]) -> list[int]:
    """The safest of the frontier, the cells just behind it, one far corner, and the likeliest traps."""
    grid, analysis = survey.grid, survey.analysis
    frontier = analysis.frontier
    cells = nsmallest(_MOST_FRONTIER, frontier, key=lambda cell: (round(frontier[cell], 9), cell))
    border = analysis.interior & grid.around(grid.around(analysis.position.opened))
    cells += indices(border)[:_MOST_BORDER]
    if remote := analysis.interior ^ border:
        cells.append(survey.most_cornered(remote))
    for trap in traps[:_MOST_TRAPS_ENTERED]:
        if trap.rough_chance(survey.chances, 0) > _WORTH_ENTERING:
            cells += trap.one_side + trap.other_side
    return list(dict.fromkeys(cells))


def _glance(survey: Survey, traps: list[CountedTrap], cell: int) -> float:
    """Roughly the logarithm of the chance to win. It only has to keep the best cell among the first few."""
    frontier, safety = survey.analysis.frontier, 1 - survey.chances[cell]
    unseen, doubt = 0, 0.0
    for near in survey.neighbours(cell):
        if near in frontier:
            doubt += frontier[near] * (1 - frontier[near])
        else:
            unseen += 1
    vagueness = sqrt(unseen) + doubt + 0.5 * (cell not in frontier)  # How little its number would settle.
    tosses = sum([trap.change(cell, safety) for trap in traps])
    return log(safety) - 0.5 * tosses - 0.04 * vagueness

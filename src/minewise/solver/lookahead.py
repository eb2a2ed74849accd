"""Ranking the nearly safest cells by the positions that they lead to."""

from __future__ import annotations

from math import exp, log

from minewise.rules.grid import indices
from minewise.solver.counting import OverBudgetError
from minewise.solver.outcomes import Forecaster, Outcome
from minewise.solver.survey import Survey
from minewise.solver.tosses import Trap, find_traps


def look_ahead(survey: Survey) -> int | None:
    """The cell with the best prospects, or None if no cell could be judged."""
    chances = survey.chances
    cells = _candidates(survey)
    forecaster = Forecaster(survey, cells)
    traps = find_traps(survey)
    best, best_score = None, 0.0
    for cell in cells:
        try:
            outcomes = forecaster.outcomes(cell)
        except OverBudgetError:
            break
        if len(outcomes) > 1:
            score = (1 - chances[cell]) * sum(
                o.likelihood * _promise(survey, traps, cell, o) for o in outcomes
            )
            if score > best_score * (1 + 1e-9):
                best, best_score = cell, score
    return best


def _candidates(survey: Survey) -> list[int]:
    chances, frontier = survey.chances, survey.analysis.frontier
    limit = 1 - 0.88 * (1 - min(chances.values()))
    cells = sorted((cell for cell in frontier if frontier[cell] <= limit), key=frontier.__getitem__)[:8]
    if survey.analysis.interior_chance <= limit:
        blank = {}
        for cell in indices(survey.analysis.interior)[:600]:
            blank[cell] = 1.0
            for near in survey.neighbours(cell):
                blank[cell] *= 1 - chances[near]
        cells += sorted(blank, key=blank.__getitem__, reverse=True)[:4]
    return cells


def _promise(survey: Survey, traps: list[Trap], cell: int, outcome: Outcome) -> float:
    chances = {member: chance for chance, cells in outcome.boxes for member in cells}
    risks = sorted([c for c in chances.values() if c] + [outcome.interior_chance] * min(outcome.interior, 3))
    risks = [min(risk, 0.5) for risk in risks[:3]] + [0.0] * 3
    safe = sum(not chance for chance in chances.values())
    doubt = sum(chance * (1 - chance) for chance in chances.values())
    score = -0.08 * doubt - 0.015 * (outcome.interior - len(survey.chances) + len(survey.analysis.frontier))
    score += 0.03 * log(1 + safe)
    if safe == 0:
        score -= 0.7 * risks[0] + 0.45 * risks[1] + 0.3 * risks[2]
    elif safe == 1:
        score -= 0.25 * risks[0] + 0.4 * risks[1]
    chances[cell] = 0.0
    for trap in traps:
        score -= 0.45 * trap.chance(chances, outcome.interior_chance)
    return exp(score)

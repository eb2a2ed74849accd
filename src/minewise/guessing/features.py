"""What the lookahead knows of a guess, as numbers: those of the position and the cell.

`prospects.py` adds those of each number that the cell could show. Neither knows what any is worth.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import log, log1p, prod
from typing import NamedTuple

from minewise.guessing.candidates import Shortlist
from minewise.guessing.forecast import Forecast
from minewise.guessing.prospects import Leads, Prospector, Risks, Totals
from minewise.guessing.survey import Survey
from minewise.guessing.traps import Shape

_TOO_UNLIKELY = 0.015
"""A number with less likelihood than this is not described, and the others share its weight."""

# A larger board is described as if it were Expert, the largest that the weights were fitted on.
_MOST_CELLS = 480
_MOST_LAYOUTS = 1e105


class Stage(NamedTuple):
    """The position before the guess. It favours no cell, but changes what the other features are worth."""

    log_unknown: float
    log_opened: float
    log_frontier: float
    log_interior: float
    log_log_layouts: float
    density: float
    lowest_risk_now: float
    tosses_now: float
    """The coin tosses that the traps are expected to make."""


class Choice(NamedTuple):
    """The guessed cell. Its neighbours are the unknown ones."""

    log_safety: float
    extra_risk: float
    """Above that of the safest cell."""
    is_interior: float
    is_on_edge: float
    is_in_corner: float
    is_one_from_edge: float
    numbers_touched: float
    mines_touched: float
    neighbours: float
    unseen_neighbours: float
    """Those that touch no number."""
    side_neighbours: float
    """Those that share a side with it."""
    neighbours_mines: float
    neighbours_doubt: float
    safest_neighbour: float
    riskiest_neighbour: float
    blank_chance: float
    unknown_within_two: float
    unseen_within_two: float
    entropy: float
    """Of the number that it shows."""
    lead_chance: float
    pairs_entered: float
    """This and the rest: what its being safe changes in the expected coin tosses, by the trap's shape."""
    squares_entered: float
    chains_entered: float
    other_pairs: float
    other_squares: float
    other_chains: float


GUESS_FEATURES = Stage._fields + Choice._fields
OUTCOME_FEATURES = ("likelihood", "log_likelihood", *Leads._fields, *Risks._fields, *Totals._fields)


class Description(NamedTuple):
    cell: int
    features: tuple[float, ...]
    """As `GUESS_FEATURES` names them."""
    outcomes: list[tuple[float, ...]]
    """For each number that the cell is likely to show, as `OUTCOME_FEATURES` names them."""


def describe(survey: Survey, listed: Shortlist) -> Iterator[Description]:
    """Each candidate's features. The likelihoods of its outcomes, their first features, add up to 1."""
    stage, prospector = _stage(survey, listed), Prospector(survey, listed)
    for cell, forecasts in listed.candidates.items():
        likely = [forecast for forecast in forecasts if forecast.likelihood >= _TOO_UNLIKELY]
        total = sum([forecast.likelihood for forecast in likely])
        outcomes, lead_chance = [], 0.0
        for forecast, (leads, risks, changes) in zip(likely, prospector.after(cell, likely), strict=True):
            likelihood = forecast.likelihood / total
            lead_chance += likelihood * leads.has_lead
            outcomes.append((likelihood, log(likelihood), *leads, *risks, *changes))
        choice = _choice(survey, listed, cell, stage.lowest_risk_now, forecasts, lead_chance)
        yield Description(cell, (*stage, *choice), outcomes)


def _stage(survey: Survey, listed: Shortlist) -> Stage:
    present, unknown = listed.present, survey.unknown.bit_count()
    risks = [chance for chance, _ in present.boxes] + [present.interior_chance] * bool(present.interior)
    return Stage(
        log_unknown=log(min(unknown, _MOST_CELLS)),
        log_opened=log1p(min(survey.analysis.position.opened.bit_count(), _MOST_CELLS)),
        log_frontier=log1p(sum([len(cells) for _, cells in present.boxes])),
        log_interior=log1p(min(present.interior, _MOST_CELLS)),
        log_log_layouts=log1p(log(min(survey.analysis.layouts, _MOST_LAYOUTS))),
        density=survey.mines / unknown,
        lowest_risk_now=min(risks),
        tosses_now=min(2.0, sum([trap.chance for trap in listed.traps])),
    )


def _choice(
    survey: Survey, listed: Shortlist, cell: int, lowest: float, forecasts: list[Forecast], lead_chance: float
) -> Choice:
    grid, chances, frontier = survey.grid, survey.chances, survey.analysis.frontier
    risk, around = chances[cell], survey.neighbours(cell)
    risks = [chances[near] for near in around]
    within_two = {far for near in around for far in survey.neighbours(near)}
    row, col = grid.cell(cell)
    to_edges = min(row, grid.rows - 1 - row), min(col, grid.cols - 1 - col)
    block = grid.around(grid.only((row, col)))
    entered, others = [0.0] * len(Shape), [0.0] * len(Shape)
    for trap in listed.traps:
        (entered if trap.holds(cell) else others)[trap.trap.shape] += trap.change(cell, 1 - risk)
    return Choice(
        log_safety=log(1 - risk),
        extra_risk=risk - lowest,
        is_interior=cell not in frontier,
        is_on_edge=min(to_edges) == 0,
        is_in_corner=max(to_edges) == 0,
        is_one_from_edge=min(to_edges) == 1,
        numbers_touched=(block & survey.analysis.position.opened).bit_count(),
        mines_touched=(block & survey.analysis.proved_mines).bit_count(),
        neighbours=len(around),
        unseen_neighbours=sum([near not in frontier for near in around]),
        side_neighbours=sum([abs(near - cell) in (1, grid.stride) for near in around]),
        neighbours_mines=sum(risks),
        neighbours_doubt=sum([frontier[near] * (1 - frontier[near]) for near in around if near in frontier]),
        safest_neighbour=min(risks),
        riskiest_neighbour=max(risks),
        blank_chance=prod([1 - chance for chance in risks]),
        unknown_within_two=len(within_two),
        unseen_within_two=sum([far not in frontier for far in within_two]),
        entropy=-sum([forecast.likelihood * log(forecast.likelihood) for forecast in forecasts]),
        lead_chance=lead_chance,
        pairs_entered=entered[Shape.PAIR],
        squares_entered=entered[Shape.SQUARE],
        chains_entered=entered[Shape.CHAIN],
        other_pairs=others[Shape.PAIR],
        other_squares=others[Shape.SQUARE],
        other_chains=others[Shape.CHAIN],
    )

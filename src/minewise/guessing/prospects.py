"""The features of the position that follows one number: its leads, its next guess, and its frontier.

A *lead* is a provably safe cell with an undecided neighbour, so that its number may help. A cell's *doubt*
is p(1 - p), where p is its chance of being a mine. An *unseen* cell is one that touches no number.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import compress
from math import exp, log1p, prod, sqrt
from operator import mul, sub
from typing import NamedTuple

from minewise.guessing.candidates import Shortlist
from minewise.guessing.forecast import Cells, Forecast
from minewise.guessing.survey import Survey
from minewise.guessing.traps import Shape

_MOST_LEADS = 8
"""More than this are as good as a win, and are not looked at one by one."""

_BOXES_FOR_NEXT_GUESS = 2
_WORTH_OF_A_BLANK = 0.15
_UNLIKELY_TRAP = 0.004


class Leads(NamedTuple):
    """A *live* lead is one that could show more than one number."""

    has_lead: float
    has_one_lead: float
    has_live_lead: float
    log_leads: float
    log_live_leads: float
    log_safe: float
    stall: float
    """Roughly, the chance that no live lead decides all its neighbours."""
    leads_blanks: float
    best_lead: float
    """The highest chance that one decides all its neighbours."""
    leads_spread: float
    """The standard deviations of their numbers, summed."""
    leads_sharpness: float
    """One over the undecided neighbours of each, summed."""
    leads_on_edge: float
    leads_inside: float
    """Those with at most one unseen neighbour, and another that is not."""
    unseen_by_leads: float
    frontier_by_leads: float
    doubt_by_leads: float
    safest_by_leads: float
    riskiest_by_leads: float


class Risks(NamedTuple):
    """The next guess. A risk is a chance of a mine, or a half if that is less."""

    is_solved: float
    lowest_risk: float
    second_risk: float
    third_risk: float
    second_box_risk: float
    lowest_risk_without_lead: float
    three_risks_without_lead: float
    two_risks_with_one_lead: float
    lowest_risk_if_stalled: float
    next_cost: float
    """The risk of the best of the safest cells: lower for its chance of a 0, and higher if it is dead."""
    next_cost_without_live_lead: float
    next_cost_if_stalled: float
    next_blank_chance: float
    likeliest_trap: float


class Totals(NamedTuple):
    """Sums over the frontier. The features are what they change by."""

    frontier: float
    boxes: float
    enclosed: float
    """Cells with no unseen neighbour."""
    outline: float
    """Each cell's unseen neighbours."""
    on_edge: float
    interior: float
    interior_mines: float
    proved_mines: float
    halves: float
    below_a_tenth: float
    below_a_fifth: float
    nearly_mines: float
    doubt: float
    doubt_squared: float
    doubt_alone_in_box: float
    doubt_in_box_of_two: float
    doubt_enclosed: float
    doubt_on_edge: float
    doubt_hemmed_in: float
    """Weighted towards cells with few safe neighbours to tell of them."""
    pair_tosses: float
    square_tosses: float
    tosses_squared: float


class _Site(NamedTuple):
    """What holds for a box whichever number shows. The numbers are sums over its cells."""

    cells: int
    is_alone: bool
    is_pair: bool
    enclosed: int
    outline: int
    on_edge: int
    hemmed_in: float


class Prospector:
    """Describes the forecasts of one position's candidates."""

    def __init__(self, survey: Survey, listed: Shortlist) -> None:
        self._survey = survey
        self._traps = [counted.trap for counted in listed.traps if counted.chance > _UNLIKELY_TRAP]
        self._sites: dict[Cells, _Site] = {}
        interior = survey.analysis.interior
        self._corner = survey.most_cornered(interior) if interior else None
        present = listed.present
        sites = _columns([self._lasting_site(cells) for _, cells in present.boxes])
        self._before = _totals(present, sites, self._tosses(present, _by_cell(present)))

    def after(self, cell: int, forecasts: Sequence[Forecast]) -> Iterator[tuple[Leads, Risks, list[float]]]:
        """For each of a cell's forecasts: its leads, its risks, and the change in each of its totals."""
        neighbours = self._survey.neighbours
        seen = {cell, *neighbours(cell)}
        changed = {far for near in seen for far in neighbours(near)}
        sites = _columns(
            [
                self._lasting_site(cells) if changed.isdisjoint(cells) else self._site(cells, cell, seen)
                for _, cells in forecasts[0].boxes
            ]
        )
        for forecast in forecasts:
            chances = _by_cell(forecast)
            chances[cell] = 0.0
            leads, tosses = self._leads(forecast, chances), self._tosses(forecast, chances)
            changes = list(map(sub, _totals(forecast, sites, tosses), self._before))
            yield leads, self._risks(forecast, chances, leads, max(tosses[0] + tosses[1], default=0)), changes

    def _lasting_site(self, cells: Cells) -> _Site:
        if cells not in self._sites:
            self._sites[cells] = self._site(cells, None, set())
        return self._sites[cells]

    def _site(self, cells: Cells, revealed: int | None, seen: set[int]) -> _Site:
        survey = self._survey
        chances, frontier = survey.chances, survey.analysis.frontier
        enclosed, outline, on_edge, hemmed_in = 0, 0, 0, 0.0
        for cell in cells:
            unseen, safe = 0, 0.0
            for near in survey.neighbours(cell):
                if near != revealed:
                    safe += 1 - chances[near]
                    unseen += near not in frontier and near not in seen
            enclosed += not unseen
            outline += unseen
            on_edge += self._is_on_edge(cell)
            hemmed_in += exp(-safe / 2)
        size = len(cells)
        return _Site(size, size == 1, size == 2, enclosed, outline, on_edge, hemmed_in)

    def _is_on_edge(self, cell: int) -> bool:
        grid = self._survey.grid
        return not (
            grid.stride <= cell < grid.length - grid.stride and 0 < cell % grid.stride < grid.cols - 1
        )

    def _tosses(self, forecast: Forecast, chances: dict[int, float]) -> tuple[list[float], list[float]]:
        """The rough chance of each trap: first the pairs and chains, then the squares."""
        tosses: tuple[list[float], list[float]] = [], []
        for trap in self._traps:
            tosses[trap.shape is Shape.SQUARE].append(trap.rough_chance(chances, forecast.interior_chance))
        return tosses

    def _leads(self, forecast: Forecast, chances: dict[int, float]) -> Leads:
        default = forecast.interior_chance
        safe = [cell for chance, cells in forecast.boxes if not chance for cell in cells]
        leads = live = safe_interior = 0 if default else min(forecast.interior, _MOST_LEADS)
        stall, blanks, best, spread, sharpness, on_edge, inside = float(not live), 0.0, 0.0, 0.0, 0.0, 0, 0
        touched: dict[int, float] = {}
        for cell in safe:
            around = {
                near: chance
                for near in self._survey.neighbours(cell)
                if 0 < (chance := chances.get(near, default)) < 1
            }
            leads += bool(around)
            risks = around.values()
            if live >= _MOST_LEADS or _is_whole(mines := sum(risks)):
                continue
            live += 1
            unseen = len([near for near in around if near not in chances])
            blank = prod([1 - risk for risk in risks])
            decisive = blank + prod(risks)
            stall *= 1 - decisive if unseen else 0.15  # Wholly within the frontier, most numbers help.
            blanks += blank
            best = max(best, decisive)
            spread += sqrt(mines - sum(map(mul, risks, risks)))
            sharpness += 1 / len(around)
            on_edge += self._is_on_edge(cell)
            inside += unseen <= 1 and unseen < len(around)
            touched |= around
        on_frontier = [chance for cell, chance in touched.items() if cell in chances]
        return Leads(
            leads > 0,
            leads == 1,
            live > 0,
            log1p(leads),
            log1p(live),
            log1p(len(safe) + safe_interior),
            stall,
            blanks,
            best,
            spread,
            sharpness,
            on_edge,
            inside,
            len(touched) - len(on_frontier),
            len(on_frontier),
            sum(on_frontier) - sum(map(mul, on_frontier, on_frontier)),
            min(touched.values(), default=0.5),
            max(touched.values(), default=0.0),
        )

    def _risks(self, forecast: Forecast, chances: dict[int, float], leads: Leads, likeliest: float) -> Risks:
        default = forecast.interior_chance
        # Rounded, so that which of two equal boxes comes first does not hang on the order of a sum.
        boxes = sorted([(int(box[0] * 1e9 + 0.5) / 1e9, box[1]) for box in forecast.boxes if 0 < box[0] < 1])[
            :3
        ]
        risks = [chance for chance, cells in boxes for _ in cells]
        by_box = [chance for chance, _ in boxes]
        guesses = [cell for _, cells in boxes[:_BOXES_FOR_NEXT_GUESS] for cell in cells]
        if forecast.interior and 0 < default < 1:
            risks += [default] * min(forecast.interior, 3)
            by_box.append(default)
            if self._corner is not None and self._corner not in chances:
                guesses.append(self._corner)
        if not risks:
            return _SOLVED
        first, second, third = sorted([*risks, 0.5, 0.5, 0.5])[:3]
        cost, next_blank = 0.5, 0.0
        for cell in guesses:
            around = [chances.get(near, default) for near in self._survey.neighbours(cell)]
            blank = -1 if _is_whole(sum(around)) else prod([1 - risk for risk in around if risk < 1])
            if (this := 1 - (1 - chances.get(cell, default)) * (1 + _WORTH_OF_A_BLANK * blank)) < cost:
                cost, next_blank = this, max(blank, 0)
        without_lead = not leads.has_lead
        return Risks(
            0,
            first,
            second,
            third,
            sorted([*by_box, 0.5, 0.5])[1],
            first * without_lead,
            (first + second + third) * without_lead,
            (first + second) * leads.has_one_lead,
            first * leads.stall,
            cost,
            cost * (not leads.has_live_lead),
            cost * leads.stall,
            next_blank,
            likeliest,
        )


_SOLVED = Risks._make([1] + [0] * (len(Risks._fields) - 1))


def _by_cell(forecast: Forecast) -> dict[int, float]:
    return {cell: chance for chance, cells in forecast.boxes for cell in cells}


def _is_whole(mines: float) -> bool:
    """Where the mines expected around a cell are a whole number, it can nearly always show only that one."""
    return abs(mines - round(mines)) < 1e-9


def _columns(sites: list[_Site]) -> list[tuple[float, ...]]:
    return list(zip(*sites, strict=True)) or [()] * len(_Site._fields)


def _totals(
    forecast: Forecast, sites: list[tuple[float, ...]], tosses: tuple[list[float], list[float]]
) -> Totals:
    sizes, is_alone, is_pair, enclosed, outline, on_edge, hemmed_in = sites
    doubts = [chance * (1 - chance) for chance, _ in forecast.boxes]
    proved = halves = below_a_tenth = below_a_fifth = nearly_mines = 0.0
    for chance, cells in forecast.boxes:
        if chance < 0.2:
            if chance:
                below_a_fifth += (0.2 - chance) * len(cells)
                if chance < 0.1:
                    below_a_tenth += (0.1 - chance) * len(cells)
        elif chance == 1:
            proved += len(cells)
        elif chance > 0.7:
            nearly_mines += (chance - 0.7) * len(cells)
        elif 0.499999 < chance < 0.500001:
            halves += len(cells)
    pairs, squares = tosses
    return Totals(
        sum(compress(sizes, doubts)),
        len(doubts) - doubts.count(0),
        sum(compress(enclosed, doubts)),
        sum(compress(outline, doubts)),
        sum(compress(on_edge, doubts)),
        forecast.interior,
        forecast.interior * forecast.interior_chance,
        proved,
        halves,
        below_a_tenth,
        below_a_fifth,
        nearly_mines,
        sum(map(mul, doubts, sizes)),
        sum(map(mul, map(mul, doubts, doubts), sizes)),
        sum(compress(doubts, is_alone)),
        sum(compress(doubts, is_pair)),
        sum(map(mul, doubts, enclosed)),
        sum(map(mul, doubts, on_edge)),
        sum(map(mul, doubts, hemmed_in)),
        sum(pairs),
        sum(squares),
        sum(map(mul, pairs, pairs)) + sum(map(mul, squares, squares)),
    )

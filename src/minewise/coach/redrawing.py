"""Dealing the hidden mines again in mid-game, so that no number that has been shown changes."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import exp, inf, log
from random import Random
from typing import TypeVar

from minewise.dealing.scatter import below, scatter
from minewise.guessing.unknowns import layers_of
from minewise.rules.grid import CellSet, only, set_of
from minewise.rules.layout import Layout
from minewise.rules.position import Position
from minewise.solver.analysis import BUDGET, Analysis
from minewise.solver.frontier import read_clues, split
from minewise.solver.logic import UnmetNumberError, apply_rules
from minewise.solver.weighing import log_comb

T = TypeVar("T")

_REACHES = (12, 6, 3)
"""Cells. Where the whole frontier is too much to count, only so much of it around the targets moves."""


def redraw(layout: Layout, analysis: Analysis, targets: Sequence[int], rng: Random, *, safe: bool) -> Layout:
    """Uniformly, among all that fit and leave the `targets` safe, or not. `layout` itself if none does."""
    grid, near = layout.grid, [set_of(targets)]
    while len(near) <= max(_REACHES):
        near.append(grid.around(near[-1]))
    unknown = analysis.position.covered ^ analysis.proved_safe ^ analysis.proved_mines
    # Each case is some cells and their mines. One of several holds a mine if one is the first that does.
    cases = [
        (set_of(targets[: place + 1]), only(at)) for place, at in enumerate(targets) if only(at) & unknown
    ]
    for area in [grid.all] * analysis.exact + [near[reach] | analysis.interior for reach in _REACHES]:
        free, drawn = unknown & area, dict[CellSet, float]()
        for cells, mine in [(near[0], 0)] if safe else cases:
            drawn |= _draw(analysis.position, layout.mines & ~free | mine, free & ~cells, rng)
        if drawn:
            return Layout(grid, _choose(drawn, rng))
    return layout


def _draw(position: Position, mines: CellSet, free: CellSet, rng: Random) -> dict[CellSet, float]:
    """These mines and the rest among `free`, with the log of how many ways there are. Or nothing."""
    grid = position.grid
    try:
        _, mines, free, owed = apply_rules(grid, position.opened, position.numbers, free, mines)
    except UnmetNumberError:
        return {}
    layers, steps = [], 0
    ways = [{0: Counter({0: 1})}]  # Before each box: the arrangements, by state and by their mines.
    for part in split(read_clues(grid, position.opened, owed, free)):
        if not (its_layers := layers_of(part, BUDGET)):
            return {}
        for layer in its_layers:
            layers.append(layer)
            ways.append(defaultdict(Counter))
            for state, after, held, choices in layer.edges:
                for total, count in ways[-2][state].items():
                    ways[-1][after][total + held] += count * choices
                if (steps := steps + len(ways[-2][state])) > BUDGET // 4:
                    return {}
    interior, left = free & ~grid.around(position.opened), position.mines - mines.bit_count()
    room = interior.bit_count()
    totals = {total: log(count) + log_comb(room, left - total) for total, count in ways.pop()[0].items()}
    if (peak := max(totals.values())) == -inf:
        return {}
    total, state = _choose(totals, rng), 0
    mines |= scatter(interior, left - total, rng)
    for cells, edges in reversed(layers):
        before, pool = ways.pop(), list(cells)
        options = {
            (start, held): log(before[start][total - held] * choices)
            for start, after, held, choices in edges
            if after == state and before[start][total - held]
        }
        state, held = _choose(options, rng)
        total -= held
        mines |= set_of(pool.pop(below(len(pool), rng)) for _ in range(held))
    return {mines: peak + log(sum(exp(weight - peak) for weight in totals.values()))}


def _choose(logs: Mapping[T, float], rng: Random) -> T:
    """By the logs of their weights, since those can be far past a float."""
    peak = max(logs.values())
    return rng.choices(list(logs), [exp(weight - peak) for weight in logs.values()])[0]

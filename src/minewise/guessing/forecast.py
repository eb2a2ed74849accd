"""What revealing a cell could show, and the chances that would follow from each number.

Only the parts that the cell touches are counted again, along the edges of their first sweep. As in
`counting`, a count is an `int` with a slot for each number of mines. Here each of those is divided again,
by how many of the mines are next to the revealed cell, so that one pass serves every number it could show.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import comb
from operator import mul
from typing import NamedTuple

from minewise.guessing.unknowns import Layer, Unknowns, count_arrangements, free_layer, layers_of
from minewise.solver.counting import OverBudgetError

Cells = tuple[int, ...]

_MOST_FRONTIER = 200
_MOST_INTERIOR = 600
"""Together these keep every count within a float."""

_STEPS = 40_000
"""Steps for all the cells of one guess. A step is one edge, or one cell of one forecast."""

_NUMBERS = 9
_CERTAIN = 1 - 1e-9


class Forecast(NamedTuple):
    """One number that a revealed cell could show, and the position after it."""

    nearby_mines: int
    """The number, less the proved mines around it."""
    likelihood: float
    """The chance of this number, if the cell is safe."""
    boxes: list[tuple[float, Cells]]
    """The new frontier: cells that share a chance."""
    interior: int
    interior_chance: float


class _Spread(NamedTuple):
    """Item `k` of each list is about the arrangements with `fewest + k` mines."""

    fewest: int
    ways: list[float]
    boxes: list[tuple[Cells, list[float]]]
    """For each box, its mines summed over the arrangements."""


class Forecaster:
    """Gives the forecasts of the cells it was made for. Raises `OverBudgetError` once its steps are spent."""

    def __init__(self, unknowns: Unknowns, cells: Iterable[int]) -> None:
        self._unknowns = unknowns
        self._steps = 0
        self._far: dict[frozenset[int], _Spread] = {}
        self._parts: list[list[Layer]] = []
        self._part_of: dict[int, int] = {}

        # A large board is stood in for by a small one: the parts that matter most, and some of the interior.
        analysis = unknowns.analysis
        wanted = {near for cell in cells for near in (cell, *unknowns.neighbours(cell))}
        for part in sorted(unknowns.parts, key=lambda part: all(wanted.isdisjoint(c.cells) for c in part)):
            members = {cell for clue in part for cell in clue.cells}
            if len(self._part_of) + len(members) <= _MOST_FRONTIER and (layers := layers_of(part)):
                self._part_of |= dict.fromkeys(members, len(self._parts))
                self._parts.append(layers)
        self.cells = wanted.union(self._part_of)
        """The cells whose chances a forecast can change, bar the rest of the interior."""
        self._interior = min(analysis.interior.bit_count(), _MOST_INTERIOR)
        in_parts = sum(analysis.frontier[cell] for cell in sorted(self._part_of))
        self._mines = round(in_parts + self._interior * analysis.interior_chance)

    def forecasts(self, cell: int) -> list[Forecast]:
        """Every number that the cell could show. None at all if it touches a part that was left out."""
        frontier, part_of = self._unknowns.analysis.frontier, self._part_of
        around = self._unknowns.neighbours(cell)
        if any(near in frontier and near not in part_of for near in (cell, *around)):
            return []
        touched = frozenset(part_of[near] for near in (cell, *around) if near in frontier)
        layers = [layer for part in sorted(touched) for layer in self._parts[part]]
        if fresh := tuple(near for near in around if near not in frontier):
            layers.append(free_layer(fresh))
        interior = self._interior - len(fresh) - (cell not in frontier)
        far = self._untouched(touched)
        spreads = self._count(layers, cell, set(around))
        self._steps += len(spreads) * len(part_of)
        joined = {shown: _join(near, far, interior, self._mines) for shown, near in spreads.items()}
        total = sum(layouts for layouts, _, _ in joined.values())
        return [
            Forecast(shown, layouts / total, boxes, interior, interior_chance)
            for shown, (layouts, boxes, interior_chance) in joined.items()
            if layouts
        ]

    def _untouched(self, touched: frozenset[int]) -> _Spread:
        if touched not in self._far:
            layers = [layer for at, part in enumerate(self._parts) if at not in touched for layer in part]
            self._far[touched] = self._count(layers, -1, set())[0]
        return self._far[touched]

    def _count(self, layers: Sequence[Layer], revealed: int, around: set[int]) -> dict[int, _Spread]:
        slot = count_arrangements(layers).bit_length() + 4  # Room for a count times a box's mines.
        size = slot * (len(around) + 1) * len(layers) // 4000  # Multiplying takes longer as the counts grow.
        self._steps += sum(len(layer.edges) for layer in layers) * (1 + size * size)
        if self._steps > _STEPS:
            raise OverBudgetError
        return _count(layers, revealed, around, slot)


def _count(layers: Sequence[Layer], revealed: int, around: set[int], slot: int) -> dict[int, _Spread]:
    """The arrangements that leave `revealed` safe, by how many of their mines are `around` it."""
    row = slot * (len(around) + 1)

    ahead = [{0: 1}]
    splits = []
    for cells, edges in reversed(layers):
        near = tuple([cell for cell in cells if cell in around])
        far = tuple([cell for cell in cells if cell not in around and cell != revealed])
        placings, near_mines = _placings(len(near), len(far), slot)
        splits.append((near, far, placings, near_mines))
        later, finishes = ahead[-1], dict[int, int]()
        for state, after, mines, _ in edges:
            finishes[state] = finishes.get(state, 0) + (later[after] * placings[mines] << row * mines)
        ahead.append(finishes)
    total = ahead.pop()[0]
    if not total:
        return {}

    behind = {0: 1}
    boxes = []
    for _, edges in layers:
        near, far, placings, near_mines = splits.pop()
        later, reached, in_box, in_near = ahead.pop(), dict[int, int](), 0, 0
        for state, after, mines, _ in edges:
            before = behind[state] << row * mines
            reached[after] = reached.get(after, 0) + before * placings[mines]
            if mines:
                others = before * later[after]
                if far:
                    in_box += others * (placings[mines] * mines - near_mines[mines])
                if near:
                    in_near += others * near_mines[mines]
        if near:
            boxes.append((near, in_near))
        if far:
            boxes.append((far, in_box))
        behind = reached

    mask = (1 << slot) - 1
    spreads = {}
    for shown in range(len(around) + 1):
        shifts = [at for at in range(shown * slot, total.bit_length(), row) if total >> at & mask]
        if shifts:
            span = range(shifts[0], shifts[-1] + 1, row)
            spreads[shown] = _Spread(
                shifts[0] // row,
                [float(total >> at & mask) for at in span],
                [(cells, [packed >> at & mask for at in span]) for cells, packed in boxes],
            )
    return spreads


@lru_cache(maxsize=4096)
def _placings(near: int, far: int, slot: int) -> tuple[list[int], list[int]]:
    """By the number of mines in a box: the ways to place them, and the near mines summed over those."""
    placings, near_mines = [0] * _NUMBERS, [0] * _NUMBERS
    for in_near in range(near + 1):
        for in_far in range(far + 1):
            ways = comb(near, in_near) * comb(far, in_far) << slot * in_near
            placings[in_near + in_far] += ways
            near_mines[in_near + in_far] += ways * in_near
    return placings, near_mines


@lru_cache(maxsize=16384)
def _ways(cells: int, mines: int) -> float:
    return float(comb(cells, mines)) if mines >= 0 else 0.0


def _join(
    near: _Spread, far: _Spread, interior: int, mines: int
) -> tuple[float, list[tuple[float, Cells]], float]:
    """The layouts, the chance of each box and that of the interior, under the mine total."""
    spare = mines - near.fewest - far.fewest
    held = range(spare, spare - len(near.ways) - len(far.ways) + 1, -1)
    outside = [_ways(interior, count) for count in held]
    near_weights = [sum(map(mul, far.ways, outside[extra:])) for extra in range(len(near.ways))]
    far_weights = [sum(map(mul, near.ways, outside[extra:])) for extra in range(len(far.ways))]
    layouts = sum(map(mul, near.ways, near_weights))
    if not layouts:
        return 0.0, [], 0.0
    boxes = []
    in_interior = 0.0
    for spread, weights in ((near, near_weights), (far, far_weights)):
        for cells, box_mines in spread.boxes:
            chance = sum(map(mul, box_mines, weights)) / (layouts * len(cells))
            boxes.append((chance if chance < _CERTAIN else 1.0, cells))
        in_interior += sum(map(mul, map(mul, spread.ways, weights), range(len(weights))))
    chance = (spare - in_interior / layouts) / interior if interior else 0.5
    return layouts, boxes, 0.0 if chance < 1 - _CERTAIN else chance if chance < _CERTAIN else 1.0

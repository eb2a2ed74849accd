"""Every covered cell's chance of being a mine, from a position alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import nextafter
from operator import mul

from minewise.errors import ImpossiblePositionError, MinewiseError
from minewise.rules.excerpt import Excerpt
from minewise.rules.grid import Cell, CellSet, digit_at, indices, only, set_of
from minewise.rules.position import Position, check_cell
from minewise.solver.counting import OverBudgetError, PartCount, count, sweep
from minewise.solver.estimate import estimate
from minewise.solver.frontier import Clue, Part, read_clues, split
from minewise.solver.logic import Deduction, deduce, unmet_number
from minewise.solver.weighing import weigh
from minewise.words import counted

BUDGET = 1_500_000
"""Steps of counting for one position. Steps, not seconds, so that every machine gives the same result."""

_SAFE_CELLS_PER_MINE = 4
ASSUMED_DENSITY = 1 / (1 + _SAFE_CELLS_PER_MINE)
"""Where the mine total is not known. It is about Expert's."""

_SMALL_PART = 5_000
"""Steps that any part may take, even once the budget is spent."""


@dataclass(frozen=True, repr=False)
class Analysis:
    """The chances in a position. A chance of 0 or 1 is always a proof, even when `exact` is false."""

    position: Position
    exact: bool
    proved_safe: CellSet
    proved_mines: CellSet
    frontier: dict[int, float]
    """The chance of each undecided cell that touches a number, by index."""
    interior: CellSet
    interior_chance: float
    layouts: float
    """How many layouts fit; infinite if they are too many to count."""

    @property
    def safe(self) -> list[Cell]:
        """The covered cells that are provably safe, in reading order."""
        return self.position.grid.cells(self.proved_safe)

    @property
    def mines(self) -> list[Cell]:
        """The cells that are provably mines, in reading order."""
        return self.position.grid.cells(self.proved_mines)

    def chance(self, cell: Cell) -> float | None:
        """The chance that the cell is a mine, or None if it is open."""
        grid = self.position.grid
        index = grid.index(check_cell(grid, cell))
        return None if digit_at(self.position.opened, index) else self.chance_at(index)

    def chance_at(self, index: int) -> float:
        """The chance of the covered cell at an index."""
        if index in self.frontier:
            return self.frontier[index]
        if digit_at(self.proved_safe, index):
            return 0.0
        return 1.0 if digit_at(self.proved_mines, index) else self.interior_chance

    @property
    def chances(self) -> list[list[float | None]]:
        """Every cell's `chance`, row by row."""
        grid = self.position.grid
        known: dict[int, float | None] = dict.fromkeys(indices(self.position.opened))
        known |= dict.fromkeys(indices(self.proved_safe), 0.0)
        known |= dict.fromkeys(indices(self.proved_mines), 1.0)
        known |= self.frontier
        starts = range(0, grid.length, grid.stride)
        return [
            [known.get(start + col, self.interior_chance) for col in range(grid.cols)] for start in starts
        ]

    def __repr__(self) -> str:
        return f"<Analysis of {self.position.size}, {'exact' if self.exact else 'estimated'}>"


def analyse(position: Position) -> Analysis:
    """Work out the chances. Flags are ignored. Raises `ImpossiblePositionError` if no layout fits."""
    if not isinstance(position, Position):
        raise MinewiseError(f"expected a position, such as game.position, not a {type(position).__name__}")
    return _analyse(position, deduce(position))


def analyse_excerpt(excerpt: Excerpt) -> Analysis:
    """Of `excerpt.position`. With no total, only the numbers prove anything, and no chance is exact."""
    position = excerpt.position
    deduced = deduce(position, trusted=position.flags if excerpt.trusts_flags else 0)
    return _analyse(position, deduced, has_total=excerpt.total is not None)


def chance_of_any(analysis: Analysis, cells: CellSet) -> float:
    """The chance that at least one of these covered cells is a mine.

    They are all safe if the first is, and the second is once the first is, and so on.
    """
    position, assumed, chance = analysis.position, 0, 0.0
    if cells & analysis.proved_mines:
        return 1.0
    for index in indices(cells & ~analysis.proved_safe):
        try:
            given = _analyse(position, deduce(position, assumed)) if assumed else analysis
        except ImpossiblePositionError:  # An estimate had missed that one of the assumed cells is a mine.
            return 1.0
        if given.chance_at(index) == 1:
            return 1.0
        chance += (1 - chance) * given.chance_at(index)
        assumed |= only(index)
    return min(chance, nextafter(1, 0))


def _analyse(position: Position, deduced: Deduction, *, has_total: bool = True) -> Analysis:
    grid = position.grid
    parts = split(read_clues(grid, position.opened, deduced.owed, deduced.unknown))
    interior = deduced.unknown & ~grid.around(position.opened)
    counts, uncounted = _count_parts(position, parts)
    if not has_total:
        return _at_assumed_density(position, deduced, counts, uncounted, interior)
    if not uncounted:
        try:
            return _exact(position, deduced, counts, interior)
        except OverBudgetError:
            pass
    return _estimated(position, deduced, parts, counts, interior)


@lru_cache(maxsize=512)  # Any larger, and the garbage collector's pauses show in the slowest moves.
def count_small_part(part: Part) -> PartCount | None:
    """Count a part within `_SMALL_PART` steps. Most parts are small, and outlast many moves."""
    try:
        swept = sweep(part, _SMALL_PART)
        return count(swept, _SMALL_PART) if swept.arrangements else None
    except OverBudgetError:
        return None


def count_again(part: Part) -> PartCount | None:
    """Count a part of a position that was already analysed, or give None if it is too tangled."""
    try:
        return count_small_part(part) or count(sweep(part, 2 * BUDGET), 2 * BUDGET)
    except OverBudgetError:
        return None


def decided_by_numbers(clues: Iterable[Clue]) -> dict[int, bool]:
    """Whether it is a mine, for each cell that these clues decide without the mine total."""
    counts = filter(None, map(count_again, split(clues)))
    return {cell: chance == 1 for part in counts for cell, chance in certain_cells(part).items()}


def _count_parts(position: Position, parts: Sequence[Part]) -> tuple[list[PartCount], list[Part]]:
    counts, uncounted = [], []
    budget = BUDGET
    for part in sorted(parts, key=len):
        part_count = count_small_part(part)
        if part_count is None:
            try:
                swept = sweep(part, budget)
                if not swept.arrangements:
                    raise unmet_number(position, part[swept.boxes[len(swept.layers)].clues[0]].at)
                part_count = count(swept, budget)
            except OverBudgetError:
                uncounted.append(part)
                budget = 0
                continue
            budget -= part_count.steps
        counts.append(part_count)
    return counts, uncounted


def _exact(position: Position, deduced: Deduction, counts: list[PartCount], interior: CellSet) -> Analysis:
    fewest = deduced.mines.bit_count() + sum(part.fewest for part in counts)
    spreads = [part.ways for part in counts]
    weights = weigh(spreads, deduced.unknown.bit_count(), interior.bit_count(), position.mines - fewest)
    if weights is None:
        raise _unmet_total(position, fewest, fewest + sum(len(s) - 1 for s in spreads) + interior.bit_count())
    chances: dict[int, float] = {}
    for part, part_weights in zip(counts, weights.by_part, strict=True):
        chances |= cell_chances(part, part_weights)
    interior_chance = _share(weights.interior_mines, weights.interior_safe) if interior else 0.0
    return _finish(position, deduced, chances, interior, interior_chance, weights.layouts, exact=True)


def cell_chances(part: PartCount, weights: Sequence[float]) -> dict[int, float]:
    """The chance of each of a part's cells, given the weight of an arrangement by its number of mines."""
    total = sum(map(mul, part.ways, weights))
    chances = {}
    for box, box_mines in zip(part.boxes, part.box_mines, strict=True):
        size = len(box.cells)
        as_mine = sum(map(mul, box_mines, weights))
        chance = as_mine / (total * size)
        if chance > 0.999:  # Rounding must neither make a proof nor spoil one.
            gaps = [size * ways - mines for ways, mines in zip(part.ways, box_mines, strict=True)]
            chance = _share(as_mine, sum(map(mul, gaps, weights)))
        for cell in box.cells:
            chances[cell] = chance
    return chances


def certain_cells(part: PartCount) -> dict[int, float]:
    """The cells that are 0 or 1 in all of a part's arrangements, and so need no mine total."""
    chances = cell_chances(part, [1.0] * len(part.ways))
    return {cell: chance for cell, chance in chances.items() if chance in (0, 1)}


def _share(as_mine: float, as_safe: float) -> float:
    return min(as_mine / (as_mine + as_safe), nextafter(1, 0)) if as_safe else 1.0


def _estimated(
    position: Position, deduced: Deduction, parts: list[Part], counts: list[PartCount], interior: CellSet
) -> Analysis:
    found = deduced.mines.bit_count()
    fewest, most = found + sum(part.fewest for part in counts), found + deduced.unknown.bit_count()
    if not fewest <= position.mines <= most:
        raise _unmet_total(position, fewest, most)
    clues = [clue for part in parts for clue in part]
    chances, interior_chance = estimate(clues, interior.bit_count(), position.mines - found)
    for part in counts:
        chances |= certain_cells(part)
    return _finish(position, deduced, chances, interior, interior_chance, float("inf"), exact=False)


def _at_assumed_density(
    position: Position, deduced: Deduction, counts: list[PartCount], uncounted: list[Part], interior: CellSet
) -> Analysis:
    chances: dict[int, float] = {}
    if clues := [clue for part in uncounted for clue in part]:
        endless = 10**7  # An interior so large that the frontier cannot sway its density.
        chances, _ = estimate(clues, endless, round(endless * ASSUMED_DENSITY))
    for part in counts:
        # Whole numbers, so that no weight is rounded to 0, which would pass for a proof.
        chances |= cell_chances(part, [_SAFE_CELLS_PER_MINE**fewer for fewer in range(len(part.ways))][::-1])
    return _finish(position, deduced, chances, interior, ASSUMED_DENSITY, float("inf"), exact=False)


def _finish(
    position: Position,
    deduced: Deduction,
    chances: dict[int, float],
    interior: CellSet,
    interior_chance: float,
    layouts: float,
    *,
    exact: bool,
) -> Analysis:
    safe = deduced.safe | set_of(cell for cell, chance in chances.items() if chance == 0)
    mines = deduced.mines | set_of(cell for cell, chance in chances.items() if chance == 1)
    if interior_chance == 0:
        safe, interior = safe | interior, 0
    elif interior_chance == 1:
        mines, interior = mines | interior, 0
    frontier = {cell: chance for cell, chance in chances.items() if 0 < chance < 1}
    return Analysis(position, exact, safe, mines, frontier, interior, interior_chance, layouts)


def _unmet_total(position: Position, fewest: int, most: int) -> ImpossiblePositionError:
    if position.mines < fewest:
        cause = f"the numbers need at least {fewest}"
    elif position.mines > most:
        cause = f"the board has room for at most {most}"
    else:
        cause = "the numbers allow more or fewer, but not that many"
    return ImpossiblePositionError(f"the total of {counted(position.mines, 'mine')} cannot be met: {cause}")

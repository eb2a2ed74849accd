"""Which safe cells could have told something about a guess.

A *region* is a group of undecided cells that touch each other or the same number, so only the mine total ties
it to another. A *pocket* is a region that holds the same number of mines in every layout, so nothing does. A
guess in a pocket depends on that pocket alone. Any other guess depends on all that is in no pocket. A safe
cell *tells* if it could find more mines or fewer among the cells that the guess depends on.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

from minewise.rules.grid import CellSet, indices, keep, lowest, only
from minewise.rules.position import Position
from minewise.rules.size import Size
from minewise.solver.analysis import BUDGET, Analysis, analyse
from minewise.solver.counting import OverBudgetError, count, sweep
from minewise.solver.frontier import Clue, Part, read_clues, split

_LARGEST_POCKET = 200
"""Cells. A larger region is not followed to its end, which keeps the work local."""

Totals = int
"""Bit `n` is set if some cells can hold `n` mines."""


class GuessedCell:
    """An undecided cell, at `index`, of a position whose `analysis` is exact."""

    def __init__(self, analysis: Analysis, index: int) -> None:
        self._analysis = analysis
        self._position = position = analysis.position
        self._grid = position.grid
        self._undecided = position.covered ^ analysis.proved_safe ^ analysis.proved_mines
        self._pockets = self._elsewhere = 0  # The undecided cells that have been sorted so far.
        self._sort(only(index))
        self._own_pocket = self._pockets

    @property
    def is_in_pocket(self) -> bool:
        """Whether it is in one that is not all that is left to guess."""
        return self._own_pocket not in (0, self._undecided)

    def telling(self, safe: CellSet) -> CellSet:
        """Those of these provably safe cells that tell."""
        depends_on = self._depends_on(self._grid.around(safe))
        members, found = set(indices(depends_on)), 0
        for index in indices(safe & self._grid.around(depends_on)):
            if not self._has_fixed_sum(self._beside(index, members)):
                found |= only(index)
        return found

    def alone(self) -> Analysis:
        """Where no safe cell tells: the position with all else open, and the same odds for what is left."""
        grid, mines = self._grid, self._analysis.proved_mines
        cells = self._depends_on(self._undecided)
        members, opened = set(indices(cells)), grid.all ^ cells ^ mines
        numbers = keep(grid.tally(mines), opened)
        for index in indices(opened & grid.around(cells)):
            numbers += round(self._mean(self._beside(index, members))) * only(index)
        total = mines.bit_count() + round(self._mean(members))
        return analyse(Position(Size(grid.rows, grid.cols, total), opened, numbers))

    def _depends_on(self, among: CellSet) -> CellSet:
        if self._own_pocket:
            return among & self._own_pocket
        self._sort(among & self._undecided)
        return among & self._elsewhere

    def _sort(self, cells: CellSet) -> None:
        grid = self._grid
        while rest := cells & ~(self._pockets | self._elsewhere):
            region, grown = 0, only(lowest(rest))
            while grown != region and not grown & self._elsewhere and grown.bit_count() <= _LARGEST_POCKET:
                region, near = grown, grid.around(grown)
                grown = (near | grid.around(near & self._position.opened)) & self._undecided
            if grown == region and self._is_pocket(indices(region)):
                self._pockets |= region
            else:
                self._elsewhere |= grown

    def _is_pocket(self, region: Sequence[int]) -> bool:
        if not _is_whole(self._mean(region)):
            return False
        parts, interior = self._parts_with(region), self._interior_in(region)
        try:
            inside = _added(_totals(parts), (2 << interior) - 1)
            usual = 1 << round(self._mean(region))
            return not self._can_complete(inside & ~usual, parts, interior)
        except OverBudgetError:
            return False

    def _has_fixed_sum(self, cells: Sequence[int]) -> bool:
        """A mean that is no whole number rules it out. Otherwise every other sum is tried."""
        if not _is_whole(mean := self._mean(cells)):
            return False
        parts, interior = self._parts_with(cells), self._interior_in(cells)
        clues = [clue for part in parts for clue in part]
        others = (Clue(-1, tuple(cells), mines) for mines in range(len(cells) + 1) if mines != round(mean))
        try:
            return not any(self._can_complete(_totals(split([*clues, it])), parts, interior) for it in others)
        except OverBudgetError:
            return False

    def _can_complete(self, totals: Totals, parts: set[Part], interior: int) -> bool:
        """Whether the rest of the board can make up the mine total, if these hold one of `totals`."""
        if not totals:
            return False
        totals = _added(totals, _totals(set(self._part_of.values()) - parts))
        left = self._position.mines - self._analysis.proved_mines.bit_count()
        room = self._analysis.interior.bit_count() - interior
        return bool((totals & (2 << left) - 1) >> max(left - room, 0))

    @cached_property
    def _part_of(self) -> dict[int, Part]:
        grid, opened = self._grid, self._position.opened
        owed = self._position.numbers - keep(grid.tally(self._analysis.proved_mines), opened)
        parts = split(read_clues(grid, opened, owed, self._undecided))
        return {cell: part for part in parts for clue in part for cell in clue.cells}

    def _parts_with(self, cells: Iterable[int]) -> set[Part]:
        return {self._part_of[cell] for cell in cells if cell in self._analysis.frontier}

    def _interior_in(self, cells: Iterable[int]) -> int:
        return sum(cell not in self._analysis.frontier for cell in cells)

    def _beside(self, index: int, members: set[int]) -> list[int]:
        return [index + offset for offset in self._grid.offsets if index + offset in members]

    def _mean(self, cells: Iterable[int]) -> float:
        """How many mines these undecided cells hold, over all layouts."""
        return sum(self._analysis.frontier.get(cell, self._analysis.interior_chance) for cell in cells)


def _is_whole(mean: float) -> bool:
    return abs(mean - round(mean)) < 1e-6


def _totals(parts: Iterable[Part]) -> Totals:
    totals = 1
    for part in parts:
        if not (swept := sweep(part, BUDGET)).arrangements:
            return 0
        counted = count(swept, BUDGET)
        totals = _added(
            totals, sum(1 << mines for mines, ways in enumerate(counted.ways, counted.fewest) if ways)
        )
    return totals


def _added(one: Totals, other: Totals) -> Totals:
    totals = 0
    for mines in range(other.bit_length()):
        if other >> mines & 1:
            totals |= one << mines
    return totals

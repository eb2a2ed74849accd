"""Boards of a given grade.

The board is dealt as it is played. Whatever has been seen, and the cells next to that, stay as they are.
All the rest is dealt again until the play reaches one more point of the grade's technique. After the last of
those, the rest is dealt again, or on a large or dense board repaired, until the play clears it.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from minewise.dealing.grades import Grade
from minewise.dealing.grading import Point, called_for, points
from minewise.dealing.no_guess import Budget, OutOfBudgetError, has_coin_toss, redealing_pays, unstick
from minewise.dealing.scatter import scatter
from minewise.rules.grid import Cell, CellSet
from minewise.rules.layout import Layout
from minewise.rules.size import Size
from minewise.solver.techniques import Technique

_BUDGET = 400_000_000
"""Cells that the passes of logic may cover: a second or two. The three levels have no limit."""

_PASSES = {Technique.ONE_NUMBER: 2, Technique.TWO_NUMBERS: 8, Technique.SEVERAL_NUMBERS: 16}
_PASSES_FOR_THE_REST = 30
_TRIES_FOR_A_POINT = 200
_TRIES_TO_FINISH = 30
_MOST_CELLS_BETWEEN_POINTS = 400
_REPAIRS_WITHOUT_GAIN = 30


class _Start(NamedTuple):
    """A board that is played so far. Only its `free` cells can change without changing that play."""

    mines: CellSet
    opened: CellSet
    unknown: CellSet
    free: CellSet


def deal_graded(size: Size, grade: Grade, first: Cell, rng: Random, share: float = 1) -> CellSet | None:
    """Mines with that grade from `first`, or None if none were found within the budget's `share`."""
    spending = Budget(size.grid, float("inf") if size.level else share * _BUDGET)
    dealer = _GradedDealer(size, grade, first, rng, spending)
    try:
        while True:
            mines = dealer.attempt()
            if mines and grade.fits(size, called_for(Layout(size.grid, mines), first)):
                return mines
    except OutOfBudgetError:
        return None


class _GradedDealer:
    def __init__(self, size: Size, grade: Grade, first: Cell, rng: Random, budget: Budget) -> None:
        self._size = size
        self._grid = grid = size.grid
        self._grade = grade
        self._rng = rng
        self._budget = budget
        opened = grid.around(grid.only(first))
        self._blank = _Start(0, opened, grid.all ^ opened, grid.all ^ opened)

    def attempt(self) -> CellSet | None:
        start: _Start | None = self._blank
        wanted, safe_cells = self._grade.least_points(self._size), self._size.area - self._size.mines
        for reached in range(wanted):
            # Each point has a share of the board to come in, so that they are not all at the very end.
            if not (start := start and self._next_point(start, safe_cells * (reached + 1.5) / (wanted + 1))):
                return None
        return start and (self._redealt(start) if redealing_pays(self._size) else self._repaired(start))

    def _next_point(self, start: _Start, most_opened: float) -> _Start | None:
        technique = self._grade.technique
        most_opened = min(most_opened, start.opened.bit_count() + _MOST_CELLS_BETWEEN_POINTS)
        for mines in self._deals(start, _TRIES_FOR_A_POINT):
            for point in self._play(mines, start.opened, start.unknown, technique):
                if point.opened.bit_count() > most_opened:
                    break
                if point.technique is technique:
                    free = start.free & ~self._grid.around(point.opened)
                    unknown = point.unknown & ~(point.safe | point.mines)
                    return _Start(mines, point.opened | point.safe, unknown, free)
        return None

    def _redealt(self, start: _Start) -> CellSet | None:
        for mines in self._deals(start, _TRIES_TO_FINISH):
            if not self._stuck(mines, start.opened, start.unknown, self._grade.hardest):
                return mines
        return None

    def _repaired(self, start: _Start) -> CellSet | None:
        """A repair changes numbers that were used, so only a run that needs none counts."""
        cheap = Technique.ONE_NUMBER if self._grade is Grade.EASY else Technique.TWO_NUMBERS
        mines = self._dealt(start)
        for _ in range(_TRIES_TO_FINISH):
            if not (stuck := self._stuck(mines, start.opened, start.unknown, cheap)):
                return mines
            in_vain = 0
            while stuck:
                self._budget.spend(8)
                unknown = stuck.unknown
                mines = unstick(self._grid, mines, unknown, start.free, self._rng)
                stuck = self._stuck(mines, self._grid.all & ~(mines | unknown), unknown, cheap)
                in_vain = in_vain + 1 if stuck and stuck.unknown == unknown else 0
                if in_vain > _REPAIRS_WITHOUT_GAIN:  # What stops it is among the cells that have to stay.
                    return None
        return None

    def _deals(self, start: _Start, tries: int) -> Iterator[CellSet]:
        """Those with a plain coin toss are left out, unless a repair is to come anyway."""
        for _ in range(tries):
            self._budget.spend(2)
            mines = self._dealt(start)
            if not redealing_pays(self._size) or not has_coin_toss(self._grid, mines, self._blank.opened):
                yield mines

    def _dealt(self, start: _Start) -> CellSet:
        kept = start.mines & ~start.free
        return kept | scatter(start.free, self._size.mines - kept.bit_count(), self._rng)

    def _stuck(self, mines: CellSet, opened: CellSet, unknown: CellSet, hardest: Technique) -> Point | None:
        guesses = (point for point in self._play(mines, opened, unknown, hardest) if not point.safe)
        return next(guesses, None)

    def _play(self, mines: CellSet, opened: CellSet, unknown: CellSet, hardest: Technique) -> Iterator[Point]:
        for point in points(self._grid, mines, opened, unknown, hardest):
            self._budget.spend(_PASSES.get(point.technique if point.safe else hardest, _PASSES_FOR_THE_REST))
            yield point

"""How much a deal may try. It counts work, not seconds, so every machine deals the same."""

from collections.abc import Callable

from minewise.rules.grid import Grid

Progress = Callable[[float], None]
"""Told now and then what share of the budget is spent. It may raise, to cancel the deal."""

_PASS_OVERHEAD = 1200
"""What a pass costs however small the board is, in cells."""


class OutOfBudgetError(Exception):
    pass


class Budget:
    """`cells` is how many the passes of logic may cover in all."""

    def __init__(self, grid: Grid, cells: float, progress: Progress | None) -> None:
        self._per_pass = grid.length + _PASS_OVERHEAD
        self._cells = cells
        self._progress = progress
        self._spent = 0

    def spend(self, passes: int) -> None:
        self._spent += passes * self._per_pass
        if self._spent > self._cells:
            raise OutOfBudgetError
        if self._progress:
            self._progress(self._spent / self._cells)

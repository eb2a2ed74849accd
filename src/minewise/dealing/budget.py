"""How much a deal may try. It counts work, not seconds, so every machine deals the same."""

from minewise.rules.grid import Grid

_PASS_OVERHEAD = 1200
"""What a pass costs however small the board is, in cells."""


class OutOfBudgetError(Exception):
    pass


class Budget:
    """`cells` is how many the passes of logic may cover in all."""

    def __init__(self, grid: Grid, cells: float) -> None:
        self._per_pass = grid.length + _PASS_OVERHEAD
        self._cells = cells
        self._spent = 0

    def spend(self, passes: int) -> None:
        self._spent += passes * self._per_pass
        if self._spent > self._cells:
            raise OutOfBudgetError

"""Finding the fewest numbers that decide a cell."""

from collections.abc import Sequence

from minewise.solver.counting import OverBudgetError, sweep
from minewise.solver.frontier import Clue, split

_SWEEP_BUDGET = 1_000_000


class Pruner:
    """Finds which clues a proof can do without, within one budget."""

    def __init__(self) -> None:
        self._budget = _SWEEP_BUDGET

    def fewest(self, clues: Sequence[Clue], cell: int, *, is_mine: bool) -> list[Clue]:
        """Of clues that decide the cell, some that still do and that have none to spare."""
        denial = Clue(-1, (cell,), int(not is_mine))  # The opposite, as a clue that stands on no cell.
        nearest_first = list(split([denial, *clues])[0][1:])
        try:
            enough = 4
            while enough < len(nearest_first) and not self._refute(denial, nearest_first[:enough]):
                enough *= 2
            del nearest_first[enough:]
            for clue in nearest_first[::-1]:
                if self._refute(denial, others := [other for other in nearest_first if other is not clue]):
                    nearest_first = others
        except OverBudgetError:
            self._budget = 0  # What is left still proves the cell, if not as briefly.
        return nearest_first

    def _refute(self, denial: Clue, clues: list[Clue]) -> bool:
        swept = sweep(split([denial, *clues])[0], self._budget)
        self._budget -= swept.steps
        return not swept.arrangements

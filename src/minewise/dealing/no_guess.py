"""Boards that logic alone clears.

A board is played from its first cell by the solver's cheap rules. While those get through often enough,
a board that stops them is thrown away, which keeps the deal uniform over the boards that they clear. On
dense or large boards almost none would pass, so a few mines are moved wherever logic stops. Moving mines
changes numbers that were already used, so only a run that needed no repair counts as proof.
"""

from random import Random

from minewise.dealing.budget import Budget, OutOfBudgetError
from minewise.dealing.repair import has_coin_toss, redealing_pays, unstick
from minewise.dealing.scatter import scatter
from minewise.rules.grid import CellSet, Grid
from minewise.rules.size import Size
from minewise.solver.logic import by_neighbouring_numbers, by_one_number

_BUDGET = 270_000_000
"""Cells that the passes of logic may cover in all: about two seconds' worth."""

_RUNS_PER_SCATTER = 40


def deal_no_guess(size: Size, first: CellSet, rng: Random) -> CellSet | None:
    """Mines that leave `first` a 0 and never need a guess, or None if none were found within the budget."""
    dealer = _Dealer(size, first, rng)
    try:
        return dealer.redeal() if redealing_pays(size) else dealer.repair()
    except OutOfBudgetError:
        return None


class _Dealer:
    def __init__(self, size: Size, first: CellSet, rng: Random) -> None:
        self.grid: Grid = size.grid
        self.count = size.mines
        self.start = self.grid.around(first)
        self.allowed = self.grid.all ^ self.start
        self.rng = rng
        self._budget = Budget(self.grid, _BUDGET)

    def redeal(self) -> CellSet:
        while True:
            mines = scatter(self.allowed, self.count, self.rng)
            if has_coin_toss(self.grid, mines, self.start):
                self._budget.spend(1)
            elif not self._play(mines, self.allowed):
                return mines

    def repair(self) -> CellSet:
        while True:
            mines = scatter(self.allowed, self.count, self.rng)
            for _ in range(_RUNS_PER_SCATTER):
                unknown = self._play(mines, self.allowed)
                if not unknown:
                    return mines
                while unknown:
                    self._budget.spend(4)
                    mines = unstick(self.grid, mines, unknown, self.allowed, self.rng)
                    unknown = self._play(mines, unknown)

    def _play(self, mines: CellSet, unknown: CellSet) -> CellSet:
        """Open and mark all that logic proves, and return the cells that stay unknown."""
        grid = self.grid
        safe_cells = grid.all ^ mines
        passes = 0
        while True:
            passes += 1
            hidden = mines & unknown
            if not hidden or hidden == unknown:  # The mine total settles the rest.
                unknown = 0
                break
            # The rules read `owed` only at open cells, where a player would see the same.
            clues, owed = safe_cells ^ unknown ^ hidden, grid.tally(hidden)
            safe, found = by_one_number(grid, clues, owed, unknown)
            if not safe | found:
                passes += 2
                safe, found = by_neighbouring_numbers(grid, clues, owed, unknown)
                if not safe | found:
                    break
            unknown ^= safe | found
        self._budget.spend(passes)
        return unknown

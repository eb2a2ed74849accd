"""Boards that logic alone clears.

A board is played from its first cell by the solver's cheap rules. While those get through often enough,
a board that stops them is thrown away, which keeps the deal uniform over the boards that they clear. On
dense or large boards almost none would pass, so a few mines are moved wherever logic stops. Moving mines
changes numbers that were already used, so only a run that needed no repair counts as proof.
"""

from random import Random

from minewise.dealing.scatter import pick, scatter
from minewise.rules.grid import DIGIT, CellSet, Grid, indices, only
from minewise.rules.size import LEVELS, Size
from minewise.solver.logic import by_neighbouring_numbers, by_one_number

_BUDGET = 270_000_000
"""Cells that the passes of logic may cover in all: about two seconds' worth."""

_RUNS_PER_SCATTER = 40
_PASS_OVERHEAD = 1200
"""What a pass costs however small the board is, in cells."""


class OutOfBudgetError(Exception):
    pass


class Budget:
    """How many `cells` the passes of logic may cover. It counts no seconds, so all machines deal alike."""

    def __init__(self, grid: Grid, cells: float) -> None:
        self._per_pass = grid.length + _PASS_OVERHEAD
        self._cells = cells
        self._spent = 0

    def spend(self, passes: int) -> None:
        self._spent += passes * self._per_pass
        if self._spent > self._cells:
            raise OutOfBudgetError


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


def redealing_pays(size: Size) -> bool:
    expert = LEVELS["expert"]
    narrow = min(size.rows, size.cols) < 5
    return not narrow and size.area <= expert.area and size.mines * expert.area <= expert.mines * size.area


def has_coin_toss(grid: Grid, mines: CellSet, start: CellSet) -> bool:
    """Whether a mine and a safe cell beside it could swap places without changing any other number.

    Many boards fail for that reason alone, and this finds out far sooner than playing them does.
    """
    safe = grid.all ^ mines
    for step, across in ((DIGIT, grid.down), (grid.down, DIGIT)):
        pairs = mines & (safe ^ start) >> step | (safe ^ start) & mines >> step
        witnesses = safe | safe << across | safe >> across
        if pairs & ~(witnesses << step | witnesses >> 2 * step):
            return True
    return False


def unstick(grid: Grid, mines: CellSet, unknown: CellSet, allowed: CellSet, rng: Random) -> CellSet:
    """Move mines, in `allowed` cells only, so that logic can go on. Returns the new mines."""
    opened = grid.all & ~(mines | unknown)
    frontier = unknown & grid.around(opened)
    stuck = opened & grid.around(frontier)
    emptied = filled = 0
    if stuck:
        # Make the cells around a stuck number all safe or all mines, whichever changes fewer.
        for index in indices(pick(stuck, 1 + stuck.bit_count() // 12, rng)):
            cells = grid.around(only(index)) & unknown & allowed
            if cells & (emptied | filled):
                continue
            if 2 * (cells & mines).bit_count() + rng.random() - 0.5 < cells.bit_count():
                emptied |= cells
            else:
                filled |= cells
    else:
        # What is left is walled in by mines, so breach the wall.
        wall = mines & allowed & ~unknown & grid.around(unknown)
        emptied = pick(wall, 1, rng) if wall else 0
    changed = mines & ~emptied | filled

    # Settle the difference out of sight if possible, where it spoils no number that was used.
    surplus = changed.bit_count() - mines.bit_count()
    pool = allowed & (changed if surplus > 0 else ~changed) & ~(emptied | filled)
    missing = abs(surplus)
    for place in (unknown ^ frontier, grid.all ^ unknown, frontier):
        if missing and (choice := pool & place):
            taken = min(missing, choice.bit_count())
            changed ^= pick(choice, taken, rng)
            missing -= taken
    return mines if missing else changed

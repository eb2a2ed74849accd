"""Cheap deduction, for the whole board at once.

The rules take the same view of a position: `clues` are open cells, `unknown` are the covered cells that
are not yet decided, and `owed` is how many mines each clue still has among those. Each returns the cells
that it proves: (safe, mines).
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from minewise.errors import ImpossiblePositionError
from minewise.rules.grid import DIGIT, CellSet, Digits, Grid, digit_at, keep, lowest, seen_from, zeros
from minewise.rules.position import Position
from minewise.words import counted


def by_one_number(grid: Grid, clues: CellSet, owed: Digits, unknown: CellSet) -> tuple[CellSet, CellSet]:
    """A number that owes all of its cells fills them. One that then has all its mines clears the rest."""
    mines = grid.around(zeros(owed ^ grid.tally(unknown), clues)) & unknown
    satisfied = zeros(owed ^ grid.tally(mines) if mines else owed, clues)
    return grid.around(satisfied) & (unknown ^ mines), mines


def by_neighbouring_numbers(
    grid: Grid, clues: CellSet, owed: Digits, unknown: CellSet
) -> tuple[CellSet, CellSet]:
    """Compare numbers that are side by side, or one above the other: the commonest case of two numbers.

    Each of the two has a line of three cells that the other does not touch. If one owes more than the
    other by as many as its own line has unknown cells, that line is all mines and the other is all safe.
    """
    safe = mines = 0
    for step, across in ((DIGIT, grid.down), (grid.down, DIGIT)):
        pairs = clues & clues >> step  # Each pair is marked at its first number.
        lines = unknown + (unknown << across) + (unknown >> across)
        next_owed = owed >> step
        first_fills = zeros(owed ^ (next_owed + (lines << step)), pairs)
        second_fills = zeros(next_owed ^ (owed + (lines >> 2 * step)), pairs)
        filled = first_fills >> step | second_fills << 2 * step
        cleared = second_fills >> step | first_fills << 2 * step
        mines |= filled | filled << across | filled >> across
        safe |= cleared | cleared << across | cleared >> across
    return safe & unknown, mines & unknown


def by_two_numbers(grid: Grid, clues: CellSet, owed: Digits, unknown: CellSet) -> tuple[CellSet, CellSet]:
    """Compare any two numbers that share a cell, where one number alone finds nothing.

    It is the rule of `by_neighbouring_numbers`, for each way that two can lie, and so ten times slower.
    """
    safe = mines = 0
    clues &= grid.around(unknown)
    owed = keep(owed, clues)
    for apart, own_cells, has_no_wrap in _pairings(grid):
        if pairs := clues & has_no_wrap & seen_from(clues, apart):
            room = sum(seen_from(unknown, offset) for offset in own_cells)
            if fills := zeros(owed ^ (seen_from(owed, apart) + keep(room, pairs)), pairs):
                for offset in own_cells:  # The other number's own cells lie just opposite.
                    mines |= seen_from(fills, -offset)
                    safe |= seen_from(fills, offset - apart)
    return safe & unknown, mines & unknown


@lru_cache(maxsize=16)
def _pairings(grid: Grid) -> list[tuple[int, list[int], CellSet]]:
    """For each offset to a second number: the first's own cells, and where it can stand without wrapping."""
    block, pairings = list(product((-1, 0, 1), repeat=2)), []
    for down, right in product(range(-2, 3), repeat=2):
        if down or right:
            own = [(row, col) for row, col in block if max(abs(row - down), abs(col - right)) > 1]
            on_board = seen_from(grid.all, (right > 0) - (right < 0))
            pairings.append((grid.index((down, right)), [grid.index(cell) for cell in own], on_board))
    return pairings


class Deduction(NamedTuple):
    """What cheap logic proves of a position, and the puzzle that it leaves."""

    safe: CellSet
    mines: CellSet
    unknown: CellSet
    owed: Digits


class UnmetNumberError(Exception):
    """The number at `index` has too many mines, or too little room."""

    def __init__(self, index: int) -> None:
        self.index = index


def deduce(position: Position, assumed_safe: CellSet = 0, trusted: CellSet = 0) -> Deduction:
    """All that one number or two neighbours prove. Raises `ImpossiblePositionError` on a contradiction.

    The flags in `trusted` are taken for mines.
    """
    unknown = position.covered ^ assumed_safe ^ trusted
    try:
        found = apply_rules(position.grid, position.opened, position.numbers, unknown, trusted)
    except UnmetNumberError as error:
        raise unmet_number(position, error.index, trusted) from None
    return found._replace(safe=found.safe | assumed_safe) if assumed_safe else found


def apply_rules(
    grid: Grid, clues: CellSet, numbers: Digits, unknown: CellSet, mines: CellSet = 0
) -> Deduction:
    """Apply those rules until they find no more, given some `mines`. Raises `UnmetNumberError`."""
    safe = 0
    while True:
        owed = _owed(grid, clues, numbers, mines, unknown)
        more_safe, more_mines = by_one_number(grid, clues, owed, unknown)
        if not more_safe | more_mines:
            more_safe, more_mines = by_neighbouring_numbers(grid, clues, owed, unknown)
            if not more_safe | more_mines:
                return Deduction(safe, mines, unknown, owed)
        # A cell that is proved both ways is taken as a mine, and `_owed` then finds the number it breaks.
        mines |= more_mines
        safe |= more_safe & ~more_mines
        unknown &= ~(more_safe | more_mines)


def _owed(grid: Grid, clues: CellSet, numbers: Digits, mines: CellSet, unknown: CellSet) -> Digits:
    found = keep(grid.tally(mines), clues)
    room = keep(grid.tally(unknown), clues)
    if broken := _exceeds(found, numbers, clues) or _exceeds(numbers, found + room, clues):
        raise UnmetNumberError(lowest(broken))
    return numbers - found


def _exceeds(left: Digits, right: Digits, among: CellSet) -> CellSet:
    """Where `left` is greater than `right`, for digits up to 8."""
    # Adding 7 carries into a digit's top bit just when the difference is positive. The one sum that
    # could borrow is 0 + 7 - 8, so a cell where `right` is 8 is left out: nothing exceeds it.
    among ^= among & right >> 3
    return (keep(left, among) + 7 * among - keep(right, among)) >> 3 & among


def plainly_unmet(position: Position, mines: CellSet) -> CellSet:
    """The numbers that touch too few covered cells, or too many of `mines`."""
    grid, opened, numbers = position.grid, position.opened, position.numbers
    return _exceeds(grid.tally(mines), numbers, opened) | _exceeds(
        numbers, grid.tally(position.covered), opened
    )


def unmet_number(position: Position, index: int, trusted: CellSet = 0) -> ImpossiblePositionError:
    grid = position.grid
    row, col = cell = grid.cell(index)
    number, around = digit_at(position.numbers, index), grid.around(grid.only(cell))
    if (room := (around & position.covered).bit_count()) < number:
        cause = f"it touches {counted(room, 'covered cell')}"
    elif (flags := (around & trusted).bit_count()) > number:
        cause = f"it touches {counted(flags, 'flag')}"
    else:
        cause = f"the numbers{' and flags' * bool(trusted)} near it disagree"
    error = ImpossiblePositionError(
        f"the {number} at row {row}, column {col} (from 0) cannot be met: {cause}"
    )
    error.fault = cell, cause
    return error

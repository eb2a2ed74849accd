"""What a player can see."""

import operator
from dataclasses import dataclass

from minewise.errors import MoveError
from minewise.rules.grid import Cell, CellSet, Digits, Grid, digit_at, indices
from minewise.rules.size import Size

COVERED = "H"
FLAG = "F"
_SYMBOLS = str.maketrans("9a", COVERED + FLAG)
_VALUES = {str(number): number for number in range(9)}


def check_cell(grid: Grid, cell: Cell) -> Cell:
    """Return a caller's cell as a tuple, or raise `MoveError` if it is not on the board."""
    try:
        if len(cell) != 2 or isinstance(cell, bytes | dict):
            raise TypeError
        row, col = operator.index(cell[0]), operator.index(cell[1])
    except (TypeError, LookupError):
        raise MoveError("a cell is a pair of whole numbers: (row, col)") from None
    if not (0 <= row < grid.rows and 0 <= col < grid.cols):
        raise MoveError(f"a cell's row is 0 to {grid.rows - 1}, and its column 0 to {grid.cols - 1}")
    return int(row), int(col)


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """The open numbers, the flags and the mine total. It holds no layout. `str` gives `.mine` text."""

    size: Size
    opened: CellSet = 0
    numbers: Digits = 0
    flags: CellSet = 0

    @property
    def rows(self) -> int:
        return self.size.rows

    @property
    def cols(self) -> int:
        return self.size.cols

    @property
    def mines(self) -> int:
        """The mine total."""
        return self.size.mines

    @property
    def grid(self) -> Grid:
        return self.size.grid

    @property
    def covered(self) -> CellSet:
        return self.grid.all ^ self.opened

    @property
    def cells(self) -> list[list[int]]:
        """A list per row: 0 to 8, or -1 for a covered cell, flagged or not."""
        return [[_VALUES.get(digit, -1) for digit in line] for line in self.grid.lines(self.digits)]

    def number(self, cell: Cell) -> int | None:
        """What the cell shows, or None while it is covered."""
        index = self.grid.index(check_cell(self.grid, cell))
        return digit_at(self.numbers, index) if digit_at(self.opened, index) else None

    def is_flagged(self, cell: Cell) -> bool:
        return self.grid.holds(self.flags, check_cell(self.grid, cell))

    def next_on_frontier(self, cell: Cell, direction: int) -> Cell | None:
        """The next (1) or previous (-1) unflagged covered cell beside a number, in reading order."""
        frontier = indices(self.grid.around(self.opened) & self.covered & ~self.flags)[::direction]
        ahead = (index for index in frontier if (index - self.grid.index(cell)) * direction > 0)
        return self.grid.cell(next(ahead, frontier[0])) if frontier else None

    @property
    def digits(self) -> Digits:
        """Each cell as one digit: its number, 9 if it is covered, 10 if it is flagged."""
        return self.numbers + 9 * self.covered + self.flags

    def lines(self) -> list[str]:
        """One string per row: `0` to `8` open, `H` covered, `F` flagged."""
        return [line.translate(_SYMBOLS) for line in self.grid.lines(self.digits)]

    def __str__(self) -> str:
        return "\n".join([f"{self.cols}x{self.rows}x{self.mines}", *self.lines(), ""])

    def __repr__(self) -> str:
        return f"<Position {self.size}, {self.opened.bit_count()} open>"

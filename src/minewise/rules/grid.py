"""Arithmetic on a whole board at once.

A board is one `int` with a hexadecimal digit per cell, row by row from the lowest digit, and a spare
column after each row. A cell's *index* is the place of its digit. Shifting by one digit or one row moves
every cell to a neighbour, and the spare column catches what would wrap around an edge. Because a digit
holds up to 15, shifted boards can also be added: nine of them count every cell's neighbours in one go.
"""

from collections.abc import Iterable
from functools import lru_cache

Cell = tuple[int, int]
"""(row, col), counted from 0."""

CellSet = int
"""A board whose digit is 1 for a member and 0 elsewhere. `&`, `|`, `^` and `bit_count` are set operations."""

Digits = int
"""A board with a number from 0 to 15 in each cell."""

DIGIT = 4
"""Bits per cell."""


class Grid:
    """The geometry of a board of one size. Get one from `grid_of`, which shares them."""

    def __init__(self, rows: int, cols: int) -> None:
        self.rows = rows
        self.cols = cols
        self.stride = cols + 1
        self.length = rows * self.stride
        self.down = DIGIT * self.stride
        self.all: CellSet = int(("0" + "1" * cols) * rows, 16)
        steps = {row * self.stride + col for row in (-1, 0, 1) for col in (-1, 0, 1)}
        self.offsets = tuple(sorted(steps - {0}))
        """What to add to an index to reach its neighbours. Some sums are off the board."""

    def __reduce__(self) -> tuple[object, tuple[int, int]]:
        return grid_of, (self.rows, self.cols)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and (self.rows, self.cols) == (other.rows, other.cols)

    def __hash__(self) -> int:
        return hash((self.rows, self.cols))

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    @property
    def centre(self) -> Cell:
        return self.rows // 2, self.cols // 2

    def index(self, cell: Cell) -> int:
        return cell[0] * self.stride + cell[1]

    def cell(self, index: int) -> Cell:
        return divmod(index, self.stride)

    def step(self, cell: Cell, down: int, right: int) -> Cell:
        """The cell that far away, stopping at the edges."""
        return min(max(cell[0] + down, 0), self.rows - 1), min(max(cell[1] + right, 0), self.cols - 1)

    def neighbours(self, cell: Cell) -> list[Cell]:
        """In reading order."""
        block = [(cell[0] + down, cell[1] + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
        return [near for near in block if near != cell and near in self]

    def only(self, cell: Cell) -> CellSet:
        return only(self.index(cell))

    def holds(self, cells: CellSet, cell: Cell) -> bool:
        return bool(digit_at(cells, self.index(cell)))

    def cells(self, cells: CellSet) -> list[Cell]:
        """The members, in reading order."""
        return [divmod(index, self.stride) for index in indices(cells)]

    def set_of(self, cells: Iterable[Cell]) -> CellSet:
        return set_of(map(self.index, cells))

    def around(self, cells: CellSet) -> CellSet:
        """The cells and all their neighbours."""
        wide = cells | cells << DIGIT | cells >> DIGIT
        return (wide | wide << self.down | wide >> self.down) & self.all

    def tally(self, cells: CellSet) -> Digits:
        """For each cell, how many of `cells` are in the 3×3 block around it. Off the board it is junk."""
        wide = cells + (cells << DIGIT) + (cells >> DIGIT)
        return wide + (wide << self.down) + (wide >> self.down)

    def flood(self, start: CellSet, blanks: CellSet) -> CellSet:
        """What revealing `start` opens, if each of `blanks` opens its neighbours."""
        opened = spreading = start
        while spreading := spreading & blanks:
            grown = opened | self.around(spreading)
            spreading, opened = grown ^ opened, grown
        return opened

    def spell(self, digits: Digits) -> str:
        """One hexadecimal character per index."""
        return f"{digits:0{self.length}x}"[::-1]

    def lines(self, digits: Digits) -> list[str]:
        """One string per row, with one hexadecimal character per cell."""
        text = self.spell(digits)
        return [text[start : start + self.cols] for start in range(0, self.length, self.stride)]

    def from_lines(self, lines: Iterable[str]) -> Digits:
        """The reverse of `lines`."""
        return int("0".join(lines)[::-1], 16)


@lru_cache(maxsize=16)
def grid_of(rows: int, cols: int) -> Grid:
    return Grid(rows, cols)


def coordinates(cell: Cell) -> str:
    return f"({cell[0]}, {cell[1]})"


def distance(one: Cell, other: Cell) -> int:
    """Squared, which is enough to tell which of two is nearer."""
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def only(index: int) -> CellSet:
    return 1 << DIGIT * index


def digit_at(digits: Digits, index: int) -> int:
    return digits >> DIGIT * index & 15


def keep(digits: Digits, cells: CellSet) -> Digits:
    """The digits of `cells`, and 0 elsewhere."""
    return digits & cells * 15


def zeros(digits: Digits, among: CellSet) -> CellSet:
    """Those of `among` whose digit is 0. So `zeros(a ^ b, among)` is where two boards agree."""
    digits |= digits >> 2
    return among ^ (among & (digits | digits >> 1))  # The lowest bit is now the OR of its digit's four.


def lowest(cells: CellSet) -> int:
    """The index of the first member in reading order."""
    return (cells & -cells).bit_length() // DIGIT


def indices(cells: CellSet) -> list[int]:
    """The members' indices, in reading order."""
    found = []
    index = -1
    for gap in f"{cells:x}"[::-1].split("1")[:-1]:
        index += len(gap) + 1
        found.append(index)
    return found


def set_of(members: Iterable[int]) -> CellSet:
    """The reverse of `indices`."""
    cells = 0
    for index in members:
        cells |= 1 << DIGIT * index
    return cells


def members_of(states: bytes | bytearray, state: int) -> CellSet:
    """The indices at which `states`, a byte per cell, has that one."""
    return int(states.translate(b"0" * state + b"1" + b"0" * (255 - state))[::-1], 16)


def seen_from(board: Digits, offset: int) -> Digits:
    """For each cell, the digit at `offset` from it. Off the board it is junk."""
    return board >> DIGIT * offset if offset > 0 else board << DIGIT * -offset

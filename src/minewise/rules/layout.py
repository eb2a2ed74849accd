"""Where the mines are."""

from dataclasses import dataclass
from functools import cached_property

from minewise.rules.grid import Cell, CellSet, Digits, Grid, indices, keep, zeros
from minewise.rules.position import Position
from minewise.rules.size import Size

_NUMBERS = {str(number): number for number in range(9)}


@dataclass(frozen=True, repr=False)
class Layout:
    """A grid and its mines."""

    grid: Grid
    mines: CellSet

    @cached_property
    def size(self) -> Size:
        return Size(self.grid.rows, self.grid.cols, self.mines.bit_count())

    @cached_property
    def safe(self) -> CellSet:
        return self.grid.all ^ self.mines

    @cached_property
    def numbers(self) -> Digits:
        return keep(self.grid.tally(self.mines), self.safe)

    @cached_property
    def number_at(self) -> list[int | None]:
        """By index: what each cell shows once it is open, or None for a mine."""
        return list(map(_NUMBERS.get, self.grid.spell(self.numbers + 9 * self.mines)))

    @cached_property
    def blanks(self) -> CellSet:
        """The cells that show a 0."""
        return zeros(self.numbers, self.safe)

    @cached_property
    def three_bv(self) -> int:
        """The fewest plain reveals that clear the board: its openings, and the numbers that touch none."""
        return self.three_bv_of(self.safe)

    def three_bv_of(self, opened: CellSet) -> int:
        """How much of the 3BV these open cells have cleared."""
        # Where floods stop at flags, an opening can be half open.
        covered = set(indices(self.blanks & ~opened))
        return (opened & self.lone).bit_count() + sum(map(covered.isdisjoint, self.openings))

    @cached_property
    def lone(self) -> CellSet:
        """The numbers that touch no 0."""
        return self.safe & ~self.grid.around(self.blanks)

    @cached_property
    def openings(self) -> list[list[int]]:
        """The indices of each connected group of 0s."""
        return self._groups(self.blanks)

    @property
    def islands(self) -> list[list[int]]:
        """The indices of each connected group of lone numbers."""
        return self._groups(self.lone)

    def _groups(self, cells: CellSet) -> list[list[int]]:
        groups, unseen = [], set(indices(cells))
        while unseen:
            group = [unseen.pop()]
            for place in group:
                for step in self.grid.offsets:
                    if place + step in unseen:
                        unseen.remove(place + step)
                        group.append(place + step)
            groups.append(group)
        return groups

    def is_mine(self, cell: Cell) -> bool:
        return self.grid.holds(self.mines, cell)

    def opened_by(self, cells: CellSet) -> CellSet:
        """What revealing these safe cells opens."""
        return self.grid.flood(cells, self.blanks)

    def position(self, opened: CellSet, flags: CellSet = 0) -> Position:
        """What a player sees of this layout."""
        return Position(self.size, opened, keep(self.numbers, opened), flags)

    def __repr__(self) -> str:
        return f"<Layout {self.size}>"

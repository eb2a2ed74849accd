"""A position's clues, looked up one at a time, which costs the same on a board of any size."""

from functools import lru_cache

from minewise.rules.position import Position
from minewise.solver.frontier import Clue

_ZERO, _COVERED = b"09"


class Clues:
    """Cells are indices. It can follow a game, if it is shown each cell that opens."""

    def __init__(self, position: Position) -> None:
        self.grid = grid = position.grid
        lines = grid.lines(position.numbers + 9 * position.covered)
        # The margin after the last row is also where the first row's negative neighbours wrap round to.
        self._cells = bytearray(".".join(lines) + "." * (grid.stride + 2), "ascii")

    def see(self, index: int, number: int) -> None:
        self._cells[index] = _ZERO + number

    def at(self, index: int) -> Clue | None:
        """None unless that is an open cell."""
        cells = self._cells
        if not _ZERO <= cells[index] < _COVERED:
            return None
        covered = [index + offset for offset in self.grid.offsets if cells[index + offset] == _COVERED]
        return Clue(index, tuple(covered), cells[index] - _ZERO)

    def touching(self, index: int) -> list[Clue]:
        return list(filter(None, map(self.at, self._numbers_beside(index))))

    def is_obvious_mine(self, index: int) -> bool:
        """Whether a number beside the covered cell has no other room."""
        cells, offsets = self._cells, self.grid.offsets
        return any(
            [cells[at + offset] for offset in offsets].count(_COVERED) == cells[at] - _ZERO
            for at in self._numbers_beside(index)
        )

    def _numbers_beside(self, index: int) -> list[int]:
        cells = self._cells
        return [index + offset for offset in self.grid.offsets if _ZERO <= cells[index + offset] < _COVERED]


clues_of = lru_cache(maxsize=2)(Clues)
"""Shared by the proofs on one position, and so not for following a game."""

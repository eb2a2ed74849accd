"""What has been proved so far in one game, kept from move to move.

Nearly every move is proved by the numbers near it. So logic is run on a small window of the board, and a
wider one only if that fails, and a move costs the same on a board of any size.
"""

from collections.abc import Sequence
from functools import lru_cache

from minewise.rules.grid import Cell, CellSet, Grid, grid_of, indices, keep, members_of
from minewise.rules.position import Position
from minewise.solver.analysis import certain_cells, count_small_part
from minewise.solver.frontier import read_clues, split
from minewise.solver.logic import apply_rules

_WINDOW_SIDES = (9, 31)
_UNKNOWN, _SAFE, _MINE, _ZERO = b"9sm0"
_AS_OPEN = bytes.maketrans(b"012345678" + b"9sm.", b"1" * 9 + b"0" * 4)
_AS_NUMBERS = bytes.maketrans(b"9sm.", b"0" * 4)


class Notebook:
    """A byte per cell: its number if it is open, and otherwise what is known of it. Cells are indices."""

    def __init__(self, position: Position) -> None:
        self._grid = position.grid
        self._notes = bytearray(self._grid.spell(position.numbers + 9 * position.covered), "ascii")

    def see(self, index: int, number: int) -> None:
        self._notes[index] = _ZERO + number

    def note(self, safe: CellSet, mines: CellSet) -> None:
        """Keep what was proved by other means."""
        for cells, mark in ((safe, _SAFE), (mines, _MINE)):
            for index in indices(cells):
                self._notes[index] = mark

    def proves_safe(self, cells: Sequence[int], near: Cell) -> bool:
        """Whether the numbers around `near` prove all these cells safe. The whole board may prove more."""
        for side in _WINDOW_SIDES:
            if self._are_safe(cells):
                return True
            self._study(near, side, cells)
        return self._are_safe(cells)

    def _are_safe(self, cells: Sequence[int]) -> bool:
        return all(self._notes[index] == _SAFE for index in cells)

    def _study(self, centre: Cell, side: int, wanted: Sequence[int]) -> None:
        board = self._grid
        window = grid_of(min(side, board.rows), min(side, board.cols))
        last_top, last_left = board.rows - window.rows, board.cols - window.cols
        top = min(max(centre[0] - side // 2, 0), last_top)
        left = min(max(centre[1] - side // 2, 0), last_left)
        corner = board.index((top, left))
        starts = range(corner, corner + window.rows * board.stride, board.stride)
        notes = b".".join([self._notes[start : start + window.cols] for start in starts])

        def write(cells: Sequence[int], mark: int) -> None:
            for index in cells:
                self._notes[starts[index // window.stride] + index % window.stride] = mark

        whole = _surrounded(window, top > 0, top < last_top, left > 0, left < last_left)
        clues = int(notes.translate(_AS_OPEN)[::-1], 16) & whole
        numbers = keep(int(notes.translate(_AS_NUMBERS)[::-1], 16), clues)
        known_mines = members_of(notes, _MINE)
        found = apply_rules(window, clues, numbers, members_of(notes, _UNKNOWN), known_mines)
        write(indices(found.safe), _SAFE)
        write(indices(found.mines ^ known_mines), _MINE)
        if self._are_safe(wanted):
            return
        for part in split(read_clues(window, clues, found.owed, found.unknown)):
            if counted := count_small_part(part):
                for index, chance in certain_cells(counted).items():
                    write([index], _MINE if chance else _SAFE)


@lru_cache(maxsize=64)
def _surrounded(window: Grid, cut_top: bool, cut_bottom: bool, cut_left: bool, cut_right: bool) -> CellSet:
    """The cells whose neighbours are all in the window. Where it cuts the board, those at its rim are not."""
    rows, cols = range(cut_top, window.rows - cut_bottom), range(cut_left, window.cols - cut_right)
    return window.set_of((row, col) for row in rows for col in cols)

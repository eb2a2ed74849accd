"""What the board widget is asked to show."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from minewise.presentation.risk import risk_of, whole_percent
from minewise.rules.game import Game, Status
from minewise.rules.grid import Cell
from minewise.rules.position import COVERED, FLAG
from minewise.rules.view import symbols, view
from minewise.screen.looks.tiles import QUESTION, Face

if TYPE_CHECKING:
    from minewise.coach.highlights import Sketch

Chances = Sequence[Sequence[float | None]]


_plain_face = cache(Face)
"""Most cells are plain, and a scroll draws thousands."""


class Picture(NamedTuple):
    rows: Sequence[str]
    is_won: bool = False
    cursor: Cell | None = None
    sketch: Sketch | None = None
    is_dim: bool = False
    """Whether all that the sketch leaves out is dimmed."""
    chances: Chances | None = None
    usual_chance: float | None = None
    """That of the cells that touch no number. They are many and all alike, so they are left plain."""
    pressed: Collection[Cell] = ()
    focus: Collection[Cell] | None = None
    """If given, every cell outside it is dimmed, unless the sketch, a mark or the cursor is on it."""
    marks: Mapping[Cell, bool] = {}
    """True puts a tick on a green tile, and False a cross on a red one. The cursor would hide that colour."""

    @classmethod
    def of(cls, game: Game, question_marks: Collection[Cell] = ()) -> Picture:
        rows = symbols(game.grid, view(game, keeping_flags=True))
        for row, col in question_marks:
            if (row, col) in game.grid and rows[row][col] == COVERED:
                rows[row] = rows[row][:col] + QUESTION + rows[row][col + 1 :]
        return cls(rows, game.status is Status.WON)

    def faces(self, row: int, cols: range) -> list[Face]:
        shown, is_won, is_dim = self.rows[row][cols.start : cols.stop], self.is_won, self.is_dim
        faces = [_plain_face(symbol, is_won, is_dim) for symbol in shown]
        if self.chances or self.focus is not None:
            special: Collection[int] = cols
        else:
            cells = [*(self.sketch or ()), *self.marks, *self.pressed, *filter(None, [self.cursor])]
            special = {col for at_row, col in cells if at_row == row and col in cols}
        for col in special:
            faces[col - cols.start] = self._face((row, col))
        return faces

    def _face(self, cell: Cell) -> Face:
        symbol = self.rows[cell[0]][cell[1]]
        chance = self.chances[cell[0]][cell[1]] if self.chances else None
        if chance == self.usual_chance and chance not in (None, 0, 1) and not self._touches_a_number(*cell):
            chance = None
        return Face(
            COVERED if chance is not None and symbol != FLAG else symbol,
            self.is_won,
            self.is_dim or (self.focus is not None and cell not in self.focus and cell not in self.marks),
            has_cursor=cell == self.cursor,
            highlight=self.sketch.get(cell) if self.sketch else None,
            risk=None if chance is None else risk_of(chance),
            percent=whole_percent(chance) if chance and chance < 1 else None,
            is_pressed=cell in self.pressed,
            is_right=self.marks.get(cell),
        )

    def _touches_a_number(self, row: int, col: int) -> bool:
        around = "".join([line[max(col - 1, 0) : col + 2] for line in self.rows[max(row - 1, 0) : row + 2]])
        return any(map(str.isdigit, around))

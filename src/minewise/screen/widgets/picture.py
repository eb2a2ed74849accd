"""What the board widget is asked to show."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from minewise.presentation.risk import risk_of
from minewise.rules.game import Game, Status
from minewise.rules.grid import Cell
from minewise.rules.position import COVERED, FLAG, Position
from minewise.rules.view import symbols, view
from minewise.screen.looks.look import Emphasis, Face


class Picture(NamedTuple):
    rows: Sequence[str]
    won: bool = False
    cursor: Cell | None = None
    highlights: frozenset[Cell] = frozenset()
    target: Cell | None = None
    chances: Sequence[Sequence[float | None]] | None = None

    @classmethod
    def of(cls, game: Game) -> Picture:
        return cls(symbols(game.grid, view(game)), game.status is Status.WON)

    @classmethod
    def of_position(cls, position: Position) -> Picture:
        return cls(position.lines())

    def strip(self, row: int, cols: range) -> RowPicture:
        emphases = {col: Emphasis.HIGHLIGHT for at_row, col in self.highlights if at_row == row}
        for cell, emphasis in ((self.target, Emphasis.TARGET), (self.cursor, Emphasis.CURSOR)):
            if cell and cell[0] == row:
                emphases[cell[1]] = emphasis
        chances = self.chances[row][cols.start : cols.stop] if self.chances else ()
        risks = [None if chance is None else risk_of(chance) for chance in chances]
        return RowPicture(row, cols, self.rows[row][cols.start : cols.stop], self.won, emphases, risks)


class RowPicture(NamedTuple):
    """The visible part of one row. While it stays equal, the row needs no repainting."""

    row: int
    cols: range
    symbols: str
    won: bool
    emphases: dict[int, Emphasis]
    risks: Sequence[int | None]

    def faces(self) -> list[Face]:
        faces = []
        for place, (col, symbol) in enumerate(zip(self.cols, self.symbols, strict=True)):
            risk = self.risks[place] if self.risks and symbol in (COVERED, FLAG) else None
            emphasis = self.emphases.get(col, Emphasis.NONE)
            faces.append(Face(symbol, (self.row + col) % 2, self.won, emphasis, risk))
        return faces

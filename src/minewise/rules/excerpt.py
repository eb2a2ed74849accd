"""A position from elsewhere, which may lack its mine total, or be only part of its board."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, reduce

from minewise.errors import BoardError
from minewise.rules.grid import Cell, Grid, grid_of
from minewise.rules.position import COVERED, FLAG, Position
from minewise.rules.size import Size, check_sides
from minewise.words import quoted

_SYMBOLS = "012345678" + COVERED + FLAG
_OPENED, _NUMBERS, _FLAGS = (
    str.maketrans(_SYMBOLS, to) for to in ("11111111100", "01234567800", "00000000001")
)


class Side(StrEnum):
    TOP = "top"
    LEFT = "left"
    RIGHT = "right"
    BOTTOM = "bottom"


def sides_named(text: str) -> frozenset[Side]:
    """As in `right,bottom`, `all` or `none`."""
    words = re.findall(r"[^\s,]+", text.lower())
    if stray := next((word for word in words if word not in (*Side, "all", "none")), None):
        raise BoardError(f"a side is top, left, right, bottom or all, not {quoted(stray)}")
    return frozenset(side for side in Side if side in words or "all" in words)


class _WithUnseenCells(Size):
    """The limits are on the cells that are seen, so this may be two rows and columns past them."""

    def __post_init__(self) -> None:
        pass


@dataclass(frozen=True)
class Excerpt:
    cells: tuple[str, ...]
    """A string per row, as `Position.lines` gives them."""
    mines: int | None = None
    continues: frozenset[Side] = frozenset()
    """The sides past which the board goes on."""
    trusts_flags: bool = False
    is_sized: bool = True
    """False if it came from a text that did not state its size, and nobody has said where it ends."""
    doubtful: frozenset[Cell] = frozenset()
    """Cells that may have been misread. `position` has them covered, so that no proof rests on one."""

    @classmethod
    def of(cls, position: Position) -> Excerpt:
        return cls(tuple(position.lines()), position.mines)

    @property
    def grid(self) -> Grid:
        return grid_of(len(self.cells), len(self.cells[0]))

    @property
    def total(self) -> int | None:
        """The mine total, if it is known and these are all the cells that it counts."""
        return None if self.continues else self.mines

    @property
    def may_go_on(self) -> bool:
        """Whether nothing says where the board ends, so that its edges are only taken for walls."""
        return not self.is_sized and self.mines is None and not self.continues

    @property
    def _sure_cells(self) -> tuple[str, ...]:
        return reduce(lambda excerpt, cell: excerpt.with_cell(cell, COVERED), self.doubtful, self).cells

    @cached_property
    def position(self) -> Position:
        """It has covered cells past each side that continues. With no `total`, its mines mean nothing."""
        top, left, right, bottom = (side in self.continues for side in Side)
        lines = [COVERED * left + line + COVERED * right for line in self._sure_cells]
        unseen = COVERED * len(lines[0])
        lines = [unseen] * top + lines + [unseen] * bottom
        check_sides(len(self.cells), len(self.cells[0]))
        sized = _WithUnseenCells if self.continues else Size
        size = sized(len(lines), len(unseen), 1 if self.total is None else self.total)
        boards = (
            size.grid.from_lines(line.translate(to) for line in lines) for to in (_OPENED, _NUMBERS, _FLAGS)
        )
        return Position(size, *boards)

    def own(self, cell: Cell) -> Cell:
        """Where a cell of `position` is in `cells`. An unseen one is just outside."""
        return cell[0] - (Side.TOP in self.continues), cell[1] - (Side.LEFT in self.continues)

    def with_cell(self, cell: Cell, symbol: str) -> Excerpt:
        row, col = cell
        line = self.cells[row][:col] + symbol + self.cells[row][col + 1 :]
        cells = (*self.cells[:row], line, *self.cells[row + 1 :])
        return replace(self, cells=cells, doubtful=self.doubtful - {cell})

    def __str__(self) -> str:
        """`.mine` text. Its first line takes a total, and is left out without one."""
        return "\n".join([*self._sure_cells, ""]) if self.total is None else str(self.position)

"""Reading the cells that a lower-case line names."""

from __future__ import annotations

import re
from typing import NamedTuple

from minewise.errors import MoveError, quoted
from minewise.presentation.answers import whole_number
from minewise.presentation.labels import cell_name, column_name
from minewise.rules.grid import Cell, Grid

_LEADING_FLAG = re.compile(r"f\s+(?=[a-z])")
_NAME = re.compile(r"([a-z]+)([0-9]+)(f?)")
_PARTED = re.compile(r"\b([a-z]{1,2}) (?=[0-9])")


class NotAMoveError(MoveError):
    """A line that does not look like a move at all, and may be a mistyped word."""


class Named(NamedTuple):
    cell: Cell
    is_flag: bool


def read_cells(line: str, grid: Grid) -> list[Named]:
    """One cell, however it is spaced, or else several. Raises `MoveError` unless the whole line is good."""
    words = _PARTED.sub(r"\1", " ".join(line.replace(",", " ").split())).split()
    if sum(bool(_NAME.fullmatch(word)) for word in words) < 2:
        return [read_lettered(line, grid)]
    if "f" not in words:
        return [read_lettered(word, grid) for word in words]
    # A lone f between two cells could belong to either, and a wrong guess would step on a mine.
    for flags, cells in ((words[::2], words[1::2]), (words[1::2], words[::2])):
        if flags == ["f"] * len(cells):
            return [Named(read_lettered(word, grid).cell, is_flag=True) for word in cells]
    raise MoveError("Which cell is to be flagged? Among several cells, join the f to its own, as in c4 d4f.")


def read_lettered(line: str, grid: Grid) -> Named:
    """One cell, and whether to flag it."""
    leading = _LEADING_FLAG.match(line)
    named = _NAME.fullmatch("".join(line[leading.end() if leading else 0 :].split()))
    if not named or len(named[1]) > len(column_name(grid.cols - 1)):
        raise NotAMoveError(f"{quoted(line)} is not a cell")
    cell = (whole_number(named[2]) or 0) - 1, column_named(named[1], grid)
    if cell not in grid:
        last = cell_name((grid.rows - 1, grid.cols - 1))
        raise MoveError(
            f"{quoted((named[1] + named[2]).upper())} is off the board, which runs from A1 to {last}."
        )
    return Named(cell, bool(leading or named[3]))


def column_named(name: str, grid: Grid) -> int:
    """-1 if the grid has none of that name."""
    return next((col for col in range(grid.cols) if column_name(col).lower() == name), -1)

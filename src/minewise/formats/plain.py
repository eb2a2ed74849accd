"""Grids: a line per row, with `*` for a mine and `.` for a safe cell."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from minewise.formats.board import playable
from minewise.formats.labelled import check_numbers, looks_labelled, read_labelled
from minewise.formats.text import Line, check_rows, grid_for, squeezed
from minewise.rules.layout import Layout

_SAFE = ".-_0123456789"
_SYMBOLS = "*" + _SAFE
_LEGEND = "* is a mine, . is safe"
_TO_BITS = str.maketrans(_SYMBOLS, "1" + "0" * len(_SAFE))
_FROM_BITS = str.maketrans("10", "*.")


def write_grid(layout: Layout) -> str:
    return "".join(line.translate(_FROM_BITS) + "\n" for line in layout.grid.lines(layout.mines))


def read_grid(lines: Sequence[Line]) -> Layout:
    if looks_labelled(lines):
        rows = read_labelled(lines)
        if unfinished := next((row for row in rows if "_" in row.text or "F" in row.text), None):
            raise unfinished.error("this game is not over, so its board does not show the mines")
        layout = _layout(rows)
        check_numbers(rows, layout.grid.lines(layout.numbers))
        return layout
    lines = _without_titles(lines)
    layout = _layout([squeezed(line) for line in lines])
    for above, below in pairwise(lines):
        if _gap(above, below) > _gap(lines[0], lines[1]):
            raise below.error("an empty line comes before this row: a file holds one board")
    return layout


def _gap(above: Line, below: Line) -> int:
    return below.number - above.number


def _without_titles(lines: Sequence[Line]) -> Sequence[Line]:
    start = 0
    while start < len(lines) - 1 and _is_title(lines[start], lines[-1]):
        start += 1
    return lines[start:]


def _is_title(line: Line, row: Line) -> bool:
    """Words above the board are a title. A line that could be a row with a typo in it is not."""
    text = squeezed(line).text
    marks = sum(char in "*." for char in text)
    strays = sum(char not in _SYMBOLS for char in text)
    if len(text) == len(squeezed(row).text):
        return strays > 1 and strays > marks
    return strays > 0 and (strays >= marks or strays > 3)


def _layout(rows: Sequence[Line]) -> Layout:
    check_rows(rows, _SYMBOLS, _LEGEND)
    grid = grid_for(len(rows), len(rows[0].text))
    return playable(grid, grid.from_lines(row.text.translate(_TO_BITS) for row in rows))

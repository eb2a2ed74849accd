"""Grids: a line per row, with `*` for a mine and `.` for a safe cell."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from minewise.formats.board import playable
from minewise.formats.labelled import check_numbers, looks_labelled, read_labelled
from minewise.formats.text import Line, check_rows, grid_for, squeezed
from minewise.rules.layout import Layout

_SAFE = ".-_0123456789"
_SYMBOLS = "*" + _SAFE
_SIZE = re.compile(r"\d+[xX×]\d+")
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
    rows = _without_titles([squeezed(line) for line in lines])
    _refuse_headings(rows, has_title=len(rows) < len(lines))
    layout = _layout(rows)
    gaps = [below.number - above.number for above, below in pairwise(rows)]
    for row, gap in zip(rows[1:], gaps, strict=True):
        if gap > min(gaps):  # Even gaps are just double spacing.
            raise row.error("an empty line comes before this row, and a file holds one board")
    return layout


def _without_titles(lines: list[Line]) -> list[Line]:
    start = 0
    while start < len(lines) - 1 and _is_title(lines[start], lines[-1]):
        start += 1
    return lines[start:]


def _refuse_headings(rows: Sequence[Line], *, has_title: bool) -> None:
    """Digits and dashes are safe cells too, so labels or an underline would silently enlarge the board."""
    if len(rows) < 2 or not any("." in row.text for row in rows):
        return
    top = rows[0]
    is_underline = has_title and not top.text.strip("-_")
    if is_underline or (len(top.text) > 2 and top.text[:9] in "0123456789"):
        raise top.error("this could be a heading or a row: remove it, or write its cells as dots")
    if any(all(row.text.startswith(str(n)) for n, row in enumerate(rows, start)) for start in (0, 1)):
        raise top.error("the rows seem to be numbered: remove the numbers, or write those cells as dots")


def _is_title(line: Line, row: Line) -> bool:
    """Words above the board are a title. A line that could be a row with a typo in it is not."""
    marks = sum(char in "*." for char in line.text)
    strays = sum(char not in _SYMBOLS for char in line.text)
    if _SIZE.fullmatch(line.text):
        return True
    start = line.text[: len(row.text)]
    if marks and len(start) == len(row.text) and not start.lstrip(_SYMBOLS):
        return False  # A whole row, perhaps with a note after it.
    if len(line.text) == len(row.text):
        return strays > max(1, marks)
    return strays > 3 or 0 < strays >= marks or (not marks and "." in row.text)


def _layout(rows: Sequence[Line]) -> Layout:
    check_rows(rows, _SYMBOLS, _LEGEND)
    grid = grid_for(len(rows), len(rows[0].text))
    return playable(grid, grid.from_lines(row.text.translate(_TO_BITS) for row in rows))

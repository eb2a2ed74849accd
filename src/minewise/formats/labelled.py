"""The classic game's board, with its row and column numbers: how it is drawn, and read back when pasted."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_uppercase

from minewise.errors import FormatError
from minewise.formats.text import Line, grid_for

POINTER = ">"
"""Stands before a highlighted cell where there is no colour."""

_ROW = re.compile(r"\s*(\d{1,3})\s*\|(.*)", re.ASCII)


def write_labelled(rows: Sequence[Sequence[str]]) -> str:
    """Draw rows of cells that are two characters wide: a space or a pointer, and a symbol."""
    cols = len(rows[0])
    label_width, cell_width = len(str(len(rows) - 1)), len(str(cols - 1)) + 1
    header = " " * (label_width + 1) + "".join(f"{col:>{cell_width}}" for col in range(cols))
    gap = " " * (cell_width - 2)
    body = [f"{row:>{label_width}}|{gap}{gap.join(cells)}".rstrip() for row, cells in enumerate(rows)]
    return "\n".join([header, "-" * len(header), *body])


def refuse_lettered(lines: Sequence[Line], remedy: str) -> None:
    """The board of the `text` game would pass for a grid with a title and one more column."""
    for header, row in pairwise(lines):
        letters = "".join(header.text.split()).upper()[:26]
        if ascii_uppercase.startswith(letters) and re.match(r"\s*1\s", row.text):
            raise header.error(f"a board with lettered columns cannot be read: {remedy}")


def looks_labelled(lines: Sequence[Line]) -> bool:
    return any(_ROW.fullmatch(line.text) for line in lines)


def read_labelled(lines: Sequence[Line]) -> list[Line]:
    """The rows of the last board in the text, one character per cell, with `0` for a blank."""
    labelled = {place: row for place, line in enumerate(lines) if (row := _ROW.fullmatch(line.text))}
    last = top = max(labelled)
    while top - 1 in labelled:
        top -= 1
    header = next((line for line in reversed(lines[max(top - 2, 0) : top]) if line.text.strip("- \t")), None)
    labels = header.text.split() if header else []
    if not labels or labels != [str(col) for col in range(len(labels))]:
        # Blanks at the end of a row leave no trace, so nothing else tells the width.
        raise lines[top].error("the column numbers are missing above this row")
    grid_for(last - top + 1, len(labels))
    rows = []
    for number, place in enumerate(range(top, last + 1)):
        if int(labelled[place][1]) != number:
            raise lines[place].error(f"row {number} should come here, not row {labelled[place][1]}")
        rows.append(_cells(Line(lines[place].number, labelled[place][2].replace(POINTER, " ")), len(labels)))
    return rows


def _cells(row: Line, cols: int) -> Line:
    if len(cells := row.text.split()) == cols and all(len(cell) == 1 for cell in cells):
        return Line(row.number, "".join(cells))
    width = len(str(cols - 1)) + 1
    text = row.text.ljust(cols * width)
    spaced = text[width - 1 :: width]
    if len(text) > cols * width or "".join(cells) != spaced.replace(" ", ""):
        raise row.error("the cells do not line up with the column numbers")
    return Line(row.number, spaced.replace(" ", "0"))


def check_numbers(rows: Sequence[Line], expected: Sequence[str]) -> None:
    """A final board's numbers must fit its mines. If not, it was cut short or its blanks were lost."""
    for row, numbers in zip(rows, expected, strict=True):
        if any(shown.isdigit() and shown != number for shown, number in zip(row.text, numbers, strict=True)):
            raise FormatError(f"line {row.number}: the numbers do not fit the mines: is the board complete?")

"""The typed games' boards, with their labels: how the classic one is drawn, and both are read back."""

from __future__ import annotations

import re
from collections.abc import Container, Sequence
from string import ascii_uppercase

from minewise.errors import counted
from minewise.formats.rows import Row, row_of
from minewise.formats.text import Line, grid_for

POINTER = ">"
"""Stands before a highlighted cell where there is no colour."""

_ROW = re.compile(r"\s*(\d{1,3})\s*\|([^|]*)", re.ASCII)
_NUMBERED = re.compile(r"\s*(\d{1,3})[\s,;|]", re.ASCII)
_NOT_A_ROW = re.compile(r"[a-z]{2}[ ,][a-z]{2}")  # Such as "13 cells opened".
_NO_CURSOR = str.maketrans("[]" + POINTER, "   ")


def write_labelled(rows: Sequence[Sequence[str]]) -> str:
    """Draw rows of cells that are two characters wide: a space or a pointer, and a symbol."""
    cols = len(rows[0])
    label_width, cell_width = len(str(len(rows) - 1)), len(str(cols - 1)) + 1
    header = " " * (label_width + 1) + "".join(f"{col:>{cell_width}}" for col in range(cols))
    gap = " " * (cell_width - 2)
    body = [f"{row:>{label_width}}|{gap}{gap.join(cells)}".rstrip() for row, cells in enumerate(rows)]
    return "\n".join([header, "-" * len(header), *body])


def last_lettered(lines: Sequence[Line], symbols: Container[str]) -> tuple[list[Row], Sequence[Line]] | None:
    """The rows of the last board that has letters above it and numbers beside it, and the lines after it."""
    for top in reversed(range(1, len(lines))):
        if _NUMBERED.match(lines[top].text) and (cols := _count_letters(lines[top - 1], symbols)):
            break
    else:
        return None
    rows: list[Row] = []
    for line in lines[top:]:
        label = _NUMBERED.match(line.text)
        if not label or (rows and _NOT_A_ROW.search(line.text)):
            break
        if int(label[1]) != len(rows) + 1:
            raise line.error(f"row {len(rows) + 1} should come here, not row {label[1]}")
        rows.append(row_of(Line(line.number, line.text[label.end(1) + 1 :].translate(_NO_CURSOR)), symbols))
        if len(rows[-1].cells) != cols:
            raise line.error(f"the row has {counted(len(rows[-1].cells), 'cell')}, under {cols} letters")
    return rows, lines[top + len(rows) :]


def _count_letters(line: Line, symbols: Container[str]) -> int:
    """How many columns the line names, as A, B and so on. Past Z, only the last letter need be on it."""
    if not line.text.lstrip(" \t,;|").startswith(("A", "a")):
        return 0
    names = [word for word in row_of(line, symbols).words if word]
    letters = "".join(name[-1] for name in names) if len(names) > 1 else names[0]
    return len(letters) if (ascii_uppercase * 10).startswith(letters.upper()) else 0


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

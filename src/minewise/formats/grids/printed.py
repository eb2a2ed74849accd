"""Reading back the boards that the typed games print, with their labels."""

from __future__ import annotations

import re
from collections.abc import Container, Sequence
from string import ascii_uppercase

from minewise.errors import counted
from minewise.formats.grids.rows import Row, row_of
from minewise.formats.labelled import POINTER
from minewise.formats.text import Line, grid_for
from minewise.rules.size import MAX_SIDE

_ROW = re.compile(r"\s*(\d{1,3})\s*\|([^|]*)", re.ASCII)
_NUMBERED = re.compile(r"\s*(\d{1,3})[\s,;|]", re.ASCII)
_FIRST_ROW = re.compile(r"\s*1(?:[,;]|\s(?!\s*\|))")
_LEGEND_OF_MARKS = re.compile(r"\(.*(marks a number|is safe|proved mine)")
_NOT_A_ROW = re.compile(r"[a-z]{2}[ ,][a-z]{2}")  # Such as "13 cells opened".
_NO_CURSOR = str.maketrans("[]" + POINTER, "   ")


def last_lettered(lines: Sequence[Line], symbols: Container[str]) -> tuple[list[Row], Sequence[Line]] | None:
    """The rows of the last board that has letters above it and numbers beside it, and the lines after it.

    One that a hint has drawn on is passed over for an earlier one, which has the mines that are left too.
    """
    boards = [
        (top, cols)
        for top in range(1, len(lines))
        if _FIRST_ROW.match(lines[top].text) and (cols := _count_letters(lines[top - 1], lines[top], symbols))
    ]
    plain = (
        board for board in reversed(boards) if not _is_drawn_on(lines[board[0] : board[0] + MAX_SIDE + 1])
    )
    return _lettered(lines, *next(plain, boards[-1]), symbols) if boards else None


def _is_drawn_on(lines: Sequence[Line]) -> bool:
    """A hint points at numbers, or else says below the board what its marks mean."""
    for line in lines:
        if not _NUMBERED.match(line.text):
            return bool(_LEGEND_OF_MARKS.match(line.text))
        if POINTER in line.text:
            return True
    return False


def _lettered(
    lines: Sequence[Line], top: int, cols: int, symbols: Container[str]
) -> tuple[list[Row], Sequence[Line]]:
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


def _count_letters(line: Line, below: Line, symbols: Container[str]) -> int:
    """How many columns the line names, as A, B and so on. Past Z, only the last letter need be on it."""
    if not re.match(r"[\s,;]+[Aa]", line.text) and not re.match(r"\s*1\s\s", below.text):
        return 0  # With no place for the row's number, its first cell may be a 1.
    names = [word for word in row_of(line, symbols).words if word]
    letters = "".join(name[-1] for name in names) if len(names) > 1 else "".join(names)
    return len(letters) if (ascii_uppercase * 10).startswith(letters.upper()) else 0


def looks_labelled(lines: Sequence[Line]) -> bool:
    return any((row := _ROW.fullmatch(line.text)) and int(row[1]) == 0 for line in lines)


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

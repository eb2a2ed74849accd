"""Positions: `.mine` text from JSMinesweeper, or a board pasted from the classic game.

`str(position)` is the writer.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from minewise.errors import BoardError, IsLayoutError, MissingTotalError, counted
from minewise.formats.code import looks_like_code
from minewise.formats.labelled import looks_labelled, read_labelled, refuse_lettered
from minewise.formats.text import Line, check_rows, read_lines, squeezed
from minewise.rules.position import Position
from minewise.rules.size import Size
from minewise.rules.whole import as_whole

_HEADER = re.compile(r"(\d{1,9})[x×](\d{1,9})[x×](\d{1,9})", re.IGNORECASE | re.ASCII)
_OPEN = "012345678"
_COVERED = "H?M_"
_SYMBOLS = _OPEN + _COVERED + "F"


def _table(open_digits: str, covered: str, flagged: str) -> dict[int, int]:
    return str.maketrans(_SYMBOLS, open_digits + covered * len(_COVERED) + flagged)


_OPENED, _NUMBERS, _FLAGS = _table("1" * 9, "0", "0"), _table(_OPEN, "0", "0"), _table("0" * 9, "0", "1")


def header_place(lines: Sequence[Line]) -> int | None:
    """Where the `COLSxROWSxMINES` line is, if there is one."""
    return next((place for place, line in enumerate(lines) if _HEADER.fullmatch(squeezed(line).text)), None)


def parse_position(text: str | bytes, *, mines: int | None = None) -> Position:
    """Read a position. `mines` is the mine total, which a pasted classic board does not state."""
    lines = read_lines(text)
    place = header_place(lines)
    if place is not None:
        size, rows = _read_mine(lines[place], lines[place + 1 :])
        if mines is not None and as_whole(mines) != size.mines:
            raise lines[place].error(
                f"the file says {counted(size.mines, 'mine')}, but another total was given"
            )
    elif looks_labelled(lines):
        size, rows = _read_pasted(lines, mines)
    else:
        refuse_lettered(lines, "type export in that game to get its position")
        if looks_like_code(lines[0].text) or any("*" in line.text for line in lines):
            raise IsLayoutError("it looks like a layout, not a position")
        raise lines[0].error("a position starts with its size as COLSxROWSxMINES, such as 9x9x10")
    rows = [Line(row.number, row.text.upper()) for row in rows]
    check_rows(rows, _SYMBOLS, "0 to 8 are open, H is covered, F is a flag", size.cols)
    opened, numbers, flags = (
        size.grid.from_lines(row.text.translate(table) for row in rows)
        for table in (_OPENED, _NUMBERS, _FLAGS)
    )
    return Position(size, opened, numbers, flags)


def _read_mine(header: Line, body: Sequence[Line]) -> tuple[Size, list[Line]]:
    cols, rows, mines = map(int, re.findall(r"\d+", squeezed(header).text))
    try:
        size = Size(rows, cols, mines)
    except BoardError as error:
        raise header.error(str(error)) from None
    if len(body) < rows:
        raise header.error(f"the size says {counted(rows, 'row')}, but the file has {len(body)}")
    if len(body) > rows and not body[rows].text.startswith(">"):  # The prompt that follows `export`.
        raise body[rows].error(f"the size says {counted(rows, 'row')}, and this is one more")
    return size, [squeezed(line) for line in body[:rows]]


def _read_pasted(lines: Sequence[Line], mines: int | None) -> tuple[Size, list[Line]]:
    rows = read_labelled(lines)
    if finished := next((row for row in rows if "*" in row.text), None):
        raise finished.error("the mines are showing, so this game is over")
    if mines is None:
        raise MissingTotalError("a classic board does not state its mine total")
    return Size(len(rows), len(rows[0].text), mines), rows

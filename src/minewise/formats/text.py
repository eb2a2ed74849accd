"""Reading text as people really save it."""

from __future__ import annotations

import codecs
import re
from collections.abc import Sequence
from typing import NamedTuple

from minewise.errors import BoardError, FormatError
from minewise.rules.grid import Grid, grid_of
from minewise.rules.size import check_sides

MAX_BYTES = 1_000_000
MAX_REPLAY_BYTES = 10_000_000
_MAX_LINES = 70_000
"""Enough for the largest board as JSON with a cell on each line."""

_LINE_END = re.compile(r"\r{0,2}\n|\r")  # Windows programs sometimes double the carriage return.
_NOTHING = re.compile(r"[\s`]*+(?:(?<=```)\w{1,20}\s*)?")

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Marks that editors leave and nobody sees: byte-order marks, zero-width spaces, and DOS's end of file.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))
# What word processors and web pages make of a space and of three dots.
_TYPESET = {ord("\xa0"): " ", ord("\u202f"): " ", ord("…"): "..."}


class Line(NamedTuple):
    number: int
    text: str

    def error(self, cause: str) -> FormatError:
        return FormatError(f"line {self.number}: {cause}")


def check_contents(data: str | bytes) -> None:
    if not isinstance(data, str | bytes):
        raise FormatError(f"expected text or bytes, not a {type(data).__name__}")
    if len(data) > MAX_BYTES:
        raise FormatError("it is over 1 MB, which no board is")


def decode(data: str | bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or a Windows code page."""
    if isinstance(data, str):
        return data
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and len(data) > 1 and data.count(0) > len(data) // 3:
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise FormatError(f"it starts as {encoding.upper()} text, but is cut short or damaged") from None
        return data.decode("cp1252", errors="replace")


def read_lines(data: str | bytes) -> list[Line]:
    """The lines that hold anything but a chat message's backticks, without their trailing spaces."""
    check_contents(data)
    text = decode(data).translate(_INVISIBLE | _TYPESET)
    if "\0" in text:
        raise FormatError("it is not a text file")
    numbered = list(enumerate(_LINE_END.split(text, _MAX_LINES), 1))
    if len(numbered) > _MAX_LINES:
        raise FormatError(f"it has over {_MAX_LINES:,} lines, which no board has")
    if _has_empty_cells([line for _, line in numbered if "\t" in line]):
        numbered = [(number, line.replace("\t", ",")) for number, line in numbered]
    lines = [Line(number, line.rstrip()) for number, line in numbered if not _NOTHING.fullmatch(line)]
    if not lines:
        raise FormatError("it is empty")
    return lines


def _has_empty_cells(tabbed: Sequence[str]) -> bool:
    """Whether these lines were copied from a spreadsheet, where every tab parts two cells."""
    if len({line.count("\t") for line in tabbed}) != 1:
        return False
    indents = {len(line) - len(line.lstrip("\t")) for line in tabbed}
    return len(indents) > 1 or any("\t\t" in line.lstrip("\t") for line in tabbed)


def grid_for(rows: int, cols: int) -> Grid:
    try:
        check_sides(rows, cols)
    except BoardError as error:
        raise FormatError(str(error)) from None
    return grid_of(rows, cols)

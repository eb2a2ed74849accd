"""Cutting text into rows of cells, however the cells are parted."""

from __future__ import annotations

import json
import re
from collections.abc import Container, Sequence
from typing import NamedTuple

from minewise.errors import FormatError
from minewise.formats.symbols import BLANK
from minewise.formats.text import Line

_SEPARATOR = re.compile(r"[,;|]")
_POINT = re.compile(r"(?<=\d)\.0*(?=[\s,;]|$)")  # NumPy and spreadsheets may write 1 as 1.0.
_QUOTES = " \t\"'"

_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_EMOJI_NAMES = {name: str(number) for number, name in enumerate(_NAMES)} | {"bomb": "*", "boom": "*"}
_EMOJI_NAME = re.compile(f":({'|'.join(_EMOJI_NAMES)}):", re.IGNORECASE | re.ASCII)
# A keycap is its digit and two more code points.
_EMOJI = str.maketrans({"\ufe0f": "", "\u20e3": "", "💣": "*", "💥": "*", "🚩": "F", "`": ""})

_LIST_START = re.compile(r"^(?:[^\n=]{1,60}= *)?(?:[\w.]{1,30}\()?\s*\[", re.MULTILINE)
_INNERMOST = re.compile(r"\[([^\[\]]*)\]")
_ITEM = re.compile(r"""["']([^"']*)["']|([^\s,]+)""")
_NOTHING = {"null": BLANK, "None": BLANK}


class Row(NamedTuple):
    line: Line
    words: list[str]
    """What its separators part. A row that has none is one word."""
    cells: list[str]


def row_of(line: Line, symbols: Container[str]) -> Row:
    """A word of several characters is one cell if it is among `symbols`, and all the other words are too."""
    text = line.text
    if ":" in text or not text.isascii() or "`" in text:
        text = _EMOJI_NAME.sub(lambda found: _EMOJI_NAMES[found[1].lower()], text).translate(_EMOJI)
    text = text.replace("||", "")  # Discord's spoiler marks.
    if _SEPARATOR.search(text):
        words = [word.strip(_QUOTES) for word in _SEPARATOR.split(_POINT.sub("", text).strip().strip("|"))]
        if len(words) == 1 or (
            not any(words[1:]) and words[0].upper() not in symbols
        ):  # Between two bars, or a padded title.
            return Row(line, words[0].split(), list("".join(words[0].split())))
        return Row(line, words, words)
    words = text.split()
    return Row(line, words, cells_of(words, symbols))


def cells_of(words: list[str], symbols: Container[str]) -> list[str]:
    if len(words) > 1 and all(len(word) < 2 or word.upper() in symbols for word in set(words)):
        return words
    return list("".join(words))


def listed_rows(lines: Sequence[Line]) -> tuple[list[Row], int | None] | None:
    """The rows of a JSON or Python list, and the mine total if an object has one. None if it is no list."""
    text = "\n".join(line.text for line in lines)
    if text.lstrip().startswith("{"):
        return _from_object(lines[0], text)
    start = _LIST_START.search(text)
    if not start or not re.match(
        r"""\s*(\[|["']|\S+[, ] *\S+[, \]])""", text[start.end() : start.end() + 200]
    ):
        return None
    if text.count("[") != text.count("]"):
        raise lines[-1].error("the list is cut short: its brackets do not pair up")
    rows, place, reached, depth = list[Row](), 0, 0, 0
    for found in _INNERMOST.finditer(text, start.end() - 1):
        between = text[reached : found.start()]
        place, reached = place + between.count("\n"), found.start()
        if rows and depth and between.count("]") > 1:
            raise lines[place].error("this is a second list, and a file holds one board")
        depth += between.count("[") - between.count("]") if not rows else 0
        items = [
            quoted.strip() or _NOTHING.get(bare, bare)
            for quoted, bare in _ITEM.findall(_POINT.sub("", found[1]))
        ]
        rows.append(Row(Line(lines[place].number, ""), items, items))
    if len(rows) == 1 and not depth:
        return [Row(rows[0].line, item.split(), cells_of(item.split(), ())) for item in rows[0].cells], None
    return rows, None


def _from_object(line: Line, text: str) -> tuple[list[Row], int | None]:
    """As minewise's own JSON has it."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        raise FormatError("it starts as a JSON object, but is not one") from None
    cells, total = value.get("cells"), value.get("mines")
    if not isinstance(cells, list) or not all(isinstance(row, str | list) for row in cells):
        raise FormatError('the JSON object has no list of rows called "cells"')
    rows = [[BLANK if cell is None else str(cell) for cell in row] for row in cells]
    return [Row(Line(line.number, ""), row, row) for row in rows], total if isinstance(total, int) else None

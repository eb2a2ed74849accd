"""Telling a board's rows from the titles, rules and remarks around them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Sequence
from itertools import chain

from minewise.formats.grids.headers import Header, bare_numbers, stated_size
from minewise.formats.grids.labels import is_lettering, without_label_mark
from minewise.formats.grids.rows import Row

_RULE = re.compile(r"[\s|+:]*[-=][\s|+:=-]*")
_WORD = re.compile(r"[#\s]*([A-Z][a-z]|[^\W\d_]{3}|v\d)")
_CAPITALISED = re.compile(r"[A-Z][a-z]{2}")
_NEVER_BESIDE_DASHES = frozenset("?#HhUu.")
"""Where these are cells, a line of dashes would be a second way to write the same."""


class Shape:
    """What most rows of a text look like."""

    def __init__(self, rows: Sequence[Row], symbols: Container[str]) -> None:
        self._symbols = symbols
        rows = [without_label_mark(row, symbols) for row in rows]
        # The first of several words may be a label.
        clean = [row for row in rows if any(row.cells) and self._are_cells(row.cells[len(row.words) > 2 :])]
        plain = [row for row in clean if not _could_be_no_row(row)]
        likely = plain or clean[1:] or clean or rows
        self.width = Counter(len(row.cells) for row in reversed(likely)).most_common(1)[0][0]
        typical = [row for row in likely if len(row.cells) == self.width]
        self.model = typical[-1]
        seen = set(chain.from_iterable(row.cells for row in typical))
        self.marks = {cell for cell in seen if cell and not cell.isdigit()} | {"*"}
        """The symbols of its cells, besides digits."""
        self._is_plain_layout = seen == {".", "*"}

    def _are_cells(self, cells: Sequence[str]) -> bool:
        return all(cell.upper() in self._symbols for cell in set(cells))

    def is_remark(self, row: Row) -> bool:
        """Words are a remark. A line that could be a row with odd symbols in it is not."""
        row = without_label_mark(row, self._symbols)
        cells, text = row.cells, row.line.text.strip()
        if all(cell.isdigit() or not cell for cell in cells):
            return False
        if len(row.words) >= self.width > 2 and sum(self._are_cells([w]) for w in row.words) > self.width / 2:
            return False  # Most of a row, with a word for a cell.
        if is_lettering(row):
            return False
        marks = sum(cell in self.marks and not cell.isalpha() for cell in cells)
        if len(cells) == self.width:
            if set(cells) == {"#"}:  # A banner, above a plain layout.
                return self._is_plain_layout
            is_word = _WORD.match(text) and (_CAPITALISED.match(text) or not self._are_cells(cells))
            return bool(is_word) and len(set(text.lower())) > 2 and marks < 2 and "*" not in cells
        starts_as_a_row = len(cells) > self.width > 1 and self._are_cells(cells[: self.width])
        if marks and starts_as_a_row and not _WORD.match(text):
            return False  # A whole row, with a note after it.
        strays = [char for cell in cells if cell not in self.marks for char in cell if not char.isdigit()]
        is_nearly_a_row = abs(len(cells) - self.width) == 1 and marks and len(set(strays)) < 3
        return len(set(strays)) > 2 or (len(strays) >= max(marks, 1) and not is_nearly_a_row)


def _could_be_no_row(row: Row) -> bool:
    is_header = bare_numbers(row) or stated_size(row) or row.words == ["0", "0"]
    return bool(is_header or _CAPITALISED.match(row.line.text) or set(row.cells) == {"#"})


def without_rules(rows: list[Row]) -> list[Row]:
    """Less the lines of a box or of a Markdown table. Where dashes are cells, a line of them is a row."""
    rules = [row for row in rows if _RULE.fullmatch(row.line.text)]
    others = [row for row in rows if not _RULE.fullmatch(row.line.text)]
    cells = {cell for row in others if not _WORD.match(row.line.text) for cell in row.cells}
    if not rules or not others or "-" in cells:
        return rows
    widths = {len(row.cells) for row in others}
    rowlike = [row for row in rules if set(row.cells) == {"-"} and len(row.cells) in widths]
    rowlike = [row for row in rowlike if "|" not in row.line.text]
    if rowlike and cells & _NEVER_BESIDE_DASHES:
        raise rowlike[0].line.error("this could be a heading or a row: remove it, or write it like the rest")
    return sorted(others + rowlike, key=lambda row: row.line.number)


def without_remarks(rows: list[Row], shape: Shape, header: Header) -> list[Row]:
    """What they state goes into `header`. All that comes before the header of a `.mine` file is a remark."""

    def takes_size(place: int, parts: int) -> bool:
        row, beside = rows[place], rows[place + 1 if place + 1 < len(rows) else place - 1]
        if len(size := stated_size(row)) != parts:
            return False
        # Among rows of its own length, `1x2x1` is a row too, unless it gives their width.
        if len(row.cells) == len(beside.cells) != size[0] and shape.marks.isdisjoint("Hh"):
            return False
        header.take_size(row, size)
        return True

    def is_aside(place: int) -> bool:
        return header.take_fact(rows[place].line) or shape.is_remark(rows[place])

    end = len(rows)
    start = next((place + 1 for place in range(end) if takes_size(place, parts=3)), 0)
    while not header.is_mine_file and start < end - 1 and (takes_size(start, parts=2) or is_aside(start)):
        start += 1
    while end > start + 1 and is_aside(end - 1):
        end -= 1
    return rows[start:end]

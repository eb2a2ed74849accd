"""Finding the board in a plain text, from the outside in: remarks, then headers, then labels."""

from __future__ import annotations

import re
from enum import Enum, auto
from itertools import pairwise

from minewise.formats.grids.headers import Header, bare_numbers
from minewise.formats.grids.labels import inside_both_labels, is_lettering, without_labels
from minewise.formats.grids.remarks import Shape, without_remarks, without_rules
from minewise.formats.grids.rows import Row
from minewise.formats.symbols import BLANK, NUMBERS

_ZEROS = frozenset("0._")
_SETTLE_IT = "put the size above the board as COLSxROWS, such as 4x3"


class Wanted(Enum):
    LAYOUT = auto()
    POSITION = auto()
    PIECE = auto()
    """Part of a position. At its sides, any numbers could be true."""


class Finder:
    """What the text says of its board goes into `header`. With `has_blanks`, every empty cell is a cell."""

    def __init__(self, header: Header, symbols: set[str], wanted: Wanted, *, has_blanks: bool) -> None:
        self._header, self._symbols, self._wanted, self._has_blanks = header, symbols, wanted, has_blanks
        self.notes: list[str] = []
        """Sentences on what was left out, where that could have been cells."""

    def board(self, lines: list[Row]) -> list[Row]:
        kept = without_rules(lines)
        is_boxed = len(kept) < len(lines) and "|" in kept[-1].line.text
        shape = Shape(kept, self._symbols)
        rows = self._without_padding(self._without_numbers(without_remarks(kept, shape, self._header), shape))
        if self._header.is_mine_file:
            return rows
        rows = self._without_labels(rows)
        if not is_boxed:
            _check_gaps(rows)
        if self._header.cols is None:
            _check_alignment(rows, self._symbols)
        return rows

    def _without_numbers(self, rows: list[Row], shape: Shape) -> list[Row]:
        """A header is a line or two of up to three numbers. With a size in it, `0 0` may close the board."""
        header = self._header
        has_close = len(rows) > 2 and rows[-1].words == ["0", "0"]
        while not header.is_mine_file and (numbers := self._header_in(rows, shape, has_close=has_close)):
            if numbers == [len(rows) - 1] == [shape.width]:
                numbers *= 2  # It could be the total too, but to take it for the side claims less.
            header.take_numbers(rows[0], numbers)
            what = ("the mine total", "the size", "the size and the mine total")[len(numbers) - 1]
            self.notes.append(f"Took line {rows[0].line.number} for {what}.")
            rows = rows[1:]
        is_closed = has_close and len(rows) - 1 in (header.rows, header.cols) and len(rows) != header.rows
        return rows[:-1] if is_closed else rows

    def _header_in(self, rows: list[Row], shape: Shape, *, has_close: bool) -> list[int]:
        """The first line's numbers, if they are no row, or are the size of what follows."""
        numbers = bare_numbers(rows[0]) if len(rows) > 1 else []
        already = self._header.rows if len(numbers) > 1 else self._header.mines
        if not numbers or already is not None or inside_both_labels(rows, self._symbols):
            return []
        top, model = rows[0], shape.model
        is_padded = BLANK in top.cells and BLANK not in model.cells[:-1]
        if len(top.cells) != shape.width or (len(top.words) > 1) != (len(model.words) > 1) or is_padded:
            return numbers
        if numbers[:2] not in ([len(rows) - 1, shape.width], [len(rows) - 1 - has_close, shape.width]):
            return []
        # On a whole board, only these could also be true as a row: with mines all along the next.
        could_be_true = numbers in ([2, 2], [2, 3, 2]) and len(set(rows[1].cells)) == 1
        could_be_true = could_be_true and rows[1].cells[0] not in NUMBERS | {"0"}
        if self._wanted is Wanted.LAYOUT:
            return [] if could_be_true and not NUMBERS.isdisjoint(rows[2].cells) else numbers
        if could_be_true or (self._wanted is Wanted.PIECE and max(numbers) <= 8):
            raise top.line.error(f"this could be the size or a row: {_SETTLE_IT}")
        return numbers

    def _without_padding(self, rows: list[Row]) -> list[Row]:
        """A spreadsheet's empty rows and last columns, unless its empty cells seem to stand for something."""
        full = [row for row in rows if any(row.cells)]
        width = max((max(at for at, cell in enumerate(row.cells, 1) if cell) for row in full), default=0)
        trimmed = [row._replace(cells=row.cells[:width]) for row in full]
        if self._has_blanks or trimmed == rows:
            return rows
        has_corner = len(full) > 1 and (
            is_lettering(full[0]) or bool(inside_both_labels(trimmed, self._symbols))
        )
        seen = {cell for row in trimmed[has_corner:] for cell in row.cells}
        spare = max(len(row.cells) for row in rows) - width
        lacks_covered = self._wanted is not Wanted.LAYOUT and seen <= NUMBERS | {"0"}
        if BLANK in seen or lacks_covered or (spare > 1 and _ZEROS.isdisjoint(seen)):
            return rows
        self.notes.append("Left out the empty cells around it.")
        return trimmed

    def _without_labels(self, rows: list[Row]) -> list[Row]:
        # In a position, fewer may well be numbers, as in the 1-2 pattern.
        found = without_labels(rows, self._header, self._symbols, 3 if self._wanted is Wanted.LAYOUT else 4)
        if found is None:
            return rows
        count = len(rows) if found.what == "rows" else len(rows[0].cells)
        if not found.is_sure and self._wanted is Wanted.PIECE and count < 9:
            raise rows[0].line.error(
                f"the numbers along its {found.what} could be labels or cells: {_SETTLE_IT}"
            )
        self.notes.append(f"Left out the labels of the {found.what}.")
        return found.rows


def _check_gaps(rows: list[Row]) -> None:
    gaps = [below.line.number - above.line.number for above, below in pairwise(rows)]
    least = min(gaps, default=1)
    for row, gap in zip(rows[1:], gaps, strict=True):
        if gap > least:  # Even gaps are just double spacing.
            raise row.line.error("an empty line or a rule comes before this row, and a file holds one board")


def _check_alignment(rows: list[Row], symbols: set[str]) -> None:
    """Spaces that stand for zeros would vanish, and shift the rest of their row."""
    cells = {cell for row in rows for cell in row.cells}
    if NUMBERS.isdisjoint(cells) or any(len(cell) != 1 or cell.upper() not in symbols for cell in cells):
        return
    for place, row in enumerate(rows):
        text, is_spaced = row.line.text, row.words == row.cells
        if text.split() != row.words:  # Something else parts its cells.
            continue
        gaps = set(re.findall(r"\s+", text.strip()))
        # The first line of a paste often loses its indent.
        is_shifted = place > 1 and _indent(row) != _indent(rows[1])
        if is_shifted or len(gaps) > is_spaced:
            raise row.line.error("the cells do not line up: a blank one needs a symbol, such as 0")


def _indent(row: Row) -> int:
    return len(row.line.text) - len(row.line.text.lstrip())

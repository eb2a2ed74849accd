"""Finding the board in a plain text, from the outside in: remarks, then headers, then labels."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise

from minewise.formats.headers import Header, bare_numbers, stated_size
from minewise.formats.rows import Row, row_of
from minewise.formats.symbols import BLANK, NUMBERS
from minewise.formats.text import Line

_ROW_LABEL = re.compile(r"\s*(\d{1,3})([:.)]?)(\s+|[,;])", re.ASCII)


class Finder:
    """What the text says of its board goes into `header`."""

    def __init__(self, rows: list[Row], header: Header, symbols: set[str], fewest_labels: int) -> None:
        self._rows, self._header, self._symbols, self._fewest_labels = rows, header, symbols, fewest_labels
        self.has_bare_labels = False
        clean = [
            row for row in rows if any(row.cells) and all(cell.upper() in symbols for cell in set(row.cells))
        ]
        plain = [
            row for row in clean if not (bare_numbers(row) or stated_size(row) or row.words == ["0", "0"])
        ]
        clean = plain or clean[1:] or clean or rows
        self._width = Counter(len(row.cells) for row in reversed(clean)).most_common(1)[0][0]
        self._model = next(row for row in reversed(clean) if len(row.cells) == self._width)
        """A typical row."""
        seen = set(chain.from_iterable(row.cells for row in clean if len(row.cells) == self._width))
        self._marks = {cell for cell in seen if cell and not cell.isdigit()} | {"*"}

    def board(self) -> list[Row]:
        rows = self._without_padding(self._without_numbers(self._without_remarks(self._rows)))
        rows = self._without_labels(rows)
        if not self._header.is_mine_file:
            _check_gaps(rows)
            _check_alignment(rows)
        return rows

    def _without_remarks(self, rows: list[Row]) -> list[Row]:
        """All that comes before the header of a `.mine` file is a remark, whatever it looks like."""
        header, start, end = self._header, 0, len(rows)
        sized = (at for at in range(end) if self._is_size(rows, at, parts=3))
        mine_file = next(sized, None)
        if mine_file is not None:
            start = mine_file + 1
        has_title = False
        while mine_file is None and start < end - 1:
            row = rows[start]
            if has_title and self._is_underline(row, rows[start + 1 :]) and len(row.cells) == self._width:
                raise row.line.error("this could be a heading or a row: remove it, or the title above it")
            if not (
                self._is_size(rows, start, parts=2) or header.take_fact(row.line) or self._is_remark(row)
            ):
                break
            start, has_title = start + 1, True
        while end > start + 1 and (header.take_fact(rows[end - 1].line) or self._is_remark(rows[end - 1])):
            end -= 1
        return rows[start:end]

    def _is_size(self, rows: list[Row], place: int, parts: int) -> bool:
        """Among rows of its own length, `1x2x1` is a row too, unless it gives their width."""
        row, beside = rows[place], rows[place + 1 if place + 1 < len(rows) else place - 1]
        size = stated_size(row)
        if len(size) != parts:
            return False
        if len(row.cells) == len(beside.cells) != size[0] and self._marks.isdisjoint("Hh"):
            return False
        self._header.take_size(row, size)
        return True

    @staticmethod
    def _is_underline(row: Row, below: list[Row]) -> bool:
        return set(row.cells) in ({"-"}, {"_"}) and not any(row.cells[0] in other.cells for other in below)

    def _is_remark(self, row: Row) -> bool:
        """Words are a remark. A line that could be a row with odd symbols in it is not."""
        cells, width = row.cells, self._width
        if not any(cells):
            return False
        if (
            len(row.words) >= width > 2
            and sum(word.upper() in self._symbols for word in row.words) > width / 2
        ):
            return False  # Most of a row, with a word for a cell.
        strays = [
            char for cell in cells if cell.upper() not in self._symbols for char in cell if not char.isdigit()
        ]
        marks, kinds = sum(cell in self._marks for cell in cells), len(set(strays))
        if marks and len(cells) >= width > 1 and all(cell.upper() in self._symbols for cell in cells[:width]):
            return False  # A whole row, perhaps with a note after it.
        if kinds > 2 or ("".join(cells).istitle() and "".join(cells).isalpha() and strays and not marks):
            return True
        if len(cells) == width or all(cell.isdigit() or not cell for cell in cells):
            return False
        if marks:
            return len(strays) >= marks and kinds > 1
        return bool(strays) or not {*cells}.isdisjoint("-_")  # Such as a date, or a rule.

    def _without_numbers(self, rows: list[Row]) -> list[Row]:
        """A header is up to three numbers that are no row, or that are the size of what follows."""
        header = self._header
        closed = len(rows) > 2 and rows[-1].words == ["0", "0"]
        for _ in range(0 if header.is_mine_file else 2):
            numbers = bare_numbers(rows[0]) if len(rows) > 1 else []
            if not numbers or (header.rows if len(numbers) > 1 else header.mines) is not None:
                break
            if self._inside_both_labels(rows):
                break
            if self._could_be_row(rows[0]):
                if numbers[:2] not in ([len(rows) - 1 - end, self._width] for end in (0, closed)):
                    break
                if numbers in ([2, 2], [2, 3, 2]) and len(
                    {*rows[1].cells} - NUMBERS - {".", "0"}
                ) == 1 == len({*rows[1].cells}):
                    raise rows[0].line.error("this could be the size or a row: write the size as COLSxROWS")
            if numbers == [len(rows) - 1] == [self._width]:
                numbers *= 2  # It could be the total too, but to take it for the side claims less.
            header.take_numbers(rows[0], numbers)
            rows = rows[1:]
        return (
            rows[:-1]
            if closed and len(rows) - 1 in (header.rows, header.cols) and len(rows) != header.rows
            else rows
        )

    def _could_be_row(self, row: Row) -> bool:
        is_parted_alike = (len(row.words) > 1) == (len(self._model.words) > 1)
        is_padded = BLANK in row.cells and BLANK not in self._model.cells[:-1]
        return len(row.cells) == self._width and is_parted_alike and not is_padded

    @staticmethod
    def _without_padding(rows: list[Row]) -> list[Row]:
        """A spreadsheet's empty rows and last columns, unless empty cells are found within the board too."""
        full = [row for row in rows if any(row.cells)]
        width = max((max(at for at, cell in enumerate(row.cells, 1) if cell) for row in full), default=0)
        if any(BLANK in row.cells[1:width] for row in full) or any(not row.cells[0] for row in full[1:]):
            return rows
        return [row._replace(cells=row.cells[:width]) for row in full]

    def _without_labels(self, rows: list[Row]) -> list[Row]:
        """Numbers above the columns, before the rows, or both."""
        if len(rows) < 2 or self._header.is_mine_file:
            return rows
        if body := self._inside_both_labels(rows):
            return body
        if body := self._without_row_labels(rows, is_expected=False):
            return body
        above = _as_labels(rows[0])
        if len(above) >= self._fewest_labels and _counts_up(above) and len(rows) != self._header.rows:
            self.has_bare_labels = True
            return rows[1:]
        return rows

    def _inside_both_labels(self, rows: list[Row]) -> list[Row] | None:
        above = _as_labels(rows[0])
        body = self._without_row_labels(rows[1:], is_expected=True) if _counts_up(above) else None
        return body if body and len(body[0].cells) == len(above) > 1 else None

    def _without_row_labels(self, rows: list[Row], *, is_expected: bool) -> list[Row] | None:
        labels = [found for row in rows if (found := _ROW_LABEL.match(row.line.text))]
        if len(labels) < len(rows) or not _counts_up([label[1] for label in labels]):
            return None
        body = [
            row_of(Line(row.line.number, row.line.text[label.end() :]), self._symbols)
            for row, label in zip(rows, labels, strict=True)
        ]
        is_set_apart = len(rows) > 1 and all(
            label[2] in (":", ")") or len(row.words) == 1 < len(row.cells) or len(label[3]) > _gap(row)
            for row, label in zip(body, labels, strict=True)
        )
        if is_expected or is_set_apart:
            return body
        self.has_bare_labels = len(rows) >= self._fewest_labels and len(rows[-1].cells) != self._header.cols
        return body if self.has_bare_labels else None


def _as_labels(row: Row) -> list[str]:
    words = [word for word in row.words if word]
    return words if len(words) > 1 else row.cells


def _gap(row: Row) -> int:
    """The most spaces between two of its cells."""
    return max(map(len, re.findall(r"\s+", row.line.text.strip())), default=1)


def _counts_up(labels: Sequence[str]) -> bool:
    """From 0 or 1, in full or by last digits."""
    counts = (range(start, start + len(labels)) for start in (0, 1))
    return any(
        all(label in (str(n), f"{n:02}", str(n % 10)) for label, n in zip(labels, count, strict=True))
        for count in counts
    )


def _check_gaps(rows: list[Row]) -> None:
    gaps = [below.line.number - above.line.number for above, below in pairwise(rows)]
    least = min(gaps, default=1)
    for row, gap in zip(rows[1:], gaps, strict=True):
        if gap > least:  # Even gaps are just double spacing.
            raise row.line.error("an empty line comes before this row, and a file holds one board")


def _check_alignment(rows: list[Row]) -> None:
    """Spaces that stand for zeros would vanish, and shift the rest of their row."""
    if all(NUMBERS.isdisjoint(row.cells) for row in rows) or any(
        len("".join(r.words)) != len(r.cells) for r in rows
    ):
        return
    spaces = [tuple(re.findall(r"\s+", row.line.text.strip())) for row in rows]
    if len(set(spaces)) > 1:
        for row, gaps in zip(rows, spaces, strict=True):
            if len(set(gaps)) > 1:
                raise row.line.error("the cells do not line up: a blank one needs a symbol, such as 0")

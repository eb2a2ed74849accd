"""What the lines around a board say of it: its size and its mine total."""

from __future__ import annotations

import re
from dataclasses import dataclass

from minewise.errors import BoardError, counted
from minewise.formats.grids.rows import Row
from minewise.formats.text import Line
from minewise.rules.size import Size

_SIZE = re.compile(r"(\d{1,9})[x×](\d{1,9})(?:[x×](\d{1,9}))?", re.IGNORECASE | re.ASCII)
_LEFT = r"(?P<left> left| remaining)?"
_FACTS = [
    re.compile(rf"\W*{pattern}\W*", re.ASCII)
    for pattern in (
        r"(?:rows|height)\s*[:=]\s*(?P<rows>\d{1,9})",
        r"(?:columns|cols|width)\s*[:=]\s*(?P<cols>\d{1,9})",
        rf"(?:total )?mines{_LEFT}\s*[:=]\s*(?P<mines>-?\d{{1,9}})",
        rf"(?:\d+x\d+,? (?:with )?)?(?P<mines>\d{{1,9}}) mines?{_LEFT}",
        r"\d+x\d+/(?P<mines>\d{1,9})",
    )
]
"""Each is a whole line. A number of mines in a sentence could mean anything."""
_WHOLE = re.compile(r"[1-9]\d{0,8}", re.ASCII)


@dataclass
class Header:
    """None is for what no line states."""

    line: Line
    rows: int | None = None
    cols: int | None = None
    mines: int | None = None
    mines_left: int | None = None
    is_mine_file: bool = False

    def take_size(self, row: Row, size: list[int]) -> None:
        self.line, self.cols, self.rows = row.line, size[0], size[1]
        if size[2:]:
            self.mines, self.is_mine_file = size[2], True
            try:
                Size(self.rows, self.cols, self.mines)
            except BoardError as error:
                raise row.line.error(str(error)) from None

    def take_fact(self, line: Line) -> bool:
        """Returns whether the line was one like `rows: 6`."""
        text = line.text[:80].lower()
        if found := next(filter(None, (pattern.fullmatch(text) for pattern in _FACTS)), None):
            self.line, stated = line, found.groupdict()
            is_left = stated.pop("left", None)
            for name, number in stated.items():
                setattr(self, "mines_left" if is_left else name, int(number))
        return bool(found)

    def take_numbers(self, row: Row, numbers: list[int]) -> None:
        """`ROWS COLS`, `ROWS COLS MINES`, or the total alone."""
        if len(numbers) > 1:
            self.line, self.rows, self.cols = row.line, numbers[0], numbers[1]
        if len(numbers) != 2:
            self.mines = numbers[-1]
            self.line = self.line if self.rows else row.line

    def check(self, rows: list[Row]) -> None:
        """People write the rows first or the columns first, and the board shows which."""
        height, width = len(rows), len(rows[0].cells)
        if (self.cols, self.rows) == (height, width) and not self.is_mine_file:
            return
        if self.cols not in (None, width):
            raise self.line.error(
                f"the size says {counted(self.cols or 0, 'column')}, but the rows have {width}"
            )
        if self.rows is not None and height < self.rows:
            raise self.line.error(f"the size says {counted(self.rows, 'row')}, but the file has {height}")
        if self.rows is not None and height > self.rows:
            extra = rows[max(self.rows, 0)]
            raise extra.line.error(f"the size says {counted(self.rows, 'row')}, and this is one more")


def bare_numbers(row: Row) -> list[int]:
    """The one to three whole numbers that are all a row holds, if so."""
    words = [word for word in row.words[:300] if word]
    return list(map(int, words)) if len(words) < 4 and all(map(_WHOLE.fullmatch, words)) else []


def stated_size(row: Row) -> list[int]:
    """The numbers of `COLSxROWS`, or of the `COLSxROWSxMINES` of a `.mine` file, if the row is that."""
    found = _SIZE.fullmatch("".join(row.words))
    return [int(number) for number in found.groups() if number] if found else []

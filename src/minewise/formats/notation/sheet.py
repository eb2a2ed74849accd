"""A text's lines, sorted into a board's rows, remarks, and what states its size or its mine total."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, pairwise, takewhile
from typing import Any

from minewise.errors import FormatError
from minewise.formats.notation.cutting import cut, words_of
from minewise.formats.notation.labels import column_labels
from minewise.formats.notation.symbols import BLANK
from minewise.formats.text import TextLine
from minewise.words import counted

SEVERAL_BOARDS = "another board seems to start here, and a file holds one board"

_RULE = re.compile(r"[ |:]*+[-=+~_─][-=+~_─ |:]*")
_WORD = re.compile(r"[# ]*(?:[A-Z][a-z]|([^\W\d_])(?!\1\1)[^\W\d_]{2})")
_SIZE = re.compile(r"([1-9]\d{0,2})[x×]([1-9]\d{0,2})(?:[x×](\d{1,9}))?", re.ASCII | re.IGNORECASE)
_STATEMENTS = [
    ("rows", r"(?:rows|height) *[:= ] *(\d{1,9})"),
    ("cols", r"(?:columns|cols|width) *[:= ] *(\d{1,9})"),
    ("mines", r"(?:total |num_)?mines *[:= ] *(\d{1,9})"),
    ("mines", r"(?:\w+ ){0,3}(?:(?:n|num|total)_?)?mines?_?(?:count|total)? *(?:: \w+ )?[:=] *(\d{1,9})"),
    ("mines", r"(?:\d+x\d+,? (?:with )?)?(\d{1,9}) mines?|\d+x\d+/(\d{1,9})"),
    ("mines_left", r"mines (?:left|remaining) *[:= ] *(-?\d{1,9})|(\d{1,9}) mines? (?:left|remaining)"),
]
"""Each is a whole line. A number of mines in a sentence could mean anything."""
_MOST_EDGE_LINES = 5


def statement_in(text: str) -> dict[str, Any]:
    """What a line like `rows: 6` says."""
    for name, pattern in _STATEMENTS:
        if found := re.fullmatch(rf"\W*(?:{pattern})\W*", text[:80].lower(), re.ASCII):
            return {name: int(found[found.lastindex or 0])}
    return {}


def numbers_in(text: str) -> list[int]:
    """The few whole numbers that are all a line holds, if so."""
    words = words_of(text)
    is_bare = len(words) < 5 and all(re.fullmatch("0|[1-9][0-9]{0,4}", word) for word in words)
    return list(map(int, words)) if is_bare else []


@dataclass(frozen=True)
class Facts:
    """None is for what no line states."""

    line: TextLine
    cols: int | None = None
    rows: int | None = None
    mines: int | None = None
    mines_left: int | None = None
    is_mine_file: bool = False

    def with_header(
        self, lines: Sequence[TextLine], height: int, width: int
    ) -> Iterator[tuple[Facts, list[str]]]:
        """Each way to read bare numbers as a size, a total or both. A first cell may follow the size."""
        lines = sorted(lines, key=lambda line: len(numbers_in(line.text)) == 1)
        numbers = [number for line in lines for number in numbers_in(line.text)]
        facts = replace(self, line=lines[0]) if lines else self
        if numbers == [height] == [width] and not self.rows:
            yield replace(facts, rows=height, cols=width), [f"took line {facts.line.number} for the size"]
        if len(numbers) > 1:
            facts = replace(facts, rows=numbers[0], cols=numbers[1])
        if len(numbers) in (1, 3) and self.mines is None:
            facts = replace(facts, mines=numbers[-1])
        what = {1: "the mine total", 3: "the size and the mine total"}.get(len(numbers), "the size")
        named = " and ".join(f"line {line.number}" for line in lines)
        yield facts, [f"took {named} for {what}"] if lines else []

    def check(self, height: int, width: int) -> None:
        """People write the rows first or the columns first, and the board shows which."""
        if (self.cols, self.rows) == (height, width) and not self.is_mine_file:
            return
        if self.cols is not None and self.cols != width:
            raise self.line.error(f"the size says {counted(self.cols, 'column')}, but the rows have {width}")
        if self.rows is not None and self.rows != height:
            more = ", and a file holds one board" if height > self.rows + 1 else ""
            raise self.line.error(
                f"the size says {counted(self.rows, 'row')}, but the file has {height}{more}"
            )


class Sheet:
    """A text's lines, sorted. Its `body` is the largest block that no words or facts come between."""

    def __init__(self, lines: Sequence[TextLine], given: frozenset[str]) -> None:
        self.given, self.facts = given, Facts(TextLine(1, ""))
        self._has_x = sum("x" in line.text.lower() and not self._is_prose(line) for line in lines) > 1
        self.start = lines[0].number if lines else 0
        blocks, self._others = list[list[TextLine]]([[]]), list[TextLine]()
        for line, after in pairwise([*lines, TextLine(0, "")]):
            is_fact = self._take_fact(line, blocks[-1][-1:], after)
            if is_fact or self._is_prose(line):
                if not is_fact:
                    self._others.append(line)
                blocks.append([])
            else:
                blocks[-1].append(line)
        drawn = {line for line in lines if _RULE.fullmatch(line.text)}
        main = max(blocks, key=lambda block: sum(line in drawn or len(self.cut(line)) for line in block))
        self._others += [line for block in blocks if block is not main for line in block if line not in drawn]
        self.body = self._without_rules(main, drawn)
        self._refuse_second_size()
        self._uses = Counter(chain(*({*self.cut(line)} for line in self.body)))

    def cut(self, line: TextLine) -> list[str]:
        return cut(line.text, self.given)

    def _take_fact(self, line: TextLine, before: Sequence[TextLine], after: TextLine) -> bool:
        size = _SIZE.fullmatch(re.sub('[ ",;]', "", line.text)) if after.text else None
        is_among_rows = any(self.is_as_long(line, row) for row in (*before, after))
        if size and not self._is_a_row(line, size, before, after):
            if self.facts.is_mine_file:
                raise line.error(SEVERAL_BOARDS)
            mines = int(size[3]) if size[3] else self.facts.mines
            self.facts = Facts(line, int(size[1]), int(size[2]), mines, is_mine_file=bool(size[3]))
        elif (stated := statement_in(line.text)) and ("/" not in line.text or not is_among_rows):
            self.facts = replace(self.facts, line=line, **stated)
        return self.facts.line is line

    def _is_a_row(
        self, line: TextLine, size: re.Match[str], before: Sequence[TextLine], after: TextLine
    ) -> bool:
        """Among rows of its own length, `1x2x1` is a row too. Raises if it could as well be their size."""
        if any(self.is_as_long(line, row) for row in before):
            return True
        if not self.is_as_long(line, after):
            return False
        if self.facts.cols or str(width := len(self.cut(after))) not in size.groups()[:2]:
            return True
        if self._has_x or size[0] not in line.text:
            raise line.error(f"it could be a row or the size: put columns: {width} above it, or in its place")
        return False

    def is_as_long(self, line: TextLine, row: TextLine, symbols: Collection[str] = ()) -> bool:
        cells = [cell for cell in self.cut(line) if cell != BLANK or cell in {*symbols, *self.given}]
        return len(cells) == len(self.cut(row)) or len(line.text) == len(row.text)

    def _is_prose(self, line: TextLine) -> bool:
        """A board has few meanings, and so few letters."""
        letters = {
            cell.upper() for cell in {*self.cut(line)} if len(cell) == 1 and cell.isalpha()
        } - self.given
        return (
            len(letters) > 3 and bool(re.search(r"[^\W\d_]{2}", line.text)) and not column_labels(line.text)
        )

    def _without_rules(self, lines: Sequence[TextLine], drawn: Collection[TextLine]) -> list[TextLine]:
        """Less the lines of a box or of a table. One that is written just as a row would be stays."""
        rows = [line for line in lines if line not in drawn]
        symbols = self.given.union(*map(self.cut, rows))
        widths = {width for row in rows for width in (len(self.cut(row)), len(row.text.strip("|")))}
        are_parted = all(len(self.cut(row)) > 1 and not re.search(r"[^ |,;]{3}", row.text) for row in rows)
        has_bars = any("|" in line.text.strip(" |") for line in lines)

        def could_be_a_row(line: TextLine) -> bool:
            cells = self.cut(line)
            is_alike = symbols.issuperset(cells) or (len({*cells}) == 1 and len(cells) in widths)
            is_unbroken = re.search("[^ |]{3}", line.text) and (are_parted or has_bars)
            is_parted = len({*cells}) == 1 < len(cells) and cells == words_of(line.text)
            return (is_parted or (is_alike and not is_unbroken)) and "─" not in cells

        return [line for line in lines if not rows or line not in drawn or could_be_a_row(line)]

    def _refuse_second_size(self) -> None:
        """A kata's input has one board after another, each under its size."""
        size = numbers_in(self.body[0].text) if self.body else []
        if len(size) == 2 and len(self.body) > size[0] + 2:
            rows, after = self.body[1 : size[0] + 1], self.body[size[0] + 1]
            are_rows = all(len(self.cut(row)) == size[1] and len(words_of(row.text)) != 2 for row in rows)
            if rows and are_rows and len(numbers_in(after.text)) == 2 and after.text.split() != ["0", "0"]:
                raise after.error(SEVERAL_BOARDS)

    def possible_ends(self) -> tuple[range, range]:
        """Where in the body the rows could start, and where they could end."""
        edges = self.body[:_MOST_EDGE_LINES], self.body[::-1][:_MOST_EDGE_LINES]
        above, below = (len(list(takewhile(self._is_doubtful, edge))) for edge in edges)
        return range(above, -1, -1), range(len(self.body) - below, len(self.body) + 1)

    def _is_doubtful(self, line: TextLine) -> bool:
        """Whether it has symbols of its own, or looks like a word, a header or labels."""
        text, is_odd = line.text, any(self._uses[cell] == 1 and not cell.isdigit() for cell in self.cut(line))
        return bool(is_odd or _WORD.match(text) or numbers_in(text) or column_labels(text) or text.isspace())

    def is_remark(self, line: TextLine, symbols: Collection[str], row: TextLine, width: int) -> bool:
        """Whether it could be no row, however mistyped, of a board with these symbols and this `row`."""
        cells, words, known = self.cut(line), words_of(line.text), {*symbols, *"0123456789", BLANK}
        strays = [cell for cell in cells if cell not in known]
        marks = sum(cell in symbols and not cell.isalnum() for cell in cells)
        has_a_row = marks and any(known.issuperset(end) for end in (cells[:width], cells[-width:]))
        is_mostly_cells = words == cells or 2 * sum(word in known for word in words) > len(words)
        is_like_a_row = width > 2 and (has_a_row or (is_mostly_cells and len(words) >= width))
        if not strays or is_like_a_row or column_labels(line.text):
            return False
        if _WORD.match(line.text) and 2 * len(strays) >= len(cells) and marks < 2:
            return True
        is_near = abs(len(cells) - width) < 2 or self.is_as_long(line, row, known)
        return len({*strays}) > 2 + is_near or (not is_near and len(strays) >= marks)

    def others(self, symbols: Collection[str], row: TextLine, width: int) -> list[TextLine]:
        """The lines outside the body, but for words. Raises if one could be a row."""
        for line in sorted(self._others):
            is_a_few_numbers = numbers_in(line.text) and len(self.cut(line)) != width
            if not is_a_few_numbers and not self.is_remark(line, symbols, row, width):
                raise line.error(
                    "this is half a row and half words" if self._is_prose(line) else SEVERAL_BOARDS
                )
        return [line for line in self._others if not self._is_prose(line)]

    def why_ragged(self) -> FormatError:
        widths = {line: len(self.cut(line)) for line in self.body if words_of(line.text)}
        if not widths:
            return FormatError("no board was found")
        blocks = [run for _, lines in groupby(widths, widths.get) if len(run := list(lines)) > 1]
        if others := [block for block in blocks if widths[block[0]] != widths[blocks[0][0]]]:
            return others[0][0].error(SEVERAL_BOARDS)
        usual = self.facts.cols or Counter(widths.values()).most_common(1)[0][0]
        if odd := sorted((line for line in widths if widths[line] != usual), key=self._is_doubtful):
            return odd[0].error(
                f"the row has {counted(widths[odd[0]], 'cell')}, but the board is {usual} wide"
            )
        return self.body[0].error("the cells do not line up: a blank one needs a symbol, such as 0")

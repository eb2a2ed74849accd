"""Finding a board's cells in a text, among titles, headers and labels. What the cells mean comes later."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, pairwise

from minewise.errors import FormatError, counted, quoted
from minewise.formats.grids.finder import Finder, Wanted
from minewise.formats.grids.headers import Header
from minewise.formats.grids.printed import last_lettered, looks_labelled, read_labelled
from minewise.formats.grids.rows import Row, listed_rows, row_of
from minewise.formats.symbols import BLANK, IN_A_POSITION, NUMBERS, Legend, Meaning
from minewise.formats.text import Line, grid_for
from minewise.rules.size import MAX_SIDE

_SECTION = re.compile(r"\s*\[(view|real)\]", re.IGNORECASE)

_MOST_PLAIN_LINES = _LONGEST_PLAIN_LINE = 10_000
"""Outside a list. Looking for a board among more would take seconds."""

_CLASSIC = {"_": Meaning.COVERED}
_LETTERED = {"#": Meaning.COVERED, ".": Meaning.ZERO}
_MINE_FILE = dict.fromkeys("H?M", Meaning.COVERED)


@dataclass
class Table:
    rows: list[Row]
    header: Header
    legend: Legend = field(default_factory=dict)
    """What the format itself says of its symbols."""
    is_classic: bool = False
    notes: Sequence[str] = ()
    """Sentences on what was left out, where that could have been cells."""

    @cached_property
    def symbols(self) -> dict[str, str]:
        """Each that it has, in upper case, and as it is written."""
        return {
            cell.upper(): cell for cell in sorted(set(chain.from_iterable(row.cells for row in self.rows)))
        }

    def spelt(self, characters: dict[str, str]) -> tuple[str, ...]:
        """A string per row, given a character for each of `symbols`."""
        either_case = characters | {symbol.lower(): to for symbol, to in characters.items()}
        either_case |= {cell: characters[symbol] for symbol, cell in self.symbols.items()}
        return tuple(
            "".join([either_case.get(c) or characters[c.upper()] for c in r.cells]) for r in self.rows
        )

    def check(self, symbols: Collection[str], advice: str) -> None:
        """Raise unless it is a whole board of those symbols, with the size that its header states."""
        rows = self.rows
        if not rows or not rows[0].cells:
            raise self.header.line.error("no board was found")
        width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
        width = self.header.cols or width if self.header.is_mine_file else width
        strays = self.symbols.keys() - symbols
        for row in rows:
            if strays and (found := [cell for cell in row.cells if cell.upper() in strays]):
                raise row.line.error(f"{quoted(found[0])} is not a cell ({advice})")
            if len(row.cells) != width:
                raise row.line.error(
                    f"the row has {counted(len(row.cells), 'cell')}, but the board is {width} wide"
                )
        self.header.check(rows)
        grid_for(len(rows), width)


def find_table(lines: Sequence[Line], wanted: Wanted, more: Collection[str] = ()) -> Table:
    """The board in a text. `more` are further symbols that it may have."""
    header, symbols = Header(lines[0]), {*IN_A_POSITION, *NUMBERS, *more}
    lines = _section(lines, "real" if wanted is Wanted.LAYOUT else "view", header)
    if looks_labelled(lines):
        rows = [Row(line, [line.text], list(line.text)) for line in read_labelled(lines)]
        return Table(rows, header, _CLASSIC, is_classic=True)
    if lettered := last_lettered(lines, symbols):
        rows, after = lettered
        for line in after[:1]:
            header.take_fact(line)
        is_ours = all({*_LETTERED, *NUMBERS, "F"}.issuperset(row.cells) for row in rows)
        return Table(rows, header, _LETTERED if is_ours else {})
    if listed := listed_rows(lines):
        header.mines = listed[1]
        for line in (lines[0], lines[-1]):
            header.take_fact(line)
        return Table(listed[0], header)
    if len(lines) > _MOST_PLAIN_LINES:
        raise FormatError(f"it has over {_MOST_PLAIN_LINES:,} lines, and a board has 1 to {MAX_SIDE} rows")
    if long := next((line for line in lines if len(line.text) > _LONGEST_PLAIN_LINE), None):
        raise long.error(f"it is far too long: a board has 1 to {MAX_SIDE} columns")
    finder = Finder(header, symbols, wanted, has_blanks=BLANK in more)
    rows = finder.board([row_of(line, symbols) for line in lines])
    return Table(rows, header, _MINE_FILE if header.is_mine_file else {}, notes=finder.notes)


def _section(lines: Sequence[Line], name: str, header: Header) -> Sequence[Line]:
    """Metasweeper's text has facts, then a position under `[view]`, a layout under `[real]`, or both."""
    starts = {
        place: found[1].lower()
        for place, line in enumerate(lines)
        if (found := _SECTION.fullmatch(line.text))
    }
    if not starts:
        return lines
    for line in lines[: min(starts)]:
        header.take_fact(line)
    for start, end in pairwise([*starts, len(lines)]):
        if starts[start] == name and end > start + 1:
            return lines[start + 1 : end]
    raise FormatError(f"it has no [{name}] section")

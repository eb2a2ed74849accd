"""Finding a board's rectangle of cells in a text. What the cells mean comes later.

A line or a column is left out only if it can be explained: as a remark, a header, labels or a frame.
Where it could be cells too, there is a table for either case, and the numbers choose between them.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, pairwise, product

from minewise.errors import FormatError, UnknownSymbolError
from minewise.formats.notation.cutting import Cells, cuttings
from minewise.formats.notation.labels import Labels, are_labels, column_labels, without_row_labels
from minewise.formats.notation.literals import uncommented, unwrapped
from minewise.formats.notation.sheet import Facts, Sheet, numbers_in
from minewise.formats.notation.symbols import (
    BLANK,
    COVERED,
    CUSTOMARY,
    NUMBERS,
    SPACE,
    ZERO,
    Legend,
    legend_in_words,
    stated_for,
)
from minewise.formats.printed import printed_boards
from minewise.formats.text import TextLine, grid_for
from minewise.words import quoted

_FEWEST_LABELS = 3
"""With nothing else to show it, fewer numbers that count are cells."""
EMPTY_CELLS = "left out the empty rows or columns"


@dataclass(frozen=True)
class Table:
    cells: Cells
    lines: Sequence[TextLine]
    """One for each row."""
    facts: Facts
    row_labels: Labels | None = None
    notes: tuple[str, ...] = ()
    """What was done with whatever could have been cells, and is not among them."""
    margins: tuple[str, ...] = ()
    """The symbols that were left out along a side, and could have been cells there."""
    stated: Legend = field(default_factory=dict)
    """What the format or the user says of the symbols."""
    guesses: Legend = field(default_factory=dict)
    """What the others are taken to mean."""

    @cached_property
    def symbols(self) -> Counter[str]:
        return Counter(chain(*self.cells))

    @cached_property
    def legend(self) -> Legend:
        meanings = {s: self.guesses.get(s) or stated_for(s, self.stated) for s in sorted(self.symbols)}
        return {symbol: meaning for symbol, meaning in meanings.items() if meaning}

    @property
    def width(self) -> int:
        return len(self.cells[0])

    @property
    def gaps(self) -> list[int]:
        """The rows with more room above them than others have, unless labels or a size show one board."""
        steps = [below.number - above.number for above, below in pairwise(self.lines)]
        start = 2 if "|" in self.lines[0].text else 1  # A Markdown table has a rule under its first row.
        wide = [at for at, step in enumerate(steps, 1) if at >= start and step > max(min(steps), 1)]
        return [] if self.row_labels or self.facts.rows else wide

    @property
    def words(self) -> str:
        """Sentences on how it was read, or nothing if it was as minewise writes it."""
        notes = [f"read {read}", *self.notes] if (read := legend_in_words(self.legend)) else self.notes
        return " ".join(f"{note[0].upper()}{note[1:]}." for note in notes)

    def spelt(self, characters: Mapping[str, str]) -> tuple[str, ...]:
        """A string per row, with those characters for their symbols."""
        return tuple("".join(map(characters.get, row, row)) for row in self.cells)

    def stray(self) -> FormatError:
        """Blames the symbol that is least likely to be a cell."""
        by_rarity = [symbol for symbol, _ in reversed(self.symbols.most_common())]
        symbol = min(
            by_rarity, key=lambda s: (s.upper() in CUSTOMARY, s != SPACE, not s.isalpha(), s.isdigit())
        )
        line = next(line for line, row in zip(self.lines, self.cells, strict=True) if symbol in row)
        named = quoted(symbol) if symbol.strip() else "a blank"
        return UnknownSymbolError(f"line {line.number}: {named} is not a cell, or it is not clear which kind")


def find_tables(lines: Sequence[TextLine], given: Legend) -> list[Table]:
    """Each way to see one board in the text, and at least one. The user has `given` some of its symbols."""
    *earlier, printed = printed_boards(lines) or [[]]
    tables, errors = list[Table](), list[FormatError]()
    for text, mark in uncommented(printed or lines, given):
        try:
            sheet = Sheet(unwrapped(text), frozenset(map(str.upper, given)))
            found = _tables(sheet, 1 if printed else _FEWEST_LABELS)
            tables += [_in_comment(table, mark, lines) for table in found] if mark else found
        except FormatError as error:
            errors.append(error)
    if not tables:
        raise errors[0]
    if not printed:
        return tables
    table = max(tables, key=lambda table: (bool(table.row_labels), len(table.cells), table.width))
    notes = ("took the last board of the game",) if earlier else ()
    return [replace(table, notes=notes, stated=_own_legend(printed, table.symbols))]


def _in_comment(table: Table, mark: str, lines: Sequence[TextLine]) -> Table:
    header = table.facts.line
    if numbers_in(header.text) == [table.facts.mines] and header not in lines:
        raise header.error("a lone number in a comment is no total: write mines: N")
    is_like_a_cell = any(mark in line.text.split() for line in table.lines if not {*",;|"} & {*line.text})
    notes = (*table.notes, f"took {mark} for a comment mark")
    return replace(table, notes=notes, margins=(*table.margins, *[mark] * is_like_a_cell))


def _tables(sheet: Sheet, fewest_labels: int) -> list[Table]:
    tables, errors = list[Table](), list[FormatError]()
    for top, end in product(*sheet.possible_ends()):
        for whole in _rectangles(sheet, top, end):
            for table in (whole, *_inside_margins(whole, sheet)):
                try:
                    tables += _explained(table, sheet, top, end, fewest_labels)
                except FormatError as error:
                    errors.append(error)
    if not tables:
        raise errors[0] if errors else sheet.why_ragged()
    return tables


def _rectangles(sheet: Sheet, top: int, end: int) -> Iterator[Table]:
    """The ways to cut those lines into rows of one width."""
    rows = sheet.body[top:end]
    if not (filled := [row for row in rows if not row.text.isspace()]):
        return
    for labels, rests in without_row_labels([row.text for row in filled]):
        heading = sheet.body[top - 1].text[labels.room :] if top else ""
        for cells in cuttings(rests, sheet.given, heading):
            yield Table(cells, filled, sheet.facts, labels)
    for cells in cuttings([row.text for row in rows], sheet.given):
        yield Table(cells, rows if len(cells) == len(rows) else filled, sheet.facts)


def _inside_margins(table: Table, sheet: Sheet) -> Iterator[Table]:
    """Less the rows and outer columns of one symbol that could be spare cells, an indent or a frame."""
    first, last = table.lines[0], len(table.cells) - 1
    for symbol in sorted(table.symbols.keys() & {BLANK, SPACE, *"-_=#"}):
        drawn = [at for at, row in enumerate(table.cells) if {*row} == {symbol}]
        rows = [at for at in range(last + 1) if at not in drawn]
        cols = [at for at, col in enumerate(zip(*table.cells, strict=True)) if {*col} != {symbol}]
        if not rows or symbol.strip() in sheet.given:
            continue
        is_a_cell = any(symbol in table.cells[at][cols[0] : cols[-1] + 1] for at in rows)
        is_barred = "|" in first.text
        if symbol.strip():
            is_underline = drawn == [0] and symbol in "-=" and first.number > sheet.start
            is_frame = (is_underline or drawn == [0, last]) and symbol * 2 in first.text
            is_spare = not is_a_cell and (is_frame or (is_barred and drawn == [1] and symbol == "-"))
        else:
            is_padded = symbol == SPACE and cols[0] and cols[-1] < table.width - 1
            is_spare = not is_barred or is_padded or (drawn == [0] and not is_a_cell)
            rows = [*range(rows[0], rows[-1] + 1)] if is_a_cell else rows
        cells = [table.cells[at][cols[0] : cols[-1] + 1] for at in rows]
        if is_spare and cells != table.cells:
            note = f"took {symbol} for a frame" if symbol.strip() else EMPTY_CELLS
            margins = (symbol,) if symbol == BLANK or is_barred else ()
            yield replace(
                table, cells=cells, lines=[table.lines[at] for at in rows], notes=(note,), margins=margins
            )


def _explained(table: Table, sheet: Sheet, top: int, end: int, fewest_labels: int) -> Iterator[Table]:
    """The table with what the lines around it say, unless one of them must be a row."""
    height, width, notes, row = len(table.cells), table.width, list(table.notes), table.lines[0]
    grid_for(height, width)
    above, has_heading, header, passed = sheet.body[:top], False, list[TextLine](), []
    for line in above + sheet.body[end:]:
        labels, numbers = column_labels(line.text), numbers_in(line.text)
        is_size = sorted(numbers[:2]) == sorted([height, width])
        is_header = is_size or not sheet.is_as_long(line, row, table.symbols)
        if line.text.isspace() and len(line.text) != len(row.text):
            continue
        if labels and are_labels(labels, table.row_labels, width, fewest_labels):
            has_heading = True
        elif numbers and line in above and is_header:
            header.append(line)
        elif (header and numbers == [0, 0]) or sheet.is_remark(line, table.symbols, row, width):
            passed.append(line)  # Two zeros end a kata's input.
        else:
            return
    if table.row_labels and not (has_heading or table.row_labels.pass_with(fewest_labels)):
        return
    if sides := [side for side, has in (("rows", table.row_labels), ("columns", has_heading)) if has]:
        notes.append(f"left out the labels of the {' and '.join(sides)}")
    others = sheet.others(table.symbols, row, width)
    header = header or [line for line in others if numbers_in(line.text)[:2] == [height, width]][:1]
    if numbered := sorted({line.number for line in passed + others} - {line.number for line in header}):
        notes.append(f"left out line{'s' * (len(numbered) > 1)} {', '.join(map(str, numbered))}")
    for facts, told in table.facts.with_header(header, height, width):
        facts.check(height, width)
        yield replace(table, facts=facts, notes=(*told, *notes))


def _own_legend(board: Sequence[TextLine], symbols: Collection[str]) -> Legend:
    """Nothing if it has other symbols than the typed games print, since it then only looks like theirs."""
    is_classic = any("|" in line.text for line in board)
    legend = {"_": COVERED, SPACE: ZERO} if is_classic else {"#": COVERED, ".": ZERO}
    is_ours = is_classic or "#" in symbols or "left" in board[-1].text
    return legend if is_ours and {*legend, *NUMBERS, "F", "*"}.issuperset(symbols) else {}

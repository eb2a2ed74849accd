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
from minewise.formats.notation.cutting import Cells, by_place, by_punctuation
from minewise.formats.notation.labels import Labels, are_labels, column_labels, without_row_labels
from minewise.formats.notation.literals import unwrapped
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

_PADDING = {BLANK, SPACE, "$"}
_FRAMES = set("-_=#")


@dataclass(frozen=True)
class Table:
    cells: Cells
    lines: Sequence[TextLine]
    """One for each row."""
    facts: Facts
    row_labels: Labels | None = None
    notes: tuple[str, ...] = ()
    """What was done with whatever could have been cells, and is not among them."""
    doubt: int = 0
    """Of tables that fit equally well, the one with the least is meant."""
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
            by_rarity, key=lambda s: (s.upper() in CUSTOMARY, not s.isalpha(), s != SPACE, s.isdigit())
        )
        line = next(line for line, row in zip(self.lines, self.cells, strict=True) if symbol in row)
        named = quoted(symbol) if symbol.strip() else "a blank"
        return UnknownSymbolError(f"line {line.number}: {named} is not a cell, or it is not clear which kind")


def find_tables(lines: Sequence[TextLine], given: Legend, *, fewest_labels: int) -> list[Table]:
    """Each way to see one board in the text, and at least one. The user has `given` some of its symbols.

    With nothing else to show it, numbers that count up are labels only if there are `fewest_labels`.
    """
    *earlier, printed = printed_boards(lines) or [[]]
    sheet = Sheet(unwrapped(printed or lines), frozenset(map(str.upper, given)))
    tables, errors = list[Table](), list[FormatError]()
    for top, end in product(*sheet.possible_ends()):
        for whole in _rectangles(sheet, top, end):
            for table in (whole, *_unframed(whole, sheet)):
                try:
                    tables += _explained(table, sheet, top, end, 1 if printed else fewest_labels)
                except FormatError as error:
                    errors.append(error)
    if not tables:
        raise errors[0] if errors else sheet.why_ragged()
    if not printed:
        return tables
    table = max(tables, key=lambda table: (bool(table.row_labels), len(table.cells), -table.doubt))
    notes = ("took the last board of the game",) if earlier else ()
    return [replace(table, notes=notes, stated=_own_legend(printed, table.symbols))]


def _rectangles(sheet: Sheet, top: int, end: int) -> Iterator[Table]:
    """The ways to cut those lines into rows of one width. To take spaces for cells drops least."""
    rows = sheet.body[top:end]
    if not (filled := [row for row in rows if not row.text.isspace()]):
        return
    labels, rests = without_row_labels([row.text for row in filled])
    if labels:
        for cells in by_punctuation(rests, sheet.given):
            yield Table(cells, filled, sheet.facts, labels)
        for cells in by_place(rests, heading=sheet.body[top - 1].text[labels.room :] if top else ""):
            yield Table(cells, filled, sheet.facts, labels, doubt=-1)
    if not (labels and labels.is_sure):
        for cells in by_punctuation([row.text for row in filled], sheet.given):
            yield Table(cells, filled, sheet.facts)
        for cells in by_place([row.text for row in rows]):
            yield Table(cells, rows, sheet.facts, doubt=-1)


def _unframed(table: Table, sheet: Sheet) -> Iterator[Table]:
    """Without the outer rows and columns that are all of one symbol, if the other cells do not have it."""
    height, first = len(table.cells), table.lines[0]
    for symbol in sorted(table.symbols.keys() & (_PADDING | _FRAMES) - sheet.given):
        rows = [at for at, row in enumerate(table.cells) if {*row} != {symbol}] or [0]
        cols = [at for at, col in enumerate(zip(*table.cells, strict=True)) if {*col} != {symbol}] or [0]
        is_markdown = "|" in first.text and rows[:2] == [0, 2]
        rows = [at for at in range(rows[0], rows[-1] + 1) if not (is_markdown and at == 1)]
        cells = [table.cells[at][cols[0] : cols[-1] + 1] for at in rows]
        if cells == table.cells or (symbol != SPACE and symbol in chain(*cells)):
            continue
        unframed = replace(table, cells=cells, lines=[table.lines[at] for at in rows], doubt=table.doubt + 1)
        is_comment = symbol == "#" and cols[0] == 1
        if symbol in _PADDING:
            yield replace(unframed, notes=("left out the empty cells around it",))
        elif (len(rows) < height or is_comment) and height - len(rows) < 3 and max(rows[0], cols[0]) < 2:
            # An unbroken line on both sides, or under a title, is as likely a frame as a row.
            is_underline = symbol in "-=" and first.number > sheet.start
            is_drawn = rows[0] == 1 and symbol * 2 in first.text and (rows[-1] < height - 1 or is_underline)
            yield replace(unframed, notes=(f"took {symbol} for a frame",), doubt=unframed.doubt - is_drawn)


def _explained(table: Table, sheet: Sheet, top: int, end: int, fewest_labels: int) -> Iterator[Table]:
    """The table with what the lines around it say, unless one of them must be a row."""
    height, width, doubt, notes = len(table.cells), table.width, table.doubt, list(table.notes)
    grid_for(height, width)
    above, has_heading, header, passed = sheet.body[:top], False, list[TextLine](), []
    for line in above + sheet.body[end:]:
        labels, numbers = column_labels(line.text), numbers_in(line.text)
        is_as_wide = sum(cell != BLANK or cell in table.symbols for cell in sheet.cut(line)) == width
        has_size = header and len(numbers_in(header[0].text)) > 1
        ends_a_kata = numbers and has_size and (not is_as_wide or numbers == [0, 0])
        if line.text.isspace():
            doubt += 1
        elif labels and are_labels(labels, table.row_labels, width, fewest_labels):
            has_heading = True
            if table.row_labels and len(labels.names) == width:
                doubt = table.doubt - 1  # Labels along both sides are no accident.
        elif numbers and line in above and (not is_as_wide or numbers[:2] == [height, width]):
            header.append(line)
        elif ends_a_kata or sheet.is_remark(line, table.symbols, width):
            passed.append(line)
        else:
            return
    if table.row_labels and not (has_heading or table.row_labels.pass_with(fewest_labels)):
        return
    if sides := [side for side, has in (("rows", table.row_labels), ("columns", has_heading)) if has]:
        notes.append(f"left out the labels of the {' and '.join(sides)}")
    others = sheet.others(table.symbols, width)
    header = header or [line for line in others if numbers_in(line.text)[:2] == [height, width]][:1]
    if numbered := sorted({line.number for line in passed + others} - {line.number for line in header}):
        notes.append(f"left out line{'s' * (len(numbered) > 1)} {', '.join(map(str, numbered))}")
    for facts, told in table.facts.with_header(header, height, width):
        facts.check(height, width)
        yield replace(table, facts=facts, notes=(*told, *notes), doubt=doubt)


def _own_legend(board: Sequence[TextLine], symbols: Collection[str]) -> Legend:
    """Nothing if it has other symbols than the typed games print, since it then only looks like theirs."""
    is_classic = any("|" in line.text for line in board)
    legend = {"_": COVERED, SPACE: ZERO} if is_classic else {"#": COVERED, ".": ZERO}
    is_ours = is_classic or "#" in symbols or "left" in board[-1].text
    return legend if is_ours and {*legend, *NUMBERS, "F", "*"}.issuperset(symbols) else {}

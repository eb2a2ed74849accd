"""Positions, as people write them. Custom suggests what each symbol means, and the numbers decide."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise
from typing import NamedTuple, SupportsIndex

from minewise.errors import BoardError, FormatError, IsLayoutError, MinewiseError, PictureError
from minewise.formats.named import read_named, section
from minewise.formats.notation.choice import candidates, check_agreed, unbeaten
from minewise.formats.notation.sheet import SEVERAL_BOARDS
from minewise.formats.notation.symbols import (
    COVERED,
    CUSTOMARY,
    FLAG,
    IN_A_POSITION,
    MINE,
    SPACE,
    ZERO,
    Legend,
    is_usual,
    rarity,
)
from minewise.formats.notation.table import Table, find_tables
from minewise.formats.plain import read_grid
from minewise.formats.text import TextLine, grid_for, read_lines
from minewise.pictures import is_picture
from minewise.rules.excerpt import Excerpt, Side
from minewise.rules.grid import coordinates
from minewise.rules.position import Position
from minewise.rules.size import MAX_SIDE, as_integer
from minewise.solver.analysis import analyse_excerpt
from minewise.solver.logic import deduce, plainly_unmet
from minewise.words import counted

Observation = Iterable[Iterable[SupportsIndex]]

_IS_LAYOUT = "it looks like a layout, not a position"
_MINE_FILE = dict.fromkeys("H?M", COVERED)
_OBSERVED: dict[int | None, str] = dict(enumerate("H012345678", -1))
_ZEROS, _COVERED = (str.maketrans("012345678HF", bits) for bits in ("10000000000", "00000000011"))
_LARGEST_COUNTED = 2500
"""Cells. On a larger board, a reading counts as possible unless cheap logic refutes it."""
_MOST_COUNTED = 8


class FoundPosition(NamedTuple):
    excerpt: Excerpt
    table: Table
    unmet: int
    """How many of its numbers plainly touch too few covered cells, or too many flags."""

    @property
    def words(self) -> str:
        return self.table.words


def parse_position(text: str | bytes | Observation, *, mines: int | None = None) -> Position:
    """Read a position in any notation, a screenshot, or rows of ints. `mines` is the total, if not stated."""
    if isinstance(text, bytes) and is_picture(text):
        excerpt = _pictured(text, mines)
    elif isinstance(text, str | bytes):
        excerpt = read_position(text, mines).excerpt
    else:
        excerpt = _observed(text, mines)
    if excerpt.mines is None:
        raise FormatError("the position does not state its mine total")
    return excerpt.position


def _pictured(data: bytes, mines: int | None) -> Excerpt:
    from minewise.pictures.reading import read_picture

    excerpt = read_picture(data).excerpt
    if excerpt.doubtful:
        raise PictureError(
            f"the picture leaves {', '.join(map(coordinates, sorted(excerpt.doubtful)))} in doubt"
        )
    return replace(excerpt, mines=excerpt.total if mines is None else mines, continues=frozenset())


def _observed(rows: Observation, mines: int | None) -> Excerpt:
    most = MAX_SIDE + 1
    try:
        lines = ["".join(_OBSERVED[as_integer(n)] for n in islice(row, most)) for row in islice(rows, most)]
    except (TypeError, KeyError):
        raise FormatError("expected text or bytes, or rows of ints from -1 (covered) to 8") from None
    if len({*map(len, lines)}) > 1:
        raise FormatError("the rows are not all of one length")
    grid_for(len(lines), len(lines[0]) if lines else 0)
    return Excerpt(tuple(lines), mines)


def read_position(
    text: str | bytes,
    mines: int | None = None,
    continues: frozenset[Side] = frozenset(),
    symbols: Legend | None = None,
    *,
    trusts_flags: bool = False,
) -> FoundPosition:
    lines = read_lines(text)
    if _is_named(lines):
        raise IsLayoutError(_IS_LAYOUT)
    tables = _tables(lines, symbols or {})
    try:
        found = _likeliest(tables, Excerpt((), mines, continues, trusts_flags))
        excerpt, table, _ = found[0]
        if len(found) > 1 and _fits(excerpt, trusts_flags=False):
            check_agreed([(_answer(each.excerpt), each.table) for each in found])
        if table.gaps and not _is_one_board(excerpt, table.gaps):
            raise table.lines[table.gaps[0]].error(SEVERAL_BOARDS)
    except MinewiseError:
        _refuse_layout(lines)
        raise
    is_finished = "*" in table.guesses and not continues
    if is_finished and table.stated.get("_") == COVERED and not symbols:  # It is the classic game's board.
        raise table.lines[0].error("the mines are showing, so this game is over")
    if not table.stated and (
        is_finished or not excerpt.position.numbers or plainly_unmet(excerpt.position, 0)
    ):
        _refuse_layout(lines)
    return found[0]


def is_position(lines: Sequence[TextLine]) -> bool:
    """Whether it reads as one that has covered cells, and a total or numbers that could be true."""
    try:
        excerpt = _likeliest(_tables(lines, {}), Excerpt(()))[0].excerpt
    except MinewiseError:
        return False
    position = excerpt.position
    is_unopened = excerpt.mines and not position.opened and not position.flags
    has_numbers = position.numbers and not plainly_unmet(position, 0)
    return bool(is_unopened or (has_numbers and position.covered ^ position.flags))


def _tables(lines: Sequence[TextLine], given: Legend) -> list[Table]:
    tables = find_tables(section(lines, "view"), given)
    return [
        replace(t, stated={**(_MINE_FILE if t.facts.is_mine_file else t.stated), **given}) for t in tables
    ]


def _likeliest(tables: Sequence[Table], options: Excerpt) -> list[FoundPosition]:
    """Those with the fewest flags come first. `options` lacks only its cells."""
    found = unbeaten(candidates(tables, IN_A_POSITION, partial(_with_cells, options)), _plain_objections)
    found = unbeaten(sorted(found, key=_rarity)[:_MOST_COUNTED], _misfit)
    found = unbeaten(found, _rarity, _has_unopened_zero, _has_two_covers)
    return sorted(found, key=lambda each: each.excerpt.position.flags.bit_count())


def _with_cells(options: Excerpt, table: Table) -> FoundPosition:
    """Raises if its total cannot be, or if it goes against custom with too little to show for it."""
    cells, facts, guesses = table.spelt(table.legend), table.facts, table.guesses
    stated = facts.mines if facts.mines_left is None else facts.mines_left + "".join(cells).count(FLAG)
    if stated is not None and options.mines is not None and as_integer(options.mines) != stated:
        raise facts.line.error(f"the file says {counted(stated, 'mine')}, but another total was given")
    mines = options.mines if stated is None else stated
    excerpt = replace(options, cells=cells, mines=mines, is_sized=bool(facts.rows or facts.cols))
    try:
        unmet = plainly_unmet(excerpt.position, excerpt.position.flags).bit_count()
    except BoardError as error:
        raise error if stated is None else facts.line.error(str(error)) from None
    # Flags that look like covered cells must at least be fewer than the covered cells.
    odd_flags = sum(table.symbols[s] for s in guesses if guesses[s] == FLAG and is_usual(s, COVERED))
    is_far_fetched = odd_flags and rarity(guesses) and odd_flags >= "".join(cells).count(COVERED)
    is_unheard_of = guesses.get(SPACE) == COVERED or not CUSTOMARY.issuperset(map(str.upper, guesses))
    if is_far_fetched or (unmet and is_unheard_of):
        raise table.stray()
    return FoundPosition(excerpt, table, unmet)


def _plain_objections(found: FoundPosition) -> tuple[int, ...]:
    """A mistyped number must not turn the zeros into one more kind of covered cell, so that comes first."""
    meanings, guesses = list(found.table.legend.values()), found.table.guesses
    is_doubled = any(s != "0" and is_usual(s, ZERO) and meanings.count(guesses[s]) > 1 for s in guesses)
    return is_doubled, found.unmet


def _misfit(found: FoundPosition) -> int:
    """One in which every flag can be right beats one in which some cannot."""
    return 0 if _fits(found.excerpt, trusts_flags=True) else 2 - _fits(found.excerpt, trusts_flags=False)


def _rarity(found: FoundPosition) -> int:
    return rarity(found.table.guesses)


def _has_two_covers(found: FoundPosition) -> bool:
    return [*found.table.legend.values()].count(COVERED) > 1


def _has_unopened_zero(found: FoundPosition) -> bool:
    """In a real game a zero opens its neighbours, though a board that was made up need not heed that."""
    cells, grid = found.excerpt.cells, found.excerpt.grid
    zeros, covered = (grid.from_lines(row.translate(bits) for row in cells) for bits in (_ZEROS, _COVERED))
    return bool(grid.around(zeros) & covered)


def _fits(excerpt: Excerpt, *, trusts_flags: bool) -> bool:
    try:
        position = excerpt.position
        if position.size.area <= _LARGEST_COUNTED:
            analyse_excerpt(replace(excerpt, trusts_flags=trusts_flags))
        else:
            deduce(position, trusted=position.flags * trusts_flags)
    except MinewiseError:
        return False
    return True


def _answer(excerpt: Excerpt) -> tuple[object, ...]:
    """What is the same for readings that give the same chances."""
    cells = "\n".join(excerpt.cells)
    return excerpt.total, cells if excerpt.trusts_flags else cells.replace(FLAG, COVERED)


def _is_one_board(whole: Excerpt, gaps: Sequence[int]) -> bool:
    """Whether its empty lines are only spacers: the whole fits, and some part of it is no board alone."""
    parts = [whole.cells[start:end] for start, end in pairwise([0, *gaps, len(whole.cells)])]
    are_boards = all(
        len(part) > 1 and _fits(Excerpt(part, None, whole.continues), trusts_flags=False) for part in parts
    )
    return not are_boards and _fits(whole, trusts_flags=True)


def _is_named(lines: Sequence[TextLine]) -> bool:
    try:
        return bool(read_named(lines))
    except FormatError:  # A row such as `1x2#` only starts like a share code.
        return False


def _refuse_layout(lines: Sequence[TextLine]) -> None:
    try:
        guesses = read_grid(lines, {}).table.guesses
    except MinewiseError:
        return
    # Two marks could be a covered cell and a flag, and so could one that is seldom a mine.
    marks = [symbol for symbol in guesses if guesses[symbol] == MINE or is_usual(symbol, MINE)]
    if len(marks) < 2 and all(is_usual(symbol, MINE) for symbol in marks):
        raise IsLayoutError(_IS_LAYOUT)

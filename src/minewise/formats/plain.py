"""Layouts as grids: a line per row, with a symbol for a mine, and perhaps the numbers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from minewise.formats.board import playable
from minewise.formats.named import section
from minewise.formats.notation.choice import candidates, check_agreed, unbeaten
from minewise.formats.notation.sheet import SEVERAL_BOARDS
from minewise.formats.notation.symbols import IN_A_LAYOUT, MINE, NUMBERS, SAFE, Legend, rarity
from minewise.formats.notation.table import EMPTY_CELLS, Table, find_tables
from minewise.formats.text import TextLine
from minewise.rules.grid import grid_of
from minewise.rules.layout import Layout
from minewise.words import counted

_FROM_BITS = str.maketrans("10", "*.")
_AFTER_A_LOSS = {"F": MINE, "?": MINE, "M": MINE, "H": SAFE, "0": SAFE}
"""What JSMinesweeper then saves in a `.mine` file."""
_MISFIT = "the numbers do not fit the mines: is the board complete?"


class FoundLayout(NamedTuple):
    layout: Layout
    table: Table
    proof: int
    """How many numbers bear it out: all that it has, or -1 if it has only some."""


def write_grid(layout: Layout) -> str:
    return "".join(line.translate(_FROM_BITS) + "\n" for line in layout.grid.lines(layout.mines))


def read_grid(lines: Sequence[TextLine], given: Legend) -> FoundLayout:
    tables = find_tables(section(lines, "real"), given)
    first, symbols = tables[0], {symbol.upper() for table in tables for symbol in table.symbols}
    if "_" in first.stated and symbols & {"_", "F"}:
        raise first.lines[0].error("this game is not over, so its board does not show the mines")
    stated = _AFTER_A_LOSS if first.facts.is_mine_file and symbols & {"?", "M"} else {}
    # A 1 is a mine only among 0s, with nothing around them that could be covered cells.
    bits = {"1": MINE} if symbols.isdisjoint("#-_") and given.get("0") != MINE else {}
    tables = [replace(t, stated={**(bits if {*t.symbols} == {*"01"} else stated), **given}) for t in tables]
    found = candidates(tables, IN_A_LAYOUT, _with_mines)
    found = unbeaten(found, lambda each: (-each.proof, rarity(each.table.guesses)))
    check_agreed([(each.layout, each.table) for each in found])
    return found[0]


def _with_mines(table: Table) -> FoundLayout:
    """Raises unless the numbers and the header agree with the mines."""
    grid, facts, guesses = grid_of(len(table.cells), table.width), table.facts, table.guesses
    bits = table.spelt({symbol: "01"[table.legend.get(symbol) == MINE] for symbol in table.symbols})
    layout = playable(grid, grid.from_lines(bits))
    numbers = NUMBERS & table.symbols.keys() - table.legend.keys()
    for line, row, counts in zip(table.lines, table.cells, grid.lines(layout.numbers), strict=True):
        if any(cell != count for cell, count in zip(row, counts, strict=True) if cell in numbers):
            raise line.error(_MISFIT)
    shown = sum(map(table.symbols.__getitem__, numbers))
    is_complete = shown == (layout.safe ^ layout.blanks).bit_count()
    if not is_complete:  # Then only custom can vouch for the symbols.
        mines = {symbol.upper() for symbol in guesses if guesses[symbol] == MINE}
        if len(mines) > 1 or mines & {"F", "⚑"}:
            raise table.stray()
        # A symbol for a zero, beside another for cells that have no number, is the sign of a position.
        if shown and ("0" in guesses or len(guesses) - len(mines) > 1 or rarity(guesses)):
            raise table.lines[0].error(_MISFIT)
    if table.gaps and EMPTY_CELLS not in table.notes:
        raise table.lines[table.gaps[0]].error(SEVERAL_BOARDS)
    if facts.mines not in (None, count := layout.size.mines):
        raise facts.line.error(f"it says {counted(facts.mines or 0, 'mine')}, but the board has {count}")
    return FoundLayout(layout, table, shown if is_complete else -min(shown, 1))

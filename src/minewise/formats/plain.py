"""Layouts as grids: a line per row, with one symbol for a mine."""

from __future__ import annotations

from collections.abc import Sequence

from minewise.errors import counted
from minewise.formats.board import playable
from minewise.formats.grids.finder import Wanted
from minewise.formats.grids.table import Table, find_table
from minewise.formats.symbols import MINES_IN_A_LAYOUT, NUMBERS, SAFE_IN_A_LAYOUT
from minewise.formats.text import Line
from minewise.rules.grid import grid_of
from minewise.rules.layout import Layout

_FROM_BITS = str.maketrans("10", "*.")
_MINES_AFTER_A_LOSS = frozenset("F?M")
"""In a `.mine` file, these are together the mines of a game that JSMinesweeper saved after a loss."""


def write_grid(layout: Layout) -> str:
    return "".join(line.translate(_FROM_BITS) + "\n" for line in layout.grid.lines(layout.mines))


def read_grid(lines: Sequence[Line]) -> Layout:
    table = find_table(lines, Wanted.LAYOUT)
    symbols, header = table.symbols.keys(), table.header
    if table.is_classic and (row := next((r for r in table.rows if {"_", "F"} & {*r.cells}), None)):
        raise row.line.error("this game is not over, so its board does not show the mines")
    if header.is_mine_file and symbols & {"?", "M"}:
        mines, safe = _MINES_AFTER_A_LOSS, SAFE_IN_A_LAYOUT | {"H"}
    else:
        mines, safe = frozenset([_mine_among(table)]), SAFE_IN_A_LAYOUT
    table.check(mines | safe | NUMBERS, f"{' or '.join(sorted(mines)).lower()} is a mine, . is safe")
    grid = grid_of(len(table.rows), len(table.rows[0].cells))
    layout = playable(
        grid, grid.from_lines(table.spelt({symbol: "01"[symbol in mines] for symbol in symbols}))
    )
    if symbols & NUMBERS - mines:
        _check_numbers(table, layout)
    if header.mines not in (None, layout.size.mines):
        raise header.line.error(
            f"it says {counted(header.mines or 0, 'mine')}, but the board has {layout.size.mines}"
        )
    return layout


def _mine_among(table: Table) -> str:
    """A 1 is a mine only among 0s."""
    candidates = MINES_IN_A_LAYOUT if table.symbols.keys() <= {"0", "1"} else MINES_IN_A_LAYOUT[:-1]
    return next((symbol for symbol in candidates if symbol in table.symbols), "*")


def _check_numbers(table: Table, layout: Layout) -> None:
    """A board whose numbers do not fit was cut short, or is a position, with mines that it does not show.

    So is one with a symbol for a zero and another for cells that have no number, though they touch a mine.
    """
    blanks = table.symbols.keys() & SAFE_IN_A_LAYOUT
    stated = NUMBERS | (blanks if len(blanks) > 1 and not table.header.is_mine_file else {"0"})
    for row, numbers in zip(table.rows, layout.grid.lines(layout.numbers), strict=True):
        for cell, number in zip(row.cells, numbers, strict=True):
            if cell in stated and number != (cell if cell in NUMBERS else "0"):
                raise row.line.error("the numbers do not fit the mines: is the board complete?")

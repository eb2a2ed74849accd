"""Boards as lines of text."""

from __future__ import annotations

from collections.abc import Collection

import click

from minewise.formats.labelled import POINTER, write_labelled
from minewise.presentation.labels import column_labels
from minewise.rules.grid import Cell, Digits, Grid
from minewise.rules.position import COVERED, FLAG
from minewise.rules.view import symbols
from minewise.text.console import use_colour

LEGEND = "# is covered, F is a flag, and . is an open cell with no mine around it."
LOSS_LEGEND = "X is the mine that went off, * is another mine, and ! is a wrong flag."

_CLASSIC = str.maketrans({COVERED: "_", "0": " "})
_LETTERED = str.maketrans({COVERED: "#", "0": "."})

_COLOURS = dict(
    zip("1234567", ["bright_blue", "green", "bright_red", "magenta", "red", "cyan", "yellow"], strict=True)
)
_LOOKS = {symbol: click.style(symbol, fg=colour, bold=True) for symbol, colour in _COLOURS.items()} | {
    FLAG: click.style(FLAG, fg="bright_yellow", bold=True),
    ".": click.style(".", dim=True),
}


def classic_board(grid: Grid, board: Digits, highlights: Collection[Cell] = ()) -> str:
    rows = [list(row.translate(_CLASSIC)) for row in symbols(grid, board)]
    if not use_colour():
        return write_labelled(rows, highlights)
    for row, col in highlights:
        rows[row][col] = click.style(rows[row][col], reverse=True)
    return write_labelled(rows)


def lettered_board(
    grid: Grid,
    board: Digits,
    *,
    cursor: Cell | None = None,
    highlights: Collection[Cell] = (),
    tint: str | None = None,
) -> str:
    """The board with letters above it and numbers beside it. A `tint` is one colour for all of it."""
    colour = use_colour()
    margin = len(str(grid.rows))
    lines = [
        f"{'':{margin}}  {' '.join(line)}".rstrip() for line in column_labels(range(grid.cols), grid.cols)
    ]
    for row, line in enumerate(symbols(grid, board)):
        plain = line.translate(_LETTERED)
        cells = [_LOOKS.get(symbol, symbol) for symbol in plain] if colour and not tint else list(plain)
        gaps = [" "] * (grid.cols + 1)
        for col in (col for at_row, col in highlights if at_row == row):
            if colour:
                cells[col] = click.style(plain[col], reverse=True, bold=True)
            else:
                gaps[col] = POINTER
        if cursor and cursor[0] == row:
            col = cursor[1]
            if colour:
                ground = "red" if line[col] in (COVERED, FLAG) else "blue"
                cells[col] = click.style(plain[col], fg="bright_white", bg=ground, bold=True)
            else:
                gaps[col : col + 2] = "[]"
        body = "".join(map(str.__add__, gaps, [*cells, ""]))
        lines.append(f"{row + 1:{margin}} {body}".rstrip())
    return "\n".join(click.style(line, fg=tint) if colour and tint else line for line in lines)

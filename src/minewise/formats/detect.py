"""Telling the layout formats apart by their content."""

import re

from minewise.errors import FormatError, IsPositionError
from minewise.formats.board import Board
from minewise.formats.mbf import has_mbf_length, read_mbf
from minewise.formats.named import read_named
from minewise.formats.notation.symbols import Legend
from minewise.formats.plain import read_grid
from minewise.formats.replays.detect import read_replay, reader_for
from minewise.formats.text import check_contents, decode, read_lines

_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")


def read_board(data: str | bytes, name: str = "") -> Board:
    """Read a share code, a grid, another program's board, or a replay with its first cell."""
    return find_board(data, name, {})[0]


def find_board(data: str | bytes, name: str, symbols: Legend) -> tuple[Board, str]:
    """The board, and sentences on how its grid was read. `name` is the file's."""
    if isinstance(data, bytes) and reader_for(data, name):
        game = read_replay(data, name).replay.end
        first = game.first if game.first and not game.dealt_layout.is_mine(game.first) else None
        return Board(game.dealt_layout, first), ""
    check_contents(data)
    text = decode(data)
    if isinstance(data, bytes) and (has_mbf_length(data) or _CONTROL.search(text)):
        try:
            return Board(read_mbf(data)), ""
        except FormatError:
            if _CONTROL.search(text):  # Otherwise it is text that happens to have that length.
                raise
    lines = read_lines(text)
    if board := read_named(lines):
        return board, ""
    try:
        layout, table, _ = read_grid(lines, symbols)
    except FormatError:
        from minewise.formats.positions import is_position  # It needs the solver, which is slow to load.

        if not symbols and is_position(lines):
            raise IsPositionError("it is a position, which holds no layout") from None
        raise
    return Board(layout), table.words

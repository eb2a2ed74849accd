"""Telling the layout formats apart by their content."""

from __future__ import annotations

import re

from minewise.errors import FormatError, IsPositionError
from minewise.formats.board import Board
from minewise.formats.code import looks_like_code, read_code
from minewise.formats.mbf import has_mbf_length, read_mbf
from minewise.formats.plain import read_grid
from minewise.formats.replays.detect import read_replay, reader_for
from minewise.formats.text import check_contents, decode, read_lines

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def read_board(data: str | bytes, name: str = "") -> Board:
    """Read a share code, a grid, an `.mbf` file, or a replay with its first cell. `name` is the file's."""
    if isinstance(data, bytes) and reader_for(data, name):
        game = read_replay(data, name).replay.end
        first = game.first if game.first and not game.dealt_layout.is_mine(game.first) else None
        return Board(game.dealt_layout, first)
    check_contents(data)
    if isinstance(data, str):
        return _read_text(data)
    if has_mbf_length(data):
        try:
            return Board(read_mbf(data))
        except FormatError:
            if _is_binary(data):  # Otherwise it is text that happens to have that length.
                raise
    elif _is_binary(data):
        return Board(read_mbf(data))
    return _read_text(data)


def _is_binary(data: bytes) -> bool:
    try:
        text = decode(data)
    except FormatError:
        return not data.startswith((b"\xff\xfe", b"\xfe\xff"))
    return bool(_CONTROL.search(text))


def _read_text(data: str | bytes) -> Board:
    lines = read_lines(data)
    texts = [line.text for line in lines]
    if starts := [place for place, text in enumerate(texts) if looks_like_code(text)]:
        if len(starts) > 1:
            raise lines[starts[1]].error("this is a second share code: a file holds one board")
        try:
            return read_code("".join(texts[starts[0] :]))
        except FormatError:
            # With mines below it, the line is a grid's title, like "9x9: easy".
            if "*" not in "".join(texts[starts[0] + 1 :]):
                raise
    try:
        return Board(read_grid(lines))
    except FormatError:
        from minewise.formats.positions import is_position  # It needs the solver, which is slow to load.

        if is_position(data):
            raise IsPositionError("it is a position, which holds no layout") from None
        raise

"""Share codes: the game IDs of Mines in Simon Tatham's puzzle collection, `COLSxROWS:COL,ROW,mHEX`."""

import re
from hashlib import sha1

from minewise.errors import FormatError
from minewise.formats.board import Board, playable, read_bitmap, write_bitmap
from minewise.formats.text import grid_for
from minewise.rules.grid import Cell
from minewise.rules.layout import Layout
from minewise.words import counted, quoted

_LABEL = r"(?:[a-z ]{1,40}:\s)?"  # Such as the "Share code: " that the games print.
_LINK = r"(?:<?[a-z][^\s#]{1,2000}#)?"
# One number is a square's side, but only where a layout follows: "1:" also starts a numbered row.
_SQUARE = r"(?=(?:n\d{1,9}a?)?:(?:\d{1,3},\d{1,3},[mu]?|[mu])[0-9a-f]{3})"
_START = re.compile(
    rf"{_LABEL}\s*{_LINK}(\d{{1,9}})(?:x(\d{{1,9}})|{_SQUARE})[a-z0-9]{{0,20}}\s*([:#])",
    re.IGNORECASE | re.ASCII,
)
_ESCAPED = re.compile(r"%(3a|2c|23)", re.IGNORECASE)  # A link's colon, commas and second #.
_BODY = re.compile(r"(?:(\d{1,9}),(\d{1,9}),)?([mu]?)(.*)", re.ASCII)


def looks_like_code(text: str) -> bool:
    return bool(_START.match(_unescaped(text)))


def _unescaped(text: str) -> str:
    return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), text)


def write_code(layout: Layout, first: Cell | None = None) -> str:
    grid = layout.grid
    area = grid.rows * grid.cols
    front, back = _halves(write_bitmap(layout))
    front = _scrambled(front, key=back)
    masked = _without_padding(front + _scrambled(back, key=front), area)
    start = "" if first is None or layout.is_mine(first) else f"{first[1]},{first[0]},"
    return f"{grid.cols}x{grid.rows}:{start}m{masked.hex()[: (area + 3) // 4]}"


def read_code(text: str) -> Board:
    text = _unescaped(text)
    start = _START.match(text)
    if not start:
        raise FormatError(f"{quoted(text)} is not a share code, which starts like 9x9:4,4,m")
    # A long code gets wrapped on its way.
    body = "".join(text[start.end() :].lower().split()).removesuffix(">")
    if start[3] == "#" or body.startswith("r"):
        raise FormatError(
            "this ID holds the random state of Tatham's Mines, and no layout: "
            "open a cell there, then copy the ID from Game > Specific"
        )
    grid = grid_for(rows=int(start[2] or start[1]), cols=int(start[1]))
    area = grid.rows * grid.cols
    parts = _BODY.fullmatch(body)
    assert parts  # Every group is optional.
    col, row, kind, digits = parts.groups()
    if stray := digits.lstrip("0123456789abcdef"):
        raise FormatError(f"the share code has {quoted(stray[0])} where a hexadecimal digit belongs")
    if len(digits) != (needed := (area + 3) // 4):
        raise FormatError(
            f"the share code is {'cut short' if len(digits) < needed else 'too long'}: "
            f"it has {counted(len(digits), 'digit')}, and its size takes {needed}"
        )

    bitmap = bytes.fromhex(digits + "0" * (len(digits) % 2))
    if kind == "m":
        front, back = _halves(bitmap)
        back = _without_padding(_scrambled(back, key=front), area)
        bitmap = _scrambled(front, key=back) + back
    layout = playable(grid, read_bitmap(grid, bitmap))
    if col is None:
        return Board(layout)
    first = int(row), int(col)
    if first not in grid:
        raise FormatError(f"the share code's first cell, {col},{row}, is off the board")
    if layout.is_mine(first):
        raise FormatError(f"the share code's first cell, {col},{row}, is a mine: is the code mistyped?")
    return Board(layout, first)


def _halves(bitmap: bytes) -> tuple[bytes, bytes]:
    return bitmap[: len(bitmap) // 2], bitmap[len(bitmap) // 2 :]


def _scrambled(data: bytes, key: bytes) -> bytes:
    """`data` XOR a stream of hashes of `key`. Doing it twice undoes it."""
    blocks = (sha1(b"%b%d" % (key, n), usedforsecurity=False).digest() for n in range(len(data) // 20 + 1))
    return (int.from_bytes(data) ^ int.from_bytes(b"".join(blocks)[: len(data)])).to_bytes(len(data))


def _without_padding(bitmap: bytes, area: int) -> bytes:
    return bitmap[:-1] + bytes([bitmap[-1] & 0xFF << -area % 8])

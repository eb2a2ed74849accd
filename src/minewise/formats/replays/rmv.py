"""RMV, versions 1 and 2, from Viennasweeper."""

import re
import struct
from collections.abc import Iterator

from minewise.errors import FormatError
from minewise.formats.board import layout_of
from minewise.formats.replays.fields import Cursor, cut_short, name_from, unix_time
from minewise.formats.replays.recording import (
    CELL_SIZE,
    Mode,
    Recording,
    check_events,
)
from minewise.rules.desktop import Event, Input
from minewise.rules.game import Status
from minewise.rules.grid import Cell

SIGNATURE = b"*rmv"

_SECTIONS = {
    1: ("result", "program", "player", "board", "flags", "properties", "events", "checksum"),
    2: ("program", "player", "board", "flags", "properties", "extensions", "events", "checksum"),
}
_MOVE = 1
_INPUTS = dict(
    enumerate(
        [
            Input.LEFT_DOWN,
            Input.LEFT_UP,
            Input.RIGHT_DOWN,
            Input.RIGHT_UP,
            Input.MIDDLE_DOWN,
            Input.MIDDLE_UP,
        ],
        2,
    )
)
_ENDS = {15: Status.LOST, 16: Status.WON, 17: None}
_MOUSE = struct.Struct(">BHxhh")
"""The time's three bytes in two parts, and x and y."""
_ORIGINS = {1: (12, 56), 2: (0, 0)}

# What a cell now shows, a relative move of the pointer, and an old kind of stamp. A button has its own place.
_UNUSED = rb"[\x09-\x0e\x12-\x1c]..|\0...."
_BEFORE_ANY_MOUSE = re.compile(rb"(?:%b){0,5000}" % _UNUSED, re.DOTALL)
_NO_BUTTON = rb"\x01.{8}|" + _UNUSED
_BEFORE_A_BUTTON = re.compile(rb"(?:%b){0,5000}" % _NO_BUTTON, re.DOTALL)


def read_rmv(data: bytes) -> Recording:
    cursor = Cursor(data)
    if cursor.take(4) != SIGNATURE:
        raise FormatError("it is not an RMV replay")
    if (version := cursor.number(2)) not in _SECTIONS:
        raise FormatError(f"it is of RMV version {version}, and minewise reads 1 and 2")
    cursor.take(4 if version == 1 else 6)  # The program, and a size that real files get wrong.
    lengths = {name: cursor.number(4 if name == "events" else 2) for name in _SECTIONS[version]}
    parts = {}
    for cursor.where, length in lengths.items():
        parts[cursor.where] = Cursor(cursor.take(length), cursor.where)

    board, flags, player = parts["board"], parts["flags"], parts["player"]
    started, cols, rows = board.number(4), board.number(), board.number()
    layout = layout_of(rows, cols, [(row, col) for col, row in board.pairs(board.number(2))])
    early = [(row, col) for col, row in flags.pairs(flags.number(2))] if flags.data else []
    properties = parts["properties"].take(4 if version == 1 else 7)
    cell_size = CELL_SIZE if version == 1 else properties[6]
    # Only the first of the player's fields is read. The fourth is a secret token.
    name = player.counted() if player.data and player.number(2) else b""
    is_utf8 = version == 2 or parts["properties"].data[4:5] == b"\1"
    check_events(parts["events"].data, 0, _NO_BUTTON, rb"[\x02-\x07].{8}")
    events = _RmvEvents(parts["events"], _ORIGINS[version])
    return Recording(
        layout,
        events.after(early, cell_size),
        lambda: events.last_ms,
        player=name_from(name, is_utf8=is_utf8),
        started=unix_time(started),
        mode=Mode.numbered(properties[2]),
        cell_size=cell_size,
        question_marks=bool(properties[0]),
        result=lambda: events.result,
    )


class _RmvEvents:
    def __init__(self, cursor: Cursor, origin: tuple[int, int]) -> None:
        self._cursor, self._origin = cursor, origin
        self.last_ms = 0
        self.result: Status | None = None

    def after(self, early_flags: list[Cell], cell_size: int) -> Iterator[Event]:
        yield from ((0, Input.EARLY_FLAG, col * cell_size, row * cell_size) for row, col in early_flags)
        cursor, (left, top), unused = self._cursor, self._origin, _BEFORE_ANY_MOUSE
        while True:
            while (skipped := unused.match(cursor.data, cursor.at)) and skipped.end() > cursor.at:
                cursor.at = skipped.end()
            if (code := cursor.number()) in _ENDS:
                self.last_ms, self.result = cursor.number(3), _ENDS[code]
                return
            if code != _MOVE and code not in _INPUTS:
                raise cut_short("events")
            high, low, x, y = _MOUSE.unpack(cursor.take(_MOUSE.size))
            if unused is _BEFORE_ANY_MOUSE:  # The first press is not recorded.
                yield high << 16 | low, Input.LEFT_DOWN, x - left, y - top
                unused = _BEFORE_A_BUTTON
            if code != _MOVE:
                yield high << 16 | low, _INPUTS[code], x - left, y - top

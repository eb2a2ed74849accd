"""EVF, from Metasweeper. Versions 0 to 4 are read, and 4 is written. EVFS is a set of them."""

import re
import struct
from collections.abc import Iterator
from datetime import datetime
from itertools import accumulate, islice, pairwise

from minewise.errors import FormatError
from minewise.formats.board import playable, read_bitmap, write_bitmap
from minewise.formats.replays.fields import Cursor, cut_short, name_from, unix_time
from minewise.formats.replays.recording import (
    CELL_SIZE,
    Mode,
    RecordedGame,
    Recording,
    check_events,
)
from minewise.formats.replays.writing import Written, events_of
from minewise.formats.text import grid_for
from minewise.rules.desktop import Event, Input
from minewise.rules.game import Status
from minewise.rules.layout import Layout
from minewise.rules.moves import Action

_LATEST = 4
_WON, _NO_FLAGS, _CONVERTED = 0x80, 0x10, 0x08
_MARKS_ON = 0x80
"""The standard has it for *off*. But files are converted by ms-toollib, which sets it for *on*."""
_KEEPS_LOCAL_TIME = re.compile(rb"Arbiter|(?:Minesweeper )?Clone|\d")
"""Programs whose local time ms-toollib converts as if it were UTC. It calls Clone by its version alone."""
_INPUTS = {
    2: Input.LEFT_DOWN,
    3: Input.LEFT_UP,
    4: Input.RIGHT_DOWN,
    5: Input.RIGHT_UP,
    6: Input.MIDDLE_DOWN,
    7: Input.MIDDLE_UP,
    8: Input.EARLY_FLAG,
    9: Input.BOTH_DOWN,
    10: Input.LEFT_SWITCH,
    11: Input.RIGHT_SWITCH,
    12: Input.MIDDLE_SWITCH,
}
_CODES = {"mv": 1, "lc": 2, "lr": 3, "rc": 4, "rr": 5, "mc": 6, "mr": 7}
_END, _PAUSE, _TEXT_METRIC = 0, 255, 201
_OTHER_BYTES = {**dict.fromkeys([81, 82, 83, 99], 0), **dict.fromkeys(range(100, 122), 2), 200: 10, 201: 2}
"""For each event of version 4 that is not the mouse's, how many bytes follow its time."""

_ANY_BUT_A_MOVE = rb"[\x02-\x0c].{5}|\xff..|[\x51-\x53\x63].|[\x64-\x79]...|\xc8.{11}|\xc9...[^\0]*+\0"
_NO_MOVE = re.compile(rb"[^\x01]")
_NOT_MOUSE = re.compile(rb"[^\x01-\x0c]")
_OLD_EVENT = struct.Struct(">BBHHH")
_STEP = struct.Struct(">BBhh")
_STEPS_AT_ONCE = 256
_KEEPS_NUMBERS = ", numbers kept"
"""Ends our own name in the header, which the mode alone could not tell from Metasweeper's."""
_CHECKSUM_BYTES = 32
_MOST_IN_A_SET = 100_000


def read_evf(data: bytes) -> Recording:
    cursor = Cursor(data)
    if (version := cursor.number()) > _LATEST:
        raise FormatError(f"it is not an EVF replay of version 0 to {_LATEST}")
    summary = cursor.number()
    settings = cursor.number(version >= 3)
    rows, cols, mines, cell_size, mode, _ = struct.unpack(">BBHBHH", cursor.take(9))
    player, started = _facts(cursor, summary) if version == _LATEST else _old_facts(cursor, version)
    keeps_numbers = f"{_KEEPS_NUMBERS}\0".encode() in data[: cursor.at]
    layout = _layout(cursor, rows, cols, mines)
    events = _EvfEvents(cursor)
    return Recording(
        layout,
        events.latest() if version == _LATEST else events.old(),
        lambda: events.last_ms,
        player,
        started,
        Mode.numbered(mode),
        cell_size,
        # Metasweeper itself has no question marks.
        question_marks=version == _LATEST and bool(summary & _CONVERTED and settings & _MARKS_ON),
        result=lambda: Status.WON if summary & _WON else None,
        keeps_numbers=keeps_numbers,
    )


def games_in_set(data: bytes) -> Iterator[slice]:
    """Where each EVF lies in an EVFS. Those before any damage are given first."""
    cursor = Cursor(data)
    if cursor.number():
        raise FormatError("it is not an EVFS set of version 0")
    checksum_bytes = cursor.number(2)
    if cursor.at == len(data):
        raise FormatError("it holds no game")
    for number in range(1, _MOST_IN_A_SET + 1):
        cursor.where = f"game {number}"
        cursor.terminated()
        size = len(cursor.counted(4))
        if not size:
            raise FormatError(f"it is damaged: its game {number} is empty")
        yield slice(cursor.at - size, cursor.at)
        cursor.take(checksum_bytes)
        if cursor.at == len(data):
            return
    raise FormatError(f"it holds over {_MOST_IN_A_SET:,} games")


def read_evfs(data: bytes) -> Recording:
    """Its last game."""
    *_, last = games_in_set(data)
    return read_evf(data[last])


def _facts(cursor: Cursor, summary: int) -> tuple[str, datetime | None]:
    cursor.take(6)  # The game's time, and the country.
    started, _ = cursor.number(8), cursor.number(8)
    texts = [cursor.terminated() for _ in range(6 if summary & _CONVERTED else 4)]
    cursor.counted(2)
    when = unix_time(started / 1e6)
    if when and summary & _CONVERTED and _KEEPS_LOCAL_TIME.match(texts[0]):
        when = when.replace(tzinfo=None)
    return name_from(texts[-3], is_utf8=True), when


def _old_facts(cursor: Cursor, version: int) -> tuple[str, datetime | None]:
    cursor.take(3)
    _, player, _, _, started, *_ = [cursor.terminated() for _ in range(8 if version >= 2 else 7)]
    is_time = started.isdigit() and len(started) < 20
    return name_from(player), unix_time(int(started) / 1e6) if is_time else None


def _layout(cursor: Cursor, rows: int, cols: int, mines: int) -> Layout:
    grid, cursor.where = grid_for(rows, cols), "layout"
    found = read_bitmap(grid, cursor.take((rows * cols + 7) // 8))
    if found.bit_count() != mines:
        raise FormatError(f"it is damaged: it says {mines} mines, and its layout has {found.bit_count()}")
    return playable(grid, found)


class _EvfEvents:
    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self.last_ms = 0

    def old(self) -> Iterator[Event]:
        cursor, size = self._cursor, _OLD_EVENT.size
        cursor.where, start = "events", cursor.at
        check_events(cursor.data, start, rb"\x01.{7}", rb"[\x02-\x0c].{7}")
        for found in _NO_MOVE.finditer(cursor.data[start::size]):
            cursor.at = start + size * found.start()
            if (code := cursor.data[cursor.at]) in (_END, _PAUSE):
                self.last_ms = int.from_bytes(cursor.data[cursor.at - 7 : cursor.at - 4])
                cursor.take(1 + _CHECKSUM_BYTES * (code == _END))
                return
            _, high, low, x, y = _OLD_EVENT.unpack(cursor.take(size))
            if code not in _INPUTS:
                raise FormatError(f"it is damaged: there is no event {code}")
            yield high << 16 | low, _INPUTS[code], x, y
        raise cut_short("events")

    def latest(self) -> Iterator[Event]:
        """Each adds to the time and the place, so a run of the mouse's is summed in one go."""
        cursor, size, x, y = self._cursor, _STEP.size, 0, 0
        for _ in range(cursor.number(2)):
            cursor.terminated()
        cursor.where = "events"
        check_events(cursor.data, cursor.at, rb"\x01.{5}", _ANY_BUT_A_MOVE)
        while True:
            codes = cursor.data[cursor.at : cursor.at + size * _STEPS_AT_ONCE : size]
            codes = codes[: other.start()] if (other := _NOT_MOUSE.search(codes)) else codes
            if not codes:
                if not self._skip_other():
                    return
                continue
            run = cursor.take(size * len(codes))
            shorts = struct.unpack(f">{3 * len(codes)}h", run)
            times = list(islice(accumulate(run[1::size], initial=self.last_ms), 1, None))
            xs, ys = list(accumulate(shorts[1::3])), list(accumulate(shorts[2::3]))
            for found in _NO_MOVE.finditer(codes):
                at = found.start()
                yield times[at], _INPUTS[codes[at]], x + xs[at], y + ys[at]
            self.last_ms, x, y = times[-1], x + xs[-1], y + ys[-1]

    def _skip_other(self) -> bool:
        """Pass an event that is not the mouse's. Returns False at the end."""
        cursor = self._cursor
        code = cursor.number()
        if code == _END:
            cursor.where = "checksum"
            cursor.counted(2)
            return False
        if code != _PAUSE and code not in _OTHER_BYTES:
            raise FormatError(f"it is damaged: there is no event {code}")
        self.last_ms += cursor.number(2 if code == _PAUSE else 1)
        cursor.take(_OTHER_BYTES.get(code, 0))
        if code == _TEXT_METRIC:
            cursor.terminated()
        return True


def write_evf(played: RecordedGame, program: str) -> bytes:
    """Its header claims neither official nor fair, and it has no checksum, which would vouch for it."""
    game, layout = played.replay.end, played.replay.layout
    size, events = layout.size, list(events_of(played))
    has_flags = any(move.action is Action.FLAG and layout.is_mine(move.cell) for move in game.moves)
    summary = _WON * (game.status is Status.WON) | _NO_FLAGS * (not has_flags)
    ms, start = events[-1].ms, round(played.started.timestamp() * 1e6) if played.started else 0
    board = (size.rows, size.cols, size.mines, CELL_SIZE, played.mode, layout.three_bv)
    program += _KEEPS_NUMBERS * played.keeps_numbers
    if ms >= 2**32:
        raise FormatError("the game is too long for EVF, which holds up to 49 days")
    return b"".join(
        [
            struct.pack(">BBBBBHBHHI2sQQ", _LATEST, summary, 0, *board, ms, b"XX", start, start + 1000 * ms),
            *(text.encode() + b"\0" for text in (program, played.player, "", "")),
            bytes(2),  # No device.
            write_bitmap(layout),
            bytes(2),  # No metrics.
            *_steps(events),
            bytes(3),  # The end, and no checksum.
        ]
    )


def _steps(events: list[Written]) -> Iterator[bytes]:
    for before, event in pairwise([Written(0, "", 0, 0), *events]):
        wait = event.ms - before.ms
        while wait > 0xFF:
            yield struct.pack(">BH", _PAUSE, min(wait, 0xFFFF))
            wait -= min(wait, 0xFFFF)
        yield _STEP.pack(_CODES[event.code], wait, event.x - before.x, event.y - before.y)

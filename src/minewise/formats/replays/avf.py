"""AVF, from Minesweeper Arbiter."""

import re
from collections.abc import Iterator
from datetime import datetime

from minewise.errors import FormatError
from minewise.formats.board import layout_of
from minewise.formats.replays.fields import Cursor, cut_short, local_time, name_from
from minewise.formats.replays.recording import Recording, check_event_count
from minewise.rules.desktop import Event, Input

_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (16, 30, 99)}
_CUSTOM = 6
_INFO = re.compile(rb"\[[0-3]\|[^\]]{0,500}\]")
_START = re.compile(rb"\|(\d\d?)\.(\d\d?)\.(\d{4})\.(\d\d?):(\d\d?):(\d\d?)")
_FIRST_EVENT = re.compile(rb".[\0\x01]\x01", re.DOTALL)
_NO_MOVE = re.compile(rb"[^\x01]")
_MOST_FILLER = 100_000
"""Bytes of no meaning come before the information, and a few after it."""
_MOVE = 1
_MARKS_ON = 17
_EVENT_BYTES = 8
_CHECKSUM_BYTES = 20

_INPUTS = {
    3: Input.LEFT_DOWN,
    9: Input.RIGHT_DOWN,
    33: Input.MIDDLE_DOWN,
    11: Input.SHIFT_LEFT_DOWN,
    **dict.fromkeys([5, 21], Input.LEFT_UP),
    **dict.fromkeys([17, 145], Input.RIGHT_UP),
    **dict.fromkeys([65, 193], Input.MIDDLE_UP),
}


def read_avf(data: bytes) -> Recording:
    cursor = Cursor(data)
    level = cursor.take(6)[-1]
    if level == _CUSTOM:
        cols, rows, mines = cursor.number() + 1, cursor.number() + 1, cursor.number(2)
    elif level in _LEVELS:
        rows, cols, mines = _LEVELS[level]
    else:
        raise FormatError("it is not an AVF replay, or its header is damaged")
    layout = layout_of(rows, cols, [(row - 1, col - 1) for row, col in cursor.pairs(mines)])
    info = _INFO.search(data, cursor.at, cursor.at + _MOST_FILLER)
    first = info and _FIRST_EVENT.search(data, info.end())
    if not info or not first:
        raise cut_short("header")
    start = first.start()
    end = start + _EVENT_BYTES * _count_events(data, start)
    codes = data[start:end:_EVENT_BYTES]
    check_event_count(len(codes) - codes.count(_MOVE))
    checksum = data.find(b"cs=", end)
    lines = data[checksum + _CHECKSUM_BYTES :][-5000:].split(b"\r")
    if checksum < 0 or len(lines) < 2:
        raise cut_short("last lines")
    return Recording(
        layout,
        _events(data, start, end),
        lambda: _ms(data[end - _EVENT_BYTES : end]),
        player=name_from(lines[-2]),
        started=_started(info[0]),
        question_marks=data[info.start() - 2] == _MARKS_ON,
    )


def _count_events(data: bytes, start: int) -> int:
    """They end at the first whose seconds, which count from 1, are 0 in both bytes."""
    low, high = data[start + 2 :: _EVENT_BYTES], data[start + 6 :: _EVENT_BYTES]
    either = int.from_bytes(low[: len(high)]) | int.from_bytes(high)
    if (count := either.to_bytes(len(high)).find(0)) < 0:
        raise cut_short("events")
    return count


def _events(data: bytes, start: int, end: int) -> Iterator[Event]:
    for found in _NO_MOVE.finditer(data[start:end:_EVENT_BYTES]):
        at = start + _EVENT_BYTES * found.start()
        event = data[at : at + _EVENT_BYTES]
        if event[0] not in _INPUTS:
            raise FormatError(f"it is damaged: there is no event {event[0]}")
        yield _ms(event), _INPUTS[event[0]], event[1] << 8 | event[3], event[5] << 8 | event[7]


def _ms(event: bytes) -> int:
    return 1000 * ((event[6] << 8 | event[2]) - 1) + 10 * event[4]


def _started(info: bytes) -> datetime | None:
    if not (found := _START.search(info)):
        return None
    day, month, year, *time = map(int, found.groups())
    return local_time(year, month, day, *time)

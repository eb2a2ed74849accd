"""MVF, from Minesweeper Clone. It holds samples of the buttons' states, whose changes are the events."""

import re
import struct
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import pairwise
from math import cos, sin, sqrt

from minewise.errors import FormatError
from minewise.formats.board import layout_of
from minewise.formats.replays.fields import Cursor, cut_short, local_time, name_from
from minewise.formats.replays.recording import Mode, Recording, check_event_count
from minewise.rules.desktop import Event, Input
from minewise.rules.layout import Layout

SIGNATURE = re.compile(rb"\x11.?Minesweeper Clone", re.DOTALL)
"""From version 0.97 on."""

_KIND_AT = 27
_BODIES = {b"5": (74, 5), b"8": (74, 5), b"6": (71, 6), b"7": (71, 6)}
"""By kind: where the body starts, and the bytes of a sample."""
_MODES = {2: Mode.DENSITY, 3: Mode.KNOWN_BOARD, 4: Mode.CHEAT}

_RIGHT, _MIDDLE, _LEFT = 1, 2, 4
_PRESSES = ((_LEFT, Input.LEFT_DOWN), (_RIGHT, Input.RIGHT_DOWN), (_MIDDLE, Input.MIDDLE_DOWN))
_RELEASES = ((_LEFT, Input.LEFT_UP), (_RIGHT, Input.RIGHT_UP), (_MIDDLE, Input.MIDDLE_UP))
_CHANGED = re.compile(rb"[^\0]")

_OLD_SAMPLE = struct.Struct(">BBBHHx")
_OLD_TRAILERS = (125, 113, 13)
"""Their lengths in versions 0.96, 0.76 and before. Each starts with the game's time."""
_OLD_BUTTONS = bytes(
    _LEFT * (held & 1) | _MIDDLE * (held >> 1 & 1) | _RIGHT * (held >> 2 & 1) for held in range(256)
)
_OLD_NAME_BYTES = 100
_OLD_MOST_BYTES = 1_000_000
"""Their seconds are one byte, so no game has more samples than fit in this."""

Sample = Callable[[int], tuple[int, int, int]]
"""Gives the milliseconds, x and y of the sample at a place."""


def read_mvf(data: bytes) -> Recording:
    if not SIGNATURE.match(data):
        return _read_old(data)
    kind = Cursor(data, at=_KIND_AT).take(1)
    if kind not in _BODIES:
        raise FormatError("it is from a version of Minesweeper Clone that minewise does not know")
    start, size = _BODIES[kind]
    cursor = Cursor(data, at=start)
    month, day, year, hour, minute, second, _, mode = struct.unpack(">BBHBBBBB", cursor.take(9))
    cursor.take(13 if size == 5 else 3)  # The program's own figures.
    marks, layout, name = cursor.number(), _layout(cursor, counted_from=1), cursor.counted()
    places, cursor.where = _bit_places(cursor.number(2), size), "events"
    samples = cursor.take(size * cursor.number(3))
    held, sample = _unshuffled(samples, size, places)
    return Recording(
        layout,
        _events(held, sample),
        lambda: sample(len(held) - 1)[0],
        player=name_from(name),
        started=local_time(year, month, day or 1, hour, minute, second),
        mode=_MODES.get(mode, Mode.CLASSIC),
        question_marks=bool(marks),
    )


def _layout(cursor: Cursor, counted_from: int) -> Layout:
    cols, rows = cursor.take(2)
    mines = [(row - counted_from, col - counted_from) for col, row in cursor.pairs(cursor.number(2))]
    return layout_of(rows, cols, mines)


def _bit_places(key: int, size: int) -> list[int]:
    """Where each bit of a sample is stored, lowest first."""
    a, b = sqrt(key), sqrt(key + 1000)
    c, d = sqrt(a + 1000), sqrt(b + 1000)
    values = [cos(c + 1000), sin(sqrt(b)), cos(c), sin(sqrt(a) + 1000), cos(d), sin(d)][:size]
    digits = "".join(f"{round(abs(value) * 1e8):08}"[:8] for value in values)
    return sorted(range(8 * size), key=digits.__getitem__)


def _unshuffled(samples: bytes, size: int, places: list[int]) -> tuple[bytes, Sample]:
    """The buttons that are held in each sample, and a way to read the rest of one."""
    tables = []  # For each stored byte, the true bits that each of its values stands for.
    for byte in range(size):
        table = [0]
        for bit in range(8):
            true_bit = 1 << places.index(8 * byte + bit)
            table += [bits | true_bit for bits in table]
        tables.append(table)
    held = 0
    for byte, table in enumerate(tables):
        held |= int.from_bytes(samples[byte::size].translate(bytes([bits & 7 for bits in table])))

    def sample(place: int) -> tuple[int, int, int]:
        bits = sum(map(list.__getitem__, tables, samples[size * place : size * (place + 1)])) >> 3
        if size == 5:
            return 1000 * (bits >> 25 & 1023) + 10 * (bits >> 18 & 127), bits >> 9 & 511, bits & 511
        return bits >> 22 & 0x3FFFFF, (bits >> 11 & 2047) - 32, (bits & 2047) - 32

    return held.to_bytes(len(samples) // size), sample


def _events(held: bytes, sample: Sample) -> Iterator[Event]:
    states = int.from_bytes(held)
    changes = states ^ states >> 8
    check_event_count(changes.bit_count())
    for found in _CHANGED.finditer(changes.to_bytes(len(held))):
        changed, now, (ms, x, y) = found[0][0], held[found.start()], sample(found.start())
        for inputs, buttons in ((_PRESSES, changed & now), (_RELEASES, changed & ~now)):
            for button, kind in inputs:
                if buttons & button:
                    yield ms, kind, x, y


def _read_old(data: bytes) -> Recording:
    cursor = Cursor(data)
    layout = _layout(cursor, counted_from=0)
    marks, size, start = cursor.take(2)[0], _OLD_SAMPLE.size, cursor.at
    count, trailer = _old_samples(data, start)

    def sample(place: int) -> tuple[int, int, int]:
        seconds, hundredths, _, x, y = _OLD_SAMPLE.unpack_from(data, start + size * min(place, count - 1))
        return 1000 * seconds + 10 * hundredths, x, y

    held = data[start + 2 : start + size * count : size].translate(_OLD_BUTTONS)
    return Recording(
        layout,
        _events(held + b"\0", sample),  # A button that is still held at the end is released.
        _refuse_unfinished,
        player=name_from(trailer[3 : 3 + _OLD_NAME_BYTES] if len(trailer) > _OLD_NAME_BYTES else b""),
        question_marks=bool(marks),
    )


def _refuse_unfinished() -> float:
    """Nothing but the end of its game shows that such a file is whole."""
    raise cut_short("events")


def _old_samples(data: bytes, start: int) -> tuple[int, bytes]:
    """How many there are, and the trailer: the one whose time is that of the last sample."""
    if len(data) > _OLD_MOST_BYTES:
        raise FormatError("it is not an MVF replay")
    size = _OLD_SAMPLE.size
    times = list(zip(data[start::size], data[start + 1 :: size], strict=False))
    in_order = next((place for place, (a, b) in enumerate(pairwise(times), 1) if b < a), len(times))
    for length in _OLD_TRAILERS:
        if (room := (len(data) - length - start) // size) > 0:
            trailer = data[-length:]
            seconds, hundredths = int.from_bytes(trailer[:2]), trailer[2]
            count = bisect_right(times, (seconds, hundredths), hi=min(room, in_order))
            if count and hundredths < 100 and seconds - times[count - 1][0] <= 1:
                return count, trailer
    raise cut_short("events")

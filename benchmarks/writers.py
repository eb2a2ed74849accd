"""Small writers of each replay format, from its description. They share no code with the readers.

The tests use them too.
"""

import struct
from math import cos, sin, sqrt
from typing import NamedTuple

START = 1_600_000_000  # 2020-09-13 12:26:40 UTC
CODES = ["mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "ls", "rs", "ms"]
MODES = {0: "Classic", 1: "UPK", 2: "Cheat", 10: "Lucky"}


class Tape(NamedTuple):
    """A layout, drawn with spaces between its rows, and events as (ms, code, x, y)."""

    drawing: str
    events: list
    name: bytes = b"Ada"
    mode: int = 0
    marks: bool = False
    is_won: bool = False

    @property
    def size(self):
        rows = self.drawing.split()
        return len(rows), len(rows[0])

    @property
    def mines(self):
        return [
            (r, c) for r, row in enumerate(self.drawing.split()) for c, cell in enumerate(row) if cell == "*"
        ]


def avf(tape):
    (rows, cols), codes = tape.size, {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 145, "mc": 33, "mr": 65}
    data = bytearray(struct.pack(">B4xBBBH", 52, 6, cols - 1, rows - 1, len(tape.mines)))
    data += bytes(place + 1 for mine in tape.mines for place in mine)
    data += b"zz[zz" + bytes([17 if tape.marks else 127, 9])
    data += b"[3|W4H4M2|13.9.2020.12:26:40:1107|13.12:26:44:3332|B3T2.00]" + b"\x09" * 5
    for ms, code, x, y in tape.events:
        seconds = ms // 1000 + 1
        data += bytes(
            [codes[code], x >> 8, seconds & 255, x & 255, ms % 1000 // 10, y >> 8, seconds >> 8, y & 255]
        )
    return bytes(data) + bytes(8) + b"cs=" + b"\r" * 17 + b"RealTime: 1\rSkin: 1\r" + tape.name + b"\rArbiter"


def rmv(tape, version=2, early_flags=(), token=b"SECRET"):
    (rows, cols), (left, top) = tape.size, (12, 56) if version == 1 else (0, 0)
    played = list(tape.events)
    played.remove(next(event for event in played if event[1] == "lc"))
    body = b"".join(
        struct.pack(">B3sxhh", CODES.index(code) + 1, ms.to_bytes(3), x + left, y + top)
        + b"\x09\x01\x10"
        + b"\x1c\x00\x00" * (version == 2)
        for ms, code, x, y in played
    )
    flags = struct.pack(">H", len(early_flags)) + bytes(p for row, col in early_flags for p in (col, row))
    sections = [
        b"Vienna",
        struct.pack(">H", 4) + b"".join(bytes([len(text)]) + text for text in (tape.name, b"", b"", token)),
        struct.pack(">IBBH", START, cols, rows, len(tape.mines))
        + bytes(p for r, c in tape.mines for p in (c, r)),
        flags * bool(early_flags),
        bytes([tape.marks, 0, tape.mode, 3]) + bytes([3, 0, 16]) * (version == 2),
    ]
    sections = [b"3BV:3#", *sections] if version == 1 else [*sections, bytes(2)]
    body += bytes([16 if tape.is_won else 17]) + played[-1][0].to_bytes(3)
    lengths = b"".join(struct.pack(">H", len(each)) for each in sections) + struct.pack(">IH", len(body), 3)
    return (
        b"*rmv"
        + struct.pack(">H", version)
        + bytes(2 * version + 2)
        + lengths
        + b"".join(sections)
        + body
        + b"sum"
    )


def evf(tape, version=4, cell_size=32):
    rows, cols = tape.size
    bits = "".join(tape.drawing.split()).replace("*", "1").replace(".", "0")
    layout = (int(bits, 2) << -len(bits) % 8).to_bytes((len(bits) + 7) // 8)
    scaled = [
        (ms, CODES.index(code) + 1, x * cell_size // 16, y * cell_size // 16)
        for ms, code, x, y in tape.events
    ]
    data = bytes([version, 0x80 * tape.is_won | 0x08 * (version == 4)])
    data += bytes([0x80 * tape.marks]) * (version >= 3)
    data += struct.pack(">BBHBHH", rows, cols, len(tape.mines), cell_size, tape.mode, 3)
    if version < 4:
        texts = [b"Meta", tape.name, b"", b"", b"%d000000" % START, b"0", b"", *[b"id"] * (version >= 2)]
        body = b"".join(struct.pack(">B3sHH", code, ms.to_bytes(3), x, y) for ms, code, x, y in scaled)
        return (
            data
            + bytes(3)
            + b"\0".join(texts)
            + b"\0"
            + layout
            + body
            + (bytes(33) if version % 2 else b"\xff")
        )
    data += struct.pack(">I2sQQ", 0, b"XX", START * 10**6, 0) + b"Meta\0conv\0gbk\0" + tape.name + b"\0\0\0"
    data += b"\0\2id" + layout + b"\0\1speed\0" + b"\xc9\0\0\0fast\0" + b"\x64\0\1\1"
    data, before = bytearray(data), (0, 0, 0)
    for ms, code, x, y in scaled:
        data += b"".join(struct.pack(">BH", 255, min(ms - at, 60_000)) for at in range(before[0], ms, 60_000))
        data += struct.pack(">BBhh", code, 0, x - before[1], y - before[2])
        before = ms, x, y
    return bytes(data) + b"\0\0\3sum"


def evfs(*tapes):
    games = [evf(tape) for tape in tapes]
    return b"\0\0\3" + b"".join(b"name\0" + len(game).to_bytes(4) + game + b"sum" for game in games)


def _samples(tape, bits):
    held = 0
    for ms, code, x, y in tape.events:
        held = held | bits[code[0]] if code[1] == "c" else held & ~bits[code[0]] if code[1] == "r" else held
        yield ms, held, x, y


def mvf(tape, kind="5", key=12345):
    (rows, cols), size = tape.size, 5 if kind == "5" else 6
    data = (b"\x11Minesweeper Clone".ljust(27) + kind.encode()).ljust(74 if kind == "5" else 71)
    data += struct.pack(">BBHBBBBB", 9, 13, 2020, 12, 26, 40, 4, {0: 1, 1: 3, 2: 4}[tape.mode])
    data += bytes(13 if kind == "5" else 3)
    data += struct.pack(">BBBH", tape.marks, cols, rows, len(tape.mines))
    data += bytes(p + 1 for r, c in tape.mines for p in (c, r)) + bytes([len(tape.name)]) + tape.name
    data += key.to_bytes(2) + len(tape.events).to_bytes(3)
    a, b = sqrt(key), sqrt(key + 1000)
    c, d = sqrt(a + 1000), sqrt(b + 1000)
    values = cos(c + 1000), sin(sqrt(b)), cos(c), sin(sqrt(a) + 1000), cos(d), sin(d)
    digits = "".join(f"{round(abs(value) * 1e8):08}" for value in values[:size])
    places = [place for digit in "0123456789" for place in range(8 * size) if digits[place] == digit]
    data = bytearray(data)
    for ms, held, x, y in _samples(tape, {"r": 1, "m": 2, "l": 4}):
        if kind == "5":
            true = held | y << 3 | x << 12 | ms % 1000 // 10 << 21 | ms // 1000 << 28
        else:
            true = held | y + 32 << 3 | x + 32 << 14 | ms << 25
        data += sum((true >> bit & 1) << place for bit, place in enumerate(places)).to_bytes(size, "little")
    return bytes(data)


def old_mvf(tape, checksum=22):
    (rows, cols), ms = tape.size, tape.events[-1][0]
    data = struct.pack(">BBH", cols, rows, len(tape.mines)) + bytes(p for r, c in tape.mines for p in (c, r))
    data += bytes([tape.marks, 0])
    for at, held, x, y in _samples(tape, {"l": 1, "m": 2, "r": 4}):
        data += struct.pack(">BBBHHx", at // 1000, at % 1000 // 10, held, x, y)
    return data + struct.pack(">HB", ms // 1000, ms % 1000 // 10) + tape.name.ljust(100) + b"\xee" * checksum


def rawvf(tape, extra=""):
    rows, cols = tape.size
    head = f"WIDTH: {cols}\nheight:{rows}\nMines: {len(tape.mines)}\nMarks: {'On' if tape.marks else 'Off'}\n"
    head += f"Mode: {MODES[tape.mode]}\n"
    head += f"Timestamp: {START}\nTime: {tape.events[-1][0] / 1000}\n{extra}Board:\n"
    body = "".join(f"{ms / 1000:.3f} {code} ({x} {y}) (l)\nnumber1 1 1\n" for ms, code, x, y in tape.events)
    board = tape.drawing.replace(".", "0").replace(" ", "\n")
    return b"Player: " + tape.name + f"\n{head}{board}\n0.000 start\n{body}".encode()


WRITERS = {
    "a.avf": avf,
    "1.rmv": lambda tape: rmv(tape, 1),
    "2.rmv": rmv,
    **{f"{version}.evf": lambda tape, version=version: evf(tape, version) for version in range(5)},
    "97.mvf": mvf,
    "2007.mvf": lambda tape: mvf(tape, "7"),
    "96.mvf": old_mvf,
    "76.mvf": lambda tape: old_mvf(tape, 10),
    "a.rawvf": rawvf,
}

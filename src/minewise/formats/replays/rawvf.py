"""RAWVF, the text that the other formats are converted to."""

import codecs
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from itertools import islice

from minewise.errors import FormatError
from minewise.formats.board import layout_of
from minewise.formats.replays.fields import cut_short, local_time, name_from, unix_time
from minewise.formats.replays.recording import (
    CELL_SIZE,
    MOST_EVENTS,
    Mode,
    RecordedGame,
    Recording,
    check_event_count,
)
from minewise.formats.replays.writing import events_of
from minewise.formats.text import decode, grid_for
from minewise.rules.desktop import Event, Input
from minewise.rules.game import Status
from minewise.rules.layout import Layout
from minewise.words import quoted

_INPUTS = {
    b"lc": Input.LEFT_DOWN,
    b"lr": Input.LEFT_UP,
    b"rc": Input.RIGHT_DOWN,
    b"rr": Input.RIGHT_UP,
    b"mc": Input.MIDDLE_DOWN,
    b"mr": Input.MIDDLE_UP,
    b"sc": Input.SHIFT_LEFT_DOWN,
    b"mt": Input.MARKS_SWITCH,
}
_MODES = {
    b"upk": Mode.KNOWN_BOARD,
    b"cheat": Mode.CHEAT,
    b"density": Mode.DENSITY,
    b"lucky": Mode.WEAKLY_GUESSABLE,
}
_RESULTS = {b"won": Status.WON, b"lost": Status.LOST}
_OTHER_RULES = ("lives", "autoflag", "lawnmower", "elmartechnique", "nonomouse", "superflag")
_OFF = (b"", b"off", b"0", b"no", b"false")
_LONGEST_HEADER = 100_000

_BOARD = re.compile(rb"^[ \t]*board:[ \t]*$", re.MULTILINE | re.IGNORECASE)
_ROW = re.compile(rb"\s*([*0]+)[ \t]*$", re.MULTILINE)
_TIME = rb"(-?\d{1,9}(?:[.,]\d{1,20})?)"
_BUTTON = re.compile(rb"\n[ \t]*(\S{1,40})[ \t]+([lrm][cr]|sc|mt)\b([^\n]{0,200})")
_PLACE = re.compile(rb"[^(]*\([ \t]*(-?\d{1,9})[ \t,]+(-?\d{1,9})[ \t]*\)")
_SECONDS = re.compile(_TIME)
_TIMED = re.compile(rb"\n[ \t]*%b[ \t]+(?:mv|[lrm][cr])\b" % _TIME)
_DAY_FIRST = re.compile(rb"(\d\d?)\.(\d\d?)\.(\d{4})[. ](\d\d?):(\d\d?):(\d\d?)")


def looks_like_rawvf(data: bytes) -> bool:
    head = _plain(data[:_LONGEST_HEADER], is_whole=False).lower()
    return bool(_BOARD.search(head)) and b"width" in head


def read_rawvf(data: bytes) -> Recording:
    text = _plain(data)
    if not (board := _BOARD.search(text, 0, _LONGEST_HEADER)):
        raise FormatError("it is not a RAWVF replay, or is cut short: it has no line 'Board:'")
    pairs = (line.partition(b":") for line in text[: board.start()].split(b"\n"))
    written = {key.strip().lower().decode("latin-1"): value.strip() for key, _, value in pairs}
    facts = {key: value.lower() for key, value in written.items()}
    _refuse_other_rules(facts)
    layout, end = _layout(text, board.end(), facts)
    body = text[end:].lower()
    if b"board:" in body:
        raise FormatError("it holds several boards, and minewise reads one game from a file")
    if len(body) > MOST_EVENTS:
        check_event_count(sum(1 for _ in islice(_BUTTON.finditer(body), MOST_EVENTS + 1)))
    return Recording(
        layout,
        _events(body),
        lambda: _last_ms(body, facts),
        player=name_from(written.get("player", b"")),
        started=_started(written.get("timestamp", b"")),
        mode=_MODES.get(facts.get("mode", b""), Mode.CLASSIC),
        cell_size=_number(facts, "squaresize") if "squaresize" in facts else CELL_SIZE,
        question_marks=b"on" in (facts.get("marks"), facts.get("questionmarks")),
        left_chords=facts.get("superclick") == b"on",
        result=lambda: _RESULTS.get(facts.get("status", b"")),
        shows_a_cut=bool(_SECONDS.fullmatch(facts.get("time", b""))),
    )


def _plain(data: bytes, *, is_whole: bool = True) -> bytes:
    """With plain line ends. It stays bytes, since the player's name may be in any encoding."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = decode(data).encode() if is_whole else data.decode("utf-16", "replace").encode()
    return data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _refuse_other_rules(facts: Mapping[str, bytes]) -> None:
    on = [key for key in _OTHER_RULES if facts.get(key, b"") not in _OFF]
    if facts.get("level") == b"marathon":
        on.append("marathon")
    if on:
        raise FormatError(f"it was played with other rules than minewise knows: {on[0]}")


def _number(facts: Mapping[str, bytes], key: str) -> int:
    value = facts.get(key, b"")
    if not value.isdigit() or len(value) > 9:
        raise FormatError(f"its header has no whole number for {key.capitalize()}")
    return int(value)


def _layout(text: bytes, at: int, facts: Mapping[str, bytes]) -> tuple[Layout, int]:
    """And where it ends."""
    cols, rows, stated = (_number(facts, key) for key in ("width", "height", "mines"))
    grid, mines = grid_for(rows, cols), []
    for row in range(grid.rows):
        if not (found := _ROW.match(text, at)) or len(found[1]) != cols:
            raise FormatError(
                f"it is cut short or damaged: row {row + 1} of its board is not {cols} of * and 0"
            )
        mines += [(row, col) for col, cell in enumerate(found[1]) if cell == ord("*")]
        at = found.end()
    if len(mines) != stated or _ROW.match(text, at):
        raise FormatError(
            "it is damaged: its board does not have the size and the mines that its header says"
        )
    return layout_of(rows, cols, mines), at


def _events(body: bytes) -> Iterator[Event]:
    for found in _BUTTON.finditer(body):
        kind, place = _INPUTS[found[2]], _PLACE.match(found[3])
        if not _SECONDS.fullmatch(found[1]) or not (place or kind is Input.MARKS_SWITCH):
            line = found[0].strip().decode("latin-1")
            raise FormatError(f"it is cut short or damaged: {quoted(line)} is no event")
        yield _ms(found[1]), kind, int(place[1]) if place else 0, int(place[2]) if place else 0


def _ms(seconds: bytes) -> float:
    return 1000 * float(seconds.replace(b",", b"."))


def _last_ms(body: bytes, facts: Mapping[str, bytes]) -> float:
    """Of a game that did not end. Only the header or a broken line shows that a file was cut."""
    last = max((_ms(found[1]) for found in _TIMED.finditer(body[-_LONGEST_HEADER:])), default=0.0)
    stated = _SECONDS.fullmatch(facts.get("time", b""))
    if (stated and _ms(stated[0]) > last) or not body.rstrip(b" \t").endswith((b"\n", b")")):
        raise cut_short("events")
    return last


def _started(stamp: bytes) -> datetime | None:
    """It has no fixed form. These are the ones that the converters write."""
    if stamp.isdigit() and len(stamp) <= 16:
        return unix_time(int(stamp[:10] if len(stamp) in (13, 16) else stamp))
    if found := _DAY_FIRST.match(stamp):
        day, month, year, *time = map(int, found.groups())
        return local_time(year, month, day, *time)
    with suppress(ValueError):
        return datetime.fromisoformat(stamp.decode())
    return None


def write_rawvf(played: RecordedGame, program: str) -> bytes:
    layout, events = played.replay.layout, list(events_of(played))
    is_known = played.mode in (Mode.KNOWN_BOARD, Mode.CHEAT)  # Players refuse "cheat".
    facts = {
        "RawVF_Version": "Rev6",
        "Program": program,
        "Player": played.player,
        "Timestamp": round(played.started.timestamp()) if played.started else "",
        "Width": layout.size.cols,
        "Height": layout.size.rows,
        "Mines": layout.size.mines,
        "Mode": "UPK" if is_known else "Lucky" if played.mode.moves_mines else "",
        "Marks": "Off",
        "Time": f"{events[-1].ms / 1000:.3f}",
    }
    lines = [f"{key}: {value}" for key, value in facts.items() if value]
    lines += ["Board:", *(line.replace("1", "*") for line in layout.grid.lines(layout.mines)), "Events:"]
    lines += [
        f"{ms / 1000:.3f} {code} {x // CELL_SIZE + 1} {y // CELL_SIZE + 1} ({x} {y})"
        for ms, code, x, y in events
    ]
    return "\n".join([*lines, ""]).encode()

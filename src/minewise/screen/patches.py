"""What minewise replaces or reaches into in Textual's driver. A test fails if Textual changes under one."""

import codecs
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from textual.app import App
from textual.driver import Driver
from textual.drivers._writer_thread import WriterThread
from textual.message import Message

_START = b"\x1b["
_NOWHERE = b"\x1b[<0;0;0M"
"""A report that Textual reads and drops."""

_REPORT = re.compile(rb"\x1b\[(?:M(?P<legacy>[^\x1b]{3})|<(?P<modern>[^Mm\x1b]{0,40})(?P<end>[Mm]))")
_UNFINISHED = re.compile(rb"\x1b\[(?:M[^\x1b]{0,2}|<[^Mm\x1b]{0,40})\Z")
_NUMBERS = re.compile(rb"(\d{1,4});(-?\d{1,5});(-?\d{1,5})")
_MOVES_IN_A_ROW = re.compile(rb"(?:\x1b\[<(3[2-5]);\d+;\d+M)(?=\x1b\[<\1;\d+;\d+M)")
_SIZE_REPORT = re.compile(rb"\x1b\[48;[\d;:]+t")
"""Not asked for, but another program may have left them on. One puts the mouse into pixels."""
_FIRST_EXTRA_BUTTON, _WHEEL, _MOTION, _NO_BUTTON = 128, 64, 32, 3
_SECONDS_BETWEEN_ENDS = 0.05

process_message = Driver.process_message


class InputDecoder:
    """Stands in for the strict UTF-8 decoder of Textual's Linux driver, which a Latin-1 letter would crash.

    It also mends what Textual would take for a click or replay as keys: the mouse's extra buttons, reports
    with "NaN" in them, and legacy reports, whose bytes are not UTF-8.
    Of many moves in a row it keeps the last. At the end of input, where Textual would spin, it calls
    `on_end`.
    """

    def __init__(self, on_end: Callable[[], object] = lambda: None) -> None:
        self._on_end = on_end
        self._text = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._passed_on = b""  # The start of a sequence. It may be the Esc key, so it cannot wait.
        self._held = b""
        self._button = 0

    def decode(self, data: bytes, final: bool = False) -> str:
        if not data:
            self._on_end()
            time.sleep(_SECONDS_BETWEEN_ENDS)
        data, skip = self._passed_on + self._held + data, len(self._passed_on)
        unfinished = _UNFINISHED.search(data)
        data, self._held = (data[: unfinished.start()], unfinished[0]) if unfinished else (data, b"")
        if unfinished and unfinished.start() < skip:  # Textual is waiting for the rest of it.
            self._held = self._held[skip:]
            return ""
        self._passed_on = (
            b"" if unfinished else next((end for end in (_START, _START[:1]) if data.endswith(end)), b"")
        )
        mended = _MOVES_IN_A_ROW.sub(b"", _REPORT.sub(self._mended, _SIZE_REPORT.sub(_NOWHERE, data)))
        return self._text.decode(mended[skip:], final)

    def _mended(self, report: re.Match[bytes]) -> bytes:
        if legacy := report["legacy"]:
            (code, x, y), end = (byte - 32 for byte in legacy), b"M"
            if not code & (_WHEEL | _MOTION):
                if code & 3 == _NO_BUTTON:  # A release, which does not say of which button.
                    code, end = self._button, b"m"
                self._button = code
        elif numbers := _NUMBERS.fullmatch(report["modern"]):
            (code, x, y), end = map(int, numbers.groups()), report["end"]
        else:
            return _NOWHERE
        if end == b"m" and min(x, y) < 1:  # A release outside the window still lets go, off the board.
            x = y = 1
        return _NOWHERE if not 0 <= code < _FIRST_EXTRA_BUTTON else b"\x1b[<%d;%d;%d%b" % (code, x, y, end)


class LastingWriter(WriterThread):
    """Textual's dies once the terminal is gone. Its queue then fills, and the next frame waits for ever."""

    def run(self) -> None:
        while True:
            with suppress(OSError):
                return super().run()


def _without_made_up_releases(driver: Driver, message: Message) -> None:
    """When a release is lost, Textual makes one up at the next move, and that would open a cell."""
    driver._down_buttons.clear()
    process_message(driver, message)


def write_to_terminal(app: App[Any], text: str) -> None:
    if app._driver:
        app._driver.write(text)


def take_the_mouse(app: App[Any], *, is_wanted: bool) -> None:
    """Textual settles that once, at the start."""
    driver: Any = app._driver
    if driver and driver._mouse != is_wanted:
        driver._disable_mouse_support()
        driver._mouse = is_wanted
        driver._enable_mouse_support()  # Each does nothing unless `_mouse` is set.


def apply(on_end_of_input: Callable[[], object] = lambda: None) -> None:
    Driver.process_message = _without_made_up_releases  # type: ignore[method-assign, assignment]
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        vars(linux_driver)["getincrementaldecoder"] = lambda _encoding: partial(InputDecoder, on_end_of_input)
        vars(linux_driver)["WriterThread"] = LastingWriter

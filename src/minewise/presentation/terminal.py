"""What the terminal can show."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TextIO

_PROCESSED_OUTPUT, _VIRTUAL_TERMINAL = 0x1, 0x4
_COERCED_LOCALES = ("C.UTF-8", "C.utf8", "UTF-8")


def has_unicode() -> bool:
    """Whether characters beyond ASCII will come out right."""
    encoding = getattr(sys.stdout, "encoding", None) or ""
    # In the C locale, and from Python 3.15 on in any, Python is in UTF-8 mode, whatever the terminal shows.
    if sys.flags.utf8_mode and not os.environ.get("PYTHONUTF8") and os.name == "posix":
        named = os.environ.get("LC_ALL") or _own_ctype() or os.environ.get("LANG") or ""
        return "utf" in named.lower()
    return encoding.lower().startswith("utf")


def _own_ctype() -> str:
    """The user's LC_CTYPE. In the C locale Python sets one itself, which only Linux can show up."""
    named = os.environ.get("LC_CTYPE", "")
    if named in _COERCED_LOCALES and sys.platform == "linux":
        with suppress(OSError):
            at_start = Path("/proc/self/environ").read_bytes().split(b"\0")
            return named if f"LC_CTYPE={named}".encode() in at_start else ""
    return named


def takes_escape_codes(terminal: TextIO) -> bool:
    if sys.platform == "win32":
        return _switch_on_escape_codes(terminal)
    return os.environ.get("TERM") != "dumb"


if sys.platform == "win32":

    @cache
    def _switch_on_escape_codes(terminal: TextIO) -> bool:
        """A console prints them as they are, unless it is in this mode."""
        import ctypes
        import msvcrt

        try:
            handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(terminal.fileno())), ctypes.c_ulong()
        except OSError:
            return False
        kernel, wanted = ctypes.WinDLL("kernel32"), _PROCESSED_OUTPUT | _VIRTUAL_TERMINAL
        return bool(
            kernel.GetConsoleMode(handle, ctypes.byref(mode))
            and kernel.SetConsoleMode(handle, mode.value | wanted)
        )

"""What the terminal can show."""

import os
import sys
from functools import cache
from typing import TextIO

_PROCESSED_OUTPUT, _VIRTUAL_TERMINAL = 0x1, 0x4
_SET_BY_PYTHON = ("C.UTF-8", "C.utf8")
"""What it makes of LC_CTYPE in the C locale, so they say nothing of the terminal."""


def has_unicode() -> bool:
    """Whether characters beyond ASCII will come out right."""
    # In the C locale, and from Python 3.15 on in any, Python is in UTF-8 mode, whatever the terminal shows.
    if sys.flags.utf8_mode and not os.environ.get("PYTHONUTF8") and os.name == "posix":
        ctype = os.environ.get("LC_CTYPE")
        named = os.environ.get("LC_ALL") or (ctype not in _SET_BY_PYTHON and ctype) or os.environ.get("LANG")
        return "utf" in (named or "").lower()
    return (getattr(sys.stdout, "encoding", None) or "").lower().startswith("utf")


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

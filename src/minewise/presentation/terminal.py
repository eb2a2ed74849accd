"""What the terminal can show."""

from __future__ import annotations

import os
import sys


def has_unicode() -> bool:
    """Whether characters beyond ASCII will come out right."""
    encoding = getattr(sys.stdout, "encoding", None) or ""
    # In the C locale Python switches itself to UTF-8 mode, which says nothing about the terminal.
    in_c_locale = sys.flags.utf8_mode and not os.environ.get("PYTHONUTF8") and os.name == "posix"
    if in_c_locale:
        named = os.environ.get("LC_ALL") or os.environ.get("LANG") or ""
        return "utf" in named.lower()
    return encoding.lower().startswith("utf")

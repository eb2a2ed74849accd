"""The system's clipboard, through whichever program is there to reach it."""

import os
import subprocess
from contextlib import suppress

_PROGRAMS = [
    ("WAYLAND_DISPLAY", ["wl-copy"]),
    ("DISPLAY", ["xclip", "-selection", "clipboard"]),
    ("DISPLAY", ["xsel", "--clipboard", "--input"]),
    (None, ["pbcopy"]),
    (None, ["clip.exe"]),
]
"""Each with the variable that has to be set for it to work."""

_PATIENCE = 1.0


def copy(text: str) -> bool:
    """Returns whether a program took the text."""
    for variable, command in _PROGRAMS:
        # Over SSH, a program that needs no display would fill the clipboard of the wrong machine.
        if os.environ.get(variable) if variable else not os.environ.get("SSH_CONNECTION"):
            with suppress(OSError, subprocess.SubprocessError):
                quiet = subprocess.DEVNULL
                subprocess.run(
                    command, input=text.encode(), stdout=quiet, stderr=quiet, timeout=_PATIENCE, check=True
                )
                return True
    return False

"""Reading a file that the player has named."""

import os
import sys
from pathlib import Path

from minewise.errors import FormatError

STANDARD_INPUT = "-"


def label_of(name: str) -> str:
    return "standard input" if name == STANDARD_INPUT else name


def contents_of(name: str, limit: int) -> bytes:
    """The file's bytes, or just too many of them."""
    if not name:
        raise FormatError("the file's name is empty")
    try:
        if name == STANDARD_INPUT:
            return sys.stdin.buffer.read(limit + 1)
        with Path(name).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        is_folder = os.path.isdir(name)  # noqa: PTH112 - Windows calls that a lack of permission.
        raise FormatError(
            f"{label_of(name)}: {'it is a directory' if is_folder else error.strerror}"
        ) from None


def path_typed(name: str) -> Path:
    """From a field of the full-screen game, where no shell has been at work."""
    if not name.strip():
        raise FormatError("type a name first")
    try:
        return Path(name.strip().strip("'\"")).expanduser()  # A terminal quotes a file that is dropped on it.
    except RuntimeError:
        raise FormatError(f"{name}: there is no such home folder") from None

"""The user's data folder."""

from __future__ import annotations

import os
from contextlib import suppress
from itertools import count
from pathlib import Path


def home() -> Path:
    if chosen := os.environ.get("MINEWISE_HOME"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 - Path.expanduser raises on an unknown user.
    import platformdirs

    return platformdirs.user_data_path("minewise", appauthor=False)


def set_aside(path: Path, companions: tuple[str, ...] = (), successor: Path | None = None) -> Path:
    """Move a damaged file to a name that is not taken, with the files whose names add `companions` to it.

    A `successor` takes its name, if possible with no moment in which another program finds none.
    """
    names = (path.with_name(f"{path.stem}-damaged-{number}{path.suffix}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    # The companions go first, so that none is ever found beside a new file of the old name.
    for suffix in companions:
        companion = path.with_name(path.name + suffix)
        if companion.exists():
            companion.rename(aside.with_name(aside.name + suffix))
    if successor and os.name == "posix":  # Windows may refuse to replace a file, and the link would stay.
        with suppress(OSError):  # Not every file system has hard links.
            aside.hardlink_to(path)
    if not aside.exists():
        path.rename(aside)
    if successor:
        successor.replace(path)
    return aside

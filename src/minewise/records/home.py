"""The user's data folder."""

from __future__ import annotations

import os
from itertools import count
from pathlib import Path


def home() -> Path:
    if chosen := os.environ.get("MINEWISE_HOME"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 - Path.expanduser raises on an unknown user.
    import platformdirs

    return platformdirs.user_data_path("minewise", appauthor=False)


def set_aside(path: Path, companions: tuple[str, ...] = ()) -> Path:
    """Move a damaged file to a name that is not taken, with the files whose names add `companions` to it."""
    names = (path.with_name(f"{path.stem}-damaged-{number}{path.suffix}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    # The companions go first, so that none is ever found beside a new file of the old name.
    for suffix in companions:
        companion = path.with_name(path.name + suffix)
        if companion.exists():
            companion.rename(aside.with_name(aside.name + suffix))
    path.rename(aside)
    return aside

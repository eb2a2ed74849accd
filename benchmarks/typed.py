"""How soon a typed game starts."""

import sys
from collections.abc import Iterator
from functools import partial

from benchmarks.measure import MINEWISE, in_turns, versus
from benchmarks.terminal import time_to_show

BARE = [sys.executable, "-c", "import click, sqlite3; print('ready')"]


def rows() -> Iterator[list[str]]:
    start = partial(time_to_show, [*MINEWISE, "text"], b"Board (")
    start()  # The first run makes the store.
    ours, theirs = in_turns(20, start, partial(time_to_show, BARE, b"ready"))
    yield versus("first prompt of text", ours, "import click, sqlite3", theirs, "2×")

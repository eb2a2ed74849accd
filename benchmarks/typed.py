"""How soon the typed games answer."""

import sys
from collections.abc import Iterator
from functools import partial
from statistics import fmean

from benchmarks.measure import MINEWISE, alone, amount, command_time, in_turns, ms, versus
from benchmarks.terminal import time_to_show

BARE = [sys.executable, "-c", "import click, sqlite3; print('ready')"]
PROMPTS = {"classic": b"coordinates: ", "text": b"Board (", "minefield": b"Step on"}


def rows() -> Iterator[list[str]]:
    for game, prompt in PROMPTS.items():
        start = partial(time_to_show, [*MINEWISE, game], prompt)
        start()  # The first run makes the store.
        ours, theirs = in_turns(20, start, partial(time_to_show, BARE, b"ready"))
        yield versus(f"first prompt of {game}", ours, "import click, sqlite3", theirs, "2×")
    command = [*MINEWISE, "classic", "255", "255", "1", "--deal", "opening"]
    times = [command_time(command, b"0 0\n") for _ in range(amount(5))]
    yield alone("255x255 with one mine, from start to win", ms(fmean(times)), ms(max(times)), "1 s")

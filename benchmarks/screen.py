"""The full-screen game, through a pseudo-terminal, with saving on."""

import sys
import time
from collections.abc import Iterator
from functools import partial
from statistics import fmean

from benchmarks.measure import MINEWISE, alone, amount, in_turns, ms, versus
from benchmarks.terminal import LARGE, SMALL, Terminal, Window, time_to_show
from minewise.dealing.deals import Deal, deal_layout, randomness
from minewise.formats.code import write_code
from minewise.rules.game import Game
from minewise.rules.size import LEVELS, Size

EMPTY_APP = [sys.executable, "-c", "from textual.app import App; App().run()"]
IDLE_SECONDS = amount(100) / 10


def rows() -> Iterator[list[str]]:
    for window in (SMALL, LARGE)[: amount(2)]:
        for row in _rows_in(window):
            yield [f"{window[0]}×{window[1]}: {row[0]}", *row[1:]]


def _rows_in(window: Window) -> Iterator[list[str]]:
    start = partial(time_to_show, [*MINEWISE, "--level", "expert"], b"Start anywhere", window=window)
    start()  # The first run makes the store.
    ours, theirs = in_turns(15, start, partial(time_to_show, EMPTY_APP, b" " * 80, window=window))
    yield versus("first frame", ours, "an empty Textual app", theirs, "1.3×")

    expert, idle, memory = _play(LEVELS["expert"], window)
    yield alone(f"key to paint on Expert, mean of {len(expert)}", ms(fmean(expert)), ms(max(expert)), "10 ms")
    large, _, large_memory = _play(Size(255, 255, 13_000), window)
    yield versus("key to paint on 255x255", large, "Expert", expert, "2×")
    if window == SMALL:
        yield alone("processor while idle, with the clock running", f"{idle:.2%}", "", "1%")
    yield alone("memory on Expert, and on 255x255", f"{memory:.0f} MB", f"{large_memory:.0f} MB", "60 MB")
    turns = _sprint(window)
    yield alone("the next puzzle of a sprint", ms(fmean(turns)), ms(max(turns)), "50 ms")


def _sprint(window: Window) -> list[float]:
    """By skipping, which also draws the puzzle that was missed."""
    with Terminal([*MINEWISE, "practice", "--sprint"], window=window) as terminal:
        terminal.time_until(b"Quit")
        terminal.settle(0.1)
        return [terminal.answer_time(b"n") for _ in range(amount(15))]


def _play(size: Size, window: Window) -> tuple[list[float], float, float]:
    """Sweep along rows, revealing each safe cell and flagging each mine. A large board scrolls."""
    grid = size.grid
    cursor = 0, 0
    game = Game.on(deal_layout(size, Deal.OPENING, cursor, randomness(1)))
    game.reveal(cursor)
    times = []
    with Terminal([*MINEWISE, "--board", write_code(game.layout, cursor)], window=window) as terminal:
        terminal.time_until(b"Quit")
        terminal.settle(0.5)
        while len(times) < amount(400, 4):
            ahead = grid.step(cursor, 0, -1 if cursor[0] % 2 else 1)
            key = b"s" if ahead == cursor else b"a" if cursor[0] % 2 else b"d"
            cursor = grid.step(cursor, 1, 0) if key == b"s" else ahead
            times.append(terminal.answer_time(key))
            is_mine = game.layout.is_mine(cursor)
            if game.flag(cursor) if is_mine else game.reveal(cursor):
                times.append(terminal.answer_time(b"f" if is_mine else b"e"))
        before = terminal.cpu_seconds()
        time.sleep(IDLE_SECONDS)
        return times, (terminal.cpu_seconds() - before) / IDLE_SECONDS, terminal.peak_megabytes()

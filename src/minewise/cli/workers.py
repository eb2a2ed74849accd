"""Playing the bot's games on several cores."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from multiprocessing import resource_tracker

from minewise.bot.play import Result, first_cell, numbered_layout, play
from minewise.formats.board import Board
from minewise.session.setup import Setup

_CELLS_PER_TASK = 2000
"""Small games are handed out several at a time, since they take less time than the handing out."""

_GAMES_PER_ROUND = 100_000
"""A pool queues all that it is given, so a very long run goes in rounds."""


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def board_of(setup: Setup, number: int) -> Board:
    """The layout and the first cell of one game of a run."""
    first = first_cell(setup.size, setup.deal)
    if setup.board:
        return Board(setup.board.layout, setup.board.first or first)
    return Board(numbered_layout(setup.size, setup.deal, setup.seed or 0, number), first)


def play_games(setup: Setup, games: int, jobs: int) -> Generator[tuple[Result, float], None, None]:
    """Each game's result and processor time, in order. Closing it ends the workers."""
    play_one = partial(_play_one, setup)
    if min(jobs, games) == 1:
        yield from map(play_one, range(games))
        return
    # Ending by an exception lets the pool take its workers with it.
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    with ExitStack() as stack:
        with _ctrl_c_held_back():
            pool = stack.enter_context(multiprocessing.Pool(min(jobs, games), _leave_signals_to_parent))
        for start in range(0, games, _GAMES_PER_ROUND):
            numbers = range(start, min(start + _GAMES_PER_ROUND, games))
            yield from pool.imap(play_one, numbers, max(1, _CELLS_PER_TASK // setup.size.area))


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Processes that start in this block never get Ctrl-C, even while they load. This one gets it after."""
    if sys.platform == "win32":
        yield
        return
    if multiprocessing.get_start_method() != "fork":
        resource_tracker.ensure_running()  # Now, because starting it unblocks the signal.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _leave_signals_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _play_one(setup: Setup, number: int) -> tuple[Result, float]:
    started = time.process_time()
    layout, first = board_of(setup, number)
    assert first
    return play(layout, first), time.process_time() - started

"""Work on several cores."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import islice
from multiprocessing import resource_tracker
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_TASKS_AHEAD_PER_JOB = 16
"""A pool would queue all the work, and keep every result until it is taken."""

_MOST_JOBS_ON_WINDOWS = 60
"""A pool waits on all its workers at once, and Windows waits on at most 63 things."""


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(work: Callable[[T], R], items: Sequence[T], jobs: int, at_once: int = 1) -> Generator[R]:
    """The results in order. Items are handed out `at_once`. Closing it ends the workers."""
    jobs = min(jobs, len(items), _MOST_JOBS_ON_WINDOWS if sys.platform == "win32" else jobs)
    if jobs <= 1:
        yield from map(work, items)
        return
    end_by_exception()
    with ExitStack() as stack:
        with _ctrl_c_held_back():
            pool = stack.enter_context(multiprocessing.Pool(jobs, _leave_signals_to_parent))
        chunks = (items[start : start + at_once] for start in range(0, len(items), at_once))
        tasks = (pool.apply_async(_do_all, (work, chunk)) for chunk in chunks)
        running = deque(islice(tasks, _TASKS_AHEAD_PER_JOB * jobs))
        while running:
            running.extend(islice(tasks, 1))
            while not running[0].ready():
                running[0].wait(0.2)  # On Windows, Ctrl-C does not end a wait.
            yield from running.popleft().get()


def end_by_exception() -> None:
    """Let SIGTERM unwind the stack, so that other processes are ended too."""
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))


def _do_all(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    return list(map(work, items))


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

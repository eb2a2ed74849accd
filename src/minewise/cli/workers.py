"""Work on several cores."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, wait
from contextlib import contextmanager
from itertools import chain, islice
from multiprocessing import connection
from multiprocessing.util import Finalize
from threading import Lock, Thread
from typing import Any, TypeVar

from minewise.errors import MinewiseError

T = TypeVar("T")
R = TypeVar("R")

_TASKS_AHEAD_PER_JOB = 16
_MOST_JOBS_ON_WINDOWS = 61
_POLL_SECONDS = 0.05
_SECONDS_TO_SEND = 0.5

_between_tasks = Lock()
"""A worker holds it while it may be sending a result. If it left then, the pool would wait for the rest."""


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(
    work: Callable[[T], R],
    items: Iterable[T],
    jobs: int,
    at_once: int = 1,
    finish: Callable[[], None] | None = None,
) -> Generator[R]:
    """The results in order. Items are handed out `at_once`. Closing it ends the workers, after `finish`."""
    rest, finish = iter(items), finish or _nothing
    batches = iter(lambda: list(islice(rest, at_once)), [])
    first = list(islice(batches, min(jobs, _MOST_JOBS_ON_WINDOWS) if sys.platform == "win32" else jobs))
    end_by_exception()
    if len(first) > 1:
        yield from _in_a_pool(work, chain(first, batches), len(first), finish)
        return
    try:
        yield from map(work, chain(*first, rest))
    finally:
        finish()


def _in_a_pool(
    work: Callable[[T], R], batches: Iterable[Sequence[T]], jobs: int, finish: Callable[[], None]
) -> Generator[R]:
    heard, stop = multiprocessing.Pipe(duplex=False)
    with _signals_held_back():  # This can start Python's resource tracker, which lets some through again.
        pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(finish, heard, stop))
    tasks = (pool.submit(_do_all, work, batch) for batch in batches)
    with heard, stop, pool:
        try:
            with _signals_held_back():
                ahead = deque(islice(tasks, _TASKS_AHEAD_PER_JOB * jobs))
            while ahead:
                if wait([ahead[0]], _POLL_SECONDS).done:  # On Windows, Ctrl-C is noticed only between waits.
                    results, error = ahead.popleft().result()
                    ahead.extend(islice(tasks, 1))
                    yield from results
                    if error:
                        raise error
        except BrokenExecutor:
            raise MinewiseError("a worker process died, perhaps for lack of memory") from None
        except BaseException:
            stop.send(None)
            raise


def _start_worker(finish: Callable[[], None], heard: Any, stop: Any) -> None:
    """It leaves when its parent has gone, or when anything is sent to `stop`. No worker takes that out."""

    def leave_when_told() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        if heard in connection.wait([heard, parent.sentinel]):
            _between_tasks.acquire(timeout=_SECONDS_TO_SEND)
        finish()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _on_endings(lambda *_: stop.send(None))
    if sys.platform != "win32":  # An agent would inherit the mask.
        signal.pthread_sigmask(signal.SIG_SETMASK, [])
    _between_tasks.acquire()
    Finalize(None, finish, exitpriority=0)  # A worker does not run `atexit`.
    Thread(target=leave_when_told, daemon=True).start()


def _do_all(work: Callable[[T], R], items: Sequence[T]) -> tuple[list[R], Exception | None]:
    """The results, up to the first error."""
    results: list[R] = []
    _between_tasks.release()
    try:
        results.extend(map(work, items))
    except Exception as error:
        return results, error
    finally:
        _between_tasks.acquire()
    return results, None


def _nothing(*_: object) -> None:
    """As a signal's handler it can, unlike `SIG_IGN`, take over from one whose signal is on its way."""


def end_by_exception() -> None:
    """Let a signal unwind the stack, so that other processes are ended too."""

    def leave(number: int, _frame: object) -> None:
        _on_endings(_nothing)
        sys.exit(128 + number)

    _on_endings(leave)


def _on_endings(handler: Callable[[int, object], None]) -> None:
    signal.signal(signal.SIGTERM, handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # As under nohup.
        signal.signal(signal.SIGHUP, handler)


@contextmanager
def _signals_held_back() -> Iterator[None]:
    """Processes that start in this block get no Ctrl-C or hang-up as they load. This one gets them after."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGHUP])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)

"""Work on several cores.

Each worker has a pipe of its own. `multiprocessing.Pool` shares locks among them, and so can hang if one dies
or takes time to tidy up.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from types import FrameType
from typing import Any, NamedTuple, TypeVar

from minewise.errors import MinewiseError

T = TypeVar("T")
R = TypeVar("R")

_TASKS_IN_HAND = 2
_TASKS_AHEAD_PER_JOB = 16
"""Of the one whose result is wanted next. So the results that wait take no more memory on a longer run."""

_MOST_JOBS_ON_WINDOWS = 60
"""It waits on at most 63 things at once."""

_POLL_SECONDS = 0.2
_POLLS_TO_LEAVE = 15


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(
    work: Callable[[T], R],
    items: Sequence[T],
    jobs: int,
    at_once: int = 1,
    finish: Callable[[], None] | None = None,
) -> Generator[R]:
    """The results in order. Items are handed out `at_once`. Closing it ends the workers, after `finish`."""
    starts = range(0, len(items), at_once)
    jobs = min(jobs, len(starts), _MOST_JOBS_ON_WINDOWS if sys.platform == "win32" else jobs)
    end_by_exception()
    if jobs <= 1:
        try:
            yield from map(work, items)
        finally:
            if finish:
                finish()
        return
    workers: list[_Worker] = []
    try:
        with _ctrl_c_held_back():
            workers.extend(_Worker.start(work, finish) for _ in range(jobs))
        done: dict[int, tuple[list[R], Exception | None]] = {}
        handed = 0
        for wanted in range(len(starts)):
            while wanted not in done:
                while handed < min(len(starts), wanted + _TASKS_AHEAD_PER_JOB * jobs):
                    if (
                        len((idlest := min(workers, key=lambda each: len(each.tasks))).tasks)
                        >= _TASKS_IN_HAND
                    ):
                        break
                    idlest.hand(handed, items[starts[handed] : starts[handed] + at_once])
                    handed += 1
                # On Windows, Ctrl-C is noticed only between waits.
                ready = wait([worker.pipe for worker in workers], _POLL_SECONDS)
                done.update(worker.collect() for worker in workers if worker.pipe in ready)
            results, error = done.pop(wanted)
            yield from results
            if error:
                raise error
    finally:
        _end(workers)


class _Worker(NamedTuple):
    process: multiprocessing.Process
    pipe: Any
    tasks: list[int]
    """Those that it has in hand, oldest first."""

    @classmethod
    def start(cls, work: Callable[[Any], object], finish: Callable[[], None] | None) -> _Worker:
        ours, theirs = multiprocessing.Pipe()
        process = multiprocessing.Process(target=_serve, args=(theirs, ours, work, finish), daemon=True)
        process.start()
        theirs.close()
        return cls(process, ours, [])

    def hand(self, task: int, items: Sequence[object]) -> None:
        self.tasks.append(task)
        with suppress(OSError):  # If it has died, `collect` says so.
            self.pipe.send(items)

    def collect(self) -> tuple[int, Any]:
        try:
            result = self.pipe.recv()
        except (EOFError, OSError):
            raise MinewiseError("a worker process died, perhaps for lack of memory") from None
        return self.tasks.pop(0), result


def _serve(
    pipe: Any, parents_end: Any, work: Callable[[Any], object], finish: Callable[[], None] | None
) -> None:
    parents_end.close()  # So that the pipe ends if the parent is killed.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_by_exception()
    try:
        with suppress(EOFError, OSError):
            while items := pipe.recv():
                pipe.send(_do_all(work, items))
    finally:
        _on_endings(_carry_on)
        if finish:
            finish()


def _do_all(work: Callable[[T], R], items: Sequence[T]) -> tuple[list[R], Exception | None]:
    """The results, up to the first error."""
    results: list[R] = []
    try:
        results.extend(map(work, items))
    except Exception as error:
        return results, error
    return results, None


def _end(workers: Sequence[_Worker]) -> None:
    """An idle one is asked to leave, and a busy one made to. Both tidy up, unless that takes too long."""
    for process, pipe, tasks in workers:
        if tasks:
            process.terminate()
        else:
            with suppress(OSError):
                pipe.send(())
    for process, pipe, tasks in workers:
        for _ in range(_POLLS_TO_LEAVE):
            process.join(_POLL_SECONDS)
            if tasks:
                process.terminate()  # Python can miss a signal that comes just as it starts to wait.
        process.kill()
        process.join()
        pipe.close()


def end_by_exception() -> None:
    """Let a signal unwind the stack, so that other processes are ended too."""

    def leave(number: int, _frame: FrameType | None) -> None:
        _on_endings(_carry_on)
        sys.exit(128 + number)

    _on_endings(leave)


def _carry_on(_number: int, _frame: FrameType | None) -> None:
    """Unlike `SIG_IGN`, it can take over from a handler whose signal is already on its way."""


def _on_endings(handler: Callable[[int, FrameType | None], object]) -> None:
    signal.signal(signal.SIGTERM, handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # As under nohup.
        signal.signal(signal.SIGHUP, handler)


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

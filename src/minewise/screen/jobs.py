"""Work that is usually instant but can take seconds, kept from freezing the screen."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import Any, TypeVar

from textual.message_pump import MessagePump

T = TypeVar("T")

_PATIENCE = 0.05
"""Seconds to wait on the spot. Quick work then shows no "working" message, and keys keep their order."""


class Job:
    """One kind of work, run on a thread. Only the latest request's result is delivered."""

    def __init__(self, owner: MessagePump, patience: float = _PATIENCE) -> None:
        self._owner = owner
        self._patience = patience
        self._deliver: Callable[[Any], None] | None = None
        self._running: Future[Any] | None = None
        self._waiting: Callable[[], Any] | None = None

    @property
    def is_busy(self) -> bool:
        return self._deliver is not None

    def start(self, work: Callable[[], T], deliver: Callable[[T], None]) -> None:
        """`deliver` gets the result on the screen's thread: before this returns, if the work is quick."""
        self._deliver, self._waiting = deliver, work
        if self._running is None:
            self._run_waiting()

    def cancel(self) -> None:
        self._deliver = self._waiting = None

    def _run_waiting(self) -> None:
        work, self._waiting = self._waiting, None
        if work is None:
            return
        future = self._running = Future()

        def run() -> None:
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

        Thread(target=run, daemon=True).start()  # A daemon, so that quitting never waits for it.
        if wait([future], self._patience).done:
            self._finish(future)
        else:
            future.add_done_callback(lambda _: self._owner.call_later(self._finish, future))

    def _finish(self, future: Future[Any]) -> None:
        self._running = None
        if self._waiting:
            self._run_waiting()
        elif deliver := self._deliver:
            self._deliver = None
            deliver(future.result())

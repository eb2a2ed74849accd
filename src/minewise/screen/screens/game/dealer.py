"""A no-guess deal, off the screen's thread, with progress and a way out."""

from __future__ import annotations

from collections.abc import Callable
from threading import Event

from textual.message_pump import MessagePump

from minewise.rules.grid import Cell
from minewise.rules.moves import Outcome
from minewise.screen.jobs import Job
from minewise.session.session import Session


class _CancelledError(Exception):
    pass


class Dealer:
    def __init__(self, owner: MessagePump, session: Session, on_delay: Callable[[], None]) -> None:
        self._job = Job(owner)
        self._session = session
        self._on_delay = on_delay
        self._cancelled = Event()
        self.spent = 0.0
        """The share of the search's budget that is used up."""

    @property
    def is_busy(self) -> bool:
        return self._job.is_pending

    def start(self, first: Cell, then: Callable[[Outcome], None]) -> None:
        """Deal, reveal `first`, and pass on the outcome."""
        cancelled = self._cancelled = Event()
        self.spent = 0.0

        def progress(spent: float) -> None:
            if cancelled.is_set():
                raise _CancelledError
            self.spent = spent

        session = self._session
        self._job.start(
            lambda: session.deal(first, progress), lambda dealt: then(session.begin(first, dealt))
        )
        if self.is_busy:
            self._on_delay()

    def cancel(self) -> None:
        self._job.cancel()
        self._cancelled.set()

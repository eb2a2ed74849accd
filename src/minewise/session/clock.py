"""A game's clock."""

import time
from collections.abc import Callable


class Clock:
    """A stopwatch. It is monotonic, so a change to the system's time cannot touch it."""

    def __init__(self, seconds: float = 0.0, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._banked = seconds
        self._since: float | None = None

    @property
    def is_running(self) -> bool:
        return self._since is not None

    @property
    def seconds(self) -> float:
        since = self._since
        return self._banked if since is None else self._banked + self._now() - since

    def start(self) -> None:
        if self._since is None:
            self._since = self._now()

    def stop(self, at: float | None = None) -> None:
        """Stop now, or at an earlier reading."""
        self._banked, self._since = self.seconds if at is None else at, None

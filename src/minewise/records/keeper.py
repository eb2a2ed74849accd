"""The store's file, kept usable: it waits for locks, follows a replaced file, and recovers from damage."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from minewise.errors import printable
from minewise.records.connection import (
    FAULTS,
    connect,
    identity,
    is_damage,
    is_lock,
    peeking_at_current,
)
from minewise.records.saving import leave_out
from minewise.records.store import Store

T = TypeVar("T")

_POLL_SECONDS = 0.002
_MOST_IDS_NAMED = 8


class Keeper:
    """Its methods raise one of `FAULTS` if the store cannot be used. It is for one thread at a time."""

    def __init__(self, path: Path, tell: Callable[[str], None]) -> None:
        self.path = path
        self._tell = tell
        self._store: Store | None = None
        self._identity: tuple[int, int] | None = None
        self._told: set[int] = set()
        self.was_replaced = False
        """Set when the file turns out to be another than before. Whoever acts on that clears it."""

    def run(self, work: Callable[[Store], T], patience: float) -> T:
        """Use the store, making it if need be. `work` is tried again for `patience` seconds of a lock."""
        try:
            return self._run(work, patience)
        except FAULTS as fault:
            if not is_damage(fault):
                raise
        self._recover()
        return self._run(work, patience)

    def peek(self, query: Callable[[Store], T]) -> T:
        """Ask a store that cannot be opened to write."""
        self.close()  # Closing a second handle on a file would drop the locks of the first.
        with peeking_at_current(self.path) as db:
            return self._minding_damage(query, Store(db))

    def follow(self) -> None:
        """Let go of a file that has been set aside or removed."""
        if (now := identity(self.path)) != self._identity:
            self.close()
            self.was_replaced |= self._identity is not None
            self._identity = now

    def close(self) -> None:
        if self._store:
            self._store.db.close()
            self._store = None

    def describe(self, fault: Exception) -> str:
        if is_lock(fault):
            return printable(f"another program has locked {self.path}")
        if isinstance(fault, OSError):
            return printable(f"cannot use {fault.filename or self.path}: {fault.strerror}")
        return printable(f"cannot use {self.path}: {fault}")

    def _run(self, work: Callable[[Store], T], patience: float) -> T:
        deadline = time.monotonic() + patience
        while True:
            try:
                return self._minding_damage(work, self._open())
            except FAULTS as fault:
                if not is_lock(fault):
                    self.close()  # A fresh start notices when the fault has been mended.
                    raise
                if time.monotonic() >= deadline:
                    raise
            time.sleep(_POLL_SECONDS)

    def _open(self) -> Store:
        self.follow()
        if self._store is None:
            self._store = Store(connect(self.path))
            self._identity = self._identity or identity(self.path)
        return self._store

    def _minding_damage(self, work: Callable[[Store], T], store: Store) -> T:
        result = work(store)
        found, store.damaged = store.damaged, {}
        if news := {game_id: cause for game_id, cause in found.items() if game_id not in self._told}:
            self._told.update(news)
            self._tell(_left_out(news))
            with suppress(*FAULTS):
                leave_out(store, news)
        return result

    def _recover(self) -> None:
        from minewise.records.recovery import recover

        self.close()
        if identity(self.path) == self._identity and (notice := recover(self.path, self._identity)):
            self._tell(notice)


def _left_out(damaged: Mapping[int, str]) -> str:
    if len(damaged) == 1:
        [(game_id, cause)] = damaged.items()
        return f"Game {game_id} is damaged, and is left out: {cause}."
    ids = [str(game_id) for game_id in sorted(damaged)]
    ids[_MOST_IDS_NAMED:] = ["and others"] if ids[_MOST_IDS_NAMED:] else []
    return f"{len(damaged)} games are damaged, and are left out: {', '.join(ids)}."

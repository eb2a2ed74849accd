"""The store as a game uses it: whatever goes wrong with the disk, the game goes on, and saving catches up."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import RLock
from typing import TypeVar

from minewise.records.connection import FAULTS, identity, is_lock
from minewise.records.keeper import Keeper
from minewise.records.model import Record
from minewise.records.saving import save
from minewise.records.schema import StoreError
from minewise.records.store import Store

STORE_NAME = "games.sqlite3"

T = TypeVar("T")

LAST_PATIENCE = 10.0
"""Seconds to wait for a lock when there will be no later try."""

_REST_PER_SECOND_WASTED = 10


class Archive:
    """The store in `folder`. With no folder, nothing is read or written."""

    def __init__(self, folder: Path | None) -> None:
        self.notices: list[str] = []
        """What the player should be told. The front end empties it."""
        self.patience = 0.75
        """Seconds that a move waits for a lock. While saving is behind, it does not wait at all."""
        self._keeper = None if folder is None else Keeper(folder / STORE_NAME, self.notices.append)
        self._lock = RLock()
        self._behind: list[Record] = []
        self._latest: Record | None = None
        self._fault: Exception | None = None
        self._rest_until = 0.0

    @property
    def path(self) -> Path | None:
        """The store's file, or None if games are not to be saved."""
        return self._keeper.path if self._keeper else None

    @property
    def is_failing(self) -> bool:
        """Whether games should be saved, and at the last try could not be."""
        return self._fault is not None

    @property
    def is_locked_out(self) -> bool:
        """Whether moves are waiting for another program to let go of the store."""
        return bool(self._behind) and self._fault is not None and is_lock(self._fault)

    def read(self, query: Callable[[Store], T]) -> T | None:
        """Ask the store, or return None if there is none yet. Raises `StoreError` if it cannot be read."""
        with self._lock:
            if (keeper := self._keeper) is None:
                return None
            try:
                if not identity(keeper.path):
                    return None
                with suppress(*FAULTS):
                    return keeper.run(query, self._patience)
                return keeper.peek(query)
            except FAULTS as fault:
                raise StoreError(keeper.describe(fault)) from fault

    def write(self, work: Callable[[Store], T]) -> T:
        """Change the store, making it if need be. Raises `StoreError` if that cannot be done."""
        with self._lock:
            if (keeper := self._keeper) is None:
                raise StoreError("games are not being saved")
            try:
                return keeper.run(work, LAST_PATIENCE)
            except FAULTS as fault:
                raise StoreError(keeper.describe(fault)) from fault

    def attempt(self, work: Callable[[Store], T]) -> T | None:
        """Use the store for something that a game can do without. None if it cannot be used now."""
        with self._lock, suppress(*FAULTS):
            if self._keeper:
                return self._keeper.run(work, self._patience)
        return None

    def begin_game(self) -> None:
        """Open the store, so that each game is told of any trouble before its first move."""
        with self._lock:
            patience, self._fault = self._patience, None
            self._catch_up(patience)

    def save(self, record: Record) -> None:
        """Bring the stored game up to date with this one, now or as soon as that can be done."""
        with self._lock:
            if self._keeper:
                record.touch()
                self._latest = record
                self._queue(record)
                self.retry()

    def retry(self) -> None:
        """Try to save whatever is not saved yet."""
        with self._lock:
            if time.monotonic() >= self._rest_until:
                self._catch_up(self._patience)

    def close(self) -> None:
        """Make a last try to save, which waits longer for a lock. After that, nothing is read or written."""
        with self._lock:
            if self._keeper is None:
                return
            try:
                if self._latest:
                    self._catch_up(LAST_PATIENCE)
                if self.is_locked_out:
                    self.notices.append("The store stayed locked, so the last moves were not saved.")
            finally:
                self._keeper.close()
                self._keeper = None

    @property
    def _patience(self) -> float:
        return 0.0 if self._fault else self.patience

    def _queue(self, record: Record) -> None:
        if all(waiting is not record for waiting in self._behind):
            self._behind.append(record)

    def _catch_up(self, patience: float) -> None:
        if (keeper := self._keeper) is None:
            return
        began, had_moves = time.monotonic(), bool(self._behind)
        try:
            keeper.run(self._save_all, patience)
        except FAULTS as fault:
            if not self._fault:
                self.notices.append(f"This game is not being saved: {keeper.describe(fault)}.")
            self._fault = fault
            if not is_lock(fault):  # Failing to write a long game takes time, which moves should not feel.
                self._rest_until = time.monotonic() + _REST_PER_SECOND_WASTED * (time.monotonic() - began)
            return
        if self._fault and had_moves:
            self.notices.append("Saving works again, and has caught up.")
        self._fault = None

    def _save_all(self, store: Store) -> None:
        if self._keeper and self._keeper.was_replaced and self._latest:
            self._keeper.was_replaced = False
            self._queue(self._latest)
        while self._behind:
            if save(store, record := self._behind[0]):
                self.notices.append(
                    f"This game went on in another terminal. Yours goes on, unranked, as game {record.id}."
                )
            del self._behind[0]

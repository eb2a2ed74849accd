"""The store as a game uses it: whatever goes wrong with the disk, the game goes on."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable
from pathlib import Path
from threading import RLock
from typing import TypeVar

from minewise.errors import printable
from minewise.records.home import set_aside
from minewise.records.model import Mark, Record
from minewise.records.schema import DamagedStoreError, StoreError, connect
from minewise.records.store import Store

STORE_NAME = "games.sqlite3"

T = TypeVar("T")


class Archive:
    """The store in `folder`. With no folder, nothing is read or written."""

    def __init__(self, folder: Path | None) -> None:
        self._path = None if folder is None else folder / STORE_NAME
        self._store: Store | None = None
        self._identity: int | None = None
        self._lock = RLock()
        self.notices: list[str] = []
        """What the player should be told. The front end empties it."""

    @property
    def is_saving(self) -> bool:
        return self._path is not None

    def read(self, query: Callable[[Store], T]) -> T | None:
        """Ask the store, or return None if there is none yet. Raises `StoreError` if it cannot be used."""
        with self._lock:
            try:
                if self._path is None or (self._store is None and not self._path.exists()):
                    return None
                return self._run(self._path, query)
            except (OSError, sqlite3.Error, StoreError) as error:
                raise StoreError(self._trouble(error)) from error

    def attempt(self, work: Callable[[Store], T]) -> T | None:
        """Use the store, making it if need be. A failure is one notice, and the end of saving."""
        with self._lock:
            if self._path is None:
                return None
            try:
                return self._run(self._path, work)
            except (OSError, sqlite3.Error, StoreError) as error:
                self.notices.append(f"This game is not being saved: {self._trouble(error)}.")
                self.close()
                self._path = None
                return None

    def _trouble(self, error: Exception) -> str:
        return printable(
            f"cannot use {self._path}: {error.strerror if isinstance(error, OSError) else error}"
        )

    def save(self, record: Record) -> None:
        """Bring the stored game up to date with this one."""
        self.attempt(lambda store: self._save(store, record))

    def _save(self, store: Store, record: Record) -> None:
        if record.id is None or record.store is not store:
            store.add(record)
        elif not store.update(record) and len(record.game.moves) > record.stored_moves:
            # Each terminal can now show what the other has not opened, so neither game is ranked.
            record.marks |= store.marks(record.id) | {Mark.RETRIED}
            store.update(record)
            store.add(record)
            self.notices.append(
                f"This game went on in another terminal. Yours goes on, unranked, as game {record.id}."
            )

    def _run(self, path: Path, work: Callable[[Store], T]) -> T:
        try:
            return work(self._open(path))
        except (sqlite3.DatabaseError, DamagedStoreError) as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
        self.close()
        try:
            if path.stat().st_ino == self._identity:
                aside = set_aside(path, companions=("-wal", "-shm"))
                self.notices.append(printable(f"The saved games were damaged, and are set aside as {aside}"))
        except FileNotFoundError:
            pass  # Here, or with a new file in its place, another game has set it aside.
        return work(self._open(path))

    def _open(self, path: Path) -> Store:
        if self._store is None:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._identity = path.stat().st_ino if path.exists() else None
            self._store = Store(connect(path))
            self._identity = path.stat().st_ino
        return self._store

    def close(self) -> None:
        with self._lock:
            if self._store:
                self._store.db.close()
                self._store = None

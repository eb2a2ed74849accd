"""The store as the rest of minewise uses it: whatever goes wrong with the disk, the game goes on."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Mapping
from contextlib import closing, suppress
from pathlib import Path
from threading import RLock
from typing import Concatenate, ParamSpec, TypeVar

from minewise.store.database import Database
from minewise.store.files import (
    FAULTS,
    STORE_NAME,
    connect,
    identity,
    in_memory,
    is_damage,
    is_lock,
    peeking_at_current,
)
from minewise.store.records import Record
from minewise.store.schema import StoreError, migrate
from minewise.words import printable

T = TypeVar("T")
P = ParamSpec("P")

LAST_PATIENCE = 10.0
"""Seconds to wait for a lock when there will be no later try."""

_REST_PER_SECOND_WASTED = 10
_POLL_SECONDS = 0.002
_MOST_IDS_NAMED = 8


def _asked(question: Callable[Concatenate[Database, P], T]) -> Callable[Concatenate[Store, P], T]:
    """As a method of the store. It raises `StoreError` if the store cannot be read."""
    return lambda store, /, *given, **named: store.read(lambda db: question(db, *given, **named))


def _tried(work: Callable[Concatenate[Database, P], T]) -> Callable[Concatenate[Store, P], T | None]:
    """As a method that a game can do without. It gives None if the store cannot be used now."""
    return lambda store, /, *given, **named: store.attempt(lambda db: work(db, *given, **named))


class Store:
    """The store in `folder`. With no folder, nothing is read or written. Threads can share it.

    It waits for locks, follows a file that was replaced, recovers from damage, and queues what it could not
    save until it can.
    """

    load = _asked(Database.load)
    load_if_sound = _asked(Database.load_if_sound)
    load_to_review = _asked(Database.load_to_review)
    latest_finished = _asked(Database.latest_finished)
    latest_unfinished = _asked(Database.latest_unfinished)
    daily_game = _asked(Database.daily_game)
    has = _asked(Database.has)
    has_rules = _asked(Database.has_rules)
    has_played_between = _asked(Database.has_played_between)
    ids = _asked(Database.ids)
    entries = _asked(Database.entries)
    ended = _asked(Database.ended)
    categories = _asked(Database.categories)
    players = _asked(Database.players)
    unjudged = _asked(Database.unjudged)
    verdict_counts = _asked(Database.verdict_counts)
    mistakes = _asked(Database.mistakes)
    stored_review = _asked(Database.stored_review)
    costs = _asked(Database.costs)
    answers = _asked(Database.answers)

    is_empty = _tried(Database.is_empty)
    has_daily = _tried(Database.has_daily)
    fastest = _tried(Database.fastest)
    add_marks = _tried(Database.add_marks)
    add_review = _tried(Database.add_review)
    add_answers = _tried(Database.add_answers)

    def __init__(self, folder: Path | None) -> None:
        self.path = folder and folder / STORE_NAME
        self.patience = 0.75
        """Seconds that a move waits for a lock. While saving is behind, it does not wait."""
        self._lock = RLock()
        self._db: Database | None = None
        self._identity: tuple[int, int] | None = None
        self._unsaved: list[Record] = []
        self._latest: Record | None = None
        self._fault: Exception | None = None
        self._rest_until = 0.0
        self._notices: list[str] = []
        self._known_damaged: set[int] = set()

    @property
    def is_failing(self) -> bool:
        """Whether games should be saved, and at the last try could not be."""
        return self._fault is not None

    @property
    def is_locked_out(self) -> bool:
        """Whether moves are waiting for another program to let go of the store."""
        return bool(self._unsaved) and self._fault is not None and is_lock(self._fault)

    def take_notices(self) -> list[str]:
        """What has happened to the store that the player has not been told."""
        return [self._notices.pop(0) for _ in range(len(self._notices))]

    def read(self, query: Callable[[Database], T]) -> T:
        """Ask the store, or an empty one if there is none yet. Raises `StoreError` if it cannot be read."""
        try:
            if not (self.path and identity(self.path)):
                with closing(in_memory()) as empty:
                    migrate(empty)
                    return query(Database(empty))
            with suppress(*FAULTS):
                return self._run(query, self._patience)
            with self._lock:
                self._disconnect()
                with peeking_at_current(self.path) as connection:
                    return self._minding_damage(query, Database(connection))
        except FAULTS as fault:
            raise StoreError(self._describe(fault)) from fault

    def write(self, work: Callable[[Database], T]) -> T:
        """Change the store, making it if need be. Raises `StoreError` if that cannot be done."""
        if self.path is None:
            raise StoreError("games are not being saved")
        try:
            return self._run(work, LAST_PATIENCE)
        except FAULTS as fault:
            raise StoreError(self._describe(fault)) from fault

    def delete(self, ids: Collection[int]) -> int:
        """Remove games for good, and return how many. Raises `StoreError`."""
        with self._lock:
            count = self.write(lambda db: db.delete(ids))
            # Saving one again would bring it back.
            self._unsaved = [record for record in self._unsaved if record.id not in ids]
            self._latest = None if self._latest and self._latest.id in ids else self._latest
            return count

    def attempt(self, work: Callable[[Database], T]) -> T | None:
        """Use the store for something that a game can do without. None if it cannot be used now."""
        with suppress(*FAULTS):
            return self._run(work, self._patience)
        return None

    def begin_game(self) -> None:
        """Open the store, so that each game is told of any trouble before its first move."""
        with self._lock:
            patience, self._fault = self._patience, None
            self._catch_up(patience)

    def save(self, record: Record) -> None:
        """Bring the stored game up to date with this one, now or as soon as that can be done."""
        with self._lock:
            if self.path:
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
        """Make a last try to save, which waits longer. After that, nothing is read or written."""
        with self._lock:
            try:
                if self._latest:
                    self._catch_up(LAST_PATIENCE)
                if self.path and self.is_locked_out:
                    self._notices.append(
                        "Another program kept the saved games locked, so the last moves were not saved."
                    )
            finally:
                self._disconnect()
                self.path = None

    @property
    def _patience(self) -> float:
        return 0.0 if self._fault else self.patience

    def _queue(self, record: Record) -> None:
        if all(waiting is not record for waiting in self._unsaved):
            self._unsaved.append(record)

    def _catch_up(self, patience: float) -> None:
        if self.path is None:
            return
        began, had_moves = time.monotonic(), bool(self._unsaved)
        try:
            self._run(self._save_all, patience)
        except FAULTS as fault:
            if not self._fault:
                self._notices.append(f"This game is not being saved: {self._describe(fault)}.")
            self._fault = fault
            if not is_lock(fault):  # Failing to write a long game takes time, which moves should not feel.
                self._rest_until = time.monotonic() + _REST_PER_SECOND_WASTED * (time.monotonic() - began)
        else:
            if self._fault and had_moves:
                self._notices.append("Saving works again, and has caught up.")
            self._fault = None

    def _save_all(self, db: Database) -> None:
        while self._unsaved:
            if db.save(record := self._unsaved[0]):
                self._notices.append(
                    f"This game went on in another terminal. Yours goes on, unranked, as game {record.id}."
                )
            del self._unsaved[0]
            if record.game.is_over:
                db.flush()

    def _run(self, work: Callable[[Database], T], patience: float) -> T:
        """Raises one of `FAULTS`. A lock is waited for, for `patience` seconds, and damage is mended."""
        deadline, has_recovered = time.monotonic() + patience, False
        with self._lock:
            if (path := self.path) is None:
                raise StoreError("games are not being saved")
            while True:
                try:
                    return self._minding_damage(work, self._connected(path))
                except FAULTS as fault:
                    if is_lock(fault) and time.monotonic() < deadline:
                        time.sleep(_POLL_SECONDS)
                        continue
                    if not is_lock(fault):
                        self._disconnect()  # A fresh start notices when the fault has been mended.
                    if has_recovered or not is_damage(fault, path):
                        raise
                self._recover(path)
                has_recovered = True

    def _recover(self, path: Path) -> None:
        from minewise.store.salvage import recover

        if notice := recover(path, self._identity):
            self._notices.append(notice)

    def _connected(self, path: Path) -> Database:
        if (now := identity(path)) != self._identity:  # It was set aside, or removed.
            self._disconnect()
            if self._identity and self._latest:
                self._queue(self._latest)
            self._identity = now
        if self._db is None:
            self._db = Database(connect(path))
            self._identity = self._identity or identity(path)
        return self._db

    def _disconnect(self) -> None:
        if self._db:
            self._db.connection.close()
            self._db = None

    def _minding_damage(self, work: Callable[[Database], T], db: Database) -> T:
        result = work(db)
        found, db.damaged = db.damaged, {}
        if news := {game_id: cause for game_id, cause in found.items() if game_id not in self._known_damaged}:
            self._known_damaged.update(news)
            self._notices.append(_left_out(news))
            with suppress(*FAULTS):
                db.leave_out(news)
        return result

    def _describe(self, fault: Exception) -> str:
        if is_lock(fault):
            return printable(f"another program has locked {self.path}")
        if isinstance(fault, OSError):
            return printable(f"cannot use {fault.filename or self.path}: {fault.strerror}")
        return printable(f"cannot use {self.path}: {fault}")


def _left_out(damaged: Mapping[int, str]) -> str:
    if len(damaged) == 1:
        [(game_id, cause)] = damaged.items()
        return f"Game {game_id} is damaged, and is left out: {cause}."
    ids = [str(game_id) for game_id in sorted(damaged)]
    ids[_MOST_IDS_NAMED:] = ["and others"] if ids[_MOST_IDS_NAMED:] else []
    return f"{len(damaged)} games are damaged, and are left out: {', '.join(ids)}."

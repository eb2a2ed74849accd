"""Reading every game that can still be read from a store of any version, sound or damaged."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from minewise.records.connection import FAULTS, in_memory, is_damage, peek
from minewise.records.model import Mark, Record, StoredVerdict
from minewise.records.rows import BadValueError
from minewise.records.schema import MIGRATIONS, version_of
from minewise.records.store import Store

_PAGE = 4096
_TABLE_PAGES = (b"\x05", b"\x0d")
_PAGE_COUNT = slice(28, 32)
_MOST_BYTES_IN_MEMORY = 500_000_000
_LEAST_BYTES_PER_GAME = 100
_UNREADABLE = (*FAULTS, BadValueError, MemoryError)  # A damaged length can ask SQLite for gigabytes.


class Salvaged(NamedTuple):
    record: Record
    verdicts: list[StoredVerdict]


class Salvage:
    """A store's file, which is left unchanged. One from a newer release raises `StoreError`."""

    def __init__(self, path: Path) -> None:
        self.unreadable = 0
        """How many of the games that are known to be there could not be read."""
        with path.open("rb") as file:  # For a plainer error than SQLite's, if it cannot be opened.
            self._most_games = file.seek(0, os.SEEK_END) // _LEAST_BYTES_PER_GAME
        db = _open(path)
        self._has_tables = _has_tables(db)
        if not self._has_tables:
            db.close()
            db = _with_new_first_page(path)
        self._store = Store(db)

    def close(self) -> None:
        self._store.db.close()

    @property
    def is_store(self) -> bool:
        return self._has_tables or any(self.games())

    def games(self) -> Iterator[Salvaged]:
        self.unreadable = 0
        listed = self._numbers("SELECT id FROM games NOT INDEXED") | self._numbers("SELECT game FROM layouts")
        # A list stops at a damaged page, but the games beyond it can still be looked up one by one.
        last = max(self._numbers("SELECT seq FROM sqlite_sequence") | listed, default=0)
        for game_id in sorted(listed.union(range(1, min(last, self._most_games) + 1))):
            record = None
            with suppress(*_UNREADABLE):
                record = self._store.load_unmarked(game_id)
            if record:
                yield self._completed(game_id, record)
            else:
                self.unreadable += 1

    def _numbers(self, query: str) -> set[int]:
        found = set()
        with suppress(*_UNREADABLE):
            for [number] in self._store.db.execute(query):
                if isinstance(number, int):
                    found.add(number)
        return found

    def _completed(self, game_id: int, record: Record) -> Salvaged:
        record.marks, verdicts = {Mark.RECOVERED}, []  # Without its marks, it cannot be shown to be ranked.
        with suppress(*_UNREADABLE):
            record.marks = self._store.marks(game_id)
        with suppress(*_UNREADABLE):  # Verdicts that are lost or from version 1 are found again later.
            verdicts = self._store.verdicts(game_id)
            record.judged = self._store.judged(game_id)
        return Salvaged(record, verdicts)


def _open(path: Path) -> sqlite3.Connection:
    db = peek(path)
    try:
        db.execute("PRAGMA writable_schema = ON")  # SQLite then reads a file that is cut short.
        version_of(db)
    except FAULTS as fault:
        if not is_damage(fault):
            db.close()
            raise
    return db


def _has_tables(db: sqlite3.Connection) -> bool:
    with suppress(*_UNREADABLE):
        db.execute("SELECT started, code, action FROM games, layouts, moves LIMIT 0")
        return True
    return False


def _with_new_first_page(path: Path) -> sqlite3.Connection:
    """The first page only says where the tables start, which is the same in every store."""
    db = in_memory()
    with path.open("rb") as file:
        file.seek(_PAGE)
        kind = file.read(1)
        if kind not in _TABLE_PAGES or path.stat().st_size > _MOST_BYTES_IN_MEMORY:
            return db
        rest = kind + file.read()
    with closing(in_memory()) as empty, suppress(AttributeError):  # An old SQLite cannot serialize.
        empty.executescript(";".join([f"PRAGMA page_size = {_PAGE}", *MIGRATIONS[0]]))
        first = bytearray(empty.serialize()[:_PAGE])
        first[_PAGE_COUNT] = (1 + len(rest) // _PAGE).to_bytes(4)
        db.deserialize(first + rest)
    return db

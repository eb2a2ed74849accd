"""Reading every game that can still be read from a store of any version, sound or damaged."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeVar

from minewise.records.connection import FAULTS, in_memory, is_damage, peek
from minewise.records.drills import Answer, answers_in
from minewise.records.model import Findings, Mark, Record
from minewise.records.pages import Pages
from minewise.records.rows import BadValueError
from minewise.records.schema import MIGRATIONS, transaction, version_of
from minewise.records.store import Store

T = TypeVar("T")

_MOST_BYTES_SCANNED = 500_000_000
_BROKEN = (*FAULTS, MemoryError)  # A damaged length can ask SQLite for gigabytes.
_SCANNED = ("games", "layouts", "moves", "marks", "clicks")
_GAME_COLUMNS = 15
"""Those of version 1, which later versions only add to."""


class Salvaged(NamedTuple):
    record: Record
    findings: Findings


class _Scan(NamedTuple):
    """The rows that were found page by page."""

    store: Store
    is_whole: bool


class Salvage:
    """A store's file, which is left unchanged. One from a newer release raises `StoreError`."""

    def __init__(self, path: Path) -> None:
        self.unreadable = 0
        """How many of the games that are known to be there could not be read."""
        self._path = path
        with path.open("rb") as file:  # For a plainer error than SQLite's, if it cannot be opened.
            self._size = file.seek(0, os.SEEK_END)
        self._store = Store(_open(path))

    def close(self) -> None:
        self._store.db.close()
        if "_scan" in vars(self):
            self._scan.store.db.close()

    @property
    def is_store(self) -> bool:
        with suppress(*_BROKEN):
            self._store.db.execute("SELECT started, code, action FROM games, layouts, moves LIMIT 0")
            return True
        return any(self.games())

    def games(self) -> Iterator[Salvaged]:
        self.unreadable = 0
        for game_id in sorted(self._ids("SELECT id FROM games NOT INDEXED", "SELECT game FROM layouts")):
            if record := self._load(game_id):
                yield self._completed(game_id, record)
            else:
                self.unreadable += 1

    def answers(self) -> list[Answer]:
        """Those to drills, which a store of version 1 does not have."""
        with suppress(*_BROKEN):
            return answers_in(self._store)
        return []

    def _ids(self, *queries: str) -> set[int]:
        found: set[object] = set()
        for query in queries:
            try:
                found.update(number for [number] in self._store.db.execute(query))
            except _BROKEN:
                found.update(number for [number] in self._scan.store.db.execute(query))
        return {number for number in found if isinstance(number, int)}

    def _load(self, game_id: int) -> Record | None:
        with suppress(BadValueError):
            with suppress(*_BROKEN):
                return self._store.load_unmarked(game_id)
            return self._scan.store.load_unmarked(game_id)
        return None

    def _completed(self, game_id: int, record: Record) -> Salvaged:
        findings = Findings([], 0)
        try:
            record.marks = self._store.marks(game_id)
        except _BROKEN as fault:  # A game that may have lost a mark cannot be shown to be ranked.
            marks = self._scan.store.marks(game_id)
            is_sure = self._scan.is_whole and "no such table" not in str(fault)
            record.marks = marks if marks or is_sure else {Mark.RECOVERED}
        with suppress(*_BROKEN):  # Verdicts that are lost or from version 1 are found again later.
            findings = self._store.findings(game_id)
        with suppress(TypeError):  # The scan did not find the game's own row.
            record.clicks = self._newer(Store.clicks, game_id)
            record.origin = self._newer(Store.origin, game_id)
        return Salvaged(record, findings)

    def _newer(self, read: Callable[[Store, int], T | None], game_id: int) -> T | None:
        try:
            return read(self._store, game_id)
        except _BROKEN as fault:  # A store of version 1 has no such column.
            return None if "no such column" in str(fault) else read(self._scan.store, game_id)

    @cached_property
    def _scan(self) -> _Scan:
        db = in_memory()
        db.executescript(";".join(chain.from_iterable(MIGRATIONS)))
        if self._size > _MOST_BYTES_SCANNED:
            return _Scan(Store(db), is_whole=False)
        with self._path.open("rb") as file, transaction(db):
            pages = Pages(file)
            names = {
                table: [row[1] for row in db.execute(f"PRAGMA table_info({table})")] for table in _SCANNED
            }
            for row in pages.rows():
                if table := _table_of(row):
                    found = dict(zip(names[table], row, strict=False))
                    columns, slots = ",".join(found), ",".join("?" * len(found))
                    db.execute(
                        f"INSERT OR IGNORE INTO {table} ({columns}) VALUES ({slots})", [*found.values()]
                    )
        return _Scan(Store(db), pages.were_all_read)


def _table_of(row: list[object]) -> str | None:
    match row:
        case [int(), str(text)]:
            return "layouts" if ":" in text else "marks"
        case [int(), int(), str(), int(), int(), _]:
            return "moves"
        case [int(), int(), _, _, _, str()]:
            return "clicks"
        case [int(), str(), *_] if len(row) >= _GAME_COLUMNS:
            return "games"
    return None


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

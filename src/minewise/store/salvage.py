"""Reading every game that can still be read from a store of any version, and replacing a damaged one."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

from minewise.store.database import Database
from minewise.store.files import FAULTS, identity, in_memory, is_damage, peeking, set_aside
from minewise.store.merging import Merged, merge
from minewise.store.page_scanner import Pages
from minewise.store.records import Mark, Record
from minewise.store.rows import BadValueError
from minewise.store.schema import MOST_IDS, is_current, migrate, tolerate_damage
from minewise.words import counted, printable

T = TypeVar("T")

_MOST_BYTES_SCANNED = 500_000_000
_BROKEN = (*FAULTS, MemoryError)  # A damaged length can ask SQLite for gigabytes.
_GAME_COLUMNS = 15
"""Those of version 1, which later versions only add to."""


class _Scan(NamedTuple):
    """The rows that were found page by page."""

    db: Database
    is_whole: bool


class Salvage:
    """A store's file, which is left unchanged. One from a newer release raises `StoreError`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._unreadable = 0
        with path.open("rb") as file:  # For a plainer error than SQLite's, if it cannot be opened.
            self._size = file.seek(0, os.SEEK_END)
        with ExitStack() as stack:
            self._db = Database(stack.enter_context(peeking(path)))
            try:
                tolerate_damage(self._db.connection)
            except FAULTS as fault:
                if not is_damage(fault, path):
                    raise
            self._connections = stack.pop_all()

    def close(self) -> None:
        self._connections.close()

    @property
    def is_store(self) -> bool:
        with suppress(*_BROKEN):
            self._db.check_tables()
            return True
        return any(self._games())

    def merge_into(self, db: Database, *, keep_ids: bool = False) -> Merged:
        answers = []
        with suppress(*_BROKEN):  # A store of version 1 has no drills.
            answers = self._db.answers()
        merged = merge(db, self._games(), answers, keep_ids=keep_ids)
        merged.unreadable = self._unreadable
        if keep_ids:
            used = self._ids(Database.last_id) | self._deleted | self._present
            db.note_deleted(self._deleted)
            # An id that damage has made vast would leave none for the games to come.
            db.count_on_from(max((game_id for game_id in used if game_id < MOST_IDS // 2), default=0))
        return merged

    def _games(self) -> Iterator[Record]:
        self._unreadable = 0
        for game_id in sorted(self._present):
            if record := self._load(game_id):
                yield record
            else:
                self._unreadable += 1

    @cached_property
    def _present(self) -> set[int]:
        ids = self._ids(Database.game_ids) | self._ids(Database.layout_ids)
        return ids - self._deleted

    @cached_property
    def _deleted(self) -> set[int]:
        with suppress(*_BROKEN):  # An older store has no such table.
            return {game_id for game_id in self._db.deleted_ids() if isinstance(game_id, int)}
        return set()

    def _ids(self, query: Callable[[Database], Iterator[object]]) -> set[int]:
        found: set[object] = set()
        try:
            found.update(query(self._db))
        except _BROKEN:
            found.update(query(self._scan.db))
        return {number for number in found if isinstance(number, int)}

    def _load(self, game_id: int) -> Record | None:
        with suppress(BadValueError):
            try:
                record = self._db.load_unmarked(game_id)
            except _BROKEN:
                record = self._scan.db.load_unmarked(game_id)
            return record and self._completed(game_id, record)
        return None

    def _completed(self, game_id: int, record: Record) -> Record:
        try:
            record.marks = self._db.marks(game_id)
        except _BROKEN as fault:  # A game that may have lost a mark cannot be shown to be ranked.
            marks = self._scan.db.marks(game_id)
            is_sure = self._scan.is_whole and "no such table" not in str(fault)
            record.marks = marks if marks or is_sure else {Mark.RECOVERED}
        with suppress(*_BROKEN):  # Verdicts that are lost or from an older version are found again later.
            if is_current(self._db.connection):
                record.review = self._db.stored_review(game_id)
        with suppress(TypeError):  # The scan did not find the game's own row.
            record.clicks = self._newer(Database.clicks, game_id)
            record.origin = self._newer(Database.origin, game_id)
            record.question_marks = self._newer(Database.question_marks, game_id) or set()
            record.rule, record.game.redrawn = self._newer(Database.ruling, game_id) or (record.rule, ())
        return record

    def _newer(self, read: Callable[[Database, int], T | None], game_id: int) -> T | None:
        try:
            return read(self._db, game_id)
        except _BROKEN as fault:  # An older store has no such column.
            return None if "no such column" in str(fault) else read(self._scan.db, game_id)

    @cached_property
    def _scan(self) -> _Scan:
        db = Database(self._connections.enter_context(closing(in_memory())))
        migrate(db.connection)
        if self._size > _MOST_BYTES_SCANNED:
            return _Scan(db, is_whole=False)
        with self._path.open("rb") as file:
            pages = Pages(file)
            db.add_raw_rows((table, row) for row in pages.rows() if (table := _table_of(row)))
        return _Scan(db, pages.were_all_read)


def _table_of(row: list[object]) -> str | None:
    match row:
        case [int(), str(text)]:
            return "layouts" if ":" in text else "marks"
        case [int(), int(), str(), int(), int(), _]:
            return "moves"
        case [int(), int(), int() | None, _, _, str()]:
            return "clicks"
        case [int(), str(), *_] if len(row) >= _GAME_COLUMNS:
            return "games"
    return None


def recover(path: Path, damaged: tuple[int, int] | None) -> str | None:
    """Replace the file with that identity, and return the notice. None if another game has got there first.

    The new store is whole before it takes the name, so a kill or a full disk leaves all as it was.
    """
    if identity(path) != damaged:
        return None
    draft = path.with_suffix(f".{os.getpid()}.tmp")
    try:
        with closing(in_memory()) as connection, closing(Salvage(path)) as salvage:
            migrate(connection)
            merged = salvage.merge_into(Database(connection), keep_ids=True)
            with closing(sqlite3.connect(draft)) as file:
                connection.backup(file)
        if identity(path) != damaged:
            return None
        aside = set_aside(path, draft)
    finally:
        draft.unlink(missing_ok=True)
    lost = f", and {merged.unreadable} could not be read" if merged.unreadable else ""
    unranked = f" The marks of {merged.unmarked} were lost, which unranks them." if merged.unmarked else ""
    kept = f"{counted(merged.added, 'game was', 'games were')} carried over{lost}.{unranked}"
    return printable(f"The saved games were damaged, and are set aside as {aside}. {kept}")

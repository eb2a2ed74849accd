"""Opening the store's file, and bringing its schema up to date."""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from minewise.errors import MinewiseError

MIGRATIONS: list[list[str]] = [
    [
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            started TEXT NOT NULL,
            touched REAL NOT NULL,
            front_end TEXT NOT NULL,
            quiet INTEGER NOT NULL,
            at_terminal INTEGER NOT NULL,
            rows INTEGER NOT NULL,
            cols INTEGER NOT NULL,
            mines INTEGER NOT NULL,
            deal TEXT NOT NULL,
            daily TEXT,
            status TEXT NOT NULL,
            moves INTEGER NOT NULL,
            seconds REAL NOT NULL,
            three_bv INTEGER
        )""",
        "CREATE TABLE layouts (game INTEGER PRIMARY KEY REFERENCES games, code TEXT NOT NULL)",
        """CREATE TABLE moves (
            game INTEGER NOT NULL REFERENCES games,
            number INTEGER NOT NULL,
            action TEXT NOT NULL,
            row INTEGER NOT NULL,
            col INTEGER NOT NULL,
            seconds REAL NOT NULL,
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID""",
        """CREATE TABLE marks (
            game INTEGER NOT NULL REFERENCES games,
            mark TEXT NOT NULL,
            PRIMARY KEY (game, mark)
        ) WITHOUT ROWID""",
        """CREATE TABLE verdicts (
            game INTEGER NOT NULL REFERENCES games,
            number INTEGER NOT NULL,
            verdict TEXT NOT NULL,
            missed TEXT,
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID""",
        "CREATE INDEX unfinished ON games (at_terminal, touched) WHERE status = 'playing'",
        "CREATE INDEX unfinished_by_front_end ON games (front_end, touched) WHERE status = 'playing'",
        "CREATE INDEX dailies ON games (daily) WHERE daily IS NOT NULL",
    ],
]
"""Item `n` takes a store from version `n` to the next. A released item is never edited: add another."""

_TABLES = {"games", "layouts", "moves", "marks", "verdicts"}
_PATIENCE = 5.0
"""Seconds to wait for another game that is writing."""


class StoreError(MinewiseError):
    """The store cannot give what was asked of it."""


class DamagedStoreError(StoreError):
    pass


def connect(path: Path) -> sqlite3.Connection:
    """Open the store, making or migrating it as needed. One from a newer release is not written to."""
    # Transactions are explicit, and `Archive` keeps threads from overlapping.
    db = sqlite3.connect(
        _uri(path), timeout=_PATIENCE, isolation_level=None, check_same_thread=False, uri=True
    )
    try:
        version = _version(db)
        _use_write_ahead_log(db)
        if version < len(MIGRATIONS):
            with transaction(db):
                for migration in MIGRATIONS[_version(db) :]:  # Another game may have got there first.
                    for statement in migration:
                        db.execute(statement)
                db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
    except BaseException:
        db.close()
        raise
    return db


def _uri(path: Path) -> str:
    """In a read-only folder SQLite cannot make its log, and reads only if told that nothing will change."""
    frozen = path.exists() and not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
    return path.absolute().as_uri() + ("?immutable=1" if frozen else "")


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """All or nothing. It takes the write lock at once, since only then does SQLite wait for it."""
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def _version(db: sqlite3.Connection) -> int:
    # One statement, so that the two agree even while another game is making the tables.
    version, names = db.execute(
        "SELECT user_version, (SELECT group_concat(name) FROM sqlite_master) FROM pragma_user_version"
    ).fetchone()
    if version > len(MIGRATIONS):
        raise StoreError("it was made by a newer minewise, and is left untouched")
    tables = set(names.split(",")) if names else set()
    if version < 0 or (not tables >= _TABLES if version else tables):
        raise DamagedStoreError("it does not have minewise's tables")
    return int(version)


def _use_write_ahead_log(db: sqlite3.Connection) -> None:
    """With it a move is one append that survives a killed process, and readers never block it."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # SQLite does not wait for this one lock, which games that start on a new store all want.
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    db.execute("PRAGMA synchronous = NORMAL")

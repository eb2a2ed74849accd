"""Opening a store's file: to write to it, or to look without leaving a trace."""

from __future__ import annotations

import errno
import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from minewise.records.schema import DamagedStoreError, StoreError, is_current, migrate

COMPANIONS = ("-wal", "-shm")
"""What SQLite adds to the store's name for its write-ahead log, and for the index of that."""

FAULTS = (OSError, sqlite3.Error, StoreError, UnicodeDecodeError)
"""All that using a store can raise. The last is for an error that quotes a damaged schema."""

_SCHEMA_DAMAGE = ("no such column", "no such table", "has no column", "unsupported file format")


def is_damage(fault: Exception) -> bool:
    if isinstance(fault, DamagedStoreError | UnicodeDecodeError):
        return True
    if _code(fault) == sqlite3.SQLITE_ERROR:
        return any(words in str(fault) for words in _SCHEMA_DAMAGE)
    return _code(fault) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_lock(fault: Exception) -> bool:
    return _code(fault) == sqlite3.SQLITE_BUSY


def _code(fault: Exception) -> int:
    return getattr(fault, "sqlite_errorcode", 0) & 0xFF


def identity(path: Path) -> tuple[int, int] | None:
    """Which file has this name now, if any. Unlike `Path.exists`, it raises if the folder is unreadable."""
    try:
        found = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return found.st_dev, found.st_ino


def connect(path: Path) -> sqlite3.Connection:
    """Open the store to write, making or migrating it as needed. It never waits for a lock."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _check_writable(path)
    db = _open(uri_of(path.absolute()))
    try:
        current = is_current(db)
        # With this log a move is one append that survives a killed process, and readers never block it.
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = NORMAL")
        if not current:
            migrate(db)
    except BaseException:
        db.close()
        raise
    return db


def uri_of(path: PurePath) -> str:
    """SQLite refuses a URI with a host, so the server of a UNC path goes into its path."""
    name = path.as_posix()
    return f"file://{'/' * (not name.startswith('/'))}{quote(os.fsencode(name), safe='/:')}"


def _check_writable(path: Path) -> None:
    """SQLite would give a read-only store a read-only log, which then outlasts the store's own mode."""
    for file in (path, *(Path(f"{path}{suffix}") for suffix in COMPANIONS)):
        if os.access(file, os.W_OK) or not identity(file):
            continue
        if file != path:
            with suppress(OSError):
                file.chmod(stat.S_IMODE(path.stat().st_mode))
        if not os.access(file, os.W_OK) and identity(file):
            raise PermissionError(errno.EACCES, "it is read-only", str(file))


def peek(path: Path) -> sqlite3.Connection:
    """Open a store as it is, with no lock and no write, so on a full or read-only disk too."""
    path = path.resolve()  # The log lies beside the file, not beside a link to it.
    log = Path(f"{path}-wal")
    if not identity(log) or not log.stat().st_size:
        return _open(f"{uri_of(path)}?mode=ro&immutable=1")
    # In exclusive mode SQLite indexes the log in memory, and this file system layer grants any lock.
    db = _open(f"{uri_of(path)}?mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none")
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db


@contextmanager
def peeking_at_current(path: Path) -> Iterator[sqlite3.Connection]:
    """`peek`, with an older store migrated in memory."""
    with closing(peek(path)) as db, closing(in_memory()) as copy:
        if is_current(db):
            yield db
        else:
            db.backup(copy)
            migrate(copy)
            yield copy


def in_memory() -> sqlite3.Connection:
    return _open(":memory:")


def _open(uri: str) -> sqlite3.Connection:
    # Transactions are explicit, and `Archive` waits for locks and keeps threads from overlapping.
    db = sqlite3.connect(uri, timeout=0, isolation_level=None, check_same_thread=False, uri=True)
    db.text_factory = lambda data: data.decode(errors="replace")
    return db

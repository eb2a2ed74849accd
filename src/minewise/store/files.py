"""A store's files: where they are, and opening them to write, or to look without leaving a trace."""

import errno
import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from operator import methodcaller
from pathlib import Path, PurePath
from urllib.parse import quote

from minewise.store.network import is_on_a_network
from minewise.store.schema import DamagedStoreError, StoreError, is_current, migrate

STORE_NAME = "games.sqlite3"
SIGNATURE = b"SQLite format 3"

FAULTS = (OSError, sqlite3.Error, StoreError, UnicodeDecodeError)
"""All that using a store can raise. The last is for an error that quotes a damaged schema."""

_COMPANIONS = ("-wal", "-shm", "-journal")
"""What SQLite adds to the store's name for its write-ahead log, the index of that, and its other journal."""

_SCHEMA_DAMAGE = (
    "no such column",
    "no such table",
    "has no column",
    "unsupported file format",
    "text encoding",
)
_WRITE_VERSION_AT, _LATEST_WRITE_VERSION = 18, 2


def home() -> Path:
    """The user's data folder."""
    if chosen := os.environ.get("MINEWISE_HOME"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 - Path.expanduser raises on an unknown user.
    import platformdirs

    return platformdirs.user_data_path("minewise", appauthor=False)


def is_for_a_store(path: Path) -> bool:
    """Whether it is a store or its log. The name counts too, as damage can cost the signature."""
    endings = tuple(Path(STORE_NAME).suffix + companion for companion in ("", *_COMPANIONS))
    return path.name.lower().endswith(endings) or _header(path).startswith(SIGNATURE)


def _header(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():  # Reading a pipe would take its data, or never end.
            with path.open("rb") as file:
                return file.read(100)
    return b""


def is_damage(fault: Exception, path: Path) -> bool:
    """Ask only with the store closed: closing a second handle on a file drops the locks of the first."""
    if isinstance(fault, DamagedStoreError | UnicodeDecodeError):
        return True
    if _code(fault) == sqlite3.SQLITE_ERROR:
        return any(words in str(fault) for words in _SCHEMA_DAMAGE)
    if _code(fault) == sqlite3.SQLITE_READONLY:  # SQLite takes damage to this byte for a format to come.
        return int.from_bytes(_header(path)[_WRITE_VERSION_AT:][:1]) > _LATEST_WRITE_VERSION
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
    connection = _open(uri_of(path.absolute()))
    try:
        current = is_current(connection)
        if is_on_a_network(path.parent):  # The log needs shared memory, which two machines cannot have.
            connection.execute("PRAGMA journal_mode = DELETE")
        else:  # A move is one append that survives a killed process, and readers never block it.
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = NORMAL")
        if not current:
            migrate(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def uri_of(path: PurePath) -> str:
    """SQLite refuses a URI with a host, so the server of a UNC path goes into its path."""
    name = path.as_posix()
    return f"file://{'/' * (not name.startswith('/'))}{quote(os.fsencode(name), safe='/:')}"


def _check_writable(path: Path) -> None:
    """SQLite would give a read-only store a read-only log, which then outlasts the store's own mode."""
    for file in (path, *_companions(path)):
        if os.access(file, os.W_OK) or not identity(file):
            continue
        if file != path:
            with suppress(OSError):
                file.chmod(stat.S_IMODE(path.stat().st_mode))
        if not os.access(file, os.W_OK) and identity(file):
            raise PermissionError(errno.EACCES, "it is read-only", str(file))


def _companions(path: Path) -> list[Path]:
    return [Path(f"{path}{suffix}") for suffix in _COMPANIONS]


@contextmanager
def peeking(path: Path) -> Iterator[sqlite3.Connection]:
    """A store as it is. Nothing beside it is written, so this works on a full or read-only disk too."""
    path = path.resolve()  # The log lies beside the file, not beside a link to it.
    log, index, journal = _companions(path)
    pending = [file for file in (log, journal) if identity(file) and file.stat().st_size]
    with ExitStack() as stack:
        if not pending:
            uri = f"{uri_of(path)}?mode=ro&immutable=1"
        elif pending == [log] and identity(index):
            uri = f"{uri_of(path)}?mode=ro&readonly_shm=1"
        else:  # SQLite has to index the log, or to undo half a transaction, so it gets a copy.
            import shutil
            from tempfile import TemporaryDirectory

            folder = stack.enter_context(TemporaryDirectory())
            for file in (path, *pending):
                shutil.copyfile(file, Path(folder, file.name))
            uri = uri_of(Path(folder, path.name))
        yield stack.enter_context(closing(_open(uri)))


@contextmanager
def peeking_at_current(path: Path) -> Iterator[sqlite3.Connection]:
    """`peeking`, with an older store migrated in memory."""
    with peeking(path) as connection, closing(in_memory()) as copy:
        if is_current(connection):
            yield connection
        else:
            connection.backup(copy)
            migrate(copy)
            yield copy


def in_memory() -> sqlite3.Connection:
    return _open(":memory:")


def _open(uri: str) -> sqlite3.Connection:
    # Transactions are explicit, and `Store` waits for locks and keeps threads from overlapping.
    connection = sqlite3.connect(uri, timeout=0, isolation_level=None, check_same_thread=False, uri=True)
    connection.text_factory = methodcaller("decode", "utf-8", "replace")
    return connection


def set_aside(path: Path, successor: Path) -> Path:
    """Move a damaged store to a name that is not taken, and return that.

    The `successor` takes its place, if possible with no moment in which another program finds no store.
    """
    names = (path.with_name(f"{path.stem}-damaged-{number}{path.suffix}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    # The companions go first, so that none is ever found beside a new file of the old name.
    for companion, new_name in zip(_companions(path), _companions(aside), strict=True):
        if companion.exists():
            companion.rename(new_name)
    if os.name == "posix":  # Windows may refuse to replace a file, and the link would stay.
        with suppress(OSError):  # Not every file system has hard links.
            aside.hardlink_to(path)
    if not aside.exists():
        path.rename(aside)
    successor.replace(path)
    return aside

"""Reading and writing the files that the player names."""

import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum
from hashlib import file_digest, sha256
from pathlib import Path
from urllib.parse import urlsplit

from minewise.errors import FormatError, MinewiseError, WouldOverwriteError
from minewise.formats.text import MAX_BYTES, MAX_REPLAY_BYTES
from minewise.store.files import home, is_for_a_store

STANDARD_INPUT = "-"

_WRITTEN = "written.txt"
"""In the data folder: the fingerprints of the latest files that minewise wrote."""
_LONGEST_PATH = 4096


class Limit(Enum):
    """The most bytes that are read. The first two are the readers' own, as Python can call those directly."""

    BOARD = MAX_BYTES
    REPLAY = MAX_REPLAY_BYTES
    PICTURE = 50_000_000
    SET_OF_REPLAYS = 200_000_000


def label_of(name: str) -> str:
    return "standard input" if name == STANDARD_INPUT else name


@contextmanager
def reading(name: str, limit: Limit, part: slice | None = None) -> Iterator[bytes]:
    """The file's bytes, or a `part` of them. An error in the block is put down to the file."""
    if not name:
        raise FormatError("the file's name is empty")
    data = b""
    try:
        if len(data := _contents(name, part or slice(0, limit.value + 1))) > limit.value:
            noun = limit.name.lower().replace("_", " ")
            raise FormatError(f"it is over {limit.value // 10**6} MB, which no {noun} is")
        yield data
    except MinewiseError as error:
        from minewise.formats.replays.detect import is_replay  # Its readers are slow to load.

        if data and limit not in (Limit.REPLAY, Limit.SET_OF_REPLAYS) and is_replay(data, name):
            cause = "it is a replay, not a position: go through it with `minewise review`"
            raise FormatError(f"{label_of(name)}: {cause}") from None
        error.args = (f"{label_of(name)}: {error}",)
        raise


def _contents(name: str, part: slice) -> bytes:
    try:
        if name == STANDARD_INPUT:
            return sys.stdin.buffer.read(part.stop)
        with Path(name).open("rb") as file:
            if part.start:
                file.seek(part.start)
            return file.read(part.stop - part.start)
    except OSError as error:
        is_folder = os.path.isdir(name)  # noqa: PTH112 - Windows calls that a lack of permission.
        raise FormatError("it is a directory" if is_folder else error.strerror) from None


def path_typed(name: str) -> Path:
    """From a field of the full-screen game, where no shell has been at work."""
    if not name.strip():
        raise FormatError("type a name first")
    try:  # A terminal quotes a file that is dropped on it.
        path = Path(name.strip().strip("'\"")).expanduser().absolute()
    except RuntimeError:
        raise FormatError(f"{name}: there is no such home folder") from None
    with suppress(OSError):  # A pipe or a terminal would hold up the screen for ever.
        if path.exists() and not (path.is_file() or path.is_dir()):
            raise FormatError(f"{name} is not an ordinary file")
    return path


def path_dropped(paste: str) -> str | None:
    """The file that a paste names. A terminal gives a dropped one bare, quoted, escaped or as a URL."""
    from urllib.request import url2pathname  # It is slow to load.

    names = [name := paste.strip(), name.strip("'\"")]
    with suppress(ValueError):
        names += shlex.split(name)[:1] if len(name) < _LONGEST_PATH and "\n" not in name else []
    names += [url2pathname(urlsplit(name).path) for name in names if name.startswith("file://")]
    return next((name for name in names if os.path.isabs(name) and os.path.isfile(name)), None)  # noqa: PTH113, PTH117


@contextmanager
def replacing(name: str, *, force: bool = False) -> Iterator[None]:
    """For a block that writes this file. Raises `WouldOverwriteError` if that would lose anything.

    Nothing is lost with an empty file, or one that is as minewise wrote it. A share code or an `.mbf` does
    not say who wrote it, so minewise keeps a list.
    """
    if name == STANDARD_INPUT:
        yield
        return
    path, known = Path(os.path.realpath(name)), list[str]()
    if is_for_a_store(path):
        raise FormatError(f"{name} is for a store of games, which is never written over: choose another name")
    with suppress(OSError):
        known = (home() / _WRITTEN).read_text("ascii", "replace").split()
    if not force and path.is_file() and path.stat().st_size and _fingerprint(path) not in known:
        raise WouldOverwriteError(f"{name} exists, and holds something that minewise did not write")
    yield
    with suppress(OSError):
        if path.is_file():
            home().mkdir(parents=True, exist_ok=True)
            with (home() / _WRITTEN).open("a") as notes:  # Others may be adding theirs.
                notes.write(f"{_fingerprint(path)}\n")


def _fingerprint(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, lambda: sha256(os.fsencode(path))).hexdigest()


class Saver:
    """For one dialog, in which to ask twice in a row is to force."""

    def __init__(self) -> None:
        self._refused: Path | None = None

    def save(self, name: str, data: bytes) -> None:
        path = path_typed(name)
        is_asked_again, self._refused = path == self._refused, None
        try:
            with replacing(str(path), force=is_asked_again):
                path.write_bytes(data)
        except WouldOverwriteError:
            self._refused = path
            raise FormatError(f"{name} exists: press Enter again to replace it") from None
        except OSError as error:
            raise FormatError(f"{name}: {error.strerror}") from None

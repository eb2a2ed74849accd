"""Bringing in the games of replay files, folders and other stores, with their verdicts."""

import os
import stat
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from minewise.errors import FormatError, MinewiseError
from minewise.files import Limit, label_of, reading
from minewise.formats.replays.detect import READERS, SET_SUFFIX, read_replay, reader_for
from minewise.formats.replays.evf import games_in_set
from minewise.formats.replays.rawvf import looks_like_rawvf
from minewise.formats.text import MAX_REPLAY_BYTES
from minewise.progress.judging import reviewed
from minewise.store.files import FAULTS, SIGNATURE, identity
from minewise.store.merging import Merged, merge
from minewise.store.records import Record
from minewise.store.replays import record_of
from minewise.store.salvage import Salvage
from minewise.store.store import Store
from minewise.words import counted, printable

_STORE_SUFFIX = ".sqlite3"
_MOST_SECONDS_ON_A_GAME = 3.0
"""Only a contrived one takes longer. The rest of its verdicts are then found later, a little at a time."""


class Source(NamedTuple):
    """Where one game is: in a file of its own, or in a part of a set."""

    name: str
    number: int = 0
    part: slice | None = None

    @property
    def label(self) -> str:
        return label_of(self.name) + (f", game {self.number}" if self.number else "")


def sources_in(name: str) -> Iterator[Source]:
    """Raises `FormatError` where a set is damaged, after the games that come before."""
    if not name.lower().endswith(SET_SUFFIX):
        yield Source(name)
        return
    with reading(name, Limit.SET_OF_REPLAYS) as data:
        yield from (Source(name, *each) for each in enumerate(games_in_set(data), 1))


def load_source(source: Source) -> tuple[Record, str]:
    """The game, and any warning."""
    name, number, part = source
    with reading(name, Limit.REPLAY, part) as data:
        try:
            played = read_replay(data, ".evf" if part else name)
        except MinewiseError as error:
            raise FormatError(f"game {number}: {error}" if part else str(error)) from None
    modified = time.time()
    with suppress(OSError):
        modified = min(Path(name).stat().st_mtime, modified)
    return record_of(played, modified), played.warning and f"{source.label}: {played.warning}"


class Importer:
    """The stores come first, and then the `replays`, which the caller has judged where it sees fit.

    A file that is at fault is told to `warn`, and passed over. A fault of our own store raises `StoreError`.
    """

    def __init__(self, store: Store, paths: Iterable[str], warn: Callable[[str], None]) -> None:
        self._store, self._warn = store, warn
        self._others: set[str] = set()
        self._merged = Merged()
        self.faults = 0
        self._stores: list[str] = []
        self.replays: list[Source] = []
        files = list(dict.fromkeys(file for name in paths for file in self._files_in(name)))
        self._others.difference_update(files)
        for name in files:
            try:
                if _is_store(name):
                    self._stores.append(name)
                else:
                    self.replays.extend(sources_in(name))
            except FormatError as error:
                self._skip(str(error))

    @property
    def done(self) -> int:
        """How many of the replays."""
        return self._merged.total

    def add_stores(self) -> Iterator[str]:
        """What came of each."""
        for name in self._stores:
            try:
                yield printable(f"{name}: {_tally(_import_store(self._store, Path(name)))}.")
            except FormatError as error:
                self._skip(f"{name}: {error}")

    def add_replay(self, found: Record | None, words: str) -> None:
        """Take what `judged_replay` gave."""
        self._merged += self._store.write(partial(merge, games=[found])) if found else Merged(unreadable=1)
        if not found:
            self._skip(words)
        elif words:
            self._warn(printable(words))

    def summary(self) -> list[str]:
        left = len(self.replays) - self.done
        stopped = f" Stopped with {left} to go: import again to carry on." if left else ""
        lines = []
        if self.replays:
            lines.append(f"{counted(len(self.replays), 'replay')}: {_tally(self._merged)}.{stopped}")
        if self._others and not left:
            lines.append(f"Passed over {counted(len(self._others), 'other file')}.")
        return lines

    def _skip(self, fault: str) -> None:
        self.faults += 1
        self._warn(printable(fault))

    def _files_in(self, name: str) -> list[str]:
        """The file itself, or the replays and stores in a folder and those below it."""
        try:
            mode = os.stat(name).st_mode  # noqa: PTH116 (To `Path`, an empty name is the current folder.)
        except OSError as error:
            self._skip(f"{name}: {error.strerror}")
            return []
        if stat.S_ISREG(mode):
            return [str(Path(name))]
        if not stat.S_ISDIR(mode):
            self._skip(f"{name}: it is not a file")
            return []
        errors: list[OSError] = []
        paths = [
            Path(folder, file) for folder, _, files in os.walk(name, onerror=errors.append) for file in files
        ]
        found = list(map(str, filter(_is_wanted, paths)))
        self._others.update(set(map(str, paths)).difference(found))
        for fault in errors:
            self._skip(f"{fault.filename}: {fault.strerror}")
        if not found and not errors:
            self._skip(f"{name}: it holds no replay and no store")
        return sorted(found)


def judged_replay(source: Source) -> tuple[Record | None, str]:
    """The game with its verdicts, and any warning; or why there is none. It can run in a worker."""
    try:
        record, warning = load_source(source)
    except MinewiseError as error:
        return None, str(error)
    return reviewed(record, _MOST_SECONDS_ON_A_GAME), warning


def _is_wanted(path: Path) -> bool:
    name = path.name.lower()
    # macOS leaves a "._" file beside each real one on other systems' disks.
    if name.startswith("._") or not os.path.isfile(path):  # noqa: PTH113 (It never raises.)
        return False
    if name.endswith(".txt"):  # Some converters call their RAWVF so.
        with suppress(OSError), path.open("rb") as file:
            return looks_like_rawvf(file.read(MAX_REPLAY_BYTES))
    return name.endswith((*READERS, _STORE_SUFFIX))


def _is_store(name: str) -> bool:
    """A damaged store may have lost its signature, so anything that is no replay is tried as one."""
    if name.lower().endswith(tuple(READERS)):
        return False
    with suppress(OSError, FormatError), Path(name).open("rb") as file:
        start = file.read(len(SIGNATURE))
        if start != SIGNATURE and not name.endswith(_STORE_SUFFIX):
            if not reader_for(data := start + file.read(MAX_REPLAY_BYTES), name):
                read_replay(data)
            return False
    return True


def _import_store(store: Store, path: Path) -> Merged:
    """Raises `FormatError` if the fault is the file's, and `StoreError` if it is our own store's."""
    try:
        if store.path and identity(path) == identity(store.path):
            return Merged(known=len(store.ids()))
        salvage = Salvage(path)
    except FAULTS as fault:
        raise FormatError(fault.strerror if isinstance(fault, OSError) else str(fault)) from None
    with closing(salvage):
        if not salvage.is_store:
            raise FormatError("it is not a replay or a minewise store, or nothing of it can be read")
        return store.write(salvage.merge_into)


def _tally(merged: Merged) -> str:
    others = {"played on": merged.continued, "already here": merged.known, "unreadable": merged.unreadable}
    told = [f"{count} {how}" for how, count in others.items() if count]
    return ", ".join([f"{counted(merged.added, 'game')} added", *told])

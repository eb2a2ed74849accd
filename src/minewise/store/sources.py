"""Finding the games in a replay file, and reading each."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from minewise.errors import FormatError, MinewiseError
from minewise.formats.replays.detect import SET_SUFFIX, read_replay
from minewise.formats.replays.evf import games_in_set
from minewise.formats.text import MAX_REPLAY_BYTES
from minewise.store.named_files import contents_of, label_of
from minewise.store.records import Record
from minewise.store.replays import record_of

_MAX_SET_BYTES = 20 * MAX_REPLAY_BYTES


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
    with _reading(name, _MAX_SET_BYTES) as data:
        if len(data) > _MAX_SET_BYTES:
            raise FormatError(f"it is over {_MAX_SET_BYTES // 10**6} MB, which is more than minewise reads")
        yield from (Source(name, *each) for each in enumerate(games_in_set(data), 1))


def load_source(source: Source) -> tuple[Record, str]:
    """The game, and any warning."""
    name, _, part = source
    if part:
        try:
            with Path(name).open("rb") as file:
                file.seek(part.start)
                played = read_replay(file.read(part.stop - part.start), ".evf")
        except (OSError, FormatError) as error:
            raise FormatError(f"{source.label}: {getattr(error, 'strerror', error)}") from None
    else:
        with _reading(name, MAX_REPLAY_BYTES) as data:
            played = read_replay(data, name)
    modified = time.time()
    with suppress(OSError):
        modified = min(Path(name).stat().st_mtime, modified)
    return record_of(played, modified), played.warning and f"{source.label}: {played.warning}"


@contextmanager
def _reading(name: str, limit: int) -> Iterator[bytes]:
    """An error in the block is put down to the file."""
    data = contents_of(name, limit)
    try:
        yield data
    except MinewiseError as error:
        raise FormatError(f"{label_of(name)}: {error}") from None

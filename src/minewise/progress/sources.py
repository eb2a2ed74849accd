"""Finding the games in a replay file, and reading each."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from minewise.errors import FormatError, MinewiseError
from minewise.files import Limit, label_of, reading
from minewise.formats.replays.detect import SET_SUFFIX, read_replay
from minewise.formats.replays.evf import games_in_set
from minewise.store.records import Record
from minewise.store.replays import record_of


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

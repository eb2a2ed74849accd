"""Replacing a damaged store with a new one that has every game that can still be read."""

from __future__ import annotations

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from minewise.errors import counted, printable
from minewise.records.connection import COMPANIONS, identity, in_memory
from minewise.records.home import set_aside
from minewise.records.merging import Merged, merge
from minewise.records.salvage import Salvage
from minewise.records.schema import migrate
from minewise.records.store import Store


def recover(path: Path, damaged: tuple[int, int] | None) -> str | None:
    """Replace the file with that identity, and return the notice. None if another game has got there first.

    The new store is whole before it takes the name, so a kill or a full disk leaves all as it was.
    """
    draft = path.with_suffix(f".{os.getpid()}.tmp")
    try:
        with closing(in_memory()) as db, closing(Salvage(path)) as salvage:
            migrate(db)
            merged = merge(Store(db), salvage, keep_ids=True)
            with closing(sqlite3.connect(draft)) as file:
                db.backup(file)
        if identity(path) != damaged:
            return None
        aside = set_aside(path, COMPANIONS, successor=draft)
    finally:
        draft.unlink(missing_ok=True)
    return printable(f"The saved games were damaged, and are set aside as {aside}. {_tally(merged)}")


def _tally(merged: Merged) -> str:
    lost = f", and {merged.unreadable} could not be read" if merged.unreadable else ""
    unranked = f" The marks of {merged.unmarked} were lost, which unranks them." if merged.unmarked else ""
    return f"{counted(merged.added, 'game was', 'games were')} carried over{lost}.{unranked}"

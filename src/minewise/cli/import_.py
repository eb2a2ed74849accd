"""`minewise import`."""

from __future__ import annotations

import os
import stat
from contextlib import closing
from functools import partial
from pathlib import Path

import click

from minewise.cli.status import BAD_INPUT
from minewise.cli.wiring import open_archive
from minewise.errors import FormatError, counted, printable
from minewise.records.archive import Archive
from minewise.records.connection import FAULTS, identity
from minewise.records.merging import Merged, merge
from minewise.records.salvage import Salvage
from minewise.records.store import Store
from minewise.text.console import say, warn


@click.command("import", short_help="Bring in the games of another store.")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...", type=click.Path(readable=False))
def import_(paths: tuple[str, ...]) -> int:
    """Add the games of other stores to yours, with their marks and dates. Those files are left unchanged.

    PATH is a games.sqlite3 from another machine, a store that was set aside as damaged, or a folder that
    holds such files. A game that you already have is not added again.
    """
    status = 0
    with open_archive() as archive:
        for path in (file for name in paths for file in _files_in(Path(name))):
            try:
                say(printable(f"{path}: {_tally(_import_store(archive, path))}."))
            except FormatError as error:
                warn(printable(f"minewise: {path}: {error}"))
                status = BAD_INPUT
    return status


def _files_in(path: Path) -> list[Path]:
    return sorted(path.glob("*.sqlite3")) or [path]


def _import_store(archive: Archive, path: Path) -> Merged:
    """Raises `FormatError` if the fault is the file's, and `StoreError` if it is our own store's."""
    try:
        if not stat.S_ISREG(mode := path.stat().st_mode):
            if stat.S_ISDIR(mode):
                os.scandir(path).close()  # An unreadable folder only looks empty.
            raise FormatError("it holds no store" if stat.S_ISDIR(mode) else "it is not a file")
        if archive.path and identity(path) == identity(archive.path):
            return Merged(known=len(archive.read(Store.history) or ()))
        salvage = Salvage(path)
    except FAULTS as fault:
        raise FormatError(fault.strerror if isinstance(fault, OSError) else str(fault)) from None
    with closing(salvage):
        if not salvage.is_store:
            raise FormatError("it is not a minewise store, or nothing of it can be read")
        return archive.write(partial(merge, salvage=salvage))


def _tally(merged: Merged) -> str:
    others = {"played on": merged.continued, "already here": merged.known, "unreadable": merged.unreadable}
    return ", ".join(
        [
            f"{counted(merged.added, 'game')} added",
            *(f"{count} {how}" for how, count in others.items() if count),
        ]
    )

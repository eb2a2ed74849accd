"""Connecting commands to the store, and games to their front ends."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TypeVar

from minewise.errors import MinewiseError
from minewise.records.archive import LAST_PATIENCE, Archive
from minewise.records.home import home
from minewise.records.model import FrontEnd, Record
from minewise.records.rows import BadValueError
from minewise.records.schema import StoreError
from minewise.records.settings import SettingsFile
from minewise.records.store import Store
from minewise.rules.game import Status
from minewise.session.session import Session
from minewise.text.console import at_terminal, is_terminal, warn

T = TypeVar("T")


@contextmanager
def open_archive(*, no_save: bool = False) -> Iterator[Archive]:
    archive = Archive(None if no_save else home())
    try:
        yield archive
    finally:
        _pass_on(archive.notices)
        if archive.is_locked_out:
            warn(f"Waiting up to {LAST_PATIENCE:.0f} s to save the last moves. Ctrl-C gives them up.")
        archive.close()
        _pass_on(archive.notices)


def _pass_on(notices: list[str]) -> None:
    while notices:
        warn(notices.pop(0))


def open_settings() -> SettingsFile:
    notices: list[str] = []
    settings = SettingsFile(home(), notices, writable=True)
    _pass_on(notices)
    return settings


def from_store(query: Callable[[Store], T]) -> T | None:
    """One question to the store. None if there is no store yet."""
    with open_archive() as archive:
        return archive.read(query)


def stored_game(archive: Archive, game_id: int) -> Record:
    try:
        record = archive.read(lambda store: store.load(game_id))
    except BadValueError as error:
        raise StoreError(f"game {game_id} is damaged: {error}") from None
    if record is None:
        raise StoreError(f"there is no game {game_id}: `minewise history` lists them")
    return record


def latest_finished(archive: Archive, purpose: str) -> Record:
    if (record := archive.read(Store.latest_finished)) is None:
        raise StoreError(f"there is no finished game to {purpose} yet")
    return record


def check_over(record: Record) -> None:
    if record.status == Status.PLAYING:
        raise StoreError(f"game {record.id} is not over: `minewise resume {record.id}` carries on with it")


def has_screen() -> bool:
    """Whether the full-screen game can run."""
    # Textual draws on standard error.
    return at_terminal() and is_terminal(sys.stderr) and os.environ.get("TERM") not in ("dumb", "unknown")


def need_screen() -> None:
    if not has_screen():
        raise MinewiseError("--screen needs a terminal")


def run_typed(session: Session) -> None:
    with closing(session):
        session.unpause()
        if session.record.seat.front_end is FrontEnd.CLASSIC:
            from minewise.text.classic import play_classic

            play_classic(session)
        else:
            from minewise.text.lettered import play_lettered

            play_lettered(session)

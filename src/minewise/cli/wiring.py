"""Connecting commands to the store, and games to their front ends."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from minewise.errors import MinewiseError
from minewise.rules.game import Status
from minewise.session.session import Session
from minewise.store.files import home
from minewise.store.records import FrontEnd, Record
from minewise.store.rows import BadValueError
from minewise.store.schema import StoreError
from minewise.store.store import LAST_PATIENCE, Store
from minewise.text.console import at_terminal, is_terminal, pass_on_notices, warn

if TYPE_CHECKING:
    from minewise.settings import Settings


@contextmanager
def open_store(*, no_save: bool = False) -> Iterator[Store]:
    store = Store(None if no_save else home())
    try:
        yield store
    finally:
        pass_on_notices(store)
        if store.is_locked_out:
            warn(f"Waiting up to {LAST_PATIENCE:.0f} s to save the last moves. Ctrl-C gives them up.")
        store.close()
        pass_on_notices(store)


def open_settings(*, no_save: bool = False) -> Settings:
    from minewise.settings import Settings

    return Settings(home(), writable=not no_save)


def stored_game(store: Store, game_id: int) -> Record:
    try:
        record = store.load(game_id)
    except BadValueError as error:
        raise StoreError(f"game {game_id} is damaged: {error}") from None
    if record is None:
        raise StoreError(f"there is no game {game_id}: `minewise history` lists them")
    return record


def latest_finished(store: Store, purpose: str) -> Record:
    if (record := store.latest_finished()) is None:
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
        if session.record.interface.front_end is FrontEnd.CLASSIC:
            from minewise.text.classic import play_classic

            play_classic(session)
        else:
            from minewise.text.lettered import play_lettered

            play_lettered(session)

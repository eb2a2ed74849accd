"""`minewise resume`."""

from __future__ import annotations

import click

from minewise.cli.options import game_id_argument
from minewise.cli.wiring import has_screen, open_archive, run_typed, stored_game
from minewise.records.archive import Archive
from minewise.records.home import home
from minewise.records.model import FrontEnd, Record
from minewise.records.schema import StoreError
from minewise.records.settings import SettingsFile
from minewise.records.store import Store
from minewise.rules.game import Status
from minewise.session.session import Session
from minewise.text.console import at_terminal, prepare_input, warn


@click.command(short_help="Carry on with an unfinished game.")
@game_id_argument
def resume(game_id: int | None) -> int:
    """Carry on with an unfinished game, in the front end that it began in.

    ID is from `minewise history`. The default is the latest game, preferably one played at a terminal.
    """
    with open_archive() as archive:
        record = _unfinished(archive, game_id)
        seat = record.seat._replace(at_terminal=at_terminal())
        if seat.front_end is FrontEnd.PLAY:
            if has_screen():
                from minewise.screen.run import run_screen

                settings = SettingsFile(home(), archive.notices, writable=True)
                return run_screen(Session.resume(record, seat, archive), settings)
            warn("The full-screen game needs a terminal, so this goes on in `minewise text`.")
            seat = seat._replace(front_end=FrontEnd.LETTERS)
        prepare_input()
        run_typed(Session.resume(record, seat, archive))
        return 0


def _unfinished(archive: Archive, game_id: int | None) -> Record:
    record = stored_game(archive, game_id) if game_id else archive.read(Store.latest_unfinished)
    if record is None:
        raise StoreError("there is no unfinished game to resume")
    if record.status != Status.PLAYING:
        raise StoreError(f"game {game_id} was {record.status}: `minewise review {game_id}` goes through it")
    return record

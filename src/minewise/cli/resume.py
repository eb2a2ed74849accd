"""`minewise resume`."""

import click

from minewise.cli.options import game_id_argument
from minewise.cli.wiring import has_screen, open_settings, open_store, run_typed, stored_game
from minewise.session.session import Session
from minewise.store.records import FrontEnd, Record
from minewise.store.schema import StoreError
from minewise.store.store import Store
from minewise.text.console import at_terminal, prepare_input, warn


@click.command(short_help="Carry on with an unfinished game.")
@game_id_argument
def resume(game_id: int | None) -> int:
    """Carry on with an unfinished game, in the way that it began: typed or full screen.

    ID is from `minewise history`, and may be that of an abandoned game. The default is the latest game that
    was not abandoned, preferably one played at a terminal.
    """
    with open_store() as store:
        record = _unfinished(store, game_id)
        interface = record.interface._replace(at_terminal=at_terminal())
        if interface.front_end is FrontEnd.PLAY:
            if has_screen():
                from minewise.screen.run import run_screen

                return run_screen(store, open_settings(), session=Session.resume(record, interface, store))
            warn("The full-screen game needs a terminal, so this goes on in `minewise text`.")
            interface = interface._replace(front_end=FrontEnd.LETTERS)
        prepare_input()
        run_typed(Session.resume(record, interface, store))
        return 0


def _unfinished(store: Store, game_id: int | None) -> Record:
    record = stored_game(store, game_id) if game_id else store.latest_unfinished()
    if record is None:
        raise StoreError("there is no unfinished game to resume")
    if record.game.is_over:
        raise StoreError(f"game {game_id} was {record.status}: `minewise review {game_id}` goes through it")
    return record

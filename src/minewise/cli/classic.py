"""`minewise classic`."""

import click

from minewise.cli.options import BoardOptions, board_options, no_save_option
from minewise.cli.wiring import open_store, run_typed
from minewise.dealing.deals import Deal
from minewise.session.session import Session
from minewise.store.records import FrontEnd, Interface
from minewise.text.console import at_terminal, prepare_input


@click.command(short_help="Play by typing a row and a column.")
@board_options(Deal.SAFE)
@no_save_option
def classic(board: BoardOptions, no_save: bool) -> None:
    """Play by typing a row and a column, both from 0. `f 3 4` flags, and `help` explains the rest."""
    setup = board.setup()
    prepare_input()
    with open_store(no_save=no_save) as store:
        run_typed(Session.start(setup, Interface(FrontEnd.CLASSIC, at_terminal()), store))

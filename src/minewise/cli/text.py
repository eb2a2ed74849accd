"""`minewise text`."""

import click

from minewise.cli.options import BoardOptions, board_options, no_save_option, one_of, quiet_option
from minewise.cli.wiring import open_store, run_typed
from minewise.dealing.deals import Deal
from minewise.session.session import Session
from minewise.store.records import FrontEnd, Interface
from minewise.text.console import at_terminal, prepare_input, say, speaking
from minewise.text.questions import ask_controls, ask_size, introduce


@click.command(short_help="Play by typing cells like c4, or w a s d.")
@board_options(Deal.NO_GUESS)
@click.option("--controls", type=one_of("letters", "wasd"), help="Name cells like c4, or move a cursor.")
@quiet_option
@no_save_option
def text(board: BoardOptions, controls: str | None, quiet: bool, no_save: bool) -> None:
    """Play line by line, on a lettered board. It asks for the board and controls unless they are given."""
    with speaking(quiet):
        run_text(board, FrontEnd(controls) if controls else None, quiet=quiet, no_save=no_save)


def run_text(board: BoardOptions, controls: FrontEnd | None, *, quiet: bool, no_save: bool) -> None:
    setup = board.setup()
    prepare_input()
    introduce()
    try:
        if not (board.size or board.given):
            setup = board.setup(ask_size(board.check))
            say()
        if not controls:
            controls = ask_controls()
            say()
    except EOFError:
        return
    with open_store(no_save=no_save) as store:
        run_typed(Session.start(setup, Interface(controls, at_terminal(), quiet), store))

"""`minewise play`, which is also plain `minewise`."""

import gc

import click

from minewise.cli.options import BoardOptions, board_options, no_save_option
from minewise.cli.wiring import has_screen, open_settings, open_store
from minewise.dealing.deals import Deal
from minewise.session.session import Session
from minewise.session.setup import Setup
from minewise.store.records import FULL_SCREEN
from minewise.text.console import warn


@click.command(short_help="Play full screen, by keyboard or mouse (the default).")
@board_options(Deal.NO_GUESS)
@no_save_option
def play(board: BoardOptions, no_save: bool) -> int:
    """Play full screen, by keyboard or mouse. Press ? in the game for the keys.

    With no board options it comes back to its unfinished game, or else deals the last kind of board again.
    Without a terminal it runs `text`.
    """
    setup = board.setup()  # First, so that a bad option is the only line on standard error.
    if not has_screen():
        from minewise.cli.text import run_text

        warn("The full-screen game needs a terminal, so this is `minewise text`.")
        run_text(board, None, quiet=False, no_save=no_save)
        return 0

    with open_store(no_save=no_save) as store:
        settings = open_settings(no_save=no_save)
        if board.is_blank:
            session = Session.last_or_new(Setup.last(settings), FULL_SCREEN, store)
        else:
            settings.remember_board(setup.size, setup.deal, setup.guesses)
            session = Session.start(setup, FULL_SCREEN, store)

        gc.disable()  # Until the first frame. Starting leaves next to no garbage to collect.
        from minewise.screen.run import run_screen

        return run_screen(store, settings, session=session)

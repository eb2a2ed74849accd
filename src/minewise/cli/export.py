"""`minewise export`."""

import sys

import click

from minewise import __version__
from minewise.cli.options import force_option, game_id_argument, output_option
from minewise.cli.wiring import check_over, latest_finished, open_store, stored_game
from minewise.files import replacing
from minewise.formats.replays.detect import READERS
from minewise.formats.replays.evf import write_evf
from minewise.formats.replays.rawvf import write_rawvf
from minewise.store.replays import played_of
from minewise.text.console import is_terminal

_WRITERS = {"evf": write_evf, "rawvf": write_rawvf}


@click.command(short_help="Write a finished game as a replay for other programs.")
@game_id_argument
@click.option(
    "--format",
    "form",
    type=click.Choice(list(_WRITERS), case_sensitive=False),
    help="Default: rawvf if FILE's name ends so, else evf.",
)
@output_option
@force_option
def export(game_id: int | None, form: str | None, output: str, force: bool) -> None:
    """Write a finished game as an EVF or RAWVF replay.

    EVF is for Metasweeper, and RAWVF for Flop Player.

    ID is from `minewise history`. The default is the game that was won or lost last.
    """
    form = form or ("rawvf" if output.lower().endswith(".rawvf") else "evf")
    if output.lower().endswith(tuple(READERS.keys() - {f".{form}"})):
        raise click.UsageError(
            f"that name is another format's: programs would misread {form.upper()} under it"
        )
    if form == "evf" and output == "-" and is_terminal(sys.stdout):
        raise click.UsageError("an EVF file is binary: give it a name, as in --output game.evf")
    with open_store() as store:
        record = stored_game(store, game_id) if game_id else latest_finished(store, "export")
    check_over(record)
    data = _WRITERS[form](played_of(record), f"minewise {__version__}")
    with replacing(output, force=force), click.open_file(output, "wb") as file:
        file.write(data)
        file.flush()

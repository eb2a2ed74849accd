"""`minewise generate`."""

import json
import sys
from collections.abc import Callable, Iterator

import click

from minewise.cli.options import BoardOptions, Whole, board_options, force_option, output_option
from minewise.cli.output import Meter
from minewise.dealing.deals import Deal, deal_layout, randomness
from minewise.errors import BoardError
from minewise.files import replacing
from minewise.formats.board import Board
from minewise.formats.code import write_code
from minewise.formats.mbf import write_mbf
from minewise.formats.plain import write_grid
from minewise.rules.grid import Cell
from minewise.session.setup import Setup
from minewise.text.console import is_terminal


def _as_json(board: Board) -> bytes:
    grid = board.layout.grid
    mines = grid.cells(board.layout.mines)
    fields = {
        "rows": grid.rows,
        "cols": grid.cols,
        "mines": mines,
        "first": board.first,
        "code": write_code(*board),
    }
    return f"{json.dumps(fields)}\n".encode()


_WRITERS: dict[str, Callable[[Board], bytes]] = {
    "code": lambda board: f"{write_code(*board)}\n".encode(),
    "grid": lambda board: write_grid(board.layout).encode(),
    "mbf": lambda board: write_mbf(board.layout),
    "json": _as_json,
}


@click.command(short_help="Deal boards, as share codes or files.")
@board_options(Deal.NO_GUESS, daily=False, guesses=False)
@click.option("--count", type=Whole(1), default=1, metavar="N", help="How many boards. Default: 1.")
@click.option(
    "--first", type=(int, int), metavar="ROW COL", help="The first cell, from 0. Default: the centre."
)
@click.option("--format", "form", type=click.Choice(list(_WRITERS)), default="code", help="Default: code.")
@output_option
@force_option
def generate(
    board: BoardOptions, count: int, first: Cell | None, form: str, output: str, force: bool
) -> None:
    """Deal boards and print them. With --board, write that board in another format."""
    setup = board.setup()
    to_terminal = output == "-" and is_terminal(sys.stdout)
    if count > 1 and (form == "mbf" or setup.board):
        raise BoardError(
            f"{'--board is' if setup.board else 'an .mbf file holds'} one board, so --count must be 1"
        )
    if form == "mbf" and to_terminal:
        raise BoardError("an .mbf file is binary: give it a name with --output")
    size = setup.size
    if first and first not in size.grid:
        raise BoardError(
            f"--first takes a row from 0 to {size.rows - 1} and a column from 0 to {size.cols - 1}"
        )
    # Opened lazily, so that a deal that fails leaves an existing file alone.
    with (
        replacing(output, force=force),
        click.open_file(output, "wb", lazy=True) as file,
        Meter("boards", count, shown=not to_terminal) as meter,
    ):
        for done, dealt in enumerate(_boards(setup, count, first), 1):
            file.write((b"\n" if form == "grid" and done > 1 else b"") + _WRITERS[form](dealt))
            if to_terminal or done == count:
                file.flush()
            meter.show(done)


def _boards(setup: Setup, count: int, first: Cell | None) -> Iterator[Board]:
    if setup.board:
        yield Board(setup.board.layout, first or setup.board.first)
        return
    rng, first = randomness(setup.seed), first or setup.size.grid.centre
    for _ in range(count):
        yield Board(deal_layout(setup.size, setup.deal, first, rng), first)

"""`minewise analyse`."""

from __future__ import annotations

from dataclasses import asdict

import click

from minewise.cli.files import reading
from minewise.cli.options import Whole, json_option, quiet_option
from minewise.cli.output import print_json
from minewise.coach.hints import advise
from minewise.errors import printable
from minewise.formats.mine import parse_position
from minewise.rules.grid import coordinates
from minewise.solver import analysis as solver
from minewise.text.chances import show_analysis, speak_analysis
from minewise.text.console import say, speaking


@click.command(short_help="Show each cell's chance in a position, and a hint.")
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(readable=False))
@click.option("--mines", type=Whole(1), metavar="N", help="The mine total, for a pasted classic board.")
@quiet_option
@json_option
def analyse(files: tuple[str, ...], mines: int | None, quiet: bool, as_json: bool) -> None:
    """Show each covered cell's chance of being a mine, what is certain, and a hint.

    FILE is a .mine position, as `export` prints it in `minewise text`, or a board pasted from the classic
    game. "-" is standard input.
    """
    for place, name in enumerate(files):
        with reading(name) as data:
            analysis = solver.analyse(parse_position(data, mines=mines))
        if as_json:
            found = advise(analysis, None, coordinates).hint
            hint = asdict(found) if found else None
            print_json({"exact": analysis.exact, "chances": analysis.chances, "hint": hint})
            continue
        if len(files) > 1:
            say(("\n" if place else "") + f"{printable(name)}:")
        with speaking(quiet):
            (speak_analysis if quiet else show_analysis)(analysis)

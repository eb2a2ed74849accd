"""`minewise minefield`."""

import click

from minewise.cli.options import Whole, refuse
from minewise.dealing.deals import randomness
from minewise.errors import BoardError
from minewise.rules.size import MAX_SIDE
from minewise.rules.walk import DEFAULT_SIDE, Field, Walk
from minewise.text.console import prepare_input, say
from minewise.text.minefield import place_mines, place_random_mines, play_minefield
from minewise.words import counted


@click.command(short_help="Walk across a minefield, with spare lives.")
@click.option(
    "--size", type=Whole(1, MAX_SIDE), metavar="N", help=f"Rows and columns. Default: {DEFAULT_SIDE}."
)
@click.option("--steps", type=Whole(1), default=5, metavar="N", help="Steps to take. Default: 5.")
@click.option("--lives", type=Whole(0), default=2, metavar="N", help="Spare lives. Default: 2.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same field.")
@click.option("--place", is_flag=True, help="One player types the mines, unseen, and another walks.")
@click.option("--field", metavar='"3 1 5 2 4"', help="Each row's mine column, or 0 for none.")
def minefield(
    size: int | None, steps: int, lives: int, seed: int | None, place: bool, field: str | None
) -> None:
    """A game of nerve, without numbers: step on a field that hides one mine in each row."""
    side = size or DEFAULT_SIDE
    if place:
        refuse("--place", {"--field": field, "--seed": seed})
    if field is not None:
        refuse("--field", {"--seed": seed})
        side = Field.parse(field).side
        if size not in (None, side):
            raise BoardError(f"--field has {counted(side, 'row')}, but --size is {size}")
    walk = Walk(side, steps, lives)
    prepare_input()
    try:
        if field is None:
            field = place_mines(size=side) if place else place_random_mines(size=side, rng=randomness(seed))
        play_minefield(field, walk)
    except EOFError:
        say("You left the field.")

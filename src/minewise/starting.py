"""Starting a game from Python."""

import operator
from functools import partial

from minewise.dealing.deals import Deal, check_deal, deal_layout, deal_named, fresh_seed, randomness
from minewise.errors import DealError
from minewise.formats.detect import read_board
from minewise.rules.game import Game
from minewise.rules.grid import Cell
from minewise.rules.layout import Layout
from minewise.rules.size import Size


def new_game(
    rows: int = 9,
    cols: int = 9,
    mines: int = 10,
    *,
    deal: str = "no-guess",
    seed: int | None = None,
    logic: str | None = None,
) -> Game:
    """A game whose mines are placed at its first reveal, which raises `DealError` if they cannot be."""
    size, chosen = Size(rows, cols, mines), deal_named(deal, logic)
    check_deal(size, chosen)
    try:
        # Drawn now, so that a copy made before the first reveal is the same game.
        whole_seed = fresh_seed() if seed is None else operator.index(seed)
    except TypeError:
        raise DealError("a seed is a whole number") from None
    return Game(size, partial(_deal, size, chosen, whole_seed))


def _deal(size: Size, deal: Deal, seed: int, first: Cell) -> Layout:
    return deal_layout(size, deal, first, randomness(seed))


def load_game(board: str | bytes) -> Game:
    """A game on a share code, or the contents of a grid or `.mbf` file. A code's first cell starts open."""
    layout, first = read_board(board)
    game = Game.on(layout)
    if first:
        game.reveal(first)
    return game

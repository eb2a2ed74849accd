"""Starting a game from Python."""

from __future__ import annotations

from minewise.dealing.deals import check_deal, deal_layout, deal_named, randomness
from minewise.errors import DealError
from minewise.formats.detect import read_board
from minewise.rules.game import Game
from minewise.rules.size import Size
from minewise.rules.whole import as_whole


def new_game(
    rows: int = 9, cols: int = 9, mines: int = 10, *, deal: str = "no-guess", seed: int | None = None
) -> Game:
    """A game whose mines are placed at its first reveal, which raises `DealError` if they cannot be."""
    size, chosen = Size(rows, cols, mines), deal_named(deal)
    check_deal(size, chosen)
    if seed is not None and as_whole(seed) is None:
        raise DealError("a seed is a whole number")
    return Game(size, lambda first: deal_layout(size, chosen, first, randomness(seed)))


def load_game(board: str | bytes) -> Game:
    """A game on a share code, or the contents of a grid or `.mbf` file. A code's first cell starts open."""
    layout, first = read_board(board)
    game = Game.on(layout)
    if first:
        game.reveal(first)
    return game

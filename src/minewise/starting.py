"""Starting a game from Python."""

import operator
from functools import partial

from minewise.coach.referee import referee_for
from minewise.dealing.deals import Deal, check_deal, deal_layout, deal_named, fresh_seed, randomness
from minewise.dealing.guesses import Guesses, Rule
from minewise.errors import DealError
from minewise.formats.detect import read_board
from minewise.rules.game import Game
from minewise.rules.grid import Cell
from minewise.rules.layout import Layout
from minewise.rules.size import Size
from minewise.words import quoted


def new_game(
    rows: int = 9,
    cols: int = 9,
    mines: int = 10,
    *,
    deal: str | None = None,
    seed: int | None = None,
    logic: str | None = None,
    guesses: str = "luck",
) -> Game:
    """A game whose mines are placed at its first reveal, which raises `DealError` if they cannot be."""
    if not isinstance(guesses, str) or guesses not in list(Guesses):
        raise DealError(
            f"there is no rule {quoted(str(guesses))} for guesses: choose from {', '.join(Guesses)}"
        )
    size, chosen = Size(rows, cols, mines), deal_named(Deal.NO_GUESS if deal is None else deal, logic)
    if deal is None:
        chosen = Guesses(guesses).usual_deal(chosen)
    check_deal(size, chosen)
    try:
        # Drawn now, so that a copy made before the first reveal is the same game.
        whole_seed = fresh_seed() if seed is None else operator.index(seed)
    except TypeError:
        raise DealError("a seed is a whole number") from None
    rule = Rule.of(Guesses(guesses), size, chosen, whole_seed)
    return Game(size, partial(_deal, size, chosen, whole_seed), referee_for(rule))


def _deal(size: Size, deal: Deal, seed: int, first: Cell) -> Layout:
    return deal_layout(size, deal, first, randomness(seed))


def load_game(board: str | bytes) -> Game:
    """A game on a share code, or the contents of a grid or `.mbf` file. A code's first cell starts open."""
    layout, first = read_board(board)
    game = Game.on(layout)
    if first:
        game.reveal(first)
    return game

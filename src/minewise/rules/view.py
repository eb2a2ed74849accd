"""What each cell shows, during a game and after it. The front ends choose a look for each symbol."""

from __future__ import annotations

from minewise.rules.game import Game
from minewise.rules.grid import Digits, Grid, keep
from minewise.rules.position import COVERED, FLAG

MINE = "*"
EXPLODED = "X"
WRONG_FLAG = "!"
_SYMBOLS = str.maketrans("9abcd", COVERED + FLAG + MINE + EXPLODED + WRONG_FLAG)


def view(game: Game, *, uncover: bool = False) -> Digits:
    """The position while the game lasts, then the mines and wrong flags too. `uncover` adds every number."""
    layout = game.layout
    if layout is None or not game.is_over:
        return game.position.digits
    wrong = game.flags & layout.safe
    shown = (layout.safe ^ wrong) if uncover else game.opened
    covered = layout.safe ^ wrong ^ shown
    return keep(layout.numbers, shown) + 9 * covered + 11 * layout.mines + game.exploded + 13 * wrong


def symbols(grid: Grid, board: Digits) -> list[str]:
    """A view as one string per row: `0` to `8`, `COVERED`, `FLAG`, `MINE`, `EXPLODED` or `WRONG_FLAG`."""
    return [line.translate(_SYMBOLS) for line in grid.lines(board)]

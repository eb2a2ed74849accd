"""What each cell shows, during a game and after it. The front ends choose a look for each symbol."""

from minewise.rules.game import Game
from minewise.rules.grid import Cell, Digits, Grid, keep, zeros
from minewise.rules.layout import Layout
from minewise.rules.position import COVERED, FLAG

MINE = "*"
EXPLODED = "X"
WRONG_FLAG = "!"
SYMBOLS = "012345678" + COVERED + FLAG + MINE + EXPLODED + WRONG_FLAG
"""In a view, each cell's digit is the place of its symbol here."""

_SPELLING = str.maketrans("0123456789abcd", SYMBOLS)


def view(game: Game, *, keeping_flags: bool = False) -> Digits:
    """The position while the game lasts; then all the mines too, the fatal one and the wrong flags.

    With `keeping_flags`, a mine that was flagged when the game was lost stays a flag.
    """
    layout = game.layout
    if layout is None or not game.is_over:
        return game.position.digits
    wrong = game.wrong_flags
    opened = game.opened & ~wrong
    found = game.flags & layout.mines if keeping_flags and game.exploded else 0
    marked = {
        FLAG: found,
        COVERED: layout.safe ^ opened ^ wrong,
        MINE: layout.mines ^ game.exploded ^ found,
        EXPLODED: game.exploded,
        WRONG_FLAG: wrong,
    }
    return keep(layout.numbers, opened) + sum(SYMBOLS.index(mark) * cells for mark, cells in marked.items())


def uncovered(layout: Layout) -> Digits:
    """The view with every number and every mine."""
    return layout.numbers + SYMBOLS.index(MINE) * layout.mines


def symbols(grid: Grid, board: Digits) -> list[str]:
    """A view as one string of `SYMBOLS` per row."""
    return [line.translate(_SPELLING) for line in grid.lines(board)]


def cells_showing(game: Game, symbol: str) -> list[Cell]:
    """Where the game's view has that symbol, in reading order."""
    grid = game.grid
    return grid.cells(zeros(view(game) ^ SYMBOLS.index(symbol) * grid.all, grid.all))

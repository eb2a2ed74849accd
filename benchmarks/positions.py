"""Positions and games from real play."""

import sys
from collections.abc import Iterator
from itertools import count

from minewise.bot.play import first_cell, numbered_layout
from minewise.dealing.deals import Deal
from minewise.guessing.guess import best_guess, best_move
from minewise.rules.game import Game
from minewise.rules.position import Position
from minewise.rules.size import Size
from minewise.solver.analysis import analyse
from minewise.solver.logic import by_one_number

SEED = 2024


def stuck_positions(size: Size) -> Iterator[tuple[int, Position]]:
    """Each position where single numbers find no safe cell, with the number of its game, without end.

    A guess that would lose is replaced by a safe cell, so that every game is seen to its end.
    """
    grid = size.grid
    for number in count():
        layout = numbered_layout(size, Deal.OPENING, SEED, number)
        opened = layout.opened_by(grid.only(first_cell(size, Deal.OPENING)))
        while opened != layout.safe:
            position = layout.position(opened)
            cells, _ = by_one_number(grid, opened, position.numbers, position.covered)
            if not cells:
                yield number, position
                analysis = analyse(position)
                cells = analysis.proved_safe or grid.only(best_guess(analysis).cell)
                if cells & layout.mines:
                    cells = grid.only(grid.cells(layout.safe ^ opened)[0])
            opened |= layout.opened_by(cells)


def played_games(size: Size, games: int) -> Iterator[Game]:
    """Games that `best_move` has played to their end, one cell at a time."""
    for number in range(games):
        game = Game.on(numbered_layout(size, Deal.OPENING, SEED, number))
        game.reveal(first_cell(size, Deal.OPENING))
        while not game.is_over:
            game.reveal(best_move(game.position))
        yield game


def forget_counts() -> None:
    """Empty every cache of the solver."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("minewise.solver", "minewise.guessing")):
            for value in vars(module).values():
                if hasattr(value, "cache_clear") and value.__module__ == name:
                    value.cache_clear()

"""`minewise bot --watch`: one game, move by move."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from typing import NamedTuple

from minewise.bot.play import turns
from minewise.cli.output import rich_console
from minewise.coach.phrases import percent
from minewise.formats.board import Board
from minewise.presentation.labels import cell_name
from minewise.rules.game import Game, Status
from minewise.rules.grid import Cell
from minewise.rules.view import view
from minewise.text.console import is_terminal, say, tell
from minewise.text.drawing import LOSS_LEGEND, lettered_board

_SECONDS_PER_MOVE = 0.08
_SECONDS_PER_GUESS = 2.0


class _Intent(NamedTuple):
    cell: Cell
    words: str
    is_guess: bool


def watch_game(board: Board) -> None:
    game = Game.on(board.layout)
    intents = _moves(game, board)
    if is_terminal(sys.stdout):
        _animate(game, intents)
    else:
        for intent in intents:
            if intent.is_guess:
                say(lettered_board(game.grid, view(game), cursor=intent.cell))
            tell(intent.words)
    won = game.status is Status.WON
    say(lettered_board(game.grid, view(game), tint="yellow" if won else "red"))
    say("The bot wins." if won else f"{LOSS_LEGEND}\nThe bot hit a mine.")


def _moves(game: Game, board: Board) -> Iterator[_Intent]:
    """Tell of each move, and then make it."""
    assert board.first
    for turn in turns(board.layout, board.first):
        for cell in game.grid.cells(turn.cells):
            if game.is_open(cell):  # A flood got there first.
                continue
            if turn.guess:
                why = f"is a guess ({percent(turn.guess.chance)} risk). {turn.guess.reason.words}"
            else:
                why = "is provably safe." if game.moves else "is the first cell."
            yield _Intent(cell, f"{len(game.moves) + 1}. {cell_name(cell)} {why}", turn.guess is not None)
            game.reveal(cell)


def _animate(game: Game, intents: Iterator[_Intent]) -> None:
    """Redraw the board in place. The reasons for the guesses stay above it."""
    from rich.live import Live
    from rich.text import Text

    with Live(console=rich_console(), auto_refresh=False, transient=True) as live:
        for intent in intents:
            if intent.is_guess:
                live.console.print(Text(intent.words))
            drawn = lettered_board(game.grid, view(game), cursor=intent.cell)
            live.update(Text.from_ansi(f"{drawn}\n{intent.words}"), refresh=True)
            time.sleep(_SECONDS_PER_GUESS if intent.is_guess else _SECONDS_PER_MOVE)

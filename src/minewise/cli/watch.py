"""`minewise bot --watch`: one game, move by move."""

import sys
import time
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

from minewise.agents.process import AgentProcess, Program
from minewise.bot.play import reveals, turns
from minewise.cli.bot_games import blaming
from minewise.cli.output import rich_console
from minewise.cli.workers import end_by_exception
from minewise.dealing.guesses import FORGIVEN
from minewise.formats.board import Board
from minewise.presentation.labels import cell_name
from minewise.rules.game import Game, Referee, Status
from minewise.rules.grid import Cell
from minewise.rules.view import view
from minewise.text.console import is_terminal, say, tell
from minewise.text.drawing import LOSS_LEGEND, lettered_board
from minewise.words import percent

_SECONDS_PER_MOVE = 0.08
_SECONDS_PER_GUESS = 2.0


class _Intent(NamedTuple):
    cell: Cell
    words: str
    is_guess: bool


def watch_game(board: Board, program: Program | None, referee: Referee | None) -> None:
    game = Game(board.layout.size, lambda _: board.layout, referee)
    if program is None:
        _show(game, _moves(game, _bots_reveals(board, referee)), "The bot")
        return
    assert board.first
    end_by_exception()
    with closing(AgentProcess(program)) as agent, blaming(board, 0):
        made = ((cell, chance, "") for cell, chance, _ in reveals(board.layout, board.first, agent, referee))
        _show(game, _moves(game, made), "The agent")


def _show(game: Game, intents: Iterator[_Intent], player: str) -> None:
    if is_terminal(sys.stdout):
        _animate(game, intents)
    else:
        for intent in intents:
            if intent.is_guess:
                say(lettered_board(game.grid, view(game), cursor=intent.cell))
            tell(intent.words)
    won = game.status is Status.WON
    say(lettered_board(game.grid, view(game), tint="yellow" if won else "red"))
    say(f"{player} wins." if won else f"{LOSS_LEGEND}\n{player} hit a mine.")


def _bots_reveals(board: Board, referee: Referee | None) -> Iterator[tuple[Cell, float, str]]:
    assert board.first
    for cells, guess, _ in turns(board.layout, board.first, referee=referee):
        for cell in board.layout.grid.cells(cells):
            yield (cell, guess.chance, guess.reason.words) if guess else (cell, 0.0, "")


def _moves(game: Game, made: Iterator[tuple[Cell, float, str]]) -> Iterator[_Intent]:
    """Tell of each cell, with its chance of a mine and the reason for it, and then reveal it."""
    for cell, chance, reason in made:
        if game.is_open(cell):  # A flood got there first.
            continue
        if chance:
            why = "is provably a mine." if chance == 1 else f"is a guess ({percent(chance)} risk). {reason}"
        else:
            why = "is provably safe." if game.moves else "is the first cell."
        yield _Intent(cell, f"{len(game.moves) + 1}. {cell_name(cell)} {why}".rstrip(), chance > 0)
        game.reveal(cell)
        if game.has_just_forgiven:
            yield _Intent(cell, FORGIVEN, is_guess=True)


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

"""The classic game: type a row and a column."""

import re
from contextlib import suppress
from functools import partial

from minewise.dealing.guesses import FORGIVEN
from minewise.errors import MoveError
from minewise.presentation.answers import values_in, whole_number
from minewise.rules.game import Status
from minewise.rules.grid import Cell, Grid, coordinates
from minewise.rules.moves import Action, Effect
from minewise.rules.view import uncovered, view
from minewise.session.session import Session
from minewise.text.console import HELP, LEAVE, ask_for_move, leave, pass_on_notices, say, tell
from minewise.text.drawing import classic_board

_HELP = """\
Open every cell that is not a mine. A number tells how many of the eight cells
around it are mines. _ is covered, F is a flag, and a blank has no mine near.
  3 4      reveal the cell in row 3, column 4
  f 3 4    put a flag on it, or take the flag off
  hint     get a hint; ask again for more, or type why for its whole proof
  why 3 4  is that cell safe, a mine or a guess? It counts as a hint
  q        leave (so does an empty line); `minewise resume` carries on"""

_FLAG = re.compile(r"f(?=[\s\d(\[,])")


def play_classic(session: Session) -> None:
    game, at_terminal = session.game, session.record.interface.at_terminal
    if at_terminal:
        say("Type a row and then a column, as in 2 3. Type f 2 3 to flag, or help.\n")
    try:
        with suppress(EOFError):
            _take_turns(session)
    finally:  # Ctrl-C leaves the game saved too.
        leave(session, says_so=at_terminal)
    if game.layout and game.is_over:
        say(classic_board(game.grid, uncovered(game.layout)) + "\n")
        say("You win" if game.status is Status.WON else "Ooops! You hit a bomb...")
        if game.referee:
            tell(session.verdict(coordinates))
    if game.is_over or not (at_terminal and session.is_saved):
        say("Game is over")


def _take_turns(session: Session) -> None:
    game = session.game
    is_drawn = False
    while not game.is_over:
        pass_on_notices(session)
        if not is_drawn:
            say(classic_board(game.grid, view(game)) + "\n")
        line, is_drawn = ask_for_move(session, "Enter cell coordinates: "), False
        if not line or line in LEAVE or values_in(line) == ["-1", "-1"]:
            return
        if line in HELP:
            say(_HELP)
        elif line in ("hint", "why"):
            from minewise.text.proofs import give_hint  # The coach is kept off the way to the first prompt.

            draw = partial(classic_board, game.grid, view(game))
            is_drawn = give_hint(session, coordinates, draw, in_full=line == "why")
        else:
            try:
                if line.startswith("why"):
                    _ask(session, _read_move(line.removeprefix("why"), game.grid)[1])
                else:
                    _play(session, *_read_move(line, game.grid))
            except MoveError as error:
                say(str(error))
        say()


def _read_move(line: str, grid: Grid) -> tuple[Action, Cell]:
    action = Action.FLAG if _FLAG.match(line) else Action.REVEAL
    values = values_in(line[1:] if action is Action.FLAG else line)
    if len(values) != 2:
        raise MoveError("Input two numbers please")
    row, col = map(whole_number, values)
    if row is None or col is None:
        raise MoveError("Invalid input: please input two digits")
    if (row, col) not in grid:
        raise MoveError("Invalid input: row or column out of range")
    return action, (row, col)


def _ask(session: Session, cell: Cell) -> None:
    from minewise.text.proofs import tell_about

    game = session.game
    tell_about(session.ask_about(cell, coordinates)(), partial(classic_board, game.grid, view(game)))


def _play(session: Session, action: Action, cell: Cell) -> None:
    effect = session.play(action, cell).effect
    typed = f"{cell[0]} {cell[1]}"
    if effect.counts and session.game.has_just_forgiven:
        say(FORGIVEN)
    if effect is Effect.ALREADY_OPEN:
        raise MoveError(f"Cell at: {typed} is already uncovered, try again")
    if effect is Effect.PROTECTED:
        raise MoveError(f"Cell at: {typed} is flagged, type f {typed} to take the flag off")

"""The two ways to type moves in `text`: by a cell's name, or with a cursor."""

from __future__ import annotations

import re
from typing import Protocol

from minewise.errors import MoveError, quoted
from minewise.presentation.answers import whole_number
from minewise.presentation.labels import cell_name, column_name
from minewise.presentation.wording import describe, describe_cell
from minewise.rules.grid import Cell, Grid
from minewise.rules.moves import Action
from minewise.session.session import Session
from minewise.text.console import LONGEST_LINE


class Controls(Protocol):
    instructions: str
    cursor: Cell | None

    def play(self, session: Session, line: str) -> list[str]:
        """Make the line's moves, and say what each did. A `MoveError` means that none was made."""


class Letters:
    instructions = """\
Name a cell by its column letter and row number.
  c4       reveal C4; on an open number, chord
  c4 f     put a flag on C4, or take it off (c4f and f c4 work too)"""
    cursor: Cell | None = None

    def play(self, session: Session, line: str) -> list[str]:
        cell, is_flag = read_lettered(line, session.game.grid)
        outcome = session.play(Action.FLAG, cell) if is_flag else session.activate(cell)
        return [describe(session.game, outcome)]


_LEADING_FLAG = re.compile(r"f\s+(?=[a-z])")
_NAME = re.compile(r"([a-z]+)([0-9]+)(f?)")


def read_lettered(line: str, grid: Grid) -> tuple[Cell, bool]:
    """The cell that a lower-case line names, and whether to flag it."""
    leading = _LEADING_FLAG.match(line)
    named = _NAME.fullmatch("".join(line[leading.end() if leading else 0 :].split()))
    if not named:
        raise MoveError(f"{quoted(line)} is not a cell. Type one like c4, or ? for help.")
    columns = {column_name(col).lower(): col for col in range(grid.cols)}
    cell = (whole_number(named[2]) or 0) - 1, columns.get(named[1], -1)
    if cell not in grid:
        last = cell_name((grid.rows - 1, grid.cols - 1))
        raise MoveError(
            f"{quoted((named[1] + named[2]).upper())} is off the board, which runs from A1 to {last}."
        )
    return cell, bool(leading or named[3])


_STEPS = {"w": (-1, 0), "a": (0, -1), "s": (1, 0), "d": (0, 1)}


class Wasd:
    instructions = """\
Type keys, then Enter. A line may hold many, like ddse.
  w a s d  move the cursor up, left, down, right
  e        reveal the cell; on an open number, chord
  f        put a flag on the cell, or take it off"""

    def __init__(self) -> None:
        self.cursor: Cell | None = (0, 0)

    def play(self, session: Session, line: str) -> list[str]:
        if len(line) > LONGEST_LINE:
            raise MoveError(f"The line was ignored: it is over {LONGEST_LINE:,} keys long.")
        if stray := line.lstrip("wasdef"):
            raise MoveError(
                f"The line was ignored: {quoted(stray[0])} is not one of w a s d e f. Type ? for help."
            )
        game = session.game
        cursor = self.cursor or (0, 0)
        said = []
        for key in line:
            if key in _STEPS:
                cursor = self.cursor = game.grid.step(cursor, *_STEPS[key])
                continue
            said.append(
                describe(game, session.activate(cursor) if key == "e" else session.play(Action.FLAG, cursor))
            )
            if game.is_over:
                return said
        return [*said, describe_cell(game, cursor)] if line[-1] in _STEPS else said

"""The two ways to type moves in `text`: by a cell's name, or with a cursor."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from minewise.errors import MoveError, quoted
from minewise.presentation.spoken import what_is
from minewise.presentation.wording import describe
from minewise.rules.game import Game
from minewise.rules.grid import Cell
from minewise.rules.moves import Action, Outcome
from minewise.session.session import Session
from minewise.text.cells import NotAMoveError, read_cells
from minewise.text.console import LONGEST_LINE


class Said(NamedTuple):
    words: str
    cell: Cell
    """The one that the player named, or that the cursor is on."""
    outcome: Outcome | None = None


class Controls(Protocol):
    instructions: str
    spoken_instructions: str
    cursor: Cell | None

    def play(self, session: Session, line: str) -> Iterator[Said]:
        """Make the line's moves, and say what each did. A `MoveError` means that none was made."""


class Letters:
    instructions = """\
Name a cell by its column letter and row number.
  c4       reveal C4; on an open number, chord
  c4 f     put a flag on C4, or take it off (c4f and f c4 work too)
  c4 d4f   several moves in one line"""
    spoken_instructions = """\
To reveal a cell, type its column letter and row number, like c4. On an open number, that chords.
To flag a cell or take the flag off, add f, like c4f. A line may hold several cells."""
    cursor: Cell | None = None

    @staticmethod
    def moves_in(line: str, game: Game) -> list[tuple[Action, Cell]]:
        """Settled before any is made: a cell that an earlier one's flood opens was not meant for a chord."""
        return [
            (Action.FLAG if is_flag else Action.CHORD if game.is_open(cell) else Action.REVEAL, cell)
            for cell, is_flag in read_cells(line, game.grid)
        ]

    def play(self, session: Session, line: str) -> Iterator[Said]:
        game = session.game
        for action, cell in self.moves_in(line, game):
            outcome = session.play(action, cell)
            yield Said(describe(game, outcome), cell, outcome)
            if game.is_over:
                return


_STEPS = {"w": (-1, 0), "a": (0, -1), "s": (1, 0), "d": (0, 1)}
_EDGES = {"w": "Top edge", "a": "Left edge", "s": "Bottom edge", "d": "Right edge"}


class Wasd:
    instructions = """\
Type keys, then Enter. A line may hold many, like ddse.
  w a s d  move the cursor up, left, down, right
  e        reveal the cell; on an open number, chord
  f        put a flag on the cell, or take it off"""
    spoken_instructions = """\
Type keys, then Enter. A line may hold many. W moves the cursor up, A left, S down and D right.
E reveals the cell. On an open number, it chords. F puts a flag on the cell, or takes it off."""

    def __init__(self) -> None:
        self.cursor: Cell | None = (0, 0)

    def play(self, session: Session, line: str) -> Iterator[Said]:
        if len(line) > LONGEST_LINE:
            raise MoveError(f"The line was ignored: it is over {LONGEST_LINE:,} keys long.")
        if stray := line.lstrip("wasdef"):
            key = "a space" if stray[0].isspace() else quoted(stray[0])
            raise NotAMoveError(f"{key} is not one of w a s d e f")
        game, cursor = session.game, self.cursor or (0, 0)
        edges: dict[str, None] = {}  # Those that stopped the cursor since it was last spoken of.
        for key in line:
            if key in _STEPS:
                if (ahead := game.grid.step(cursor, *_STEPS[key])) == cursor:
                    edges[_EDGES[key]] = None
                cursor = self.cursor = ahead
                continue
            outcome = session.activate(cursor) if key == "e" else session.play(Action.FLAG, cursor)
            yield Said(". ".join([*edges, describe(game, outcome)]), cursor, outcome)
            edges.clear()
            if game.is_over:
                return
        if line[-1] in _STEPS:
            yield Said(". ".join([*edges, what_is(game.position, cursor)]), cursor)

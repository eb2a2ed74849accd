"""The two ways to type moves in `text`: by a cell's name, or with a cursor."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from minewise.errors import MoveError
from minewise.presentation.answers import whole_number
from minewise.presentation.labels import cell_name, column_name
from minewise.presentation.spoken import what_is
from minewise.presentation.wording import describe
from minewise.rules.game import Game, LivePosition
from minewise.rules.grid import Cell, Grid
from minewise.rules.moves import Action, Outcome
from minewise.text.console import LONGEST_LINE
from minewise.words import quoted

Mover = Callable[[Action, Cell], Outcome | None]
"""Makes a move. None is a refusal, which ends the line."""

_LEADING_FLAG = re.compile(r"f\s+(?=[a-z])")
_FLAG_WORD = re.compile(r"flag\s+")
_NAME = re.compile(r"([a-z]+)([0-9]+)(f?)")
_PARTED = re.compile(r"\b([a-z]{1,2}) (?=[0-9])")


class NotAMoveError(MoveError):
    """A line that does not look like a move at all, and may be a mistyped word."""


class Named(NamedTuple):
    cell: Cell
    is_flag: bool


def read_cells(line: str, grid: Grid) -> list[Named]:
    """One cell, however it is spaced, or else several. Raises `MoveError` unless the whole line is good."""
    if flagged := _FLAG_WORD.match(line):
        named = read_cells(line[flagged.end() :].replace("flag", " "), grid)
        return [Named(cell, is_flag=True) for cell, _ in named]
    words = _PARTED.sub(r"\1", " ".join(line.replace(",", " ").split())).split()
    if sum(bool(_NAME.fullmatch(word)) for word in words) < 2:
        return [read_lettered(line, grid)]
    if "f" not in words:
        return [read_lettered(word, grid) for word in words]
    # A lone f between two cells could belong to either, and a wrong guess would step on a mine.
    for flags, cells in ((words[::2], words[1::2]), (words[1::2], words[::2])):
        if flags == ["f"] * len(cells):
            return [Named(read_lettered(word, grid).cell, is_flag=True) for word in cells]
    raise MoveError("Which cell is to be flagged? Among several cells, join the f to its own, as in c4 d4f.")


def read_lettered(line: str, grid: Grid) -> Named:
    """One cell, and whether to flag it."""
    leading = _LEADING_FLAG.match(line)
    named = _NAME.fullmatch("".join(line[leading.end() if leading else 0 :].split()))
    if not named or len(named[1]) > len(column_name(grid.cols - 1)):
        raise NotAMoveError(f"{quoted(line)} is not a cell")
    cell = (whole_number(named[2]) or 0) - 1, column_named(named[1], grid)
    if cell not in grid:
        last = cell_name((grid.rows - 1, grid.cols - 1))
        raise MoveError(
            f"{quoted((named[1] + named[2]).upper())} is off the board, which runs from A1 to {last}."
        )
    return Named(cell, bool(leading or named[3]))


def cell_asked(line: str, grid: Grid) -> Cell:
    """From a line such as `why c4`."""
    if not (name := line.removeprefix("why").strip(" ?")):
        raise MoveError("Name a cell, as in: why c4")
    return read_lettered(name, grid).cell


def column_named(name: str, grid: Grid) -> int:
    """-1 if the grid has none of that name."""
    return _columns(grid.cols).get(name, -1)


@cache
def _columns(count: int) -> dict[str, int]:
    return {column_name(col).lower(): col for col in range(count)}


class Said(NamedTuple):
    words: str
    cell: Cell
    """The one that the player named, or that the cursor is on."""
    outcome: Outcome | None = None


class Letters:
    instructions = """\
Name a cell by its column letter and row number.
  c4       reveal C4; on an open number, chord
  c4 f     put a flag on C4, or take it off (also c4f, flag c4, unflag c4)
  c4 d4f   several moves in one line"""
    spoken_instructions = """\
To reveal a cell, type its column letter and row number, like c4. On an open number, that chords.
To flag a cell or take the flag off, add f, like c4f. A line may hold several cells."""
    cursor: Cell | None = None

    def play(self, game: Game, make: Mover, line: str) -> Iterator[Said]:
        """Make the line's moves one by one, and say what each did. A `MoveError` means that none was made."""
        if line.startswith("unflag "):
            line = line.removeprefix("un")
            for cell, _ in read_cells(line, game.grid):
                if not game.position.is_flagged(cell):
                    raise MoveError(f"{cell_name(cell)} has no flag to take off.")
        # Settled before any is made: a cell that an earlier one's flood opens was not meant for a chord.
        moves = [
            (_action(game, cell, is_flag=is_flag), cell) for cell, is_flag in read_cells(line, game.grid)
        ]
        for action, cell in moves:
            if (outcome := make(action, cell)) is None:
                return
            yield Said(describe(game, outcome), cell, outcome)


def _action(game: Game, cell: Cell, *, is_flag: bool) -> Action:
    return Action.FLAG if is_flag else Action.CHORD if game.is_open(cell) else Action.REVEAL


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

    def play(self, game: Game, make: Mover, line: str) -> Iterator[Said]:
        if len(line) > LONGEST_LINE:
            raise MoveError(f"The line was ignored: it is over {LONGEST_LINE:,} keys long.")
        if stray := line.lstrip("wasdef"):
            key = "a space" if stray[0].isspace() else quoted(stray[0])
            raise NotAMoveError(f"{key} is not one of w a s d e f")
        cursor = self.cursor or (0, 0)
        edges: dict[str, None] = {}  # Those that stopped the cursor since it was last spoken of.
        for key in line:
            if key in _STEPS:
                if (ahead := game.grid.step(cursor, *_STEPS[key])) == cursor:
                    edges[_EDGES[key]] = None
                cursor = self.cursor = ahead
                continue
            if (outcome := make(_action(game, cursor, is_flag=key == "f"), cursor)) is None:
                return
            yield Said(". ".join([*edges, describe(game, outcome)]), cursor, outcome)
            edges.clear()
        if line[-1] in _STEPS:
            yield Said(". ".join([*edges, what_is(LivePosition(game), cursor)]), cursor)


Controls = Letters | Wasd

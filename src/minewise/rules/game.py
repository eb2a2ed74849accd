"""A game: a layout and a list of timed moves."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from functools import partial
from typing import ClassVar

from minewise.errors import MoveError
from minewise.rules.grid import Cell, CellSet, members_of, set_of
from minewise.rules.layout import Layout
from minewise.rules.moves import Action, Effect, Move, Outcome
from minewise.rules.position import Position, check_cell
from minewise.rules.size import Size

_COVERED, _FLAGGED, _OPEN, _OUTSIDE = b"HFO."

Referee = Callable[[Layout, Position, Move, Sequence[int]], Layout]
"""Gives the layout that a move is to meet, from the one so far, the position and the move's targets."""


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Game:
    """One game under the rules. `deal` is asked for the layout once the first revealed cell is known.

    It keeps a byte per cell rather than whole-board integers, so a move costs only the cells that it touches.
    """

    _FLOODED: ClassVar[tuple[int, ...]] = (_COVERED, _FLAGGED)

    def __init__(self, size: Size, deal: Callable[[Cell], Layout], referee: Referee | None = None) -> None:
        self.size = size
        self.grid = size.grid
        self._deal = deal
        self.referee = referee
        self.redrawn: tuple[int, ...] = ()
        """The places in `moves` of those for which the referee drew another layout."""
        self.layout: Layout | None = None
        self.first: Cell | None = None
        """The first cell that was revealed."""
        self.status = Status.PLAYING
        self.moves: list[Move] = []
        self.exploded: CellSet = 0
        # The margin after the last row is also where the first row's negative neighbours wrap round to.
        row, margin = bytearray([_COVERED] * size.cols + [_OUTSIDE]), bytes([_OUTSIDE] * (size.cols + 2))
        self._cells = row * size.rows + margin
        self._cells_left = size.area - size.mines
        self._flags_at_loss: CellSet = 0

    @classmethod
    def on(cls, layout: Layout, moves: Iterable[Move] = ()) -> Game:
        """The game that these moves make of a fixed layout."""
        game = cls(layout.size, partial(_fixed, layout))
        for move in moves:
            game.make(move)
        return game

    def copy(self) -> Game:
        """An independent game in the same state. Before the first reveal, it would get the same deal."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), moves=self.moves.copy(), _cells=self._cells.copy())
        return twin

    __copy__ = copy

    @property
    def dealt_layout(self) -> Layout:
        """The layout of a game that must have begun."""
        if self.layout is None:
            raise MoveError("the game has no layout until its first reveal")
        return self.layout

    @property
    def opened(self) -> CellSet:
        return members_of(self._cells, _OPEN)

    @property
    def flags(self) -> CellSet:
        return members_of(self._cells, _FLAGGED)

    @property
    def position(self) -> Position:
        if self.layout is None:
            return Position(self.size, flags=self.flags)
        return self.layout.position(self.opened, self.flags)

    @property
    def is_over(self) -> bool:
        return self.status is not Status.PLAYING

    @property
    def forgiven(self) -> tuple[int, ...]:
        """The places in `moves` of the guesses that would have hit a mine, but for the referee."""
        return tuple(step for step in self.redrawn if not self.exploded or step < len(self.moves) - 1)

    @property
    def has_just_forgiven(self) -> bool:
        return len(self.moves) - 1 in self.forgiven

    @property
    def mines_left(self) -> int:
        """The mine total less the flags. Too many flags make it negative."""
        return 0 if self.status is Status.WON else self.size.mines - self._cells.count(_FLAGGED)

    @property
    def wrong_flags(self) -> CellSet:
        """The flags on safe cells. They give the layout away, so they are for after the end.

        A losing chord's flood may open the very flag that misled it, and that one still counts.
        """
        return (self.flags | self._flags_at_loss) & self.layout.safe if self.layout else 0

    def is_open(self, cell: Cell) -> bool:
        return self._cells[self.grid.index(check_cell(self.grid, cell))] == _OPEN

    def reveal(self, cell: Cell) -> bool:
        """Open a cell. Like `flag` and `chord`, it returns whether the board changed."""
        return self.play(Move(Action.REVEAL, cell)).counts

    def flag(self, cell: Cell) -> bool:
        """Put a flag on a covered cell, or take it off."""
        return self.play(Move(Action.FLAG, cell)).counts

    def chord(self, cell: Cell) -> bool:
        """Reveal the unflagged neighbours of a number that has that many flags around it."""
        return self.play(Move(Action.CHORD, cell)).counts

    def play(self, move: Move) -> Effect:
        return self.make(move).effect

    def make(self, move: Move) -> Outcome:
        """Make a move, and tell all that it did."""
        move = Move(move.action, check_cell(self.grid, move.cell), move.seconds)
        if self.is_over:
            return Outcome(move, Effect.GAME_OVER)
        rule = {Action.REVEAL: self._reveal, Action.FLAG: self._flag, Action.CHORD: self._chord}[move.action]
        outcome = rule(move, self.grid.index(move.cell))
        if outcome.effect.counts:
            self.moves.append(move)
        return outcome

    def targets(self, move: Move) -> CellSet:
        """The cells that a reveal or a chord would step on, floods aside."""
        index = self.grid.index(move.cell)
        own = [index] if self._cells[index] == _COVERED else []
        return set_of(own + self._around(index, _COVERED) if move.action is Action.CHORD else own)

    def flags_around(self, cell: Cell) -> CellSet:
        return self.grid.around(self.grid.only(cell)) & self.flags

    def _around(self, index: int, state: int) -> list[int]:
        return [index + offset for offset in self.grid.offsets if self._cells[index + offset] == state]

    def _flag(self, move: Move, index: int) -> Outcome:
        if self._cells[index] == _OPEN:
            return Outcome(move, Effect.ALREADY_OPEN)
        was_flagged = self._cells[index] == _FLAGGED
        self._cells[index] = _COVERED if was_flagged else _FLAGGED
        return Outcome(move, Effect.UNFLAGGED if was_flagged else Effect.FLAGGED)

    def _reveal(self, move: Move, index: int) -> Outcome:
        if self._cells[index] != _COVERED:
            return Outcome(move, Effect.ALREADY_OPEN if self._cells[index] == _OPEN else Effect.PROTECTED)
        if self.layout is None:
            self.layout, self.first = self._deal(move.cell), move.cell
        return self._step_on(move, self.layout, [index])

    def _chord(self, move: Move, index: int) -> Outcome:
        if self.layout is None or self._cells[index] != _OPEN:
            return Outcome(move, Effect.NOT_A_NUMBER)
        targets = self._around(index, _COVERED)
        if not targets:
            return Outcome(move, Effect.NOTHING_TO_OPEN)
        if len(self._around(index, _FLAGGED)) != self.layout.number_at[index]:
            return Outcome(move, Effect.FLAGS_DIFFER)
        return self._step_on(move, self.layout, targets)

    def _step_on(self, move: Move, layout: Layout, targets: list[int]) -> Outcome:
        if self.referee and (drawn := self.referee(layout, self.position, move, targets)) is not layout:
            self.layout = layout = drawn
            self.redrawn += (len(self.moves),)
        numbers = layout.number_at
        if mines := [index for index in targets if numbers[index] is None]:
            self.status, self.exploded, self._flags_at_loss = Status.LOST, set_of(mines), self.flags
        opened = self._flood([index for index in targets if index not in mines], numbers)
        self._cells_left -= len(opened)
        if not self._cells_left and not mines:
            self.status = Status.WON
        return Outcome(move, Effect.EXPLODED if mines else Effect.OPENED, tuple(targets), tuple(opened))

    def _flood(self, opened: list[int], numbers: list[int | None]) -> list[int]:
        """Open these cells, and the neighbours of every 0 that shows."""
        cells, flooded = self._cells, self._FLOODED
        for index in opened:
            cells[index] = _OPEN
        for index in opened:
            if numbers[index] == 0:
                for offset in self.grid.offsets:
                    if cells[index + offset] in flooded:
                        cells[index + offset] = _OPEN
                        opened.append(index + offset)
        return opened

    def __repr__(self) -> str:
        return f"<Game {self.size}, {self.status}>"


class LivePosition:
    """A game's position, cell by cell. `Game.position` takes in the whole board, and costs as much."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.grid = game.grid

    def number(self, cell: Cell) -> int | None:
        return self._game.dealt_layout.number_at[self.grid.index(cell)] if self._game.is_open(cell) else None

    def is_flagged(self, cell: Cell) -> bool:
        return self._game._cells[self.grid.index(cell)] == _FLAGGED


class DesktopGame(Game):
    """A game as the desktop programs play it, which differ in one rule: a flood stops at a flag."""

    _FLOODED = (_COVERED,)


def _fixed(layout: Layout, _first: Cell) -> Layout:
    return layout

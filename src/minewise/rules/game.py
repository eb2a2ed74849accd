"""A game: a layout and a list of timed moves."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from minewise.rules.grid import Cell, CellSet
from minewise.rules.layout import Layout
from minewise.rules.position import Position, check_cell
from minewise.rules.size import Size


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Action(StrEnum):
    REVEAL = "reveal"
    FLAG = "flag"
    CHORD = "chord"


class Move(NamedTuple):
    action: Action
    cell: Cell
    seconds: float = 0.0
    """The game's clock when the move was made."""


class Effect(Enum):
    """What a move did, or why it did nothing."""

    OPENED = auto()
    EXPLODED = auto()
    FLAGGED = auto()
    UNFLAGGED = auto()
    ALREADY_OPEN = auto()
    PROTECTED = auto()
    NOT_A_NUMBER = auto()
    FLAGS_DIFFER = auto()
    NOTHING_TO_OPEN = auto()
    GAME_OVER = auto()

    @property
    def counts(self) -> bool:
        """Whether the board changed. Only such moves are kept."""
        return self in (Effect.OPENED, Effect.EXPLODED, Effect.FLAGGED, Effect.UNFLAGGED)


class Game:
    """One game under the rules. `deal` is asked for the layout once the first revealed cell is known."""

    def __init__(self, size: Size, deal: Callable[[Cell], Layout]) -> None:
        self.size = size
        self.grid = size.grid
        self._deal = deal
        self.layout: Layout | None = None
        self.first: Cell | None = None
        """The first cell that was revealed."""
        self.status = Status.PLAYING
        self.moves: list[Move] = []
        self.opened: CellSet = 0
        self.flags: CellSet = 0
        self.exploded: CellSet = 0

    @classmethod
    def on(cls, layout: Layout, moves: Iterable[Move] = ()) -> Game:
        """The game that these moves make of a fixed layout."""
        game = cls(layout.size, lambda _first: layout)
        for move in moves:
            game.play(move)
        return game

    @property
    def position(self) -> Position:
        if self.layout is None:
            return Position(self.size, flags=self.flags)
        return self.layout.position(self.opened, self.flags)

    @property
    def is_over(self) -> bool:
        return self.status is not Status.PLAYING

    @property
    def mines_left(self) -> int:
        """The mine total less the flags. Too many flags make it negative."""
        return 0 if self.status is Status.WON else self.size.mines - self.flags.bit_count()

    @property
    def wrong_flags(self) -> CellSet:
        """The flags on safe cells. They give the layout away, so they are for after the end."""
        return self.flags & self.layout.safe if self.layout else 0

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
        cell = check_cell(self.grid, move.cell)
        if self.is_over:
            return Effect.GAME_OVER
        rule = {Action.REVEAL: self._reveal, Action.FLAG: self._flag, Action.CHORD: self._chord}[move.action]
        effect = rule(cell)
        if effect.counts:
            self.moves.append(Move(move.action, cell, move.seconds))
        return effect

    def targets(self, move: Move) -> CellSet:
        """The cells that a reveal or a chord would step on, floods aside."""
        here = self.grid.only(move.cell)
        reach = self.grid.around(here) if move.action is Action.CHORD else here
        return reach & ~(self.opened | self.flags)

    def flags_around(self, cell: Cell) -> CellSet:
        return self.grid.around(self.grid.only(cell)) & self.flags

    def _flag(self, cell: Cell) -> Effect:
        here = self.grid.only(cell)
        if here & self.opened:
            return Effect.ALREADY_OPEN
        self.flags ^= here
        return Effect.FLAGGED if here & self.flags else Effect.UNFLAGGED

    def _reveal(self, cell: Cell) -> Effect:
        here = self.grid.only(cell)
        if here & self.opened:
            return Effect.ALREADY_OPEN
        if here & self.flags:
            return Effect.PROTECTED
        if self.layout is None:
            self.layout, self.first = self._deal(cell), cell
        return self._open(self.layout, here)

    def _chord(self, cell: Cell) -> Effect:
        if self.layout is None or not self.grid.holds(self.opened, cell):
            return Effect.NOT_A_NUMBER
        targets = self.targets(Move(Action.CHORD, cell))
        if not targets:
            return Effect.NOTHING_TO_OPEN
        if self.flags_around(cell).bit_count() != self.position.number(cell):
            return Effect.FLAGS_DIFFER
        return self._open(self.layout, targets)

    def _open(self, layout: Layout, cells: CellSet) -> Effect:
        self.opened |= layout.opened_by(cells & layout.safe)
        self.flags &= ~self.opened
        self.exploded = cells & layout.mines
        if self.exploded:
            self.status = Status.LOST
            return Effect.EXPLODED
        if self.opened == layout.safe:
            self.status = Status.WON
        return Effect.OPENED

    def __repr__(self) -> str:
        return f"<Game {self.size}, {self.status}>"

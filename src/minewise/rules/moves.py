"""What a player can do, and what comes of it."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from minewise.rules.grid import Cell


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


class Outcome(NamedTuple):
    """A move, and what it did. Cells are indices."""

    move: Move
    effect: Effect
    targets: tuple[int, ...] = ()
    """The cells that a reveal or a chord stepped on."""
    opened: tuple[int, ...] = ()
    """The safe ones among those, and all that their floods opened."""

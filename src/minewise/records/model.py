"""What is known of a stored game."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from minewise.dealing.deals import Deal
from minewise.rules.game import Game
from minewise.rules.size import Size

ABANDONED = "abandoned"
"""The status of a begun game that was replaced. The rules know only the other three."""


class FrontEnd(StrEnum):
    PLAY = "play"
    CLASSIC = "classic"
    LETTERS = "letters"
    WASD = "wasd"


class Mark(StrEnum):
    """Why a game sets no best time."""

    PIPED = "piped"
    HINTED = "hinted"
    CHANCES = "chances"
    RETRIED = "retried"
    RESUMED = "resumed"
    KNOWN = "known"


class Seat(NamedTuple):
    """Where a game is played."""

    front_end: FrontEnd
    at_terminal: bool = True
    quiet: bool = False


@dataclass
class Record:
    """A game, and all that is stored beside it."""

    game: Game
    seat: Seat
    deal: Deal
    daily: str | None = None
    marks: set[Mark] = field(default_factory=set)
    seconds: float = 0.0
    abandoned: bool = False
    id: int | None = None
    stored_moves: int = 0
    store: object = None
    """The store that `id` belongs to. A damaged one is replaced in mid-game."""

    @property
    def status(self) -> str:
        return ABANDONED if self.abandoned else self.game.status


class Entry(NamedTuple):
    """A line of the history."""

    id: int
    started: str
    status: str
    size: Size
    deal: str
    marks: list[str]
    moves: int
    seconds: float
    code: str | None

"""What is known of a stored game."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from minewise.dealing.deals import Deal
from minewise.formats.code import write_code
from minewise.rules.game import Game
from minewise.rules.metrics import Metrics
from minewise.rules.mouse import Click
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
    RECOVERED = "recovered"
    IMPORTED = "imported"


class Seat(NamedTuple):
    """Where a game is played."""

    front_end: FrontEnd
    at_terminal: bool = True
    quiet: bool = False


class Origin(NamedTuple):
    """What a replay file says of its game."""

    mode: int
    """A `Mode`, or a number that this release does not know."""
    player: str


@dataclass
class Record:
    """A game, and all that is stored beside it."""

    game: Game
    seat: Seat
    deal: Deal
    daily: str | None = None
    marks: set[str] = field(default_factory=set)
    """Each is a `Mark`, or else a word that this release does not know, which unranks the game as well."""
    seconds: float = 0.0
    abandoned: bool = False
    id: int | None = None
    stored_moves: int = 0
    clicks: list[Click] | None = None
    """None unless they were counted from the game's start."""
    stored_clicks: int = 0
    judged: int = 0
    """How many of its moves had their verdicts stored when it was loaded."""
    started: str = ""
    touched: float = 0.0
    origin: Origin | None = None

    @cached_property
    def code(self) -> str:
        """The share code. Raises `MoveError` before the first reveal."""
        return write_code(self.game.dealt_layout, self.game.first)

    @property
    def metrics(self) -> Metrics:
        return Metrics.of(self.game, self.seconds, None if self.clicks is None else len(self.clicks))

    def touch(self) -> None:
        """Note that the game has just changed."""
        self.touched = time.time()
        self.started = self.started or timestamp(self.touched)

    @property
    def status(self) -> str:
        return ABANDONED if self.abandoned else self.game.status


def timestamp(unix_time: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(unix_time))


class Entry(NamedTuple):
    """A line of the history."""

    id: int
    started: str
    status: str
    size: Size
    deal: Deal
    marks: list[str]
    moves: int
    seconds: float
    three_bv: int | None
    code: str | None
    solved_three_bv: int | None = None
    has_flags: bool = False
    clicks: dict[str, int] | None = None


class StoredVerdict(NamedTuple):
    number: int
    """The move's, from 1."""
    verdict: str
    missed: str | None
    """The technique that would have avoided a mistake."""
    context: str | None = None


class StoredPauses(NamedTuple):
    """A game's long pauses over one technique."""

    technique: str
    times: int
    seconds: float
    """Beyond its usual time between moves."""


class Findings(NamedTuple):
    """What judging a game has found."""

    verdicts: Sequence[StoredVerdict]
    judged: int
    """How many of its moves are done, from the first."""
    pauses: Sequence[StoredPauses] = ()

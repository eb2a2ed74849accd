"""What every replay file holds, and the game that comes of it."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime
from enum import IntEnum
from typing import NamedTuple, Self

from minewise.errors import FormatError
from minewise.rules.desktop import Desktop, Event
from minewise.rules.game import Status
from minewise.rules.layout import Layout
from minewise.rules.replay import Replay

CELL_SIZE = 16
"""Pixels, unless a file says otherwise."""

MOST_EVENTS = 400_000
"""Besides the pointer's moves. Clearing the largest board one cell at a time takes half as many."""

_YEARS = range(1990, 2200)
_MOST_SECONDS = 10**8
_MAY_BE_CUT = "it may be cut short: its game is neither won nor lost, so it counts as abandoned"


class Mode(IntEnum):
    """As EVF numbers them."""

    CLASSIC = 0
    KNOWN_BOARD = 1
    CHEAT = 2
    DENSITY = 3
    OPENING = 4
    NO_GUESS = 5
    STRICT_NO_GUESS = 6
    """The standard's "strong solvable": a needless guess is made a mine."""
    STRICT = 7
    """Its "weak solvable": the same on a classic deal, where a forced guess is made safe."""
    FAIR = 8
    """Its "to be solvable": a forced guess is made safe, and a needless one takes its chance."""
    STRONGLY_GUESSABLE = 9
    """Every guess is made safe, on a no-guess deal."""
    WEAKLY_GUESSABLE = 10
    """The same on a classic deal."""

    @classmethod
    def numbered(cls, number: int) -> Self:
        if number > max(cls):
            raise FormatError(f"its mode, {number}, has other rules than minewise knows")
        return cls(number)

    @property
    def is_no_guess(self) -> bool:
        return self in (Mode.NO_GUESS, Mode.STRICT_NO_GUESS, Mode.STRONGLY_GUESSABLE)

    @property
    def adds_mines(self) -> bool:
        """Whether the mine that lost the game may have been added by that click."""
        return self in (Mode.STRICT_NO_GUESS, Mode.STRICT)

    @property
    def moves_mines(self) -> bool:
        """Whether the program moves or adds mines during play. The file has where they ended up."""
        return self >= Mode.STRICT_NO_GUESS


class RecordedGame(NamedTuple):
    """A game from a replay file."""

    replay: Replay
    seconds: float
    mode: Mode
    player: str
    started: datetime | None
    """With no time zone if it is in the player's own."""
    warning: str = ""
    """What its reader should be told of the file."""
    keeps_numbers: bool = False
    """Whether it is known that its mines moved without changing any number shown, as minewise moves them."""


class Recording(NamedTuple):
    layout: Layout
    events: Iterable[Event]
    last_ms: Callable[[], float]
    """The time of the last event of any kind, once `events` has been gone through."""
    player: str = ""
    started: datetime | None = None
    mode: Mode = Mode.CLASSIC
    cell_size: int = CELL_SIZE
    question_marks: bool = False
    left_chords: bool = False
    result: Callable[[], Status | None] = lambda: None
    """How the file says that the game ended, if it says that it did."""
    shows_a_cut: bool = True
    """Whether anything in the file would tell if its last events were missing."""
    keeps_numbers: bool = False

    def play(self) -> RecordedGame:
        if self.cell_size < 1:
            raise FormatError("it is damaged: its cells have no size")
        desktop = Desktop(
            self.layout, self.cell_size, question_marks=self.question_marks, left_chords=self.left_chords
        )
        replay = desktop.play(self.events)
        if (said := self.result()) not in (None, replay.end.status):
            raise FormatError(
                f"it is cut short or damaged: it says that the game was {said}, but its clicks do not"
            )
        seconds = replay.end.moves[-1].seconds if replay.end.is_over else desktop.seconds_at(self.last_ms())
        if seconds > _MOST_SECONDS:
            raise FormatError("it is damaged: its game lasts for years")
        started = self.started if self.started and self.started.year in _YEARS else None
        warning = "" if replay.end.is_over or self.shows_a_cut else _MAY_BE_CUT
        return RecordedGame(replay, seconds, self.mode, self.player, started, warning, self.keeps_numbers)


def check_event_count(count: int) -> None:
    """Each reader counts in bulk before it reads, since reading and playing so many takes seconds."""
    if count > MOST_EVENTS:
        raise FormatError(
            f"it has over {MOST_EVENTS:,} events besides the pointer's moves, which no game has"
        )


def check_events(data: bytes, at: int, skipped: bytes, counted: bytes) -> None:
    """The same for events of several lengths, given as patterns."""
    too_many = rb"(?:(?:%b)*+(?:%b)){%d}+" % (skipped, counted, MOST_EVENTS + 1)
    if len(data) > MOST_EVENTS and re.compile(too_many, re.DOTALL).match(data, at):
        check_event_count(MOST_EVENTS + 1)

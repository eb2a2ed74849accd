"""What is stored: a game and all that is known of it, what judging it found, and answers to puzzles."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from hashlib import sha1
from typing import NamedTuple

from minewise.dealing.deals import Deal
from minewise.dealing.guesses import Guesses, Rule
from minewise.formats.code import write_code
from minewise.rules.game import Game, Status
from minewise.rules.grid import Cell
from minewise.rules.metrics import Metrics, ioe, three_bv_per_second
from minewise.rules.mouse import Click
from minewise.rules.moves import Action
from minewise.rules.size import Size

ABANDONED = "abandoned"
"""The status of a begun game that was replaced. The rules know only the other three."""
STATUSES = (Status.WON, Status.LOST, ABANDONED, Status.PLAYING)
_WON = str(Status.WON)
"""Looking it up in the enum is slow, when it is done for every game."""

_CLOCKS_DIFFER = 0.011
"""Seconds. Some replay formats count in hundredths."""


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


_RANKED: tuple[list[str], ...] = [], [Mark.IMPORTED]


class Interface(NamedTuple):
    """Where a game is played."""

    front_end: FrontEnd
    at_terminal: bool = True
    quiet: bool = False


FULL_SCREEN = Interface(FrontEnd.PLAY)


class Origin(NamedTuple):
    """What a replay file says of its game."""

    mode: int
    """A `Mode`, or a number that this release does not know."""
    player: str


class StoredVerdict(NamedTuple):
    number: int
    """The move's, from 1."""
    verdict: str
    missed: str | None
    """The technique that would have avoided a mistake."""
    excuse: str | None = None
    pattern: str | None = None
    """That of the proof that a mistake missed."""
    place: int | None = None
    """The same for all of a game's mistakes that missed one place: the index of one of its cells."""


class StoredTime(NamedTuple):
    """Seconds: a game's median time between moves, and then its time by cause."""

    pace: float = 0.0
    clicking: float = 0.0
    thinking: float = 0.0
    moving: float = 0.0
    hunting: float = 0.0
    guessing: float = 0.0


class StoredPattern(NamedTuple):
    """What one pattern or habit cost, in a game or in many."""

    met: int = 0
    """The moves that used it or missed it."""
    missed: int = 0
    lost: int = 0
    """The games that were lost to it."""
    thinking: float = 0.0
    """Seconds."""


class StoredReview(NamedTuple):
    """What the statistics and the puzzles need of a game's review."""

    verdicts: Sequence[StoredVerdict] = ()
    judged: int = 0
    """How many of its moves are done, from the first. `time` and `patterns` are of all those."""
    time: StoredTime | None = None
    patterns: Mapping[str, StoredPattern] = {}


@dataclass
class Record:
    """A game, and all that is stored beside it."""

    game: Game
    interface: Interface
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
    review: StoredReview = field(default_factory=StoredReview)
    """Empty, unless it was read or made in order to be stored."""
    started: str = ""
    touched: float = 0.0
    origin: Origin | None = None
    question_marks: set[Cell] = field(default_factory=set)
    """They are only notes, and mean nothing once their cells are open."""
    rule: Rule = field(default_factory=Rule)

    @property
    def key(self) -> str:
        """What its board is known by, from the first move to the last and in a retry."""
        return self.rule.seed or self.code

    @cached_property
    def code(self) -> str:
        """The share code of its latest layout. Raises `MoveError` before the first reveal."""
        return write_code(self.game.dealt_layout, self.game.first)

    @property
    def category(self) -> Category:
        return Category(self.game.size, self.deal, self.rule.guesses)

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

    @property
    def is_imported(self) -> bool:
        """Whether it came from a replay file."""
        return self.deal is Deal.IMPORTED

    def is_same_game(self, other: Record) -> bool:
        """A game is known by its board, its timed moves and its start. An id means nothing in another store.

        A replay file's date can be a guess, and an export can add flags, so neither counts for those.
        """
        is_dated = not (self.is_imported or other.is_imported)
        is_alike = self._begins(other) and other._begins(self)
        return is_alike and (self.started == other.started or not is_dated)

    def leads_to(self, later: Record) -> bool:
        """Whether `later` is what became of this unfinished game."""
        return not self.game.is_over and self.started == later.started and self._begins(later)

    def _is_on_board_of(self, later: Record) -> bool:
        """An export lacks the seed, but its numbers are those of every layout that was drawn after it."""
        if self.is_imported and later.rule.seed and later.started == self.started:
            return later.game.dealt_layout.position(self.game.opened, self.game.flags) == self.game.position
        return self.code == later.code or self.key == later.key

    def _begins(self, other: Record) -> bool:
        with_flags = not (self.is_imported or other.is_imported)
        ours, theirs = (
            [move for move in each.game.moves if with_flags or move.action is not Action.FLAG]
            for each in (self, other)
        )
        lag = ours[0].seconds - theirs[0].seconds
        return (self._is_on_board_of(other) and len(ours) <= len(theirs)) and all(
            a[:2] == b[:2] and abs(a.seconds - b.seconds - lag) < _CLOCKS_DIFFER
            for a, b in zip(ours, theirs, strict=False)
        )


def timestamp(unix_time: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(unix_time))


class Category(NamedTuple):
    """The games whose figures can be compared."""

    size: Size
    deal: Deal
    guesses: Guesses = Guesses.LUCK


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
    clicks: int | None = None
    player: str | None = None
    click_kinds: dict[str, int] | None = None
    guesses: Guesses = Guesses.LUCK

    @property
    def category(self) -> Category:
        return Category(self.size, self.deal, self.guesses)

    @property
    def is_won(self) -> bool:
        return self.status == _WON

    @property
    def is_ranked_win(self) -> bool:
        """Whether its time counts in the statistics, where being imported unranks no game."""
        return self.status == _WON and self.marks in _RANKED

    @property
    def speed(self) -> float | None:
        solved = self.solved_three_bv
        return None if solved is None else three_bv_per_second(solved, self.seconds)

    @property
    def efficiency(self) -> float | None:
        return None if self.solved_three_bv is None else ioe(self.solved_three_bv, self.clicks)


class VerdictCount(NamedTuple):
    """How many moves were judged alike."""

    is_fatal: bool
    verdict: str
    missed: str | None
    excuse: str | None
    moves: int


class Costs(NamedTuple):
    """The stored reviews of some games, summed."""

    games: int
    pace: float
    """The player's usual seconds from one move to the next."""
    wins: int
    time: StoredTime
    """Of the wins alone, since a loss can end at any point."""
    patterns: Mapping[str, StoredPattern]


class StoredMistake(NamedTuple):
    game: int
    number: int
    """The move's, from 1."""
    board: str
    """Its `Record.key`."""
    seconds: float
    excuse: str | None
    place: int | None

    @property
    def key(self) -> str:
        return key_of(self.board, self.number, self.seconds)


def key_of(board: str, number: int, seconds: float) -> str:
    """What an answer calls a mistake: the same in any store, and for the copy of the move in a retry."""
    return sha1(f"{board} {number} {seconds}".encode(), usedforsecurity=False).hexdigest()[:16]


class RoundMode(StrEnum):
    SPRINT = "sprint"
    UNTIMED_SPRINT = "untimed-sprint"
    GUESSING = "guessing"


class Answer(NamedTuple):
    """To a puzzle."""

    at: float
    day: str
    """By the player's own calendar."""
    technique: str
    mistake: str | None
    solved: bool
    seconds: float
    pattern: str | None = None
    rating: int | None = None
    """The puzzle's. An answer that 1.1.0 stored has neither this nor a pattern."""
    hinted: bool = False
    daily: str | None = None
    """The day, if it was a daily puzzle."""
    is_unfinished: bool = False
    """Whether it was left after a hint."""
    mode: str | None = None
    """A `RoundMode`, if it was no ordinary round."""
    round_began: float | None = None
    """Unix time, which tells one sprint from another."""

    @property
    def is_rated(self) -> bool:
        """A mistake has cost the player once already, and comes back until it is easy."""
        return self.rating is not None and not self.mistake and not self.mode

    @property
    def credit(self) -> float:
        return (0.5 if self.hinted else 1.0) * self.solved

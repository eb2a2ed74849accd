"""A game to go through, whether it was stored, read from a file or has just been played."""

from collections.abc import Iterable, Sequence
from typing import Self

from minewise.rules.game import Game
from minewise.rules.grid import members_of
from minewise.rules.layout import Layout
from minewise.rules.mouse import Click, ClickKind
from minewise.rules.moves import Effect, Move, Outcome
from minewise.rules.position import Position

_FLAGGING = (Effect.FLAGGED, Effect.UNFLAGGED)


class Replay:
    """A layout and its timed inputs, those that did nothing included. A *step* is an input's place, from 0.

    It never changes, so threads can share it, and no step costs more to reach than another.
    """

    def __init__(
        self, layout: Layout, end: Game, outcomes: Sequence[Outcome], clicks: Sequence[Click] | None = None
    ) -> None:
        self.layout = layout
        self.end = end
        """The game after the last input. It is not to be played on: `game_before` gives one that is."""
        self.outcomes = outcomes
        self.clicks = clicks
        """All that count, of which the inputs are some. None if they were not kept."""
        self._opened: list[int] = []
        self._flagged: list[int] = []  # Each cell as often as a flag was put on it or taken off.
        self._lengths = [(0, 0)]  # Of those two lists, before each step.
        for outcome in self.outcomes:
            self._opened += outcome.opened
            if outcome.effect in _FLAGGING:
                self._flagged.append(layout.grid.index(outcome.move.cell))
            self._lengths.append((len(self._opened), len(self._flagged)))

    @classmethod
    def on(cls, layout: Layout, inputs: Iterable[Move]) -> Self:
        end = Game.on(layout)
        return cls(layout, end, [end.make(move) for move in inputs])

    @classmethod
    def of(cls, game: Game, clicks: Sequence[Click] | None = None) -> Self:
        end = type(game).on(game.dealt_layout)
        end.redrawn = game.redrawn
        return cls(game.dealt_layout, end, [end.make(move) for move in game.moves], clicks)

    def __len__(self) -> int:
        return len(self.outcomes)

    def position_before(self, step: int) -> Position:
        """What the player saw. With the replay's length for `step`, what they saw at the end."""
        opens, flaggings = self._lengths[step]
        covered, flagged, opened = range(3)
        states = bytearray([covered]) * self.layout.grid.length
        for index in self._flagged[:flaggings]:
            states[index] ^= flagged
        for index in self._opened[:opens]:
            states[index] = opened
        return self.layout.position(members_of(states, opened), members_of(states, flagged))

    def game_before(self, step: int) -> Game:
        """A game of its own under minewise's rules, to play on from there."""
        game = Game.on(self.layout, (outcome.move for outcome in self.outcomes[:step]))
        game.redrawn = tuple(earlier for earlier in self.end.redrawn if earlier < step)
        return game

    @property
    def started_open(self) -> bool:
        """Whether it is known that no click opened the first cell, as when a share code did."""
        first = next((outcome.move for outcome in self.outcomes if outcome.targets), None)
        if first is None or self.clicks is None:
            return False
        return Click(ClickKind.LEFT, first.cell, first.seconds) not in self.clicks

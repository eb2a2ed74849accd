"""Playing the recorded mouse events of a desktop game, as that game played them."""

from collections.abc import Iterable
from enum import Enum, auto

from minewise.errors import FormatError
from minewise.rules.game import DesktopGame
from minewise.rules.grid import Cell
from minewise.rules.layout import Layout
from minewise.rules.mouse import LEFT, MIDDLE, RIGHT, Click, ClickKind, Mouse
from minewise.rules.moves import Action, Effect, Move, Outcome
from minewise.rules.replay import Replay

_MOST_MS_BACK = 1000
"""A program's clock may stutter. More than this is damage."""


class Input(Enum):
    LEFT_DOWN = auto()
    LEFT_UP = auto()
    RIGHT_DOWN = auto()
    RIGHT_UP = auto()
    MIDDLE_DOWN = auto()
    MIDDLE_UP = auto()
    BOTH_DOWN = auto()
    SHIFT_LEFT_DOWN = auto()
    """Its release is a chord."""
    LEFT_SWITCH = auto()
    RIGHT_SWITCH = auto()
    MIDDLE_SWITCH = auto()
    EARLY_FLAG = auto()
    """One that stood before the recording began."""
    MARKS_SWITCH = auto()
    """Question marks are turned on or off."""


Event = tuple[float, Input, int, int]
"""Milliseconds, what happened, and the pointer's x and y in pixels. Moves of the pointer are left out."""

_PRESSES = {
    Input.LEFT_DOWN: LEFT,
    Input.RIGHT_DOWN: RIGHT,
    Input.MIDDLE_DOWN: MIDDLE,
    Input.SHIFT_LEFT_DOWN: LEFT,
}
_RELEASES = {Input.LEFT_UP: LEFT, Input.RIGHT_UP: RIGHT, Input.MIDDLE_UP: MIDDLE}
_SWITCHES = {Input.LEFT_SWITCH: LEFT, Input.RIGHT_SWITCH: RIGHT, Input.MIDDLE_SWITCH: MIDDLE}


class Desktop:
    """With `left_chords`, a left click on a number is a chord."""

    def __init__(self, layout: Layout, cell_size: int, *, question_marks: bool, left_chords: bool) -> None:
        self._game = DesktopGame.on(layout)
        self._cell_size = cell_size
        self._has_marks, self._left_chords = question_marks, left_chords
        self._mouse = Mouse()
        self._is_shifted = False
        self._questioned: set[Cell] = set()
        self._flags = 0
        """How many stand, until the first reveal."""
        self._outcomes: list[Outcome] = []
        self._clicks: list[Click] = []
        self._start: float | None = None
        self._now = float("-inf")

    def play(self, events: Iterable[Event]) -> Replay:
        """Events after the end of the game are read, so that a file is known to be whole, but not played."""
        game, size = self._game, self._cell_size
        rows, cols = game.size.rows, game.size.cols
        for ms, kind, x, y in events:
            if game.is_over:
                continue
            if ms > self._now:
                self._now = ms
            elif ms < self._now - _MOST_MS_BACK and self._start is not None:
                raise FormatError("it is damaged: its time runs backwards")
            elif self._start is None:
                self._now = ms
            row, col = y // size, x // size
            self._take(kind, (row, col) if 0 <= row < rows and 0 <= col < cols else None)
            if self._start is None and not self._flags:  # So far, nothing counts unless a flag stands.
                self._clicks, self._outcomes, game.moves = [], [], []
        if self._start is None:
            raise FormatError("no cell is ever opened in it")
        return Replay(game.dealt_layout, game, self._outcomes, self._clicks)

    def seconds_at(self, ms: float) -> float:
        """By the game's clock, which starts at the first reveal."""
        return 0.0 if self._start is None else round(max(ms, self._now) - self._start) / 1000

    def _take(self, kind: Input, cell: Cell | None) -> None:
        mouse = self._mouse
        if button := _PRESSES.get(kind):
            self._is_shifted = kind is Input.SHIFT_LEFT_DOWN if button == LEFT else self._is_shifted
            self._press(button, cell)
        elif button := _RELEASES.get(kind):
            self._release(button, cell)
        elif button := _SWITCHES.get(kind):
            (self._release if mouse.holds(button) else self._press)(button, cell)
        elif kind is Input.BOTH_DOWN:
            self._press(LEFT, cell)
            self._press(RIGHT, cell)
        elif kind is Input.EARLY_FLAG:
            self._mark(cell)
        else:
            self._has_marks = not self._has_marks

    def _press(self, button: int, cell: Cell | None) -> None:
        can_flag = button == RIGHT and cell is not None and not self._game.is_open(cell)
        if self._mouse.press(button, can_flag=can_flag):
            self._mark(cell)

    def _release(self, button: int, cell: Cell | None) -> None:
        # The middle button chords even if its press was not recorded.
        click = self._mouse.release(button) or (ClickKind.DOUBLE if button == MIDDLE else None)
        if click is ClickKind.LEFT and (
            self._is_shifted or (self._left_chords and cell and self._game.is_open(cell))
        ):
            click = ClickKind.DOUBLE
        if click is None or (click is ClickKind.DOUBLE and cell is None):
            return
        self._clicks.append(Click(click, cell, self.seconds_at(self._now)))
        if cell and click is not ClickKind.RIGHT:
            self._make(Action.REVEAL if click is ClickKind.LEFT else Action.CHORD, cell)

    def _mark(self, cell: Cell | None) -> None:
        """From nothing to a flag, then to a question mark if those are on, and back. That acts as nothing."""
        self._clicks.append(Click(ClickKind.RIGHT, cell, self.seconds_at(self._now)))
        if cell in self._questioned:
            self._questioned.remove(cell)
        elif cell:
            effect = self._make(Action.FLAG, cell)
            self._flags += (effect is Effect.FLAGGED) - (effect is Effect.UNFLAGGED)
            if effect is Effect.UNFLAGGED and self._has_marks:
                self._questioned.add(cell)

    def _make(self, action: Action, cell: Cell) -> Effect:
        outcome = self._game.make(Move(action, cell, self._clicks[-1].seconds))
        if outcome.effect.counts:
            self._outcomes.append(outcome)
            if outcome.targets and self._start is None:
                self._start = self._now
        return outcome.effect

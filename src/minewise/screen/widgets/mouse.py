"""Turning presses and releases of the mouse's buttons into what the player meant."""

from __future__ import annotations

from enum import Enum, auto

from minewise.rules.grid import Cell

LEFT, MIDDLE, RIGHT = 1, 2, 3


class Gesture(Enum):
    CLICK = auto()
    FLAG = auto()
    CHORD = auto()


class Buttons:
    """A flag goes down with the button. All else waits for the release, which must be on the same cell."""

    def __init__(self) -> None:
        self._held: set[int] = set()
        self._pending: tuple[Gesture, Cell | None] | None = None

    def press(self, button: int, cell: Cell | None, *, modified: bool) -> Gesture | None:
        self._held.add(button)
        if button == MIDDLE or self._held >= {LEFT, RIGHT}:
            self._pending = Gesture.CHORD, cell
        elif button == RIGHT or modified:
            self._pending = None
            return Gesture.FLAG
        elif button == LEFT:
            self._pending = Gesture.CLICK, cell
        return None

    def release(self, cell: Cell | None) -> Gesture | None:
        pending = self._pending
        self.forget()
        return pending[0] if pending and pending[1] == cell else None

    def forget(self) -> None:
        """No button is down. A terminal that opens its own menu never reports the release."""
        self._held.clear()
        self._pending = None

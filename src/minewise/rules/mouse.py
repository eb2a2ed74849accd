"""What the mouse's buttons mean, and how clicks are counted, as in the desktop games."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple, Self

from minewise.rules.grid import Cell
from minewise.rules.moves import Action

LEFT, MIDDLE, RIGHT = 1, 2, 3


class ClickKind(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    DOUBLE = "double"

    @classmethod
    def of(cls, action: Action) -> Self:
        """What a move counts as when it is made by a key."""
        return {Action.REVEAL: cls.LEFT, Action.FLAG: cls.RIGHT, Action.CHORD: cls.DOUBLE}[action]


class Click(NamedTuple):
    """One that counts, whether or not it did anything."""

    kind: ClickKind
    cell: Cell | None
    """None off the board."""
    seconds: float = 0.0


def tally(kinds: Iterable[str]) -> dict[str, int]:
    listed = list(kinds)
    return {str(kind): listed.count(kind) for kind in ClickKind}


class Mouse:
    """A flag goes down with the button. All else acts where the button is released."""

    def __init__(self) -> None:
        self._held: set[int] = set()
        self._is_spent = False
        """Whether the left button, still down, has made a chord, so that its release reveals nothing."""
        self._is_idle = False
        """Whether the right button went down where it could not flag. A chord then takes its place."""

    @property
    def is_held(self) -> bool:
        return bool(self._held)

    def holds(self, button: int) -> bool:
        return button in self._held

    @property
    def pending(self) -> ClickKind | None:
        """What a release would do now."""
        if MIDDLE in self._held or self._held >= {LEFT, RIGHT}:
            return ClickKind.DOUBLE
        return ClickKind.LEFT if LEFT in self._held and not self._is_spent else None

    def press(self, button: int, *, can_flag: bool) -> ClickKind | None:
        is_alone = button == RIGHT and not self._held & {LEFT, RIGHT}
        self._held.add(button)
        if is_alone:
            self._is_idle = not can_flag
        return ClickKind.RIGHT if is_alone and can_flag else None

    def release(self, button: int) -> ClickKind | None:
        if button not in self._held:
            return None
        has_both, was_spent, was_idle = self._held >= {LEFT, RIGHT}, self._is_spent, self._is_idle
        self._held.remove(button)
        if button == MIDDLE:
            return ClickKind.DOUBLE
        self._is_spent = button == RIGHT and (has_both or was_spent)
        if has_both or button == RIGHT:
            self._is_idle = False
        if has_both:
            return ClickKind.DOUBLE
        if button == RIGHT:
            return ClickKind.RIGHT if was_idle else None
        return None if was_spent else ClickKind.LEFT

    def forget(self) -> None:
        """No button is down. A terminal that opens its own menu never reports the release."""
        self._held.clear()
        self._is_spent = self._is_idle = False

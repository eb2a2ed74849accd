"""The minefield walk: a square field with at most one mine per row, some steps, and some spare lives."""

from collections.abc import Container
from dataclasses import dataclass
from random import Random
from typing import Self

from minewise.errors import BoardError, MoveError
from minewise.rules.game import Status
from minewise.rules.size import MAX_SIDE, as_integer
from minewise.words import counted, quoted

Spot = tuple[int, int]
"""(row, column), counted from 1."""

DEFAULT_SIDE = 5


def check_side(side: int) -> int:
    """Return a caller's size as a plain `int`, or raise `BoardError`."""
    whole = as_integer(side) or 0
    if not 1 <= whole <= MAX_SIDE:
        raise BoardError(f"a field's size is 1 to {MAX_SIDE}")
    return whole


@dataclass(frozen=True)
class Field:
    """Each row's mine column, from 1, or 0 for a row without one."""

    columns: tuple[int, ...]

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read "3 1 5 2 4", or "31524"."""
        if not isinstance(text, str):
            raise BoardError('a field is a string, such as "3 1 5 2 4"')
        words = text.replace(",", " ").split()
        if len(words) == 1:
            words = list(words[0])
        check_side(len(words))
        allowed = {str(column): column for column in range(len(words) + 1)}
        for row, word in enumerate(words, 1):
            if word not in allowed:
                raise BoardError(
                    f"the field has {counted(len(words), 'row')}, so the mine of row {row} "
                    f"is in a column from 1 to {len(words)} (0 for none), not {quoted(word)}"
                )
        return cls(tuple(allowed[word] for word in words))

    @classmethod
    def random(cls, side: int, rng: Random) -> Self:
        side = check_side(side)
        if isinstance(rng, type) or not callable(getattr(rng, "random", None)):
            raise BoardError(f"rng is a random.Random or None, not a {type(rng).__name__}")
        return cls(tuple(1 + int(rng.random() * side) for _ in range(side)))

    @property
    def side(self) -> int:
        return len(self.columns)

    def is_mine(self, spot: Spot) -> bool:
        return self.columns[spot[0] - 1] == spot[1]

    def __str__(self) -> str:
        return " ".join(map(str, self.columns))


def check_spot(spot: Spot, side: int, visited: Container[Spot]) -> Spot:
    """Return the spot, or raise `MoveError` if it cannot be stepped on."""
    row, col = spot
    if not (1 <= row <= side and 1 <= col <= side):
        raise MoveError(f"That is outside the field: rows and columns go from 1 to {side}.")
    if spot in visited:
        raise MoveError(f"You have already stepped on {row} {col}. Choose another position.")
    return spot


class Walk:
    """The steps and spare lives that are left."""

    def __init__(self, side: int, steps: int, lives: int) -> None:
        check_side(side)
        if not 1 <= steps <= side * side:
            cells = counted(side * side, "cell")
            raise BoardError(f"a {side}x{side} field has {cells}, so a walk has 1 to {side * side} steps")
        self.steps = steps
        self.lives = lives

    def step(self, *, on_mine: bool) -> None:
        self.steps -= 1
        self.lives -= on_mine

    @property
    def status(self) -> Status:
        if self.lives < 0:
            return Status.LOST
        return Status.PLAYING if self.steps else Status.WON

"""Board sizes, their limits, and the three levels."""

from dataclasses import dataclass
from operator import index
from typing import Any

from minewise.errors import BoardError
from minewise.rules.grid import Grid, grid_of
from minewise.words import counted

MAX_SIDE = 255


def as_integer(value: Any) -> int | None:
    """The plain `int` of anything with `__index__`, such as NumPy's integers. Else, or for a bool, None."""
    if isinstance(value, bool):
        return None
    try:
        return index(value)
    except TypeError:
        return None


def check_sides(rows: int, cols: int) -> None:
    for name, side in (("rows", rows), ("columns", cols)):
        if not 1 <= (as_integer(side) or 0) <= MAX_SIDE:
            raise BoardError(f"a board has 1 to {MAX_SIDE} {name}, not {_shown(side)}")


def _shown(value: object) -> str:
    return "that many" if isinstance(value, int) and abs(value) >= 10**9 else repr(value)


@dataclass(frozen=True, slots=True)
class Size:
    """Rows, columns and a mine total that make a playable board."""

    rows: int
    cols: int
    mines: int

    def __post_init__(self) -> None:
        for name in ("rows", "cols", "mines"):
            if (whole := as_integer(getattr(self, name))) is not None:
                object.__setattr__(self, name, whole)
        check_sides(self.rows, self.cols)
        if self.area == 1:
            raise BoardError("a 1x1 board has no room for both a mine and a safe cell")
        if not 1 <= (as_integer(self.mines) or 0) < self.area:
            most = "just 1 mine" if self.area == 2 else f"1 to {self.area - 1} mines"
            raise BoardError(f"a {self.rows}x{self.cols} board takes {most}, not {_shown(self.mines)}")

    @property
    def area(self) -> int:
        return self.rows * self.cols

    @property
    def grid(self) -> Grid:
        return grid_of(self.rows, self.cols)

    @property
    def level(self) -> str | None:
        return next((name for name, size in LEVELS.items() if size == self), None)

    @property
    def title(self) -> str:
        """'Expert', or '20x20/80'."""
        return self.level.capitalize() if self.level else f"{self.rows}x{self.cols}/{self.mines}"

    def __str__(self) -> str:
        return f"{self.rows}x{self.cols} with {counted(self.mines, 'mine')}"


LEVELS = {"beginner": Size(9, 9, 10), "intermediate": Size(16, 16, 40), "expert": Size(16, 30, 99)}
DEFAULT_SIZE = LEVELS["beginner"]

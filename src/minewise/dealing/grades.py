"""The grades of logic, by what a board calls for. `grading.py` finds that."""

from collections import Counter
from enum import StrEnum

from minewise.rules.size import Size
from minewise.solver.techniques import Technique

_ORDER = list(Technique)


class Grade(StrEnum):
    """From the easiest up."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EVIL = "evil"

    @property
    def technique(self) -> Technique:
        """The one that it is about."""
        return _ORDER[min(list(Grade).index(self), 2)]

    @property
    def hardest(self) -> Technique:
        """The hardest that it allows."""
        return Technique.MINE_COUNT if self.technique is Technique.SEVERAL_NUMBERS else self.technique

    def least_points(self, size: Size) -> int:
        """How many points must take its technique."""
        if self is Grade.EVIL:
            return 2 if size.area < 256 else 3
        return int(self is not Grade.EASY)

    def fits(self, size: Size, called: Counter[Technique]) -> bool:
        too_hard = _ORDER[_ORDER.index(self.hardest) + 1 :]
        return called[self.technique] >= self.least_points(size) and not any(map(called.get, too_hard))

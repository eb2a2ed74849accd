"""How well a game was played. A ratio with nothing below it is None."""

from typing import NamedTuple, Self

from minewise.rules.game import Game


def three_bv_per_second(three_bv: int, seconds: float) -> float | None:
    """A player's speed. None for a board that fell to its first reveal, which takes no time."""
    return three_bv / seconds if seconds else None


def ioe(three_bv: int, clicks: int | None) -> float | None:
    """A player's efficiency: the 3BV that was solved, per click."""
    return three_bv / clicks if clicks else None


class Metrics(NamedTuple):
    seconds: float
    three_bv: int
    solved_three_bv: int
    clicks: int | None

    @classmethod
    def of(cls, game: Game, seconds: float, clicks: int | None) -> Self:
        layout = game.dealt_layout
        solved = layout.three_bv if game.opened == layout.safe else layout.three_bv_of(game.opened)
        return cls(seconds, layout.three_bv, solved, clicks)

    @property
    def speed(self) -> float | None:
        return three_bv_per_second(self.solved_three_bv, self.seconds)

    @property
    def efficiency(self) -> float | None:
        return ioe(self.solved_three_bv, self.clicks)

    @property
    def estimated_seconds(self) -> float | None:
        """What the whole board would have taken at that speed."""
        return self.three_bv / self.speed if self.speed else None

"""The rules for guesses. `coach/referee.py` enforces them."""

from enum import StrEnum
from typing import NamedTuple, Self

from minewise.dealing.deals import Deal, fresh_seed
from minewise.rules.size import Size


class Guesses(StrEnum):
    LUCK = "luck"
    FAIR = "fair"
    STRICT = "strict"

    @property
    def suffix(self) -> str:
        """For the name of a deal."""
        return "" if self is Guesses.LUCK else f", {self} guesses"

    def usual_deal(self, deal: Deal) -> Deal:
        """For a player who named none. A no-guess board would leave nothing to forgive."""
        return Deal.OPENING if self is Guesses.FAIR and deal is Deal.NO_GUESS else deal


MEANINGS = {
    Guesses.LUCK: "every guess takes its chance",
    Guesses.FAIR: "a good guess that you had to make is safe",
    Guesses.STRICT: "forced guesses are safe, needless ones are mines",
}
FORGIVEN = "Forgiven: that guess would have hit a mine."


class Rule(NamedTuple):
    guesses: Guesses = Guesses.LUCK
    seed: str | None = None
    """Of the layouts that it draws. It outlasts them all, so the game is known by it."""

    @classmethod
    def of(cls, guesses: Guesses, size: Size, deal: Deal, seed: int | None) -> Self:
        text = f"{size.rows} {size.cols} {size.mines} {deal} {fresh_seed() if seed is None else seed:x}"
        return cls() if guesses is Guesses.LUCK else cls(guesses, text)

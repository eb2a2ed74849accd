"""The deals: what each one promises about the first cell."""

from datetime import date
from enum import StrEnum
from random import Random, SystemRandom
from typing import Self

from minewise.dealing.grades import Grade
from minewise.dealing.no_guess import deal_no_guess
from minewise.dealing.scatter import scatter
from minewise.errors import DealError
from minewise.rules.grid import Cell, coordinates
from minewise.rules.layout import Layout
from minewise.rules.size import Size
from minewise.words import counted, quoted


class Deal(StrEnum):
    NO_GUESS = "no-guess"
    OPENING = "opening"
    SAFE = "safe"
    RANDOM = "random"
    FIXED = "fixed"
    """Not dealt at all: the layout was given."""
    IMPORTED = "imported"
    """Dealt by another program."""
    EASY = "no-guess-easy"
    MEDIUM = "no-guess-medium"
    HARD = "no-guess-hard"
    EVIL = "no-guess-evil"

    @classmethod
    def graded(cls, grade: Grade | None) -> Self:
        return cls(f"{cls.NO_GUESS}-{grade}") if grade else cls.NO_GUESS

    @property
    def grade(self) -> Grade | None:
        return Grade.__members__.get(self.name)

    @property
    def in_words(self) -> str:
        """For people. Its value is for programs."""
        return f"{self.grade} logic" if self.grade else self.value

    @property
    def is_no_guess(self) -> bool:
        return self.startswith(Deal.NO_GUESS)

    @property
    def starts_on_a_zero(self) -> bool:
        return self.is_no_guess or self is Deal.OPENING


DEALS = (Deal.NO_GUESS, Deal.OPENING, Deal.SAFE, Deal.RANDOM)
"""The deals that can be asked for, from the most generous down."""

PROMISES = {
    Deal.NO_GUESS: "logic alone clears the board",
    Deal.OPENING: "the first cell is a 0",
    Deal.SAFE: "the first cell is no mine",
    Deal.RANDOM: "the first cell may be a mine",
    Deal.EASY: "single numbers clear the board",
    Deal.MEDIUM: "it takes two numbers together, but no guess",
    Deal.HARD: "it takes several numbers together, but no guess",
    Deal.EVIL: "it takes several numbers again and again, but no guess",
}

_ENTROPY = SystemRandom()


def deal_named(name: str, logic: str | None = None) -> Deal:
    """`logic` is a grade, which only the no-guess deal can have."""
    if not isinstance(name, str) or name not in DEALS:
        raise DealError(f"there is no deal {quoted(str(name))}: choose from {', '.join(DEALS)}")
    if logic is None:
        return Deal(name)
    if not isinstance(logic, str) or logic not in list(Grade):
        raise DealError(f"there is no logic {quoted(str(logic))}: choose from {', '.join(Grade)}")
    if name != Deal.NO_GUESS:
        raise DealError(f"a grade of logic takes the no-guess deal, not the {name} deal")
    return Deal.graded(Grade(logic))


def fresh_seed() -> int:
    return _ENTROPY.getrandbits(128)


def randomness(seed: int | None) -> Random:
    # As text, because `Random` would treat a negative number like its opposite.
    return Random(f"{fresh_seed() if seed is None else seed:x}")


def check_deal(size: Size, deal: Deal, first: Cell | None = None) -> None:
    """Raise `DealError` if the mines leave no room for the deal. No first cell needs less than a corner."""
    if deal.starts_on_a_zero:
        grid = size.grid
        room = size.area - grid.around(grid.only(first or (0, 0))).bit_count()
        if size.mines > room:
            where = f" at {coordinates(first)}" if first else ""
            raise DealError(
                f"the {deal} deal starts on a 0{where}, which leaves room for {counted(room, 'mine')}, "
                f"not {size.mines}: the safe deal has no such limit"
            )


def deal_layout(size: Size, deal: Deal, first: Cell, rng: Random) -> Layout:
    """A layout that keeps the deal's promise from `first`, or a `DealError`."""
    check_deal(size, deal, first)
    grid = size.grid
    here = grid.only(first)
    if deal.is_no_guess:
        if deal.grade:
            from minewise.dealing.graded import deal_graded

            mines = deal_graded(size, deal.grade, first, rng)
        else:
            mines = deal_no_guess(size, here, rng)
        if mines is None:
            raise DealError(f"found no {deal} board of {size} from that first cell")
        return Layout(grid, mines)
    kept_clear = {Deal.OPENING: grid.around(here), Deal.SAFE: here, Deal.RANDOM: 0}[deal]
    return Layout(grid, scatter(grid.all ^ kept_clear, size.mines, rng))


def deal_or_step_down(size: Size, deal: Deal, first: Cell, rng: Random) -> tuple[Layout, Deal]:
    """A layout from the best deal that can be had, starting at `deal`. `safe` always can."""
    while True:
        try:
            return deal_layout(size, deal, first, rng), deal
        except DealError:
            if deal.grade:
                return _below(size, deal.grade, first, rng)
            deal = DEALS[DEALS.index(deal) + 1]


def _below(size: Size, grade: Grade, first: Cell, rng: Random) -> tuple[Layout, Deal]:
    """A plain no-guess board comes first: where there is none, no time is spent on the lower grades."""
    from minewise.dealing.graded import deal_graded

    layout, deal = deal_or_step_down(size, Deal.NO_GUESS, first, rng)
    lower = list(Grade)[: list(Grade).index(grade)] if deal.is_no_guess else []
    for each in reversed(lower):
        if mines := deal_graded(size, each, first, rng, share=0.1):
            return Layout(size.grid, mines), Deal.graded(each)
    return layout, deal


def daily_layout(size: Size, day: date, grade: Grade | None = None) -> Layout:
    """The no-guess board that everyone gets on that day. Its first cell is the centre."""
    # This text is a seed, not a message. Every release must keep it, and the dealer's use of it.
    seed = f"daily {day.isoformat()} {size.rows}x{size.cols} with {size.mines} mines"
    return deal_layout(
        size, Deal.graded(grade), size.grid.centre, Random(f"{seed} {grade}" if grade else seed)
    )

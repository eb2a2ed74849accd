"""The deals: what each one promises about the first cell."""

from __future__ import annotations

from datetime import date
from enum import StrEnum
from random import Random, SystemRandom

from minewise.dealing.no_guess import Progress, deal_no_guess
from minewise.dealing.scatter import scatter
from minewise.errors import DealError, counted, quoted
from minewise.rules.grid import Cell, coordinates
from minewise.rules.layout import Layout
from minewise.rules.size import Size


class Deal(StrEnum):
    NO_GUESS = "no-guess"
    OPENING = "opening"
    SAFE = "safe"
    RANDOM = "random"
    FIXED = "fixed"
    """Not dealt at all: the layout was given."""


DEALS = (Deal.NO_GUESS, Deal.OPENING, Deal.SAFE, Deal.RANDOM)
"""The deals that can be asked for, from the most generous down."""

PROMISES = {
    Deal.NO_GUESS: "logic alone clears the board",
    Deal.OPENING: "the first cell is a 0",
    Deal.SAFE: "the first cell is no mine",
    Deal.RANDOM: "the first cell may be a mine",
}

_ENTROPY = SystemRandom()


def deal_named(name: str) -> Deal:
    if not isinstance(name, str) or name not in DEALS:
        raise DealError(f"there is no deal {quoted(str(name))}: choose from {', '.join(DEALS)}")
    return Deal(name)


def fresh_seed() -> int:
    return _ENTROPY.getrandbits(128)


def randomness(seed: int | None) -> Random:
    # As text, because `Random` would treat a negative number like its opposite.
    return Random(f"{fresh_seed() if seed is None else seed:x}")


def check_deal(size: Size, deal: Deal, first: Cell | None = None) -> None:
    """Raise `DealError` if the mines leave no room for the deal. No first cell needs less than a corner."""
    if deal in (Deal.NO_GUESS, Deal.OPENING):
        grid = size.grid
        room = size.area - grid.around(grid.only(first or (0, 0))).bit_count()
        if size.mines > room:
            where = f" at {coordinates(first)}" if first else ""
            raise DealError(
                f"the {deal} deal starts on a 0{where}, which leaves room for {counted(room, 'mine')}, "
                f"not {size.mines}: the safe deal has no such limit"
            )


def deal_layout(size: Size, deal: Deal, first: Cell, rng: Random, progress: Progress | None = None) -> Layout:
    """A layout that keeps the deal's promise from `first`, or a `DealError`."""
    check_deal(size, deal, first)
    grid = size.grid
    here = grid.only(first)
    if deal is Deal.NO_GUESS:
        mines = deal_no_guess(size, here, rng, progress)
        if mines is None:
            raise DealError(f"found no no-guess board of {size} from that first cell")
        return Layout(grid, mines)
    kept_clear = {Deal.OPENING: grid.around(here), Deal.SAFE: here, Deal.RANDOM: 0}[deal]
    return Layout(grid, scatter(grid.all ^ kept_clear, size.mines, rng))


def deal_or_step_down(
    size: Size, deal: Deal, first: Cell, rng: Random, progress: Progress | None = None
) -> tuple[Layout, Deal]:
    """A layout from the best deal that can be had, starting at `deal`. `safe` always can."""
    while True:
        try:
            return deal_layout(size, deal, first, rng, progress), deal
        except DealError:
            deal = DEALS[DEALS.index(deal) + 1]


def daily_layout(size: Size, day: date) -> Layout:
    """The no-guess board that everyone gets on that day. Its first cell is the centre."""
    # This text is a seed, not a message. Every release must keep it, and the dealer's use of it.
    seed = f"daily {day.isoformat()} {size.rows}x{size.cols} with {size.mines} mines"
    return deal_layout(size, Deal.NO_GUESS, size.grid.centre, Random(seed))

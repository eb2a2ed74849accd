"""A proof as programs get it: a list of steps."""

from dataclasses import dataclass

from minewise.rules.grid import Cell

LONGEST_STEP = 200
"""Characters."""


@dataclass(frozen=True)
class Group:
    """Covered cells, and bounds on how many of them are mines."""

    cells: list[Cell]
    least: int
    most: int


@dataclass(frozen=True)
class Step:
    """One sentence of a proof. Where `supposed` is empty, all that it claims is true of the position."""

    text: str
    clues: list[Cell]
    """The open numbers that it reads."""
    safe: list[Cell]
    mines: list[Cell]
    """These and `safe` are what it concludes, or supposes."""
    groups: list[Group]
    """Those that it uses, then any that it derives."""
    supposed: list[Cell]
    """The cells under a supposition that is still in force."""

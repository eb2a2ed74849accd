"""Small pieces of English that hints and reviews share."""

from collections.abc import Callable, Sequence

from minewise.coach.proving.patterns import Pattern, Shape
from minewise.coach.proving.proofs import Proof
from minewise.rules.grid import Cell

Namer = Callable[[Cell], str]
"""What a front end calls a cell."""


_PATTERNS = {
    Pattern.ONE_NUMBER: "one number",
    Pattern.REDUCED: "a reduced pattern",
    Pattern.OVERLAP: "an overlap of two numbers",
    Pattern.CHAIN: "a chain of numbers",
    Pattern.SUPPOSITION: "a supposition",
    Pattern.TOTAL: "the mine total",
}

_SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def in_words(pattern: Pattern, shape: Shape | None = None) -> str:
    """A pattern's name within a sentence."""
    if shape and pattern is Pattern.REDUCED:
        return f"a {shape.shown} that reduces to a {shape.name}"
    return _PATTERNS.get(pattern, f"a {pattern} pattern")


def claim_of(proof: Proof, name: Namer, verb: str = "is") -> str:
    """'C4 is safe'."""
    return f"{name(proof.cell)} {verb} {'a mine' if proof.last.of_mines else 'safe'}"


def spelt(count: int) -> str:
    """Small counts are words, so that they are not mistaken for the numbers on the board."""
    return _SMALL[count] if count < len(_SMALL) else str(count)


def mines(count: int) -> str:
    return f"{spelt(count)} mine{'' if count in (0, 1) else 's'}"


def listed(items: Sequence[str], joint: str = "and") -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} {joint} {items[-1]}"


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."

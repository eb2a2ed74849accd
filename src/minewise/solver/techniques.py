"""The ways to find a move."""

from enum import StrEnum


class Technique(StrEnum):
    """From the easiest to the hardest."""

    ONE_NUMBER = "one-number"
    TWO_NUMBERS = "two-numbers"
    SEVERAL_NUMBERS = "several-numbers"
    MINE_COUNT = "mine-count"
    GUESS = "guess"

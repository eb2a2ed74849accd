"""What a hint draws on the board, and which of its words go with what. The front ends choose the looks."""

from collections.abc import Iterable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from minewise.rules.grid import Cell

_LETTERS = "abcdeghjkmnpqrtuvwyz"
"""Without those that could pass for a digit, a flag, or the mark of a mine or a safe cell."""


class Role(Enum):
    NUMBER = auto()
    """An open number that is being read."""
    MINE = auto()
    SAFE = auto()
    SUPPOSED_MINE = auto()
    SUPPOSED_SAFE = auto()
    WOULD_BE_MINE = auto()
    WOULD_BE_SAFE = auto()
    GROUP = auto()
    BETTER = auto()
    """In a review, a guess that was safer than the one made."""
    FAULT = auto()
    """A number that cannot be met."""
    DOUBT = auto()
    """A cell of a picture that may have been misread."""


class Highlight(NamedTuple):
    role: Role
    groups: tuple[int, ...] = ()
    """For `Role.GROUP`: each group that the cell is in, numbered from 0 in the order of the proof."""
    reduced: int | None = None
    """For `Role.NUMBER`: what is left of it once its known mines are counted off, if that is to be shown."""


Sketch = Mapping[Cell, Highlight]


class Phrase(NamedTuple):
    """Some words. If they name something on the board, `highlight` is how that is drawn."""

    text: str
    highlight: Highlight | None = None


def letter_of(group: int) -> str:
    return _LETTERS[group % len(_LETTERS)]


def plain(words: Iterable[Phrase]) -> str:
    return "".join(phrase.text for phrase in words)


def lettered(words: Iterable[Phrase]) -> list[Phrase]:
    """The words for beside a drawing: each group is followed by the letter that its cells show."""
    return [
        Phrase(f"{text} [{letter_of(lit.groups[0])}]", lit) if lit and lit.groups else Phrase(text, lit)
        for text, lit in words
    ]

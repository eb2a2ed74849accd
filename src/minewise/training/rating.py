"""Ratings, on the scale that chess uses. A puzzle's comes from its proof, and the player's from answers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce
from math import log
from typing import NamedTuple

from minewise.coach.proving.bounds import length_of, numbers_of
from minewise.coach.proving.clues import clues_of
from minewise.coach.proving.patterns import Pattern
from minewise.coach.proving.proofs import Proof
from minewise.rules.edge import unfinished
from minewise.store.records import Answer

FIRST_RATING = 1000
SHARE_SOLVED = 0.75
"""What the choice of puzzles aims at."""

_BASE = {
    Pattern.ONE_NUMBER: 350,
    Pattern.ONE_ONE: 700,
    Pattern.ONE_TWO: 800,
    Pattern.ONE_TWO_ONE: 850,
    Pattern.ONE_TWO_TWO_ONE: 900,
    Pattern.REDUCED: 1000,
    Pattern.OVERLAP: 1150,
    Pattern.TOTAL: 1250,
    Pattern.CHAIN: 1400,
    Pattern.SUPPOSITION: 1600,
}
_PER_STEP, _PER_MINE_COUNTED_OFF, _PER_NUMBER_TO_READ = 30, 25, 12
_MOST_NUMBERS_READ = 40
"""On a large board, nobody reads them all before finding a move."""
_USUAL_EXTRA = 250
"""What those three add to a puzzle's base, roughly."""
_PATTERNS_MIXED = 4

_PER_POINT = log(10) / 400
"""A lead of 400 points makes the odds of solving ten to one."""
_FIRST_DOUBT, _LEAST_DOUBT = 400, 80


def rating_of(proof: Proof) -> int:
    """Of the puzzle that this is the easiest answer to."""
    position, clues = proof.position, clues_of(proof.position)
    read = [clue for clue in numbers_of(proof.last) if clue.mines < len(clue.cells)]
    counted_off = {cell for clue in read for cell in clue.cells if clues.is_obvious_mine(cell)}
    return (
        _BASE[proof.pattern]
        + _PER_STEP * length_of(proof.last)
        + _PER_MINE_COUNTED_OFF * len(counted_off)
        + _PER_NUMBER_TO_READ * min(unfinished(position).bit_count(), _MOST_NUMBERS_READ)
    )


def usual_rating(pattern: Pattern) -> int:
    return _BASE[pattern] + _USUAL_EXTRA


def patterns_near(rating: float, patterns: Sequence[Pattern]) -> list[Pattern]:
    """The few whose puzzles come nearest to that rating."""
    return sorted(patterns, key=lambda pattern: abs(usual_rating(pattern) - rating))[:_PATTERNS_MIXED]


class Rating(NamedTuple):
    """The player's."""

    points: float = FIRST_RATING
    doubt: float = _FIRST_DOUBT
    """How far off it may be. The more doubt, the further an answer moves it."""

    @property
    def aim(self) -> float:
        """The rating of a puzzle that they would solve in `SHARE_SOLVED` of their tries."""
        return self.points - log(SHARE_SOLVED / (1 - SHARE_SOLVED)) / _PER_POINT

    def after(self, answer: Answer) -> Rating:
        if answer.rating is None or not answer.is_rated:
            return self
        surprise = answer.credit - 1 / (1 + 10 ** ((answer.rating - self.points) / 400))
        # As in Glicko, but an expected result lessens the doubt little, so a run of them climbs quickly.
        doubt = max((self.doubt**-2 + (_PER_POINT * surprise) ** 2) ** -0.5, _LEAST_DOUBT)
        return Rating(self.points + _PER_POINT * doubt**2 * surprise, doubt)


class Rated(NamedTuple):
    """The player's rating just after an answer."""

    at: float
    """Unix time."""
    rating: int


def ratings(answers: Iterable[Answer]) -> list[Rated]:
    """Over time, from answers that are oldest first."""
    rating, found = Rating(), []
    for answer in answers:
        if answer.is_rated:
            rating = rating.after(answer)
            found.append(Rated(answer.at, round(rating.points)))
    return found


def rating_after(answers: Iterable[Answer]) -> Rating:
    return reduce(Rating.after, answers, Rating())

"""What the weights are fitted to: positions from games, with how well each candidate in them turned out."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.fitting.playouts import estimate_worths
from minewise.bot.play import first_cell, numbered_layout, play
from minewise.dealing.deals import Deal
from minewise.guessing.candidates import shortlist
from minewise.guessing.endgame import solve_pocket
from minewise.guessing.features import describe
from minewise.guessing.guess import Guess, Reason
from minewise.guessing.survey import Survey
from minewise.guessing.tosses import find_tosses
from minewise.rules.position import Position
from minewise.rules.size import LEVELS, Size
from minewise.solver.analysis import Analysis

_SIZES = [LEVELS["expert"]] * 13 + [LEVELS["intermediate"], LEVELS["beginner"], Size(9, 12, 26)]
"""Mostly Expert, with enough sparse, small and dense boards that the weights hold there too."""

_FEWEST_LAYOUTS = 500
"""With fewer, the endgame search hardly needs the lookahead."""

_EARLY = 4
_MOST_REPEATS = 150
"""Positions with up to `_EARLY` open cells come again and again, and are tried only this often."""


class Candidates(NamedTuple):
    cells: list[int]
    safeties: np.ndarray
    features: np.ndarray
    """A row for each cell."""
    outcome_counts: np.ndarray
    outcomes: np.ndarray
    """A row for each outcome of each cell."""


class Trial(NamedTuple):
    game: int
    candidates: Candidates
    worths: np.ndarray
    """For each candidate, the chance to win if it is safe, by its playouts."""


class _NothingLeftToTryError(Exception):
    """Ends a game early."""


def run_trials(seed: int, games: int) -> Iterator[Trial]:
    """A trial wherever the lookahead would have a choice. Games take the two rules and the sizes in turn."""
    early: dict[Position, Candidates | None] = {}
    repeats = Counter[Position]()
    for number in range(games):
        yield from _Game(seed, number, early, repeats).trials()


class _Game:
    """A game that only supplies positions. It peeks, so as to live to see late ones. Playouts never do."""

    def __init__(
        self, seed: int, number: int, early: dict[Position, Candidates | None], repeats: Counter[Position]
    ) -> None:
        size, deal = _SIZES[number // 2 % len(_SIZES)], (Deal.SAFE, Deal.OPENING)[number % 2]
        self._layout, self._first = numbered_layout(size, deal, seed, number), first_cell(size, deal)
        self._number, self._early, self._repeats = number, early, repeats
        self._rng = Random(f"{seed} trials {number}")
        self._trials: list[Trial] = []

    def trials(self) -> list[Trial]:
        with suppress(_NothingLeftToTryError):
            play(self._layout, self._first, self._guess)
        return self._trials

    def _guess(self, analysis: Analysis) -> Guess:
        if analysis.layouts < _FEWEST_LAYOUTS or not analysis.exact:
            raise _NothingLeftToTryError
        survey = Survey(analysis)
        if toss := next(find_tosses(survey), None):
            cells = toss
        elif pocket := solve_pocket(survey):
            cells = [pocket.cell, *survey.neighbours(pocket.cell)]
        else:
            cells = self._try_candidates(survey)
        for cell in map(survey.grid.cell, cells):
            if not self._layout.is_mine(cell):
                return Guess(cell, analysis.chance(cell), Reason.LOOKAHEAD)
        raise _NothingLeftToTryError

    def _try_candidates(self, survey: Survey) -> list[int]:
        """Gives the candidates, best first: by their glances, or to vary the games by their few playouts."""
        position = survey.analysis.position
        candidates = self._early.get(position) or candidates_of(survey)
        if not candidates:
            return []
        if position.opened.bit_count() <= _EARLY:
            self._early[position] = candidates
            self._repeats[position] += 1
        if len(candidates.cells) == 1 or self._repeats[position] > _MOST_REPEATS:
            return candidates.cells
        layouts = min(80, max(10, 5000 // survey.unknown.bit_count()))  # Late playouts are short.
        worths = np.array(
            estimate_worths(survey.analysis, candidates.cells, layouts, self._rng.getrandbits(64))
        )
        self._trials.append(Trial(self._number, candidates, worths))
        if self._rng.random() < 0.6:
            return candidates.cells
        return [candidates.cells[place] for place in np.argsort(-worths * candidates.safeties, kind="stable")]


def candidates_of(survey: Survey) -> Candidates | None:
    if not (listed := shortlist(survey)):
        return None
    guesses = list(describe(survey, listed))
    return Candidates(
        [guess.cell for guess in guesses],
        np.array([1 - survey.chances[guess.cell] for guess in guesses]),
        np.array([guess.features for guess in guesses], np.float32),
        np.array([len(guess.outcomes) for guess in guesses]),
        np.array([outcome for guess in guesses for outcome in guess.outcomes], np.float32),
    )

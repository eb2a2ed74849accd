"""Ranking the candidates by the positions that they lead to.

A cell's score is its chance of being safe, times the average *promise* of the positions that its numbers
would give. Promise estimates the chance of winning from there, up to a factor that all cells share. Its
logarithm is what a network makes of their features.
"""

from __future__ import annotations

from functools import cache, lru_cache
from math import exp, log

from minewise.guessing.candidates import shortlist
from minewise.guessing.features import GUESS_FEATURES, OUTCOME_FEATURES, Description, describe
from minewise.guessing.network import Network, read_table
from minewise.guessing.survey import Survey
from minewise.guessing.weights import TABLE
from minewise.rules.position import Position
from minewise.solver.analysis import analyse

_EARLY = 4
"""Positions with no more open cells than this come again and again, so their rankings are kept."""


def rank_guesses(survey: Survey) -> list[int]:
    """The candidates, best first. Dead cells, which can show only one number, are left out."""
    position = survey.analysis.position
    return list(_rank_early(position)) if position.opened.bit_count() <= _EARLY else _rank(survey)


@lru_cache(maxsize=256)
def _rank_early(position: Position) -> list[int]:
    return _rank(Survey(analyse(position)))


def _rank(survey: Survey) -> list[int]:
    if not (listed := shortlist(survey)):
        return []
    if len(listed.candidates) == 1:
        return list(listed.candidates)
    scores = {
        guess.cell: log(1 - survey.chances[guess.cell]) + log_promise(_fitted(), guess)
        for guess in describe(survey, listed)
    }
    # Rounded, so that cells which mirror each other tie, whatever the order of their sums.
    return sorted(scores, key=lambda cell: -round(scores[cell], 9))


def log_promise(network: Network, guess: Description) -> float:
    """The logarithm of a guess's average promise."""
    begun = network.begin(guess.features)
    logs = [(outcome[0], network.finish(begun, outcome)) for outcome in guess.outcomes]
    peak = max([value for _, value in logs])
    return peak + log(sum([likelihood * exp(value - peak) for likelihood, value in logs]))


@cache
def _fitted() -> Network:
    return Network(read_table(TABLE), GUESS_FEATURES, OUTCOME_FEATURES)

"""Approximate chances, for a frontier that is too tangled to count.

This is belief propagation. Each clue tells each of its cells the odds that it is a mine, given what the
other clues say of its other cells, and the messages are repeated until they settle. The mine total acts
as prior odds on every cell, which are nudged until the chances add up to it.
"""

from collections.abc import Sequence

from minewise.solver.frontier import Clue

_CLUE_UPDATES = 30_000
_MOST_ROUNDS = 40
_DOUBT = 1e-3
"""An estimate stays this far from 0 and 1, which only a proof may claim."""


def estimate(clues: Sequence[Clue], interior: int, mines: int) -> tuple[dict[int, float], float]:
    """The chance of each cell that a clue touches, and that of a cell in the interior."""
    evidence = {cell: 1.0 for clue in clues for cell in clue.cells}  # The product of a cell's messages.
    messages = [[1.0] * len(clue.cells) for clue in clues]
    prior = _odds(mines / (len(evidence) + interior))
    for _ in range(max(1, min(_MOST_ROUNDS, _CLUE_UPDATES // len(clues)))):
        for clue, sent in zip(clues, messages, strict=True):
            heard = [prior * evidence[cell] / old for cell, old in zip(clue.cells, sent, strict=True)]
            for place, odds in enumerate(_replies(heard, clue.mines)):
                damped = sent[place] ** 0.3 * odds**0.7
                evidence[clue.cells[place]] *= damped / sent[place]
                sent[place] = damped
        expected = interior * _chance(prior) + sum(_chance(prior * odds) for odds in evidence.values())
        cells = len(evidence) + interior
        prior = _bounded(prior * _odds(mines / cells) / _odds(expected / cells))
    return {cell: _doubted(prior * odds) for cell, odds in evidence.items()}, _doubted(prior)


def _replies(heard: list[float], mines: int) -> list[float]:
    """For each cell: the weight of the others holding `mines - 1`, against their holding `mines`."""
    before = [[1.0] + [0.0] * mines]
    for odds in heard[:-1]:
        before.append(_with_cell(before[-1], odds))
    after = [1.0] + [0.0] * mines
    replies = []
    for odds in reversed(heard):
        earlier = before.pop()
        as_mine = sum(earlier[held] * after[mines - 1 - held] for held in range(mines))
        as_safe = sum(earlier[held] * after[mines - held] for held in range(mines + 1))
        replies.append(_bounded(as_mine / as_safe if as_safe else float("inf")))
        after = _with_cell(after, odds)
    return replies[::-1]


def _with_cell(weights: list[float], odds: float) -> list[float]:
    """Weights by number of mines, with one more cell taken in."""
    return [same + odds * fewer for same, fewer in zip(weights, [0.0, *weights], strict=False)]


def _bounded(odds: float) -> float:
    return min(max(odds, 1e-3), 1e3)


def _odds(chance: float) -> float:
    return _bounded(chance / (1 - chance) if chance < 1 else float("inf"))


def _chance(odds: float) -> float:
    return odds / (1 + odds)


def _doubted(odds: float) -> float:
    return min(max(_chance(odds), _DOUBT), 1 - _DOUBT)

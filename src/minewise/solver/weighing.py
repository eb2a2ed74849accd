"""Joining independent parts under the mine total.

A *spread* lists how many ways something can hold 0, 1, 2... mines more than its fewest. The parts each
have one, and so has the interior: the cells that touch no number.
"""

from collections.abc import Sequence
from math import comb, exp, lgamma, log
from operator import mul
from typing import NamedTuple

from minewise.solver.counting import OverBudgetError

_FITS_A_FLOAT = 1000
"""Up to this many cells, every count is below 2**1000, and floats hold it as it is."""

_MAX_PRODUCTS = 30_000_000
_TINY = 1e-300


class Weights(NamedTuple):
    by_part: list[list[float]]
    """For each item of each part's spread, how much one such arrangement weighs. 0 only if impossible."""
    interior_mines: float
    """The weight of an interior cell being a mine, against `interior_safe`."""
    interior_safe: float
    layouts: float
    """How many layouts fit. Infinite where that is past a float."""


def weigh(spreads: Sequence[Sequence[int]], cells: int, interior: int, spare: int) -> Weights | None:
    """Share `spare` mines among the parts and the interior. None if they cannot hold exactly that many.

    `cells` is how many cells the parts and the interior have together.
    """
    most = sum(len(spread) - 1 for spread in spreads)
    in_interior = range(spare, spare - most - 1, -1)  # By how many of the spare mines the parts take.
    if cells <= _FITS_A_FLOAT:
        scaled = [[float(ways) for ways in spread] for spread in spreads]
        outside = [float(comb(interior, mines)) if mines >= 0 else 0.0 for mines in in_interior]
        by_part, joint = _join(scaled, outside)
        layouts = sum(joint)
        if not layouts:
            return None
    else:
        if most * most > _MAX_PRODUCTS // 3:
            raise OverBudgetError
        if (joined := _join_large(spreads, interior, in_interior)) is None:
            return None
        by_part, joint = joined
        layouts = float("inf")
    mines = sum(map(mul, joint, in_interior))
    safe = sum(weight * (interior - held) for weight, held in zip(joint, in_interior, strict=True))
    return Weights(by_part, mines, safe, layouts)


def _join(spreads: list[list[float]], outside: list[float]) -> tuple[list[list[float]], list[float]]:
    """Each part's weights, and the weight of each total of all parts, given the interior's for that total."""
    before = [[1.0]]  # The spread of the first 0, 1, 2... parts together.
    for spread in spreads:
        together = [0.0] * (len(before[-1]) + len(spread) - 1)
        for extra, ways in enumerate(spread):
            for total, earlier in enumerate(before[-1], extra):
                together[total] += earlier * ways
        before.append(together)
    joint = list(map(mul, before.pop(), outside))

    by_part = []
    after = outside  # The weight of all that follows, by the mines taken so far.
    for spread in reversed(spreads):
        earlier_parts, width = before.pop(), len(spread)
        by_part.append([sum(map(mul, earlier_parts, after[extra:])) for extra in range(width)])
        after = [sum(map(mul, spread, after[taken : taken + width])) for taken in range(len(earlier_parts))]
    return by_part[::-1], joint


def _join_large(
    spreads: Sequence[Sequence[int]], interior: int, in_interior: range
) -> tuple[list[list[float]], list[float]] | None:
    """`_join` for counts that would overflow a float.

    Every layout has the same number of mines, so giving each mine the same extra weight changes no
    chance. With the weight that makes that total the average one, and each spread scaled to sum to 1,
    all that matters stays well within range. Rounding to zero could still pass for a proof, so what is
    possible at all is worked out apart, in sets of totals held as bits.
    """
    logs = [[log(ways) if ways else -float("inf") for ways in spread] for spread in spreads]
    outside_logs = [log_comb(interior, mines) for mines in in_interior]
    possible_outside = sum(1 << taken for taken, mines in enumerate(in_interior) if 0 <= mines <= interior)
    reachable = [1]
    for spread in spreads:
        reachable.append(_shifted_union(reachable[-1], spread, up=True))
    possible_totals = reachable.pop() & possible_outside
    if not possible_totals:
        return None

    tilt = _balancing_tilt(logs, outside_logs)
    scaled = [_normalised(spread, tilt) for spread in logs]
    by_part, joint = _join(scaled, _normalised(outside_logs, -tilt))

    completes = possible_outside
    for spread, weights in zip(reversed(spreads), reversed(by_part), strict=True):
        earlier = reachable.pop()
        tilted = [(log(w) if w else -float("inf")) + tilt * extra for extra, w in enumerate(weights)]
        heaviest = max(t + log(ways) for t, ways in zip(tilted, spread, strict=True) if ways)
        for extra, ways in enumerate(spread):
            possible = ways and earlier << extra & completes
            weights[extra] = max(exp(tilted[extra] - heaviest), _TINY) if possible else 0.0
        completes = _shifted_union(completes, spread, up=False)
    return by_part, [max(w, _TINY) if possible_totals >> taken & 1 else 0.0 for taken, w in enumerate(joint)]


def _shifted_union(totals: int, spread: Sequence[int], *, up: bool) -> int:
    union = 0
    for extra, ways in enumerate(spread):
        if ways:
            union |= totals << extra if up else totals >> extra
    return union


def _balancing_tilt(logs: list[list[float]], outside_logs: list[float]) -> float:
    """The log-weight per mine at which the parts, on average, take what the interior leaves them."""
    low, high = -64.0, 64.0
    varying = [spread for spread in logs if len(spread) > 1]
    for _ in range(11):
        tilt = (low + high) / 2
        if sum(_mean(spread, tilt) for spread in varying) < _mean(outside_logs, -tilt):
            low = tilt
        else:
            high = tilt
    return (low + high) / 2


def _normalised(logs: list[float], tilt: float) -> list[float]:
    tilted = [value + tilt * extra for extra, value in enumerate(logs)]
    peak = max(tilted)
    weights = [exp(value - peak) for value in tilted]
    total = sum(weights)
    return [weight / total for weight in weights]


def _mean(logs: list[float], tilt: float) -> float:
    return sum(extra * weight for extra, weight in enumerate(_normalised(logs, tilt)))


def log_comb(cells: int, mines: int) -> float:
    if not 0 <= mines <= cells:
        return -float("inf")
    return lgamma(cells + 1) - lgamma(mines + 1) - lgamma(cells - mines + 1)

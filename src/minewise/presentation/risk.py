"""The bands of risk that every map of chances uses."""

from bisect import bisect_left

BOUNDS = (0.0, 0.15, 0.3, 0.5)
"""The highest chance of a mine in each band but the last two."""

SAFE, CERTAIN = 0, len(BOUNDS) + 1


def risk_of(chance: float) -> int:
    """The band: `SAFE`, 1 to 4 for ever riskier cells, or `CERTAIN`."""
    return CERTAIN if chance == 1 else bisect_left(BOUNDS, chance)


def whole_percent(chance: float) -> int:
    """Of an undecided cell, which must not look certain."""
    return min(max(round(100 * chance), 1), 99)

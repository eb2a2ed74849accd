"""A small neural network, in plain Python: a weighted sum, plus one layer of rectified units.

Each feature's weights for all the units are packed into one `int`, with 64 bits for each. Multiplying that by
the feature, in fixed point, and adding up the products works out every unit's sum in one go.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from struct import Struct

BIAS = "bias"
OUTPUT = "output"
"""The rows of a table that are not features: what each unit starts from, and what it is worth."""

_ONE = 1 << 20
"""Features and weights are counted in these. That leaves a unit room for sums up to eight million."""

_BITS = 64


def read_table(text: str) -> dict[str, list[float]]:
    """A line for each row: its name, then its weight in the plain sum and in each rectified unit."""
    return {name: list(map(float, row)) for name, *row in map(str.split, text.strip().splitlines())}


class Network:
    """Its inputs come in two lots, so that a first lot which many inputs share is summed only once."""

    def __init__(
        self, table: Mapping[str, Sequence[float]], shared: Sequence[str], own: Sequence[str]
    ) -> None:
        if table.keys() != {*shared, *own, BIAS, OUTPUT}:
            raise ValueError("the weights are for other features, and have to be fitted again")
        self._shared = [_pack(table[name]) for name in shared]
        self._own = [_pack(table[name]) for name in own]
        self._plain_worth, *self._worths = (worth / _ONE**2 for worth in table[OUTPUT])
        self._units = Struct(f"<{len(table[OUTPUT])}q")
        # With its top bit set no sum borrows from the next, and flipping that bit back gives it its sign.
        self._top_bits = sum(1 << _BITS * unit + _BITS - 1 for unit in range(len(table[OUTPUT])))
        self._start = self._top_bits + _pack(table[BIAS]) * _ONE

    def begin(self, shared: Sequence[float]) -> int:
        return _add_up(shared, self._shared, self._start)

    def finish(self, begun: int, own: Sequence[float]) -> float:
        sums = _add_up(own, self._own, begun) ^ self._top_bits
        plain, *units = self._units.unpack(sums.to_bytes(self._units.size, "little"))
        rectified = [unit * worth for unit, worth in zip(units, self._worths, strict=True) if unit > 0]
        return float(plain * self._plain_worth + sum(rectified))


def _pack(weights: Sequence[float]) -> int:
    return sum(round(weight * _ONE) << _BITS * unit for unit, weight in enumerate(weights))


def _add_up(features: Sequence[float], rows: Sequence[int], start: int) -> int:
    return sum(
        [round(feature * _ONE) * row for feature, row in zip(features, rows, strict=True) if feature], start
    )

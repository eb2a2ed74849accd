"""Whole numbers from a caller."""

from operator import index
from typing import Any


def as_integer(value: Any) -> int | None:
    """The plain `int` of anything with `__index__`, such as NumPy's integers. Else, or for a bool, None."""
    if isinstance(value, bool):
        return None
    try:
        return index(value)
    except TypeError:
        return None

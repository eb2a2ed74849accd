"""Printing the bot's figures as Markdown."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

Z_95 = 1.96


def with_interval(samples: Sequence[float], sign: str = "") -> str:
    """The mean as a percentage, and the half-width of its 95% interval."""
    return f"{100 * fmean(samples):{sign}.2f} ± {100 * Z_95 * stdev(samples) / sqrt(len(samples)):.2f}"


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_head(*titles: str) -> None:
    print()
    print_row(*titles)
    print_row(*["---"] * len(titles))

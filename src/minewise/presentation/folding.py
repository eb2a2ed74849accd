"""Folding a paragraph into lines."""

import re
import textwrap
from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar

T = TypeVar("T")

_UNBROKEN = re.compile(
    r"(?<=\d,) (?=\d+\))| (?=\[[a-z]\])|(?<=\b[Tt]he) (?=\d at )|(?<=he \d) (?=at )|(?<=he \d at) "
)
"""The spaces in "(3, 4)" and "the 3 at C4", and that before a group's letter."""


def folded(paragraph: str, width: int) -> list[str]:
    lines = textwrap.wrap(_UNBROKEN.sub("\0", paragraph), width, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines]


def folded_runs(runs: Sequence[tuple[str, T]], width: int) -> list[list[tuple[str, T]]]:
    """`folded`, for pieces of text that each have a look."""
    text = re.sub(r"\s", " ", "".join(piece for piece, _ in runs))
    looks = [look for piece, look in runs for _ in piece]
    lines, end = [], 0
    for line in folded(text, width):
        start = text.index(line, end)
        end = start + len(line)
        pieces = groupby(range(start, end), key=looks.__getitem__)
        lines.append([("".join(text[at] for at in places), look) for look, places in pieces])
    return lines

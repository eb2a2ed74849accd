"""Folding a paragraph into lines."""

from __future__ import annotations

import re
import textwrap


def folded(paragraph: str, width: int) -> list[str]:
    """The paragraph's lines. A cell named "(3, 4)" stays on one of them."""
    lines = textwrap.wrap(re.sub(r"(\(\d+,) ", "\\1\0", paragraph), width, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines]

"""Starting a position to edit, and changing what is known of it, from what people type."""

import re
from dataclasses import replace

from minewise.errors import BoardError
from minewise.presentation.answers import size_words, whole_number
from minewise.rules.excerpt import Excerpt
from minewise.rules.position import COVERED, FLAG
from minewise.rules.size import LEVELS, check_sides
from minewise.words import quoted

_SIZE = re.compile(r"\s*\d+(?:[ ,/xX×]+\d+){1,2}\s*", re.ASCII)


def looks_like_size(text: str) -> bool:
    return bool(_SIZE.fullmatch(text)) or text.strip().lower() in LEVELS


def blank_excerpt(text: str, like: Excerpt) -> Excerpt:
    """All covered, from a level, or from rows, columns and perhaps mines."""
    if level := LEVELS.get(text.strip().lower()):
        rows, cols, total = level.rows, level.cols, [level.mines]
    else:
        rows, cols, *total = (whole_number(word) or 0 for word in size_words(text))
    check_sides(rows, cols)
    return checked(replace(like, cells=(COVERED * cols,) * rows, mines=total[0] if total else like.mines))


def with_total(excerpt: Excerpt, text: str) -> Excerpt:
    """Nothing means that it is not known."""
    total = whole_number(text.strip())
    if total is None and text.strip():
        raise BoardError(f"the total is a whole number, not {quoted(text)}")
    return checked(replace(excerpt, mines=total))


def with_mines_left(excerpt: Excerpt, left: int) -> Excerpt:
    """A cell in doubt could be one more flag, and then the total stays as it was."""
    total = left + "".join(excerpt.cells).count(FLAG)
    return excerpt if excerpt.doubtful else checked(replace(excerpt, mines=total))


def checked(excerpt: Excerpt) -> Excerpt:
    """Raises `BoardError` unless its size and its total make a board."""
    _ = excerpt.position
    return excerpt

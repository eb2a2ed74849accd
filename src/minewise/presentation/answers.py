"""Numbers and sizes as people type them."""

import re
from collections.abc import Sequence
from datetime import date

from minewise.errors import BoardError, MinewiseError
from minewise.rules.size import Size
from minewise.words import quoted

_WHOLE = re.compile(r"([+-]?)([0-9]+)")
_HUGE = 10**9


def whole_number(word: str) -> int | None:
    """The word's value, or None. One with very many digits is just "huge": no limit here is near it."""
    match = _WHOLE.fullmatch(word)
    if not match:
        return None
    digits = match[2].lstrip("0") or "0"
    return (-1 if match[1] == "-" else 1) * (int(digits) if len(digits) < 10 else _HUGE)


def values_in(line: str) -> list[str]:
    """The words of `3 4`, `3,4` or `(3, 4)`."""
    line = line.strip()
    if line[:1] + line[-1:] in ("()", "[]"):
        line = line[1:-1]
    return line.replace(",", " ").split()


def size_typed(line: str) -> Size:
    """Rows, columns and mines, as in `16 30 99` or `16x30/99`."""
    return size_from(size_words(line))


def size_words(line: str) -> list[str]:
    return re.sub(r"[,/]|(?<=[\d ])[xX×]", " ", line).split()


def size_from(words: Sequence[str]) -> Size:
    if len(words) != 3:
        raise BoardError(f"a size is three numbers (rows, columns and mines), not {quoted(' '.join(words))}")
    numbers = []
    for name, word in zip(("rows", "columns", "mines"), words, strict=True):
        number = whole_number(word)
        if number is None:
            raise BoardError(f"the {name} must be a whole number, not {quoted(word)}")
        numbers.append(number)
    return Size(*numbers)


def days_typed(since: str | None, until: str | None) -> tuple[date | None, date | None]:
    first, last = (None if word is None else _day(word) for word in (since, until))
    if first and last and first > last:
        raise MinewiseError(f"the first day, {first}, comes after the last, {last}")
    return first, last


def _day(word: str) -> date:
    try:
        return date(*map(int, re.findall(r"^(\d{4})-(\d\d?)-(\d\d?)$", word.strip())[0]))
    except (IndexError, ValueError):
        raise MinewiseError(f"{quoted(word)} is not a date, such as 2026-03-31") from None

"""Labels of rows and columns: runs that count up or down."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from minewise.formats.notation.cutting import words_of

_LABEL = re.compile(r" *+\|? *+(?:row ?)?([0-9]{1,3}|[a-z])(?![^ .:)|,;])", re.IGNORECASE | re.ASCII)
_MARK = re.compile(r" +\| ?| *(?:[|,;]|(?:\)|:(?!\w+:)) ?)")


class Labels(NamedTuple):
    names: Sequence[str]
    is_sure: bool
    """Whether they cannot be cells: they are letters, or set apart."""
    room: int = 0
    """How many characters they took from the start of each row."""

    def pass_with(self, fewest: int) -> bool:
        """Bare numbers pass for labels only if they count from 0 or 1, and there are enough of them."""
        names = self.names
        if not names[0].isdigit():
            return self.is_sure or fewest < 2
        return self.is_sure or (len(names) >= fewest and min(map(int, names)) < 2)


def are_labels(columns: Labels, rows: Labels | None, width: int, fewest: int) -> bool:
    """Whether a line that counts is the labels of so many columns. Those of the rows help to show it."""
    if rows is None:
        return len(columns.names) == width and columns.pass_with(fewest)
    if columns.is_sure or rows.is_sure:
        return len(columns.names) == width
    if len(columns.names) == width + 1:  # With a 0 in its corner, it is just like a row.
        return columns.pass_with(max(fewest, 3))
    return len(columns.names) == width and all(each.pass_with(min(fewest, 2)) for each in (rows, columns))


def _counts(names: Sequence[str]) -> bool:
    """Letters start again after Z, and numbers may have only their last digit."""
    for run in (names, names[::-1]):
        if all(name.upper() == ascii_uppercase[at % 26] for at, name in enumerate(run)):
            return True
        if all(re.fullmatch("[0-9]{1,3}", name) for name in run) and all(
            int(name) in (at, at % 10 ** len(run[0])) for at, name in enumerate(run, int(run[0]))
        ):
            return True
    return False


def column_labels(text: str) -> Labels | None:
    """If the line is nothing else, but for a mark in its corner."""
    words = words_of(text)
    if len(words) > 4 and not words[0].isdigit() and _counts(words[1:]):
        words = words[1:]
    names = [word[-1] if word.isalpha() else word for word in words] if words[1:] else [*"".join(words)]
    return Labels(names, is_sure=len(names) > 1 and names[0].isalpha()) if names and _counts(names) else None


def without_row_labels(texts: Sequence[str]) -> Iterator[tuple[Labels, Sequence[str]]]:
    """Each way to take them off. They may be on the left, on the right, or the same on both."""
    left, texts = _from_one_side(texts, 1)
    right, rests = _from_one_side(texts, -1)
    if right and len(texts) > 1 and (not left or left.names == right.names):
        yield left or right._replace(room=0), rests
    if left:
        yield left, texts


def _from_one_side(texts: Sequence[str], way: int) -> tuple[Labels | None, Sequence[str]]:
    found = [label for text in texts if (label := _LABEL.match(text[::way]))]
    names = [label[1][::way] for label in found]
    if len(found) < len(texts) or not _counts(names):
        return None, texts
    marks = [mark for label in found if (mark := _MARK.match(label.string, label.end()))]
    is_marked = len(marks) == len(found)
    ends = [mark.end() for mark in marks] if is_marked else [label.end() + 1 for label in found]
    rests = [" " * (end - min(ends)) + label.string[end:] for end, label in zip(ends, found, strict=True)]
    # Set apart by more than stands between the cells.
    widest = max((len(gap) for rest in rests for gap in re.findall(" +", rest.strip())), default=0)
    is_apart = all(
        marks[0][0].strip() not in rest.strip(" |") if is_marked else rest.startswith(" " * widest)
        for rest in rests
    )
    is_sure = len(names) > 1 and (
        names[0].isalpha() or (is_apart and any(rest.strip()[1:] for rest in rests))
    )
    if all(rest.rstrip().endswith("|") for rest in rests):
        rests = [f"|{rest}" for rest in rests]
    return Labels(names, is_sure, min(ends)), [rest[::way] for rest in rests]

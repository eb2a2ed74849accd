"""Taking the labels off a board's rows and columns."""

from __future__ import annotations

import re
from collections.abc import Container, Sequence
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple

from minewise.formats.grids.headers import Header
from minewise.formats.grids.rows import Row, row_of
from minewise.formats.text import Line

_ROW_LABEL = re.compile(r"[\s|]*(\d{1,3}|[A-Za-z])(\s*[:)|]\s*|\.?\s+|[,;])", re.ASCII)
_MARKED = re.compile(r"\s*(\d{1,3})\s*[:)|]([^|]*)", re.ASCII)


class Unlabelled(NamedTuple):
    rows: list[Row]
    what: str
    """Which of them had labels."""
    is_sure: bool
    """False if a row or a column was taken for labels only because it counts up."""


def without_labels(
    rows: list[Row], header: Header, symbols: Container[str], fewest: int
) -> Unlabelled | None:
    """None if there are none. Bare numbers are labels only if there are at least `fewest` of them."""
    if len(rows) < 2:
        return None
    if body := inside_both_labels(rows, symbols):
        return Unlabelled(body, "rows and columns", is_sure=True)
    if found := _after_row_labels(rows, symbols):
        labels, body, is_set_apart = found
        if is_set_apart or (_counts_up(labels) and labels[0].isalpha()):
            return Unlabelled(body, "rows", is_sure=True)
        if len(rows) >= fewest and _counts_up(labels) and len(rows[-1].cells) != header.cols:
            return Unlabelled(body, "rows", is_sure=False)
    for edge, rest in ((rows[0], rows[1:]), (rows[-1], rows[:-1])):
        labels = _as_labels(edge)
        if _counts_up(labels) and len(rows) != header.rows and (len(labels) >= fewest or labels[0].isalpha()):
            return Unlabelled(rest, "columns", is_sure=labels[0].isalpha())
    return None


def inside_both_labels(rows: list[Row], symbols: Container[str]) -> list[Row] | None:
    """The labels may be repeated below and on the right."""
    above = _as_labels(rows[0])
    if len(above) < 2 or not _runs_on(above):
        return None
    found = _after_row_labels(rows[1 : -1 if _as_labels(rows[-1]) == above else None], symbols)
    if found is None or not (found[2] or (_counts_up(above) and _counts_up(found[0]))):
        return None
    labels, body, _ = found
    if all(row.words[len(above) :] == [label] for label, row in zip(labels, body, strict=True)):
        body = [row_of(Line(row.line.number, " ".join(row.words[:-1])), symbols) for row in body]
    return body if len(body[0].cells) == len(above) else None


def _after_row_labels(rows: list[Row], symbols: Container[str]) -> tuple[list[str], list[Row], bool] | None:
    """The labels, the rest of each row, and whether more than the cells' own separator parts the two."""
    found = [label for row in rows if (label := _ROW_LABEL.match(row.line.text))]
    labels = [label[1] for label in found]
    if not rows or len(found) < len(rows) or not _runs_on(labels):
        return None
    body = [
        row_of(Line(row.line.number, row.line.text[label.end() :]), symbols)
        for row, label in zip(rows, found, strict=True)
    ]
    return labels, body, len(rows) > 1 and all(map(_sets_apart, (label[2] for label in found), body))


def _sets_apart(parting: str, rest: Row) -> bool:
    if mark := parting.strip(". \t"):
        return mark in ":)" or (mark not in rest.line.text and len(rest.cells) > 1)
    widest_gap = max(map(len, re.findall(r"\s+", rest.line.text.strip())), default=1)
    return len(rest.words) == 1 < len(rest.cells) or len(parting) > widest_gap


def without_label_mark(row: Row, symbols: Container[str]) -> Row:
    """`3: 0 1` or `3 | 0 1` as `3 0 1`, which has only what could be cells."""
    found = _MARKED.fullmatch(row.line.text)
    return row_of(Line(row.line.number, f"{found[1]} {found[2]}"), symbols) if found else row


def _as_labels(row: Row) -> list[str]:
    words = [word for word in row.words if word]
    return words if len(words) > 1 else row.cells


def _runs_on(labels: Sequence[str]) -> bool:
    """Up or down by ones, from anywhere."""
    if not all(label.isascii() and label.isdigit() and len(label) < 4 for label in labels):
        return _counts_up(labels)
    steps = {int(label) - int(before) for before, label in pairwise(labels)}
    return steps <= {1} or steps == {-1} or _counts_up(labels)


def _counts_up(labels: Sequence[str]) -> bool:
    """From A, or from 0 or 1, in full or by last digits."""
    if len(labels) > 1 and [label.upper() for label in labels] == list(ascii_uppercase[: len(labels)]):
        return True
    counts = (range(start, start + len(labels)) for start in (0, 1))
    return bool(labels) and any(
        all(label in (str(n), f"{n:02}", str(n % 10)) for label, n in zip(labels, count, strict=True))
        for count in counts
    )


def is_lettering(row: Row) -> bool:
    """Whether it names columns as A, B and so on."""
    labels = _as_labels(row)
    return len(labels) > 1 and len(row.words) > 1 and labels[0].isalpha() and _counts_up(labels)

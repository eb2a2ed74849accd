"""Choosing how to read a board, among its tables and the legends that each one's symbols allow."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from operator import le
from typing import Any, TypeVar

from minewise.errors import AmbiguousError, FormatError, MinewiseError
from minewise.formats.notation.symbols import (
    COVERED,
    MINE,
    SAFE,
    Meaning,
    legend_in_words,
    possible_legends,
    write_legend,
)
from minewise.formats.notation.table import Table

T = TypeVar("T")

_ALONG_SIDES = (COVERED, MINE, SAFE)
"""Such cells often fill a whole side. Where a symbol means one of them, it is no margin."""


def candidates(tables: Sequence[Table], meanings: Sequence[Meaning], make: Callable[[Table], T]) -> list[T]:
    """All that `make` does not refuse. If none is left, the table that leaves out least names the fault."""
    found, errors = [], list[MinewiseError]()
    for table in sorted(tables, key=lambda table: len(table.notes)):
        for guesses in possible_legends(table.symbols, meanings, table.stated):
            reading = replace(table, guesses=guesses)
            if any(reading.legend.get(symbol) in _ALONG_SIDES for symbol in table.margins):
                continue
            try:
                found.append(make(reading))
            except MinewiseError as error:
                errors.append(error)
        errors.append(table.stray())
    if not found:
        raise errors[0]
    return found


def unbeaten(found: list[T], *objections: Callable[[T], Any]) -> list[T]:
    """No objection outweighs another: a reading loses only to one that is worse by none of them."""
    weights = [[objection(each) for objection in objections if len(found) > 1] for each in found]
    beaten = [any(other != own and all(map(le, other, own)) for other in weights) for own in weights]
    return [each for each, is_beaten in zip(found, beaten, strict=True) if not is_beaten]


def check_agreed(answers: Sequence[tuple[Hashable, Table]]) -> None:
    """Raises unless all the tables give the same answer, and says how to settle it."""
    first, *others = dict(answers).values()
    for other in others:
        if (other.cells, other.facts) != (first.cells, first.facts):
            doubt = min({*first.notes} ^ {*other.notes}, default="took its spaces for cells")
            one, two = sorted(f"{table.width}x{len(table.cells)}" for table in (first, other))
            two = f"mines: {first.width}" if one == two else two
            raise FormatError(f"it can be read in two ways, and one {doubt}: head it with {one} or {two}")
    if others:
        readings = tuple((legend_in_words(t.legend), write_legend(t.legend)) for t in (first, *others))
        error = AmbiguousError("it can be read with " + ", or with ".join(words for words, _ in readings))
        error.readings = readings
        raise error

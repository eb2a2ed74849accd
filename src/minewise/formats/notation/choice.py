"""Choosing how to read a board, among its tables and the legends that each one's symbols allow."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import TypeVar

from minewise.errors import AmbiguousError, FormatError, MinewiseError
from minewise.formats.notation.symbols import Meaning, legend_in_words, possible_legends, write_legend
from minewise.formats.notation.table import Table

T = TypeVar("T")


def candidates(tables: Sequence[Table], meanings: Sequence[Meaning], make: Callable[[Table], T]) -> list[T]:
    """All that `make` does not refuse. If none is left, the fault is that of the least doubtful table."""
    found, errors = [], list[MinewiseError]()
    for table in sorted(tables, key=lambda table: table.doubt):
        for guesses in possible_legends(table.symbols, meanings, table.stated):
            try:
                found.append(make(replace(table, guesses=guesses)))
            except MinewiseError as error:
                errors.append(error)
        errors.append(table.stray())
    if not found:
        raise errors[0]
    return found


def least(found: list[T], objections: Callable[[T], tuple[int, ...]]) -> list[T]:
    """Those against which there is least to say. The weightiest objection comes first."""
    weights = [objections(each) if len(found) > 1 else () for each in found]
    return [each for each, weight in zip(found, weights, strict=True) if weight == min(weights)]


def check_agreed(answers: Sequence[tuple[Hashable, Table]]) -> None:
    """Raises unless all the tables give the same answer, and says how to settle it."""
    first, *others = dict(answers).values()
    for other in others:
        if (other.cells, other.facts) != (first.cells, first.facts):
            doubt = min({*first.notes} ^ {*other.notes}, default="took its spaces for cells")
            one, two = (f"{table.width}x{len(table.cells)}" for table in (first, other))
            two = f"mines: {first.width}" if one == two else two
            raise FormatError(f"it can be read in two ways, and one {doubt}: head it with {one} or {two}")
    if others:
        readings = tuple((legend_in_words(t.legend), write_legend(t.legend)) for t in (first, *others))
        error = AmbiguousError("it can be read with " + ", or with ".join(words for words, _ in readings))
        error.readings = readings
        raise error

"""A position in words, for a player who cannot see it. What matters most comes first."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import groupby, islice

from minewise.presentation.labels import cell_name
from minewise.rules.edge import first_unfinished_number, unfinished
from minewise.rules.game import Game, LivePosition
from minewise.rules.grid import Cell
from minewise.rules.position import Position
from minewise.rules.size import Size
from minewise.words import counted

_MOST_NUMBERS_NAMED = 7
_SWALLOWED_A = re.compile(r"\b(at|was|than|of|for|that) (?=A\d)")


def for_the_ear(text: str) -> str:
    """A speech synthesiser takes "at A3" for "at a three", and says "slash"."""
    text = re.sub(r"(?<=\.\d\d) s\b", " seconds", text)
    return _SWALLOWED_A.sub(r"\1 cell ", text).replace("3BV/s", "3BV per second")


def size_in_words(size: Size) -> str:
    return f"{counted(size.rows, 'row')}, {counted(size.cols, 'column')}, {counted(size.mines, 'mine')}"


def time_in_words(seconds: float) -> str:
    minutes, tenths = divmod(round(seconds * 10), 600)
    if not minutes:
        return f"{tenths / 10:.1f} seconds"
    return f"{counted(minutes, 'minute')} {counted(tenths // 10, 'second')}"


def mines_left(count: int) -> str:
    """A minus sign may not be spoken."""
    return f"{counted(count, 'mine')} left" if count >= 0 else f"{counted(-count, 'flag')} too many"


def what_is(position: Position | LivePosition, cell: Cell) -> str:
    return f"{cell_name(cell)} is {_state(position, cell)}"


def _state(position: Position | LivePosition, cell: Cell) -> str:
    number = position.number(cell)
    if number is None:
        return "flagged" if position.is_flagged(cell) else "covered"
    return "blank" if not number else "an 8" if number == 8 else f"a {number}"


def look(position: Position | LivePosition, cell: Cell) -> str:
    """For a number, what it needs and where. For a covered cell, the numbers that touch it."""
    around, number = position.grid.neighbours(cell), position.number(cell)
    if number is None:
        touching = [what_is(position, near) for near in around if position.number(near) is not None]
        beside = f"Beside it, {', '.join(touching)}" if touching else "No number touches it"
        return f"{what_is(position, cell)}. {beside}."
    flags = [near for near in around if position.is_flagged(near)]
    covered = [near for near in around if position.number(near) is None and near not in flags]
    if not flags and not covered:
        return f"{what_is(position, cell)}."
    if len(flags) > number:
        needs = f"has {counted(len(flags) - number, 'flag')} too many"
    else:
        needs = f"needs {number - len(flags) or 'no'}{' more' * (bool(flags) or not number)}"
    where = f"Covered: {_names(covered)}" if covered else "Nothing covered"
    marked = f"{counted(len(flags), 'flag')}: {_names(flags)}" if flags else "No flags"
    return f"{what_is(position, cell)}, {needs}. {where}. {marked}."


def row_in_words(position: Position, row: int) -> str:
    return _runs(position, [(row, col) for col in range(position.cols)])


def column_in_words(position: Position, col: int) -> str:
    return _runs(position, [(row, col) for row in range(position.rows)])


def _runs(position: Position, cells: Sequence[Cell]) -> str:
    """Whole names and a verb, since "E 1" would sound like the cell E1."""
    sentences = []
    for state, (first, *more) in groupby(cells, key=partial(_state, position)):
        if more:
            span = f"{cell_name(first)} {'to' if more[1:] else 'and'} {cell_name(more[-1])}"
            sentences.append(f"{span} are {'each ' * state[-1].isdigit()}{state}.")
        else:
            sentences.append(f"{cell_name(first)} is {state}.")
    return " ".join(sentences)


def what_opened(game: Game, opened: Sequence[Cell]) -> str:
    """A few new numbers by name, or else how far the opening reaches and where to go on."""
    position = LivePosition(game)
    if len(opened) == 1:
        return what_is(position, opened[0])
    count = f"{len(opened)} cells opened"
    numbers = few_numbers(position, opened)
    if numbers is None or len(numbers) < len(opened):
        rows, cols = zip(*opened, strict=True)
        count += f", from {cell_name((min(rows), min(cols)))} to {cell_name((max(rows), max(cols)))}"
    shown = (
        ", ".join(what_is(position, cell) for cell in numbers) if numbers else edge_in_words(game.position)
    )
    return f"{count}. {shown}"


def few_numbers(position: LivePosition, opened: Sequence[Cell]) -> list[Cell] | None:
    """The numbers among these cells, or None if they are too many to name."""
    numbers = list(islice(filter(position.number, sorted(opened)), _MOST_NUMBERS_NAMED + 1))
    return numbers if len(numbers) <= _MOST_NUMBERS_NAMED else None


def what_is_left(position: Position) -> str:
    """The covered cells without a flag."""
    covered = position.grid.cells(position.covered ^ position.flags)
    if not covered:
        return "Every covered cell is flagged, so a flag is wrong."
    more = len(covered) - _MOST_NUMBERS_NAMED
    return f"Covered: {_names(covered[:_MOST_NUMBERS_NAMED])}{f', and {more} more' if more > 0 else ''}."


def edge_in_words(position: Position) -> str:
    first = first_unfinished_number(position)
    count = counted(unfinished(position).bit_count(), "unfinished number")
    return f"{count}. First, {what_is(position, first)}" if first else "No unfinished numbers"


def _names(cells: Sequence[Cell]) -> str:
    return ", ".join(map(cell_name, cells))

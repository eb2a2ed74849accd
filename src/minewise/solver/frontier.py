"""The frontier as a puzzle of its own: clues, the boxes of cells that they touch, and independent parts."""

from collections.abc import Iterable
from typing import NamedTuple

from minewise.rules.grid import CellSet, Digits, Grid, indices


class Clue(NamedTuple):
    """The number at index `at` says that `cells` hold exactly `mines` mines."""

    at: int
    cells: tuple[int, ...]
    mines: int


Part = tuple[Clue, ...]
"""Clues that are linked by the cells they share. Only the mine total ties one part to another."""


class Box(NamedTuple):
    """Cells that touch the same clues, and so are interchangeable. `clues` are places in their part."""

    cells: tuple[int, ...]
    clues: tuple[int, ...]


def read_clues(grid: Grid, opened: CellSet, owed: Digits, unknown: CellSet) -> list[Clue]:
    """A clue for each open cell that touches an unknown one."""
    numbers = opened & grid.around(unknown)
    frontier = set(indices(unknown & grid.around(numbers)))
    digits, offsets = grid.spell(owed), grid.offsets
    return [
        Clue(at, tuple([at + offset for offset in offsets if at + offset in frontier]), int(digits[at]))
        for at in indices(numbers)
    ]


def by_cell(clues: Iterable[Clue]) -> dict[int, list[Clue]]:
    """The clues that touch each cell."""
    touching: dict[int, list[Clue]] = {}
    for clue in clues:
        for cell in clue.cells:
            touching.setdefault(cell, []).append(clue)
    return touching


def split(clues: Iterable[Clue]) -> list[Part]:
    """Group clues into parts. Each part ends with the clue that is furthest from its first."""
    touching = by_cell(clues)
    parts = []
    for start in list(touching):
        if start not in touching:
            continue
        part: dict[Clue, None] = {}
        reached = [start]
        for cell in reached:
            for clue in touching.pop(cell, ()):
                if clue not in part:
                    part[clue] = None
                    reached += clue.cells
        parts.append(tuple(part))
    return parts


def boxes_in_sweep_order(part: Part) -> list[Box]:
    """The part's boxes, ordered so that few clues are begun but unfinished at any point."""
    clues_of: dict[int, tuple[int, ...]] = {}
    for place, clue in enumerate(part):
        for cell in clue.cells:
            clues_of[cell] = (*clues_of.get(cell, ()), place)
    cells_of: dict[tuple[int, ...], tuple[int, ...]] = {}
    for cell, places in clues_of.items():
        cells_of[places] = (*cells_of.get(places, ()), cell)
    waiting: list[list[tuple[int, ...]]] = [[] for _ in part]
    for places in cells_of:
        for place in places:
            waiting[place].append(places)

    # Start at one end, and always finish the begun clue that has the fewest boxes to go.
    order = []
    begun = {len(part) - 1: 0}
    while begun:
        finishing = min(begun, key=begun.__getitem__)
        for places in tuple(waiting[finishing]):
            order.append(Box(cells_of[places], places))
            for place in places:
                waiting[place].remove(places)
                if waiting[place]:
                    begun[place] = len(waiting[place])
                else:
                    begun.pop(place, None)
    return order

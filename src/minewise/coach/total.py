"""Proofs that need the mine total."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from minewise.coach.one_or_two_numbers import remaining
from minewise.coach.steps import Bound, Facts, Group, MineTotal
from minewise.coach.suppositions import supposing
from minewise.rules.grid import indices
from minewise.rules.position import Position
from minewise.solver.analysis import count_again
from minewise.solver.frontier import Clue, Part, split

_LARGEST_PACKED_PART = 60


class Totals:
    """The mines that `facts` leave to be found, and the parts that they could be in."""

    def __init__(self, position: Position, clues: Sequence[Clue], facts: Facts) -> None:
        self._facts = facts
        self._clue_at = {clue.at: clue for clue in clues}
        self._open_clues = remaining(clues, facts)
        self._undecided = [cell for cell in indices(position.covered) if cell not in facts]
        self._certain = sum(step.are_mines for step in facts.values())
        self._left = position.mines - self._certain

    def by_groups(self, cell: int) -> MineTotal | None:
        """The plain case: numbers that share no cell hold all the mines left, so any other cell is safe."""
        parts = split(clue for clue in self._open_clues if cell not in clue.cells)
        if any(len(part) > _LARGEST_PACKED_PART for part in parts):
            return None
        packed = sorted(clue for part in parts for clue in _most_mines_apart(part))
        if sum(clue.mines for clue in packed) != self._left:
            return None
        groups = tuple(self._group((clue,), clue.mines) for clue in packed)
        return MineTotal((cell,), False, tuple(self._facts), self._certain, groups)

    def by_bounds(self, cell: int, *, is_mine: bool) -> MineTotal:
        """Any case: were the cell the other way, the parts would hold too many mines, or too few."""
        parts = split([supposing(cell, is_mine=not is_mine), *self._open_clues])
        touched = {member for part in parts for clue in part for member in clue.cells}
        interior = tuple(member for member in self._undecided if member not in touched)
        fewest, most = zip(*map(_range_of, parts), strict=True)
        if sum(fewest) > self._left:
            bound, groups = Bound.AT_LEAST, list(map(self._group, parts, fewest))
        else:
            bound = Bound.AT_MOST if sum(most) + len(interior) < self._left else Bound.NEVER
            groups = [*map(self._group, parts, most), Group((), interior, len(interior))]
        shown = tuple(group for group in groups if group.clues or group.mines)
        return MineTotal((cell,), is_mine, tuple(self._facts), self._certain, shown, bound)

    def _group(self, part: Part, mines: int) -> Group:
        clues = tuple(self._clue_at[clue.at] for clue in part if clue.at in self._clue_at)
        return Group(clues, tuple(sorted({cell for clue in part for cell in clue.cells})), mines)


def _range_of(part: Part) -> tuple[int, int]:
    """The fewest and the most mines that a part can hold."""
    counted = count_again(part)
    if counted is None:
        return 0, len({cell for clue in part for cell in clue.cells})
    return counted.fewest, counted.fewest + len(counted.ways) - 1


def _most_mines_apart(part: Part) -> tuple[Clue, ...]:
    """The clues that share no cell and hold the most mines between them."""

    @cache
    def best(choices: tuple[Clue, ...]) -> tuple[Clue, ...]:
        if not choices:
            return ()
        first, *rest = choices
        apart = tuple(clue for clue in rest if set(clue.cells).isdisjoint(first.cells))
        return max((first, *best(apart)), best(tuple(rest)), key=lambda kept: sum(c.mines for c in kept))

    return best(part)

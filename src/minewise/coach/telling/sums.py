"""The arithmetic of one step: a number, less what is known of some of its cells."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from minewise.coach.telling.outline import Line
from minewise.solver.frontier import Clue


class Range(NamedTuple):
    """Cells, with the least and the most mines that they hold."""

    cells: tuple[int, ...]
    least: int
    most: int

    def within(self, cells: set[int]) -> Range:
        """What that says of some of the cells."""
        left_out = len(self.cells) - len(cells)
        return Range(tuple(sorted(cells)), max(self.least - left_out, 0), min(self.most, len(cells)))


class Sum(NamedTuple):
    mines: list[tuple[int, Line]]
    safe: list[tuple[int, Line]]
    """These and `mines` are the decided cells that are taken out, each with the line that decided it."""
    groups: list[tuple[Range, Line]]
    owed: Range
    """What that leaves for the other cells. In a contradiction, they cannot hold it."""
    result: Range
    """What that says of those that later steps need."""

    @property
    def spare(self) -> tuple[int, ...]:
        return tuple(cell for cell in self.owed.cells if cell not in self.result.cells)


def work_out(line: Line, clue: Clue, told: Mapping[Line, Range]) -> Sum:
    """`told` has the group that each earlier line derived."""
    mines, safe, groups = list[tuple[int, Line]](), list[tuple[int, Line]](), list[tuple[Range, Line]]()
    for used, shared in line.shares():
        if used.is_fact:
            (mines if used.bound.of_mines else safe).extend((cell, used) for cell in shared)
        else:
            groups.append((told[used].within(shared), used))
    left = clue.mines - len(mines)
    least, most = (
        left - sum(group.most for group, _ in groups),
        left - sum(group.least for group, _ in groups),
    )
    owed = Range(line.bound.cells, least, most)
    result = owed.within(line.cells & set(owed.cells))
    if result.least != result.most:  # The sentence gives one side only, and later steps may use no more.
        result = result._replace(most=len(result.cells)) if line.bound.of_mines else result._replace(least=0)
    mines.sort(key=lambda decided: decided[0])
    safe.sort(key=lambda decided: decided[0])
    return Sum(mines, safe, groups, owed, result)

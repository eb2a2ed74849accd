"""Which bounds of a proof are told, in what order and about which of their cells, and each one's sum."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from minewise.coach.proving.bounds import (
    TOTAL,
    Bound,
    Link,
    Refuted,
    Supposed,
    bounds_of,
    is_trusted,
    leading_to,
    numbers_in,
)
from minewise.coach.proving.proofs import Proof
from minewise.rules.grid import indices
from minewise.solver.frontier import Clue


@dataclass(eq=False)
class Line:
    """One thing to say. Bounds that say the same share a line."""

    bound: Bound
    uses: list[Line]
    rests_on: frozenset[Bound]
    """The suppositions that it needs."""
    is_two_sided: bool = False
    cells: set[int] = field(default_factory=set)
    """Those of the bound's cells that later lines need."""
    users: int = 0
    supposed: tuple[Line, ...] = ()
    """The suppositions in force when it is told."""

    @property
    def is_fact(self) -> bool:
        return self.bound.slack == 0

    @property
    def is_total(self) -> bool:
        return isinstance(self.bound, Link) and self.bound.clue.at == TOTAL

    def shares(self) -> Iterator[tuple[Line, set[int]]]:
        """Each line that it uses, with the cells that it takes from that one."""
        if not isinstance(self.bound, Link):
            yield from ((used, set(used.bound.cells)) for used in self.uses)
            return
        rest = set(self.bound.clue.cells)
        for used in self.uses:
            shared = rest.intersection(used.bound.cells)
            rest -= shared
            yield used, shared


class Outline(NamedTuple):
    evident: list[Line]
    """The mines that are not argued: obvious ones, and those that the player has rightly flagged."""
    lines: list[Line]


def outline(proof: Proof, *, in_full: bool) -> Outline:
    """With `in_full`, every mine is argued."""
    last, flags = _lines_of(proof.last), set(indices(proof.position.flags))
    last.cells = set(last.bound.cells)
    evident, argued = list[Line](), set[Line]()
    for line in reversed(leading_to(last, lambda line: line.uses)):
        if line is not last and not line.users:
            continue
        if line is not last and (is_trusted(line.bound) or (not in_full and _is_evident(line, flags))):
            evident.append(line)
            continue
        argued.add(line)
        if line.is_two_sided or (line.is_fact and line.bound.of_mines):
            line.cells = set(line.bound.cells)
        for used, shared in line.shares():
            used.cells |= shared
            used.users += 1
    lines: dict[Line, None] = {}
    _put_in_order(last, (), argued, lines)
    return Outline(evident[::-1], list(lines))


def _lines_of(last: Bound) -> Line:
    line_of: dict[Bound, Line] = {}
    by_reading: dict[object, Line] = {}
    for bound in bounds_of(last):
        uses = [line_of[used] for used in bound.uses]
        rests_on = frozenset[Bound]().union(*(used.rests_on for used in uses))
        if isinstance(bound, Supposed):
            rests_on |= {bound}
        elif isinstance(bound, Refuted):
            rests_on -= {bound.supposed}
            uses.insert(
                0, line_of.get(bound.supposed) or Line(bound.supposed, [], frozenset([bound.supposed]))
            )
        reading = _reading(bound, uses, rests_on)
        line = line_of[bound] = by_reading.setdefault(reading, Line(bound, uses, rests_on))
        line.is_two_sided |= line.bound.of_mines != bound.of_mines
    return line_of[last]


def _reading(bound: Bound, uses: list[Line], rests_on: frozenset[Bound]) -> object:
    """What is equal for bounds that say the same thing, from either side."""
    if not isinstance(bound, Link):
        return bound
    if all(used.is_fact for used in uses):  # Then it is an exact count, whichever number gives it.
        return bound.cells, len(bound.cells) - bound.slack if bound.of_mines else bound.slack, rests_on
    return bound.clue.at, *uses


def _is_evident(line: Line, flags: set[int]) -> bool:
    bound = line.bound
    if not (isinstance(bound, Link) and line.is_fact and bound.of_mines):
        return False
    if bound.is_obvious_mines:
        return True
    # A flag does not show that the player has counted the mines, or gone through cases.
    return line.cells <= flags and all(
        isinstance(each, Link) and numbers_in(each) for each in bounds_of(bound)
    )


def _put_in_order(last: Line, supposed: tuple[Line, ...], argued: set[Line], done: dict[Line, None]) -> None:
    """All that needs no further supposition goes first, so that a supposition is in force for few steps."""
    in_force = {line.bound for line in supposed}
    for line in leading_to(last, lambda line: line.uses if line in argued else ()):
        if line in done or line not in argued or not line.rests_on <= in_force:
            continue
        if isinstance(line.bound, Refuted):
            supposition, broken = line.uses
            supposition.supposed, done[supposition] = (*supposed, supposition), None
            _put_in_order(broken, supposition.supposed, argued, done)
        line.supposed, done[line] = supposed, None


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
    least = left - sum(group.most for group, _ in groups)
    most = left - sum(group.least for group, _ in groups)
    owed = Range(line.bound.cells, least, most)
    result = owed.within(line.cells & set(owed.cells))
    if result.least != result.most:  # The sentence gives one side only, and later steps may use no more.
        result = result._replace(most=len(result.cells)) if line.bound.of_mines else result._replace(least=0)
    mines.sort(key=lambda decided: decided[0])
    safe.sort(key=lambda decided: decided[0])
    return Sum(mines, safe, groups, owed, result)

"""The steps that a proof is made of. Cells are indices, and a clue lists all of its covered cells.

Every step decides some `cells`, and `needs` others to have been decided before it. A step that decides
no cell has found a contradiction.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from minewise.solver.frontier import Clue


class Technique(StrEnum):
    """From the easiest to the hardest."""

    ONE_NUMBER = "one-number"
    TWO_NUMBERS = "two-numbers"
    SEVERAL_NUMBERS = "several-numbers"
    MINE_COUNT = "mine-count"
    GUESS = "guess"


@dataclass(frozen=True, eq=False)
class Step:
    cells: tuple[int, ...]
    are_mines: bool
    needs: tuple[int, ...]

    @property
    def clues(self) -> tuple[Clue, ...]:
        return ()


@dataclass(frozen=True, eq=False)
class Assumed(Step):
    """The start of a `Supposition`."""


@dataclass(frozen=True, eq=False)
class OneNumber(Step):
    """A number has all its mines (`needs`), or has just enough cells left once `needs` are safe."""

    clue: Clue

    @property
    def clues(self) -> tuple[Clue, ...]:
        return (self.clue,)


@dataclass(frozen=True, eq=False)
class TwoNumbers(Step):
    """`needy` must have as many mines in the `shared` cells as `limited` can allow there."""

    needy: Clue
    limited: Clue
    shared: tuple[int, ...]
    spare: tuple[int, ...]
    """The other cells where `needy` could have a mine."""
    found: tuple[int, ...]
    """The mines that `limited` is known to have elsewhere."""

    @property
    def clues(self) -> tuple[Clue, ...]:
        return self.needy, self.limited


@dataclass(frozen=True, eq=False)
class Supposition(Step):
    """Supposing the opposite of one cell leads through `steps` to a contradiction, which is the last."""

    steps: tuple[Step, ...]

    @property
    def clues(self) -> tuple[Clue, ...]:
        return tuple(clue for step in self.steps for clue in step.clues)


@dataclass(frozen=True, eq=False)
class AllCases(Step):
    """These numbers decide the cell, through more cases than anyone would read."""

    numbers: tuple[Clue, ...]

    @property
    def clues(self) -> tuple[Clue, ...]:
        return self.numbers


class Group(NamedTuple):
    """Cells that hold a known number of mines, and the numbers that say so."""

    clues: tuple[Clue, ...]
    cells: tuple[int, ...]
    mines: int


@dataclass(frozen=True, eq=False)
class MineTotal(Step):
    """`certain` mines are known, and `groups` account for the rest.

    With no `bound`, the groups hold exactly the mines that are left. Otherwise they hold that many at
    least or at most if the cell is supposed the other way, and the total then cannot be met.
    """

    certain: int
    groups: tuple[Group, ...]
    bound: Bound | None = None

    @property
    def clues(self) -> tuple[Clue, ...]:
        return tuple(clue for group in self.groups for clue in group.clues)


class Bound(StrEnum):
    AT_LEAST = "at least"
    AT_MOST = "at most"
    NEVER = "never exactly"


Facts = dict[int, Step]
"""The step that decided each cell, in the order in which they were decided."""


def leading_to(last: Step, facts: Mapping[int, Step], skipping: Iterable[int] = ()) -> list[Step]:
    """The steps that `last` rests on, each after those that it needs and cut to the cells that are used."""
    used: dict[Step, list[int]] = {}
    ordered = []
    seen = set(skipping)
    path: list[tuple[Step, Iterator[int]]] = [(last, iter(last.needs))]
    while path:
        step, needs = path[-1]
        cell = next((cell for cell in needs if cell not in seen and cell in facts), None)
        if cell is None:
            ordered.append(path.pop()[0])
            continue
        seen.add(cell)
        step = facts[cell]
        if step not in used:
            path.append((step, iter(step.needs)))
        used.setdefault(step, []).append(cell)
    return [replace(step, cells=tuple(sorted(used[step]))) for step in ordered[:-1]] + [last]


def technique_of(steps: Sequence[Step]) -> Technique:
    """That of the hardest step."""
    if isinstance(steps[-1], MineTotal):
        return Technique.MINE_COUNT
    if all(isinstance(step, OneNumber) for step in steps):
        return Technique.ONE_NUMBER
    if all(isinstance(step, OneNumber | TwoNumbers) for step in steps):
        return Technique.TWO_NUMBERS
    return Technique.SEVERAL_NUMBERS


def numbers_of(steps: Iterable[Step]) -> list[Clue]:
    """The clues that the steps cite, each once."""
    return list(dict.fromkeys(clue for step in steps for clue in step.clues))

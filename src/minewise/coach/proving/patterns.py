"""The patterns that players know by name, and finding them in a proof."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from minewise.coach.proving.bounds import TOTAL, Bound, Link, bounds_of
from minewise.coach.proving.clues import Clues
from minewise.solver.analysis import decided_by_numbers
from minewise.solver.frontier import Clue
from minewise.solver.techniques import Technique


class Pattern(StrEnum):
    """From the easiest to the hardest."""

    ONE_NUMBER = "one-number"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    REDUCED = "reduced"
    OVERLAP = "overlap"
    CHAIN = "chain"
    SUPPOSITION = "supposition"
    TOTAL = "total"

    @property
    def label(self) -> str:
        """Its name in a list or a table."""
        return _LABELS.get(self, self.value)

    @property
    def technique(self) -> Technique:
        return _TECHNIQUES.get(self, Technique.TWO_NUMBERS)

    @property
    def hardness(self) -> int:
        return _HARDNESS[self]


_HARDNESS = {pattern: place for place, pattern in enumerate(Pattern)}
_LABELS = {
    Pattern.ONE_NUMBER: "one number",
    Pattern.REDUCED: "reduced pattern",
    Pattern.TOTAL: "mine total",
}
_TECHNIQUES = {
    Pattern.ONE_NUMBER: Technique.ONE_NUMBER,
    Pattern.CHAIN: Technique.SEVERAL_NUMBERS,
    Pattern.SUPPOSITION: Technique.SEVERAL_NUMBERS,
    Pattern.TOTAL: Technique.MINE_COUNT,
}


class Shape(NamedTuple):
    """A 1-1, 1-2, 1-2-1 or 1-2-2-1 where it stands on a board."""

    numbers: tuple[Clue, ...]
    """As they show, from the 1 on."""
    reduced: tuple[Clue, ...]
    """The same, less the known mines."""

    @property
    def name(self) -> str:
        return _in_a_row(self.reduced)

    @property
    def shown(self) -> str:
        """Its numbers as they show, such as the 2-3 that is a 1-2."""
        return _in_a_row(self.numbers)

    @property
    def pattern(self) -> Pattern:
        return Pattern(self.name) if self.numbers == self.reduced else Pattern.REDUCED

    @property
    def counted_off(self) -> set[int]:
        return {cell for clue in self.numbers for cell in clue.cells}.difference(
            *(clue.cells for clue in self.reduced)
        )

    @property
    def proved(self) -> dict[int, bool]:
        """Whether it is a mine, for every cell that these numbers decide."""
        return decided_by_numbers(self.reduced)


def is_one_number(fact: Bound) -> bool:
    return not any(used.slack for used in fact.uses)


def hardest_step(last: Bound, clues: Clues) -> tuple[Pattern, Shape | None]:
    """Of a proof by one number or two at a time."""
    facts = [bound for bound in reversed(bounds_of(last)) if not bound.slack and not is_one_number(bound)]
    shapes = [shape_of(fact, clues) for fact in facts]
    steps = [(shape.pattern if shape else Pattern.OVERLAP, shape) for shape in shapes]
    return max(steps, key=lambda step: step[0].hardness, default=(Pattern.ONE_NUMBER, None))


def shape_of(fact: Bound, clues: Clues) -> Shape | None:
    """The longest that fits, if the fact compares two numbers that are side by side."""
    groups = [used for used in fact.uses if used.slack]
    match fact, groups:
        case Link(slack=0, clue=one), [Link(clue=other) as group] if is_one_number(group):
            needy, limited = (one, other) if fact.of_mines else (other, one)
        case _:
            return None
    along, stride = needy.at - limited.at, clues.grid.stride
    if TOTAL in (needy.at, limited.at) or abs(along) not in (1, stride):
        return None
    facts = [used for used in (*fact.uses, *group.uses) if not used.slack]
    mines = {cell for used in facts if used.of_mines for cell in used.cells}

    def reduced(clue: Clue) -> Clue:
        rest = tuple(cell for cell in clue.cells if cell not in mines and not clues.is_obvious_mine(cell))
        return Clue(clue.at, rest, clue.mines - len(clue.cells) + len(rest))

    pair = shape = Shape((limited, needy), (reduced(limited), reduced(needy)))
    if pair.name != Pattern.ONE_TWO:
        return pair if pair.name == Pattern.ONE_ONE else None
    while len(shape.numbers) < 4 and (beyond := clues.at(shape.numbers[-1].at + along)):
        shape = Shape((*shape.numbers, beyond), (*shape.reduced, reduced(beyond)))
        if shape.name in (Pattern.ONE_TWO_ONE, Pattern.ONE_TWO_TWO_ONE):
            # A 1-2 that stands in plain sight is not called reduced for the sake of a longer name.
            is_as_plain = (shape.pattern is Pattern.REDUCED) == (pair.pattern is Pattern.REDUCED)
            across = stride + 1 - abs(along)
            return shape if is_as_plain and _face_a_wall(shape.reduced[1:-1], along, across) else pair
    return pair


def _face_a_wall(twos: tuple[Clue, ...], along: int, across: int) -> bool:
    """Whether each touches just three cells, all on the same side."""
    return any(
        all(set(two.cells) == {two.at + side + step for step in (-along, 0, along)} for two in twos)
        for side in (across, -across)
    )


def _in_a_row(numbers: Iterable[Clue]) -> str:
    return "-".join(str(clue.mines) for clue in numbers)

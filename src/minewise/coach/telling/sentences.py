"""The sentence for each kind of step."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple

from minewise.coach.highlights import Highlight, Phrase, Role
from minewise.coach.phrases import listed, mines, spelt
from minewise.coach.proving.bounds import Supposed
from minewise.coach.proving.patterns import Pattern, Shape
from minewise.coach.telling.outline import Line, Range, Sum
from minewise.solver.frontier import Clue

Words = list[Phrase]

_ITS_MINES: dict[str, str] = {
    Pattern.ONE_TWO: ", whose mine lies past the 2",
    Pattern.ONE_TWO_ONE: ", whose mines lie beside the 1s",
    Pattern.ONE_TWO_TWO_ONE: ", whose mines lie beside the 2s",
}


class Brevity(IntEnum):
    """A sentence is written at each in turn, until it is short enough."""

    FULL = 0
    SPANS = 1
    """Long lists give only their ends."""
    COUNTS = 2
    """Lists give only their lengths, and what the step leans on is not repeated."""


def join(*parts: str | Words) -> Words:
    return [phrase for part in parts for phrase in ([Phrase(part)] if isinstance(part, str) else part)]


def in_a_list(items: Sequence[Words]) -> Words:
    """'a, b and c'."""
    joints = ["", *[", "] * (len(items) - 2), " and "]
    return join(*(part for joint, item in zip(joints, items, strict=False) for part in (joint, item)))


def role_of(line: Line) -> Role:
    """How the cells that a line decides are drawn."""
    if isinstance(line.bound, Supposed):
        return Role.SUPPOSED_MINE if line.bound.of_mines else Role.SUPPOSED_SAFE
    if line.supposed:
        return Role.WOULD_BE_MINE if line.bound.of_mines else Role.WOULD_BE_SAFE
    return Role.MINE if line.bound.of_mines else Role.SAFE


def naming(shape: Shape) -> str:
    """The end of the step that finds a pattern."""
    if shape.pattern is Pattern.REDUCED:
        return f": less its known mines, this {shape.shown} is a {shape.name}"
    return f": the {shape.name} pattern{_ITS_MINES.get(shape.name, '') * any(shape.proved.values())}"


class Writer(NamedTuple):
    name: Callable[[int], str]
    tag: Callable[[object], int]
    """The number of a line's group, or of a tuple of spare cells."""
    goal: int
    """The cell that the proof is about, which is never left unnamed."""
    brevity: Brevity

    def evident(self, obvious: Sequence[int], flagged: Sequence[int], trusts: bool) -> Words:
        clauses = []
        if obvious:
            what = " are obvious mines: a number beside each"
            if len(obvious) == 1:
                what = " is an obvious mine: a number beside it"
            clauses.append(join(self._cells(obvious, Highlight(Role.MINE)), what, " has no other room"))
        if flagged:
            one = len(flagged) == 1
            where = self._cells(flagged, Highlight(Role.MINE))
            state = (" is" if one else " are") + (" trusted" if trusts else " right")
            clauses.append(join("your flag at " if one else "your flags at ", where, state))
        return join(clauses[0], ", and ", clauses[1]) if clauses[1:] else clauses[0]

    def evident_count(self, obvious: int, flagged: int, total: int, trusts: bool) -> Words:
        why = {
            "flagged" if trusts else "rightly flagged": flagged,
            "beside a number that has no other room": obvious,
        }
        share = "all" if obvious + flagged == total else f"{obvious + flagged} of the"
        counted = Phrase(f"{share} {total} mines", Highlight(Role.MINE))
        return join(
            "start with ", [counted], ", each ", " or ".join(words for words, count in why.items() if count)
        )

    def supposing(self, line: Line) -> Words:
        opening = "suppose also that " if len(line.supposed) > 1 else "suppose that "
        return join(opening, self._decided(line), " is a mine" if line.bound.of_mines else " is safe")

    def refuted(self, line: Line) -> Words:
        which = "that last supposition" if line.supposed else "the supposition"
        return join(f"so {which} was wrong, and ", self._verdict(line))

    def all_cases(self, line: Line, numbers: int, *, by_total: bool) -> Words:
        what = f"the mines of these {spelt(numbers)} numbers" + (" and meet the total" if by_total else "")
        return join(
            f"in every way to place {what}, ", self._verdict(line), ", but the cases are too many to show"
        )

    def number(self, line: Line, clue: Clue, found: Sum) -> Words:
        number = [Phrase(f"the {clue.mines} at {self.name(clue.at)}", Highlight(Role.NUMBER))]
        given = self._given(found, line)
        if line.bound.slack < 0:
            fault = f"too little room for {_its(clue.mines)}" if line.bound.of_mines else "too many"
            return join("but ", given, number, f" would have {fault}")
        if not line.is_fact:
            return join(given, number, self._bound(line, clue, found))
        if not line.bound.of_mines and found.mines and not found.groups and not found.safe:
            has = f" {'would have' if line.supposed else 'has'} {_all_its(clue.mines)} at "
            return join(number, has, self._known(found.mines), ", so ", self._verdict(line))
        if not line.bound.of_mines:
            reason = f" {'would have' if line.supposed else 'has'} {_all_its(clue.mines)}"
        elif line.uses:
            reason = f" {'would need' if line.supposed else 'still needs'} {_wanted(found.owed.least, found)}"
        else:
            reason = f" touches only {spelt(clue.mines)} covered cell{'s' * (clue.mines > 1)}"
        return join(given, number, reason, ", so ", self._verdict(line))

    def total(self, line: Line, total: int, found: Sum) -> Words:
        counts = [group.most if line.bound.of_mines else group.least for group, _ in found.groups]
        is_exact = all(group.least == group.most for group, _ in found.groups)
        parts = []
        if found.mines:
            parts.append([Phrase(f"{mines(len(found.mines))} placed", Highlight(Role.MINE))])
        if counts:
            side = "" if is_exact else "at most " if line.bound.of_mines else "at least "
            where = "that group" if len(counts) == 1 else f"those {spelt(len(counts))} groups"
            amount = f"{spelt(sum(counts))} more" if found.mines else mines(sum(counts))
            parts.append(join(f"{side}{amount} in {where}"))
        held, left = len(found.mines) + sum(counts), len(found.owed.cells)
        lead = join("with ", in_a_list(parts), ", ") if parts else []
        board = f"the board's {total} mines" if total > 1 else "the board's only mine"
        if line.bound.slack < 0 and line.bound.of_mines:
            room = f"the {spelt(left)} other cell{'s' * (left > 1)}" if left else "no other cell"
            return join(
                "but ", lead, f"and {room} left, there would be room for only {held + left} of {board}"
            )
        if line.bound.slack < 0:
            return join("but ", lead, f"there would be {held} mines, and the board has {total}")
        if line.bound.of_mines:
            cells = "one cell is" if left == 1 else f"{spelt(left)} cells are"
            rest = f"the total of {total} needs {_wanted(left, found)} and only {cells} left"
            return join(lead, rest, ", so ", self._verdict(line))
        return join(lead, f"the total of {total} is met, so ", self._verdict(line))

    def _given(self, found: Sum, line: Line) -> Words:
        """What the step leans on, as in "with a mine at B1 and C2 safe, "."""
        if self.brevity is Brevity.COUNTS and line.uses:
            return join("with what is known so far, ")
        items = []
        if found.mines:
            items.append(
                join("a mine at " if len(found.mines) == 1 else "mines at ", self._known(found.mines))
            )
        for group, source in found.groups:
            count = group.most if line.bound.of_mines else group.least
            side = "" if group.least == group.most else "at most " if line.bound.of_mines else "at least "
            amount = f"{spelt(count)} more" if items else mines(count)
            items.append(join(f"{side}{amount} ", self._in(group, self.tag(source))))
        if found.safe:
            items.append(join(self._known(found.safe), " safe"))
        if not items:
            return []
        return join("with ", items[0], *(join(", and ", item) for item in items[1:]), ", ")

    def _bound(self, line: Line, clue: Clue, found: Sum) -> Words:
        """What the number says of a group."""
        result, would = found.result, bool(line.supposed)
        if result.least == result.most and not found.spare:
            amount = f"exactly {_wanted(result.least, found)}" if line.uses else _its(result.least)
            return join(f" {'would have' if would else 'has'} {amount} ", self._in(result, self.tag(line)))
        if not line.bound.of_mines:
            amount = _wanted(result.most, found)
            return join(
                f" {'would allow' if would else 'allows'} at most {amount} ", self._in(result, self.tag(line))
            )
        needs = " would need" if would else " needs"
        if not found.spare:
            return join(f"{needs} at least {_wanted(result.least, found)} ", self._in(result, self.tag(line)))
        return join(
            f"{needs} {_wanted(found.owed.least, found)}, and ",
            self._cells(found.spare, Highlight(Role.GROUP, (self.tag(found.spare),))),
            f" can hold only {spelt(len(found.spare))}",
            f", so at least {spelt(result.least)} {'is' if result.least == 1 else 'are'} ",
            self._in(result, self.tag(line)),
        )

    def _verdict(self, line: Line) -> Words:
        one = len(line.cells) == 1
        verb = " would be " if line.supposed else " is " if one else " are "
        return join(
            self._decided(line), verb, ("a mine" if one else "mines") if line.bound.of_mines else "safe"
        )

    def _decided(self, line: Line) -> Words:
        cells, highlight = sorted(line.cells), Highlight(role_of(line))
        if self.goal in cells and len(cells) > self._most_named:
            others = f"{spelt(len(cells) - 1)} other cell{'s' * (len(cells) > 2)}"
            return [Phrase(f"{self.name(self.goal)} and {others}", highlight)]
        return self._cells(cells, highlight)

    def _known(self, decided: Sequence[tuple[int, Line]]) -> Words:
        """Each cell has its own mark, since some may be facts and others only supposed."""
        highlights = [Highlight(role_of(source)) for _, source in decided]
        if len(set(highlights)) == 1 or len(decided) > self._most_named:
            return self._cells([cell for cell, _ in decided], highlights[0])
        return in_a_list([[Phrase(self.name(cell), Highlight(role_of(source)))] for cell, source in decided])

    def _in(self, group: Range, tag: int) -> Words:
        is_one_of = group.least == 1
        return join(
            "in ", self._cells(group.cells, Highlight(Role.GROUP, (tag,)), "or" if is_one_of else "and")
        )

    @property
    def _most_named(self) -> int:
        return (8, 3, 1)[self.brevity]

    def _cells(self, cells: Sequence[int], highlight: Highlight, joint: str = "and") -> Words:
        if len(cells) <= self._most_named:
            return [Phrase(listed([self.name(cell) for cell in cells], joint), highlight)]
        ends = (
            f" from {self.name(cells[0])} to {self.name(cells[-1])}" if self.brevity < Brevity.COUNTS else ""
        )
        return [Phrase(f"{spelt(len(cells))} cells{ends}", highlight)]


def _its(count: int) -> str:
    return "its mine" if count == 1 else f"its {mines(count)}"


def _all_its(count: int) -> str:
    return {0: "no mine beside it", 1: "its mine", 2: "both its mines"}.get(
        count, f"all {spelt(count)} of its mines"
    )


def _wanted(count: int, found: Sum) -> str:
    """'two mines', or 'two more' where some have been counted off."""
    return f"{spelt(count)} more" if found.mines or found.groups else mines(count)

"""A proof as steps, each with its words and its drawing. Programs get the `Step`s."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

from minewise.coach.highlights import Highlight, Phrase, Role, Sketch, plain
from minewise.coach.phrases import Namer
from minewise.coach.proving.bounds import Link, Refuted, Supposed, is_trusted, numbers_in, numbers_of
from minewise.coach.proving.clues import clues_of
from minewise.coach.proving.patterns import Shape, shape_of
from minewise.coach.proving.proofs import Proof
from minewise.coach.telling.outline import Line, Range, Sum, outline, work_out
from minewise.coach.telling.sentences import Brevity, Words, Writer, join, naming, role_of
from minewise.rules.grid import Cell, indices
from minewise.solver.frontier import Clue
from minewise.solver.techniques import Technique

_MOST_PROVERS_LIT = 8
LONGEST_STEP = 200
"""Characters."""


@dataclass(frozen=True)
class Group:
    """Covered cells, and bounds on how many of them are mines."""

    cells: list[Cell]
    least: int
    most: int


@dataclass(frozen=True)
class Step:
    """One sentence of a proof. Where `supposed` is empty, all that it claims is true of the position."""

    text: str
    clues: list[Cell]
    """The open numbers that it reads."""
    safe: list[Cell]
    mines: list[Cell]
    """These and `safe` are what it concludes, or supposes."""
    groups: list[Group]
    """Those that it uses, then any that it derives."""
    supposed: list[Cell]
    """The cells under a supposition that is still in force."""


class Told(NamedTuple):
    """A step, and what it adds to the drawing."""

    step: Step
    words: Words
    numbers: list[Cell]
    """Those to light up."""
    decided: dict[Cell, Role]
    groups: dict[int, list[Cell]]
    """Those that it names, by their tags."""
    reduced: Mapping[Cell, int] = MappingProxyType({})
    """What is left of each number that has had mines counted off."""

    @property
    def cells(self) -> list[Cell]:
        """All that it speaks of."""
        return [*self.numbers, *self.decided, *(cell for cells in self.groups.values() for cell in cells)]


class Explanation:
    """With `in_full`, the evident mines are argued one by one too."""

    def __init__(self, proof: Proof, name: Namer, *, in_full: bool = False) -> None:
        self.proof = proof
        self._grid = proof.position.grid
        self.name = name
        self._flags = set(indices(proof.position.flags))
        self._tags: dict[object, int] = {}
        self._ranges: dict[Line, Range] = {}
        self._evident, self.lines = outline(proof, in_full=in_full)
        totals = [line for line in self.lines if line.is_total]
        self._counting = totals[0] if len(totals) == 1 else None
        shares = dict(self._counting.shares()) if self._counting else {}
        self._groups_to_count = {line: cells for line, cells in shares.items() if not line.is_fact}
        placed = [cells for line, cells in shares.items() if line.is_fact and line.bound.of_mines]
        self._mines_to_count = set[int]().union(*placed)
        self._count = 0
        for line in self._evident:
            self._count_so_far(line)
        self.told = self._with_evident([self._tell(line) for line in self.lines])

    @property
    def steps(self) -> list[Step]:
        return [told.step for told in self.told]

    @property
    def has_evident_mines(self) -> bool:
        """Whether `in_full` would have more to say."""
        provable = [line for line in self._evident if not is_trusted(line.bound)]
        return len(provable) > 1 or any(line.cells <= self._flags for line in provable)

    def sketch(self, place: int) -> Sketch:
        """The board during one step: all that is decided so far, and the groups that are still wanted."""
        layers: list[dict[Cell, Role]] = [{}]  # What is decided, under each supposition in force.
        groups: dict[int, list[Cell]] = {}
        for told in self.told[: place + 1]:
            depth = len(told.step.supposed)
            layers = [*layers, {}][: depth + 1]
            layers[-1] |= told.decided
            groups = told.groups | groups
        wanted = {tag for told in self.told[place:] for tag in told.groups}
        reduced = self.told[place].reduced
        highlights = {
            cell: Highlight(Role.NUMBER, (), reduced.get(cell)) for cell in self.told[place].numbers
        }
        for tag in sorted(wanted & groups.keys()):
            for cell in groups[tag]:
                highlights[cell] = Highlight(
                    Role.GROUP, (*highlights.get(cell, Highlight(Role.GROUP)).groups, tag)
                )
        named = {cell for cells in self.told[place].groups.values() for cell in cells}
        for layer in layers:
            for cell, role in layer.items():
                if cell not in named or role in (Role.SUPPOSED_MINE, Role.SUPPOSED_SAFE):
                    highlights[cell] = Highlight(role)
        return highlights

    def _with_evident(self, argued: list[Told]) -> list[Told]:
        if not self._evident:
            return argued
        cells = sorted({cell for line in self._evident for cell in line.cells})
        clues = self._places(clue for line in self._evident for clue in numbers_of(line.bound))
        unflagged = [cell for cell in cells if cell not in self._flags]
        flagged = [cell for cell in cells if cell in self._flags]
        decided = dict.fromkeys(self._cells(cells), Role.MINE)
        first, trusts = argued[0], any(is_trusted(line.bound) for line in self._evident)
        if self.proof.technique is Technique.MINE_COUNT and len(cells) > 1:
            total = self.proof.position.mines
            words = self._sentence(
                lambda writer: writer.evident_count(len(unflagged), len(flagged), total, trusts)
            )
        elif not unflagged and not first.step.supposed:  # The player knows them, so they get no step.
            step = first.step
            step = replace(step, clues=sorted({*step.clues, *clues}), mines=sorted({*step.mines, *decided}))
            return [first._replace(step=step, decided=decided | first.decided), *argued[1:]]
        elif len(self._evident) == 1 and unflagged:
            self._evident[0].cells = set(self._evident[0].bound.cells)
            return [self._tell(self._evident[0]), *argued]
        else:
            words = self._sentence(lambda writer: writer.evident(unflagged, flagged, trusts))
        provers = [line for line in self._evident if not line.cells <= self._flags]
        lit = self._places(clue for line in provers for clue in numbers_in(line.bound))
        step = Step(plain(words), clues, [], list(decided), [], [])
        return [Told(step, words, lit if len(lit) <= _MOST_PROVERS_LIT else [], decided, {}), *argued]

    def _tell(self, line: Line) -> Told:
        bound, groups = line.bound, list[tuple[Range, object]]()
        drawn = {}
        shape = None if line.supposed else shape_of(bound, clues_of(self.proof.position))
        if isinstance(bound, Link):
            found = work_out(line, bound.clue, self._ranges)
            groups = [(self._ranges[source], source) for _, source in found.groups]
            if bound.slack > 0:
                self._ranges[line] = found.result
                groups.append((found.result, line))
                if bound.of_mines and found.spare:
                    drawn[self._tag(found.spare)] = self._cells(found.spare)
            words = self._sentence(
                partial(self._link, line, bound.clue, found, shape, self._count_so_far(line))
            )
        elif isinstance(bound, Supposed):
            words = self._sentence(lambda writer: writer.supposing(line))
        elif isinstance(bound, Refuted):
            words = self._sentence(lambda writer: writer.refuted(line))
        else:
            numbers, by_total = len(numbers_in(bound)), self.proof.technique is Technique.MINE_COUNT
            words = self._sentence(lambda writer: writer.all_cases(line, numbers, by_total=by_total))
        if not isinstance(bound, Link):
            self._count_so_far(line)
        drawn |= {self._tag(source): self._cells(group.cells) for group, source in groups}
        decided, clues = self._cells(line.cells) if line.is_fact else [], self._places(numbers_in(bound))
        step = Step(
            text=plain(words),
            clues=clues,
            safe=[] if bound.of_mines else decided,
            mines=decided if bound.of_mines else [],
            groups=[Group(self._cells(group.cells), group.least, group.most) for group, _ in groups],
            supposed=[self._grid.cell(supposed.bound.cells[0]) for supposed in line.supposed],
        )
        told = Told(step, words, clues, dict.fromkeys(decided, role_of(line)), drawn)
        return self._as_a_whole(told, shape) if shape else told

    def _as_a_whole(self, told: Told, shape: Shape) -> Told:
        """Draw all of a pattern, as players know it. A group that it settles is no longer drawn as one."""
        proved = dict.fromkeys(shape.counted_off, True) | shape.proved
        roles = {self._grid.cell(at): Role.MINE if is_mine else Role.SAFE for at, is_mine in proved.items()}
        groups = {tag: cells for tag, cells in told.groups.items() if roles.keys().isdisjoint(cells)}
        words = [
            Phrase(text) if mark and mark.groups and mark.groups[0] not in groups else Phrase(text, mark)
            for text, mark in told.words
        ]
        reduced = {
            self._grid.cell(clue.at): clue.mines for clue in shape.reduced if clue not in shape.numbers
        }
        return Told(told.step, words, self._places(shape.numbers), roles | told.decided, groups, reduced)

    def _link(
        self, line: Line, clue: Clue, found: Sum, shape: Shape | None, so_far: str, writer: Writer
    ) -> Words:
        if line.is_total:
            return writer.total(line, clue.mines, found)
        return join(writer.number(line, clue, found), naming(shape) if shape else "", so_far)

    def _count_so_far(self, line: Line) -> str:
        """Add the line's mines to those that the total will count, and give the words for the new sum."""
        before, is_whole = self._count, True
        if line.is_fact and line.bound.of_mines:
            self._count += len(line.cells & self._mines_to_count)
            self._mines_to_count -= line.cells
        elif self._counting and (shared := self._groups_to_count.pop(line, None)):
            group = self._ranges[line].within(shared)
            self._count += group.most if self._counting.bound.of_mines else group.least
            is_whole = shared == line.cells  # A group that is counted in part would seem to be added wrongly.
        return f", which makes {self._count} so far" if is_whole and 0 < before < self._count else ""

    def _sentence(self, write: Callable[[Writer], Words]) -> Words:
        for brevity in Brevity:
            words = [
                phrase
                for phrase in write(Writer(self._name_of, self._tag, self.proof.index, brevity))
                if phrase.text
            ]
            if len(plain(words)) < LONGEST_STEP:
                break
        first, *rest = words
        return [first._replace(text=first.text[0].upper() + first.text[1:]), *rest, Phrase(".")]

    def _tag(self, group: object) -> int:
        return self._tags.setdefault(group, len(self._tags))

    def _name_of(self, index: int) -> str:
        return self.name(self._grid.cell(index))

    def _cells(self, cells: Iterable[int]) -> list[Cell]:
        return [self._grid.cell(index) for index in sorted(cells)]

    def _places(self, clues: Iterable[Clue]) -> list[Cell]:
        return self._cells({clue.at for clue in clues})

"""Finding the easiest proof."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from minewise.coach.one_or_two_numbers import Reasoner, remaining
from minewise.coach.patterns import pattern_of
from minewise.coach.steps import (
    Facts,
    MineTotal,
    OneNumber,
    Step,
    Technique,
    leading_to,
    numbers_of,
    technique_of,
)
from minewise.coach.suppositions import Pruner, prove_from
from minewise.coach.total import Totals
from minewise.rules.grid import Cell, CellSet, indices
from minewise.rules.position import Position
from minewise.solver.analysis import Analysis, certain_cells, count_again
from minewise.solver.frontier import Clue, read_clues, split
from minewise.solver.logic import by_one_number

_HARD_CANDIDATES = 4
"""How many cells, nearest first, are tried for the shortest of the hard proofs."""

_LONGEST_SHORTENED = 15


@dataclass(frozen=True)
class Proof:
    """Why the cell at `index` is safe, or a mine. `last` decides it, from `facts`."""

    position: Position
    index: int
    last: Step
    facts: Facts

    @property
    def cell(self) -> Cell:
        return self.position.grid.cell(self.index)

    @cached_property
    def steps(self) -> list[Step]:
        return leading_to(self.last, self.facts)

    @property
    def shown_steps(self) -> list[Step]:
        """The steps that the player needs to hear: not those for a mine that they have flagged."""
        if isinstance(self.last, MineTotal):
            return [self.last]
        return leading_to(self.last, self.facts, skipping=_flagged_mines(self.position, self.facts))

    @property
    def technique(self) -> Technique:
        return technique_of(self.steps)

    @property
    def clues(self) -> list[Cell]:
        """The numbers that the whole proof rests on, in reading order."""
        return sorted(self.position.grid.cell(clue.at) for clue in numbers_of(self.steps))


def easiest_proof(analysis: Analysis, targets: CellSet, near: Cell | None = None) -> Proof:
    """The easiest proof for any of `targets`, which `analysis` has decided. Among equals, the nearest."""
    position = analysis.position
    clues = _clues_that_matter(position, targets)
    distance = {cell: _distance(position.grid.cell(cell), near) for cell in indices(targets)}

    reasoner, facts = Reasoner(clues), Facts()

    def nearest(steps: list[Step]) -> Proof | None:
        decided = [(cell, step) for step in steps for cell in step.cells if cell in distance]
        least = min((distance[cell] for cell, _ in decided), default=None)
        proofs = (Proof(position, cell, step, facts) for cell, step in decided if distance[cell] == least)
        return min(proofs, key=_effort, default=None)

    for steps in reasoner.rounds(facts):
        if proof := nearest(steps):
            if proof.technique is Technique.ONE_NUMBER:
                return _shortened(proof)
            # If the player has already flagged what two numbers prove, one number may do the rest.
            from_flags = next(reasoner.rounds(_flagged_mines(position, facts)), [])
            return nearest([step for step in from_flags if isinstance(step, OneNumber)]) or _shortened(proof)

    nearest_first = sorted(distance, key=distance.__getitem__)
    return _by_several(analysis, clues, facts, nearest_first) or _by_total(analysis, nearest_first)


def _clues_that_matter(position: Position, targets: CellSet) -> list[Clue]:
    """Leave out the finished areas, which late in a large game are nearly all of it."""
    grid, opened, covered = position.grid, position.opened, position.covered
    _, plain_mines = by_one_number(grid, opened, position.numbers, covered)
    unfinished = opened & grid.around(covered ^ plain_mines | targets)
    proving_their_mines = opened & grid.around(plain_mines & grid.around(unfinished))
    return read_clues(grid, unfinished | proving_their_mines, position.numbers, covered)


def _flagged_mines(position: Position, facts: Facts) -> Facts:
    return {cell: facts[cell] for cell in indices(position.flags) if cell in facts and facts[cell].are_mines}


def _distance(cell: Cell, near: Cell | None) -> int:
    return (cell[0] - near[0]) ** 2 + (cell[1] - near[1]) ** 2 if near else 0


def _effort(proof: Proof) -> tuple[int, int, int]:
    """Fewer steps are easier, and so is a step with a well-known name."""
    return len(proof.steps), -len(pattern_of(proof.position, proof.last) or ""), proof.index


def _shortened(proof: Proof) -> Proof:
    """An easy proof without the numbers that it can do without, so long as it gets no harder."""
    numbers = numbers_of(proof.steps)
    for spared in numbers[:-1] if 2 < len(numbers) <= _LONGEST_SHORTENED else ():
        facts: Facts = {}
        rounds = Reasoner([clue for clue in numbers if clue is not spared]).rounds(facts)
        if any(proof.index in facts for _ in rounds):
            shorter = Proof(proof.position, proof.index, facts[proof.index], facts)
            if shorter.technique is proof.technique and len(shorter.steps) <= len(proof.steps):
                return _shortened(shorter)
    return proof


def _by_several(analysis: Analysis, clues: Sequence[Clue], facts: Facts, cells: list[int]) -> Proof | None:
    open_clues = remaining(clues, facts)
    decided = _decided_without_total(open_clues, set(cells))
    candidates = [cell for cell in cells if cell in decided][:_HARD_CANDIDATES]
    if not candidates:
        return None
    pruner = Pruner()
    cores = {cell: pruner.fewest(open_clues, cell, is_mine=decided[cell]) for cell in candidates}
    cell = min(cores, key=lambda cell: len(cores[cell]))

    # Those clues lean on cells that easy steps decided. Add the numbers behind these, and prune again.
    places = {clue.at for clue in cores[cell]}
    core = [clue for clue in clues if clue.at in places]
    leaning = Step((), False, tuple(member for clue in core for member in clue.cells))
    whole = list(dict.fromkeys([*core, *numbers_of(leading_to(leaning, facts))]))
    needed = pruner.fewest(whole, cell, is_mine=decided[cell])
    return Proof(analysis.position, cell, *prove_from(needed, cell, is_mine=decided[cell]))


def _decided_without_total(clues: Sequence[Clue], cells: set[int]) -> dict[int, bool]:
    """Whether it is a mine, for each cell near `cells` that the numbers alone decide."""
    decided: dict[int, bool] = {}
    for part in split(clues):
        if any(cells.intersection(clue.cells) for clue in part) and (counted := count_again(part)):
            decided |= {cell: chance == 1 for cell, chance in certain_cells(counted).items()}
    return decided


def _by_total(analysis: Analysis, cells: list[int]) -> Proof:
    position, facts = analysis.position, Facts()
    clues = read_clues(position.grid, position.opened, position.numbers, position.covered)
    Reasoner(clues).conclude(facts)
    totals = Totals(position, clues, facts)
    plain = (totals.by_groups(cell) for cell in cells[: 2 * _HARD_CANDIDATES])
    step = next(filter(None, plain), None) or totals.by_bounds(
        cells[0], is_mine=analysis.chance_at(cells[0]) == 1
    )
    return Proof(position, step.cells[0], step, facts)

"""Finding the easiest proof."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from minewise.coach.proving.bounds import (
    TOTAL,
    AllCases,
    Bound,
    Facts,
    Link,
    Refuted,
    bounds_of,
    length_of,
    numbers_of,
    remaining,
    trusting,
)
from minewise.coach.proving.chains import STEP, Chains, shortest_chains
from minewise.coach.proving.clues import Clues, clues_of
from minewise.coach.proving.one_or_two_numbers import rounds
from minewise.coach.proving.patterns import Pattern, Shape, hardest_step, is_one_number, shape_of
from minewise.coach.proving.suppositions import Pruner, Refuter
from minewise.coach.proving.total import by_total
from minewise.rules.grid import Cell, CellSet, distance, indices
from minewise.rules.position import Position
from minewise.solver.analysis import Analysis, decided_by_numbers
from minewise.solver.frontier import Clue, read_clues, split
from minewise.solver.logic import by_one_number
from minewise.solver.techniques import Technique

_CANDIDATES = 4
"""How many cells, nearest first, are tried where each takes a search of its own."""

_MOST_CLUES_CHAINED = 200
_LONGEST_SHORTENED = 15


@dataclass(frozen=True)
class Proof:
    """Why the cell at `index` is safe, or a mine: it is one of the cells of the fact `last`."""

    position: Position
    index: int
    last: Bound
    technique: Technique

    @property
    def cell(self) -> Cell:
        return self.position.grid.cell(self.index)

    @property
    def pattern(self) -> Pattern:
        """The hardest in it."""
        return self._hardest[0]

    @property
    def shape(self) -> Shape | None:
        """Where that pattern stands, if it is a 1-1, 1-2, 1-2-1 or 1-2-2-1, reduced or not."""
        return self._hardest[1]

    @property
    def label(self) -> str:
        """Its pattern's name in a list or a table. A reduced one says what it reduces to."""
        is_reduced = self.pattern is Pattern.REDUCED
        return f"{self.shape.name}, reduced" if self.shape and is_reduced else self.pattern.label

    @cached_property
    def _hardest(self) -> tuple[Pattern, Shape | None]:
        if self.technique is Technique.MINE_COUNT:
            return Pattern.TOTAL, None
        if self.technique is Technique.SEVERAL_NUMBERS:
            supposes = any(isinstance(bound, Refuted | AllCases) for bound in bounds_of(self.last))
            return Pattern.SUPPOSITION if supposes else Pattern.CHAIN, None
        return hardest_step(self.last, clues_of(self.position))


def easiest_proof(
    analysis: Analysis, targets: CellSet, near: Cell | None = None, trusted: CellSet = 0
) -> Proof:
    """The easiest proof for any of `targets`, which `analysis` has decided. Among equals, the nearest.

    The flags in `trusted` need no proof.
    """
    return _Search(analysis, targets, near, trusted).easiest()


class _Search:
    def __init__(self, analysis: Analysis, targets: CellSet, near: Cell | None, trusted: CellSet) -> None:
        self._trusted = indices(trusted)
        self._analysis = analysis
        self._position = position = analysis.position
        self._clues = _clues_that_matter(position, targets)
        distances = {
            cell: distance(position.grid.cell(cell), near) if near else 0 for cell in indices(targets)
        }
        self._distance = dict(sorted(distances.items(), key=lambda item: item[1]))
        """For each target, nearest first."""

    def easiest(self) -> Proof:
        facts = trusting(self._trusted)
        for found in rounds(self._clues, facts):
            if proof := self._nearest(found):
                if proof.technique is Technique.ONE_NUMBER:
                    return _shortened(proof)
                # If the player has already flagged what two numbers prove, one number may do the rest.
                from_flags = next(rounds(self._clues, self._flagged(facts)), [])
                return self._nearest(filter(is_one_number, from_flags)) or _shortened(proof)
        return self._by_several(facts) or self._by_total()

    def _nearest(self, found: Iterable[Link]) -> Proof | None:
        decided = [(cell, fact) for fact in found for cell in fact.cells if cell in self._distance]
        least = min((self._distance[cell] for cell, _ in decided), default=None)
        proofs = (
            Proof(self._position, cell, fact, _easy_technique(fact))
            for cell, fact in decided
            if self._distance[cell] == least
        )
        efforts = [(effort_of(it.last, clues_of(it.position)), it) for it in proofs]
        least_effort = min((effort for effort, _ in efforts), default=None)
        easiest = (proof for effort, proof in efforts if effort == least_effort)
        # A 1-2-1 is best shown by one of its own cells, not by one that follows from its mines.
        return min(
            easiest, key=lambda it: (not (it.shape and it.index in it.shape.proved), it.index), default=None
        )

    def _shortest(self, facts: Iterable[Bound], technique: Technique) -> Proof | None:
        ranked = [
            ((length, self._distance[cell], numbers, cell), fact)
            for fact in facts
            for length, numbers in [(length_of(fact), len(numbers_of(fact)))]
            for cell in fact.cells
            if cell in self._distance
        ]
        if not ranked:
            return None
        rank, fact = min(ranked, key=lambda item: item[0])
        return Proof(self._position, rank[-1], fact, technique)

    def _flagged(self, facts: Facts) -> Facts:
        flags = indices(self._position.flags)
        return {cell: facts[cell] for cell in flags if cell in facts and facts[cell].of_mines}

    def _evident(self, facts: Facts) -> Facts:
        """The mines that need no telling: the obvious ones, and those that the player has rightly flagged."""
        obvious = {
            cell: fact for cell, fact in facts.items() if isinstance(fact, Link) and fact.is_obvious_mines
        }
        known = obvious | self._flagged(facts)
        return known | {cell: fact for fact in known.values() for cell in fact.cells if cell not in known}

    def _by_several(self, facts: Facts) -> Proof | None:
        parts = split(remaining(self._clues, facts))
        wanted = [part for part in parts if any(self._distance.keys() & clue.cells for clue in part)]
        decided = decided_by_numbers(clue for part in wanted for clue in part)
        cells = [cell for cell in self._distance if cell in decided]
        if not cells:
            return None
        known, whole = self._evident(facts), {clue.at: clue for clue in self._clues}
        open_clues = remaining(self._clues, known)
        nearby = [whole[clue.at] for clue in _parts_with(cells, open_clues)]
        if proof := self._shortest(shortest_chains(nearby, known, cells), Technique.SEVERAL_NUMBERS):
            return proof

        pruner, found = Pruner(), list[Bound]()
        for cell in cells[:_CANDIDATES]:
            core = [whole[clue.at] for clue in pruner.fewest(open_clues, cell, is_mine=decided[cell])]
            # Among so few clues, a chain may turn up that the search of them all had no budget for.
            if chains := shortest_chains(core, known, [cell]):
                return self._shortest(chains, Technique.SEVERAL_NUMBERS)
            fact = Refuter(core).prove(cell, known, is_mine=decided[cell])
            if isinstance(fact, AllCases):
                found = found or [fact]
                break
            found.append(fact)
        return self._shortest(found, Technique.SEVERAL_NUMBERS)

    def _by_total(self) -> Proof:
        position, facts = self._position, trusting(self._trusted)
        clues = read_clues(position.grid, position.opened, position.numbers, position.covered)
        list(rounds(clues, facts))
        known = self._evident(facts)
        total = Clue(TOTAL, tuple(indices(position.covered)), position.mines)
        if proof := self._shortest(self._by_counting(clues, total, known), Technique.MINE_COUNT):
            return proof
        refuter = Refuter(clues, total)
        cells = [(cell, self._analysis.chance_at(cell) == 1) for cell in islice(self._distance, _CANDIDATES)]
        refuted = filter(None, (refuter.at_once(cell, known, is_mine=is_mine) for cell, is_mine in cells))
        cell, is_mine = cells[0]
        return self._shortest(refuted, Technique.MINE_COUNT) or Proof(
            position, cell, refuter.prove(cell, known, is_mine=is_mine), Technique.MINE_COUNT
        )

    def _by_counting(self, clues: Sequence[Clue], total: Clue, known: Facts) -> list[Link]:
        """Groups that leave nothing to spare decide all the other cells, and those may decide a target."""
        chains = Chains(clues, known)
        search = chains.search()
        # First from what each number says alone, since that is the easiest to count.
        for most_cost in (2 * STEP, float("inf")):
            next((node for node in search if node.cost >= most_cost), None)
            found = []
            for of_mines in (False, True):
                rest = by_total(total, known, chains, of_mines=of_mines)
                if rest.slack:
                    continue
                if not self._distance.keys().isdisjoint(rest.cells):
                    return [rest]
                found += shortest_chains(clues, known | dict.fromkeys(rest.cells, rest), self._distance)
                for cell in islice(self._distance, _CANDIDATES):
                    spared = by_total(total, known, chains, of_mines=of_mines, sparing=[cell])
                    found += [] if spared.slack else [spared]
            if found:
                return found
        return []


def _clues_that_matter(position: Position, targets: CellSet) -> list[Clue]:
    """Those that are linked to a target by undecided cells, and those that prove their obvious mines."""
    grid, opened, covered = position.grid, position.opened, position.covered
    _, obvious_mines = by_one_number(grid, opened, position.numbers, covered)
    unfinished, linked = -1, opened & grid.around(targets)
    while linked != unfinished:
        unfinished = linked
        linked |= opened & grid.around((covered ^ obvious_mines) & grid.around(linked))
    proving_their_mines = opened & grid.around(obvious_mines & grid.around(unfinished))
    return read_clues(grid, unfinished | proving_their_mines, position.numbers, covered)


def _parts_with(cells: Sequence[int], clues: Sequence[Clue]) -> list[Clue]:
    """The clues that are linked to these cells, the earliest first, until there are enough to search."""
    part_of = {cell: part for part in split(clues) for clue in part for cell in clue.cells}
    chosen: dict[Clue, None] = {}
    for cell in cells:
        if len(chosen) < _MOST_CLUES_CHAINED:
            chosen |= dict.fromkeys(part_of[cell])
    return list(chosen)


def _easy_technique(fact: Bound) -> Technique:
    return Technique.ONE_NUMBER if all(map(is_one_number, bounds_of(fact))) else Technique.TWO_NUMBERS


def effort_of(fact: Bound, clues: Clues) -> tuple[int, bool, int]:
    """Fewer steps are easier, and so is a step with a well-known name."""
    shape = shape_of(fact, clues)
    is_in_plain_sight = shape is not None and shape.pattern is not Pattern.REDUCED
    return len(bounds_of(fact)), not is_in_plain_sight, -len(shape.numbers if shape else ())


def _shortened(proof: Proof) -> Proof:
    """An easy proof without the numbers that it can do without, so long as it gets no harder."""
    numbers = numbers_of(proof.last)
    if not 2 < len(numbers) <= _LONGEST_SHORTENED:
        return proof
    # The sum may work without them, but a reduced pattern is known by the mines that are counted off.
    counted_off = proof.shape.counted_off if proof.shape else set()
    for spared in numbers[:-1]:
        if spared.mines == len(spared.cells) and not counted_off.isdisjoint(spared.cells):
            continue
        facts = Facts()
        if any(proof.index in facts for _ in rounds([clue for clue in numbers if clue is not spared], facts)):
            last = facts[proof.index]
            if _easy_technique(last) is proof.technique and length_of(last) <= length_of(proof.last):
                return _shortened(replace(proof, last=last))
    return proof

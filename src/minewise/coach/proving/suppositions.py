"""The last resort, where no chain decides a cell.

Find the fewest numbers that do, suppose the opposite, and find a chain among them that breaks.
"""

from collections.abc import Sequence

from minewise.coach.proving.bounds import (
    AllCases,
    Bound,
    Facts,
    Refuted,
    Supposed,
    facts_on,
    length_of,
    link,
    remaining,
)
from minewise.coach.proving.chains import Chains
from minewise.coach.proving.total import by_total
from minewise.solver.counting import OverBudgetError, sweep
from minewise.solver.frontier import Clue, by_cell, split

_BUDGET = 300_000
"""Pairs of bounds that all the searches may compare, with something for each bound and clue."""

_DEEPEST = 4
_CELLS_TRIED = 8
_SWEEP_BUDGET = 1_000_000


class Pruner:
    """Finds which clues a proof can do without, within one budget."""

    def __init__(self) -> None:
        self._budget = _SWEEP_BUDGET

    def fewest(self, clues: Sequence[Clue], cell: int, *, is_mine: bool) -> list[Clue]:
        """Of clues that decide the cell, some that still do and that have none to spare."""
        denial = Clue(-1, (cell,), int(not is_mine))  # The opposite, as a clue that stands on no cell.
        nearest_first = list(split([denial, *clues])[0][1:])
        try:
            enough = 4
            while enough < len(nearest_first) and not self._refute(denial, nearest_first[:enough]):
                enough *= 2
            del nearest_first[enough:]
            for clue in nearest_first[::-1]:
                if self._refute(denial, others := [other for other in nearest_first if other is not clue]):
                    nearest_first = others
        except OverBudgetError:
            self._budget = 0  # What is left still proves the cell, if not as briefly.
        return nearest_first

    def _refute(self, denial: Clue, clues: list[Clue]) -> bool:
        swept = sweep(split([denial, *clues])[0], self._budget)
        self._budget -= swept.steps
        return not swept.arrangements


class Refuter:
    """It works within one budget. With a `total`, it may count the mines too."""

    def __init__(self, clues: Sequence[Clue], total: Clue | None = None) -> None:
        self._clues = clues
        self._total = total
        self._budget = _BUDGET

    def prove(self, cell: int, facts: Facts, *, is_mine: bool) -> Bound:
        """A fact about a cell that the clues are known to decide."""
        try:
            return self._refute(Supposed((cell,), not is_mine), facts, _DEEPEST)
        except OverBudgetError:
            numbers = {clue.at for clue in remaining(self._clues, facts)}
            clues = tuple(clue for clue in self._clues if clue.at in numbers)
            cells = self._total.cells if self._total else [cell for clue in clues for cell in clue.cells]
            return AllCases((cell,), is_mine, 0, tuple(dict.fromkeys(facts_on(cells, facts))), numbers=clues)

    def at_once(self, cell: int, facts: Facts, *, is_mine: bool) -> Refuted | None:
        """`prove`, if that takes no second supposition."""
        try:
            return self._refute(Supposed((cell,), not is_mine), facts, 1)
        except OverBudgetError:
            return None

    def _refute(self, supposed: Supposed, known: Facts, depth: int) -> Refuted:
        """Follow a supposition that is known to be false, with up to `depth` in force at a time."""
        facts = known | {supposed.cells[0]: supposed}
        while not (broken := self._contradiction(facts)):
            if depth == 1:
                raise OverBudgetError
            # All of this is false anyway, so any further supposition fails too.
            case = self._next_case(facts, depth - 1)
            facts[case.cells[0]] = case
        return Refuted(supposed.cells, not supposed.of_mines, 0, (broken,), supposed=supposed)

    def _contradiction(self, facts: Facts) -> Bound | None:
        if self._budget < 0:
            raise OverBudgetError
        for clue in self._clues:  # A number with no cell left is no part of any chain.
            if len(decided := facts_on(clue.cells, facts)) == len(clue.cells):
                surplus = sum(fact.of_mines for fact in decided) - clue.mines
                if surplus:
                    return link(clue, decided, of_mines=surplus < 0)
        chains = Chains(self._clues, facts)
        broken = next((node for node in chains.search() if node.slack < 0), None)
        self._budget -= (
            chains.spent + 10 * len(self._clues) + len(chains.found) * (100 if self._total else 10)
        )
        if broken:
            return chains.link_of(broken)
        for of_mines in (False, True):
            if self._total and (rest := by_total(self._total, facts, chains, of_mines=of_mines)).slack < 0:
                return rest
        return None

    def _next_case(self, facts: Facts, depth: int) -> Refuted:
        """The case to rule out next: one that fails at once and whose opposite does too, if there is one."""
        touching = by_cell(remaining(self._clues, facts))
        cells = sorted(touching, key=lambda cell: -len(touching[cell]))[:_CELLS_TRIED]
        if not cells:
            raise OverBudgetError
        halves = []
        for cell in cells:
            cases = [
                case for is_mine in (False, True) if (case := self.at_once(cell, facts, is_mine=is_mine))
            ]
            if len(cases) == 2:
                return min(cases, key=length_of)
            halves += cases
        return (
            min(halves, key=length_of) if halves else self._refute(Supposed((cells[0],), True), facts, depth)
        )

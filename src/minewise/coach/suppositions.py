"""Proofs from several numbers together: find the fewest that will do, then walk into a contradiction."""

from __future__ import annotations

from collections.abc import Sequence

from minewise.coach.one_or_two_numbers import Reasoner, remaining
from minewise.coach.steps import AllCases, Assumed, Facts, Step, Supposition, leading_to
from minewise.solver.counting import OverBudgetError, sweep
from minewise.solver.frontier import Clue, split

_SWEEP_BUDGET = 1_000_000
_TRIALS_BUDGET = 40_000
"""Suppositions tried, times the numbers that each has to look at."""


def supposing(cell: int, *, is_mine: bool) -> Clue:
    """A supposition as a clue that stands on no cell."""
    return Clue(-1, (cell,), int(is_mine))


class Pruner:
    """Finds which clues a proof can do without, within one budget."""

    def __init__(self) -> None:
        self._budget = _SWEEP_BUDGET

    def fewest(self, clues: Sequence[Clue], cell: int, *, is_mine: bool) -> list[Clue]:
        """Of clues that decide the cell, some that still do and that have none to spare."""
        denial = supposing(cell, is_mine=not is_mine)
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


def prove_from(clues: Sequence[Clue], cell: int, *, is_mine: bool) -> tuple[Step, Facts]:
    """The step that decides the cell from these clues alone, and the facts that it builds on."""
    reasoner = Reasoner(clues)
    facts: Facts = {}
    reasoner.conclude(facts)
    if cell in facts:
        return facts[cell], facts
    try:
        return _Walker(reasoner).refute(cell, facts, as_mine=not is_mine), facts
    except OverBudgetError:
        return AllCases((cell,), is_mine, (), tuple(clues)), {}


class _Walker:
    def __init__(self, reasoner: Reasoner) -> None:
        self._reasoner = reasoner
        self._budget = _TRIALS_BUDGET

    def refute(self, cell: int, known: Facts, *, as_mine: bool, depth: int = 0) -> Supposition:
        """Follow a supposition that is known to be false until it breaks a number."""
        if depth > 3:
            raise OverBudgetError
        facts, broken = self._follow(cell, known, as_mine=as_mine)
        while not broken:
            # Plain steps have run out. All of this is false anyway, so any further supposition fails too.
            case = self._next_case(facts, depth)
            facts[case.cells[0]] = case
            broken = self._reasoner.conclude(facts)
        return _supposition(cell, known, facts, broken)

    def _follow(self, cell: int, known: Facts, *, as_mine: bool) -> tuple[Facts, Step | None]:
        self._budget -= len(self._reasoner.clues)
        if self._budget < 0:
            raise OverBudgetError
        facts = known | {cell: Assumed((cell,), as_mine, ())}
        return facts, self._reasoner.conclude(facts)

    def _next_case(self, known: Facts, depth: int) -> Supposition:
        """The case to rule out next: one that fails at once and whose opposite does too, if there is one."""
        undecided = {cell: None for clue in remaining(self._reasoner.clues, known) for cell in clue.cells}
        failing: list[tuple[bool, int, Supposition]] = []
        reach: dict[tuple[int, bool], int] = {}
        for cell in undecided:
            cases = []
            for as_mine in (True, False):
                facts, broken = self._follow(cell, known, as_mine=as_mine)
                reach[cell, as_mine] = len(facts)
                if broken:
                    cases.append(_supposition(cell, known, facts, broken))
            if cases:
                length = sum(len(case.steps) for case in cases)
                failing.append((len(cases) < 2, length, min(cases, key=lambda case: len(case.steps))))
        if failing:
            return min(failing, key=lambda trial: trial[:2])[2]
        cell = max(undecided, key=lambda cell: reach[cell, True] * reach[cell, False])
        return self.refute(cell, known, as_mine=True, depth=depth + 1)


def _supposition(cell: int, known: Facts, facts: Facts, broken: Step) -> Supposition:
    steps = leading_to(broken, facts, skipping=[cell, *known])
    needs = {need: None for step in steps for need in step.needs if need in known}
    return Supposition((cell,), not facts[cell].are_mines, tuple(needs), tuple(steps))

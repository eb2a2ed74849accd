"""Reasoning from one number or two, as a person does it, keeping the reason for each cell."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from minewise.coach.steps import Facts, OneNumber, Step, TwoNumbers
from minewise.solver.frontier import Clue, by_cell


class Reasoner:
    def __init__(self, clues: Sequence[Clue]) -> None:
        self.clues = clues
        self.touching = by_cell(clues)

    def rounds(self, facts: Facts) -> Iterator[list[Step]]:
        """Add to `facts` round by round, using two numbers only when one number finds nothing.

        Each round's steps are yielded. A contradiction is a round of its own, and the last.
        """
        for_one = for_two = dict.fromkeys(self.clues)  # The clues that may have something new to say.
        while True:
            steps: list[Step] = [found for clue in for_one if (found := _one_number(clue, facts))]
            if not steps:
                steps, for_two = list(self._pair_steps(for_two, facts)), {}
            if not steps:
                return
            # A cell is credited to the step that assumes least and decides most, which keeps proofs short.
            steps.sort(key=lambda step: (bool(step.cells), len(step.needs), -len(step.cells)))
            if not steps[0].cells:
                yield steps[:1]
                return
            for step in steps:
                for cell in step.cells:
                    facts.setdefault(cell, step)
            for_one = {clue: None for step in steps for cell in step.cells for clue in self.touching[cell]}
            for_two = for_two | for_one
            yield steps

    def conclude(self, facts: Facts) -> Step | None:
        """Add all that follows to `facts`, and return the contradiction if there is one."""
        return next((steps[0] for steps in self.rounds(facts) if not steps[0].cells), None)

    def _pair_steps(self, clues: Iterable[Clue], facts: Facts) -> Iterator[Step]:
        pairs = {
            pair: None
            for clue in clues
            for cell in clue.cells
            if cell not in facts
            for other in self.touching[cell]
            if other is not clue
            for pair in ((clue, other), (other, clue))
        }
        for needy, limited in pairs:
            yield from _two_numbers(needy, limited, facts)


def remaining(clues: Iterable[Clue], facts: Facts) -> list[Clue]:
    """The clues with their decided cells taken out. Those with no cell left are dropped."""
    return [
        Clue(clue.at, unknown, clue.mines - len(_decided(clue.cells, facts, as_mines=True)))
        for clue in clues
        if (unknown := _undecided(clue.cells, facts))
    ]


def _decided(cells: Iterable[int], facts: Facts, *, as_mines: bool) -> tuple[int, ...]:
    return tuple([cell for cell in cells if cell in facts and facts[cell].are_mines == as_mines])


def _undecided(cells: Iterable[int], facts: Facts) -> tuple[int, ...]:
    return tuple([cell for cell in cells if cell not in facts])


def _one_number(clue: Clue, facts: Facts) -> OneNumber | None:
    mines, unknown = _decided(clue.cells, facts, as_mines=True), _undecided(clue.cells, facts)
    if len(mines) > clue.mines:
        return OneNumber((), False, mines[: clue.mines + 1], clue)
    if unknown and len(mines) == clue.mines:
        return OneNumber(unknown, False, mines, clue)
    room = len(mines) + len(unknown)
    if room < clue.mines or (unknown and room == clue.mines):
        safe = _decided(clue.cells, facts, as_mines=False)
        return OneNumber(unknown if room == clue.mines else (), True, safe, clue)
    return None


def _two_numbers(needy: Clue, limited: Clue, facts: Facts) -> Iterator[TwoNumbers]:
    own = [cell for cell in needy.cells if cell not in limited.cells]
    others = [cell for cell in limited.cells if cell not in needy.cells]
    ruled_out, found = _decided(own, facts, as_mines=False), _decided(others, facts, as_mines=True)
    at_least, at_most = needy.mines - len(own) + len(ruled_out), limited.mines - len(found)
    if at_least < at_most:
        return
    shared = tuple(cell for cell in needy.cells if cell in limited.cells)
    spare = tuple(cell for cell in own if cell not in ruled_out)
    argument = ruled_out + found, needy, limited, shared, spare, found
    if at_least > at_most:
        yield TwoNumbers((), False, *argument)
        return
    if safe := _undecided(others, facts):
        yield TwoNumbers(safe, False, *argument)
    if mines := _undecided(spare, facts):
        yield TwoNumbers(mines, True, *argument)

"""The pattern that each move of a game took, found from the numbers near it.

The mines that the player has rightly flagged count as known, so a chord after a 1-2 is only one number.
"""

from heapq import nlargest

from minewise.coach.proving.bounds import bounds_of, is_trusted, remaining, trusting
from minewise.coach.proving.chains import shortest_chains
from minewise.coach.proving.clues import Clues
from minewise.coach.proving.one_or_two_numbers import rounds
from minewise.coach.proving.patterns import Pattern, hardest_step
from minewise.coach.proving.proofs import Proof, easiest_proof, effort_of
from minewise.dealing.grading import points
from minewise.rules.grid import Cell, CellSet, indices, only
from minewise.rules.layout import Layout
from minewise.rules.moves import Effect, Outcome
from minewise.rules.position import Position
from minewise.solver.analysis import Analysis, analyse, decided_by_numbers
from minewise.solver.frontier import Clue
from minewise.solver.logic import by_one_number
from minewise.solver.techniques import Technique

_CLUES_READ = (10, 60)
"""The nearest few nearly always do."""
_POINTS_PROVED = 10


def proof_for_player(analysis: Analysis, targets: CellSet, near: Cell) -> Proof:
    """The easiest proof of any of `targets`, which takes the player's provable flags as known."""
    position = analysis.position
    _, obvious = by_one_number(position.grid, position.opened, position.numbers, position.covered)
    return easiest_proof(
        analysis, targets, near, position.flags & analysis.proved_mines & ~obvious & ~targets
    )


def whole_technique(proof: Proof) -> Technique:
    """What such a proof's cell takes if the flags have to be proved too."""
    if not any(map(is_trusted, bounds_of(proof.last))):
        return proof.technique
    return easiest_proof(analyse(proof.position), only(proof.index)).technique


def hardest_needed(layout: Layout, first: Cell) -> Pattern | None:
    """For one who plays on from that cell by the easiest means. None if it comes to a guess."""
    grid, order = layout.grid, list(Technique)
    played = points(grid, layout.mines, grid.only(first), grid.all ^ grid.only(first))
    hard = nlargest(_POINTS_PROVED, played, key=lambda point: order.index(point.technique))
    if hard and hard[0].technique is Technique.GUESS:
        return None
    patterns = [
        easiest_proof(analyse(layout.position(point.opened)), point.safe).pattern
        for point in hard
        if point.technique is hard[0].technique is not Technique.ONE_NUMBER
    ]
    return max(patterns, key=lambda pattern: pattern.hardness, default=Pattern.ONE_NUMBER)


class PatternFinder:
    """It follows a game from `position` on. Cells are indices."""

    def __init__(self, position: Position, layout: Layout) -> None:
        self._clues = Clues(position)
        self._numbers = layout.number_at
        self._flags = set(indices(position.flags))
        self._obvious: set[int] = set()

    def follow(self, outcome: Outcome) -> None:
        for index in outcome.opened:
            self._clues.see(index, self._numbers[index] or 0)
        if outcome.effect in (Effect.FLAGGED, Effect.UNFLAGGED):
            self._flags ^= {self._clues.grid.index(outcome.move.cell)}

    def pattern_of(self, cell: int) -> Pattern | None:
        """The easiest that decides a covered cell. None if the numbers near it do not."""
        touching = self._clues.touching(cell)
        if self._is_known(cell) or any(sum(map(self._is_known, it.cells)) == it.mines for it in touching):
            return Pattern.ONE_NUMBER
        for most in _CLUES_READ:
            clues = self._linked(touching, most)
            known = trusting(filter(self._is_known, {near for clue in clues for near in clue.cells}))
            facts = dict(known)
            for found in rounds(clues, facts):
                if deciding := [fact for fact in found if cell in fact.cells]:
                    easiest = min(deciding, key=lambda fact: effort_of(fact, self._clues))
                    return hardest_step(easiest, self._clues)[0]
            if len(clues) < most:
                break
        if cell not in decided_by_numbers(remaining(clues, facts)):
            return None
        return Pattern.CHAIN if shortest_chains(clues, known, [cell]) else Pattern.SUPPOSITION

    def _linked(self, first: list[Clue], most: int) -> list[Clue]:
        """These clues and those that share undecided cells with them, the nearest first."""
        clues, seen = list(first), set[int]()
        for clue in clues:
            for cell in clue.cells:
                if len(clues) < most and cell not in seen and not self._is_known(cell):
                    seen.add(cell)
                    clues += [other for other in self._clues.touching(cell) if other not in clues]
        return clues

    def _is_known(self, cell: int) -> bool:
        if self._numbers[cell] is not None:
            return False
        if cell in self._flags or cell in self._obvious:
            return True
        if is_obvious := self._clues.is_obvious_mine(cell):
            self._obvious.add(cell)
        return is_obvious

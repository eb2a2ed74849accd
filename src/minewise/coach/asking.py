"""The answer about one cell that the player chooses."""

from typing import NamedTuple

from minewise.coach.highlights import Highlight, Role
from minewise.coach.phrases import Namer, claim_of
from minewise.coach.proving.patterns import Pattern
from minewise.coach.proving.proofs import easiest_proof
from minewise.coach.telling.explanation import Explanation, Step
from minewise.coach.walkthrough import Walkthrough, naming
from minewise.guessing.guess import best_guess
from minewise.rules.grid import Cell, CellSet
from minewise.solver.analysis import Analysis
from minewise.words import percent


class About(NamedTuple):
    cell: Cell
    chance: float | None
    """None if it is open."""
    pattern: Pattern | None
    text: str
    steps: list[Step]
    """The proof. A cell that is not certain has none."""
    walkthrough: Walkthrough


def about(
    analysis: Analysis, cell: Cell, name: Namer, trusted: CellSet = 0, best: Cell | None = None
) -> About:
    """The proof that it is safe or a mine, or else its risk, and the cell to play instead.

    The flags in `trusted` need no proof. Where the mine total is not known, the caller says which is `best`.
    """
    position, chance = analysis.position, analysis.chance(cell)
    if chance is None:
        text = f"{name(cell)} is open already. Ask about a covered cell."
        return About(cell, None, None, text, [], Walkthrough([naming(text, {}, name)], cell))
    if chance not in (0, 1):
        text, sketch = _beside_the_best(analysis, cell, best or _best(analysis, cell), name)
        return About(cell, chance, None, text, [], Walkthrough([naming(text, sketch, name, [cell])], cell))
    explanation = Explanation(easiest_proof(analysis, position.grid.only(cell), cell, trusted), name)
    claim = claim_of(explanation.proof, name)
    page = naming(f"{claim}, for certain.", {cell: Highlight(Role.MINE if chance else Role.SAFE)}, name)
    text = " ".join([f"{claim}.", *(step.text for step in explanation.steps)])
    told = Walkthrough([page], cell, explanation, claim)
    told.turn(1)
    return About(cell, chance, told.pattern, text, explanation.steps, told)


def _best(analysis: Analysis, near: Cell) -> Cell:
    if analysis.proved_safe:
        return easiest_proof(analysis, analysis.proved_safe, near).cell
    return best_guess(analysis).cell


def _beside_the_best(
    analysis: Analysis, cell: Cell, best: Cell, name: Namer
) -> tuple[str, dict[Cell, Highlight]]:
    def risk(of: Cell) -> str:
        return f"{'' if analysis.exact else 'about '}{percent(analysis.chance(of) or 0)}"

    text = f"{name(cell)} could be either. Its risk is {risk(cell)}."
    if analysis.chance(best) == 0:
        return f"{text} There is no need to guess: {name(best)} is safe.", {best: Highlight(Role.SAFE)}
    if best == cell:
        return f"{text} No cell is sure to be safe, and this is the best guess.", {}
    text += f" No cell is sure to be safe. The best guess is {name(best)}, at {risk(best)}."
    return text, {best: Highlight(Role.BETTER)}

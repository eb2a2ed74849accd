"""Hints: what to play next, told a little more each time it is asked for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import isclose
from typing import Literal, NamedTuple

from minewise.coach.highlights import Highlight, Phrase, Role
from minewise.coach.phrases import Namer, in_words, spelt
from minewise.coach.proving.bounds import numbers_in
from minewise.coach.proving.patterns import Pattern
from minewise.coach.proving.proofs import Proof, easiest_proof
from minewise.coach.telling.explanation import Explanation, Step
from minewise.coach.telling.sentences import in_a_list, join
from minewise.coach.walkthrough import Page, Walkthrough
from minewise.guessing.endgame import is_endgame
from minewise.guessing.guess import best_guess, win_chances
from minewise.rules.grid import Cell, CellSet, coordinates, indices
from minewise.rules.position import Position, check_cell
from minewise.solver.analysis import Analysis, analyse
from minewise.solver.techniques import Technique
from minewise.words import percent

_MOST_NUMBERS_NAMED = 6

_HOW = {
    Pattern.ONE_NUMBER: "reading one number at a time",
    Pattern.OVERLAP: "comparing two numbers that overlap",
    Pattern.CHAIN: "following a chain of several numbers",
    Pattern.SUPPOSITION: "supposing that it is a mine, and following several numbers from there",
    Pattern.TOTAL: "counting against the mine total",
}


@dataclass(frozen=True)
class Hint:
    """The cell to reveal next, and why."""

    kind: Literal["safe", "guess"]
    cell: Cell
    technique: Technique
    text: str
    clues: list[Cell]
    """The open numbers that the whole proof rests on."""
    uses_mine_count: bool
    wrong_flags: list[Cell]
    """The flags that stand on provably safe cells. If there are any, the hint is about one of them."""
    steps: list[Step] = field(default_factory=list)
    """The proof. A guess has none."""
    pattern: Pattern | None = None
    """The hardest in the proof. A guess has none."""


class ToldHint(NamedTuple):
    """As programs get it, and as a player reads it."""

    hint: Hint | None
    """None if nothing is left to reveal."""
    walkthrough: Walkthrough


def hint(position: Position, near: Cell | None = None) -> Hint | None:
    """The easiest safe cell and its proof, or else the best guess. None if nothing is left to reveal.

    Among equally easy cells, the one nearest to `near` is chosen.
    """
    analysis = analyse(position)
    return next_hint(analysis, None if near is None else check_cell(position.grid, near), coordinates).hint


def next_hint(analysis: Analysis, near: Cell | None, name: Namer, *, forgives: bool = False) -> ToldHint:
    """With `forgives`, the game's rule makes a forced guess safe."""
    if analysis.proved_safe:
        return safe_hint(analysis, analysis.proved_safe, near, name)
    if analysis.proved_mines == analysis.position.covered:
        return ToldHint(None, remark("Nothing is left to reveal."))
    guess = best_guess(analysis)
    if analysis.exact:
        text = f"No cell is provably safe, so a guess is needed. The best is {name(guess.cell)}"
        if forgives:
            text += ", and this game's rule makes it safe."
        else:
            text += f" ({percent(guess.chance)} chance of a mine). {guess.reason.words}"
            text = f"{text} {beside_the_safest(analysis, guess.cell, name)}".rstrip()
        if analysis.position.is_flagged(guess.cell):
            text += " Take your flag off it first."
    else:
        text = "No safe cell was found. This position is too tangled to work out in full."
    return ToldHint(guess_hint(guess.cell, text), remark(text, guess.cell if analysis.exact else None))


def guess_hint(cell: Cell, text: str) -> Hint:
    return Hint("guess", cell, Technique.GUESS, text, [], False, [])


def remark(text: str, cell: Cell | None = None) -> Walkthrough:
    """A hint that has no proof."""
    return Walkthrough([Page([Phrase(text)], focus=[cell] if cell else [])], cell)


def safe_hint(
    analysis: Analysis, safe: CellSet, near: Cell | None, name: Namer, trusted: CellSet = 0
) -> ToldHint:
    """For one of some cells that are proved `safe`."""
    position = analysis.position
    wrong = position.flags & safe
    proof = easiest_proof(analysis, wrong or safe, near, trusted)
    explanation = Explanation(proof, name)
    if wrong:
        count = wrong.bit_count()
        whether = f"{spelt(count).capitalize()} of your flags {'is' if count == 1 else 'are'} provably wrong."
        claim = f"The flag at {name(proof.cell)} is wrong"
    else:
        whether = f"There is a safe cell. You can find it by {_how(explanation)}."
        claim = f"{name(proof.cell)} is safe"
    found = Hint(
        "safe",
        proof.cell,
        proof.technique,
        " ".join([f"{claim}.", *(step.text for step in explanation.steps)]),
        sorted({clue for step in explanation.steps for clue in step.clues}),
        proof.technique is Technique.MINE_COUNT,
        position.grid.cells(wrong),
        explanation.steps,
        proof.pattern,
    )
    return ToldHint(
        found, Walkthrough([Page([Phrase(whether)]), _where(explanation)], proof.cell, explanation, claim)
    )


def where_to_look(proof: Proof, name: Namer) -> Page:
    """The first two parts of a hint in one, for any proof."""
    explanation = Explanation(proof, name)
    what = "mine" if proof.last.of_mines else "safe cell"
    where, how = _where(explanation), f"There is a {what}. You can find it by {_how(explanation)}. "
    return where._replace(words=[Phrase(how), *where.words])


def _how(explanation: Explanation) -> str:
    """What the player has left to do, given the mines that they have flagged."""
    proof = explanation.proof
    if proof.technique is Technique.TWO_NUMBERS and all(line.is_fact for line in explanation.lines):
        return _HOW[Pattern.ONE_NUMBER]
    return _HOW.get(proof.pattern) or f"spotting {in_words(proof.pattern, proof.shape)}"


def _where(explanation: Explanation) -> Page:
    """The numbers that the argument reads. Those that only show obvious mines would hide them."""
    grid, lit = explanation.proof.position.grid, Highlight(Role.NUMBER)
    read = [clue for line in explanation.lines for clue in numbers_in(line.bound)]
    if (shape := explanation.proof.shape) and set(shape.numbers[:2]) <= set(read):
        read = [*sorted(shape.numbers), *read]
    clues = {grid.cell(clue.at): clue.mines for clue in read}
    numbers = [[Phrase(f"the {shown} at {explanation.name(cell)}", lit)] for cell, shown in clues.items()]
    if len(numbers) > _MOST_NUMBERS_NAMED:
        numbers[_MOST_NUMBERS_NAMED - 1 :] = [
            [Phrase(f"{len(numbers) - _MOST_NUMBERS_NAMED + 1} more numbers", lit)]
        ]
    if explanation.proof.technique is Technique.MINE_COUNT:
        then = join(", then look at ", in_a_list(numbers)) if numbers else []
        words = join("Count the mines that are left", then, ".")
    else:
        has_obvious_mines = len(explanation.told) > len(explanation.lines)
        words = join(
            "Look at ", in_a_list(numbers), ", and the obvious mines nearby" if has_obvious_mines else "", "."
        )
    return Page(words, dict.fromkeys(clues, lit), list(clues))


def beside_the_safest(analysis: Analysis, best: Cell, name: Namer) -> str:
    """What the best guess wins, and what the safest of the others would. Nothing if that is not known."""
    if not is_endgame(analysis):
        return ""
    grid = analysis.position.grid
    others = sorted({*analysis.frontier, *indices(analysis.interior)} - {grid.index(best)})
    other = grid.cell(min(others, key=analysis.chance_at))
    return compared(analysis, win_chances(analysis, best, [other]), best, other, name)


def compared(
    analysis: Analysis, wins: Mapping[Cell, float], best: Cell, other: Cell, name: Namer, whose: str = ""
) -> str:
    """'With perfect play B2 wins 46%; your A1, though safer, wins 44%.'"""
    if best not in wins:
        return ""
    if other not in wins:
        return f"With perfect play {name(best)} wins {percent(wins[best])}."
    if wins[other] == wins[best]:
        if whose:
            return (
                f"With perfect play {whose}{name(other)} wins {percent(wins[other])}, and no cell wins more."
            )
        return f"With perfect play {name(best)} wins {percent(wins[best])}, and so does {name(other)}."
    figures = [percent(wins[cell]) for cell in (best, other)]
    if figures[0] == figures[1]:
        figures = [f"{wins[cell]:.2%}" for cell in (best, other)]
    risk, its_risk = analysis.chance(best) or 0, analysis.chance(other) or 0
    though = ", though as safe," if isclose(risk, its_risk) else ", though safer," if its_risk < risk else ""
    return (
        f"With perfect play {name(best)} wins {figures[0]}; {whose}{name(other)}{though} wins {figures[1]}."
    )

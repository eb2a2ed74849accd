"""Hints: what to play next, told a little more each time it is asked for."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import Literal, NamedTuple

from minewise.coach.narration import narrate
from minewise.coach.phrases import TECHNIQUES, Namer, listed, percent, spelt
from minewise.coach.proofs import Proof, easiest_proof
from minewise.coach.steps import MineTotal, Technique, numbers_of, technique_of
from minewise.guessing.guess import best_guess
from minewise.rules.grid import Cell, coordinates
from minewise.rules.position import Position, check_cell
from minewise.solver.analysis import Analysis, analyse

_MOST_NUMBERS_NAMED = 6


class Stage(NamedTuple):
    """Something to say, and what to light up on the board while it is said."""

    text: str
    highlights: frozenset[Cell] = frozenset()
    cell: Cell | None = None
    """The cell that it names to play."""
    has_more: bool = False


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


class Advice(NamedTuple):
    hint: Hint
    stages: list[Stage]


def hint(position: Position, near: Cell | None = None) -> Hint | None:
    """The easiest safe cell and its proof, or else the best guess. None if nothing is left to reveal.

    Among equally easy cells, the one nearest to `near` is chosen.
    """
    advice = advise(analyse(position), None if near is None else check_cell(position.grid, near), coordinates)
    return advice.hint if advice else None


def stages_of(position: Position, near: Cell | None, name: Namer) -> Iterator[Stage]:
    """A hint's stages in turn, and then its last without end. Nothing is worked out until the first."""
    advice = advise(analyse(position), near, name)
    stages = advice.stages if advice else [Stage("Nothing is left to reveal.")]
    yield from stages
    yield from repeat(stages[-1])


def advise(analysis: Analysis, near: Cell | None, name: Namer) -> Advice | None:
    if analysis.proved_safe:
        return _safe_advice(analysis, near, name)
    if analysis.proved_mines == analysis.position.covered:
        return None
    guess = best_guess(analysis)
    if analysis.exact:
        text = (
            f"No cell is provably safe, so a guess is needed. The best is {name(guess.cell)} "
            f"({percent(guess.chance)} chance of a mine). {guess.reason.words}"
        )
        if analysis.position.is_flagged(guess.cell):
            text += " Take your flag off it first."
        stage = Stage(text, cell=guess.cell)
    else:
        stage = Stage("No safe cell was found. This position is too tangled to work out in full.")
    return Advice(Hint("guess", guess.cell, Technique.GUESS, stage.text, [], False, []), [stage])


def explanation(proof: Proof, name: Namer, headline: str) -> Stage:
    """The whole proof, after a headline that says what it proves."""
    return Stage(f"{headline} {narrate(proof, name)}", _highlights(proof), proof.cell)


def _safe_advice(analysis: Analysis, near: Cell | None, name: Namer) -> Advice:
    position = analysis.position
    wrong = position.flags & analysis.proved_safe
    proof = easiest_proof(analysis, wrong or analysis.proved_safe, near)
    if wrong:
        count = wrong.bit_count()
        whether = f"{spelt(count).capitalize()} of your flags {'is' if count == 1 else 'are'} provably wrong."
        headline = f"The flag at {name(proof.cell)} is wrong."
    else:
        whether = f"There is a safe cell, and it takes {TECHNIQUES[technique_of(proof.shown_steps)]} to find."
        headline = f"{name(proof.cell)} is safe."
    why = explanation(proof, name, headline)
    by_total = proof.technique is Technique.MINE_COUNT
    found = Hint(
        "safe", proof.cell, proof.technique, why.text, proof.clues, by_total, position.grid.cells(wrong)
    )
    return Advice(
        found, [Stage(whether, has_more=True), Stage(_where(proof, name), why.highlights, has_more=True), why]
    )


def _where(proof: Proof, name: Namer) -> str:
    grid = proof.position.grid
    numbers = [f"the {clue.mines} at {name(grid.cell(clue.at))}" for clue in numbers_of(proof.shown_steps)]
    if len(numbers) > _MOST_NUMBERS_NAMED:
        numbers[_MOST_NUMBERS_NAMED - 1 :] = [f"{len(numbers) - _MOST_NUMBERS_NAMED + 1} more numbers"]
    if isinstance(proof.last, MineTotal):
        return "Count the mines that are left" + (f", then look at {listed(numbers)}." if numbers else ".")
    return f"Look at {listed(numbers)}."


def _highlights(proof: Proof) -> frozenset[Cell]:
    places = [clue.at for clue in numbers_of(proof.shown_steps)]
    if isinstance(proof.last, MineTotal):
        places += [cell for group in proof.last.groups for cell in group.cells]
    return frozenset(map(proof.position.grid.cell, places))

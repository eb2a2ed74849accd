"""Judging each move on the position before it, never by how it turned out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from minewise.coach.proofs import Proof, easiest_proof
from minewise.rules.game import Action, Game, Move
from minewise.rules.grid import Cell, CellSet, indices
from minewise.rules.layout import Layout
from minewise.solver.analysis import Analysis, analyse
from minewise.solver.guess import best_guess
from minewise.solver.logic import deduce
from minewise.solver.tosses import coin_tosses

_NEARLY_AS_SAFE = 0.05 + 1e-9


class Verdict(StrEnum):
    OPENING = "opening"
    PROVED = "proved"
    WRONG_FLAG = "wrong-flag"
    BLUNDER = "blunder"
    UNKNOWN = "unknown"
    FORCED_GUESS = "forced-guess"
    NEEDLESS_GUESS = "needless-guess"
    POOR_GUESS = "poor-guess"


MISTAKES = (Verdict.WRONG_FLAG, Verdict.BLUNDER, Verdict.NEEDLESS_GUESS, Verdict.POOR_GUESS)


class Judgement(NamedTuple):
    """A move, and what can be said of it. A flag has no verdict."""

    move: Move
    verdict: Verdict | None = None
    chance: float | None = None
    riskiest: Cell | None = None
    """The cell that the move is judged by: its own, or a chord's riskiest."""
    missed: Proof | None = None
    """For a mistake: why the flag was wrong, why the cell was a mine, or why another was safe."""
    better: Cell | None = None
    """For a mistake: the move that was there to find, which has `better_chance`."""
    better_chance: float = 0.0
    is_coin_toss: bool = False

    @property
    def is_turning_point(self) -> bool:
        """Whether the move took a risk."""
        return self.verdict not in (None, Verdict.OPENING, Verdict.PROVED)


def review(layout: Layout, moves: Sequence[Move]) -> Iterator[Judgement]:
    """A judgement for each move. The layout only replays the game: moves are judged from positions."""
    game = Game.on(layout)
    proved: CellSet = 0  # A cell that was safe stays safe, so most moves need no solver.
    for move in moves:
        if move.action is Action.FLAG:
            yield Judgement(move)
        elif game.first is None:
            yield Judgement(move, Verdict.OPENING, layout.size.mines / layout.size.area, move.cell)
        else:
            targets = game.targets(move)
            if targets & ~proved:
                proved |= deduce(game.position).safe
            if targets & ~proved:
                analysis = analyse(game.position)
                proved |= analysis.proved_safe
            if targets & ~proved:
                yield _judge_risk(game, move, analysis)
            else:
                yield Judgement(move, Verdict.PROVED, 0.0, move.cell)
        game.play(move)


def _judge_risk(game: Game, move: Move, analysis: Analysis) -> Judgement:
    grid = game.grid
    riskiest = max(indices(game.targets(move)), key=analysis.chance_at)
    cell, chance = grid.cell(riskiest), analysis.chance_at(riskiest)
    judged = Judgement(move, Verdict.FORCED_GUESS, chance, cell)

    if move.action is Action.CHORD and (wrong := game.flags_around(move.cell) & analysis.proved_safe):
        proof = easiest_proof(analysis, wrong, move.cell)
        return judged._replace(verdict=Verdict.WRONG_FLAG, missed=proof, better=proof.cell)
    if chance == 1:
        safe = easiest_proof(analysis, analysis.proved_safe, cell).cell if analysis.proved_safe else None
        proof = easiest_proof(analysis, grid.only(cell), cell)
        return judged._replace(verdict=Verdict.BLUNDER, missed=proof, better=safe)
    if not analysis.exact:
        return judged._replace(verdict=Verdict.UNKNOWN)
    if grid.holds(coin_tosses(analysis), cell):
        return judged._replace(is_coin_toss=True)
    if analysis.proved_safe:
        proof = easiest_proof(analysis, analysis.proved_safe, cell)
        return judged._replace(verdict=Verdict.NEEDLESS_GUESS, missed=proof, better=proof.cell)

    safest = min([*analysis.frontier, *indices(analysis.interior)[:1]], key=analysis.chance_at)
    if chance <= analysis.chance_at(safest) + _NEARLY_AS_SAFE or cell == (best := best_guess(analysis)).cell:
        return judged
    # The best guess is not always the safest, and only a safer cell makes a reproach.
    better = grid.index(best.cell) if best.chance < chance - _NEARLY_AS_SAFE else safest
    return judged._replace(
        verdict=Verdict.POOR_GUESS, better=grid.cell(better), better_chance=analysis.chance_at(better)
    )

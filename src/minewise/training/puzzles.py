"""Positions to drill: made fresh for a technique, or taken from just before a mistake."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

from minewise.coach.proving.proofs import easiest_proof
from minewise.coach.review import safe_near
from minewise.dealing.deals import Deal, deal_layout
from minewise.dealing.grading import points
from minewise.dealing.scatter import below
from minewise.rules.game import Game
from minewise.rules.grid import CellSet
from minewise.rules.replay import Replay
from minewise.rules.size import Size
from minewise.solver.analysis import analyse
from minewise.solver.logic import by_one_number
from minewise.solver.techniques import Technique
from minewise.training.boards import Drawing, around, drawing_of, game_from, turned

DRILLED = [technique for technique in Technique if technique is not Technique.GUESS]

_SIZE = Size(9, 12, 21)
_MOST_SAFE_SHARE = 0.3
"""Of the cells that are in question. With more, a blind choice would often be right."""


class Puzzle(NamedTuple):
    drawing: Drawing
    technique: Technique
    """The easiest that finds a safe cell."""
    game_id: int | None = None
    mistake: str | None = None
    is_far: bool = False

    def start(self) -> Game:
        return game_from(self.drawing)


def fresh_puzzle(technique: Technique, rng: Random) -> Puzzle:
    """A point of a real game at which this is the easiest technique. The plain mines are flagged for it."""
    grid = _SIZE.grid
    while True:
        first = below(_SIZE.rows, rng), below(_SIZE.cols, rng)
        layout, start = deal_layout(_SIZE, Deal.OPENING, first, rng), grid.only(first)
        played = points(grid, layout.mines, start, grid.all ^ start)
        stops = [
            point.opened
            for point in played
            if point.technique is technique and layout.opened_by(point.opened) == point.opened
        ]
        if not stops:
            continue
        position = layout.position(stops[below(len(stops), rng)])
        plain: CellSet = by_one_number(grid, position.opened, position.numbers, position.covered)[1]
        flags = 0 if technique is Technique.ONE_NUMBER else plain
        analysis = analyse(position)
        in_question = position.covered & ~flags
        if technique is not Technique.MINE_COUNT:
            in_question &= grid.around(position.opened)
        is_fair = analysis.proved_safe.bit_count() <= _MOST_SAFE_SHARE * in_question.bit_count()
        if is_fair and easiest_proof(analysis, analysis.proved_safe).technique is technique:
            return Puzzle(drawing_of(layout, position.opened, flags), technique)


def puzzle_before(replay: Replay, step: int, rng: Random) -> Puzzle | None:
    """The position before that step, turned. None if it had no safe cell to find.

    Only the player's provable flags stay, since a wrong one would hide an answer.
    """
    position = replay.position_before(step)
    analysis = analyse(position)
    if not analysis.proved_safe:
        return None
    played = replay.outcomes[step].move.cell
    missed = easiest_proof(analysis, safe_near(analysis, played) or analysis.proved_safe, played)
    drawing = drawing_of(replay.layout, position.opened, position.flags & analysis.proved_mines)
    piece = turned(around(drawing, missed.cell), rng)
    if not any("*" in line or "F" in line for line in piece):
        return None
    game = game_from(piece)
    analysis = analyse(game.position)
    if game.is_over or not analysis.proved_safe:  # Cutting a large board down can do that.
        return None
    return Puzzle(piece, easiest_proof(analysis, analysis.proved_safe).technique)

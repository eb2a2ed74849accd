"""One board, played by several ways of guessing, and scored in three ways that have the same mean."""

from collections.abc import Callable, Sequence
from time import process_time
from typing import NamedTuple

from benchmarks.reprieves import can_reprieve, reprieve
from minewise.rules.grid import Cell, CellSet
from minewise.rules.layout import Layout
from minewise.rules.position import Position
from minewise.solver.analysis import Analysis, analyse
from minewise.solver.logic import deduce

Player = Callable[[Analysis], Cell]
"""Names a cell where none is provably safe."""


class Estimates(NamedTuple):
    """Each has the chance to win as its mean, and each has less luck in it than the one before."""

    plain: float
    """1 for a win, and 0 for a loss."""
    controlled: float
    """That, less the luck of each guess: whether it was safe, against its chance to be. A control variate."""
    reprieved: float
    """The product of the guesses' safeties, when the game goes on after each mine."""


class Effort(NamedTuple):
    """Of the game up to its first mine. Times are CPU time, and a move's includes analysing its position."""

    seconds: float
    slowest_move: float
    guess_seconds: list[float]


def play_board(
    layout: Layout, first: Cell, players: Sequence[Player], name: str
) -> tuple[list[Estimates], Effort]:
    """Each player's score, and the first's effort. `name` seeds the reprieves, which all players share."""
    # Players meet many of the same positions. The first finds none of them done, so its times are true.
    proofs: dict[Position, CellSet | Analysis] = {}
    played = [_play(layout, first, player, name, proofs) for player in players]
    return [score for score, _ in played], played[0][1]


def _play(
    layout: Layout, first: Cell, player: Player, name: str, proofs: dict[Position, CellSet | Analysis]
) -> tuple[Estimates, Effort]:
    grid = layout.grid
    reprieves, luck, safeties = 0, 0.0, 1.0
    moves, guesses = [0.0], []
    before = process_time()
    opened = layout.opened_by(grid.only(first))
    while opened != layout.safe and safeties:
        position = layout.position(opened)
        if position not in proofs:
            proofs[position] = deduce(position).safe or (found := analyse(position)).proved_safe or found
        analysis = proofs[position]
        cell = player(analysis) if isinstance(analysis, Analysis) else None
        if not reprieves:
            now = process_time()
            moves.append(now - before)
            guesses += [now - before] if cell else []
            before = now
        if cell:
            safety, is_safe = 1 - analysis.chance(cell), not layout.is_mine(cell)
            if not reprieves and analysis.exact:
                luck += _stake(analysis) * (is_safe - safety)
            reprieves += not is_safe
            if not can_reprieve(analysis):
                safety = is_safe  # The risk is really run, so it must not be counted as well.
            elif not is_safe:
                layout = reprieve(analysis, layout, grid.index(cell), f"{name} reprieve {reprieves}")
            safeties *= safety
            before = process_time()  # Scoring is no part of the bot's time.
        opened |= layout.opened_by(grid.only(cell) if cell else analysis)
    won = float(not reprieves)
    return Estimates(won, won - luck, safeties), Effort(sum(moves), max(moves), guesses)


def _stake(analysis: Analysis) -> float:
    """Roughly, the chance to win if this guess is safe. Any figure keeps the mean; a good one cuts luck."""
    return 0.5 + 1 / analysis.layouts

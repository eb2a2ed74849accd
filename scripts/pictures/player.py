"""A scripted player, who takes longer over harder patterns, and now and then misreads one."""

from datetime import datetime
from random import Random

from minewise import hint
from minewise.dealing.deals import Deal, deal_layout
from minewise.rules.game import Game
from minewise.rules.grid import Cell, distance
from minewise.rules.mouse import Click, ClickKind
from minewise.rules.moves import Action, Move
from minewise.rules.size import Size
from minewise.solver.analysis import analyse
from minewise.solver.logic import by_one_number
from minewise.store.records import FrontEnd, Interface, Record, timestamp

_THINKING = {"two-numbers": 2.0, "several-numbers": 5.0, "mine-count": 4.0}
_SECONDS_A_CLICK, _SECONDS_A_CELL = 0.3, 0.05
_MISREADINGS, _GUESSES = 0.1, 0.08


def played(size: Size, slowness: float, when: datetime, rng: Random) -> Record:
    grid = size.grid
    game = Game.on(deal_layout(size, Deal.NO_GUESS, grid.centre, rng), [Move(Action.REVEAL, grid.centre)])
    while not game.is_over:
        _, last, seconds = game.moves[-1]
        action, cell, thinking = _next_move(game, last, slowness, rng)
        wait = _SECONDS_A_CLICK + _SECONDS_A_CELL * max(abs(cell[0] - last[0]), abs(cell[1] - last[1]))
        game.make(Move(action, cell, seconds + (wait + thinking) * slowness * rng.lognormvariate(0, 0.35)))
    record = Record(game, Interface(FrontEnd.PLAY), Deal.NO_GUESS, seconds=game.moves[-1].seconds)
    record.clicks = [Click(ClickKind.of(action), cell, seconds) for action, cell, seconds in game.moves]
    record.started, record.touched = timestamp(when.timestamp()), when.timestamp()
    return record


def _next_move(game: Game, last: Cell, slowness: float, rng: Random) -> tuple[Action, Cell, float]:
    """With the seconds that it takes to find."""
    seen, grid = game.position, game.grid

    def nearest(cells: int) -> Cell:
        return min(grid.cells(cells), key=lambda cell: distance(cell, last))

    safe, mines = by_one_number(grid, seen.opened, seen.numbers, seen.covered)
    if not safe:
        found, analysis = hint(seen, near=last), analyse(seen)
        thinking, beside = _THINKING[found.technique], grid.around(grid.only(found.cell))
        edge = grid.around(seen.opened) & seen.covered & ~(analysis.proved_safe | analysis.proved_mines)
        if (misread := analysis.proved_mines & beside & ~mines) and rng.random() < _MISREADINGS * slowness:
            return Action.REVEAL, nearest(misread), thinking
        return Action.REVEAL, nearest(edge) if edge and rng.random() < _GUESSES else found.cell, thinking
    cell = nearest(safe)
    for number in grid.cells(grid.around(grid.only(cell)) & seen.opened):
        around = grid.around(grid.only(number))
        if (around & mines).bit_count() == seen.number(number) and (around & safe).bit_count() > 1:
            unflagged = around & mines & ~seen.flags
            return (Action.FLAG, nearest(unflagged), 0) if unflagged else (Action.CHORD, number, 0)
    return Action.REVEAL, cell, 0

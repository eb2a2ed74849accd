"""Playing one game, by the bot or by someone's agent. The layout stays here, and they get only positions."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from minewise.dealing.deals import Deal, check_deal, deal_layout
from minewise.errors import AgentError, DealError
from minewise.guessing.guess import Guess, best_guess
from minewise.rules.game import Referee
from minewise.rules.grid import Cell, CellSet
from minewise.rules.layout import Layout
from minewise.rules.moves import Action, Move
from minewise.rules.position import Position
from minewise.rules.size import Size
from minewise.solver.analysis import Analysis, analyse
from minewise.solver.logic import deduce

Guesser = Callable[[Analysis], Guess]

Agent = Callable[[Position], Sequence[Cell]]
"""It gives cells of the board, to be revealed in turn."""


class Turn(NamedTuple):
    """The cells that the bot reveals next: all that it has proved safe, or else one guess."""

    cells: CellSet
    guess: Guess | None
    layout: Layout


class Reveal(NamedTuple):
    cell: Cell
    chance: float
    """That it was a mine, by the position before it. 0 for the first cell."""
    layout: Layout


class Result(NamedTuple):
    won: bool
    guesses: int
    """Not counting the first cell."""
    redrawn: Layout | None = None
    """The last layout, if it is not the one that was dealt."""


def first_cell(size: Size, deal: Deal) -> Cell:
    """A corner is likeliest to be a 0. Where a 0 is promised, a few cells in opens more of the board."""
    if not deal.starts_on_a_zero:
        return 0, 0
    inside = min(3, size.rows // 4), min(3, size.cols // 4)
    try:
        check_deal(size, deal, inside)
    except DealError:
        return 0, 0
    return inside


def numbered_layout(size: Size, deal: Deal, seed: int, number: int) -> Layout:
    """The board of one game of a run. It depends on no other game, so games can be played in any order."""
    return deal_layout(size, deal, first_cell(size, deal), Random(f"{seed:x} game {number}"))


def _met(layout: Layout, opened: CellSet, cell: Cell, referee: Referee | None) -> Layout:
    move, index = Move(Action.REVEAL, cell), layout.grid.index(cell)
    return referee(layout, layout.position(opened), move, [index]) if referee else layout


def turns(
    layout: Layout, first: Cell, guesser: Guesser = best_guess, referee: Referee | None = None
) -> Iterator[Turn]:
    """The bot's turns until the game ends, starting with the first cell.

    Safe cells stay safe, so opening them all at once reaches the same guesses as `best_move` would.
    """
    grid, layout = layout.grid, _met(layout, 0, first, referee)
    turn, opened = Turn(grid.only(first), None, layout), 0
    while True:
        yield turn
        if turn.cells & layout.mines:
            return
        opened |= layout.opened_by(turn.cells)
        if opened == layout.safe:
            return
        position = layout.position(opened)
        if safe := deduce(position).safe or (analysis := analyse(position)).proved_safe:
            turn = Turn(safe, None, layout)
        else:
            guess = guesser(analysis)
            layout = _met(layout, opened, guess.cell, referee)
            turn = Turn(grid.only(guess.cell), guess, layout)


def play(
    layout: Layout, first: Cell, guesser: Guesser = best_guess, referee: Referee | None = None
) -> Result:
    *_, (cells, _, last) = played = list(turns(layout, first, guesser, referee))
    guesses = sum(turn.guess is not None for turn in played)
    return Result(not cells & last.mines, guesses, None if last is layout else last)


def reveals(layout: Layout, first: Cell, agent: Agent, referee: Referee | None = None) -> Iterator[Reveal]:
    """Until the game ends, starting with the first cell. A cell that a flood has just opened is skipped."""
    grid, cells = layout.grid, [first]
    opened: CellSet = 0
    known_safe = grid.only(first)
    while True:
        for cell in cells:
            if (here := grid.only(cell)) & opened:
                continue
            chance = 0.0
            if not here & known_safe:
                known_safe |= deduce(layout.position(opened)).safe
            if not here & known_safe:
                analysis = analyse(layout.position(opened))
                known_safe, chance = known_safe | analysis.proved_safe, analysis.chance_at(grid.index(cell))
            if chance or not opened:
                layout = _met(layout, opened, cell, referee)
            yield Reveal(cell, chance, layout)
            if here & layout.mines or (opened := opened | layout.opened_by(here)) == layout.safe:
                return
        cells = list(agent(layout.position(opened)))
        if already := next((cell for cell in cells if grid.holds(opened, cell)), None):
            raise AgentError(f"the agent named {list(already)}, which is already open")


def play_agent(layout: Layout, first: Cell, agent: Agent, referee: Referee | None = None) -> Result:
    *_, (cell, _, last) = made = list(reveals(layout, first, agent, referee))
    return Result(not last.is_mine(cell), sum(it.chance > 0 for it in made), None if last is layout else last)

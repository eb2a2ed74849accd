"""One game by someone's solver. The referee holds the layout, and hands the agent positions."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from minewise.bot.play import Result
from minewise.errors import AgentError
from minewise.rules.grid import Cell, CellSet
from minewise.rules.layout import Layout
from minewise.rules.position import Position
from minewise.solver.analysis import analyse
from minewise.solver.logic import deduce

Agent = Callable[[Position], Sequence[Cell]]
"""It gives cells of the board, to be revealed in turn."""


class Reveal(NamedTuple):
    cell: Cell
    chance: float
    """That it was a mine, by the position before it. 0 for the first cell."""


def reveals(layout: Layout, first: Cell, agent: Agent) -> Iterator[Reveal]:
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
            yield Reveal(cell, chance)
            if here & layout.mines or (opened := opened | layout.opened_by(here)) == layout.safe:
                return
        cells = list(agent(layout.position(opened)))
        if already := next((cell for cell in cells if grid.holds(opened, cell)), None):
            raise AgentError(f"the agent named {list(already)}, which is already open")


def play_agent(layout: Layout, first: Cell, agent: Agent) -> Result:
    made = list(reveals(layout, first, agent))
    return Result(not layout.is_mine(made[-1].cell), sum(reveal.chance > 0 for reveal in made))

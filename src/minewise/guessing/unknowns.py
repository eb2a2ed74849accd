"""The covered cells that are proved neither safe nor mines, part by part: all that a guess has to weigh."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import comb
from typing import NamedTuple

from minewise.rules.grid import CellSet, indices, keep, lowest, zeros
from minewise.solver.analysis import Analysis
from minewise.solver.counting import Edge, OverBudgetError, sweep
from minewise.solver.frontier import Clue, Part, read_clues, split

_PART_STEPS = 10_000
"""A part that takes more steps than this to sweep is too tangled to count again for every guess."""


class Layer(NamedTuple):
    """A box, and the edges through it that lie on some arrangement. A part's layers run from state 0 to 0."""

    cells: tuple[int, ...]
    edges: list[Edge]


class Unknowns:
    """Worked out once for a position, and shared by the ways of guessing."""

    def __init__(self, analysis: Analysis) -> None:
        position = analysis.position
        self.analysis = analysis
        self.grid = grid = position.grid
        self.cells: CellSet = position.covered & ~(analysis.proved_safe | analysis.proved_mines)
        self.mines = position.mines - analysis.proved_mines.bit_count()
        """How many mines the unknown cells hold."""
        owed = position.numbers - keep(grid.tally(analysis.proved_mines), position.opened)
        self.clues: list[Clue] = read_clues(grid, position.opened, owed, self.cells)
        self._neighbours: dict[int, list[int]] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Unknowns) and self.analysis == other.analysis

    def __hash__(self) -> int:
        return hash(self.cells)

    @cached_property
    def parts(self) -> list[Part]:
        return split(self.clues)

    @cached_property
    def chances(self) -> dict[int, float]:
        """The chance of every unknown cell, by index."""
        analysis = self.analysis
        return dict.fromkeys(indices(analysis.interior), analysis.interior_chance) | analysis.frontier

    def neighbours(self, cell: int) -> list[int]:
        """The unknown cells around a cell."""
        if cell not in self._neighbours:
            chances = self.chances
            self._neighbours[cell] = [cell + step for step in self.grid.offsets if cell + step in chances]
        return self._neighbours[cell]

    def most_cornered(self, cells: CellSet) -> int:
        """The first of some cells that have the fewest unknown neighbours."""
        crowds = self.grid.tally(self.cells)
        return lowest(next(filter(None, (zeros(crowds ^ cells * crowd, cells) for crowd in range(10)))))


@lru_cache(maxsize=32)
def layers_of(part: Part, budget: int = _PART_STEPS) -> list[Layer] | None:
    """The sweep of a part without its dead ends, or None if it is too tangled or has no arrangement."""
    try:
        swept = sweep(part, budget)
    except OverBudgetError:
        return None
    if not swept.arrangements:
        return None
    layers = []
    alive = {0}
    for box, edges in zip(reversed(swept.boxes), reversed(swept.layers), strict=True):
        layers.append(Layer(box.cells, [edge for edge in edges if edge[1] in alive]))
        alive = {edge[0] for edge in layers[-1].edges}
    # With the first state renamed, the layers of one part lead straight on to those of another.
    cells, edges = layers.pop()
    return [Layer(cells, [(0, after, mines, ways) for _, after, mines, ways in edges]), *reversed(layers)]


def free_layer(cells: tuple[int, ...]) -> Layer:
    """The layer of cells that no number touches."""
    return Layer(cells, [(0, 0, mines, comb(len(cells), mines)) for mines in range(len(cells) + 1)])


def count_arrangements(layers: Sequence[Layer]) -> int:
    counts = {0: 1}
    for layer in layers:
        reached: dict[int, int] = {}
        for state, after, _, ways in layer.edges:
            reached[after] = reached.get(after, 0) + counts[state] * ways
        counts = reached
    return counts[0]

"""Playing on after a guess that hits a mine, without changing any average.

A *reprieve* deals the hidden mines again, as the fair rule does. A game with reprieves is never lost, and the
product of its guesses' safeties has the same mean as winning does, with far less luck in it. The interior is
kept as close to the old as it can be, so that two ways of playing one board still meet much the same mines.
"""

from random import Random

from minewise.coach.redrawing import redraw
from minewise.guessing.unknowns import Unknowns, layers_of
from minewise.rules.grid import indices, only, set_of
from minewise.rules.layout import Layout
from minewise.solver.analysis import Analysis


def can_reprieve(analysis: Analysis) -> bool:
    """Whether the position's layouts are easily counted, so that the new one is sure to be uniform."""
    return analysis.layouts < float("inf") and all(map(layers_of, Unknowns(analysis).parts))


def reprieve(analysis: Analysis, layout: Layout, cell: int, seed: str) -> Layout:
    """A layout with no mine at `cell`, for one that has. A game must not use a seed twice."""
    rng = Random(seed)
    # Drawn by cell, so that reprieves with one seed in different positions still do much the same.
    order = [rng.random() for _ in range(layout.grid.length)]
    mines = redraw(layout, analysis, [cell], rng, safe=True).mines
    interior, old = analysis.interior & ~only(cell), set(indices(layout.mines))
    ranked = sorted(indices(interior), key=lambda other: (other not in old, order[other]))
    return Layout(layout.grid, mines & ~interior | set_of(ranked[: (mines & interior).bit_count()]))

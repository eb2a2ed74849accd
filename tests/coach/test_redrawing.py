"""Dealing the hidden mines again, against brute force."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minewise import analyse
from minewise.coach.redrawing import redraw
from minewise.rules.layout import Layout
from tests.helpers.boards import fitting_layouts, position, positions


def layouts_of(seen):
    return [Layout(seen.grid, seen.grid.set_of(mines)) for mines in fitting_layouts(seen)]


@pytest.mark.parametrize("safe", [True, False])
@pytest.mark.parametrize(
    ("drawing", "mines", "cells"),
    [
        ("1H1HH HHHHH", 3, [(0, 1)]),
        ("1H1HH HHHHH", 3, [(0, 4)]),
        ("HHHH1H H2HHHH", 3, [(0, 0), (0, 2), (1, 3)]),
        ("1H1HH1H1 HHHHHHHH", 3, [(1, 0), (1, 4)]),
    ],
    ids=["frontier", "interior", "chord", "two parts and no interior"],
)
def test_every_layout_that_fits_is_drawn_equally_often(drawing, mines, cells, safe):
    seen = position(drawing, mines)
    analysis, targets, rng = analyse(seen), list(map(seen.grid.index, cells)), Random(1)
    wanted = {it for it in layouts_of(seen) if any(map(it.is_mine, cells)) != safe}
    old = next(it for it in layouts_of(seen) if it not in wanted)
    drawn = Counter(redraw(old, analysis, targets, rng, safe=safe) for _ in range(60 * len(wanted)))
    assert drawn.keys() == wanted
    assert (
        sum((count - 60) ** 2 / 60 for count in drawn.values()) < len(wanted) + 4 * (2 * len(wanted)) ** 0.5
    )


@settings(max_examples=150)
@given(positions(3, 4), st.randoms(), st.booleans())
def test_a_layout_is_drawn_whenever_one_fits(seen, rng, safe):
    covered = seen.grid.cells(seen.covered)
    cells = rng.sample(covered, min(len(covered), rng.randint(1, 3)))
    wanted = [it for it in layouts_of(seen) if any(map(it.is_mine, cells)) != safe]
    old = next((it for it in layouts_of(seen) if it not in wanted), None)
    if old and not seen.grid.set_of(cells) & analyse(seen).proved_mines:
        drawn = redraw(old, analyse(seen), list(map(seen.grid.index, cells)), Random(1), safe=safe)
        assert drawn in (wanted or [old])


def test_where_the_frontier_is_too_tangled_the_mines_near_the_cell_move():
    grid, rng = position(" ".join(["H" * 24] * 24), 1).grid, Random(2)
    lattice = [(row, col) for row, col in grid.cells(grid.all) if row % 2 and col % 2]
    old = Layout(grid, grid.set_of(rng.sample(sorted({*grid.cells(grid.all)} - {*lattice}), 180)))
    seen = old.position(grid.set_of(lattice))
    analysis = analyse(seen)
    cell = next(it for it in grid.cells(old.mines)[90:] if analysis.chance(it) < 0.6)
    drawn = redraw(old, analysis, [grid.index(cell)], rng, safe=True)
    assert not analysis.exact
    assert not drawn.is_mine(cell)
    assert drawn.position(seen.opened) == seen

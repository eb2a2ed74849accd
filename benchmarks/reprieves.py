"""Playing on after a guess that hits a mine, without changing any average.

A *reprieve* deals the hidden mines again, uniformly among the layouts that fit the position and leave the
guessed cell safe. A game with reprieves is never lost, and the product of its guesses' safeties has the same
mean as winning does, with far less luck in it. The new layout is kept as close to the old as it can be, so
that two ways of playing one board still meet much the same mines.
"""

from collections.abc import Sequence
from math import comb
from random import Random
from typing import NamedTuple

from minewise.guessing.survey import Survey, layers_of
from minewise.rules.grid import indices, set_of
from minewise.rules.layout import Layout


def can_reprieve(survey: Survey) -> bool:
    """Whether the position's layouts can be counted."""
    return survey.analysis.layouts < float("inf") and all(map(layers_of, survey.parts))


def reprieve(survey: Survey, layout: Layout, cell: int, seed: str) -> Layout:
    """A layout with no mine at `cell`, for one that has. A game must not use a seed twice.

    For each box it works out a roll that would have dealt the old mines, and deals the new with that roll.
    """
    # Drawn by cell, so that reprieves with one seed in different positions still do much the same.
    rng = Random(seed)
    rolls, order = ([rng.random() for _ in range(survey.grid.length)] for _ in range(2))
    ways, old = _Ways(survey), set(indices(layout.mines))
    mines, state, old_state, old_left = [], 0, 0, survey.mines
    for place, cells in enumerate(ways.boxes):
        if not cells:
            continue
        old_held = len(old.intersection(cells))
        old_choices = ways.choices(place, old_state, old_left, (cell, 1))
        roll, old_state = _roll_that_gives(old_choices, old_held, rolls[cells[0]])
        old_left -= old_held
        held, state, _ = _pick(ways.choices(place, state, survey.mines - len(mines), (cell, 0)), roll)
        others = [other for other in cells if other != cell]
        mines += sorted(others, key=lambda other: (other not in old, order[other]))[:held]
    return Layout(survey.grid, survey.analysis.proved_mines | set_of(mines))


class Choice(NamedTuple):
    """Giving a box `held` mines: the state after it, and the layouts that go on from there."""

    held: int
    state: int
    layouts: float


class _Ways:
    """Counts the layouts that fit a position, box by box and then the interior."""

    def __init__(self, survey: Survey) -> None:
        layers = [layer for part in survey.parts for layer in layers_of(part)]
        self.boxes = [layer.cells for layer in layers] + [tuple(indices(survey.analysis.interior))]
        self._box_of = {cell: place for place, cells in enumerate(self.boxes) for cell in cells}
        self._leaving = [{} for _ in layers]
        for leaving, layer in zip(self._leaving, layers, strict=True):
            for state, after, held, _ in layer.edges:
                leaving.setdefault(state, []).append((held, after))
        self._counted = {}

    def choices(self, place: int, state: int, left: int, given: tuple[int, int] | None) -> list[Choice]:
        """The ways to fill a box and all after it with `left` mines. `given` is a cell and its mines."""
        if given and self._box_of[given[0]] < place:
            given = None
        key = place, state, left, given
        if key not in self._counted:
            size, fixed = len(self.boxes[place]), 0
            if given and self._box_of[given[0]] == place:
                size, fixed = size - 1, given[1]
            is_last = place == len(self._leaving)
            self._counted[key] = choices = []
            for held, after in [(left, 0)] if is_last else self._leaving[place][state]:
                if fixed <= held <= left:
                    layouts = float(comb(size, held - fixed))
                    if not is_last:
                        layouts *= _total(self.choices(place + 1, after, left - held, given))
                    if layouts:
                        choices.append(Choice(held, after, layouts))
        return self._counted[key]


def _total(choices: Sequence[Choice]) -> float:
    return sum([choice.layouts for choice in choices])


def _pick(choices: Sequence[Choice], roll: float) -> Choice:
    passed = roll * _total(choices)
    for choice in choices:
        if (passed := passed - choice.layouts) < 0:
            break
    return choice


def _roll_that_gives(choices: Sequence[Choice], held: int, within: float) -> tuple[float, int]:
    """One of the rolls at which `_pick` takes `held` mines, and the state that follows."""
    place = [choice.held for choice in choices].index(held)
    return (_total(choices[:place]) + within * choices[place].layouts) / _total(choices), choices[place].state

"""The fewest clicks found that clear a layout, for one who knows it.

A *plan* is a set of numbers to chord on. A chord *serves* the mines and the lone numbers in its 3×3 block.
Chords and openings that touch are *linked*, and one reveal starts a whole *group* of linked ones. So a plan
costs a click for each chord, each group, each mine that is served, and each lone number that is not.

The search is annealing, in short rounds. A round ends right in some regions and wrong in others, so the best
plan takes over only the regions that are no worse. So a large board needs no more rounds than a small one.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from random import Random

from minewise.rules.game import Game
from minewise.rules.grid import indices
from minewise.rules.layout import Layout
from minewise.rules.moves import Action, Move
from minewise.rules.zini import zini_chords

_ROUNDS = 50

_HEATS = [percent / 100 for percent in range(10, 0, -1)] + [0.0, 0.0]
"""For each sweep of a round, the chance of taking a change that costs one click more."""

_REACH = 50
"""How many chords of a group are followed. Without a limit, a step would cost more on a larger board."""


def fewest_clicks(layout: Layout, should_stop: Callable[[], bool] = lambda: False) -> list[Move]:
    """Moves that clear the covered board, never more than its ZiNi or its 3BV.

    Once `should_stop` says so, the search ends with the best path that it has so far.
    """
    found = _anneal(_Links(layout), should_stop)
    # Annealing alone could not promise to match the greedy ZiNi.
    return min(_path(layout, found), _path(layout, zini_chords(layout)), key=len)


def _anneal(board: _Links, should_stop: Callable[[], bool]) -> set[int]:
    best, trial, rng = _Plan(board), _Plan(board), Random(0)
    for _ in range(_ROUNDS):
        for heat in _HEATS:
            if should_stop():
                return best.chords
            trial.sweep(heat, rng.random)
        best.learn_from(trial)
    return best.chords


class _Links:
    """What a chord on each number would touch. Cells are indices, and an opening goes by its first 0."""

    def __init__(self, layout: Layout) -> None:
        self.length = layout.grid.length
        self.numbers = indices(layout.safe ^ layout.blanks)
        name = {cell: cell for cell in self.numbers}
        for opening in layout.openings:
            name |= dict.fromkeys(opening, min(opening))
        self.openings = set(map(min, layout.openings))
        self.weight = dict.fromkeys(indices(layout.mines), 1) | dict.fromkeys(indices(layout.lone), -1)
        """What serving a cell costs: a mine takes a flag, and a lone number saves a reveal."""
        self.links: dict[int, list[int]] = {}
        self.served: dict[int, list[int]] = {}
        self.servers: dict[int, list[int]] = defaultdict(list)
        for cell in self.numbers:
            around = [cell + offset for offset in layout.grid.offsets]
            self.links[cell] = sorted({name[near] for near in around if near in name})
            self.served[cell] = [near for near in (cell, *around) if near in self.weight]
            for near in self.served[cell]:
                self.servers[near].append(cell)

    def regions(self, cells: set[int]) -> Iterator[list[int]]:
        """Split numbers into lots that neither touch nor serve the same cell."""
        left = set(cells)
        for start in sorted(cells):
            if start in left:
                left.remove(start)
                region = [start]
                for cell in region:
                    near = left.intersection(self.links[cell])
                    for served in self.served[cell]:
                        near |= left.intersection(self.servers[served])
                    left -= near
                    region += sorted(near)
                yield region


class _Plan:
    """A plan that keeps each number's price up to date, since most steps only look at one."""

    def __init__(self, board: _Links) -> None:
        self.chords: set[int] = set()
        self._board = board
        self._price = [0] * board.length
        """What a chord costs if it needs a reveal of its own, given all the other chords."""
        self._serving: dict[int, list[int]] = {cell: [] for cell in board.weight}
        # Dicts serve as sets that have the same order in every Python.
        self._linked: dict[int, dict[int, None]] = {opening: {} for opening in board.openings}
        for cell in board.numbers:
            self._price[cell] = 2 + sum(board.weight[near] for near in board.served[cell])
            self._linked[cell] = {near: None for near in board.links[cell] if near in board.openings}

    def sweep(self, heat: float, random: Callable[[], float]) -> None:
        """Offer each number the change of adding or dropping its chord."""
        chords, price, linked = self.chords, self._price, self._linked
        for cell in self._board.numbers:
            allowance = 0
            while random() < heat:
                allowance += 1
            # Counting groups is the slow part, and the number of links settles most steps without it.
            if cell in chords:
                most = price[cell] + allowance
                if len(linked[cell]) <= most or (most > 0 and self._groups_beside(cell) <= most):
                    self._toggle(cell)
            else:
                least = price[cell] - allowance
                if len(linked[cell]) >= least and (least <= 1 or self._groups_beside(cell) >= least):
                    self._toggle(cell)

    def learn_from(self, other: _Plan) -> None:
        """Take over each region in which the other plan differs, unless that costs clicks."""
        for region in self._board.regions(self.chords ^ other.chords):
            extra = 0
            for cell in region:
                cost = self._price[cell] - self._groups_beside(cell)
                extra += -cost if cell in self.chords else cost
                self._toggle(cell)
            if extra > 0:
                for cell in region:
                    self._toggle(cell)

    def _toggle(self, cell: int) -> None:
        board, price = self._board, self._price
        is_added = cell not in self.chords
        self.chords ^= {cell}
        for near in board.links[cell]:
            if is_added:
                self._linked[near][cell] = None
            else:
                del self._linked[near][cell]
        for near in board.served[cell]:
            others = self._serving[near]
            if not is_added:
                others.remove(cell)
            if len(others) < 2:  # A cell counts in the price of whoever would be alone in serving it.
                change = -board.weight[near] if is_added else board.weight[near]
                for server in others or board.servers[near]:
                    if server != cell:
                        price[server] += change
            if is_added:
                others.append(cell)

    def _groups_beside(self, cell: int) -> int:
        """How many groups a chord here joins into one. Those that meet only out of reach count as two."""
        groups = 0
        reached_from: dict[int, int] = {}
        for start in self._linked[cell]:
            if start not in reached_from:
                groups += self._is_new_group(start, cell, reached_from)
        return groups

    def _is_new_group(self, start: int, without: int, reached_from: dict[int, int]) -> bool:
        """Follow the links from `start`, and tell whether they stay clear of what was reached before."""
        reached_from[start], group = start, [start]
        for member in group:
            linked = self._linked[member]
            if len(group) + len(linked) <= _REACH:
                for near in linked:
                    if near in reached_from:
                        if reached_from[near] != start:
                            return False
                    elif near != without:
                        reached_from[near] = start
                        group.append(near)
        return True


def _path(layout: Layout, chords: Iterable[int]) -> list[Move]:
    """Play each group out from one reveal, and then reveal what is left."""
    grid, game = layout.grid, Game.on(layout)
    waiting, unflagged = set(chords), set(indices(layout.mines))

    def click(action: Action, cell: int) -> list[int]:
        """Gives the chords that the click has opened. The game keeps no click that does nothing."""
        opened = game.make(Move(action, grid.cell(cell))).opened
        return sorted(waiting.intersection(opened), reverse=True)

    for start in [*sorted(waiting), *sorted(map(min, layout.openings)), *indices(layout.lone)]:
        ready = click(Action.REVEAL, start)
        while ready:
            cell = ready.pop()
            for mine in sorted(unflagged.intersection(cell + offset for offset in grid.offsets)):
                click(Action.FLAG, mine)
                unflagged.remove(mine)
            ready += click(Action.CHORD, cell)
    return game.moves

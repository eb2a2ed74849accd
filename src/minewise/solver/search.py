"""The way of playing that wins the most of a list of layouts.

The layouts are numbered, and a set of them is an `int` with a bit for each. Revealing a cell loses the
layouts that have a mine there, and splits the rest by the number that it shows. A set of one is won.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import attrgetter, or_
from typing import NamedTuple

from minewise.solver.counting import OverBudgetError

LayoutSet = int


class Move(NamedTuple):
    """Revealing a cell: the layouts in which it is safe, and those split by the number that it shows."""

    cell: int
    safe: LayoutSet
    by_number: list[LayoutSet]


class Plan(NamedTuple):
    """Starting at `cell` and playing on perfectly wins `wins` layouts."""

    cell: int
    wins: int
    is_best: bool
    """False if the steps ran out before every other start was ruled out."""


def search(moves: Sequence[Move], steps: int, favourites: Sequence[int] = ()) -> Plan | None:
    """The best start among undecided cells. None if `steps` are too few to judge even one.

    A step is one look at one move in one set of layouts. Ties go to the earliest of `favourites`.
    """
    layouts = reduce(or_, (move.safe for move in moves))
    rank = {cell: place for place, cell in enumerate(favourites)}
    starts = sorted(moves, key=lambda move: (rank.get(move.cell, len(rank)), -move.safe.bit_count()))
    live = [move for move in starts if len(move.by_number) > 1]
    if not live:
        return Plan(starts[0].cell, 1, is_best=True)
    searcher = _Searcher(steps)
    most, best = 0, live[0].cell
    try:
        for move in live:
            if (wins := searcher.wins_after(move, layouts, live, most)) > most:
                most, best = wins, move.cell
    except OverBudgetError:
        return Plan(best, most, is_best=False) if most else None
    return Plan(best, most, is_best=True)


@dataclass(slots=True)
class _Stuck:
    """Layouts that only a guess can tell apart. No play wins more than `bound` of them."""

    layouts: LayoutSet
    moves: list[Move]
    bound: int
    is_exact: bool = False


class _Searcher:
    """Branch and bound. A result is exact if it exceeds `to_beat`, and otherwise an upper bound."""

    def __init__(self, steps: int) -> None:
        self._steps_left = steps
        self._settled: dict[LayoutSet, tuple[int, list[_Stuck]]] = {}

    def wins_after(self, move: Move, layouts: LayoutSet, moves: list[Move], to_beat: int) -> int:
        """The most layouts that can be won by starting with a move."""
        self._steps_left -= len(move.by_number)
        hope = (layouts & move.safe).bit_count()
        ahead = []
        # Bounding every branch before searching any refutes most moves cheaply.
        for group in move.by_number:
            if hope <= to_beat:
                return hope
            shown = layouts & group
            if (size := shown.bit_count()) > 1:
                won, stuck = self._settled.get(shown) or self._settle(shown, moves)
                hope += won - size
                for branch in stuck:
                    hope += branch.bound
                ahead += stuck
        ahead.sort(key=attrgetter("bound"), reverse=True)
        for branch in ahead:
            if hope <= to_beat:
                break
            if not branch.is_exact:
                hope -= branch.bound
                self._tighten(branch, to_beat - hope)
                hope += branch.bound
        return hope

    def _tighten(self, stuck: _Stuck, to_beat: int) -> None:
        """Lower the bound until it is exact, or does not exceed `to_beat`."""
        layouts, moves = stuck.layouts, stuck.moves
        self._steps_left -= len(moves)
        most = 0
        for minus_survivors, move in sorted([(-(layouts & move.safe).bit_count(), move) for move in moves]):
            bar = max(most, to_beat)
            if -minus_survivors <= bar:
                most = max(most, -minus_survivors)
                break
            most = max(most, self.wins_after(move, layouts, moves, bar))
        stuck.bound = min(stuck.bound, most)
        stuck.is_exact = most > to_beat

    def _settle(self, layouts: LayoutSet, moves: list[Move]) -> tuple[int, list[_Stuck]]:
        """Reveal safe cells until none is left. Gives the layouts won so, and the sets that get stuck."""
        self._steps_left -= len(moves)
        if self._steps_left < 0:
            raise OverBudgetError
        risky = []
        groups = [layouts]
        for move in moves:
            if not (safe := layouts & move.safe):
                continue
            for group in move.by_number:
                if shown := safe & group:
                    break
            if shown == safe:  # A dead cell can show only one number, so it can wait until the end.
                continue
            if safe == layouts:
                self._steps_left -= len(groups)
                groups = [both for one in groups for other in move.by_number if (both := one & other)]
            else:
                risky.append(move)

        won, stuck = 0, []
        if len(groups) > 1:
            for group in groups:
                if group & group - 1:
                    more_won, more_stuck = self._settled.get(group) or self._settle(group, risky)
                    won += more_won
                    stuck += more_stuck
                else:
                    won += 1
        elif risky:
            stuck.append(_Stuck(layouts, risky, max([(layouts & move.safe).bit_count() for move in risky])))
        else:
            won = 1  # Nothing more can be learnt, so all that is left is to pick one layout.
        self._settled[layouts] = won, stuck
        return won, stuck

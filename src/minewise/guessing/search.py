"""The way of playing that wins the most of a list of layouts.

The layouts are numbered, and a set of them is an `int` with a bit for each. Revealing a cell loses the
layouts that have a mine there, and splits the rest by the number that it shows. A set of one is won.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import reduce
from operator import attrgetter, or_
from typing import NamedTuple

from minewise.solver.counting import OverBudgetError

LayoutSet = int
_Settled = tuple[int, list["_Stuck"]]
"""Once the safe cells of a set of layouts are revealed: the layouts won so, and the sets that get stuck."""


class Probe(NamedTuple):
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
    settled: Mapping[LayoutSet, _Settled]
    """What was learnt on the way, so that `wins_from` need not learn it again."""


def search(probes: Sequence[Probe], steps: int, favourites: Sequence[int] = ()) -> Plan | None:
    """The best start among undecided cells. None if `steps` are too few to judge even one.

    A step is one look at one probe in one set of layouts. Ties go to the earliest of `favourites`.
    """
    layouts = reduce(or_, (probe.safe for probe in probes))
    rank = {cell: place for place, cell in enumerate(favourites)}
    starts = sorted(probes, key=lambda probe: (rank.get(probe.cell, len(rank)), -probe.safe.bit_count()))
    live = [probe for probe in starts if len(probe.by_number) > 1]
    if not live:
        return Plan(starts[0].cell, 1, is_best=True, settled={})
    searcher = _Searcher(steps, {})
    most, best = 0, live[0].cell
    try:
        for probe in live:
            if (wins := searcher.wins_after(probe, layouts, live, most)) > most:
                most, best = wins, probe.cell
    except OverBudgetError:
        return Plan(best, most, is_best=False, settled=searcher.settled) if most else None
    return Plan(best, most, is_best=True, settled=searcher.settled)


def wins_from(
    starts: Iterable[Probe], probes: Sequence[Probe], layouts: LayoutSet, steps: int, plan: Plan | None
) -> Iterator[int]:
    """How many layouts perfect play wins from each of `starts` in turn, for as long as the steps last.

    It goes on from `plan`, which must be for the same probes, and leaves that as it was.
    """
    searcher = _Searcher(steps, plan.settled if plan else {})
    live = [probe for probe in probes if len(probe.by_number) > 1]
    with suppress(OverBudgetError):
        for start in starts:
            yield searcher.wins_after(start, layouts, live, 0)


@dataclass(slots=True)
class _Stuck:
    """Layouts that only a guess can tell apart. No play wins more than `bound` of them."""

    layouts: LayoutSet
    probes: list[Probe]
    bound: int
    is_exact: bool = False


class _Searcher:
    """Branch and bound. A result is exact if it exceeds `to_beat`, and otherwise an upper bound."""

    def __init__(self, steps: int, earlier: Mapping[LayoutSet, _Settled]) -> None:
        self._steps_left = steps
        self._earlier = earlier
        self.settled: dict[LayoutSet, _Settled] = {}

    def wins_after(self, probe: Probe, layouts: LayoutSet, probes: list[Probe], to_beat: int) -> int:
        """The most layouts that can be won by starting with a probe."""
        self._steps_left -= len(probe.by_number)
        hope = (layouts & probe.safe).bit_count()
        ahead = []
        # Bounding every branch before searching any refutes most probes cheaply.
        for group in probe.by_number:
            if hope <= to_beat:
                return hope
            shown = layouts & group
            if (size := shown.bit_count()) > 1:
                won, stuck = self.settled.get(shown) or self._settle(shown, probes)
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
        layouts, probes = stuck.layouts, stuck.probes
        self._steps_left -= len(probes)
        most = 0
        for minus_survivors, probe in sorted(
            [(-(layouts & probe.safe).bit_count(), probe) for probe in probes]
        ):
            bar = max(most, to_beat)
            if -minus_survivors <= bar:
                most = max(most, -minus_survivors)
                break
            most = max(most, self.wins_after(probe, layouts, probes, bar))
        stuck.bound = min(stuck.bound, most)
        stuck.is_exact = most > to_beat

    def _settle(self, layouts: LayoutSet, probes: list[Probe]) -> _Settled:
        """Reveal safe cells until none is left."""
        if known := self._earlier.get(layouts):
            won, stuck = known
            self.settled[layouts] = won, list(map(copy, stuck))  # Copies, since bounds are lowered in place.
            return self.settled[layouts]
        self._steps_left -= len(probes)
        if self._steps_left < 0:
            raise OverBudgetError
        risky = []
        groups = [layouts]
        for probe in probes:
            if not (safe := layouts & probe.safe):
                continue
            for group in probe.by_number:
                if shown := safe & group:
                    break
            if shown == safe:  # A dead cell can show only one number, so it can wait until the end.
                continue
            if safe == layouts:
                self._steps_left -= len(groups)
                groups = [both for one in groups for other in probe.by_number if (both := one & other)]
            else:
                risky.append(probe)

        won, stuck = 0, []
        if len(groups) > 1:
            for group in groups:
                if group & group - 1:
                    more_won, more_stuck = self.settled.get(group) or self._settle(group, risky)
                    won += more_won
                    stuck += more_stuck
                else:
                    won += 1
        elif risky:
            stuck.append(_Stuck(layouts, risky, max([(layouts & probe.safe).bit_count() for probe in risky])))
        else:
            won = 1  # Nothing more can be learnt, so all that is left is to pick one layout.
        self.settled[layouts] = won, stuck
        return won, stuck

"""Chains: bounds that are carried from one number to the next, the shortest first.

This is a best-first search over `bounds.link`. For speed, a bound is here a `Node` whose cells are bits.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from minewise.coach.proving.bounds import Facts, Link, facts_on, link, remaining
from minewise.solver.frontier import Clue, split

STEP = 16
"""What each step of a chain costs. Each known cell that it has to mention adds 1, which only breaks ties."""

_BUDGET = 60_000
"""Pairs of bounds that one search may compare."""


class Node(NamedTuple):
    cost: int
    serial: int
    mask: int
    of_mines: bool
    slack: int
    owner: int
    """The place of the clue whose cells these are."""
    parents: tuple[Node, Node] | None
    """The same clue's earlier bound, and the one that was taken out of it."""


class Chains:
    def __init__(self, clues: Sequence[Clue], facts: Facts) -> None:
        self._facts = facts
        whole = {clue.at: clue for clue in clues}
        self.parts = split(remaining(clues, facts))
        """The clues, less their decided cells. Bits are given out in this order, so near cells stay near."""
        open_clues = [clue for part in self.parts for clue in part]
        self._clues = [whole[clue.at] for clue in open_clues]
        owners: dict[int, list[int]] = {}
        for place, clue in enumerate(open_clues):
            for cell in clue.cells:
                owners.setdefault(cell, []).append(place)
        self._bits = {cell: 1 << place for place, cell in enumerate(owners)}
        self._near = [{other for cell in clue.cells for other in owners[cell]} for clue in open_clues]
        self._settled: list[tuple[list[Node], list[Node]]] = [([], []) for _ in open_clues]  # By kind.
        self._queue: list[Node] = []
        self._cheapest: dict[tuple[int, bool, int], int] = {}
        self._serials = count()
        self._links: dict[int, Link] = {}
        self.found: list[Node] = []
        """Every bound that `search` has yielded."""
        self.spent = 0
        for place, clue in enumerate(open_clues):
            mask, cost = self.mask_of(clue.cells), STEP + len(self._clues[place].cells) - len(clue.cells)
            self._offer(cost, mask, True, len(clue.cells) - clue.mines, place, None)
            self._offer(cost, mask, False, clue.mines, place, None)

    def mask_of(self, cells: Iterable[int]) -> int:
        return sum({self._bits.get(cell, 0) for cell in cells})

    def search(self) -> Iterator[Node]:
        """Each bound that says something new, by rising cost, until there is none or the budget is spent."""
        while self._queue:
            node = heappop(self._queue)
            if node.slack < 0 or not self._is_implied(node):
                self.found.append(node)
                yield node
                if self.spent < _BUDGET:
                    self._extend(node)

    def link_of(self, node: Node) -> Link:
        if node.serial not in self._links:
            clue = self._clues[node.owner]
            if node.parents:
                earlier, taken = map(self.link_of, node.parents)
                uses = [*earlier.uses, taken]
            else:
                uses = facts_on(clue.cells, self._facts)
            self._links[node.serial] = link(clue, uses, of_mines=node.of_mines)
        return self._links[node.serial]

    def _is_implied(self, node: Node) -> bool:
        mask, slack = node.mask, node.slack
        for owner in self._near[node.owner]:
            for other in self._settled[owner][node.of_mines]:
                if other.slack + (mask & ~other.mask).bit_count() <= slack:
                    return True
        return False

    def _extend(self, node: Node) -> None:
        cost, _, mask, of_mines, slack, owner, _ = node
        self._settled[owner][of_mines].append(node)
        for near in self._near[owner]:
            others = self._settled[near][not of_mines]
            self.spent += len(others)
            for other in others:
                shared = mask & other.mask
                left = slack + other.slack - shared.bit_count()
                if left < slack:
                    self._offer(cost + other.cost, mask ^ shared, of_mines, left, owner, (node, other))
                if left < other.slack:
                    self._offer(
                        cost + other.cost, other.mask ^ shared, not of_mines, left, near, (other, node)
                    )

    def _offer(
        self, cost: int, mask: int, of_mines: bool, slack: int, owner: int, parents: tuple[Node, Node] | None
    ) -> None:
        if slack < mask.bit_count() and cost < self._cheapest.get((mask, of_mines, slack), cost + 1):
            self._cheapest[mask, of_mines, slack] = cost
            heappush(self._queue, Node(cost, next(self._serials), mask, of_mines, slack, owner, parents))


def shortest_chains(clues: Sequence[Clue], facts: Facts, targets: Iterable[int]) -> list[Link]:
    """The facts about any of the targets that take the fewest steps. None if no chain reaches one."""
    chains = Chains(clues, facts)
    wanted, ends = chains.mask_of(targets), list[Node]()
    for node in chains.search():
        if ends and node.cost // STEP > ends[0].cost // STEP:
            break
        if not node.slack and node.mask & wanted:
            ends.append(node)
    return list(map(chains.link_of, ends))

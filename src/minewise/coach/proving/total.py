"""The mine total as one more number, from which groups all over the board are taken out."""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from typing import NamedTuple

from minewise.coach.proving.bounds import Facts, Link, link
from minewise.coach.proving.chains import Chains, Node
from minewise.solver.frontier import Clue

_BEAM = 48


class _Selection(NamedTuple):
    """Some groups. A greater choice is a better one."""

    cells_accounted_for: int
    saving: int
    """Their cost, negated."""
    groups: tuple[Node, ...]


def by_total(
    total: Clue, facts: Facts, chains: Chains, *, of_mines: bool, sparing: Iterable[int] = ()
) -> Link:
    """The tightest bound on what is left of the board, from the groups that `chains` has found so far.

    No group with a cell of `sparing` is used, so those are among the cells that are left.
    """
    spared = chains.mask_of(sparing)
    groups = [node for node in chains.found if node.of_mines != of_mines and not node.mask & spared]
    chosen = map(chains.link_of, _best_groups(groups))
    return link(total, [*dict.fromkeys(facts.values()), *chosen], of_mines=of_mines)


def _best_groups(groups: Sequence[Node]) -> tuple[Node, ...]:
    """The groups that account for the most cells between them, and of those the cheapest to derive.

    They are tried in the order of their cells. Choices that leave the same cells to later groups are rivals.
    """
    ordered = sorted(groups, key=lambda node: ((node.mask & -node.mask).bit_length(), node.cost))
    still_wanted = [0]
    for node in reversed(ordered[1:]):
        still_wanted.append(still_wanted[-1] | node.mask)
    choices = {0: _Selection(0, 0, ())}
    for node in ordered:
        wanted, after = still_wanted.pop(), dict[int, _Selection]()
        for taken, choice in choices.items():
            options = [(taken, choice)]
            if (gain := (node.mask & ~taken).bit_count() - node.slack) > 0:
                with_it = _Selection(choice[0] + gain, choice.saving - node.cost, (*choice.groups, node))
                options.append((taken | node.mask, with_it))
            for cells, option in options:
                rival = after.get(cells & wanted)
                if rival is None or option[:2] > rival[:2]:
                    after[cells & wanted] = option
        choices = after if len(after) <= _BEAM else dict(nlargest(_BEAM, after.items(), key=_promise))
    return choices[0].groups


def _promise(item: tuple[int, _Selection]) -> tuple[float, int]:
    taken, choice = item
    return choice.cells_accounted_for - taken.bit_count() / 3, choice.saving

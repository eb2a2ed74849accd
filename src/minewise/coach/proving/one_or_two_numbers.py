"""Reasoning from one number, or from any two that share a cell, keeping the reason for each cell."""

from collections.abc import Iterable, Iterator, Sequence

from minewise.coach.proving.bounds import Facts, Link, facts_on, link
from minewise.solver.frontier import Clue, by_cell


def rounds(clues: Sequence[Clue], facts: Facts) -> Iterator[list[Link]]:
    """Add to `facts` round by round, using two numbers only when one number finds nothing.

    Each round's new facts are yielded.
    """
    touching = by_cell(clues)
    for_one = for_two = dict.fromkeys(clues)  # The clues that may have something new to say.
    while True:
        found = [fact for clue in for_one if (fact := _one_number(clue, facts))]
        if not found:
            found = [fact for pair in _pairs(for_two, touching, facts) for fact in _two(*pair, facts)]
            for_two = {}
        if not found:
            return
        # A cell is credited to the fact that assumes least and decides most, which keeps proofs short.
        found.sort(key=lambda fact: (sum(1 + len(used.uses) for used in fact.uses), -len(fact.cells)))
        decided = {cell: fact for fact in reversed(found) for cell in fact.cells if cell not in facts}
        facts.update(decided)
        for_one = {clue: None for cell in sorted(decided) for clue in touching[cell]}
        for_two = for_two | for_one
        yield found


def _decided(cells: Iterable[int], facts: Facts, *, as_mines: bool) -> list[int]:
    return [cell for cell in cells if cell in facts and facts[cell].of_mines == as_mines]


def _one_number(clue: Clue, facts: Facts) -> Link | None:
    unknown = sum([cell not in facts for cell in clue.cells])
    if not unknown:
        return None
    mines = _decided(clue.cells, facts, as_mines=True)
    if len(mines) == clue.mines:
        return link(clue, facts_on(mines, facts), of_mines=False)
    if len(mines) + unknown == clue.mines:
        return link(clue, facts_on(_decided(clue.cells, facts, as_mines=False), facts), of_mines=True)
    return None


def _pairs(
    clues: Iterable[Clue], touching: dict[int, list[Clue]], facts: Facts
) -> Iterable[tuple[Clue, Clue]]:
    return {
        pair: None
        for clue in clues
        for cell in clue.cells
        if cell not in facts
        for other in touching[cell]
        if other is not clue
        for pair in ((clue, other), (other, clue))
    }


def _two(needy: Clue, limited: Clue, facts: Facts) -> Iterator[Link]:
    """What follows if `needy` must have as many mines in their shared cells as `limited` can allow there."""
    own = [cell for cell in needy.cells if cell not in limited.cells]
    others = [cell for cell in limited.cells if cell not in needy.cells]
    ruled_out, found = _decided(own, facts, as_mines=False), _decided(others, facts, as_mines=True)
    if needy.mines - len(own) + len(ruled_out) < limited.mines - len(found):
        return
    # The sum would work without the obvious mines, but players count those off.
    obvious = [
        fact
        for fact in facts_on(needy.cells + limited.cells, facts)
        if isinstance(fact, Link) and fact.is_obvious_mines
    ]
    at_least = link(needy, obvious + facts_on(ruled_out, facts), of_mines=True)
    at_most = link(limited, obvious + facts_on(found, facts), of_mines=False)
    if any(cell not in facts for cell in others):
        yield link(limited, [*at_most.uses, at_least], of_mines=False)
    if any(cell not in facts for cell in own):
        yield link(needy, [*at_least.uses, at_most], of_mines=True)

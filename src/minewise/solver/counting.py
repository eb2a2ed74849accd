"""Counting the ways to place mines in one part of the frontier.

The part is swept box by box. All that matters about the boxes behind the sweep is what each clue still
owes, so arrangements that agree on that are merged into one *state*. A state is an `int` with a field
per clue. A count that is kept apart by the number of mines is an `int` too, with a slot for each number:
shifting it adds mines, and multiplying two of them joins their arrangements.
"""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

from minewise.solver.frontier import Box, Part, boxes_in_sweep_order

_FIELD = 5
_GUARD = 1 << _FIELD - 1
"""The top bit of each field is kept set. A subtraction that goes below zero clears it."""

_CHOICES = [[(mines, comb(size, mines)) for mines in range(size + 1)] for size in range(9)]

Edge = tuple[int, int, int, int]
"""One way through a box: (state before, state after, mines in the box, ways to place them)."""


class OverBudgetError(Exception):
    """The work would take more steps than were allowed."""


class Sweep(NamedTuple):
    boxes: list[Box]
    layers: list[list[Edge]]
    """The edges of each box. It stops short at the first box that no state gets through."""
    arrangements: int
    steps: int


class PartCount(NamedTuple):
    """A part's arrangements. Item `k` of each list is about those with `fewest + k` mines."""

    boxes: list[Box]
    fewest: int
    ways: list[int]
    box_mines: list[list[int]]
    """For each box, its mines summed over the arrangements."""
    steps: int


def sweep(part: Part, budget: int) -> Sweep:
    """Find every state that the boxes can reach. Raises `OverBudgetError` past `budget` steps."""
    boxes = boxes_in_sweep_order(part)
    guards = start = room = 0
    for place, clue in enumerate(part):
        guards |= _GUARD << _FIELD * place
        start |= clue.mines << _FIELD * place
        room |= len(clue.cells) << _FIELD * place
    step_cost = 1 + len(part) // 100  # Long states are slower to handle, and larger to keep.
    states = {start: 1}
    layers: list[list[Edge]] = []
    steps = 0
    for box in boxes:
        one_mine = 0
        for place in box.clues:
            one_mine |= 1 << _FIELD * place
        room -= one_mine * len(box.cells)
        guarded_room = room | guards
        choices = _CHOICES[len(box.cells)]
        steps += len(states) * len(choices) * step_cost
        if steps > budget:
            raise OverBudgetError
        edges = []
        reached: dict[int, int] = {}
        for state, count in states.items():
            guarded = state | guards
            for mines, ways in choices:
                if guarded & guards != guards:  # A clue has too many mines.
                    break
                after = guarded ^ guards
                if (guarded_room - after) & guards == guards:  # Each clue has room for what it owes.
                    edges.append((state, after, mines, ways))
                    reached[after] = reached.get(after, 0) + count * ways
                guarded -= one_mine
        if not reached:
            return Sweep(boxes, layers, 0, steps)
        layers.append(edges)
        states = reached
    return Sweep(boxes, layers, states[0], steps)


def count(swept: Sweep, budget: int) -> PartCount:
    """Count by mine total and by box, for a sweep that has arrangements. `budget` includes the sweep."""
    slot = swept.arrangements.bit_length() + 4  # Room for a count times a box's mines.
    # Multiplying takes longer as the counts grow.
    size = slot * len(swept.boxes) // 4000
    steps = swept.steps * (1 + size * size)
    if steps > budget:
        raise OverBudgetError

    ahead = [{0: 1}]  # For each box from the last, the ways to finish from each state.
    for edges in reversed(swept.layers):
        later, finishes = ahead[-1], dict[int, int]()
        for state, after, mines, ways in edges:
            if after in later:
                finishes[state] = finishes.get(state, 0) + (later[after] * ways << slot * mines)
        ahead.append(finishes)
    [(start, total)] = ahead.pop().items()

    behind = {start: 1}
    box_mines = []
    for edges in swept.layers:
        later, reached, weighted = ahead.pop(), dict[int, int](), 0
        for state, after, mines, ways in edges:
            if after in later:
                through = behind[state] * ways << slot * mines
                reached[after] = reached.get(after, 0) + through
                if mines:
                    weighted += through * later[after] * mines
        box_mines.append(weighted)
        behind = reached

    fewest = ((total & -total).bit_length() - 1) // slot
    shifts = range(fewest * slot, total.bit_length(), slot)
    totals, *by_box = _unpack([total, *box_mines], shifts, (1 << slot) - 1)
    return PartCount(swept.boxes, fewest, totals, by_box, steps)


def _unpack(counts: Sequence[int], shifts: range, mask: int) -> list[list[int]]:
    return [[packed >> shift & mask for shift in shifts] for packed in counts]

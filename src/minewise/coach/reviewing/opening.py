"""The search for an opening: the first clicks, which a strong player scatters without reading the board."""

from minewise.rules.moves import Action
from minewise.rules.replay import Replay

_MOST_REVEALS = 10
_SECONDS = 2.0
_SMALL_OPENING = 0.1
"""Of the board."""
_LEAST_GAP = 0.02
"""Seconds. Moves that are closer came in one typed line, or through a pipe, and not from a hand in flight."""


def end_of_search(replay: Replay) -> int:
    """The first step that is no part of it. A flag or a chord ends it, and so does an opening, but for this:

    In the first seconds, a click away from every number is still part of it, if it was on its way when the
    opening showed, or the opening is small.
    """
    grid, numbers = replay.layout.grid, replay.layout.number_at
    opened, has_opening, reveals, before = set[int](), False, 0, 0.0
    could_see_it = replay.started_open
    for step, (move, effect, targets, newly) in enumerate(replay.outcomes):
        if not effect.counts or not (opened or targets):
            continue
        if move.action is not Action.REVEAL or (reveals := reveals + 1) > _MOST_REVEALS:
            return step
        if has_opening:
            is_blind = opened.isdisjoint(targets[0] + offset for offset in grid.offsets)
            is_small = len(opened) < _SMALL_OPENING * replay.layout.size.area
            is_quick = move.seconds <= _SECONDS and (is_small or move.seconds - before > _LEAST_GAP)
            if could_see_it or not (is_blind and is_quick):
                return step
        opened.update(newly)
        has_opening, before = has_opening or any(numbers[index] == 0 for index in targets), move.seconds
    return len(replay)

"""Losses in Metasweeper's strict modes, which punish a needless guess by adding a mine under it.

The file has the last layout, and does not say whether a mine was added. If one was, its player saw a total
that was one less, and lower numbers around it.
"""

from collections.abc import Sequence

from minewise.coach.reviewing.verdicts import Excuse, JudgedMove, Verdict
from minewise.rules.grid import indices, only
from minewise.rules.layout import Layout
from minewise.rules.replay import Replay
from minewise.rules.size import LEVELS, Size
from minewise.solver.analysis import analyse

_USUAL_SIZES = (*LEVELS.values(), Size(8, 8, 10))


def as_shown(replay: Replay) -> list[Replay]:
    """The game on each layout that its player may have been shown. A usual size tells which it was."""
    grid, mines, fatal = replay.layout.grid, replay.layout.mines, len(replay) - 1
    found = [replay]
    for index in indices(replay.end.exploded if mines.bit_count() > 1 else 0):
        without = Replay(Layout(grid, mines ^ only(index)), replay.end, replay.outcomes, replay.clicks)
        seen = without.position_before(fatal)
        if seen.opened and analyse(seen).chance_at(index):  # No mine is put under a cell that is proved safe.
            found.append(without)
    return [each for each in found if each.layout.size in _USUAL_SIZES] or found


def agreed(judgements: Sequence[JudgedMove]) -> JudgedMove:
    """Of one move on each of those layouts. Its risk differs among them, so only a safe move is told."""
    first, *others = judgements
    if all(not each.is_turning_point or each.excuse is Excuse.SEARCH for each in judgements) or not others:
        return first
    return JudgedMove(first.move, Verdict.UNKNOWN)

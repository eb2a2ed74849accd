"""Fair and strict guesses: the review's own verdict on a move decides whether it meets a mine."""

from collections.abc import Sequence
from functools import partial
from random import Random

from minewise.coach.redrawing import redraw
from minewise.coach.reviewing.verdicts import MADE_SAFE, Verdict, judge_move
from minewise.dealing.guesses import Guesses, Rule
from minewise.rules.game import Referee
from minewise.rules.layout import Layout
from minewise.rules.moves import Move
from minewise.rules.position import Position
from minewise.solver.analysis import analyse
from minewise.solver.notebook import Notebook


def referee_for(rule: Rule) -> Referee | None:
    return None if rule.guesses is Guesses.LUCK else partial(_layout_for, rule)


def _layout_for(rule: Rule, layout: Layout, seen: Position, move: Move, targets: Sequence[int]) -> Layout:
    hits = any(layout.number_at[index] is None for index in targets)
    if not hits and (rule.guesses is Guesses.FAIR or Notebook(seen).proves_safe(targets, move.cell)):
        return layout
    analysis = analyse(seen)
    verdict = judge_move(move, targets, analysis).verdict if seen.opened else Verdict.OPENING
    if verdict not in (MADE_SAFE if hits else [Verdict.NEEDLESS_GUESS]):
        return layout
    rng = Random(f"{rule.seed} {seen.opened.bit_count()} {list(targets)}")
    return redraw(layout, analysis, targets, rng, safe=hits)

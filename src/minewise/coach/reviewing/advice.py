"""The one thing that cost a game most.

All is weighed in seconds. A pattern costs the thinking beyond what one number takes, and a useless click the
time that it added. A risk costs its chance of throwing away the time played so far.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from heapq import nlargest
from statistics import fmean
from typing import NamedTuple

from minewise.coach.phrases import in_words
from minewise.coach.proving.patterns import Pattern
from minewise.coach.reviewing.clicks import wasted
from minewise.coach.reviewing.timing import Cause, Timing
from minewise.coach.reviewing.verdicts import Excuse, JudgedMove, Verdict, luck
from minewise.rules.moves import Action
from minewise.rules.replay import Replay
from minewise.words import counted, percent

_MOST_EXAMPLES = 3
_LEAST_SECONDS, _LEAST_SHARE = 0.5, 0.02
"""Time is worth advice from so many seconds, and so much of the game."""
_RISK_WEIGHT = 0.5
"""A risk that came off lost nothing this time, and a player who is after a record takes some on purpose."""


class Habit(StrEnum):
    CLICKS = "clicks"
    SLIPS = "slips"
    GUESSING = "guessing"


Topic = Pattern | Habit

TIPS: dict[Topic, str] = {
    Pattern.ONE_NUMBER: "Count a number's flags and covered cells before you click beside it.",
    Pattern.ONE_ONE: "From an edge, the cell after a 1-1 is safe.",
    Pattern.ONE_TWO: "The mine lies past the 2, and the cell past the 1 is safe.",
    Pattern.ONE_TWO_ONE: "Its mines lie beside the 1s.",
    Pattern.ONE_TWO_TWO_ONE: "Its mines lie beside the 2s.",
    Pattern.REDUCED: "Take the known mines off the numbers, then look for a 1-1 or a 1-2.",
    Pattern.OVERLAP: "Ask how many mines the shared cells can hold.",
    Pattern.CHAIN: "Carry what one number allows on to the next.",
    Pattern.SUPPOSITION: "Try a mine in one cell, and see if a number breaks.",
    Pattern.TOTAL: "Near the end, look at how many mines are left.",
    Habit.SLIPS: "Let the pointer stop before you click.",
    Habit.GUESSING: "Look along the whole edge before you guess, and then take the safest cell.",
}


class Advice(NamedTuple):
    kind: Topic
    text: str
    moves: list[int]
    """The steps of its best examples, the best first."""


class _Cost(NamedTuple):
    kind: Topic
    text: str
    seconds: Mapping[int, float]
    """By step."""
    is_risk: bool = False

    @property
    def total(self) -> float:
        return sum(self.seconds.values())


def topic_of(judged: JudgedMove) -> Topic | None:
    """What would have spared the player this risk, if anything would.

    One who guesses while a single number shows a safe cell can read that number, and just did not look.
    """
    if not judged.is_mistake:
        return Habit.SLIPS if judged.excuse is Excuse.SLIP else None
    is_unseen = judged.excuse is Excuse.FAR or judged.pattern is Pattern.ONE_NUMBER
    if judged.verdict is Verdict.POOR_GUESS or (judged.verdict is Verdict.NEEDLESS_GUESS and is_unseen):
        return Habit.GUESSING
    return judged.pattern or Pattern.ONE_NUMBER  # A chord on flags that could not all be right has none.


def advice_on(replay: Replay, judgements: Sequence[JudgedMove], timing: Timing) -> Advice | None:
    """None if nothing cost enough to be worth the player's while."""
    last = len(judgements) - 1
    if replay.end.exploded and (topic := topic_of(judgements[last])):
        alike = [step for step in reversed(range(last + 1)) if topic_of(judgements[step]) is topic]
        return Advice(topic, _lost_to(topic, judgements[last]), alike[:_MOST_EXAMPLES])
    least = max(_LEAST_SECONDS, _LEAST_SHARE * sum(timing.gaps))
    costs = [*_risks(judgements, timing), *_thinking(judgements, timing), *_clicking(replay, timing)]
    if not (worth_it := [cost for cost in costs if cost.is_risk or cost.total >= least]):
        return None
    kind, text, seconds, _ = max(worth_it, key=lambda cost: (cost.total, len(cost.seconds)))
    return Advice(kind, text, nlargest(_MOST_EXAMPLES, seconds, key=seconds.__getitem__))


def _lost_to(topic: Topic, fatal: JudgedMove) -> str:
    if isinstance(topic, Pattern):
        cause = "a misread number" if topic is Pattern.ONE_NUMBER else in_words(topic)
    elif topic is Habit.SLIPS:
        cause = "a slip of the hand"
    elif fatal.verdict is Verdict.NEEDLESS_GUESS:
        return "You lost to a guess that you did not need. First look along the whole edge for a safe cell."
    else:
        cause = "a guess that could have been safer"
    return f"You lost to {cause}. {TIPS[topic]}"


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _risks(judgements: Sequence[JudgedMove], timing: Timing) -> Iterator[_Cost]:
    seconds, played = defaultdict[Topic, dict[int, float]](dict), 0.0
    for step, judged in enumerate(judgements):
        played += timing.gaps[step]
        if topic := topic_of(judged):
            # Nobody looks across the board, so such a guess is advised on only if nothing else is.
            needless = 0 if judged.excuse is Excuse.FAR else (judged.chance or 0) - judged.better_chance
            seconds[topic][step] = _RISK_WEIGHT * played * needless
    for topic, steps in seconds.items():
        times, risk = _times(len(steps)), percent(1 - luck([judgements[step] for step in steps]))
        if isinstance(topic, Pattern):
            did = f"missed {in_words(topic)} {times} and guessed instead"
        elif topic is Habit.SLIPS:
            did = f"clicked just beside a safe cell {times}"
        else:
            did = f"guessed {times} while a safer cell waited"
        text = f"You {did}, for a risk of {risk}. {TIPS[topic]}"
        yield _Cost(topic, text, steps, is_risk=True)


def _thinking(judgements: Sequence[JudgedMove], timing: Timing) -> Iterator[_Cost]:
    seconds, waits = defaultdict[Pattern, dict[int, float]](dict), dict[int, float]()
    for step, judged in enumerate(judgements):
        cause, spent = timing.beyond_clicking(step, judged)
        if cause is Cause.THINKING and judged.pattern and not judged.is_turning_point:
            seconds[judged.pattern][step] = spent
        elif cause is Cause.GUESSING and judged.verdict is Verdict.FORCED_GUESS and not judged.excuse:
            waits[step] = spent
    usual = fmean(seconds.pop(Pattern.ONE_NUMBER, {}).values() or [0])
    for pattern, steps in seconds.items():
        if slow := {step: spent - usual for step, spent in steps.items() if spent > usual}:
            lost = f"and lost {sum(slow.values()):.1f} seconds"
            text = f"You stopped at {in_words(pattern)} {_times(len(slow))}, {lost}."
            yield _Cost(pattern, f"{text} {TIPS[pattern]}", slow)
    text = (
        f"You took {sum(waits.values()):.1f} seconds over {counted(len(waits), 'guess', 'guesses')} "
        "that had to be made. Learn to see when nothing can be proved, and then guess at once."
    )
    yield _Cost(Habit.GUESSING, text, waits)


def _clicking(replay: Replay, timing: Timing) -> Iterator[_Cost]:
    """Of a flag and its chord, the slower was mostly the way there, which one click would have taken too."""
    chords, flags = dict[int, float](), dict[int, float]()
    for step, steps, needed in wasted(replay):
        gaps = sorted((min(timing.gaps[each], timing.pace) for each in steps), reverse=True)
        (chords if replay.outcomes[step].move.action is Action.CHORD else flags)[step] = sum(gaps[needed:])
    yield _Cost(
        Habit.CLICKS,
        f"You flagged for a chord that saved nothing {_times(len(chords))}, and lost "
        f"{sum(chords.values()):.1f} seconds. Where only one cell is left to open, click it.",
        chords,
    )
    yield _Cost(
        Habit.CLICKS,
        f"You put {counted(len(flags), 'flag')} that no chord used, and lost "
        f"{sum(flags.values()):.1f} seconds. Flag a mine only if you will chord beside it.",
        flags,
    )

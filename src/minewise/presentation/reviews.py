"""All that a review tells of a game, in the order of its telling. The front ends only draw it."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from minewise.coach.phrases import Namer
from minewise.coach.proving.patterns import Pattern
from minewise.coach.reviewing.advice import Advice, Habit, topic_of
from minewise.coach.reviewing.clicks import clicks_by_use, wasted
from minewise.coach.reviewing.commentary import (
    commentary,
    headline,
    on_pause,
    on_waste,
    on_wrong_flag,
    pause_headline,
    why_lost,
)
from minewise.coach.reviewing.move_patterns import hardest_needed
from minewise.coach.reviewing.places import misleading_flags
from minewise.coach.reviewing.timing import Timing, in_shares
from minewise.coach.reviewing.verdicts import Excuse, JudgedMove, luck, with_endgames
from minewise.coach.walkthrough import Walkthrough
from minewise.presentation.labels import cell_name
from minewise.presentation.wording import exact_duration, figures_of
from minewise.progress.judging import Reviewer
from minewise.rules.game import Status
from minewise.rules.moves import Action, Effect
from minewise.rules.replay import Replay
from minewise.store.records import Record
from minewise.store.replays import mode_of
from minewise.words import percent

_PAUSES_SHOWN = 3
_TITLES: dict[str, str] = {Status.LOST: "Why you lost", Status.WON: "How you won"}
NO_ADVICE = "Nothing stands out: no pattern or habit cost you much in this game."
MOVED_MINES = (
    "In this game's mode, mines can move or be added during play, so these numbers, verdicts and odds may "
    "not apply. The game is left out of your mistakes and puzzles."
)


class Kind(StrEnum):
    FATAL = "fatal"
    MISTAKE = "mistake"
    GUESS = "guess"
    """A risk that was no mistake."""
    PAUSE = "pause"
    WASTE = "waste"


class Moment(NamedTuple):
    """One that mattered. `Review.at(step)` tells of it."""

    step: int
    seconds: float
    """By the game's clock. A pause ends then."""
    kind: Kind
    label: str
    """About 24 characters at most."""


class Review:
    """Making it can take seconds. Nothing that is asked of it afterwards does."""

    def __init__(self, reviewer: Reviewer, name: Namer = cell_name) -> None:
        self.record, self.replay, self.name = reviewer.record, reviewer.replay, name
        self._timing = Timing(self.replay, self.record.seconds)
        self.judgements = judgements = with_endgames(self.replay, reviewer.all_moves())
        self.advice = reviewer.advice()
        # It is the ending's, but for the odds of winning, which that has no time to search.
        self.reason = (
            why_lost(self.replay, judgements[-1], name) if reviewer.fatal_move else reviewer.reason(name)
        )
        remarks = _remarks(self.replay, judgements, self._timing, self.advice, name)
        self._told = {moment.step: told for moment, told in remarks.items()}
        self.moments = sorted([*_risks(self.replay, judgements), *remarks])
        """The risks after the search for an opening, the flags that lost, the longest pauses and examples."""
        self.time = in_shares(self._timing.by_cause(judgements), places=2)
        self.clicks = clicks_by_use(self.replay)
        """These and `time` add up to the game's. Empty if the clicks were not counted."""
        self.figures = _figures(self.record, self.replay, judgements)

    @property
    def result(self) -> str:
        """'Lost at 48.21 s'."""
        words = {Status.WON: "Won in", Status.LOST: "Lost at"}.get(self.record.game.status, "Left at")
        return f"{words} {exact_duration(self.record.seconds)}"

    @property
    def title(self) -> str:
        """For the `reason`."""
        return _TITLES.get(self.record.status, "How it went")

    @property
    def examples(self) -> list[int]:
        """The steps that show the advice. If that is about the loss, the reason shows it already."""
        is_the_reason = self.advice and self.replay.end.exploded and self.advice.moves[0] == self.reason.step
        return self.advice.moves[bool(is_the_reason) :] if self.advice else []

    @property
    def first_step(self) -> int:
        """A review opens on why the game was lost, or else on its advice."""
        return self.examples[0] if self.examples and not self.replay.end.exploded else self.reason.step

    @property
    def caveat(self) -> str:
        return MOVED_MINES if mode_of(self.record).moves_mines else ""

    @property
    def has_drills(self) -> bool:
        return not self.caveat and any(judged.is_for_drilling for judged in self.judgements)

    @property
    def drills_its_advice(self) -> bool:
        """Whether the puzzles from its own mistakes are the way to follow the advice."""
        return self.advice is not None and self.judgements[self.advice.moves[0]].is_for_drilling

    def worst_first(self) -> list[Moment]:
        """The moments that are risky moves."""

        def badness(moment: Moment) -> tuple[bool, bool, bool, float]:
            judged = self.judgements[moment.step]
            return moment.kind is Kind.FATAL, judged.is_mistake, not judged.excuse, judged.chance or 0

        risks = (each for each in self.moments if each.step not in self._told)
        return sorted(risks, key=badness, reverse=True)

    def at(self, step: int) -> Walkthrough:
        """What to say of any step, on the board before it. Each call gives a new one, at its first page."""
        if step in self._told:
            return self._told[step]()
        gap = exact_duration(self._timing.gaps[step])
        paused = f"A pause of {gap}. " if self._timing.is_pause(step) else ""
        return commentary(self.judgements[step], self.name, paused)


def _remarks(
    replay: Replay, judgements: list[JudgedMove], timing: Timing, advice: Advice | None, name: Namer
) -> dict[Moment, Callable[[], Walkthrough]]:
    """The moments that are no risky move, each with what tells of it."""
    found: dict[int, tuple[Kind, str, Callable[[], Walkthrough]]] = {}
    pauses = timing.longest_pauses(judgements, _PAUSES_SHOWN)
    if advice and isinstance(advice.kind, Pattern):
        pauses += [
            timing.pause(it, judgements[it]) for it in advice.moves if not judgements[it].is_turning_point
        ]
    for pause in pauses:
        words = f"{exact_duration(pause.seconds)} {pause_headline(pause)}"
        found[pause.step] = Kind.PAUSE, words, partial(on_pause, pause, name)
    for waste in wasted(replay) if advice and advice.kind is Habit.CLICKS else ():
        if advice and waste.step in advice.moves and not judgements[waste.step].is_turning_point:
            found[waste.step] = Kind.WASTE, "wasted clicks", partial(on_waste, replay, waste, name)
    for step in misleading_flags(replay):
        found[step] = Kind.MISTAKE, "the wrong flag", partial(on_wrong_flag, replay, step, name)
    return {
        Moment(step, judgements[step].move.seconds, kind, words): told
        for step, (kind, words, told) in found.items()
    }


def _risks(replay: Replay, judgements: list[JudgedMove]) -> list[Moment]:
    found = []
    for step, judged in enumerate(judgements):
        is_fatal = replay.outcomes[step].effect is Effect.EXPLODED
        if is_fatal or (judged.is_turning_point and judged.excuse is not Excuse.SEARCH):
            kind = Kind.FATAL if is_fatal else Kind.MISTAKE if topic_of(judged) else Kind.GUESS
            found.append(Moment(step, judged.move.seconds, kind, headline(judged)))
    return found


def _figures(record: Record, replay: Replay, judgements: list[JudgedMove]) -> list[tuple[str, str]]:
    metrics, layout, is_won = record.metrics, replay.layout, record.status == Status.WON
    rows = [] if is_won else [("3BV cleared", percent(metrics.solved_three_bv / metrics.three_bv))]
    rows += figures_of(metrics)
    if metrics.clicks and is_won and all(move.action is not Action.FLAG for move in record.game.moves):
        rows.insert(-1, ("Clicks over 3BV", str(max(metrics.clicks - metrics.three_bv, 0))))
    if searched := sum(judged.excuse is Excuse.SEARCH for judged in judgements):
        rows.append(("Tries for an opening", str(1 + searched)))
    elif is_won and record.game.first:
        # From a first cell that opened too little, every board needs a guess.
        needed = hardest_needed(layout, record.game.first)
        rows.append(("Board needs", needed.label if needed else "a guess"))
    if forgiven := record.game.forgiven:
        rows.append(("Guesses forgiven", str(len(forgiven))))
    has_guessed = sum(it.is_turning_point and not it.is_made_safe for it in judgements) > searched
    if has_guessed and (survived := luck(judgements)):
        rows.append(("Odds of surviving", percent(survived)))
    return rows

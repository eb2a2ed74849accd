"""All that a review tells of a game, in the order of its telling. The front ends only draw it."""

from bisect import bisect_left
from enum import StrEnum
from itertools import accumulate, pairwise
from typing import NamedTuple, Self

from minewise.coach.phrases import Namer
from minewise.coach.reviewing.clicks import Use, clicks_by_use, three_bv_by_step
from minewise.coach.reviewing.commentary import (
    Reason,
    commentary,
    headline,
    on_pause,
    pause_headline,
    why_lost,
)
from minewise.coach.reviewing.move_patterns import hardest_needed
from minewise.coach.reviewing.timing import Cause, Pause, Timing, in_shares
from minewise.coach.reviewing.verdicts import Excuse, JudgedMove, luck, with_endgames
from minewise.coach.walkthrough import Walkthrough
from minewise.presentation.labels import cell_name
from minewise.presentation.wording import exact_duration
from minewise.progress.judging import Reviewer
from minewise.rules.game import Status
from minewise.rules.moves import Action, Effect
from minewise.rules.replay import Replay
from minewise.rules.zini import zini
from minewise.store.records import Record
from minewise.store.replays import mode_of
from minewise.words import percent

_PAUSES_SHOWN = 3
_TITLES: dict[str, str] = {Status.LOST: "Why you lost", Status.WON: "How you won"}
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


class Moment(NamedTuple):
    """One that mattered. `Review.at(step)` tells of it."""

    step: int
    seconds: float
    """By the game's clock. A pause ends then."""
    kind: Kind
    label: str
    """About 24 characters at most."""


class Review(NamedTuple):
    record: Record
    replay: Replay
    judgements: list[JudgedMove]
    name: Namer
    reason: Reason
    moments: list[Moment]
    """Every risky move but those of the search for an opening, and the longest pauses, in their order."""
    pauses: list[Pause]
    """The longest that did not end in a risky move, longest first."""
    time: dict[Cause, float]
    """To the hundredth. It adds up to the game's."""
    clicks: dict[Use, int]
    """They add up to the game's. Empty if those were not counted."""
    figures: list[tuple[str, str]]
    timing: Timing
    cleared: list[int]
    """The 3BV that was cleared before each step, and at the end."""

    @classmethod
    def by(cls, reviewer: Reviewer, name: Namer = cell_name) -> Self:
        """It can take seconds. Nothing that is asked of it afterwards does."""
        record, replay = reviewer.record, reviewer.replay
        timing = Timing(replay, record.seconds)
        judgements = with_endgames(replay, reviewer.all_moves())
        pauses = timing.longest_pauses(judgements, _PAUSES_SHOWN)
        return cls(
            record,
            replay,
            judgements,
            name,
            # It is the ending's, but for the odds of winning, which that has no time to search.
            why_lost(replay, judgements[-1], name) if reviewer.fatal_move else reviewer.reason(name),
            _moments(replay, judgements, pauses),
            pauses,
            in_shares(timing.by_cause(judgements), places=2),
            clicks_by_use(replay),
            _figures(record, replay, judgements),
            timing,
            list(accumulate(three_bv_by_step(replay), initial=0)),
        )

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
    def caveat(self) -> str:
        return MOVED_MINES if mode_of(self.record).moves_mines else ""

    @property
    def has_drills(self) -> bool:
        return not self.caveat and any(judged.is_for_drilling for judged in self.judgements)

    def worst_first(self) -> list[Moment]:
        """The moments that are risky moves."""

        def badness(moment: Moment) -> tuple[bool, bool, bool, float]:
            judged = self.judgements[moment.step]
            return moment.kind is Kind.FATAL, judged.is_mistake, not judged.excuse, judged.chance or 0

        return sorted(
            (each for each in self.moments if each.kind is not Kind.PAUSE), key=badness, reverse=True
        )

    def at(self, step: int) -> Walkthrough:
        """What to say of any step, on the board before it. Each call gives a new one, at its first page."""
        if pause := next((pause for pause in self.pauses if pause.step == step), None):
            return on_pause(pause, self.name)
        gap = exact_duration(self.timing.gaps[step])
        paused = f"A pause of {gap}. " if self.timing.is_pause(step) else ""
        return commentary(self.judgements[step], self.name, paused)

    def pace(self, slices: int) -> list[float]:
        """The 3BV/s in each of so many equal slices of the game. A move's 3BV is spread over its gap."""
        ends, cleared = list(accumulate(self.timing.gaps, initial=0.0)), self.cleared

        timeless = ends.count(0)

        def cleared_by(seconds: float) -> float:
            step = max(bisect_left(ends, seconds), timeless)
            if step == len(ends):
                return cleared[-1]
            to_go = (ends[step] - seconds) / (ends[step] - ends[step - 1])
            return cleared[step] - to_go * (cleared[step] - cleared[step - 1])

        width = self.record.seconds / max(slices, 1)
        edges = [cleared_by(width * edge) for edge in range(slices + 1)]
        return [(after - before) / width if width else 0.0 for before, after in pairwise(edges)]


def _moments(replay: Replay, judgements: list[JudgedMove], pauses: list[Pause]) -> list[Moment]:
    found = []
    for pause in pauses:
        words = f"{exact_duration(pause.seconds)} {pause_headline(pause)}"
        found.append(Moment(pause.step, pause.move.seconds, Kind.PAUSE, words))
    for step, judged in enumerate(judgements):
        is_fatal = replay.outcomes[step].effect is Effect.EXPLODED
        if is_fatal or (judged.is_turning_point and judged.excuse is not Excuse.SEARCH):
            kind = Kind.FATAL if is_fatal else Kind.MISTAKE if judged.is_mistake else Kind.GUESS
            found.append(Moment(step, judged.move.seconds, kind, headline(judged)))
    return sorted(found)


def _figures(record: Record, replay: Replay, judgements: list[JudgedMove]) -> list[tuple[str, str]]:
    """A game without flags is measured against its 3BV, and one with flags against its ZiNi."""
    metrics, layout, is_won = record.metrics, replay.layout, record.status == Status.WON
    rows = [] if is_won else [("Board cleared", percent(metrics.solved_three_bv / metrics.three_bv))]
    rows.append(("Fewest reveals, 3BV", str(metrics.three_bv)))
    has_flags = any(move.action is Action.FLAG for move in record.game.moves)
    least, measure = (zini(layout), "ZiNi") if has_flags else (metrics.three_bv, "3BV")
    if has_flags:
        rows.append(("With chords, ZiNi", str(least)))
    if metrics.speed:
        rows.append(("Speed, 3BV/s", f"{metrics.speed:.2f}"))
    if metrics.clicks:
        rows.append(("Clicks", str(metrics.clicks)))
        if is_won:
            rows.append(
                (
                    f"Clicks {'over' if metrics.clicks >= least else 'under'} {measure}",
                    str(abs(metrics.clicks - least)),
                )
            )
        rows.append(("Efficiency, IOE", f"{metrics.efficiency:.2f}"))
    if searched := sum(judged.excuse is Excuse.SEARCH for judged in judgements):
        rows.append(("Tries for an opening", str(1 + searched)))
    elif record.game.first and not layout.is_mine(record.game.first):
        # From a first cell that opened too little, every board needs a guess.
        needed = hardest_needed(layout, record.game.first)
        rows.append(("Board needs", needed.label if needed else "a guess"))
    has_guessed = sum(judged.is_turning_point for judged in judgements) > searched
    if has_guessed and (survived := luck(judgements)):
        rows.append(("Odds of surviving", percent(survived)))
    return rows

"""Finding the verdicts on ended games, and storing them for the statistics."""

import time
from collections.abc import Iterator
from functools import cached_property
from math import inf
from operator import add
from threading import RLock
from typing import Any

from minewise.coach.phrases import Namer
from minewise.coach.reviewing.added_mine import agreed, as_shown
from minewise.coach.reviewing.advice import Advice, advice_on, topic_of
from minewise.coach.reviewing.commentary import Reason, how_it_went, why_lost
from minewise.coach.reviewing.move_patterns import whole_technique
from minewise.coach.reviewing.places import focus_of
from minewise.coach.reviewing.timing import LONGEST_GAP, Cause, Timing
from minewise.coach.reviewing.verdicts import Excuse, JudgedMove, fatal_move, review
from minewise.rules.game import LivePosition, Status
from minewise.rules.grid import indices
from minewise.rules.moves import Effect
from minewise.rules.replay import Replay
from minewise.store.records import (
    FrontEnd,
    Mark,
    Record,
    StoredPattern,
    StoredReview,
    StoredTime,
    StoredVerdict,
)
from minewise.store.replays import mode_of
from minewise.store.store import Store

_CATCH_UP_SECONDS = 0.3
_SECONDS_BETWEEN_WRITES = 0.25
_LEAST_SECONDS_ON_A_GAME = 0.1
"""Loading a huge game takes all the time there is, and its verdicts must still get further."""

_HELP = {Mark.HINTED: "hints", Mark.CHANCES: "the odds", Mark.RETRIED: "a second try"}


class Reviewer:
    """The verdicts on one ended game, after those that its record has.

    With a `store`, they are stored as they come. Threads can share it.
    """

    def __init__(self, record: Record, store: Store | None) -> None:
        self.record, so_far = record, record.review
        self._store = store
        self._start = so_far.judged
        self._conditions: dict[str, Any] = {
            "no_guess": mode_of(record).is_no_guess or _is_retried_from_an_opening(record),
            "in_real_time": record.interface.front_end is FrontEnd.PLAY,
            "guesses": record.rule.guesses,
        }
        self._judgements: list[JudgedMove] = []
        self._verdicts: list[StoredVerdict] = []
        self._time = so_far.time or StoredTime()
        self._patterns = dict(so_far.patterns)
        self._places: dict[int, int] = {}
        """For each covered cell in the focus of a proof that was missed, its `StoredVerdict.place`."""
        self._lock = RLock()

    @cached_property
    def _replays(self) -> list[Replay]:
        """One, unless it is not known what the player was shown."""
        replay = Replay.of(self.record.game, self.record.clicks)
        return as_shown(replay) if mode_of(self.record).adds_mines else [replay]

    @property
    def replay(self) -> Replay:
        return self._replays[0]

    @cached_property
    def timing(self) -> Timing:
        """For sums and advice, which one long break would swamp."""
        return Timing(self.replay, self.record.seconds, LONGEST_GAP)

    @cached_property
    def fatal_move(self) -> JudgedMove | None:
        """For a lost game, the verdict on its last move, which needs none of the others."""
        if self.record.game.status is not Status.LOST:
            return None
        judged = agreed([fatal_move(replay, **self._conditions) for replay in self._replays])
        self._verdicts.append(_stored(len(self.replay), judged))
        self._keep(StoredReview(self._verdicts[-1:], judged=0))
        return judged

    def reason(self, name: Namer) -> Reason:
        """Why the game was lost, or else how it went."""
        if self.fatal_move:
            return why_lost(self.replay, self.fatal_move, name)
        helped_by = [words for mark, words in _HELP.items() if mark in self.record.marks]
        return how_it_went(self.replay, self.all_moves(), helped_by)

    def advice(self) -> Advice | None:
        """There is none where the mines moved, since the player saw other numbers."""
        return (
            None
            if mode_of(self.record).moves_mines
            else advice_on(self.replay, self.all_moves(), self.timing)
        )

    @cached_property
    def _pending(self) -> Iterator[JudgedMove]:
        reviews = (review(replay, self._start, **self._conditions) for replay in self._replays)
        return map(agreed, zip(*reviews, strict=True))

    def all_moves(self) -> list[JudgedMove]:
        while self._reached < len(self.record.game.moves):
            self.go_on(_SECONDS_BETWEEN_WRITES)
        return self._judgements

    def go_on(self, seconds: float) -> bool:
        """Judge more moves, for about that long. Returns whether their verdicts could be stored."""
        with self._lock:
            if not self._reached:
                _ = self.fatal_move  # First, since the statistics count losses by it.
            pending, stored, start = self._pending, len(self._verdicts), self._reached
            deadline = time.monotonic() + seconds
            for judged in pending:
                self._note(self._reached, judged)
                if time.monotonic() > deadline:
                    break
            spent = self.timing.by_cause(self._judgements[start - self._start :], start)
            sums = {cause.value: getattr(self._time, cause) + more for cause, more in spent.items()}
            self._time = StoredTime(self.timing.pace, **sums)
            return self._keep(self.stored_review._replace(verdicts=self._verdicts[stored:]))

    @property
    def stored_review(self) -> StoredReview:
        """So far."""
        return StoredReview(self._verdicts, self._reached, self._time, self._patterns)

    @property
    def _reached(self) -> int:
        return self._start + len(self._judgements)

    def _note(self, step: int, judged: JudgedMove) -> None:
        self._judgements.append(judged)
        if judged.is_turning_point:
            self._verdicts.append(_stored(step + 1, judged)._replace(place=self._place_of(judged)))
        topic, (cause, seconds) = topic_of(judged), self.timing.beyond_clicking(step, judged)
        if judged.pattern and judged.excuse not in (Excuse.REFLEX, Excuse.SLIP):
            self._add(
                judged.pattern, StoredPattern(1, judged.is_mistake, 0, seconds * (cause is Cause.THINKING))
            )
        if topic:
            count = topic is not judged.pattern
            self._add(
                topic, StoredPattern(count, count, self.replay.outcomes[step].effect is Effect.EXPLODED)
            )

    def _add(self, topic: str, more: StoredPattern) -> None:
        self._patterns[topic] = StoredPattern._make(
            map(add, self._patterns.get(topic, StoredPattern()), more)
        )

    def _place_of(self, judged: JudgedMove) -> int | None:
        if not (proof := judged.missed) or not judged.is_mistake:
            return None
        cells = indices(focus_of(proof) & proof.position.covered & ~proof.position.flags) or [proof.index]
        place = next((self._places[cell] for cell in cells if cell in self._places), cells[0])
        self._places.update(dict.fromkeys(cells, place))
        return place

    def _keep(self, review: StoredReview) -> bool:
        return bool(self._store and self._store.add_review(self.record, review))


def _is_retried_from_an_opening(record: Record) -> bool:
    """As every second try at a no-guess board is. Its player has no opening to search for."""
    first = record.game.first
    return Mark.RETRIED in record.marks and first is not None and LivePosition(record.game).number(first) == 0


def _stored(number: int, judged: JudgedMove) -> StoredVerdict:
    stored = StoredVerdict(number, str(judged.verdict), None, judged.excuse)
    if judged.missed and judged.is_mistake:
        return stored._replace(missed=whole_technique(judged.missed), pattern=judged.pattern)
    return stored


def reviewed(record: Record, seconds: float = inf) -> Record:
    """With as much more of its review as can be made in that time. It can run in a worker."""
    reviewer = Reviewer(record, None)
    reviewer.go_on(seconds)
    record.review = reviewer.stored_review
    return record


def catch_up_on_verdicts(store: Store) -> None:
    """Spend a moment on the games that lack them. What is left waits for the next time."""
    deadline = time.monotonic() + _CATCH_UP_SECONDS
    for record in filter(None, map(store.load_to_review, store.unjudged())):
        seconds = max(deadline - time.monotonic(), _LEAST_SECONDS_ON_A_GAME)
        if not Reviewer(record, store).go_on(seconds) or time.monotonic() > deadline:
            return

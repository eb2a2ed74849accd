"""Finding the verdicts on ended games, and storing them for the statistics."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from threading import RLock

from minewise.coach.review import Judgement, fatal_move, review
from minewise.records.archive import Archive
from minewise.records.model import Record, StoredVerdict
from minewise.records.saving import add_verdicts
from minewise.records.store import Store
from minewise.rules.game import Status
from minewise.rules.replay import Replay

_CATCH_UP_SECONDS = 0.3
_SECONDS_BETWEEN_WRITES = 0.25
_LEAST_SECONDS_ON_A_GAME = 0.1
"""Loading a huge game takes all the time there is, and its verdicts must still get further."""


class Judge:
    """The verdicts on one ended game, from step `start` on. They are stored as they come.

    Threads can share it.
    """

    def __init__(self, record: Record, archive: Archive, start: int = 0) -> None:
        self.record = record
        self._archive = archive
        self._start = start
        self._judgements: list[Judgement] = []
        self._lock = RLock()

    @cached_property
    def replay(self) -> Replay:
        return Replay.of(self.record.game)

    @cached_property
    def fatal_move(self) -> Judgement | None:
        """For a lost game, the verdict on its last move, which needs none of the others."""
        if self.record.game.status is not Status.LOST:
            return None
        judged = fatal_move(self.replay)
        self._store([_stored(len(self.replay), judged)], judged=0)
        return judged

    @cached_property
    def _pending(self) -> Iterator[Judgement]:
        return review(self.replay, self._start)

    def all_moves(self) -> list[Judgement]:
        while self._reached < len(self.record.game.moves):
            self.go_on(_SECONDS_BETWEEN_WRITES)
        return self._judgements

    def go_on(self, seconds: float) -> bool:
        """Judge more moves, for about that long. Returns whether their verdicts could be stored."""
        with self._lock:
            if not self._reached:
                _ = self.fatal_move  # First, since the statistics count losses by it.
            pending, found = self._pending, []
            deadline = time.monotonic() + seconds
            for judged in pending:
                self._judgements.append(judged)
                if judged.is_turning_point:
                    found.append(_stored(self._reached, judged))
                if time.monotonic() > deadline:
                    break
            return self._store(found, self._reached)

    @property
    def _reached(self) -> int:
        return self._start + len(self._judgements)

    def _store(self, verdicts: Sequence[StoredVerdict], judged: int) -> bool:
        return bool(self._archive.attempt(lambda store: add_verdicts(store, self.record, verdicts, judged)))


def _stored(number: int, judged: Judgement) -> StoredVerdict:
    return StoredVerdict(number, str(judged.verdict), judged.missed.technique if judged.missed else None)


def catch_up(archive: Archive, unjudged: Sequence[int]) -> None:
    """Spend a moment on these games, which lack verdicts. What is left waits for the next time."""
    deadline = time.monotonic() + _CATCH_UP_SECONDS
    for game_id in unjudged:
        if time.monotonic() > deadline:
            return
        if record := archive.read(partial(Store.load_if_sound, game_id=game_id)):
            seconds = max(deadline - time.monotonic(), _LEAST_SECONDS_ON_A_GAME)
            if not Judge(record, archive, record.judged).go_on(seconds):
                return

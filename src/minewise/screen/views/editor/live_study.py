"""Keeping up with a position while it is edited: its odds first, then its hint, then its wins."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual.message_pump import MessagePump

from minewise.coach.study import Study, fault_in
from minewise.coach.walkthrough import Walkthrough
from minewise.errors import ImpossiblePositionError
from minewise.presentation.labels import cell_name
from minewise.rules.excerpt import Excerpt
from minewise.rules.grid import Cell
from minewise.screen.jobs import Job

_PATIENCE = 0.015


class Fault(NamedTuple):
    cell: Cell | None
    cause: str


class LiveStudy:
    """What is not yet known of the latest excerpt is None or empty. Nothing of an earlier one is kept."""

    def __init__(self, owner: MessagePump, on_news: Callable[[], None]) -> None:
        self._on_news = on_news
        self._jobs = [Job(owner, _PATIENCE), Job(owner, _PATIENCE), Job(owner, 0)]
        self.study: Study | None = None
        self.fault: Fault | None = None
        self.walkthrough: Walkthrough | None = None
        self.wins: dict[Cell, float] = {}
        self.asked: Cell | None = None
        """The cell that the walkthrough is about, unless it is the hint."""

    @property
    def is_busy(self) -> bool:
        return any(job.is_busy for job in self._jobs)

    def follow(self, excerpt: Excerpt, asked: Cell | None = None) -> None:
        self.stop()
        self.asked = asked
        self.study, self.fault, self.walkthrough, self.wins = None, None, None, {}
        self._jobs[0].start(lambda: _studied(excerpt), self._take_study)

    def stop(self) -> None:
        for job in self._jobs:
            job.cancel()

    def _take_study(self, found: Study | Fault) -> None:
        if isinstance(found, Fault):
            self.fault = found
        else:
            self.study = found
            self._jobs[1].start(partial(_walkthrough_of, found, self.asked), self._take_walkthrough)
        self._on_news()

    def _take_walkthrough(self, walkthrough: Walkthrough) -> None:
        self.walkthrough = walkthrough
        if (study := self.study) and study.is_endgame:
            self._jobs[2].start(lambda: study.win_chances, self._take_wins)
        self._on_news()

    def _take_wins(self, wins: dict[Cell, float]) -> None:
        self.wins = wins
        self._on_news()


def _studied(excerpt: Excerpt) -> Study | Fault:
    try:
        study = Study(excerpt, cell_name)
    except ImpossiblePositionError as error:
        return Fault(*fault_in(excerpt, error, cell_name))
    _ = study.chances  # Here, off the screen's thread.
    return study


def _walkthrough_of(study: Study, asked: Cell | None) -> Walkthrough:
    """At the first step of its proof, since there is nothing to give away."""
    walkthrough = study.told_hint.walkthrough  # A picture's answer needs the hint in either case.
    if asked:
        walkthrough = study.about(asked).walkthrough
    walkthrough.turn(len(walkthrough.openings))
    return walkthrough

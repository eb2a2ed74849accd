"""What a game in play works out off the screen's thread: its record, its hints, its odds and its verdict."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from rich.text import Text
from textual.message_pump import MessagePump

from minewise.presentation.labels import cell_name
from minewise.rules.grid import Cell
from minewise.screen.jobs import Job
from minewise.screen.widgets.picture import Chances
from minewise.session.session import Session
from minewise.store.records import Category
from minewise.store.schema import StoreError
from minewise.store.store import Store

if TYPE_CHECKING:  # The coach and the solver are imported when first needed, after the first frame.
    from minewise.coach.walkthrough import Walkthrough
    from minewise.progress.overview import Recent
    from minewise.solver.analysis import Analysis


def read_record(folder: Path, category: Category, *, with_due: bool) -> tuple[Recent | None, bool]:
    """And whether mistakes are due. It reads by a connection of its own, so that no move waits for it."""
    from minewise.progress.overview import Recent
    from minewise.training.today import todays_mistakes

    with closing(Store(folder)) as store, suppress(StoreError):
        return Recent(store, category), with_due and bool(todays_mistakes(store, Random(0)))
    return None, False


class _Odds(NamedTuple):
    chances: Chances
    usual: float | None
    exact: bool

    @classmethod
    def of(cls, analysis: Analysis) -> _Odds:
        return cls(analysis.chances, analysis.interior_chance if analysis.interior else None, analysis.exact)


class Coaching:
    def __init__(
        self, owner: MessagePump, session: Session, redraw: Callable[[], None], show_hint: Callable[[], None]
    ) -> None:
        self._session = session
        self._redraw = redraw
        self._show_hint = show_hint
        self._jobs = self._hinting, self._counting, self._judging = Job(owner), Job(owner), Job(owner)
        self._odds: _Odds | None = None
        self.wants_odds = False
        self.ending: Walkthrough | None = None
        """Why the game was lost, or how it was won."""

    @property
    def is_busy(self) -> bool:
        return any(job.is_busy for job in self._jobs)

    @property
    def odds(self) -> _Odds | None:
        """A hint hides them."""
        return None if self._session.hint else self._odds

    def odds_of(self, cell: Cell) -> Text:
        from minewise.words import percent

        name, chance = cell_name(cell), self._odds.chances[cell[0]][cell[1]] if self._odds else None
        if chance is None:
            return Text(f"{name} is open.")
        if chance in (0, 1):
            return Text(f"{name} is {'a mine' if chance else 'safe'}, for certain.")
        about = "" if self._odds and self._odds.exact else "about "
        return Text(f"{name}: {about}{percent(chance)} risk of a mine.")

    def stop(self) -> None:
        for job in self._jobs:
            job.cancel()

    def board_changed(self) -> None:
        self.stop()
        self._odds = None
        if self._session.game.is_over:
            self._judging.start(
                lambda: self._session.reviewer.reason(cell_name).walkthrough, self._take_ending
            )
        elif self.wants_odds:
            self._count()

    def find_hint(self, about: Cell | None = None) -> None:
        if not self._hinting.is_busy:
            search = (
                self._session.ask_about(about, cell_name) if about else self._session.ask_for_hint(cell_name)
            )
            self._hinting.start(search, self._take_hint)
            self._redraw()

    def toggle_odds(self) -> None:
        self.wants_odds = not self.wants_odds or self._session.hint is not None
        self._session.hint = None
        self.board_changed()
        self._redraw()

    def put_away(self) -> bool:
        """The hint, or else the odds. Returns whether there was either."""
        if self._session.game.is_over:
            return False
        if self._session.hint or self._hinting.is_busy:
            self._hinting.cancel()
            self._session.hint = None
        elif self.wants_odds:
            self.toggle_odds()
        else:
            return False
        return True

    def _count(self) -> None:
        if count := self._session.ask_for_chances():
            self._counting.start(lambda: _Odds.of(count()), self._take_odds)

    def _take_odds(self, found: _Odds) -> None:
        self._odds = found
        self._redraw()

    def _take_hint(self, hint: Walkthrough) -> None:
        self._session.hint = hint
        self._show_hint()

    def _take_ending(self, ending: Walkthrough) -> None:
        self.ending = ending
        self._redraw()

"""The application: which game is on the screen, and the pages and dialogs around it."""

from __future__ import annotations

import asyncio
import signal
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from textual.binding import Binding, BindingType
from textual.screen import Screen

from minewise.formats.code import read_code
from minewise.records.settings import SettingsFile
from minewise.screen.looks.look import Look
from minewise.screen.looks.themed import ThemedApp
from minewise.screen.screens.game.keys import ONCE_OVER
from minewise.screen.screens.game.screen import GameScreen
from minewise.session.session import Session
from minewise.session.setup import Setup

if TYPE_CHECKING:
    from minewise.coach.review import Judgement

_LOCK_PATIENCE = 0.1


class MinewiseApp(ThemedApp):
    """Pages and dialogs are imported when they are opened, to keep them off the way to the first frame."""

    TITLE = "minewise"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(self, session: Session, settings: SettingsFile, look: Look) -> None:
        super().__init__(look)
        self._settings = settings
        session.archive.patience = _LOCK_PATIENCE
        self.game_screen = GameScreen(session)

    @property
    def session(self) -> Session:
        return self.game_screen.session

    def get_default_screen(self) -> Screen[Any]:
        return self.game_screen

    def on_mount(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            # Ctrl-Z ends in this signal too. Textual's handler gives the terminal back, and stops.
            suspend = signal.getsignal(signal.SIGTSTP)
            assert callable(suspend)

            def pause_and_suspend() -> None:
                self.game_screen.pause()
                suspend(signal.SIGTSTP, None)

            asyncio.get_running_loop().add_signal_handler(signal.SIGTSTP, pause_and_suspend)
            # The terminal comes back blank, and Textual would repaint only what changes after that.
            self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ONCE_OVER or self.session.game.is_over

    def on_app_blur(self) -> None:
        self.game_screen.pause()

    def action_interrupt(self) -> None:
        self.exit(return_code=128 + signal.SIGINT)

    def action_theme(self) -> None:
        self.look = self.look.with_next_theme()
        self._settings.remember_theme(self.look.theme)
        self.refresh_css(animate=False)
        self.game_screen.say(f"Theme: {self.look.theme}.")
        self.game_screen.repaint()

    def action_help(self) -> None:
        from minewise.screen.screens.pages import help_page

        self.game_screen.step_aside()
        self.push_screen(help_page(self.look))

    def action_records(self) -> None:
        from minewise.screen.screens.pages import records_page

        self.game_screen.step_aside()
        self.push_screen(records_page(self.session.archive, self.look))

    def action_new_game(self) -> None:
        from minewise.screen.screens.new_game import NewGameDialog

        self.game_screen.step_aside()
        last = self._settings.current
        self.push_screen(NewGameDialog(last.size, last.deal, abandons=self.session.is_under_way), self._start)

    def action_replay(self) -> None:
        self._start(Setup.fixed(read_code(self.session.code)))

    def action_review(self) -> None:
        from minewise.screen.screens.review import ReviewScreen

        def show(judgements: Sequence[Judgement], called_for: str) -> None:
            if self.screen is self.game_screen:
                self.push_screen(ReviewScreen(self.session.judge.replay, judgements, called_for), self._retry)

        self.game_screen.coaching.judge_all(show)

    def _start(self, setup: Setup | None) -> None:
        if setup:
            replaced = self.session
            replaced.abandon()
            self._settings.remember_board(setup.size, setup.deal)
            self.game_screen.switch_to(Session.start(setup, replaced.record.seat, replaced.archive))

    def _retry(self, moves_kept: int | None) -> None:
        if moves_kept is not None:
            self.game_screen.switch_to(self.session.retry(moves_kept))
            self.game_screen.say("Your move. This try is unranked, and the game that you reviewed is kept.")

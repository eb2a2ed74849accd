"""The application: which game is on the screen, and the pages and dialogs around it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from textual.screen import Screen

from minewise.dealing.deals import randomness
from minewise.formats.code import read_code
from minewise.presentation.labels import cell_name
from minewise.records.schema import StoreError
from minewise.records.settings import SettingsFile
from minewise.screen.looks.look import Look
from minewise.screen.screens.game.keys import ONCE_OVER
from minewise.screen.screens.game.screen import GameScreen
from minewise.screen.terminal_app import TerminalApp
from minewise.screen.widgets.messages import MessageLines, Paragraph
from minewise.session.session import Session
from minewise.session.setup import Setup

if TYPE_CHECKING:
    from minewise.coach.review import Judgement
    from minewise.training.puzzles import Puzzle

_LOCK_PATIENCE = 0.1


class MinewiseApp(TerminalApp):
    """Pages and dialogs are imported when they are opened, to keep them off the way to the first frame."""

    def __init__(self, session: Session, settings: SettingsFile, look: Look) -> None:
        super().__init__(settings, look)
        session.archive.patience = _LOCK_PATIENCE
        self.game_screen = GameScreen(session)

    @property
    def session(self) -> Session:
        return self.game_screen.session

    def get_default_screen(self) -> Screen[Any]:
        return self.game_screen

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ONCE_OVER or self.session.game.is_over

    def look_away(self) -> None:
        self.game_screen.pause()

    def close_down(self) -> None:
        self.session.close()

    def action_theme(self) -> None:
        super().action_theme()
        self.game_screen.say(f"Theme: {self.look.theme}.")

    def action_help(self) -> None:
        self.game_screen.step_aside()
        super().action_help()

    def action_learn(self) -> None:
        from minewise.screen.screens.course import CourseScreen
        from minewise.training.course import Course

        self.game_screen.step_aside()
        self.push_screen(CourseScreen(Course(self.settings, cell_name)))

    def action_practise(self) -> None:
        from minewise.training.practice import mixed

        self.game_screen.step_aside()
        try:
            self._drill(mixed(self.session.archive, randomness(None)))
        except StoreError as error:
            self.game_screen.on_screen_resume()
            self.game_screen.say(f"No drills: {error}.")

    def action_drill_mistakes(self) -> None:
        from minewise.training.practice import from_game

        judge = self.session.judge
        if not self._drill(from_game(self.session.record, judge.replay, judge.all_moves(), randomness(None))):
            self.screen.query_one(MessageLines).show(Paragraph("This game has no mistake to drill."))

    def _drill(self, puzzles: Iterable[Puzzle]) -> bool:
        """Returns whether there was any."""
        from minewise.screen.screens.exercise import ExerciseScreen
        from minewise.training.practice import Round

        drills = Round(puzzles, self.session.archive, cell_name)
        if drills.size:
            self.push_screen(ExerciseScreen(drills))
        return drills.size > 0

    def action_records(self) -> None:
        from minewise.screen.screens.pages import records_page

        self.game_screen.step_aside()
        self.push_screen(records_page(self.session.archive, self.look))

    def action_new_game(self) -> None:
        from minewise.screen.screens.new_game import NewGameDialog

        self.game_screen.step_aside()
        last = self.settings.current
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
            self.settings.remember_board(setup.size, setup.deal)
            self.game_screen.switch_to(Session.start(setup, replaced.record.seat, replaced.archive))

    def _retry(self, moves_kept: int | None) -> None:
        if moves_kept is not None:
            self.game_screen.switch_to(self.session.retry(moves_kept))
            self.game_screen.say("Your move. This try is unranked, and the game that you reviewed is kept.")

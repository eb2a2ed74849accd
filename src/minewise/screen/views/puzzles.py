"""The Puzzles tab: what there is to do today, and the rounds to choose from."""

from typing import ClassVar

from rich.text import Text

from minewise.coach.proving.patterns import Pattern
from minewise.coach.reviewing.advice import Habit
from minewise.dealing.deals import randomness
from minewise.presentation.labels import cell_name
from minewise.progress.judging import catch_up_on_verdicts
from minewise.rules.game import Status
from minewise.rules.size import LEVELS, Size
from minewise.screen.jobs import Job
from minewise.screen.keys import Key, KeyTable, Offer
from minewise.screen.views.patterns import picture_of
from minewise.screen.views.round import (
    copy_line,
    start_drilling,
    start_mixed_round,
    start_round,
    start_sprint,
)
from minewise.screen.views.scores import knowledge_of, mark_of
from minewise.screen.views.text_views import CHOOSING, ListAndDetail
from minewise.screen.widgets.panels import GAP, Panel, Row, figure
from minewise.session.session import Session
from minewise.session.setup import Setup
from minewise.store.records import FULL_SCREEN
from minewise.store.schema import StoreError
from minewise.training.course import Course, latest_credits
from minewise.training.practice import ROUND, answers_in, from_mistakes
from minewise.training.puzzles import daily_puzzle
from minewise.training.rating import rating_after
from minewise.training.today import MOST_COUNTED, Today, board_line, daily_answer, daily_date, puzzle_line

_MISTAKES, _PUZZLE, _BOARD, _MIXED = "Your mistakes", "Daily puzzle", "Daily board", "Mixed round"
_SPRINT, _GUESSING = "Sprint", "Is it a guess?"
_CHOICES = ["", _MISTAKES, _PUZZLE, _BOARD, "", "", _MIXED, _SPRINT, _GUESSING, *Pattern]
"""By row. The empty ones are headings."""


class PuzzlesView(ListAndDetail):
    TITLE = "Puzzles"
    KEYS: ClassVar[KeyTable] = {"Puzzles": [Key("enter space e", "choose", "Start it"), *CHOOSING]}
    NOTES: ClassVar[dict[str, dict[str, str]]] = {
        "Your rating": {
            "": "It moves with each answer, and chooses puzzles so that you solve about three in four. "
            "A solution after a hint earns half the credit."
        }
    }

    def __init__(self) -> None:
        super().__init__()
        self.place = _CHOICES.index(_PUZZLE)
        self._course = Course(self.shell.settings, cell_name)
        self._read_answers()
        self._today: Today | None = None
        self._looking = Job(self)

    @property
    def _size_of_daily(self) -> Size:
        size = self.shell.settings.size
        return size if size.level else LEVELS["beginner"]

    def _read_answers(self) -> None:
        answers = answers_in(self.shell.store)
        self._daily, self._rating = daily_answer(answers), round(rating_after(answers).points)
        self._solved = sum(answer.solved for answer in answers)
        self._credits = {pattern: latest_credits(answers, pattern) for pattern in Pattern}

    def arrive(self) -> None:
        store, size, place = self.shell.store, self._size_of_daily, self.place
        self.remark = ""
        self._read_answers()

        def look() -> Today | str:
            try:
                catch_up_on_verdicts(store)
                return Today.of(store, size)
            except StoreError as error:
                return f"Your games cannot be read: {error}."

        def take(today: Today | str) -> None:
            if isinstance(today, str):
                self.say(today)
                return
            is_first_look, self._today = self._today is None, today
            left = {_MISTAKES: today.mistakes, _PUZZLE: not today.puzzle, _BOARD: not self._line(_BOARD)}
            if self.place == place and (is_first_look or not left.get(_CHOICES[place], True)):
                self.place = _CHOICES.index(next(filter(left.get, left), _MIXED))
            self.redraw()

        self._looking.start(look, take)

    def _line(self, choice: str) -> str:
        """To tell a friend, if that is a daily one and is finished."""
        if choice == _PUZZLE and self._daily:
            return puzzle_line(self._daily)
        board = self._today and self._today.board
        return board_line(board) if choice == _BOARD and board and board.game.is_over else ""

    def rows(self) -> list[Text | str]:
        look, today, answer = self.look, self._today, self._daily
        to_do, board = Text.assemble(("to do", look.accent)), today and today.board
        due = Text("…" if today is None else "none due", look.faint)
        if today and today.mistakes:
            due = Text(f"{today.mistakes}{'+' * (today.mistakes == MOST_COUNTED)} due", look.accent)
        played = mark_of(look, board.status == Status.WON) if board and board.game.is_over else to_do
        return [
            "Today",
            self.row(f" {_MISTAKES}", due),
            self.row(f" {_PUZZLE}", mark_of(look, answer.credit) if answer else to_do),
            self.row(f" {_BOARD}, {self._size_of_daily.title}", played if today else due),
            " ",
            "Rounds",
            *(Text(f" {choice}") for choice in (_MIXED, _SPRINT, _GUESSING)),
            *(
                self.row(
                    f" {each.label[0].upper()}{each.label[1:]}",
                    knowledge_of(look, self._credits[each]),
                )
                for each in Pattern
            ),
        ]

    def detail(self) -> list[Panel]:
        look, choice, today = self.look, _CHOICES[self.place], self._today
        if isinstance(choice, Pattern):
            page = self._course.lesson_on(choice).pictures[choice]
            picture = picture_of(look, page, 2 if self.app.size.width >= 80 else 1)
            title, rows = choice.label, [*map(Row, picture), GAP, Row(Text(page.rule))]
        else:
            title, rows = choice, [Row(Text(self._about(choice)))]
        if choice in (_MISTAKES, _MIXED) and today and today.whose:
            rows += [GAP, Row(Text(today.whose, look.faint))]
        if line := self._line(choice):
            rows = [Row(Text("Done for today. To tell a friend:")), GAP, Row(Text(line, look.strong))]
        figures = [
            figure(look, "Rating", str(self._rating)),
            figure(look, "Puzzles solved", str(self._solved)),
            figure(look, "Days in a row", str(today.run) if today else "…"),
        ]
        return [Panel(title, [*rows, GAP, Row(self.offer(self.footer()[0]))]), Panel("You", figures)]

    def _about(self, choice: str) -> str:
        if choice == _MISTAKES:
            return (
                "The positions just before your own mistakes, turned or mirrored. "
                "Each comes back after a longer wait, until it sticks."
            )
        if choice == _PUZZLE:
            return "One try at a puzzle that is the same for everyone. They get harder from Monday to Sunday."
        if choice == _BOARD:
            return "A no-guess game, on a board that is the same for everyone. Its clock starts at once."
        if choice == _SPRINT:
            return "Three minutes of small patterns, your slowest most often. A miss costs ten seconds."
        if choice == _GUESSING:
            return "Hard points of classic games. Half have a safe cell. In the others, make a fair guess."
        return f"{ROUND} puzzles: your mistakes that are due, and others that suit your rating."

    def footer(self) -> list[Offer]:
        choose = "Copy the line" if self._line(_CHOICES[self.place]) else "Start"
        return [("choose", choose), ("step(1)", "Down"), ("step(-1)", "Up")]

    def action_choose(self) -> None:
        shell, choice, today = self.shell, _CHOICES[self.place], self._today
        if line := self._line(choice):
            copy_line(self, line)
        elif isinstance(choice, Pattern):
            start_drilling(shell, choice)
        elif choice == _SPRINT:
            start_sprint(shell)
        elif choice == _GUESSING:
            start_drilling(shell, Habit.GUESSING)
        elif choice == _MISTAKES:
            most = min(today.mistakes, ROUND) if today and today.mistakes else ROUND
            start_round(shell, from_mistakes(shell.store, randomness(None)), "None is due today.", most)
        elif choice == _PUZZLE:
            start_round(shell, [daily_puzzle(daily_date())])
        elif choice == _BOARD and today and today.board:
            shell.resume(today.board)
        elif choice == _BOARD:
            shell.play(Session.start(Setup.todays(self._size_of_daily), FULL_SCREEN, shell.store))
        else:
            start_mixed_round(shell)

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
from minewise.screen.looks.tiles import LARGE, Face, tiles_as_text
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
from minewise.screen.widgets.chart import Series, chart, span_of
from minewise.screen.widgets.panels import GAP, Panel, Row, figure
from minewise.session.session import Session
from minewise.session.setup import Setup
from minewise.store.records import FULL_SCREEN
from minewise.store.schema import StoreError
from minewise.training.course import Course, latest_credits
from minewise.training.practice import ROUND, answers_in, from_mistakes
from minewise.training.puzzles import daily_puzzle
from minewise.training.rating import FIRST_RATING, ratings
from minewise.training.today import MOST_COUNTED, Today, board_line, daily_answer, daily_date, puzzle_line

_MISTAKES, _PUZZLE, _BOARD, _MIXED = "Your mistakes", "Daily puzzle", "Daily board", "Mixed round"
_SPRINT, _GUESSING = "Sprint", "Is it a guess?"
_CHOICES = ["", _MISTAKES, _PUZZLE, _BOARD, "", "", _MIXED, _SPRINT, _GUESSING, *Pattern]
"""By row. The empty ones are headings."""
_ABOUT = {
    _MISTAKES: (
        "HXHHH 11211",
        "What you missed in your games. Each comes back after a longer wait, until it sticks.",
    ),
    _PUZZLE: ("??H?? ?H?H?", "One try, the same for everyone. They get harder from Monday to Sunday."),
    _BOARD: ("HHHHH HHHHH", "A no-guess game, on the same board for everyone. Its clock starts at once."),
    _MIXED: (
        "HHFHH 12321",
        f"{ROUND} puzzles: your mistakes that are due, and others that suit your rating.",
    ),
    _SPRINT: (
        "HHHHH 11211",
        "Three minutes of small patterns, your slowest most often. A miss costs ten seconds.",
    ),
    _GUESSING: (
        "F??F F33F",
        "Places where a player gets stuck. Half have a safe cell. In the others, guess well.",
    ),
}
"""Each has a board that is only a sample, since any puzzle's own would give it away."""
_ROOMY = 120, 40
_LIST_WIDTH, _WIDEST = 41, 80
"""As in the stylesheet."""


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
        self._daily, self._ratings = daily_answer(answers), ratings(answers)
        self._solved = sum(answer.solved for answer in answers)
        self._credits = {pattern: latest_credits(answers, pattern) for pattern in Pattern}

    def arrive(self) -> None:
        store, size, place = self.shell.store, self._size_of_daily, self.place
        self.remark = ""
        self._read_answers()

        def look() -> Today | str:
            try:
                catch_up_on_verdicts(store)
                return Today(store, size)
            except StoreError as error:
                return f"Your games cannot be read: {error}."

        def take(today: Today | str) -> None:
            if isinstance(today, str):
                self.say(today)
                return
            is_first_look, self._today = self._today is None, today
            left = {_MISTAKES: today.mistakes, _PUZZLE: not self._daily, _BOARD: not self._line(_BOARD)}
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
            *(self.row(f" {it.label.capitalize()}", knowledge_of(look, self._credits[it])) for it in Pattern),
        ]

    def detail(self) -> list[Panel]:
        look, choice, today = self.look, _CHOICES[self.place], self._today
        width, height = self.app.size
        is_roomy = width >= _ROOMY[0] and height >= _ROOMY[1]
        scale = LARGE if is_roomy and look.has_large_glyphs else 2 if width >= 80 else 1
        if isinstance(choice, Pattern):
            page = self._course.lesson_on(choice).pictures[choice]
            title, picture, words = choice.label, picture_of(look, page, scale), page.rule
        else:
            title, (board, words) = choice, _ABOUT[choice]
            picture = tiles_as_text(look, ([*map(Face, row)] for row in board.split()), scale)
        rows = [*map(Row, picture), GAP, Row(Text(words))]
        if choice in (_MISTAKES, _MIXED) and today and today.whose:
            rows += [GAP, Row(Text(today.whose, look.faint))]
        if line := self._line(choice):
            rows[-1:] = [Row(Text("Done for today. To tell a friend:")), Row(Text(line, look.strong))]
        figures = [
            figure(look, "Puzzles solved", str(self._solved)),
            figure(look, "Days in a row", str(today.run) if today else "…"),
        ]
        if len(self._ratings) > 1:
            series = Series(self._ratings, None, has_dots=False)
            room = max(min(width - _LIST_WIDTH, _WIDEST) - 4, 1)
            figures[:0] = map(Row, chart(look, series, span_of(series), room, 10 if is_roomy else 5))
        rating = self._ratings[-1].rating if self._ratings else FIRST_RATING
        start = Row(self.offer(self.footer()[0]), is_spare=True)
        return [Panel(title, [*rows, GAP, start]), Panel(f"Your rating: {rating}", figures, is_spare=True)]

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

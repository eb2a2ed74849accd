"""A lesson: starting one, and its end, which offers some puzzles and the next lesson."""

from typing import ClassVar

from rich.text import Text

from minewise.dealing.deals import Deal, randomness
from minewise.dealing.grades import Grade
from minewise.rules.size import DEFAULT_SIZE
from minewise.screen.keys import Key, KeyTable, Offer
from minewise.screen.shell import View
from minewise.screen.views.exercise import Ending, ExerciseView
from minewise.screen.views.round import start_round
from minewise.screen.widgets.panels import GAP, Panel, Row, bar
from minewise.session.session import Session
from minewise.session.setup import Setup
from minewise.store.records import FULL_SCREEN
from minewise.training.course import SHORT_ROUND, Course, Lesson, Sitting
from minewise.training.practice import fresh


def lesson_view(course: Course, lesson: Lesson) -> View:
    sitting = Sitting(course, lesson)
    return ExerciseView(sitting, lambda: LessonEnd(sitting))


class LessonEnd(Ending):
    KEYS: ClassVar[KeyTable] = {
        "After a lesson": [
            Key("enter space e", "go_on", "Go on with the course"),
            Key("p", "puzzles", "Puzzles on this lesson"),
            Key("r", "again", "Take this lesson again"),
            *Ending.READING,
        ]
    }

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting = sitting

    def contents(self) -> list[Panel]:
        sitting, course, look = self._sitting, self._sitting.course, self.look
        done, lessons = sum(map(course.is_done, course.lessons)), len(course.lessons)
        figure = Text.assemble(bar(look, done / lessons, 22, look.palette.safe), f"  {done} of {lessons}")
        rows = [Row(Text(sitting.closing())), GAP]
        for page in sitting.lesson.pictures.values():
            rows += [Row(Text(page.rule, look.faint), Text(f"{page.pattern and page.pattern.label}  ")), GAP]
        rows.append(Row(Text("The course", look.faint), tail=figure))
        colour = None if sitting.unsolved else look.palette.gold
        return [Panel(sitting.lesson.title, rows, colour), self.what_next(*self.offers())]

    def offers(self) -> list[Offer]:
        following = self._sitting.next_lesson
        go_on = f"Lesson {following.number}: {following.title}" if following else "Play a hard board"
        return [("puzzles", self._sitting.puzzles_offered), ("go_on", go_on), ("again", "This lesson again")]

    def footer(self) -> list[Offer]:
        return [("puzzles", "Puzzles"), ("go_on", "Go on"), ("again", "Again")]

    def action_go_on(self) -> None:
        if following := self._sitting.next_lesson:
            self.shell.replace(lesson_view(self._sitting.course, following))
        else:
            self.action_close()
            setup = Setup(DEFAULT_SIZE, Deal.graded(Grade.HARD))
            self.shell.play(Session.start(setup, FULL_SCREEN, self.shell.store))

    def action_again(self) -> None:
        self.shell.replace(lesson_view(self._sitting.course, self._sitting.lesson))

    def action_puzzles(self) -> None:
        start_round(self.shell, fresh(self._sitting.lesson.patterns, randomness(None)), most=SHORT_ROUND)

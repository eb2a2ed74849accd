"""The list of lessons."""

from __future__ import annotations

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from minewise.screen.screens.base import BaseScreen, footer_keys, key
from minewise.screen.screens.exercise import ExerciseScreen
from minewise.screen.widgets.header import HeaderBar
from minewise.screen.widgets.key_bar import KeyBar
from minewise.screen.widgets.menu import Menu
from minewise.training.course import Course, Lesson, Sitting


class CourseScreen(BaseScreen[None]):
    """With a `lesson`, it starts that at once."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter,space,e", "start", "Start", shown_as="Enter"),
        key("down,s,j,tab", "step(1)", "Choose", shown_as="Up/Down"),
        key("up,w,k,shift+tab", "step(-1)"),
        key("t", "app.theme"),
        key("question_mark,f1", "app.help", "Help", shown_as="?"),
        key("escape,b", "dismiss", "Close", shown_as="Esc"),
        key("q", "app.quit"),
    ]

    def __init__(self, course: Course, lesson: Lesson | None = None) -> None:
        super().__init__()
        self._course = course
        self._first = lesson
        self._header, self._menu = HeaderBar(), Menu()

    def compose(self) -> ComposeResult:
        footer = KeyBar()
        footer.show(footer_keys(self))
        yield from (self._header, self._menu, footer)

    def on_mount(self) -> None:
        self._list(self._first or self._course.next_lesson)
        if self._first:
            self.action_start()

    def _list(self, chosen: Lesson | None) -> None:
        course = self._course
        done = [course.is_done(lesson) for lesson in course.lessons]
        rows = [
            f"{each.number:2}  {each.title:26}{'done' * is_done:4}"
            for each, is_done in zip(course.lessons, done, strict=True)
        ]
        self._menu.show(rows, chosen.number - 1 if chosen else self._menu.place)
        self._header.show("Learn", "From the rules to hard boards", f"{sum(done)} of {len(done)} done")

    def action_step(self, rows: int) -> None:
        self._menu.step(rows)

    def on_menu_chosen(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        if self.is_active:
            lessons, place = self._course.lessons, self._menu.place

            def come_back(_: object) -> None:
                self._list(lessons[min(place + self._course.is_done(lessons[place]), len(lessons) - 1)])

            self.app.push_screen(ExerciseScreen(Sitting(self._course, lessons[place])), come_back)

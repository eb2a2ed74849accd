"""The Learn tab: the lessons, and the patterns below them or a key away."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult

from minewise.coach.proving.patterns import Pattern
from minewise.presentation.labels import cell_name
from minewise.screen.keys import Key, KeyTable, Offer
from minewise.screen.views.lessons import lesson_view
from minewise.screen.views.patterns import Cards, PatternsView, picture_of
from minewise.screen.views.text_views import CHOOSING, ListAndDetail
from minewise.screen.widgets.panels import GAP, Panel, Row
from minewise.store.records import Answer
from minewise.training.course import Course, Lesson
from minewise.training.practice import answers_in

_PATTERNS = "The patterns at a glance"
_ROOM_FOR_CARDS = 146, 45


class LearnView(ListAndDetail):
    TITLE = "The course"
    KEYS: ClassVar[KeyTable] = {
        "Lessons": [
            Key("enter space e", "choose", "Start the lesson"),
            Key("p", "patterns", _PATTERNS),
            *CHOOSING,
            Key("tab", "step(1)"),
            Key("shift+tab", "step(-1)"),
        ]
    }

    def __init__(self) -> None:
        super().__init__()
        self._course = Course(self.shell.settings, cell_name)
        self._cards = Cards()

    @cached_property
    def _answers(self) -> Sequence[Answer]:
        """Read once a visit, and only if the cards are shown."""
        return answers_in(self.shell.store)

    def compose(self) -> ComposeResult:
        yield from (*super().compose(), self._cards)

    def redraw(self) -> None:
        width, height = self.app.size
        has_room = width >= _ROOM_FOR_CARDS[0] and height >= _ROOM_FOR_CARDS[1]
        self.set_class(has_room, "-with-cards")
        if has_room:
            self._cards.lay_out(self._course, self._answers, None)
        super().redraw()

    def arrive(self) -> None:
        """At the first lesson that is not done, from the chosen one on."""
        vars(self).pop("_answers", None)
        to_do = [at for at, lesson in enumerate(self._course.lessons) if not self._course.is_done(lesson)]
        self.place = next((at for at in to_do if at >= self.place), self.place)

    @property
    def _lesson(self) -> Lesson | None:
        """None on the row of the patterns."""
        return next(iter(self._course.lessons[self.place :]), None)

    def rows(self) -> list[Text | str]:
        done = Text("✓", self.look.style(self.look.palette.safe, bold=True))
        lessons = [
            self.row(f"{lesson.number:2}  {lesson.title}", done if self._course.is_done(lesson) else "")
            for lesson in self._course.lessons
        ]
        return [*lessons, " ", Text(f"    {_PATTERNS}")]

    def detail(self) -> list[Panel]:
        lesson, look = self._lesson, self.look
        if lesson is None:
            words = Text("Each pattern drawn small with its answer, and how well you know it.")
            return [Panel(_PATTERNS, [Row(words), GAP, Row(self.offer(("choose", "Open")))])]
        page = next(iter(lesson.pictures.values()), None)
        picture = [*map(Row, picture_of(look, page)), GAP] if page else []
        rows = [*picture, Row(Text(lesson.about)), GAP, Row(self.offer(("choose", "Start")))]
        return [Panel(lesson.title, rows)]

    def footer(self) -> list[Offer]:
        return [("choose", "Start"), ("patterns", "Patterns"), ("step(1)", "Down"), ("step(-1)", "Up")]

    def action_choose(self) -> None:
        if lesson := self._lesson:
            self.shell.open(lesson_view(self._course, lesson))
        else:
            self.action_patterns()

    def action_card(self, place: int) -> None:
        self.shell.open(PatternsView(list(Pattern)[place]))

    def action_patterns(self) -> None:
        taught = self._lesson.pictures if self._lesson else {}
        self.shell.open(PatternsView(next(iter(taught), Pattern.ONE_NUMBER)))

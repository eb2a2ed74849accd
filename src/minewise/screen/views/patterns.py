"""The patterns at a glance: each drawn small with its answer, and how well the player knows it."""

from collections.abc import Sequence
from math import ceil
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult

from minewise.coach.proving.patterns import Pattern
from minewise.presentation.labels import cell_name
from minewise.screen.keys import Key, KeyTable, Offer
from minewise.screen.looks.look import Look
from minewise.screen.looks.tiles import tiles_as_text
from minewise.screen.shell import View
from minewise.screen.views.board_view import BOARD_NOTES
from minewise.screen.views.lessons import lesson_view
from minewise.screen.views.round import start_drilling
from minewise.screen.views.scores import knowledge_of
from minewise.screen.widgets.panels import Bands, Panel, Row
from minewise.screen.widgets.picture import Picture
from minewise.store.records import Answer
from minewise.training.course import Course, LessonPage, latest_credits
from minewise.training.practice import answers_in

_PATTERNS = list(Pattern)
_CARD_WIDTH, _MOST_ACROSS = 36, 4
_LINES_BELOW = 6
"""For the panel about the chosen pattern."""


def picture_of(look: Look, page: LessonPage, scale: int = 2) -> list[Text]:
    """The rows of its board that the page marks."""
    sketch, grid = page.sketch, page.game.grid
    picture, rows = Picture.of(page.game)._replace(sketch=sketch), range(min(sketch)[0], max(sketch)[0] + 1)
    return tiles_as_text(look, (picture.faces(row, range(grid.cols)) for row in rows), scale)


class Cards(Bands):
    """A panel for each pattern, on as many pages as they need."""

    across = 1

    def lay_out(
        self, course: Course, answers: Sequence[Answer], chosen: Pattern | None, *below: Panel
    ) -> None:
        """The page that has the chosen one, and under it any other panels."""
        look, (width, height), cards = self.look, self.app.size, []
        for place, pattern in enumerate(Pattern):
            rows = list(map(Row, picture_of(look, course.lesson_on(pattern).pictures[pattern])))
            title, colour = (
                (f"● {pattern.label}", look.palette.accent) if pattern is chosen else (pattern.label, None)
            )
            known = knowledge_of(look, latest_credits(answers, pattern))
            cards.append(Panel(title, rows, colour, foot=known, action=f"card({place})"))
        self.across = across = min(max(width // _CARD_WIDTH, 1), _MOST_ACROSS)
        tallest = max(len(card.rows) for card in cards) + 2
        down = min(max((height - 2 - _LINES_BELOW) // tallest, 1), ceil(len(cards) / across))
        to_a_page, self.styles.max_height = across * down, down * tallest + _LINES_BELOW * len(below)
        page, pages = _PATTERNS.index(chosen) // to_a_page if chosen else 0, ceil(len(cards) / to_a_page)
        cards = cards[page * to_a_page :][:to_a_page]
        foot = Text(f"page {page + 1} of {pages}, ↑↓ for more", look.faint) if pages > 1 else None
        shelves = [cards[at : at + across] for at in range(0, len(cards), across)]
        self.show_bands([*shelves, *([panel._replace(foot=foot)] for panel in below)])


class PatternsView(View):
    KEYS: ClassVar[KeyTable] = {
        "Patterns": [
            Key("enter space e", "drill", "Drill this pattern"),
            Key("r", "lesson", "Take its lesson"),
            Key("right d l tab", "step(0, 1)", "Next pattern", "right"),
            Key("left a h shift+tab", "step(0, -1)", "Previous pattern", "left"),
            Key("down s j", "step(1, 0)", name="down"),
            Key("up w k", "step(-1, 0)", name="up"),
        ]
    }
    NOTES: ClassVar[dict[str, dict[str, str]]] = {
        "How well you know it": {"": "The bar shows how many of its latest ten puzzles you solved."},
        "On the board": BOARD_NOTES,
    }

    def __init__(self, chosen: Pattern) -> None:
        super().__init__()
        self.chosen = chosen
        self.cards = Cards()
        self._course = Course(self.shell.settings, cell_name)
        self.arrive()

    def arrive(self) -> None:
        self._answers = answers_in(self.shell.store)

    def compose(self) -> ComposeResult:
        self.redraw()
        yield self.cards

    def redraw(self) -> None:
        look, lesson = self.look, self._course.lesson_on(self.chosen)
        words = Text(self.remark, look.warning) or Text(lesson.pictures[self.chosen].rule)
        offers = self.offer(("drill", "Drill it"), ("lesson", f"Lesson {lesson.number}: {lesson.title}"))
        about = Panel(self.chosen.label, [Row(words), Row(offers)], look.palette.accent)
        self.cards.lay_out(self._course, self._answers, self.chosen, about)

    def footer(self) -> list[Offer]:
        return [("drill", "Drill"), ("lesson", "Lesson"), ("step(0, 1)", "Next"), ("step(0, -1)", "Previous")]

    def action_step(self, down: int, right: int) -> None:
        place = _PATTERNS.index(self.chosen) + down * self.cards.across + right
        if place >= 0:
            self.action_card(min(place, len(_PATTERNS) - 1))

    def action_card(self, place: int) -> None:
        self.chosen = _PATTERNS[place]
        self.say("")

    def action_drill(self) -> None:
        start_drilling(self.shell, self.chosen)

    def action_lesson(self) -> None:
        self.shell.open(lesson_view(self._course, self._course.lesson_on(self.chosen)))

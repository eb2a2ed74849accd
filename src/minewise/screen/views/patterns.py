"""The patterns at a glance: each drawn small with its answer, and how well the player knows it."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult

from minewise.coach.proving.patterns import Pattern
from minewise.presentation.labels import cell_name
from minewise.screen.keys import Key, KeyTable, Offer
from minewise.screen.looks.look import Look
from minewise.screen.looks.tiles import CELL_WIDTH, tiles_as_text
from minewise.screen.shell import View
from minewise.screen.views.board_view import BOARD_NOTES
from minewise.screen.views.lessons import lesson_view
from minewise.screen.views.round import start_pattern_round
from minewise.screen.views.scores import knowledge_of
from minewise.screen.widgets.lines import link
from minewise.screen.widgets.panels import Panel, Panels, Row
from minewise.screen.widgets.picture import Picture
from minewise.store.records import Answer
from minewise.training.course import Course, latest_credits
from minewise.training.lesson_page import LessonPage
from minewise.training.practice import answers_in

_PATTERNS = list(Pattern)
_WIDEST_PICTURE = 8
"""Cells."""
ROOM_FOR_TILES = 144, 34


def picture_of(look: Look, page: LessonPage, scale: int) -> list[Text]:
    """The rows of its board that the page marks."""
    sketch, grid = page.sketch, page.game.grid
    picture, rows = Picture.of(page.game)._replace(sketch=sketch), range(min(sketch)[0], max(sketch)[0] + 1)
    return tiles_as_text(look, (picture.faces(row, range(grid.cols)) for row in rows), scale)


class Cards(Panels):
    """A panel for each pattern, side by side, with any others below. The chosen card is kept in view."""

    def __init__(self, most_across: int) -> None:
        super().__init__()
        self._most_across = most_across
        self.across = self._card_width = 1
        self._chosen: int | None = None

    def lay_out(
        self, course: Course, answers: Sequence[Answer], chosen: Pattern | None, *below: Panel
    ) -> None:
        look, (width, height), cards = self.look, self.app.size, []
        scale = 2 if width >= ROOM_FOR_TILES[0] and height >= ROOM_FOR_TILES[1] else 1
        self._card_width = _WIDEST_PICTURE * CELL_WIDTH * scale + 4
        self.across = min(max(width // self._card_width, 1), self._most_across)
        self._chosen = _PATTERNS.index(chosen) if chosen else None
        for pattern in Pattern:
            lines = picture_of(look, course.lesson_on(pattern).pictures[pattern], scale)
            lines.append(knowledge_of(look, latest_credits(answers, pattern)))
            colour = look.palette.accent if pattern is chosen else None
            cards.append(Panel(pattern.label, list(map(Row, lines)), colour))
        self.show([*cards, *below])

    def _fitting(self, width: int, height: int) -> list[Text]:
        cards, each = self.panels[: len(Pattern)], min(width // self.across, self._card_width)
        below = self._boxes(self.panels[len(Pattern) :], self.across * each)
        shelves = [self._shelf(cards, at, each) for at in range(0, len(cards), self.across)]
        wanted = (self._chosen or 0) // self.across
        while len(shelves) > 1 and sum(map(len, shelves)) + len(below) > height:
            if wanted < len(shelves) - 1:
                del shelves[-1]
            else:
                del shelves[0]
                wanted -= 1
        margin = " " * ((width - self.across * each) // 2)
        lines = [Text.assemble(margin, line) for lines in (*shelves, below) for line in lines]
        return [Text(), *lines] if len(lines) < height else lines

    def _shelf(self, cards: Sequence[Panel], start: int, width: int) -> list[Text]:
        shelf, boxes = cards[start : start + self.across], []
        for place, card in enumerate(shelf, start):
            air = [Row(Text())] * (max(len(each.rows) for each in shelf) - len(card.rows))
            lines = self._boxes([card._replace(rows=[*card.rows[:-1], *air, card.rows[-1]])], width)
            for line in lines if place == self._chosen else ():
                line.highlight_regex("^[╭╰]─+╯?|─+╮|│", self.look.accent)
            boxes.append([link(line, f"card({place})") for line in lines])
        return [Text().join(parts) for parts in zip(*boxes, strict=False)]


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
        self.cards = Cards(most_across=5)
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
        start_pattern_round(self.shell, self.chosen)

    def action_lesson(self) -> None:
        self.shell.open(lesson_view(self._course, self._course.lesson_on(self.chosen)))

"""The course. Each lesson is a file in `lessons`, whose format CONTRIBUTING.md describes."""

import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from minewise.coach.phrases import Namer, listed, spelt
from minewise.coach.proving.patterns import Pattern
from minewise.errors import FormatError, MinewiseError
from minewise.rules.moves import Action
from minewise.settings import Settings
from minewise.solver.techniques import Technique
from minewise.store.records import Answer
from minewise.training.boards import game_from
from minewise.training.exercise import Demonstration, Exercise, Goal, Label
from minewise.training.lesson_page import LessonPage, read_page
from minewise.words import quoted

SHORT_ROUND = 5
"""The puzzles that a lesson offers."""
LATEST_TRIES = 10
"""How many of a pattern's puzzles tell how well it is known."""


class LessonBoard(NamedTuple):
    goal: Goal
    drawing: list[str]
    pages: list[LessonPage]
    """Only a board to watch has more than one."""
    new_move: Action | None


class Lesson(NamedTuple):
    number: int
    name: str
    title: str
    about: str
    technique: Technique
    patterns: list[Pattern]
    """Those of the puzzles that it offers at its end. With none, they may have any."""
    boards: list[LessonBoard]

    @property
    def pictures(self) -> dict[Pattern, LessonPage]:
        """Of the patterns that it brings in."""
        return {page.pattern: page for board in self.boards for page in board.pages if page.pattern}


def latest_credits(answers: Sequence[Answer], pattern: Pattern) -> list[float]:
    tries = [answer for answer in answers if answer.pattern == pattern and not answer.mode]
    return [answer.credit for answer in tries[-LATEST_TRIES:]]


def lessons() -> list[Lesson]:
    found = enumerate(sorted(Path(__file__).with_name("lessons").glob("*.toml")), 1)
    return [read_lesson(number, file.name, file.read_text("utf-8-sig")) for number, file in found]


def read_lesson(number: int, file_name: str, text: str) -> Lesson:
    """Its name is the file's, less the number that puts it in order."""
    try:
        data = tomllib.loads(text)
        boards = list(map(_board, data["board"]))
        patterns = list(map(Pattern, data["puzzles"]))
        name = file_name.removesuffix(".toml").partition("-")[2]
        return Lesson(
            number, name, data["title"], data["about"], Technique(data["technique"]), patterns, boards
        )
    except KeyError as error:
        raise FormatError(f"the lesson {file_name} has no {error}") from None
    except (ValueError, TypeError, AttributeError, IndexError) as error:
        raise FormatError(f"the lesson {file_name}: {error}") from None


def _board(data: dict[str, Any]) -> LessonBoard:
    drawing = ["".join(line.split()) for line in data["cells"].strip().splitlines()]
    if len(set(map(len, drawing))) != 1:
        raise FormatError("a board's rows differ in length")
    shown = [line.translate(str.maketrans("*#.", "HH0")) for line in drawing]
    for row, (drawn, real) in enumerate(zip(shown, game_from(drawing).position.lines(), strict=True), 1):
        if drawn != real:
            raise FormatError(f"row {row} of a board does not fit its mines, which make it {real}")
    goal, game, pages = Goal(data["goal"]), game_from(drawing), list[LessonPage]()
    own_page = {key: value for key, value in data.items() if key not in ("goal", "cells", "new_move")}
    for page in data["page"] if goal is Goal.WATCH else [own_page]:
        pages.append(read_page(page, pages[-1].game if pages else game))
    return LessonBoard(goal, drawing, pages, Action(data["new_move"]) if "new_move" in data else None)


class Course:
    """The lessons, and which of them the player has done."""

    def __init__(self, settings: Settings, name: Namer) -> None:
        self.lessons = lessons()
        self.settings = settings
        self.name = name

    def is_done(self, lesson: Lesson) -> bool:
        return lesson.name in self.settings["lessons"]

    @property
    def next_lesson(self) -> Lesson | None:
        """The first that is not done."""
        return next((lesson for lesson in self.lessons if not self.is_done(lesson)), None)

    def lesson_on(self, pattern: Pattern) -> Lesson:
        return next(lesson for lesson in self.lessons if pattern in lesson.pictures)

    def find(self, wanted: str) -> Lesson:
        """By its number or its name."""
        for lesson in self.lessons:
            if wanted.lower() in (str(lesson.number), lesson.name):
                return lesson
        names = ", ".join(lesson.name for lesson in self.lessons)
        raise MinewiseError(
            f"there is no lesson {quoted(wanted)}: choose 1 to {len(self.lessons)}, or {names}"
        )


class Sitting:
    """One go through a lesson. It is done once every board that asks for something has been solved."""

    def __init__(self, course: Course, lesson: Lesson) -> None:
        self.course = course
        self.lesson = lesson
        self.unsolved = sum(board.goal is not Goal.WATCH for board in lesson.boards)

    def __iter__(self) -> Iterator[Exercise]:
        lesson, name = self.lesson, self.course.name
        so_far = self.course.lessons[: lesson.number]
        taught = max((each.technique for each in so_far), key=list(Technique).index)
        knows_chords = any(it.new_move is Action.CHORD for each in so_far for it in each.boards)
        for place, board in enumerate(lesson.boards, 1):
            label = Label(f"Lesson {lesson.number}", lesson.title, f"board {place} of {len(lesson.boards)}")
            scenes = [page.scene for page in board.pages]
            if board.goal is Goal.WATCH:
                yield Demonstration(label, scenes, name)
                continue
            exercise = Exercise(label, scenes[0].game.copy(), board.goal, scenes[0].page, name, taught)
            exercise.knows_chords = knows_chords
            exercise.new_move, exercise.on_done = board.new_move, self._solved
            yield exercise

    def _solved(self, _: Exercise) -> None:
        self.unsolved -= 1
        if not self.unsolved:
            self.course.settings.remember_lesson(self.lesson.name)

    @property
    def next_lesson(self) -> Lesson | None:
        """The one after it, or after the last, the first that is not done."""
        return next(iter(self.course.lessons[self.lesson.number :]), self.course.next_lesson)

    @property
    def puzzles_offered(self) -> str:
        names = listed([pattern.label for pattern in self.lesson.patterns] or ["any pattern"])
        return f"{spelt(SHORT_ROUND).capitalize()} puzzles: {names}"

    def closing(self) -> str:
        if self.unsolved:
            return f"Lesson {self.lesson.number} is not finished."
        if not self.course.settings.is_saved:
            return f"Lesson {self.lesson.number} is done, but that could not be saved in the settings."
        if self.course.next_lesson:
            return f"Lesson {self.lesson.number} is done."
        return "That is the whole course. You are ready for hard boards."

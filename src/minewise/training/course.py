"""The course. Each lesson is a file in `lessons`, whose format CONTRIBUTING.md describes."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from minewise.coach.highlights import Highlight, Phrase, Role
from minewise.coach.phrases import Namer, listed, spelt
from minewise.coach.proving.patterns import Pattern
from minewise.coach.telling.explanation import Group
from minewise.coach.walkthrough import Page
from minewise.errors import FormatError, MinewiseError
from minewise.rules.game import Game
from minewise.rules.grid import Cell
from minewise.rules.moves import Action, Move
from minewise.settings import Settings
from minewise.solver.techniques import Technique
from minewise.store.records import Answer
from minewise.training.boards import game_from
from minewise.training.exercise import Demonstration, Exercise, Goal, Label, Scene, odds_in
from minewise.words import quoted

SHORT_ROUND = 5
"""The puzzles that a lesson offers."""
LATEST_TRIES = 10
"""How many of a pattern's puzzles tell how well it is known."""
_MENTION = re.compile(r"((?:\b[Tt]he \d at )?\b[A-Z]\d\b)")
_KEYS = {"say", "play", "lit", "reduced", "mines", "safe", "groups", "by_total", "suppose", "broken", "odds"}
_KEYS |= {"pattern", "rule"}


class LessonPage:
    """CONTRIBUTING.md says what each part claims. The tests prove those claims."""

    def __init__(self, data: Mapping[str, Any], before: Game) -> None:
        if strays := data.keys() - _KEYS:
            raise FormatError(f"a page cannot have {quoted(min(strays))}")
        self.game = game = before.copy()
        """After the moves of this page, and of those before it."""
        for action, name in map(str.split, data.get("play", ())):
            if not game.make(Move(Action(action), self._cells(name)[0])).effect.counts or game.is_over:
                raise FormatError(f"{action} {name} does nothing, or ends the game")
        self.say = " ".join(data["say"].split())
        self.lit, self.mines, self.safe, self.supposed, self.broken = (
            self._cells(data.get(key, "")) for key in ("lit", "mines", "safe", "suppose", "broken")
        )
        self.reduced = {self._cells(name)[0]: left for name, left in data.get("reduced", {}).items()}
        self.groups = list(map(self._group, data.get("groups", ())))
        self.by_total = data.get("by_total", False)
        self.odds = list(odds_in(game)) if data.get("odds") == "all" else self._cells(data.get("odds", ""))
        self.pattern = Pattern(data["pattern"]) if "pattern" in data else None
        """The one that this page is the picture of, and that its `rule` puts in a sentence."""
        self.rule: str = data["rule"] if self.pattern else ""

    @property
    def sketch(self) -> dict[Cell, Highlight]:
        mine, safe = (Role.WOULD_BE_MINE, Role.WOULD_BE_SAFE) if self.supposed else (Role.MINE, Role.SAFE)
        roles = {Role.NUMBER: self.lit, mine: self.mines, safe: self.safe, Role.FAULT: self.broken}
        roles[Role.SUPPOSED_MINE] = self.supposed
        sketch = {
            cell: Highlight(Role.GROUP, (at,)) for at, it in enumerate(self.groups) for cell in it.cells
        }
        sketch |= {cell: Highlight(role) for role, cells in roles.items() for cell in cells}
        return sketch | {cell: Highlight(Role.NUMBER, (), left) for cell, left in self.reduced.items()}

    @property
    def scene(self) -> Scene:
        """Each cell that the words name is inked as it is drawn."""
        sketch = self.sketch
        words = [
            Phrase(text, sketch.get(cell_named(text[-2:])) if is_mention % 2 else None)
            for is_mention, text in enumerate(_MENTION.split(self.say))
        ]
        odds = odds_in(self.game) if self.odds else {}
        return Scene(Page(words, sketch, list(sketch)), self.game, {cell: odds[cell] for cell in self.odds})

    def _cells(self, names: str) -> list[Cell]:
        found = list(map(cell_named, names.split()))
        if not all(cell in self.game.grid for cell in found):
            raise FormatError(f"{quoted(names)} is not all on its board")
        return found

    def _group(self, data: Mapping[str, Any]) -> Group:
        members = self._cells(data["cells"])
        least, most = data.get("least", 0), data.get("most", len(members))
        return Group(members, data.get("exactly", least), data.get("exactly", most))


def cell_named(name: str) -> Cell:
    """A lesson's boards are small, so a letter and a digit will do."""
    if not re.fullmatch("[A-Z][1-9]", name):
        raise FormatError(f"{quoted(name)} is not a cell")
    return int(name[1]) - 1, ord(name[0]) - ord("A")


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
        pages.append(LessonPage(page, pages[-1].game if pages else game))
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

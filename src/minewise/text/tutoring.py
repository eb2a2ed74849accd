"""Lessons and puzzles, typed."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from minewise.coach.highlights import Sketch
from minewise.coach.phrases import listed
from minewise.coach.walkthrough import Page, Walkthrough
from minewise.presentation import spoken
from minewise.presentation.labels import cell_name
from minewise.presentation.wording import exact_duration
from minewise.rules.edge import unfinished_numbers
from minewise.rules.game import Game
from minewise.rules.grid import Cell
from minewise.rules.moves import Action, Outcome
from minewise.text.console import LEAVE, ask, at_terminal, is_quiet, say, tell, transcript
from minewise.text.controls import Letters, cell_asked
from minewise.text.drawing import LEGEND
from minewise.text.guide import Guide
from minewise.text.loop import TypedLoop
from minewise.text.proofs import explain_marks, show_proof, show_words, tell_about
from minewise.training.course import Sitting
from minewise.training.drills import NO_ODDS, Drill
from minewise.training.exercise import Demonstration, Exercise, odds_in
from minewise.training.practice import Attempt, Round, moved
from minewise.training.sprint import PENALTY, SECONDS, Sprint
from minewise.training.today import daily_answer, puzzle_line
from minewise.words import percent

_INSTRUCTIONS = """\
To open a cell, type its column letter and row number, like c4. To flag it, add f, like c4f.
The words look c4, next, row 2, column c, status and again tell the board in words.
There are also hint, skip, help and quit, and in a lesson, odds and why c4."""

_MOST_ROWS_READ_OUT = 7
_MOST_CELLS_NAMED = 8


def introduce() -> None:
    for line in _INSTRUCTIONS.splitlines():
        tell(line)
    if not is_quiet():
        say(LEGEND)


class Tutor:
    """It explains the keys once, and each mark when it is first drawn. Leaving raises `EOFError`."""

    def __init__(self) -> None:
        self._explained: set[str] = set()
        introduce()

    def teach(self, sitting: Sitting, puzzles: Callable[[], Round]) -> None:
        try:
            for exercise in sitting:
                _TypedExercise(exercise, self._explained).run()
        finally:
            say()
            tell(sitting.closing())
        following, patterns = sitting.next_lesson, sitting.lesson.patterns
        if following:
            tell(f"Next is lesson {following.number}, {following.title}.")
        if not at_terminal():
            tell(f"For puzzles: minewise practice{f' --pattern {patterns[0]}' if patterns else ''}")
        elif _line(f"{sitting.puzzles_offered}. Type yes for those, or Enter to go on: ") in ("y", "yes"):
            self.drill(puzzles())

    def drill(self, puzzles: Round) -> None:
        try:
            if isinstance(puzzles, Sprint):
                self._sprint(puzzles)
            else:
                for drill in puzzles:
                    _TypedExercise(drill, self._explained).run(partial(_tell_what_follows, puzzles))
        finally:
            say()
            _sum_up(puzzles)

    def _sprint(self, sprint: Sprint) -> None:
        if sprint.is_timed:
            tell(f"You have {SECONDS // 60} minutes. A wrong answer, or a skip, costs {PENALTY} seconds.")
        for drill in sprint:
            if sprint.is_timed:
                say(f"\n{sprint.score} solved, {sprint.seconds_left:.0f} s left.")
            _TypedExercise(drill, self._explained, is_brief=True).run()
            if not drill.is_done:
                drill.give_up()


def _tell_what_follows(puzzles: Round) -> None:
    puzzle, answer, change = puzzles.results[-1]
    if answer and answer.mistake:
        tell(f"It comes back {puzzles.comes_back(answer)}.")
    elif answer and answer.is_rated:
        rating = f"Your rating is {round(puzzles.rating.points)}, {moved(change)}."
        tell(f"This puzzle is rated {puzzle.rating}. {rating}")


def _sum_up(puzzles: Round) -> None:
    if isinstance(puzzles, Sprint):
        tell(puzzles.closing())
        for pattern, seconds, earlier in puzzles.times():
            before = f", and {exact_duration(earlier)} in earlier sprints" if earlier is not None else ""
            say(f"{pattern.label.capitalize()}: {exact_duration(seconds)} each{before}.")
        return
    for place, result in enumerate(puzzles.results if puzzles.answers else (), 1):
        say(_result_line(place, result))
    tell(puzzles.closing())
    if daily := daily_answer(puzzles.answers):
        say(f"To tell a friend:\n{puzzle_line(daily)}")
    if weakest := puzzles.weakest:
        tell(f"Next, drill the pattern that cost you most: minewise practice --pattern {weakest}")
    elif puzzles.is_rated:
        tell("Next, try a round at your new rating: minewise practice")


def _result_line(place: int, result: Attempt) -> str:
    puzzle, answer, change = result
    time = exact_duration(answer.seconds) if answer else ""
    rated = f"rated {puzzle.rating}, {moved(change)}" if answer and answer.is_rated else ""
    if is_quiet():
        return f"Puzzle {place}: {', '.join(filter(None, [puzzle.label, result.verdict, time, rated]))}."
    return f"{place:2}  {puzzle.label:16} {result.verdict:11}{time:>10}  {rated}".rstrip()


def _odds_in_words(odds: Mapping[Cell, float]) -> str:
    cells: dict[str, list[str]] = {}
    for cell in sorted(odds, key=odds.__getitem__):
        cells.setdefault(percent(odds[cell]), []).append(cell_name(cell))
    for names in cells.values():
        if (more := len(names) - _MOST_CELLS_NAMED // 2) > _MOST_CELLS_NAMED // 2:
            names[-more:] = [f"{more} more"]
    return f"Odds of a mine: {'; '.join(f'{share} at {listed(names)}' for share, names in cells.items())}."


def _focus_in_words(focus: Collection[Cell]) -> str:
    """Typed, nothing can be dimmed."""
    rows, cols = zip(*focus, strict=True)
    return f"Look between {cell_name((min(rows), min(cols)))} and {cell_name((max(rows), max(cols)))}."


def _line(prompt: str) -> str:
    if (line := ask(prompt).lower()) in LEAVE:
        raise EOFError
    return line


class _TypedExercise(TypedLoop):
    own_words = ("hint", "skip", "odds", "why")

    def __init__(self, exercise: Exercise, explained: set[str], *, is_brief: bool = False) -> None:
        """A brief one tells no proof, and does not wait once it is done."""
        self._is_brief = is_brief
        super().__init__(exercise.game, exercise.clock, Letters())
        self._exercise = exercise
        self._explained = explained
        self._was_refused = False

    @property
    def is_done(self) -> bool:
        return self._exercise.is_done

    def run(self, when_answered: Callable[[], None] = lambda: None) -> None:
        exercise = self._exercise
        with transcript() as self.last_answer:
            say(f"\n{exercise.label}.")
            self._show_scene(is_new=True)
            if exercise.focus:
                tell(_focus_in_words(exercise.focus))
            if exercise.new_move is Action.CHORD:
                say("To chord, type the cell of the number.")
        while isinstance(exercise, Demonstration) and exercise.walkthrough.has_more:
            if not self._wait():
                return
            exercise.walkthrough.turn(1)
            with transcript() as self.last_answer:
                self._show_scene(is_new=exercise.scene.game.position != self.game.position)
        while not exercise.is_done:
            if (line := _line("> ")) == "skip":
                return
            self.take(line)
        when_answered()
        if not self._is_brief:
            self._wait()

    def _wait(self) -> bool:
        """A script gives answers only. A person wants to read on first. False if they skip the board."""
        while at_terminal() and (line := _line("Enter goes on: ")):
            if line == "skip":
                return False
            self.take(line)
        return True

    def _show_scene(self, *, is_new: bool) -> None:
        """`is_new` if the board itself has not been told as it now stands."""
        page, game, odds = self._exercise.scene
        if is_new:
            self.game, self.guide = game, Guide(game, self._exercise.clock, self.controls)
        if is_quiet() and is_new:
            _read_out(game, self._exercise.focus)
        elif not is_quiet() and (is_new or page.sketch):
            self._draw(page.sketch)
            if is_new:
                say(f"Mines left: {game.mines_left}")
        show_words(page.words)
        if odds:
            tell(_odds_in_words(odds))

    def _draw(self, sketch: Sketch) -> None:
        say(self.drawn(sketch))
        explain_marks(sketch, self._explained)

    def explain(self) -> None:
        introduce()

    def show_on_request(self) -> None:
        """By ear, one Enter too many must not bring a grid."""
        if is_quiet():
            _read_out(self.game, self._exercise.focus)
            show_words(self._exercise.scene.page.words)
        else:
            say(self.drawn())

    def act(self, line: str) -> None:
        exercise = self._exercise
        if line.startswith("why"):
            told = exercise.walkthrough
            exercise.ask(cell_asked(line, self.game.grid))
            tell_about(exercise.walkthrough, None if is_quiet() else self.drawn)
            exercise.walkthrough = told
        elif self.is_done:
            say("This board is done.")
        elif line == "odds":
            tell(NO_ODDS if isinstance(exercise, Drill) else _odds_in_words(odds_in(self.game)))
        elif line == "hint":
            exercise.hint()
            self._tell_hint(exercise.walkthrough)
        else:
            self.move(line, self._make)
            if self._was_refused or self.is_done:
                self._tell(exercise.walkthrough, exercise.walkthrough.openings)
                if odds := exercise.scene.odds:
                    tell(_odds_in_words(odds))

    def _make(self, action: Action, cell: Cell) -> Outcome | None:
        outcome = self._exercise.play(action, cell)
        self._was_refused = outcome is None
        return outcome

    def _tell_hint(self, hint: Walkthrough) -> None:
        if isinstance(self._exercise, Drill) and not self.is_done:
            if not is_quiet():
                self._draw(hint.page.sketch)
            show_words(hint.page.words)
            tell("A solution now earns half the credit. Type hint again to give up and see the answer.")
        else:
            self._tell(hint, [] if hint.explanation and not self.is_done else hint.openings)

    def _tell(self, walkthrough: Walkthrough, openings: Sequence[Page]) -> None:
        for page in openings:
            show_words(page.words)
        if walkthrough.explanation and not self._is_brief:
            if not (openings and f"{walkthrough.claim}." in openings[-1].text):
                say(f"{walkthrough.claim}.")
            show_proof(walkthrough.explanation, None if is_quiet() else self.drawn, self._explained)


def _read_out(game: Game, focus: Collection[Cell] | None) -> None:
    position = game.position
    if numbers := [cell for cell in unfinished_numbers(position) if cell in (focus or ())]:
        say(f"{spoken.size_in_words(position.size)}. {spoken.mines_left(game.mines_left).capitalize()}.")
        say("\n".join(spoken.look(position, cell) for cell in numbers))
        return
    if position.rows > _MOST_ROWS_READ_OUT:
        say(f"{spoken.size_in_words(position.size)}. {spoken.edge_in_words(position)}.")
        return
    say(f"{spoken.size_in_words(position.size)}.")
    for row in range(position.rows):
        say(f"Row {row + 1}. {spoken.row_in_words(position, row)}")

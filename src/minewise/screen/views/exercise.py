"""The boards of a lesson or of a round of puzzles, one after another."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text

from minewise.coach.highlights import Role
from minewise.coach.walkthrough import Walkthrough
from minewise.presentation.wording import describe
from minewise.rules.edge import unfinished
from minewise.rules.grid import Cell, distance
from minewise.rules.mouse import ClickKind
from minewise.rules.moves import Action, Effect
from minewise.rules.position import Position
from minewise.screen.keys import (
    CELL_SIZE,
    COACHING,
    FLAG,
    HINT,
    MOVES,
    MOVING,
    ODDS,
    PROOF,
    REVEAL,
    Key,
    KeyTable,
    Offer,
)
from minewise.screen.shell import SEE_PATTERN, View
from minewise.screen.views.board_view import BOARD_NOTES, BoardView
from minewise.screen.views.proofs import page_panel
from minewise.screen.views.scores import change_of, marks_of
from minewise.screen.views.text_views import CHOOSING, PageView
from minewise.screen.widgets.board import Pointed
from minewise.screen.widgets.panels import GAP, Panel, Row, figure
from minewise.screen.widgets.picture import Picture
from minewise.training.course import Sitting
from minewise.training.drills import NO_ODDS, Drill
from minewise.training.exercise import Goal
from minewise.training.practice import Round

_HOW_TO = {
    Action.REVEAL: "Click a cell to open it, or go there with the arrow keys and press {reveal}.",
    Action.FLAG: "Right-click a cell to flag it, or go there and press {flag}.",
    Action.CHORD: "Click the number, or go there and press {reveal}.",
}


class ExerciseView(BoardView):
    """Once a board is done, what would open a cell goes on: through what is being read, then to the next."""

    HOLDS_WORK = True
    KEYS: ClassVar[KeyTable] = {
        "Solving": [REVEAL, FLAG, Key("n", "next_board", "Skip this board", "new"), CELL_SIZE],
        "When you are stuck": [HINT, *PROOF, ODDS],
        "Moving": MOVING,
    }
    NOTES: ClassVar[dict[str, dict[str, str]]] = {"On the board": BOARD_NOTES}

    def __init__(self, boards: Sitting | Round, ending: Callable[[], View]) -> None:
        self._ending = ending
        self._series = boards
        self._boards = iter(boards)
        self.exercise = next(self._boards)
        super().__init__(self.exercise.game.grid)
        self.cursor = _resting_place(self.exercise.game.position)

    @property
    def position(self) -> Position:
        return self.exercise.scene.game.position

    @property
    def walkthrough(self) -> Walkthrough:
        return self.exercise.walkthrough

    @property
    def _wrong_cell(self) -> Cell | None:
        return None if self.walkthrough is self.exercise.task else self.exercise.wrong_cell

    @property
    def is_at_the_proof(self) -> bool:
        is_asked = self.walkthrough.cell is not None and not self.exercise.is_done
        return super().is_at_the_proof if is_asked else self.walkthrough.step is not None

    def ask(self, cell: Cell) -> None:
        if not self.exercise.is_done:
            self.exercise.ask(cell)
            self.show_page()

    def picture(self) -> Picture:
        exercise, (page, game, odds) = self.exercise, self.exercise.scene
        chances = [[odds.get((row, col)) for col in range(self.grid.cols)] for row in range(self.grid.rows)]
        marks = {wrong: False} if (wrong := self._wrong_cell) and self.walkthrough.step is None else {}
        picture = Picture.of(game)._replace(
            cursor=None if exercise.is_done or self.cursor in marks else self.cursor,
            chances=chances if odds else None,
            focus=exercise.focus,
            marks=marks,
        )
        picture = self.with_sketch(picture)
        if odds:  # They are drawn in place of the groups that they come from.
            return picture._replace(sketch={cell: lit for cell, lit in page.sketch.items() if not lit.groups})
        is_an_argument = any(mark.role is not Role.NUMBER for mark in page.sketch.values())
        return picture._replace(is_dim=True) if exercise.goal is Goal.WATCH and is_an_argument else picture

    def status_parts(self) -> tuple[Text, Text, Text]:
        look, series, (_, subject, place) = self.look, self._series, self.exercise.label
        mines = Text(f"⚑ {self.exercise.scene.game.mines_left}", look.style(look.palette.mine, bold=True))
        right = Text(place, look.faint)
        if isinstance(series, Round) and not series.mode and not self.exercise.focus:
            # A hinted puzzle is stored as a miss for now, which would be a shock to see.
            pending = 0 if self.exercise.is_done else series.results[-1].change
            right = Text("your rating ", look.faint)
            right.append(str(round(series.rating.points) - pending), look.strong)
        return Text.assemble(mines, "  ", (subject, look.strong)), Text(), right

    def contents(self) -> list[Panel]:
        exercise, walkthrough, look = self.exercise, self.walkthrough, self.look
        panel = page_panel(self, walkthrough, exercise.label.name, is_beside=self.arrangement.is_beside)
        if walkthrough.step is not None:
            return [panel]
        rows = list(panel.rows[:1])
        if exercise.new_move and walkthrough is exercise.task:
            keys = {action: self.key_for(action) for action in ("reveal", "flag")}
            rows += [GAP, Row(Text(_HOW_TO[exercise.new_move].format(**keys), look.faint))]
        offers = self._offers() + ([(SEE_PATTERN, "See the pattern")] if self.pattern else [])
        width = max(len(self.key_for(action)) for action, _ in offers)
        rows += [GAP, *(Row(self.offer(offer, width=width), is_spare=True) for offer in offers)]
        if exercise.goal is Goal.WATCH:
            dots = " ".join("○●"[at == walkthrough.place] for at in range(len(walkthrough.openings)))
            return [panel._replace(rows=[*rows[:-1], rows[-1]._replace(tail=Text(dots, look.accent))])]
        panel = panel._replace(rows=rows)
        if exercise.is_right:
            panel = panel._replace(title="✓ Solved", aside=panel.title, colour=look.palette.safe)
        elif exercise.is_done or self._wrong_cell:
            panel = panel._replace(title="✗ Not quite", aside=panel.title, colour=look.palette.mine)
        return [panel, *self._score()]

    def _offers(self) -> list[Offer]:
        exercise, walkthrough = self.exercise, self.walkthrough
        why = [("turn(1)", "See why")] if walkthrough.has_more else []
        if exercise.goal is Goal.WATCH:
            return [("reveal", "Go on")]
        if exercise.is_done:
            return [*why, ("reveal", "Go on")]
        if isinstance(exercise, Drill) and exercise.is_showing_hint:
            return [("hint", "Give up, see the answer")]
        if isinstance(exercise, Drill):
            return [("hint", "Hint again" if exercise.is_hinted else "Hint, for half the credit")]
        if walkthrough is not exercise.task:
            return [*why, ("app.back", "Close this")]
        return [("odds", "Show the odds") if exercise.goal is Goal.GUESS else ("hint", "Hint")]

    def _score(self) -> list[Panel]:
        if not isinstance(series := self._series, Round):
            return []
        look, (puzzle, answer, change) = self.look, series.results[-1]
        to_come = series.size - len(series.results)
        rows = [Row(marks_of(look, series.results, to_come))] if series.size > 1 else []
        if answer and self.exercise.is_done:
            rows.append(figure(look, "Pattern", puzzle.label))
            if answer.mistake:
                rows.append(figure(look, "It comes back", series.comes_back(answer)))
            if answer.is_rated:
                rows.append(figure(look, "Puzzle's rating", str(puzzle.rating)))
                rows.append(Row(Text("Your rating", look.faint), tail=change_of(look, change)))
        return [Panel("This round", rows, is_spare=True)] if rows else []

    def footer(self) -> list[Offer]:
        exercise, walkthrough = self.exercise, self.walkthrough
        if exercise.goal is Goal.WATCH:
            return [("reveal", "Go on"), ("turn(-1)", "Previous"), ("next_board", "Next board")]
        why = [("turn(1)", "Why")] if walkthrough.has_more and walkthrough.step is None else []
        if exercise.is_done:
            return [("reveal", "Go on"), *why, *self.proof_offers(), ("next_board", "Next board")]
        moves = [*why, *self.proof_offers(), *MOVES]
        if isinstance(exercise, Drill):
            hint = "Give up" if exercise.is_showing_hint else "Hint, at half credit"
            return [*moves, ("hint", hint), ("next_board", "Skip")]
        return [*moves, *COACHING, ("next_board", "Skip")]

    def why_not(self, action: str) -> str:
        if action == "hint" and self.exercise.is_done and self.walkthrough.explanation:
            return ""
        if action in ("flag", "hint", "odds") and self.exercise.is_done:
            state = "only to read" if self.exercise.goal is Goal.WATCH else "done"
            return f"This board is {state}. {self.key_for('reveal')} goes on."
        return NO_ODDS if action == "odds" and isinstance(self.exercise, Drill) else ""

    def enter(self) -> None:
        super().enter()
        if not self.exercise.is_done:
            self.exercise.clock.start()

    def leave(self) -> None:
        self.exercise.clock.stop()

    def back(self) -> bool:
        """Close a hint, the steps of a proof, or the odds."""
        exercise, walkthrough = self.exercise, self.walkthrough
        if not exercise.is_done and walkthrough is not exercise.task:
            exercise.walkthrough = exercise.task
        elif walkthrough.step is not None:
            walkthrough.turn(-walkthrough.place)
        elif exercise.shows_odds and not exercise.is_done:
            exercise.shows_odds = False
        else:
            return False
        self.show_page()
        return True

    def action_move(self, down: int, right: int) -> None:
        if not self.exercise.is_done:
            super().action_move(down, right)
        elif right:  # With no cursor to move, the arrows turn the pages.
            self.action_turn(1 if right > 0 else -1)

    def action_reveal(self) -> None:
        exercise, walkthrough = self.exercise, self.walkthrough
        is_reading = exercise.goal is Goal.WATCH or walkthrough.step is not None
        if not exercise.is_done:
            self._play(Action.CHORD if exercise.game.is_open(self.cursor) else Action.REVEAL)
        elif is_reading and (walkthrough.has_more or self.panels.has_more):
            self.action_turn(1)
        else:
            self.action_next_board()

    def action_flag(self) -> None:
        self._play(Action.FLAG)

    def action_hint(self) -> None:
        is_reading = self.walkthrough is not self.exercise.task and self.walkthrough.has_more
        if self.exercise.is_done or is_reading:
            self.action_turn(1)
        else:
            self.exercise.hint()
            self.show_page()

    def action_odds(self) -> None:
        self.exercise.shows_odds ^= True
        self.exercise.walkthrough = self.exercise.task
        self.show_page()

    def action_next_board(self) -> None:
        if exercise := next(self._boards, None):
            self.exercise, self.grid = exercise, exercise.game.grid
            self.cursor = _resting_place(exercise.game.position)
            self.show_page()
        else:
            self.shell.replace(self._ending())

    def pointed(self, pointed: Pointed) -> None:
        cell, click, _ = pointed
        if self.exercise.is_done:
            if click is ClickKind.LEFT:
                self.action_reveal()
        elif cell:
            self.cursor = cell
            if click is ClickKind.LEFT:
                self.action_reveal()
            elif click:
                self._play(Action.FLAG if click is ClickKind.RIGHT else Action.CHORD)
            else:
                self.redraw()

    def _play(self, action: Action) -> None:
        outcome = self.exercise.play(action, self.cursor)
        if outcome is None or outcome.effect.counts:
            self.show_page()
        elif outcome.effect is not Effect.NOTHING_TO_OPEN:
            self.say(f"{describe(self.exercise.game, outcome)}.")


class Ending(PageView):
    """What follows the last board."""

    READING = (*CHOOSING, Key("full_stop", "page"))

    def what_next(self, *offers: Offer) -> Panel:
        rows = [Row(self.offer(offer, width=5)) for offer in offers]
        remark = [Row(Text(self.remark, self.look.warning))] if self.remark else []
        return Panel("What next", [*rows, *remark])


def _resting_place(position: Position) -> Cell:
    """An open cell near the centre, where one Space too many after the last board does no harm."""
    grid = position.grid
    harmless = grid.cells(position.opened & ~unfinished(position) or position.opened)
    return min(harmless, key=lambda cell: distance(cell, grid.centre), default=grid.centre)

"""A sprint, and its end."""

from math import ceil
from typing import ClassVar

from rich.text import Text

from minewise.dealing.deals import randomness
from minewise.presentation.labels import cell_name
from minewise.presentation.wording import clock, exact_duration
from minewise.screen.keys import CELL_SIZE, FLAG, MOVES, MOVING, REVEAL, Key, KeyTable, Offer
from minewise.screen.looks.tiles import tiles_as_text
from minewise.screen.views.exercise import Ending, ExerciseView
from minewise.screen.views.scores import marks_of
from minewise.screen.widgets.panels import GAP, Panel, Row, figure
from minewise.screen.widgets.picture import Picture
from minewise.training.drills import Drill
from minewise.training.sprint import PENALTY, Sprint

_TICK_SECONDS = 0.2


class SprintView(ExerciseView):
    """An answer brings the next puzzle at once. How the last one went stays beside it."""

    KEYS: ClassVar[KeyTable] = {
        "Solving": [REVEAL, FLAG, Key("n", "next_board", f"Skip, for {PENALTY} seconds", "new"), CELL_SIZE],
        "Moving": MOVING,
    }

    def __init__(self, sprint: Sprint) -> None:
        self._sprint = sprint
        self._last: Drill | None = None
        super().__init__(sprint, lambda: SprintEnd(sprint))

    def on_mount(self) -> None:
        self.set_interval(_TICK_SECONDS, self._tick)

    def _tick(self) -> None:
        if self.shell.view is self and self._sprint.is_out_of_time:
            super().action_next_board()
        else:
            self.status.show(*self.status_parts())

    def enter(self) -> None:
        super().enter()
        self._sprint.clock.start()
        self.redraw()

    def leave(self) -> None:
        super().leave()
        self._sprint.clock.stop()
        self.redraw()

    def curtain(self) -> str | None:
        return None if self._sprint.clock.is_running else "Paused"

    def status_parts(self) -> tuple[Text, Text, Text]:
        score, left = f"{self._sprint.score} solved", clock(ceil(self._sprint.seconds_left))
        return Text(score, self.look.strong), Text(), Text(left, self.look.strong)

    def contents(self) -> list[Panel]:
        look, sprint = self.look, self._sprint
        best = [] if sprint.best is None else [figure(look, "Your best", str(sprint.best))]
        so_far = Panel("This sprint", [Row(marks_of(look, sprint.results, 0)), *best], is_spare=True)
        return [self._last_one(), so_far]

    def _last_one(self) -> Panel:
        look, last = self.look, self._last
        if not last:
            words = f"Open a cell that is sure to be safe. A miss costs {PENALTY} seconds."
            return Panel("Sprint", [Row(Text(words))])
        if last.is_right:
            return Panel("✓ Right", [Row(Text(f"That took {last.puzzle.in_words}."))], look.palette.safe)
        marks = {last.wrong_cell: False} if last.wrong_cell else {}
        missed = Picture.of(last.game)._replace(sketch=last.walkthrough.page.sketch, marks=marks)
        faces = (missed.faces(row, range(last.game.grid.cols)) for row in range(last.game.grid.rows))
        lines = [Text(f"The last one took {last.puzzle.in_words}:"), *tiles_as_text(look, faces, 1)]
        return Panel(f"✗ {PENALTY} seconds off", list(map(Row, lines)), look.palette.mine)

    def footer(self) -> list[Offer]:
        return [*MOVES, ("next_board", "Skip"), ("app.back", "Stop")]

    def back(self) -> bool:
        if self._sprint.answers:
            self.shell.replace(SprintEnd(self._sprint))
        return bool(self._sprint.answers)

    def show_page(self) -> None:
        if self.exercise.is_done:
            self.action_next_board()
        else:
            super().show_page()

    def action_next_board(self) -> None:
        if isinstance(drill := self.exercise, Drill):
            if not drill.is_done:
                drill.give_up()
            self._last = drill
        super().action_next_board()


class SprintEnd(Ending):
    """Space and Enter do nothing here, as they were probably meant for the last puzzle."""

    KEYS: ClassVar[KeyTable] = {"After a sprint": [Key("r", "again", "Sprint again"), *Ending.READING]}

    def __init__(self, sprint: Sprint) -> None:
        super().__init__()
        self._sprint = sprint

    def contents(self) -> list[Panel]:
        look, sprint = self.look, self._sprint
        rows = [Row(Text(sprint.closing())), GAP]
        if sprint.times():
            headings = Text(f"{'Now':>10}{'Earlier':>10}", look.faint)
            rows.append(Row(Text("Time for each", look.faint), tail=headings))
        for pattern, seconds, earlier in sprint.times():
            now, before = exact_duration(seconds), "" if earlier is None else exact_duration(earlier)
            tail = Text.assemble((f"{now:>10}", look.strong), (f"{before:>10}", look.faint))
            rows.append(Row(Text(pattern.label), tail=tail))
        offers = ("again", "Sprint again"), ("app.back", "Done for now")
        is_best = sprint.score > (sprint.best or 0)
        title = f"Score {sprint.score}" + ", your best" * is_best
        return [Panel(title, rows, look.palette.gold if is_best else None), self.what_next(*offers)]

    def footer(self) -> list[Offer]:
        return [("again", "Again"), ("app.back", "Done")]

    def action_again(self) -> None:
        self.shell.replace(SprintView(Sprint(self.shell.store, cell_name, randomness(None))))

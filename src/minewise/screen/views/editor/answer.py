"""What the analysis board shows of its position: the answer, its proof or the odds."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text

from minewise.coach.highlights import Highlight, Role
from minewise.coach.phrases import sentence
from minewise.coach.study import NEEDS_WALLS, assumptions
from minewise.coach.walkthrough import Walkthrough
from minewise.presentation.labels import cell_name
from minewise.rules.excerpt import Excerpt
from minewise.rules.grid import Cell
from minewise.rules.position import FLAG, Position
from minewise.screen.views.board_view import BoardView
from minewise.screen.views.editor.live_study import LiveStudy
from minewise.screen.views.editor.screenshot import answer_panel, reading_panel
from minewise.screen.views.proofs import page_panel
from minewise.screen.widgets.lines import link
from minewise.screen.widgets.panels import GAP, Panel, Row
from minewise.screen.widgets.picture import Picture
from minewise.words import percent

if TYPE_CHECKING:
    from minewise.pictures.reading import Reading

_HOW = (
    "Is it a guess? Paste a screenshot of any Minesweeper, drop its file here, or paste a position as text. "
    "Or set one up: type a cell's number, or click it to count up."
)
WAYS_IN = [("fetch", "Paste a picture"), ("new", "New size, or a file")]


class AnswerView(BoardView):
    def __init__(self, excerpt: Excerpt, screenshot: Reading | None) -> None:
        self.excerpt, self._screenshot = excerpt, screenshot
        super().__init__(excerpt.grid)
        self.live = LiveStudy(self, self.redraw)
        self._wants_odds: bool | None = None
        """None shows them only where there is no proof."""
        self._shows_answer = screenshot is not None
        """Whether a screenshot's answer is on view, ahead of its proof."""

    def on_mount(self) -> None:
        self.live.follow(self.excerpt, self._exploded)

    def on_unmount(self) -> None:
        self.live.stop()

    @property
    def _exploded(self) -> Cell | None:
        return self._screenshot.exploded if self._screenshot else None

    @property
    def position(self) -> Position:
        return Excerpt(self.excerpt.cells).position

    @property
    def _shows_odds(self) -> bool:
        if self._wants_odds is not None:
            return self._wants_odds
        study = self.live.study
        has_proof = self.walkthrough and self.walkthrough.explanation
        return bool(study and self.excerpt.position.opened and not study.safe and not has_proof)

    @property
    def _usual_chance(self) -> float | None:
        study = self.live.study
        return study.analysis.interior_chance if study and study.has_interior else None

    @property
    def walkthrough(self) -> Walkthrough | None:
        return self.live.walkthrough if self.excerpt.position.opened else None

    @property
    def is_at_the_proof(self) -> bool:
        told = None if self._shows_answer else self.walkthrough
        return bool(told and told.explanation and told.cell and self.excerpt.own(told.cell) == self.cursor)

    def ask(self, cell: Cell) -> None:
        self._shows_answer, self._wants_odds = False, None
        self.live.follow(self.excerpt, cell)
        self.say("")

    def action_turn(self, pages: int) -> None:
        """A screenshot's answer comes before the first step."""
        step = self.walkthrough.step if self.walkthrough else None
        if self._shows_answer and pages > 0 and step is not None:
            self._shows_answer = False
            self.show_page()
        elif self._screenshot and pages < 0 and not step:
            self._start_again()
        else:
            super().action_turn(pages)

    def action_jump(self, direction: int) -> None:
        """From doubt to doubt, while there are any."""
        if doubts := sorted(self.excerpt.doubtful)[::direction]:
            ahead = (cell for cell in doubts if (cell > self.cursor if direction > 0 else cell < self.cursor))
            self.move_to(next(ahead, doubts[0]))
        else:
            super().action_jump(direction)

    def show_page(self) -> None:
        self.remark = ""
        if self.walkthrough and self.walkthrough.step is not None:
            self._wants_odds = None
        focus = map(self.excerpt.own, self.walkthrough.page.focus if self.walkthrough else ())
        self.show([cell for cell in focus if cell in self.grid])

    def picture(self) -> Picture:
        picture, doubts = self._answered(), dict.fromkeys(self.excerpt.doubtful, Highlight(Role.DOUBT))
        return picture._replace(sketch={**(picture.sketch or {}), **doubts}) if doubts else picture

    def _answered(self) -> Picture:
        study, fault, walkthrough = self.live.study, self.live.fault, self.walkthrough
        picture = Picture(self.excerpt.cells, cursor=self.cursor)
        if fault and fault.cell:
            return picture._replace(sketch={fault.cell: Highlight(Role.FAULT)})
        if study and self._shows_odds:
            picture = picture._replace(chances=study.chances, usual_chance=self._usual_chance)
        if not (study and walkthrough):
            return picture
        if self._shows_answer and walkthrough.explanation and not self._shows_odds:
            unflagged = [(row, col) for row, col in study.mines if self.excerpt.cells[row][col] != FLAG]
            mines = dict.fromkeys([self._exploded] if self._exploded else unflagged, Highlight(Role.MINE))
            return picture._replace(sketch=dict.fromkeys(study.safe, Highlight(Role.SAFE)) | mines)
        if walkthrough.step is None and self.live.asked:
            return picture._replace(sketch=study.inside(walkthrough.page.sketch))
        if walkthrough.step is None:
            guess = {walkthrough.cell: Highlight(Role.BETTER)} if walkthrough.cell else {}
            return picture._replace(sketch=study.inside(guess))
        return (
            picture
            if self._shows_odds
            else picture._replace(sketch=study.inside(walkthrough.page.sketch), is_dim=True)
        )

    def status_parts(self) -> tuple[Text, Text, Text]:
        excerpt, look = self.excerpt, self.look
        total = Text("No total" if excerpt.total is None else f"Total {excerpt.total}", look.faint)
        notes = {"part of a board": excerpt.continues, "flags trusted": excerpt.trusts_flags}
        return (
            link(total, "total"),
            Text(" · ".join(filter(notes.get, notes)), look.faint),
            Text(self._figure(), look.strong),
        )

    def _figure(self) -> str:
        """Of the cell under the cursor."""
        study, name = self.live.study, cell_name(self.cursor)
        chance = study.chances[self.cursor[0]][self.cursor[1]] if study else None
        if chance is None:
            return name
        wins = self.live.wins.get(self.cursor)
        risk = {0.0: "safe", 1.0: "a mine"}.get(chance) or f"{percent(chance)} risk"
        return f"{name}: {risk}" + ("" if wins is None else f", wins {percent(wins)}")

    def contents(self) -> list[Panel]:
        live, look = self.live, self.look
        if live.fault:
            return [
                Panel("An impossible position", [Row(Text(sentence(live.fault.cause)))], look.palette.mine)
            ]
        if not self.excerpt.position.opened:
            ways = [Row(self.offer(way, width=6), is_spare=True) for way in WAYS_IN]
            panels = [Panel("Analyse", [Row(Text(_HOW)), GAP, *ways])]
        elif live.walkthrough is None:
            panels = [Panel("Analyse", [Row(Text("Thinking…"))])]
        elif self._screenshot and self._shows_answer and live.study:
            has_proof = live.walkthrough.step is not None
            panels = [answer_panel(self, live.study, self._screenshot, has_proof=has_proof)]
        elif self._shows_odds and live.walkthrough.step is not None:
            way = Row(self.offer(("odds", "See why")), is_spare=True)
            panels = [Panel("Hint", [Row(Text(f"{live.walkthrough.claim}.")), GAP, way])]
        else:
            title = cell_name(live.asked) if live.asked else "Hint"
            panels = [page_panel(self, live.walkthrough, title, is_beside=self.arrangement.is_beside)]
        if self._screenshot and self._shows_answer:
            panels.append(reading_panel(self, self.excerpt, self._screenshot))
        if live.walkthrough and live.study and live.study.needs_walls(live.asked):
            rows = [Row(Text(NEEDS_WALLS)), Row(self.offer(("sides", "Say where it goes on")))]
            panels.append(Panel("Is this all of it?", rows))
        if self._shows_odds:
            panels.append(Panel("Odds", self.legend(self._usual_chance)))
        notes = assumptions(self.excerpt) if self.excerpt.position.opened or self._shows_odds else []
        if live.study and not live.study.analysis.exact and self.excerpt.total:
            notes.append("The odds are estimates: this position is too tangled to work out exactly.")
        if notes:
            panels.append(Panel("Assumed", [Row(Text(" ".join(notes), look.faint))], is_spare=True))
        return panels

    def action_odds(self) -> None:
        self._wants_odds = not self._shows_odds
        self.say("")

    def _start_again(self) -> None:
        """At the answer about the whole position."""
        self._shows_answer = self._screenshot is not None
        self.live.follow(self.excerpt, self._exploded)
        self.redraw()

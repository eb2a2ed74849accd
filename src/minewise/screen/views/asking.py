"""Asking about the cells of a position that cannot be played on, as in a review."""

from functools import cache, partial
from typing import ClassVar

from rich.text import Text

from minewise.coach.asking import about
from minewise.coach.walkthrough import Walkthrough
from minewise.presentation.labels import cell_name
from minewise.rules.grid import Cell
from minewise.rules.position import Position
from minewise.screen.jobs import Job
from minewise.screen.keys import CELL_SIZE, MOVING, PROOF, Key, KeyTable, Offer
from minewise.screen.views.board_view import BoardView
from minewise.screen.views.proofs import page_panel
from minewise.screen.widgets.board import Pointed
from minewise.screen.widgets.panels import Panel, Row
from minewise.screen.widgets.picture import Picture
from minewise.solver.analysis import analyse


class AskingView(BoardView):
    """The answer follows the cursor."""

    KEYS: ClassVar[KeyTable] = {
        "Reading": [*PROOF, Key("i", "turn(1)", name="hint"), CELL_SIZE],
        "Moving": MOVING,
    }

    def __init__(self, position: Position, cursor: Cell) -> None:
        super().__init__(position.grid)
        self._position, self.cursor = position, cursor
        self._analysed, self._asking = cache(partial(analyse, position)), Job(self)
        self._answer: Walkthrough | None = None

    def on_mount(self) -> None:
        self.ask(self.cursor)

    @property
    def position(self) -> Position:
        return self._position

    @property
    def walkthrough(self) -> Walkthrough | None:
        return self._answer

    def picture(self) -> Picture:
        return self.with_sketch(Picture(self._position.lines(), cursor=self.cursor))

    def status_parts(self) -> tuple[Text, Text, Text]:
        look = self.look
        return Text("Choose a cell", look.strong), Text(), Text("as you saw the board then", look.faint)

    def contents(self) -> list[Panel]:
        if not self._answer:
            return [Panel(cell_name(self.cursor), [Row(Text("Thinking…"))])]
        return [page_panel(self, self._answer, cell_name(self.cursor), is_beside=self.arrangement.is_beside)]

    def footer(self) -> list[Offer]:
        return [*self.proof_offers(), ("jump(1)", "Next cell"), ("app.back", "Close")]

    def ask(self, cell: Cell) -> None:
        def take(answer: Walkthrough) -> None:
            self._answer = answer
            self.show([cell])

        self._asking.start(lambda: about(self._analysed(), cell, cell_name).walkthrough, take)

    def move_to(self, cell: Cell) -> None:
        self.cursor = cell
        self.ask(cell)

    def pointed(self, pointed: Pointed) -> None:
        if pointed.cell and pointed.click:
            self.move_to(pointed.cell)

"""What every view of a board shares: its layout, its cursor, and reading a proof on it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.widget import Widget

from minewise.presentation.risk import whole_percent
from minewise.rules.grid import Cell, Grid
from minewise.rules.position import COVERED, Position
from minewise.screen.keys import Offer
from minewise.screen.looks.tiles import LARGE, Face, risk_legend, tiles_as_text
from minewise.screen.shell import LEAST_HEIGHT_FOR_BARS, SEE_PATTERN, View
from minewise.screen.views.arrangement import Arrangement, arrange
from minewise.screen.widgets.board import BoardWidget, Pointed
from minewise.screen.widgets.lines import StatusLine
from minewise.screen.widgets.panels import GAP, Panel, Panels, Row
from minewise.screen.widgets.picture import Picture

if TYPE_CHECKING:
    from minewise.coach.proving.patterns import Pattern
    from minewise.coach.walkthrough import Walkthrough

_FEW_CELLS = 35
BOARD_NOTES = {
    "✓  ✹": "Proved safe, or a mine.",
    "a  b": "A group of cells that the step names. A cell can be in two groups.",
    "3→1": "A number, less its known mines.",
    "?✓ ?✹": "Only supposed.",
    "~✓ ~✹": "Would follow from that.",
}


def place(part: Widget, region: Region) -> None:
    part.display = bool(region)
    part.styles.offset, part.styles.width, part.styles.height = region.offset, region.width, region.height


class BoardView(View):
    """A subclass says what there is to show, and `redraw` shows it."""

    def __init__(self, grid: Grid) -> None:
        super().__init__()
        self.grid = grid
        self.cursor: Cell = grid.centre
        self.status, self.board, self.panels = StatusLine(), BoardWidget(), Panels()
        self.arrangement = Arrangement(1, Region(), Region(), Region())
        self._to_follow: Sequence[Cell] = ()
        self._chosen = self._hovered = self.cursor
        """Where a key or a click last put the cursor, and where the pointer did."""

    def compose(self) -> ComposeResult:
        self.show([self.cursor])
        yield from (self.board, self.status, self.panels)  # The status line may lie over the board's corner.

    @property
    def position(self) -> Position:
        raise NotImplementedError

    @property
    def walkthrough(self) -> Walkthrough | None:
        """The hint or the verdict that is on view."""
        return None

    @property
    def pattern(self) -> Pattern | None:
        return self.walkthrough.pattern if self.walkthrough else None

    def picture(self) -> Picture:
        raise NotImplementedError

    def status_parts(self) -> tuple[Text, Text, Text]:
        raise NotImplementedError

    def contents(self) -> list[Panel]:
        """The most important first."""
        raise NotImplementedError

    def curtain(self) -> str | None:
        """What to show in place of the board, if anything."""
        return None

    def pointed(self, pointed: Pointed) -> None:
        """Act on the mouse."""

    def show(self, follow: Sequence[Cell]) -> None:
        """Redraw, with these cells in view."""
        self._to_follow = follow
        self.redraw()

    def redraw(self) -> None:
        self._arrange()
        panels = self.contents()
        if self.remark:
            note, rows = Row(Text(self.remark, self.look.warning)), panels[0].rows
            # Below the board, what comes last may be on another page.
            panels[0] = panels[0]._replace(
                rows=[*rows, GAP, note] if self.arrangement.is_beside else [note, *rows]
            )
        self.panels.more_key = self.key_for("turn(1)")
        self.panels.show(panels)
        self._arrange()
        follow, self._to_follow = self._to_follow, ()
        self.board.show(self.picture(), follow=follow, curtain=self.curtain())
        self.status.show(*self.status_parts())
        self.shell.update_bars()

    @property
    def room(self) -> tuple[int, int]:
        """Known before Textual has laid anything out, so that the first frame is right."""
        width, height = self.app.size
        return width, height - 2 * (height >= LEAST_HEIGHT_FOR_BARS)

    @property
    def lines_kept(self) -> int:
        """Free, below the board and any panel under it."""
        return 0

    @property
    def largest_scale(self) -> int:
        """A small glyph would be lost in a large tile, and a lesson's few cells in a large window."""
        if not self.look.has_large_glyphs:
            return LARGE - 1
        return 2 * LARGE if self.grid.rows * self.grid.cols <= _FEW_CELLS else LARGE

    def _arrange(self) -> None:
        width, height = self.room
        is_below = not self.arrangement.is_beside and self.walkthrough is not None
        wanted = self.panels.lines_needed(self.arrangement.panels.width or width) if is_below else 0
        kept = self.lines_kept
        found = arrange(
            self.grid, width, height - kept, self.shell.settings["cell_size"], wanted, self.largest_scale
        )
        if found.is_beside:
            found = found._replace(panels=found.panels.grow((0, 0, kept, 0)))
        if found != self.arrangement:
            self.arrangement, self.board.scale, self.panels.has_boxes = found, found.scale, found.is_beside
            for part, region in zip((self.status, self.board, self.panels), found[1:4], strict=True):
                place(part, region)

    def enter(self) -> None:
        self.board.mouse.forget()  # A button may have been released on another view.

    def take_mouse(self, event: events.MouseEvent) -> bool:
        is_on_status = isinstance(event, events.MouseDown) and self.status.region.contains(
            *event.screen_offset
        )
        if is_on_status or not self.board.is_mounted:
            return False
        if self.cursor != self._hovered:
            self._chosen = self.cursor
        if (pointed := self.board.take(event)) is None:
            # Else "Reveal" in the footer would open whichever cell the pointer crossed on its way there.
            is_astray = self.cursor != self._chosen and self._chosen in self.grid
            if is_astray and isinstance(event, events.MouseMove):
                self.cursor = self._chosen
                self.redraw()
            return False
        if pointed.cell or pointed.click or pointed.is_press:
            self.pointed(pointed)
        self._hovered = self.cursor
        if pointed.click or pointed.is_press:
            self._chosen = self.cursor
        return True

    def action_cell_size(self) -> None:
        """From the largest that fits down to the smallest, then one larger than fits, and round again."""
        largest = min(self.largest_scale, LARGE)
        fitting = arrange(self.grid, *self.room, None, 0, largest).scale
        sizes = [None, *range(fitting - 1, 0, -1), *([fitting + 1] if fitting < largest else [])]
        now = self.shell.settings["cell_size"]
        size = sizes[(sizes.index(now) + 1) % len(sizes)] if now in sizes else None
        self.remark = f"Cells are {2 * size} by {size} characters." if size else "Cells fit the window."
        self.shell.change_settings(cell_size=size)

    def action_analyse(self) -> None:
        from minewise.rules.excerpt import Excerpt

        self.shell.analyse(Excerpt.of(self.position))

    # The cursor.

    def action_move(self, down: int, right: int) -> None:
        self.move_to(self.grid.step(self.cursor, down, right))

    def action_jump(self, direction: int) -> None:
        self.move_to(self.position.next_on_frontier(self.cursor, direction) or self.cursor)

    def move_to(self, cell: Cell) -> None:
        self.cursor = cell
        self.show([cell])

    # Proofs and odds.

    def with_sketch(self, picture: Picture) -> Picture:
        """With the page of the walkthrough drawn on it. A step dims all that it does not use."""
        if not (walkthrough := self.walkthrough):
            return picture
        sketch = walkthrough.page.sketch
        return picture._replace(sketch=sketch, is_dim=walkthrough.step is not None)

    def show_page(self) -> None:
        """Draw the page of the walkthrough that has just been turned to."""
        self.remark = ""
        self.show(self.walkthrough.page.focus if self.walkthrough else ())

    def proof_offers(self) -> list[Offer]:
        """For the footer, during a proof."""
        walkthrough = self.walkthrough
        if not walkthrough or walkthrough.step is None:
            return []
        fuller = [("why", "Fewer steps" if walkthrough.is_in_full else "Every step")]
        steps = [("turn(1)", "Next step"), ("turn(-1)", "Previous")] if walkthrough.steps > 1 else []
        way = [] if self.arrangement.is_beside else [(SEE_PATTERN, "Pattern")]  # Else the panel has it.
        return steps + (fuller if walkthrough.can_say_more_of_mines and self.is_at_the_proof else []) + way

    def action_page(self) -> None:
        self.panels.turn_page()

    def action_turn(self, pages: int) -> None:
        if pages > 0 and (self.panels.has_more or not self.walkthrough):
            self.panels.turn_page()
        elif self.walkthrough:
            self.walkthrough.turn(pages)
            self.panels.scroll_lines(-1000)
            self.show_page()

    @property
    def is_at_the_proof(self) -> bool:
        """Whether a proof is being read, and no other cell has been chosen since."""
        told = self.walkthrough
        return bool(told and told.explanation and told.step is not None and told.cell == self.cursor)

    def ask(self, cell: Cell) -> None:
        """Show the answer about this cell."""

    def action_why(self) -> None:
        if not (self.walkthrough and self.is_at_the_proof):
            self.ask(self.cursor)
        elif self.walkthrough.can_say_more_of_mines:
            self.walkthrough.tell_in_full(not self.walkthrough.is_in_full)
            self.show_page()

    def legend(self, usual_chance: float | None) -> list[Row]:
        """Of the odds, drawn as the cells are."""
        look, scale = self.look, min(self.arrangement.scale, 2)

        def entry(face: Face, words: str) -> Text:
            return Text.assemble(
                tiles_as_text(look, [[face]], scale)[0], " " * (scale == 1), (words, look.faint)
            )

        entries = [entry(*each) for each in risk_legend(scale)]
        lines = entries if self.arrangement.is_beside else [Text("  ").join(entries)]
        if usual_chance and usual_chance < 1:
            lines.append(entry(Face(COVERED), f"{whole_percent(usual_chance)}% if it touches no number"))
        return list(map(Row, lines))

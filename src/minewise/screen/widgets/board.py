"""The board: one widget, which repaints only the lines that changed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip

from minewise.presentation.labels import column_labels
from minewise.rules.grid import Cell, grid_of
from minewise.screen.looks.look import CELL_WIDTH
from minewise.screen.widgets.lines import Lines
from minewise.screen.widgets.mouse import Buttons, Gesture
from minewise.screen.widgets.picture import Picture, RowPicture
from minewise.screen.widgets.viewport import Viewport

_WHEEL_CELLS = 3

Label = tuple[str, int | None]
"""A line of column letters, and the place of the cursor's."""


class BoardView(Lines):
    @dataclass
    class Pointed(Message):
        """A button went down or up. With no gesture, it only says where the player is."""

        cell: Cell | None
        gesture: Gesture | None

    def __init__(self) -> None:
        super().__init__()
        self.picture = Picture([" "])
        self.viewport = Viewport.fitting(grid_of(1, 1), 0, 0, (0, 0))
        self._curtain: str | None = ""
        self._followed: Sequence[Cell] = [(0, 0)]
        self._drawn: dict[int, RowPicture | Label | str] = {}
        self._buttons = Buttons()

    def show(self, picture: Picture, *, follow: Sequence[Cell] = (), curtain: str | None = None) -> None:
        """Draw the picture, scrolling to the cells of `follow`: the first, if not all fit.

        A `curtain` is shown in its place.
        """
        self.picture, self._curtain = picture, curtain
        self._followed = follow or self._followed
        self._lay_out(self.viewport.corner, follow)

    def on_resize(self) -> None:
        row, col = self._followed[0]
        self._lay_out((row - self.size.height // 2, col - self.size.width // CELL_WIDTH // 2), self._followed)

    def _lay_out(self, corner: Cell, follow: Sequence[Cell] = ()) -> None:
        grid = grid_of(len(self.picture.rows), len(self.picture.rows[0]))
        width, height = self.size
        viewport = Viewport.fitting(grid, width, height, corner)
        if follow:
            viewport = Viewport.fitting(grid, width, height, viewport.corner_showing(follow))
        moved = (viewport.x, viewport.label_width) != (self.viewport.x, self.viewport.label_width)
        self.viewport, before = viewport, self._drawn
        self._drawn = self._plan(grid.cols) if self._curtain is None else {height // 2: self._curtain}
        changed = [y for y in range(height) if moved or before.get(y) != self._drawn.get(y)]
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def _plan(self, board_cols: int) -> dict[int, RowPicture | Label | str]:
        """What each line of the widget holds."""
        view, cursor = self.viewport, self.picture.cursor
        plan: dict[int, RowPicture | Label | str] = {
            y: self.picture.strip(row, view.cols) for y, row in enumerate(view.rows, view.y)
        }
        if view.label_height:
            place = cursor[1] - view.cols.start if cursor and cursor[1] in view.cols else None
            for y, letters in enumerate(column_labels(view.cols, board_cols), view.y - view.label_height):
                plan[y] = letters, place
        return plan

    def render_line(self, y: int) -> Strip:
        look, view, line = self.look, self.viewport, self._drawn.get(y, "")
        if isinstance(line, str):
            return self.filled([Segment(line.center(self.size.width), look.accent)], look.page)
        if isinstance(line, RowPicture):
            label = f"{line.row + 1} " if view.label_width else ""
            margin = Segment(label.rjust(view.x), look.faint if line.cursor is None else look.accent)
            return self.filled([margin, *chain.from_iterable(map(look.cell, line.faces()))], look.page)
        letters, place = line
        spaced = " " * view.x + "".join(f" {letter}" for letter in letters)
        at = len(spaced) if place is None else view.x + CELL_WIDTH * place + 1
        parts = (spaced[:at], look.faint), (spaced[at : at + 1], look.accent), (spaced[at + 1 :], look.faint)
        return self.filled([Segment(*part) for part in parts], look.page)

    def _cell_under(self, event: events.MouseEvent) -> Cell | None:
        return self.viewport.cell_at(event.x, event.y) if self._curtain is None else None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.capture_mouse()  # So that a release off the board is seen too.
        cell = self._cell_under(event)
        gesture = self._buttons.press(event.button, cell, modified=event.ctrl or event.meta or event.shift)
        self.post_message(self.Pointed(cell, gesture))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.release_mouse()
        cell = self._cell_under(event)
        if (gesture := self._buttons.release(cell)) and cell:
            self.post_message(self.Pointed(cell, gesture))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if not event.button:
            self._buttons.forget()

    def _wheel(self, event: events.MouseEvent, down: int, right: int) -> None:
        if event.shift or event.ctrl or event.meta:
            down, right = right, down
        top, left = self.viewport.corner
        self._lay_out((top + down * _WHEEL_CELLS, left + right * _WHEEL_CELLS))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 1, 0)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -1, 0)

    def on_mouse_scroll_right(self, event: events.MouseScrollRight) -> None:
        self._wheel(event, 0, 1)

    def on_mouse_scroll_left(self, event: events.MouseScrollLeft) -> None:
        self._wheel(event, 0, -1)

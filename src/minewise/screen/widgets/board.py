"""The board: one widget, which repaints only the lines that changed."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.strip import Strip

from minewise.presentation.labels import column_labels, column_name
from minewise.rules.grid import Cell, Grid, grid_of
from minewise.rules.mouse import LEFT, RIGHT, ClickKind, Mouse
from minewise.rules.position import COVERED
from minewise.screen.looks.look import CELL_WIDTH
from minewise.screen.widgets.lines import Lines
from minewise.screen.widgets.picture import Picture, RowPicture
from minewise.screen.widgets.viewport import Viewport

_WHEEL_CELLS = 3


class Labels(NamedTuple):
    """A line of column names."""

    names: Sequence[str]
    cursor: int | None


class Cells(NamedTuple):
    """One line of a row."""

    row: RowPicture
    line: int


class Pointed(NamedTuple):
    """What the mouse did. With no `click`, it only says where the pointer is."""

    cell: Cell | None
    click: ClickKind | None = None
    is_press: bool = False


class BoardView(Lines):
    def __init__(self) -> None:
        super().__init__()
        self.picture = Picture([" "])
        self.viewport = Viewport.fitting(grid_of(1, 1), 0, 0, (0, 0))
        self.scale = 1
        self.mouse = Mouse()
        self._curtain: str | None = ""
        self._followed: Sequence[Cell] = [(0, 0)]
        self._drawn: dict[int, Cells | Labels | str] = {}
        self._under: Cell | None = None
        self._left_means = LEFT

    def show(self, picture: Picture, *, follow: Sequence[Cell] = (), curtain: str | None = None) -> None:
        """Draw the picture, scrolling to the cells of `follow`: the first, if not all fit.

        A `curtain` is shown in its place.
        """
        self.picture, self._curtain = picture, curtain
        self._followed = follow or self._followed
        self._lay_out(self.viewport.corner, follow)

    def on_resize(self) -> None:
        (row, col), (width, height) = self._followed[0], self.size
        view = Viewport.fitting(self._grid, width, height, (0, 0), self.scale)
        self._lay_out((row - len(view.rows) // 2, col - len(view.cols) // 2), self._followed)

    @property
    def _grid(self) -> Grid:
        return grid_of(len(self.picture.rows), len(self.picture.rows[0]))

    def _lay_out(self, corner: Cell, follow: Sequence[Cell] = ()) -> None:
        width, height = self.size
        viewport = Viewport.fitting(self._grid, width, height, corner, self.scale)
        if follow:
            viewport = Viewport.fitting(
                self._grid, width, height, viewport.corner_showing(follow), self.scale
            )
        old = self.viewport
        moved = (viewport.x, viewport.label_width, viewport.scale) != (old.x, old.label_width, old.scale)
        self.viewport, before = viewport, self._drawn
        self._drawn = self._plan() if self._curtain is None else {height // 2: self._curtain}
        changed = [y for y in range(height) if moved or before.get(y) != self._drawn.get(y)]
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def _plan(self) -> dict[int, Cells | Labels | str]:
        """What each line of the widget holds."""
        view, grid, cursor = self.viewport, self._grid, self.picture.cursor
        picture = self.picture._replace(pressed=self._pressed())
        plan: dict[int, Cells | Labels | str] = {}
        for place, row in enumerate(view.rows):
            strip = picture.strip(row, view.cols)
            plan |= {view.y + place * view.scale + line: Cells(strip, line) for line in range(view.scale)}
        if view.label_height:
            at = cursor[1] - view.cols.start if cursor and cursor[1] in view.cols else None
            lines = (
                column_labels(view.cols, grid.cols)
                if view.scale == 1
                else [list(map(column_name, view.cols))]
            )
            plan |= {y: Labels(names, at) for y, names in enumerate(lines, view.y - view.label_height)}
        if view.has_lanes and view.rows.start:
            plan[view.y - view.label_height - 1] = "   ".join("^" * 9)
        if view.has_lanes and view.rows.stop < grid.rows:
            plan[view.y + len(view.rows) * view.scale] = "   ".join("v" * 9)
        return plan

    def _pressed(self) -> frozenset[Cell]:
        """The covered cells that a release would open."""
        cell, pending, rows = self._under, self.mouse.pending, self.picture.rows
        if cell is None or pending is None or cell not in self._grid:
            return frozenset()
        is_chord = pending is ClickKind.DOUBLE or rows[cell[0]][cell[1]].isdigit()
        reach = [cell, *self._grid.neighbours(cell)] if is_chord else [cell]
        return frozenset(near for near in reach if rows[near[0]][near[1]] == COVERED)

    def render_line(self, y: int) -> Strip:
        look, view, line = self.look, self.viewport, self._drawn.get(y, "")
        if isinstance(line, str):
            return self.filled([Segment(line.center(self.size.width), look.accent)], look.page)
        if isinstance(line, Labels):
            width = CELL_WIDTH * view.scale
            names = (f" {name}" if view.scale == 1 else name.center(width - 1) + " " for name in line.names)
            parts = [
                Segment(name, look.accent if at == line.cursor else look.faint)
                for at, name in enumerate(names)
            ]
            return self.filled([Segment(" " * view.x, look.page), *parts], look.page)
        row, is_middle = line.row, line.line == (view.scale - 1) // 2
        label = f"{row.row + 1}" * is_middle
        margin = [Segment(label.rjust(view.x - 1), look.faint if row.cursor is None else look.accent)]
        margin.append(Segment("<" if view.cols.start and is_middle else " ", look.accent))
        cells = chain.from_iterable(look.tile(face, view.scale)[line.line] for face in row.faces())
        more = Segment(">" * (view.cols.stop < self._grid.cols and is_middle), look.accent)
        left = margin if view.label_width else [Segment(" " * view.x, look.page)]
        return self.filled([*left, *cells, more], look.page)

    def take(self, event: events.MouseEvent) -> Pointed | None:
        """Follow a press, a release or a move, anywhere on the screen. None if it is not the board's."""
        x, y = event.screen_offset - self.region.offset
        cell = self.viewport.cell_at(x, y) if self._curtain is None else None
        before, button = self._pressed(), event.button
        if isinstance(event, events.MouseMove):
            if not button:
                self.mouse.forget()
            pointed = Pointed(cell if cell != self._under else None)
        elif isinstance(event, events.MouseDown) and (self.mouse.is_held or self.size.contains(x, y)):
            if button == LEFT:  # With a modifier it stands in for the right one, which terminals often keep.
                self._left_means = button = RIGHT if event.ctrl or event.meta or event.shift else LEFT
            can_flag = cell is not None and not self.picture.rows[cell[0]][cell[1]].isdigit()
            pointed = Pointed(cell, self.mouse.press(button, can_flag=can_flag), is_press=True)
        elif isinstance(event, events.MouseUp) and self.mouse.is_held:
            pointed = Pointed(cell, self.mouse.release(self._left_means if button == LEFT else button))
        else:
            return None
        self._under = cell
        if self._pressed() != before:
            self._lay_out(self.viewport.corner)
        return pointed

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

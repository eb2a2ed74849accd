"""The board: one widget, which repaints only the lines that changed."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.strip import Strip

from minewise.presentation.labels import column_name
from minewise.rules.grid import Cell, Grid, grid_of
from minewise.rules.mouse import LEFT, RIGHT, ClickKind, Mouse
from minewise.rules.position import COVERED
from minewise.screen.looks.tiles import CELL_WIDTH, QUESTION, Face, tile
from minewise.screen.widgets.lines import Lines
from minewise.screen.widgets.picture import Picture
from minewise.screen.widgets.viewport import Viewport

_WHEEL: dict[type, Cell] = {
    events.MouseScrollDown: (3, 0),
    events.MouseScrollUp: (-3, 0),
    events.MouseScrollRight: (0, 3),
    events.MouseScrollLeft: (0, -3),
}
"""Cells down and to the right."""


class _ColumnNames(NamedTuple):
    cols: range
    cursor: int | None
    letters: slice
    """Which of each name's letters stand on this line."""


class _Cells(NamedTuple):
    """One line of a row. While it stays equal, it needs no repainting."""

    row: int
    line: int
    faces: list[Face]
    has_cursor: bool


_Contents = dict[int, _Cells | _ColumnNames | str]
"""What each line of the widget holds."""


class Pointed(NamedTuple):
    """What the mouse did. With no `click`, it only says where the pointer is."""

    cell: Cell | None
    click: ClickKind | None = None
    is_press: bool = False


class BoardWidget(Lines):
    def __init__(self) -> None:
        super().__init__()
        self.picture = Picture([" "])
        self.viewport = Viewport.fitting(grid_of(1, 1), 0, 0, (0, 0))
        self.scale = 1
        self.mouse = Mouse()
        self._curtain: str | None = ""
        self._followed: Sequence[Cell] = [(0, 0)]
        self._drawn: _Contents = {}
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
        self._drawn = self._plan() if self._curtain is None else self._curtained(self._curtain)
        changed = [y for y in range(height) if moved or before.get(y) != self._drawn.get(y)]
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def _curtained(self, words: str) -> _Contents:
        """A board with nothing on it, and the words across its middle."""
        view = self.viewport
        blank = [Face("0")] * len(view.cols)
        plan: _Contents = {
            view.y + line: _Cells(view.rows[line // view.scale], line % view.scale, blank, False)
            for line in range(len(view.rows) * view.scale)
        }
        middle = view.y + len(view.rows) // 2 * view.scale
        return plan | {middle + line: "" if line else words for line in range(view.scale)}

    def _plan(self) -> _Contents:
        view, grid = self.viewport, self._grid
        picture = self.picture._replace(pressed=self._pressed())
        cursor_row, cursor_col = picture.cursor or (None, None)
        lines = [slice(-1), slice(-1, None)] if view.y > 1 else [slice(None)]
        plan: _Contents = {y: _ColumnNames(view.cols, cursor_col, letters) for y, letters in enumerate(lines)}
        for place, row in enumerate(view.rows):
            faces = picture.faces(row, view.cols)
            for line in range(view.scale):
                plan[view.y + place * view.scale + line] = _Cells(row, line, faces, row == cursor_row)
        hidden = view.rows.start, grid.rows - view.rows.stop, view.cols.start, grid.cols - view.cols.stop
        if signs := [f"{arrow} {count}" for arrow, count in zip("↑↓←→", hidden, strict=True) if count]:
            plan[view.y + len(view.rows) * view.scale] = f"More:  {'   '.join(signs)}"
        return plan

    def _pressed(self) -> frozenset[Cell]:
        """The covered cells that a release would open."""
        cell, pending, rows = self._under, self.mouse.pending, self.picture.rows
        if cell is None or pending is None or cell not in self._grid:
            return frozenset()
        is_chord = pending is ClickKind.DOUBLE or rows[cell[0]][cell[1]].isdigit()
        reach = [cell, *self._grid.neighbours(cell)] if is_chord else [cell]
        return frozenset(near for near in reach if rows[near[0]][near[1]] in (COVERED, QUESTION))

    def render_line(self, y: int) -> Strip:
        look, view, line = self.look, self.viewport, self._drawn.get(y, "")
        if isinstance(line, str):
            return self.filled([Segment(look.spelt(line).center(self.size.width), look.page + look.accent)])
        faint, lit = look.page + look.faint, look.page + look.accent
        if isinstance(line, _ColumnNames):
            parts = [Segment(" " * view.x, look.page)]
            for col in line.cols:
                name = column_name(col)[line.letters]
                spaced = f"{name:^{CELL_WIDTH * view.scale - 1}} " if view.scale > 1 else f"{name:>2}"
                parts.append(Segment(spaced, lit if col == line.cursor else faint))
            return self.filled(parts)
        label = f"{line.row + 1} " if line.line == (view.scale - 1) // 2 and view.label_width > 0 else ""
        cells = chain.from_iterable(tile(look, face, view.scale)[line.line] for face in line.faces)
        return self.filled([Segment(label.rjust(view.x), lit if line.has_cursor else faint), *cells])

    def take(self, event: events.MouseEvent) -> Pointed | None:
        """Follow the buttons, the pointer and the wheel, anywhere on the screen. None if no cell is meant."""
        x, y = event.screen_offset - self.region.offset
        cell = self.viewport.cell_at(x, y) if self._curtain is None else None
        before, button = self._pressed(), event.button
        if isinstance(event, events.MouseMove):
            if not button and self.mouse.is_held:
                self.mouse.forget()
                self._lay_out(self.viewport.corner)
            if not (self.mouse.is_held or self.size.contains(x, y)):
                self._under = None
                return None
            pointed = Pointed(cell if cell != self._under else None)
        elif isinstance(event, events.MouseDown) and (self.mouse.is_held or self.size.contains(x, y)):
            if button == LEFT:  # With a modifier it stands in for the right one, which terminals often keep.
                self._left_means = button = RIGHT if event.ctrl or event.meta or event.shift else LEFT
            can_flag = cell is not None and not self.picture.rows[cell[0]][cell[1]].isdigit()
            pointed = Pointed(cell, self.mouse.press(button, can_flag=can_flag), is_press=True)
        elif isinstance(event, events.MouseUp) and self.mouse.is_held:
            pointed = Pointed(cell, self.mouse.release(self._left_means if button == LEFT else button))
        else:
            if (step := _WHEEL.get(type(event))) and self.size.contains(x, y):
                down, right = step[::-1] if event.shift or event.ctrl or event.meta else step
                self._lay_out((self.viewport.corner[0] + down, self.viewport.corner[1] + right))
            return None
        self._under = cell
        if self._pressed() != before:
            self._lay_out(self.viewport.corner)
        return pointed

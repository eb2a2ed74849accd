"""Titled panels of text: in boxes where there is room, and as a few plain lines below a board."""

from collections.abc import Sequence
from itertools import chain, islice, zip_longest
from math import ceil
from typing import NamedTuple

import rich.panel
from rich.console import RenderableType
from rich.padding import Padding
from rich.segment import Segment, SegmentLines
from rich.table import Column, Table
from rich.text import Text
from textual.cache import LRUCache
from textual.geometry import Region
from textual.strip import Strip

from minewise.screen.looks.look import Look
from minewise.screen.widgets.lines import Lines, clickable, link

Line = list[Segment]

_ROWS_KEPT = 500
_LEAST_COLUMN_WIDTH = 38


class Row(NamedTuple):
    """A paragraph. It hangs from its `lead`, and a `tail` stands at the right, as a figure does."""

    text: Text
    lead: Text = Text()
    tail: Text = Text()
    is_spare: bool = False
    """Whether it is left out when there is too little room."""
    is_chosen: bool = False


GAP = Row(Text(), is_spare=True)


def figure(look: Look, name: str, value: str) -> Row:
    return Row(Text(name, look.faint), tail=Text(value, look.strong))


def bar(look: Look, share: float, width: int, colour: str) -> Text:
    """Any share above 0 shows."""
    filled = min(ceil(share * width), width)
    return Text.assemble(
        ("━" * filled, look.style(colour)), ("─" * (width - filled), look.style(look.palette.border))
    )


class Panel(NamedTuple):
    title: str
    rows: Sequence[Row]
    colour: str | None = None
    """Of its title and its border: the palette's `safe` for good news, and its `mine` for bad."""
    is_spare: bool = False
    aside: str = ""
    """A few quiet words after the title, if they fit."""
    foot: Text | None = None
    """On its lower border."""
    action: str = ""
    """What a click anywhere on it does."""


class Panels(Lines):
    """What does not fit is a page further on, and the last line says so."""

    def __init__(self, *, in_columns: bool = False) -> None:
        super().__init__()
        self.panels: Sequence[Panel] = ()
        self.has_boxes = True
        self.more_key = ""
        self._in_columns = in_columns
        self._top = 0
        self._laid_out: tuple[object, list[Line]] = None, []
        self._drawn_rows = LRUCache[object, list[Line]](_ROWS_KEPT)

    def show(self, panels: Sequence[Panel]) -> None:
        if not self.is_new(panels):
            return
        before, was_paged = self._lines, self._is_paged
        self._laid_out = None, []
        self._top *= [each.title for each in panels] == [each.title for each in self.panels]
        self.panels = panels
        if was_paged or self._is_paged or not before:  # While it is hidden, it has no lines to compare.
            self.refresh()
        elif changed := [y for y, pair in enumerate(zip_longest(before, self._lines)) if pair[0] != pair[1]]:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def lines_needed(self, width: int) -> int:
        """Without boxes, for all that is not spare."""
        return len(self._plain([panel for panel in self.panels if not panel.is_spare], width))

    @property
    def _is_paged(self) -> bool:
        return len(self._lines) > self.size.height > 0

    @property
    def _page_length(self) -> int:
        return max(self.size.height - 1, 1)

    @property
    def has_more(self) -> bool:
        return self._is_paged and self._top + self._page_length < len(self._lines)

    def turn_page(self) -> None:
        """Show the next page, or the first after the last."""
        self._top = self._top + self._page_length if self.has_more else 0
        self.refresh()

    def scroll_lines(self, lines: int) -> None:
        self._top = max(min(self._top + lines, len(self._lines) - self._page_length), 0) * self._is_paged
        self.refresh()

    def on_mouse_scroll_down(self) -> None:
        self.scroll_lines(2)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_lines(-2)

    def render_line(self, y: int) -> Strip:
        lines, at = self._lines, y + self._top * self._is_paged
        if self._is_paged and y == self._page_length:
            words = "More ↓ " if self.has_more else "Back to the top ↑ "
            sign = Text.assemble((self.more_key, self.look.accent), " ", (words, self.look.faint))
            link(sign, "page").align("right", self.size.width)
            return self.filled(self.segments_of(sign))
        return self.filled(self.over_the_page(lines[at]) if at < len(lines) else [])

    @property
    def _lines(self) -> list[Line]:
        if self._laid_out[0] != (wanted := (self.panels, self.size, self.look, self.has_boxes)):
            self._laid_out = wanted, self._fitting(*self.size) if self.size.width else []
        return self._laid_out[1]

    def _fitting(self, width: int, height: int) -> list[Line]:
        """The air goes first, then spare panels, from the last, and then spare rows, from the first."""
        panels = list(self.panels)
        airy = [panel._replace(rows=[GAP, *panel.rows, GAP]) for panel in panels]
        if self.has_boxes and not self._in_columns and len(lines := self._boxes(airy, width)) <= height:
            return lines
        lay_out = self._columns if self._in_columns else self._boxes if self.has_boxes else self._plain
        while len(lines := lay_out(panels, width)) > height:
            spare = [at for at, panel in enumerate(panels) if panel.is_spare and at]
            roomy = [at for at, panel in enumerate(panels) if any(row.is_spare for row in panel.rows)]
            if spare:
                del panels[spare[-1]]
            elif roomy and lay_out == self._boxes:
                rows = list(panels[roomy[0]].rows)
                del rows[[row.is_spare for row in rows].index(True)]
                panels[roomy[0]] = panels[roomy[0]]._replace(rows=rows)
            else:
                break
        return lines

    def _columns(self, panels: Sequence[Panel], width: int) -> list[Line]:
        count = max(width // _LEAST_COLUMN_WIDTH, 1)
        columns: list[list[Line]] = [[] for _ in range(count)]
        for panel in panels:
            min(columns, key=len).extend(self._box(panel, width // count))
        return _side_by_side(columns, width // count)

    def _boxes(self, panels: Sequence[Panel], width: int) -> list[Line]:
        return [line for panel in panels for line in self._box(panel, width)]

    def _box(self, panel: Panel, width: int, height: int | None = None) -> list[Line]:
        look = self.look
        title = Text(
            panel.title, look.style(panel.colour or look.palette.ink, bold=True), overflow="ellipsis"
        )
        if panel.aside and title.cell_len + len(panel.aside) + 7 <= width:
            title = Text.assemble(title, (f" {panel.aside}", look.faint))
        box = rich.panel.Panel(
            SegmentLines([line for row in panel.rows for line in self._row(row, width - 2)], new_lines=True),
            title=title,
            title_align="left",
            subtitle=panel.foot,
            subtitle_align="right",
            style=clickable(panel.action) if panel.action else "",
            border_style=look.style(panel.colour or look.palette.border),
            height=height,
            padding=0,
        )
        return self._drawn(box, width)

    def _plain(self, panels: Sequence[Panel], width: int) -> list[Line]:
        """Under the first title alone, with each panel's figures run together."""
        rows = []
        for panel in panels:
            kept = [row for row in panel.rows if not row.is_spare]
            figures = [Text.assemble(row.lead, row.text, " ", row.tail) for row in kept if row.tail]
            rows += [row for row in kept if not row.tail] + [Row(Text("   ").join(figures))] * bool(figures)
        tops = [self._box(panel._replace(rows=[]), width)[0] for panel in panels[:1]]
        rules = [[Segment(" "), *Strip(top).crop(1, width - 1)] for top in tops]
        return rules + [line for row in rows for line in self._row(row, width)]

    def _row(self, row: Row, width: int) -> list[Line]:
        """Rich takes a good part of a millisecond over each, and from key to key most stay the same."""
        key = self.look, width, row.is_chosen, *((part.plain, part.style, *part.spans) for part in row[:3])
        if key not in self._drawn_rows:
            inside = _hanging(row) if row.lead or row.tail else row.text
            ground = self.look.selected if row.is_chosen else ""
            self._drawn_rows[key] = self._drawn(Padding(inside, (0, 1), style=ground), width)
        return self._drawn_rows[key]

    def _drawn(self, part: RenderableType, width: int) -> list[Line]:
        return self.app.console.render_lines(part, self.app.console_options.update(width=width, height=None))


def _side_by_side(columns: Sequence[list[Line]], width: int = 0) -> list[Line]:
    """A column that ends early goes on as so many spaces."""
    return [list(chain(*parts)) for parts in zip_longest(*columns, fillvalue=[Segment(" " * width)])]


def _hanging(row: Row) -> Table:
    tail = Text(" ") + row.tail if row.tail.plain[:1].strip() else row.tail
    before, after = ([Column(width=part.cell_len)] if part else [] for part in (row.lead, tail))
    grid = Table.grid(*before, Column(ratio=1, overflow="fold"), *after, expand=True)
    grid.add_row(*filter(None, [row.lead, row.text or " ", tail]))
    return grid


Band = Sequence[Panel]
"""Side by side, and equally wide."""


def room_in_a_band(width: int, count: int) -> int:
    """Inside each of so many panels. Each has a column of margin on either side."""
    return width // count - 6


class Bands(Panels):
    """Bands of panels, one below the other. Whoever makes them sees to their heights."""

    def __init__(self) -> None:
        super().__init__()
        self._counts: list[int] = []

    def show_bands(self, bands: Sequence[Band]) -> None:
        self._counts = list(map(len, bands))
        self.show([panel for band in bands for panel in band])

    @property
    def is_at_the_top(self) -> bool:
        return not (self._top and self._is_paged)

    def _fitting(self, width: int, height: int) -> list[Line]:
        panels, lines = iter(self.panels), []
        for count in self._counts:
            widths = [max(width * (at + 1) // count - width * at // count - 2, 4) for at in range(count)]
            band = list(zip(islice(panels, count), widths, strict=True))
            tallest, margin = max(len(self._box(*each)) for each in band), Segment(" ")
            boxes = [[[margin, *line, margin] for line in self._box(*each, tallest)] for each in band]
            lines += _side_by_side(boxes)
        return lines

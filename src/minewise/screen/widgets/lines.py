"""Widgets that draw themselves line by line. Textual's own would lay the screen out again at each key."""

from collections.abc import Iterable
from typing import Any, Protocol, Self, cast

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from minewise.screen.looks.look import Look

_LEAST_TITLE = 16


class _HasLook(Protocol):
    look: Look


def clickable(action: str) -> Style:
    """A click on what has this style does what a key with that action does."""
    return Style(meta={"@click": f"app.perform({action!r})"})


def link(text: Text, action: str) -> Text:
    text.stylize(clickable(action))
    return text


class Lines(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        self._strips: dict[int, Strip] = {}
        self._strips_are_for: object = None
        self._shown: object = None
        super().__init__()
        self.auto_links = False

    @property
    def look(self) -> Look:
        return cast(_HasLook, self.app).look

    def is_new(self, contents: object) -> bool:
        """Whether they differ from the last. Rich calls two texts equal whatever their base styles."""
        before, self._shown = self._shown, (self.look, contents)
        return before != self._shown

    def filled(self, segments: Iterable[Segment]) -> Strip:
        """The segments, cut or padded to the widget's width."""
        return Strip(segments).adjust_cell_length(self.size.width, self.look.page)

    def over_the_page(self, segments: Iterable[Segment]) -> list[Segment]:
        """With the page's colours behind them, and the glyphs that the terminal has."""
        return self.look.apply(list(Segment.apply_style(segments, self.look.page)))

    def segments_of(self, text: Text) -> list[Segment]:
        # Assembled, since Rich leaves out the base style of a text that has no spans.
        return self.over_the_page(Text.assemble(text).render(self.app.console))

    def refresh(self, *regions: Region, **options: Any) -> Self:
        for y in [y for region in regions for y in region.line_range] if regions else [*self._strips]:
            self._strips.pop(y, None)
        return super().refresh(*regions, **options)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual asks for every line between two that changed, so lines are kept until they are refreshed.

        These widgets have no border, padding or tint, so its pass that adds them is skipped.
        """
        if (wanted := (self.size, self.look)) != self._strips_are_for:
            self._strips, self._strips_are_for = {}, wanted
        for y in crop.line_range:
            if y not in self._strips:
                self._strips[y] = self.render_line(y)
        return [self._strips[y].crop(crop.x, crop.right) for y in crop.line_range]


class StatusLine(Lines):
    """The line above a board: something at each end, and a title between them if it fits."""

    def __init__(self) -> None:
        super().__init__()
        self._parts = Text(), Text(), Text()

    def show(self, left: Text, title: Text, right: Text) -> None:
        if self.is_new((left, title, right)):
            self._parts = left, title, right
            self.refresh()

    def render_line(self, y: int) -> Strip:
        left, title, right = (part.copy() for part in self._parts)
        room = max(self.size.width - left.cell_len - right.cell_len, 0)
        title = title if room > min(title.cell_len + 1, _LEAST_TITLE) else Text()
        title.truncate(max(room - 2, 1), overflow="ellipsis")
        indent = min(
            max((self.size.width - title.cell_len) // 2 - left.cell_len, 1), room - title.cell_len - 1
        )
        title.pad_left(max(indent, 0))
        title.truncate(room, pad=True)
        return self.filled(self.segments_of(Text.assemble(left, title, right)))

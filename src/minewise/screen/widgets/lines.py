"""The base of the widgets that draw themselves line by line."""

from __future__ import annotations

from typing import Any, Self, cast

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from minewise.screen.looks.look import Look
from minewise.screen.looks.themed import ThemedApp


class Lines(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        self._strips: dict[int, Strip] = {}
        self._strips_are_for: object = None
        super().__init__()

    @property
    def themed_app(self) -> ThemedApp:
        return cast(ThemedApp, self.app)

    @property
    def look(self) -> Look:
        return self.themed_app.look

    def filled(self, segments: list[Segment], ground: Style) -> Strip:
        """The segments, cut or padded to the widget's width."""
        return Strip(segments).adjust_cell_length(self.size.width, ground)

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

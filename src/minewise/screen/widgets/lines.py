"""The base of the widgets that draw themselves line by line."""

from __future__ import annotations

from typing import cast

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from minewise.screen.looks.look import Look
from minewise.screen.looks.themed import ThemedApp


class Lines(Widget):
    ALLOW_SELECT = False

    @property
    def look(self) -> Look:
        return cast(ThemedApp, self.app).look

    def filled(self, segments: list[Segment], ground: Style) -> Strip:
        """The segments, cut or padded to the widget's width."""
        return Strip(segments).adjust_cell_length(self.size.width, ground)

    def render_lines(self, crop: Region) -> list[Strip]:
        # These widgets have no border, padding or tint, so Textual's pass that adds them is skipped.
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

"""A game's time from start to end, as a line with its moments."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.message import Message
from textual.strip import Strip

from minewise.screen.widgets.lines import Lines


class Timeline(Lines):
    class Sought(Message):
        def __init__(self, seconds: float) -> None:
            super().__init__()
            self.seconds = seconds

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._length = seconds or 1
        self._now = 0.0
        self._moments: Sequence[tuple[float, Text]] = ()

    def show(self, now: float, moments: Sequence[tuple[float, Text]]) -> None:
        """Each moment has its time and one character."""
        if (self._column(now), moments) != (self._column(self._now), self._moments):
            self.refresh()
        self._now, self._moments = now, moments

    def _column(self, seconds: float) -> int:
        return round(min(seconds / self._length, 1) * max(self.size.width - 1, 0))

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Sought(self._length * event.x / max(self.size.width - 1, 1)))

    def render_line(self, y: int) -> Strip:
        look, now = self.look, self._column(self._now)
        past, ahead = look.style(look.mix(look.palette.accent, 0.55)), look.style(look.palette.border)
        line = [Text("─", past if at < now else ahead) for at in range(self.size.width)]
        line[now] = Text("●", look.accent)
        for seconds, mark in self._moments:
            line[self._column(seconds)] = mark
        return self.filled(self.segments_of(Text().join(line)))

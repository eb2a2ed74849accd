"""A game's time from start to end, as one line."""

from __future__ import annotations

from collections.abc import Sequence

from rich.segment import Segment
from textual import events
from textual.message import Message
from textual.strip import Strip

from minewise.screen.widgets.lines import Lines


class Timeline(Lines):
    """`!` is a mistake, `~` a long pause and `|` now."""

    class Sought(Message):
        def __init__(self, seconds: float) -> None:
            super().__init__()
            self.seconds = seconds

    def __init__(
        self, length: float, mistakes: Sequence[float], pauses: Sequence[tuple[float, float]]
    ) -> None:
        super().__init__()
        self._length = length
        self._mistakes = mistakes
        self._pauses = pauses
        self._now = 0.0

    def show(self, now: float) -> None:
        has_moved, self._now = self._place(now) != self._place(self._now), now
        if has_moved:
            self.refresh()

    def _place(self, seconds: float) -> int:
        return round(min(seconds / (self._length or 1), 1) * max(self.size.width - 1, 0))

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Sought(self._length * event.x / max(self.size.width - 1, 1)))

    def render_line(self, y: int) -> Strip:
        look, now = self.look, self._place(self._now)
        marks = {
            at: Segment("~", look.accent)
            for a, b in self._pauses
            for at in range(self._place(a), self._place(b) + 1)
        }
        marks |= {self._place(seconds): Segment("!", look.lost) for seconds in self._mistakes}
        marks[now] = Segment("!" if now in marks and marks[now].text == "!" else "|", look.chosen)
        return self.filled(
            [marks.get(at) or Segment("-", look.faint) for at in range(self.size.width)], look.page
        )

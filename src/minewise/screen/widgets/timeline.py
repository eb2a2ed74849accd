"""A game's time from start to end: its pace if there is room, over a line with its moments."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from statistics import fmean

from rich.text import Text
from textual import events
from textual.message import Message
from textual.strip import Strip

from minewise.screen.looks.look import Colours
from minewise.screen.widgets.lines import Lines

_BLOCKS = " ▁▂▃▄▅▆▇█"
_SMOOTHING_SECONDS = 0.7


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
        self._speeds_in: Callable[[int], Sequence[float]] = lambda slices: [0.0] * slices

    def show_pace(self, speeds_in: Callable[[int], Sequence[float]]) -> None:
        """It gives the speed in each of so many slices of the game."""
        self._speeds_in = lru_cache(maxsize=1)(speeds_in)
        self.refresh()

    def show(self, now: float, moments: Sequence[tuple[float, Text]]) -> None:
        """Each moment has its time and one character."""
        if (self._column(now), moments) != (self._column(self._now), self._moments):
            self.refresh()
        self._now, self._moments = now, moments

    def _column(self, seconds: float) -> int:
        return round(min(seconds / self._length, 1) * max(self.size.width - 1, 0))

    def _pace(self, width: int) -> list[float]:
        """Smoothed, and as a share of the highest."""
        speeds = self._speeds_in(width)
        reach = round(_SMOOTHING_SECONDS * width / self._length)
        smooth = [fmean(speeds[max(at - reach, 0) : at + reach + 1]) for at in range(width)]
        return [speed / (max(smooth) or 1) for speed in smooth]

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Sought(self._length * event.x / max(self.size.width - 1, 1)))

    def render_line(self, y: int) -> Strip:
        look, (width, height), now = self.look, self.size, self._column(self._now)
        past = look.mix(look.palette.accent, 0.55)
        ahead = look.mix(look.palette.accent, 0.25) if look.can_mix else look.palette.border
        if y == height - 1:
            marks = {self._column(seconds): mark for seconds, mark in self._moments}
            line = [
                marks.get(at) or Text("─", look.style(past if at < now else ahead)) for at in range(width)
            ]
            line[now] = marks.get(now) or Text("●", look.accent)
        elif y == 0:
            line = [Text("Pace" if any(self._pace(width)) else "", look.faint)]
        else:
            levels = (round(8 * (pace * (height - 2) - (height - 2 - y))) for pace in self._pace(width))
            line = [self._block(level, past if at <= now else ahead) for at, level in enumerate(levels)]
        return self.filled(self.segments_of(Text().join(line)))

    def _block(self, eighths: int, colour: str) -> Text:
        if eighths >= 8 and self.look.colours is not Colours.NONE:  # A full block would leave a hairline.
            return Text(" ", self.look.style(None, colour))
        return Text(_BLOCKS[min(max(eighths, 0), 8)], self.look.style(colour))

"""Stepping through a replay, or playing it back in real time: a game, or the fewest clicks for its board."""

import time
from bisect import bisect_right
from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text

from minewise.presentation.labels import cell_name
from minewise.rules.layout import Layout
from minewise.rules.moves import Action, Move
from minewise.rules.position import Position
from minewise.rules.replay import Replay
from minewise.screen.keys import CELL_SIZE, Key, KeyTable, Offer
from minewise.screen.views.board_view import BoardView
from minewise.screen.widgets.panels import Panel, Row, figure
from minewise.screen.widgets.picture import Picture
from minewise.session.clock import Clock

STEPPING = [
    Key("right d l", "step(1)", "Next move", "right"),
    Key("left a h", "step(-1)", "Previous move", "left"),
    Key("space", "step(1)"),
    Key("home", "step(-1_000_000)", "First move"),
    Key("end", "step(1_000_000)", "Last move"),
    Key("p", "play", "Play back, or pause", "pause"),
    Key("plus equals_sign", "speed(1)", "Faster"),
    Key("minus", "speed(-1)", "Slower"),
]
_FRAME_SECONDS = 0.04
SPEEDS = (0.5, 1, 2, 4, 8)
_SECONDS_A_CLICK = 0.5


class Playback:
    """`times` are those of the moves."""

    def __init__(self, times: Sequence[float]) -> None:
        self.times = times
        self.speed: float = 1
        self.clock = Clock(now=lambda: time.monotonic() * self.speed)  # So speed changes only while stopped.

    @property
    def seconds(self) -> float:
        return min(self.clock.seconds, self.times[-1])

    @property
    def step(self) -> int:
        """The move that comes next, or the last."""
        return min(bisect_right(self.times, self.seconds), len(self.times) - 1)

    def change_speed(self, steps: int) -> None:
        was_running = self.clock.is_running
        self.clock.stop()
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)]
        if was_running:
            self.clock.start()


class SteppingView(BoardView):
    """It shows the board before the move at `step`."""

    def __init__(self, replay: Replay, step: int) -> None:
        super().__init__(replay.layout.grid)
        self.replay = replay
        self.playback = Playback([outcome.move.seconds for outcome in replay.outcomes])
        self.playback.clock.stop(at=self.playback.times[step])
        self._settle_on(step)

    def on_mount(self) -> None:
        self._ticker = self.set_interval(_FRAME_SECONDS, self._play_on, pause=True)

    @property
    def position(self) -> Position:
        return self._position

    def picture(self) -> Picture:
        return Picture(self._rows, cursor=self.cursor)

    def footer(self) -> list[Offer]:
        return [("step(1)", "Next"), ("play", "Pause" if self.playback.clock.is_running else "Play")]

    def action_go(self, step: int) -> None:
        self.playback.clock.stop(at=self.playback.times[step])
        self._ticker.pause()
        self.go_to(step)

    def go_to(self, step: int) -> None:
        self._settle_on(step)
        self.remark = ""
        self.show([self.cursor, *(self.walkthrough.page.focus if self.walkthrough else ())])

    def _settle_on(self, step: int) -> None:
        self.step, self.cursor = step, self.replay.outcomes[step].move.cell
        self._position = self.replay.position_before(step)
        self._rows = self._position.lines()

    def action_step(self, moves: int) -> None:
        self.action_go(min(max(self.step + moves, 0), len(self.replay) - 1))

    def action_play(self) -> None:
        """From the end, it plays from the start."""
        if self.playback.clock.is_running:
            self.playback.clock.stop()
            self._ticker.pause()
            self.redraw()
            return
        if self.playback.seconds >= self.playback.times[-1]:
            self.action_go(0)
        self.playback.clock.start()
        self._ticker.resume()
        self.go_to(self.step)

    def action_speed(self, steps: int) -> None:
        self.playback.change_speed(steps)
        self.say(f"It plays at {self.playback.speed:g} times the speed.")

    def leave(self) -> None:
        if self.playback.clock.is_running:
            self.action_play()

    def _play_on(self) -> None:
        if self.playback.seconds >= self.playback.times[-1]:
            self.action_go(len(self.replay) - 1)
        elif self.playback.step != self.step:
            self.go_to(self.playback.step)
        else:
            self.redraw()


class FewestView(SteppingView):
    KEYS: ClassVar[KeyTable] = {"Going through it": [*STEPPING, CELL_SIZE, Key("c", "close")]}

    def __init__(self, layout: Layout, path: Sequence[Move], yours: int | None) -> None:
        timed = (move._replace(seconds=_SECONDS_A_CLICK * at) for at, move in enumerate(path))
        super().__init__(Replay.on(layout, timed), 0)
        self._path, self._yours = path, yours

    def status_parts(self) -> tuple[Text, Text, Text]:
        place = f"click {self.step + 1} of {len(self._path)}"
        return Text("Fewest found", self.look.strong), Text(), Text(place, self.look.faint)

    def contents(self) -> list[Panel]:
        move, look = self._path[self.step], self.look
        about = "These clicks were chosen knowing where the mines are. Watch where a chord saves clicks."
        counts = [
            figure(look, f"{action.capitalize()}s", str(sum(each.action is action for each in self._path)))
            for action in Action
        ]
        if self._yours:
            counts.append(figure(look, "Your clicks", str(self._yours)))
        return [
            Panel(f"{move.action.capitalize()} {cell_name(move.cell)}", [Row(Text(about, look.faint))]),
            Panel("Clicks", counts, is_spare=True),
        ]

    def footer(self) -> list[Offer]:
        return [("step(-1)", "Back"), *super().footer(), ("speed(1)", "Faster"), ("speed(-1)", "Slower")]

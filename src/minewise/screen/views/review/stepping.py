"""Stepping through a replay, or playing it back in real time."""

import time
from bisect import bisect_right
from collections.abc import Sequence

from minewise.rules.position import Position
from minewise.rules.replay import Replay
from minewise.screen.keys import Key
from minewise.screen.views.board_view import BoardView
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


class Playback:
    """`times` are those of the moves."""

    def __init__(self, times: Sequence[float]) -> None:
        self.times = times
        self.speed: float = 1
        self._clock = Clock(now=lambda: time.monotonic() * self.speed)  # So speed changes only while stopped.

    @property
    def is_running(self) -> bool:
        return self._clock.is_running

    @property
    def seconds(self) -> float:
        return min(self._clock.seconds, self.times[-1])

    @property
    def step(self) -> int:
        """The move that comes next, or the last."""
        return min(bisect_right(self.times, self.seconds), len(self.times) - 1)

    def start(self) -> None:
        self._clock.start()

    def stop(self, at: float | None = None) -> None:
        self._clock.stop(at)

    def change_speed(self, steps: int) -> None:
        was_running = self.is_running
        self.stop()
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)]
        if was_running:
            self.start()


class SteppingView(BoardView):
    """It shows the board before the move at `step`."""

    def __init__(self, replay: Replay, step: int) -> None:
        super().__init__(replay.layout.grid)
        self.replay = replay
        self.playback = Playback([outcome.move.seconds for outcome in replay.outcomes])
        self.playback.stop(at=self.playback.times[step])
        self._settle_on(step)

    def on_mount(self) -> None:
        self._ticker = self.set_interval(_FRAME_SECONDS, self._play_on, pause=True)

    @property
    def position(self) -> Position:
        return self._position

    def picture(self) -> Picture:
        return Picture(self._rows, cursor=self.cursor)

    def stop_at(self, step: int) -> None:
        self.playback.stop(at=self.playback.times[step])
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
        self.stop_at(min(max(self.step + moves, 0), len(self.replay) - 1))

    def action_play(self) -> None:
        """From the end, it plays from the start."""
        if self.playback.is_running:
            self.playback.stop()
            self._ticker.pause()
            self.redraw()
            return
        if self.playback.seconds >= self.playback.times[-1]:
            self.stop_at(0)
        self.playback.start()
        self._ticker.resume()
        self.go_to(self.step)

    def action_speed(self, steps: int) -> None:
        self.playback.change_speed(steps)
        self.say(f"It plays at {self.playback.speed:g} times the speed.")

    def leave(self) -> None:
        if self.playback.is_running:
            self.action_play()

    def _play_on(self) -> None:
        if self.playback.seconds >= self.playback.times[-1]:
            self.stop_at(len(self.replay) - 1)
        elif self.playback.step != self.step:
            self.go_to(self.playback.step)
        else:
            self.redraw()

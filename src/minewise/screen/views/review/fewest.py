"""The way to clear a board with the fewest clicks, played back."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text

from minewise.presentation.labels import cell_name
from minewise.rules.layout import Layout
from minewise.rules.moves import Action, Move
from minewise.rules.replay import Replay
from minewise.screen.keys import CELL_SIZE, Key, KeyTable, Offer
from minewise.screen.views.review.stepping import STEPPING, SteppingView
from minewise.screen.widgets.panels import Panel, Row, figure

_SECONDS_A_CLICK = 0.5


class FewestView(SteppingView):
    KEYS: ClassVar[KeyTable] = {"Going through it": [*STEPPING, CELL_SIZE, Key("c", "close")]}

    def __init__(self, layout: Layout, path: Sequence[Move], yours: int | None) -> None:
        timed = (move._replace(seconds=_SECONDS_A_CLICK * at) for at, move in enumerate(path))
        super().__init__(Replay.on(layout, timed), 0)
        self._path, self._yours = path, yours

    def status_parts(self) -> tuple[Text, Text, Text]:
        return (
            Text("Fewest found", self.look.strong),
            Text(),
            Text(f"click {self.step + 1} of {len(self._path)}", self.look.faint),
        )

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
        playing = ("play", "Pause" if self.playback.is_running else "Play")
        return [
            ("step(-1)", "Back"),
            ("step(1)", "Next"),
            playing,
            ("speed(1)", "Faster"),
            ("speed(-1)", "Slower"),
        ]

"""The command palette. Textual's own searches on workers and timers, which crash if they outlive it."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal

from minewise.screen.keys import Key
from minewise.screen.views.choosing import Menu
from minewise.screen.views.dialogs import AnswerField

_TITLE_WIDTH = 46


class Commands(Menu):
    """A menu of the keys whose titles hold every word that is typed."""

    AUTO_FOCUS = "Input"

    def __init__(self, keys: Sequence[Key]) -> None:
        super().__init__(
            "Find a command", [f"{key.title:{_TITLE_WIDTH}}{key.shown:>10}" for key in keys], 0, ""
        )
        self._titles = [key.title.lower() for key in keys]
        self._field = AnswerField(placeholder="type a word of its name")

    def fields(self) -> ComposeResult:
        yield from (Horizontal(self._field), self._list)

    def on_input_changed(self) -> None:
        words = self._field.value.lower().split()
        self.narrow([at for at, title in enumerate(self._titles) if all(word in title for word in words)])

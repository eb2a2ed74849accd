"""The footer."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from rich.segment import Segment
from textual import events
from textual.binding import Binding
from textual.screen import Screen
from textual.strip import Strip

from minewise.screen.widgets.lines import Lines


def key_name(binding: Binding, rebound: Mapping[str, str]) -> str:
    return rebound.get(binding.id or "") or binding.key_display or binding.key.split(",")[0]


class KeyBar(Lines):
    """The main keys. A click on one does what the key does."""

    def __init__(self) -> None:
        super().__init__()
        self.keys: Sequence[Binding] = ()

    def show(self, keys: Sequence[Binding]) -> None:
        if keys != self.keys:
            self.keys = keys
            self.refresh()

    def _fitting(self) -> list[tuple[Binding, str, str]]:
        """Each key with its two labels. In a narrow window, the last two keys are the last to go."""
        items = [
            (key, f" {key_name(key, self.themed_app.key_names)}", f" {key.description} ") for key in self.keys
        ]
        while len(items) > 1 and sum(len(name + words) for _, name, words in items) > self.size.width:
            del items[max(0, len(items) - 3)]
        return items

    def render_line(self, y: int) -> Strip:
        look = self.look
        segments = []
        for _, name, words in self._fitting():
            segments += [Segment(name, look.bar_accent), Segment(words, look.bar)]
        return self.filled(segments, look.bar)

    async def on_click(self, event: events.Click) -> None:
        right_edge = 0
        for key, name, words in self._fitting():
            right_edge += len(name + words)
            if event.x < right_edge:
                self.app.call_later(self._run, key.action, self.screen)
                return

    @staticmethod
    async def _run(action: str, screen: Screen[Any]) -> None:
        if screen.is_active:  # Input that came with the click may have closed or covered its screen.
            await screen.app.run_action(action, screen)

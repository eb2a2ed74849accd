"""The least that an application needs in order to show minewise's widgets."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.keys import key_to_character

from minewise.screen.looks.look import Look


def shown_as(key: str) -> str:
    character = key_to_character(key) or ""
    return character if character.isprintable() and character.strip() else key.title()


class ThemedApp(App[None]):
    CSS_PATH = Path(__file__).with_name("minewise.tcss")
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, look: Look) -> None:
        self.look = look
        self.cell_size: int | None = None
        """Lines per cell. None lets the cells fill the window."""
        self.key_names: dict[str, str] = {}
        """For each action that the player has rebound, its first key."""
        self._keys: Mapping[str, Sequence[str]] = {}
        super().__init__(ansi_color=True)  # The look has already chosen colours that the terminal has.

    def rebind(self, keys: Mapping[str, Sequence[str]]) -> None:
        """Give the bindings with these ids other keys."""
        self._keys = keys
        self.key_names = {name: shown_as(own[0]) for name, own in keys.items()}
        self.set_keymap({name: ",".join(own) for name, own in keys.items()})

    def keys_of(self, binding: Binding) -> Sequence[str]:
        return self._keys.get(binding.id or "") or binding.key.split(",")

    def set_cell_size(self, size: int | None) -> None:
        self.cell_size = size

    async def on_event(self, event: events.Event) -> None:
        """A screen may take the mouse here, where it keeps its place among the keys, and skips all queues."""
        take = getattr(self.screen, "take_mouse", None) if isinstance(event, events.MouseEvent) else None
        if not (take and take(event)):
            await super().on_event(event)

    def get_css_variables(self) -> dict[str, str]:
        return super().get_css_variables() | self.look.css_variables

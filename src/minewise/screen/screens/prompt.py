"""A question that is answered in one line."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Input, Static

from minewise.errors import MinewiseError, printable
from minewise.screen.screens.base import BaseScreen, footer_keys, key
from minewise.screen.widgets.field import Field
from minewise.screen.widgets.key_bar import KeyBar


class Prompt(BaseScreen[None]):
    """It stays until `take` accepts the answer, by raising no `MinewiseError`."""

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        # No priority: it has to wait its turn behind the keys that were typed before it.
        Binding("enter", "answer", "OK", key_display="Enter"),
        key("escape", "dismiss", "Cancel", shown_as="Esc"),
    ]

    def __init__(self, question: str, take: Callable[[str], None], value: str = "") -> None:
        super().__init__()
        self._question, self._take = question, take
        self._field = Field(value)
        self._status = Static(id="status", classes="problem")

    def compose(self) -> ComposeResult:
        with VerticalScroll(can_focus=False):
            yield Static(Text(f"{self._question}\n"))
            yield self._field
            yield self._status
        footer = KeyBar()
        footer.show(footer_keys(self))
        yield footer

    def on_input_submitted(self, _event: Input.Submitted) -> None:
        self.action_answer()

    def action_answer(self) -> None:
        if not self.is_active:
            return
        try:
            self._take(self._field.value)
        except MinewiseError as error:
            self._status.update(Text(f"\n{printable(str(error))}."))
        else:
            self.dismiss()

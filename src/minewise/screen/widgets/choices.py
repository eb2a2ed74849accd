"""Textual's list, made safe for a click on a row that has just gone."""

from textual import events
from textual.widgets import OptionList


class Choices(OptionList, can_focus=False):
    """The keys of its view or its dialog move it."""

    def on_click(self, event: events.Click) -> None:
        if event.style.meta.get("option", 0) >= self.option_count:
            event.prevent_default()

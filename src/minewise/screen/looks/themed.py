"""The least that an application needs in order to show minewise's widgets."""

from __future__ import annotations

from pathlib import Path

from textual.app import App

from minewise.screen.looks.look import Look


class ThemedApp(App[None]):
    CSS_PATH = Path(__file__).with_name("minewise.tcss")
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, look: Look) -> None:
        self.look = look
        super().__init__(ansi_color=True)  # The look has already chosen colours that the terminal has.

    def get_css_variables(self) -> dict[str, str]:
        return super().get_css_variables() | self.look.css_variables

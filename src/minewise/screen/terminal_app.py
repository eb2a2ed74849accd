"""What each of minewise's applications does in a real terminal: its themes, its help, Ctrl-C and Ctrl-Z."""

from __future__ import annotations

import asyncio
import signal
import sys
from collections.abc import Callable
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.screen import Screen

from minewise.records.settings import SettingsFile
from minewise.screen.looks.look import Look
from minewise.screen.looks.themed import ThemedApp


class TerminalApp(ThemedApp):
    TITLE = "minewise"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(self, settings: SettingsFile, look: Look) -> None:
        super().__init__(look)
        self.settings = settings

    def look_away(self) -> None:
        """The player has left the window, or suspended the program."""

    def close_down(self) -> None:
        """Keep whatever must outlast the program."""

    def on_mount(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            # Ctrl-Z ends in this signal too. Textual's handler gives the terminal back, and stops.
            suspend = signal.getsignal(signal.SIGTSTP)
            assert callable(suspend)

            def pause_and_suspend() -> None:
                self.look_away()
                suspend(signal.SIGTSTP, None)

            asyncio.get_running_loop().add_signal_handler(signal.SIGTSTP, pause_and_suspend)
            # The terminal comes back blank, and Textual would repaint only what changes after that.
            self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh())

    def on_app_blur(self) -> None:
        self.look_away()

    def action_interrupt(self) -> None:
        self.exit(return_code=128 + signal.SIGINT)

    def action_theme(self) -> None:
        self.look = self.look.with_next_theme()
        self.settings.remember_theme(self.look.theme)
        self.refresh_css(animate=False)
        for screen in self.screen_stack:
            for part in screen.children:
                part.refresh()

    def action_help(self) -> None:
        from minewise.screen.screens.pages import help_page

        self.push_screen(help_page(self.look))


class TutorApp(TerminalApp):
    """The course or a round of drills, on its own. It ends when that screen is closed."""

    def __init__(self, screen: Callable[[], Screen[Any]], settings: SettingsFile, look: Look) -> None:
        super().__init__(settings, look)
        self._first_screen = screen

    def on_mount(self) -> None:
        self.push_screen(self._first_screen(), lambda _: self.exit())

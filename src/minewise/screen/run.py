"""Running the application in a real terminal, and leaving the terminal as it was found."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.console import Console
from textual import events
from textual.binding import Binding, BindingType

from minewise.presentation.terminal import has_unicode
from minewise.screen import patches
from minewise.screen.app import MinewiseApp
from minewise.screen.looks.look import Colours, Glyphs
from minewise.screen.shell import View
from minewise.session.session import Session
from minewise.settings import Settings
from minewise.store.store import Store

_WIDTH_QUESTION = "\x1b[H■\x1b[6n\x1b[H  "
"""Print one character of ambiguous width in the corner, ask where the cursor is, and rub it out."""

_THREAD_TURN_SECONDS = 0.0005
"""Painting a frame gives way to a working thread many times, and waits this long for each turn."""


def run_screen(
    store: Store,
    settings: Settings,
    *,
    session: Session | None = None,
    tab: str = "Play",
    first: Callable[[], View] | None = None,
) -> int:
    """Run until the player leaves, and return the exit status."""
    glyphs = Glyphs.RICH if has_unicode() else Glyphs.ASCII
    app = _TerminalApp(store, settings, _colours(), glyphs, session=session, tab=tab, first=first)
    try:
        asyncio.run(app.run_in_terminal())
    finally:
        app.keep_the_game()
    return app.return_code or 0


def _colours() -> Colours:
    if os.environ.get("NO_COLOR"):
        return Colours.NONE
    os.environ.pop("NO_COLOR", None)  # Empty means unset, but Textual would obey it.
    system = Console(force_terminal=True).color_system
    return {"truecolor": Colours.ANY, "256": Colours.TABLE}.get(system or "", Colours.SIXTEEN)


class _TerminalApp(MinewiseApp):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", show=False, priority=True),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
    ]

    async def run_in_terminal(self) -> None:
        loop = asyncio.get_running_loop()
        if sys.platform != "win32":
            for number in (signal.SIGTERM, signal.SIGINT, signal.SIGQUIT):
                loop.add_signal_handler(number, partial(self.exit, return_code=128 + number))
            loop.add_signal_handler(signal.SIGHUP, self._hang_up)
        sys.setswitchinterval(_THREAD_TURN_SECONDS)
        patches.apply(on_end_of_input=partial(loop.call_soon_threadsafe, self._hang_up))
        await self.run_async(mouse=self.settings["mouse"])

    def change_settings(self, **entries: object) -> None:
        super().change_settings(**entries)
        patches.take_the_mouse(self, is_wanted=self.settings["mouse"])

    def keep_the_game(self) -> None:
        if self.session:
            self.session.close()

    def _hang_up(self) -> None:
        """The terminal is gone, so there is nothing to restore, and writing to it could block."""
        self.keep_the_game()
        self.store.close()
        os._exit(129)

    def on_mount(self) -> None:
        self._catch_suspend()
        if self.glyphs is Glyphs.RICH:
            patches.write_to_terminal(self, _WIDTH_QUESTION)

    async def on_ready(self) -> None:
        gc.freeze()  # All that was imported is here to stay, and scanning it again would hold up a key.
        gc.set_threshold(20_000)  # A long record is that many objects, and none of them is garbage.
        gc.enable()

    def on_cursor_position(self, answer: events.CursorPosition) -> None:
        """The first frame does not wait for it."""
        if answer.x > 1 and self.glyphs is Glyphs.RICH:
            self.glyphs = Glyphs.PLAIN
            self.change_settings()

    def action_interrupt(self) -> None:
        self.exit(return_code=128 + signal.SIGINT)

    def action_suspend_process(self) -> None:
        """The terminal would have signalled the whole job, such as a shell script and this program."""
        self._suspend(whole_job=True)

    def _catch_suspend(self) -> None:
        if sys.platform != "win32":
            asyncio.get_running_loop().add_signal_handler(signal.SIGTSTP, self._suspend)

    def _suspend(self, whole_job: bool = False) -> None:
        """Stop by SIGTSTP, as less and vim do. With no shell to bring the job back, the system ignores it."""
        if sys.platform != "win32":
            self.view.look_away()
            with self.suspend():
                signal.signal(signal.SIGTSTP, signal.SIG_DFL)
                os.kill(0 if whole_job else os.getpid(), signal.SIGTSTP)
            self._catch_suspend()
            self.screen.refresh()  # The terminal comes back blank, and Textual repaints only what changes.

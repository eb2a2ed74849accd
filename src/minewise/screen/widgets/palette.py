"""Textual's command palette, made safe for a second Enter or click that comes with the first."""

from textual.await_complete import AwaitComplete
from textual.command import CommandPalette


class Commands(CommandPalette):
    def dismiss(self, result: None = None) -> AwaitComplete:
        """Textual would close whichever screen is on top, once for each request."""
        return super().dismiss(result) if self.is_active else AwaitComplete()

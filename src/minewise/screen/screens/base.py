"""What every screen has: a table of keys, and a safe way to close."""

from __future__ import annotations

from typing import Any, TypeVar

from textual.await_complete import AwaitComplete
from textual.binding import Binding
from textual.screen import Screen

T = TypeVar("T")


def key(keys: str, action: str, label: str = "", *, shown_as: str | None = None, help: str = "") -> Binding:
    """A row of a key table. `label` puts it in the footer, and `help` on the help page."""
    # With priority, each key is dealt with before the next is read, however fast they come.
    return Binding(keys, action, label, show=bool(label), key_display=shown_as, tooltip=help, priority=True)


def footer_keys(screen: Screen[Any]) -> list[Binding]:
    """The screen's labelled keys that do something now."""
    keys = [binding for binding in screen.BINDINGS if isinstance(binding, Binding) and binding.show]
    return [binding for binding in keys if screen.check_action(binding.action.removeprefix("app."), ())]


class BaseScreen(Screen[T]):
    def dismiss(self, result: T | None = None) -> AwaitComplete:
        """Close the screen if it is on top. Textual would close whichever is, once for each request."""
        return super().dismiss(result) if self.is_active else AwaitComplete()

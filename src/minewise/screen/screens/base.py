"""What every screen has: a table of keys, and a safe way to close."""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import Any, TypeVar, cast

from textual.await_complete import AwaitComplete
from textual.binding import Binding
from textual.screen import Screen

from minewise.screen.looks.themed import ThemedApp

T = TypeVar("T")

_TO_THE_EDGE = "WASDHJKL"


def key(
    keys: str,
    action: str,
    label: str = "",
    *,
    shown_as: str | None = None,
    help: str = "",
    name: str | None = None,
) -> Binding:
    """A row of a key table. `label` is for the footer, `help` for the help, and `name` for rebinding."""
    keys = ",".join(with_capitals(keys.split(","), taken=_TO_THE_EDGE))
    # With priority, each key is dealt with before the next is read, however fast they come.
    return Binding(keys, action, label, bool(label), shown_as, priority=True, tooltip=help, id=name)


def with_capitals(keys: Sequence[str], taken: Container[str]) -> list[str]:
    """Letters work with Caps Lock too, unless the capital has a meaning of its own."""
    return [*keys, *(k.upper() for k in keys if len(k) == 1 and k.islower() and k.upper() not in taken)]


def footer_keys(screen: Screen[Any]) -> list[Binding]:
    """The screen's labelled keys that do something now."""
    keys = [binding for binding in screen.BINDINGS if isinstance(binding, Binding) and binding.show]
    return [binding for binding in keys if screen.check_action(binding.action.removeprefix("app."), ())]


class BaseScreen(Screen[T]):
    @property
    def themed_app(self) -> ThemedApp:
        return cast(ThemedApp, self.app)

    def key_for(self, name: str, default: str) -> str:
        """What to call the key of an action that can be rebound."""
        return self.themed_app.key_names.get(name, default)

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        """Close the screen if it is on top. Textual would close whichever is, once for each request."""
        return super().dismiss(result) if self.is_active else AwaitComplete()

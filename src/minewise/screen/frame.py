"""The layout that the game and its review share: header, board, messages, keys."""

from __future__ import annotations

from typing import Any, TypeVar

from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding
from textual.screen import Screen

from minewise.rules.grid import Grid
from minewise.screen.bars import HeaderBar, KeyBar, MessageLines
from minewise.screen.board import BoardView
from minewise.screen.viewport import label_lines

T = TypeVar("T")

_MESSAGE_LINES = range(2, 5)
_LEAST_HEIGHT_FOR_BARS = 7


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


class Frame(BaseScreen[int | None]):
    AUTO_FOCUS = ""

    def __init__(self, grid: Grid) -> None:
        super().__init__()
        self.grid = grid
        self.header, self.board, self.messages, self.footer = (
            HeaderBar(),
            BoardView(),
            MessageLines(),
            KeyBar(),
        )

    def compose(self) -> ComposeResult:
        self.share_height()
        yield from (self.header, self.board, self.messages, self.footer)

    def on_resize(self) -> None:
        self.share_height()

    def share_height(self) -> None:
        """Messages get two lines, and more if the board leaves them. In a tiny window the board gets all."""
        height = self.app.size.height
        spare = height - 2 - label_lines(self.grid) - self.grid.rows
        self.messages.styles.height = min(max(spare, _MESSAGE_LINES[0]), _MESSAGE_LINES[-1])
        for bar in (self.header, self.messages, self.footer):
            bar.display = height >= _LEAST_HEIGHT_FOR_BARS

    def show_keys(self) -> None:
        self.footer.show(footer_keys(self))

    def repaint(self) -> None:
        for part in self.children:
            part.refresh()

    def action_more(self) -> None:
        self.messages.turn_page()

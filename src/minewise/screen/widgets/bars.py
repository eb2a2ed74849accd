"""The tabs along the top, and what the footer lists."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Static, Tab, Tabs

from minewise.screen.keys import TABS, Key, Offer


class _Tabs(Tabs, can_focus=False):
    """The application decides which is active, in turn with the keys."""

    def on_tab_clicked(self, event: Tab.Clicked) -> None:
        event.prevent_default().stop()
        self.app.call_later(self.app.run_action, f"tab('{event.tab.id}')")


class TabBar(Horizontal):
    def __init__(self, active: str) -> None:
        super().__init__()
        self._tabs = _Tabs(*(Tab(name, id=name) for name in TABS), active=active)
        self._corner = Static()
        self._corner.auto_links = False

    def compose(self) -> ComposeResult:
        yield from (self._tabs, self._corner)

    def show(self, active: str, corner: Text, *, is_choosing: bool) -> None:
        self._tabs.active = active
        self.set_class(is_choosing, "-choosing")
        if corner != self._corner.content:
            self._corner.update(corner)


def footer_bindings(offers: Sequence[Offer], keys: Sequence[Key], width: int) -> list[Binding]:
    """As many as fit. Help and quitting come last, and are the last to go."""
    bound = {key.action: key for key in reversed(keys) if key.keys}
    listed = [
        Binding(bound[action].first, action, words, key_display=bound[action].shown)
        for action, words in [*offers, ("app.help", "Help"), ("app.quit", "Quit"), ("quit", "Quit")]
        if action in bound
    ]
    while len(listed) > 2 and sum(len(f" {each.key_display} {each.description} ") for each in listed) > width:
        del listed[-3]
    return listed

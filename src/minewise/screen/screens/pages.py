"""Pages to read: the help, and the statistics with the history."""

from __future__ import annotations

from itertools import zip_longest
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from minewise.presentation.tables import history_table, stats_table
from minewise.presentation.wording import RULES
from minewise.records.archive import Archive
from minewise.records.schema import StoreError
from minewise.records.stats import report
from minewise.screen.looks.look import Look
from minewise.screen.screens.base import BaseScreen, footer_keys, key
from minewise.screen.screens.game.keys import GAME_KEYS
from minewise.screen.widgets.key_bar import KeyBar, key_name

_HISTORY_SHOWN = 50
_COLUMN_WIDTH = 40
_NOTES = {
    "Mouse": "left reveals, or chords on a number; so does middle, or left with right. "
    "Right flags, as does a click with Ctrl or Alt. The wheel scrolls.",
    "Hints": "* a mine, S safe, a to z a group, ? supposed, ~ would follow.",
    "End": "* is a mine, X the one that went off, and ! a wrong flag.",
    "Review": "Left and Right step, Tab finds mistakes, x drills them, Enter tries again.",
}


class Page(BaseScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("down,j,s", "scroll(1)", "Scroll", shown_as="Down"),
        key("up,k,w", "scroll(-1)"),
        key("escape,q,enter,space,question_mark,g", "dismiss", "Back", shown_as="Esc"),
    ]

    def __init__(self, content: RenderableType) -> None:
        super().__init__()
        self._content = content

    def compose(self) -> ComposeResult:
        yield VerticalScroll(Static(self._content))
        footer = KeyBar()
        footer.show(footer_keys(self))
        yield footer

    def action_scroll(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False)


def help_page(look: Look) -> Page:
    keys = [binding for binding in GAME_KEYS if binding.tooltip]
    half = (len(keys) + 1) // 2
    rows = [
        _key_row(left, look.accent) + _key_row(right, look.accent)
        for left, right in zip_longest(keys[:half], keys[half:])
    ]
    for row in rows:
        row.rstrip()
    notes = [Text.assemble((f"{topic}: ", look.accent), words) for topic, words in _NOTES.items()]
    return Page(Group(Text("How to play", look.accent), Text(RULES), Text(), *rows, Text(), *notes))


def _key_row(binding: Binding | None, style: Style) -> Text:
    if binding is None:
        return Text()
    return Text.assemble((f"{key_name(binding):7}", style), binding.tooltip.ljust(_COLUMN_WIDTH - 7))


def records_page(archive: Archive, look: Look) -> Page:
    if archive.path is None:
        return Page(Text("Games are not being saved, so there are no statistics here."))
    try:
        figures = report(archive)
        entries = archive.read(lambda store: store.history(_HISTORY_SHOWN)) or []
    except StoreError as error:
        return Page(Text(f"No statistics: {error}."))
    stats = stats_table(figures, ascii_only=not look.unicode)
    return Page(
        Group(Text("Statistics", look.accent), stats, Text("\nHistory", look.accent), history_table(entries))
    )

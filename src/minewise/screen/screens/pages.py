"""Pages to read: the help, and a share code."""

from __future__ import annotations

from itertools import zip_longest
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from minewise.presentation.wording import RULES
from minewise.screen.looks.themed import ThemedApp
from minewise.screen.screens.base import BaseScreen, footer_keys, key
from minewise.screen.screens.frame import READING_KEYS
from minewise.screen.screens.keys import EDITOR_KEYS, GAME_KEYS, MOVING_KEYS
from minewise.screen.widgets.key_bar import KeyBar, key_name

_COLUMN_WIDTH = 40
_NOTES = {
    "Mouse": "left reveals, or chords on a number; so does middle, or left with right. "
    "Right flags, as does a click with Ctrl or Alt. The wheel scrolls. A click in the header deals afresh.",
    "Hints": "* a mine, S safe, a to z a group, ? supposed, ~ would follow.",
    "End": "* is a mine, X the one that went off, F a flagged one, ! a wrong flag.",
    "3BV": "the fewest plain reveals that clear the board. 3BV/s is your speed.",
    "Clicks": "every reveal, flag and chord, the useless ones too.",
    "IOE": "efficiency: the 3BV that you cleared, per click. Chords can pass 1.",
    "Estimated time": "what the whole board would have taken at your speed.",
    "Lessons and drills": "Space goes on once a board is done, and n skips it.",
    "Timeline": "in a review, ! is a mistake and ~ a long pause. p plays it back.",
    "Review": "Left and Right step, Tab finds those, x drills mistakes, Enter retries.",
}
_EDITOR = (
    "Set up a position from any Minesweeper, or paste one. The digits 0 to 8 set the cell under the cursor. "
    "The chances and a proof follow each change, and the header has the figures of that cell."
)
_EDITOR_NOTES = {
    "Mouse": "left counts a cell up, from covered to 8. Right counts a number down, or flags. Middle covers.",
    "Marks": "S safe, * a mine, . : % @ ever riskier, a to z a group, = the best guess, "
    "! a number that cannot be met.",
    "Wins": "in an endgame, the chance of winning by perfect play from that cell.",
}


class Page(BaseScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("down,j,s", "scroll(1)", "Scroll", shown_as="Down"),
        key("up,k,w", "scroll(-1)"),
        key("pagedown", "scroll(20)"),
        key("pageup", "scroll(-20)"),
        key("escape,q,enter,space,question_mark,g", "dismiss", "Close", shown_as="Esc"),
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


def help_page(app: ThemedApp) -> Page:
    return _help(app, "How to play", RULES, GAME_KEYS, _NOTES)


def editor_help_page(app: ThemedApp) -> Page:
    return _help(
        app, "The analysis board", _EDITOR, [*MOVING_KEYS, *EDITOR_KEYS, *READING_KEYS], _EDITOR_NOTES
    )


def _help(app: ThemedApp, title: str, lead: str, table: list[Binding], notes: dict[str, str]) -> Page:
    keys = [binding for binding in table if binding.tooltip or binding.id in app.key_names]
    half = (len(keys) + 1) // 2
    rows = [
        _key_row(left, app) + _key_row(right, app) for left, right in zip_longest(keys[:half], keys[half:])
    ]
    for row in rows:
        row.rstrip()
    told = [Text.assemble((f"{topic}: ", app.look.accent), words) for topic, words in notes.items()]
    return Page(Group(Text(title, app.look.accent), Text(lead), Text(), *rows, Text(), *told))


def _key_row(binding: Binding | None, app: ThemedApp) -> Text:
    if binding is None:
        return Text()
    words = binding.tooltip or f"move: {binding.id}"
    if binding.id in app.key_names:  # Its other keys are no longer those that the words name.
        words = words.partition("; also")[0]
    name = f"{key_name(binding, app.key_names):6} "
    return Text.assemble((name, app.look.accent), words.ljust(_COLUMN_WIDTH - len(name)))


def code_page(code: str, told: str) -> Page:
    advice = "To copy it by hand, hold Shift while you select it. Line breaks in a code do no harm."
    return Page(Group(Text(f"Share code. {told}"), Text(), Text(code, overflow="fold"), Text(), Text(advice)))

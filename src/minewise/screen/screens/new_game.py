"""The new-game dialog."""

from __future__ import annotations

from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Input, Static

from minewise.dealing.deals import DEALS, PROMISES, Deal, check_deal
from minewise.dealing.grades import Grade
from minewise.errors import BoardError, MinewiseError
from minewise.formats.code import read_code
from minewise.presentation.answers import size_typed
from minewise.rules.size import LEVELS, Size
from minewise.screen.screens.base import BaseScreen, footer_keys, key
from minewise.screen.widgets.choice import Choice
from minewise.screen.widgets.field import Field
from minewise.screen.widgets.key_bar import KeyBar
from minewise.session.setup import Setup

_CUSTOM = "custom"
_DAILY = "daily"
_ANY = "any"


class NewGameDialog(BaseScreen[Setup | None]):
    AUTO_FOCUS = "Choice"
    BINDINGS: ClassVar[list[BindingType]] = [
        # No priority: it has to wait its turn behind the keys that were typed into a field before it.
        Binding("enter", "start", "Start", key_display="Enter"),
        key("down,tab", "app.focus_next", "Next field", shown_as="Down"),
        Binding("left", "", "Choose", key_display="Left/Right"),
        key("up,shift+tab", "app.focus_previous"),
        key("question_mark,f1", "app.help"),
        key("escape", "dismiss", "Cancel", shown_as="Esc"),
    ]

    def __init__(self, size: Size, deal: Deal, *, abandons: bool) -> None:
        super().__init__()
        self._abandons = abandons
        self._level = Choice([*LEVELS, _CUSTOM], size.level or _CUSTOM)
        self._numbers = Field(_typed(size), longest=30)
        self._deal = Choice([*DEALS, _DAILY], Deal.NO_GUESS if deal.grade else deal)
        self._logic = Choice([_ANY, *Grade], deal.grade or _ANY)
        self._code = Field(placeholder="or paste a share code")
        self._status = Static(id="status")

    def compose(self) -> ComposeResult:
        fields = {
            "Level": self._level,
            "Size": self._numbers,
            "Deal": self._deal,
            "Logic": self._logic,
            "Code": self._code,
        }
        with VerticalScroll(can_focus=False):
            yield Static("New game", classes="title")
            for label, field in fields.items():
                with Horizontal():
                    yield Static(label, classes="label")
                    yield field
                    if field is self._numbers:
                        yield Static(" rows, columns, mines", classes="aside")
            yield self._status
            if self._abandons:
                yield Static("The game in progress will be marked abandoned.", classes="aside")
        footer = KeyBar()
        footer.show(footer_keys(self))
        yield footer

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        for row in self.query(Horizontal):
            row.set_class(event.widget in row.children, "current")

    def on_choice_picked(self, event: Choice.Picked) -> None:
        if event.choice is self._level and self._level.value in LEVELS:
            self._numbers.value = _typed(LEVELS[self._level.value])
        if self._deal.value not in (Deal.NO_GUESS, _DAILY) and self._grade:
            if event.choice is self._logic:
                self._deal.set(Deal.NO_GUESS)
            else:
                self._logic.set(_ANY)
        self._code.value = ""
        self._check()

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input is self._numbers:
            levels = {_typed(size): name for name, size in LEVELS.items()}
            self._level.set(levels.get(" ".join(self._numbers.value.split()), _CUSTOM))
        self._check()

    def on_paste(self, event: events.Paste) -> None:
        """A code can be pasted without going to its field first."""
        self._code.clear()
        self._code.focus().on_paste(event)

    def on_input_submitted(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        if setup := self._check():
            self.dismiss(Setup.todays(setup.size, self._grade) if self._is_daily else setup)

    def _check(self) -> Setup | None:
        """The board as the fields stand, if they make one. The status line says what it is, or why not."""
        setup = None
        try:
            setup = self._setup()
            words = f"{setup.size}: {self._promise(setup)}."
        except MinewiseError as error:
            words = f"No board yet: {error}."
        self._status.update(Text(words))
        self._status.set_class(setup is None, "problem")
        return setup

    @property
    def _grade(self) -> Grade | None:
        return None if self._logic.value == _ANY else Grade(self._logic.value)

    @property
    def _is_daily(self) -> bool:
        return self._deal.value == _DAILY and not self._code.value.strip()

    def _setup(self) -> Setup:
        """A daily board is not dealt yet, since that can take a moment."""
        if self._code.value.strip():
            return Setup.fixed(read_code(self._code.value))
        size = size_typed(self._numbers.value)
        if self._is_daily and size.level is None:
            raise BoardError("the daily board comes in the three levels only")
        deal = Deal.graded(self._grade) if self._grade or self._is_daily else Deal(self._deal.value)
        check_deal(size, deal)
        return Setup(size, deal)

    def _promise(self, setup: Setup) -> str:
        if self._is_daily:
            return f"today's {setup.deal} board, the same for everyone"
        return "the code's board, which sets no best time" if setup.board else PROMISES[setup.deal]


def _typed(size: Size) -> str:
    return f"{size.rows} {size.cols} {size.mines}"

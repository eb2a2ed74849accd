"""The dialogs: a new game, and a question that is answered in one line."""

from collections.abc import Callable, Sequence
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Footer, Input, Static, Tab, Tabs

from minewise.dealing.deals import DEALS, PROMISES, Deal, check_deal
from minewise.dealing.grades import Grade
from minewise.dealing.guesses import MEANINGS, Guesses
from minewise.errors import BoardError, MinewiseError
from minewise.formats.code import read_code
from minewise.presentation.answers import size_typed
from minewise.rules.size import LEVELS, Size
from minewise.session.setup import Setup
from minewise.words import printable

T = TypeVar("T")

_CUSTOM, _DAILY, _ANY = "custom", "daily", "any"
_LONGEST_ANSWER = 20_000
"""Enough for any share code."""


class _TextField(Input):
    def __init__(self, value: str = "", *, placeholder: str = "", longest: int = _LONGEST_ANSWER) -> None:
        super().__init__(value, placeholder=placeholder, max_length=longest, compact=True)

    def on_paste(self, event: events.Paste) -> None:
        """Take all lines, since a long code gets wrapped on its way, and no control character."""
        event.prevent_default().stop()
        self.replace(printable(" ".join(event.text.split())[:_LONGEST_ANSWER]), *self.selection)


class AnswerField(_TextField):
    """Its Enter hides the dialog's from the footer, where the mouse needs one."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "OK", key_display="Enter")]


class _Button(Button, can_focus=False):
    """For the mouse. Enter and Esc do the same from any field."""


class Choice(Tabs):
    """A row of options, of which one is chosen."""

    # With priority, each key is dealt with before the next is read, however fast they come.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,a,h", "previous_tab", show=False, priority=True),
        Binding("right,d,l,space", "next_tab", "Choose", key_display="←→", priority=True),
    ]

    def __init__(self, options: Sequence[str], value: str) -> None:
        super().__init__(*(Tab(option, id=str(option)) for option in options), active=str(value))


class Dialog(ModalScreen[T | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        # No priority: it has to wait its turn behind the keys that were typed into a field before it.
        Binding("enter", "accept", "OK", key_display="Enter"),
        Binding("escape", "dismiss", "Cancel", key_display="Esc", priority=True),
    ]
    ACCEPT, DISMISS = "OK", "Cancel"
    """The words on its buttons."""
    VERTICAL_BREAKPOINTS = [(0, "-short"), (20, "-tall")]  # noqa: RUF012

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title
        self.status = Static(id="status")

    def fields(self) -> ComposeResult:
        raise NotImplementedError

    def action_accept(self) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with VerticalScroll(can_focus=False, classes="panel") as box:
            box.border_title = Text(self._title)
            yield from self.fields()
            yield self.status
            with Horizontal(id="buttons"):
                if self.ACCEPT:
                    yield _Button(self.ACCEPT, id="accept", compact=True)
                yield _Button(self.DISMISS, compact=True)
        yield Footer(show_command_palette=False)

    def tell(self, *lines: str, is_problem: bool) -> None:
        self.status.update(Text("\n".join(map(printable, lines))))
        self.status.set_class(is_problem, "problem")

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "accept":
            self.action_accept()
        else:
            self.dismiss()

    def on_input_submitted(self) -> None:
        self.action_accept()

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        """Close it if it is on top. Textual would close whichever screen is, once for each request."""
        return super().dismiss(result) if self.is_active else AwaitComplete()


class Prompt(Dialog[None]):
    """It stays until `take` accepts the answer, by raising no `MinewiseError`."""

    AUTO_FOCUS = "Input"

    def __init__(self, title: str, question: str, take: Callable[[str], None], value: str = "") -> None:
        super().__init__(title)
        self._question, self._take, self._field = question, take, AnswerField(value)

    @property
    def answer(self) -> str:
        return self._field.value

    def fields(self) -> ComposeResult:
        yield Static(Text(f"{self._question}\n"))
        with Horizontal():
            yield self._field

    def action_accept(self) -> None:
        try:
            if self.is_active:
                self._take(self.answer)
        except MinewiseError as error:
            self.tell(f"{error}.", is_problem=True)
        else:
            self.dismiss()


class NewGameDialog(Dialog[Setup]):
    AUTO_FOCUS = "Choice"
    ACCEPT = "Start"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", "Start", key_display="Enter"),
        Binding("down,tab", "app.focus_next", "Next field", key_display="↓", priority=True),
        Binding("up,shift+tab", "app.focus_previous", show=False, priority=True),
    ]

    def __init__(self, last: Setup) -> None:
        super().__init__("New game")
        size, deal = last.size, last.deal
        self._level = Choice([*LEVELS, _CUSTOM], size.level or _CUSTOM)
        self._numbers = _TextField(_typed(size), longest=30)
        self._deal = Choice([*DEALS, _DAILY], Deal.NO_GUESS if deal.grade else deal)
        self._logic = Choice([_ANY, *Grade], deal.grade or _ANY)
        self._guesses = Choice(list(Guesses), last.guesses)
        self._code = _TextField(placeholder="or paste a share code")

    def fields(self) -> ComposeResult:
        fields = self._level, self._numbers, self._deal, self._logic, self._guesses, self._code
        for label, field in zip(("Level", "Size", "Deal", "Logic", "Guesses", "Code"), fields, strict=True):
            with Horizontal():
                yield Static(label, classes="label")
                yield field
                if field is self._numbers:
                    yield Static(" rows, columns, mines", classes="aside")

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        level = self._level.active
        if event.tabs is self._level and level in LEVELS and self._level_typed() != level:
            self._numbers.value = _typed(LEVELS[level])
        if (
            event.tabs is self._guesses
            and self._guesses.has_focus
            and not self._grade
            and self._rule != Guesses.LUCK
        ):
            deal = Deal.NO_GUESS if self._deal.active == _DAILY else Deal(self._deal.active)
            self._deal.active = str(self._rule.usual_deal(deal))
        if self._deal.active == _DAILY:
            self._guesses.active = str(Guesses.LUCK)
        if self._deal.active not in (Deal.NO_GUESS, _DAILY) and self._grade:
            if event.tabs is self._logic:
                self._deal.active = str(Deal.NO_GUESS)
            else:
                self._logic.active = _ANY
        if event.tabs.has_focus:
            self._code.value = ""
        self._check()

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input is self._numbers and self._numbers.has_focus:
            self._level.active = self._level_typed()
        self._check()

    def _level_typed(self) -> str:
        typed = " ".join(self._numbers.value.split())
        return next((name for name, size in LEVELS.items() if _typed(size) == typed), _CUSTOM)

    def on_paste(self, event: events.Paste) -> None:
        """A code can be pasted without going to its field first."""
        self._code.clear()
        self._code.focus().on_paste(event)

    def action_accept(self) -> None:
        if setup := self._check():
            self.dismiss(Setup.todays(setup.size, self._grade) if self._is_daily else setup)

    def _check(self) -> Setup | None:
        """The board as the fields stand, if they make one. The status line says what it is, or why not."""
        try:
            setup = self._setup()
        except MinewiseError as error:
            self.tell(f"No board yet: {error}.", is_problem=True)
            return None
        rule = f"{setup.guesses.title()}: {MEANINGS[setup.guesses]}."
        self.tell(f"{setup.size}: {self._promise(setup)}.", rule, is_problem=False)
        return setup

    @property
    def _grade(self) -> Grade | None:
        return Grade(self._logic.active) if self._logic.active in list(Grade) else None

    @property
    def _rule(self) -> Guesses:
        return Guesses(self._guesses.active)

    @property
    def _is_daily(self) -> bool:
        return self._deal.active == _DAILY and not self._code.value.strip()

    def _setup(self) -> Setup:
        """A daily board is not dealt yet, since that can take a moment."""
        if self._code.value.strip():
            return Setup.fixed(read_code(self._code.value))
        size = size_typed(self._numbers.value)
        if self._is_daily and size.level is None:
            raise BoardError("the daily board comes in the three levels only")
        deal = Deal.graded(self._grade) if self._grade or self._is_daily else Deal(self._deal.active)
        check_deal(size, deal)
        return Setup(size, deal, guesses=self._rule)

    def _promise(self, setup: Setup) -> str:
        if self._is_daily:
            return f"today's {setup.deal.in_words} board, the same for everyone"
        return "the board of this code, which sets no best time" if setup.board else PROMISES[setup.deal]


def _typed(size: Size) -> str:
    return f"{size.rows} {size.cols} {size.mines}"

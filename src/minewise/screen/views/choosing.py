"""Choosing from a list: menus, the command palette, and the line of choices above Games and Progress."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from minewise.errors import MinewiseError
from minewise.presentation.answers import days_typed
from minewise.progress.overview import SPANS, last_days
from minewise.screen.keys import Key
from minewise.screen.looks.look import Look
from minewise.screen.views.dialogs import AnswerField, Dialog, Prompt
from minewise.screen.widgets.choices import Choices
from minewise.screen.widgets.lines import link
from minewise.store.selection import Filter

_MORE_THAN_FIT = 12
_TITLE_WIDTH = 46


class Menu(Dialog[int]):
    """It gives the place of the chosen row."""

    ACCEPT = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "accept", "Choose", key_display="Enter"),
        Binding("down,s,j", "step('cursor_down')", "Down", key_display="↓"),
        Binding("up,w,k", "step('cursor_up')", "Up", key_display="↑"),
        Binding("pagedown", "step('page_down')", show=False),
        Binding("pageup", "step('page_up')", show=False),
        Binding("end", "step('last')", show=False),
        Binding("home", "step('first')", show=False),
    ]

    def __init__(self, title: str, rows: list[str], place: int, note: str) -> None:
        super().__init__(title)
        self._rows, self._note = rows, note
        self._places = list(range(len(rows)))
        """Of the rows that are listed."""
        self._list = Choices(*map(Text, rows), compact=True)
        self._list.highlighted = place

    def fields(self) -> ComposeResult:
        yield self._list

    def on_mount(self) -> None:
        self._tell_of_rows()

    def _tell_of_rows(self) -> None:
        more = "↑↓ for more." if len(self._places) > _MORE_THAN_FIT else ""
        note = f"{self._note} {more}".strip() if self._places else "Nothing matches."
        self.tell(note, is_problem=False)
        self.status.set_class(not note, "-empty")

    def narrow(self, places: list[int]) -> None:
        self._places = places
        self._list.set_options([Text(self._rows[at]) for at in places]).action_first()
        self._tell_of_rows()

    async def action_step(self, how: str) -> None:
        await self._list.run_action(how)

    def action_accept(self) -> None:
        if self._list.highlighted is not None:
            self.dismiss(self._places[self._list.highlighted])

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:  # Outside its frame.
            self.dismiss()

    def on_option_list_option_selected(self) -> None:
        self.action_accept()


class Commands(Menu):
    """The keys whose titles hold every word that is typed.

    Textual's own palette searches on workers and timers, which crash if they outlive it.
    """

    AUTO_FOCUS = "Input"

    def __init__(self, keys: Sequence[Key]) -> None:
        rows = [f"{key.title:{_TITLE_WIDTH}}{key.shown:>10}" for key in keys]
        super().__init__("Find a command", rows, 0, "")
        self._titles = [key.title.lower() for key in keys]
        self._field = AnswerField(placeholder="type a word of its name")

    def fields(self) -> ComposeResult:
        yield from (Horizontal(self._field), self._list)

    def on_input_changed(self) -> None:
        words = self._field.value.lower().split()
        self.narrow([at for at, title in enumerate(self._titles) if all(word in title for word in words)])


def choose(
    app: App[Any],
    title: str,
    options: Mapping[Any, str],
    now: object,
    take: Callable[[Any], None],
    note: str = "",
) -> None:
    """`take` gets the key of the chosen option, unless the menu is cancelled."""
    keys = list(options)
    menu = Menu(title, list(options.values()), keys.index(now) if now in keys else 0, note)
    app.push_screen(menu, lambda place: None if place is None else take(keys[place]))


def choose_span(app: App[Any], games: Filter, take: Callable[[Filter], None]) -> None:
    def typed(answer: str) -> None:
        days = answer.replace(" to ", " ").split()
        if not 1 <= len(days) <= 2:
            raise MinewiseError("type one date, or two")
        since, until = days_typed(days[0], days[1] if days[1:] else None)
        take(games._replace(since=since, until=until))

    def chosen(span: Filter | None) -> None:
        question = "Type the first day, and the last if you like, as in:\n2026-01-01 2026-03-31"
        if span is None:
            app.push_screen(Prompt("Dates", question, typed))
        else:
            take(span)

    spans = {last_days(games, days): name for days, name in SPANS.items()}
    choose(app, "When", {**spans, None: "between two dates…"}, games, chosen)


class Chip(NamedTuple):
    """One choice as it stands. A click on it runs its action."""

    words: str
    action: str
    is_set: bool = False


def chips(look: Look, *some: Chip) -> Text:
    return Text(" ").join(
        link(Text.assemble((f" {words} ▾", look.accent if is_set else look.faint)), action)
        for words, action, is_set in some
    )


def stepper(look: Look, words: str) -> Text:
    """The board, between the arrows that change it."""
    return Text.assemble(
        link(Text("  ← ", look.accent), "board(-1)"),
        link(Text(words, look.strong), "pick('size')"),
        link(Text(" → ", look.accent), "board(1)"),
    )

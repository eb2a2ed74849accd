"""What holds the views: the tabs and the way back, the footer, and which view gets a key or a click."""

from __future__ import annotations

from collections.abc import Awaitable, Collection, Sequence
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, cast

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.filter import LineFilter
from textual.screen import Screen
from textual.widget import Widget

from minewise.screen.keys import TABS, Key, Keyboard, KeyTable, Offer, shown
from minewise.screen.looks.look import Colours, Glyphs, Look
from minewise.screen.widgets.lines import link
from minewise.session.session import Session
from minewise.settings import Settings
from minewise.store.records import Record
from minewise.store.store import Store
from minewise.words import quoted

if TYPE_CHECKING:
    from minewise.coach.proving.patterns import Pattern
    from minewise.coach.reviewing.advice import Topic
    from minewise.rules.excerpt import Excerpt
    from minewise.screen.widgets.bars import TabBar

SEE_PATTERN = "app.toggle_tab('Learn')"
"""The action of the Learn tab's key, which leads to a view's `pattern` if it has one."""

LEAST_HEIGHT_FOR_BARS = 7
_STYLESHEET = Path(__file__).parent / "looks" / "minewise.tcss"
_DOUBLE_CLICK_SECONDS = 0.4
_FOR_THE_TERMINAL = ("ctrl+c", "ctrl+z")
_LEAST_WIDTH_FOR_SETTINGS, _LEAST_WIDTH_FOR_BACK = 80, 60

_AT_THE_TABS = [
    Key("right d l tab", "app.step_tab(1)", name="right"),
    Key("left a h shift+tab", "app.step_tab(-1)", name="left"),
    Key("enter space down s j", "app.enter"),
]
_OFFERS_AT_THE_TABS = [
    ("app.step_tab(1)", "Next tab"),
    ("app.enter", "Open"),
    ("app.settings", "Settings"),
    ("app.command_palette", "Commands"),
]


class View(Widget):
    """What a tab shows, or a page that was opened from one. Its keys run its `action_` methods."""

    KEYS: ClassVar[KeyTable] = {}
    NOTES: ClassVar[dict[str, dict[str, str]]] = {}
    """For its help: some more panels, each of terms and what they mean."""
    IS_PASSING = False
    """Whether choosing another tab closes it."""
    HOLDS_WORK = False
    """Whether it stays open when its own tab is chosen again."""

    def __init__(self) -> None:
        super().__init__()
        self.opened_from: str | None = None
        """The tab that closing it leads to. None for a tab's own view, which cannot be closed."""
        self.remark = ""
        """What was said last, for `redraw` to show."""

    @property
    def shell(self) -> Shell:
        return cast(Shell, self.app)

    @property
    def look(self) -> Look:
        return self.shell.look

    @cached_property
    def keys(self) -> list[Key]:
        return self.shell.keyboard.resolve(key for keys in self.KEYS.values() for key in keys)

    @property
    def pattern(self) -> Pattern | None:
        """The one that it names just now."""
        return None

    @property
    def topic(self) -> Topic | None:
        """What it offers to drill just now."""
        return None

    def key_for(self, action: str) -> str:
        return next((key.shown for key in self.keys if key.action == action and key.keys), "")

    def offer(self, *offers: Offer, width: int = 0) -> Text:
        """Keys with their words, which can be clicked too. Each key is padded to `width`."""
        links = []
        for action, words in offers:
            key = self.key_for(action).ljust(width)
            links.append(link(Text.assemble((key, self.look.accent), " ", (words, self.look.faint)), action))
        return Text("   ").join(links)

    def footer(self) -> list[Offer]:
        return []

    def why_not(self, action: str) -> str:
        """What to say if the action cannot be done now."""
        return ""

    def redraw(self) -> None:
        """Show again whatever depends on the window, the look or the settings."""

    def say(self, text: str) -> None:
        self.remark = text
        self.redraw()

    def arrive(self) -> None:
        """Its tab has been chosen, or what covered it has closed."""

    def enter(self) -> None:
        """It gets the keys from now on."""

    def leave(self) -> None:
        """The keys go elsewhere."""

    def look_away(self) -> None:
        """The player has left the window, or suspended the program."""

    def back(self) -> bool:
        """Close whatever is open within it. Returns whether there was anything."""
        return False

    def paste(self, text: str) -> None:
        """Take text from the terminal's clipboard."""

    def action_close(self) -> None:
        self.shell.close(self)

    def take_key(self, event: events.Key) -> bool:
        """Returns whether it has used the key, ahead of its table."""
        return False

    def take_mouse(self, event: events.MouseEvent) -> bool:
        """Returns whether it has used the event, which else goes to the widget under the pointer."""
        return False


class _MainScreen(Screen[None]):
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (70, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-tiny"), (LEAST_HEIGHT_FOR_BARS, "-tall")]  # noqa: RUF012

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self.footer_keys: list[Binding] = []

    def compose(self) -> ComposeResult:
        yield self._shell.view

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """What Textual's footer lists."""
        return {binding.key: ActiveBinding(self, binding, enabled=True) for binding in self.footer_keys}

    def on_resize(self) -> None:
        self._shell.view.redraw()
        self._shell.update_bars()

    def on_screen_suspend(self) -> None:
        self._shell.view.leave()

    def on_screen_resume(self) -> None:
        if self.is_active and not self._shell.is_at_the_tabs:
            self._shell.view.enter()


class Shell(App[None]):
    """Each tab has a stack of views. A tab's code is loaded when it is first opened.

    Keys and clicks act as they are received, not from a widget's queue, so they stay in order.
    """

    CSS = """
    Screen { background: $mine-page; color: $mine-ink; overflow: hidden hidden; layers: views bars; }
    View { height: 1fr; margin: 1 0; overflow: hidden hidden; }
    .-tiny View { margin: 0; }
    BoardView > Lines { position: absolute; }
    """
    ALLOW_SELECT = ENABLE_COMMAND_PALETTE = False

    def __init__(self, store: Store, settings: Settings, colours: Colours, glyphs: Glyphs, tab: str) -> None:
        self.store, self.settings = store, settings
        self.colours = colours
        self.glyphs = glyphs
        """The most that the terminal is known to show. The settings may override it."""
        self.look = self._chosen_look()
        self.keyboard = Keyboard(settings["keys"])
        self.tab = tab
        self.is_at_the_tabs = False
        self.stacks: dict[str, list[View]] = {name: [] for name in TABS}
        self._tab_bar: TabBar | None = None
        self._bars_show: object = None
        self._mounting: list[Awaitable[object]] = []
        self._last_press: events.MouseEvent | None = None
        self._opening_press: events.MouseEvent | None = None
        super().__init__(ansi_color=True)  # The look has already chosen colours that the terminal has.
        self.animation_level = "none"
        if tab != "Play":
            self.stylesheet.read(_STYLESHEET)
        self.main_screen = _MainScreen(self)

    def view_of(self, tab: str) -> View:
        """Make the tab's own view."""
        raise NotImplementedError

    def first_view(self) -> View:
        raise NotImplementedError

    def play(self, session: Session, remark: str = "") -> None:
        """Go to the Play tab, with this game."""
        raise NotImplementedError

    def resume(self, record: Record) -> None:
        """Go to the Play tab, with this unfinished game."""
        raise NotImplementedError

    def let_go_of(self, game_ids: Collection[int]) -> None:
        """These games are about to be deleted. If one is on the Play tab, a fresh board takes its place."""
        raise NotImplementedError

    def analyse(self, excerpt: Excerpt, remark: str = "") -> None:
        """Open a copy of a position on the Analyse tab."""
        raise NotImplementedError

    def on_app_blur(self) -> None:
        self.view.look_away()

    def get_default_screen(self) -> Screen[Any]:
        self.stacks[self.tab].append(self.first_view())
        return self.main_screen

    async def on_ready(self) -> None:
        """The bars and most styles come a moment after the first frame, which they would delay."""
        from textual.widgets import Footer

        from minewise.screen.widgets.bars import TabBar

        self.stylesheet.read(_STYLESHEET)
        self.stylesheet.update(self.main_screen)
        bar = TabBar(self.tab)
        await self.main_screen.mount(bar, Footer(show_command_palette=False))
        self._tab_bar = bar
        self.update_bars()

    # Looks.

    def _chosen_look(self) -> Look:
        wanted = {"rich": Glyphs.RICH, "plain": Glyphs.PLAIN}.get(self.settings["glyphs"], self.glyphs)
        is_too_much = wanted is Glyphs.PLAIN and self.glyphs is Glyphs.ASCII
        return Look(self.settings["theme"], self.colours, self.glyphs if is_too_much else wanted)

    def get_css_variables(self) -> dict[str, str]:
        return super().get_css_variables() | self.look.css_variables

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *([self.look] if self.look.enabled else [])]

    def change_settings(self, **entries: object) -> None:
        """Save them, and show them at once, with whatever the player has changed in the file meanwhile."""
        if entries:
            self.settings.change(**entries)
        self.keyboard, look = Keyboard(self.settings["keys"]), self._chosen_look()
        for view in self.main_screen.query(View):
            vars(view).pop("keys", None)
        if (look.theme, look.glyphs) != (self.look.theme, self.look.glyphs):
            self.look = look
            self.refresh_css(animate=False)
            for widget in self.screen.walk_children(Widget):
                widget.refresh()
        self.view.redraw()
        self.update_bars()

    def update_bars(self) -> None:
        view, is_at_the_tabs = self.view, self.is_at_the_tabs
        offers = _OFFERS_AT_THE_TABS if is_at_the_tabs else view.footer()
        state = view, is_at_the_tabs, offers, self.size.width, self.look, self.keyboard
        if self._tab_bar is None or state == self._bars_show:
            return
        from minewise.screen.widgets.bars import footer_bindings

        self._bars_show, back = state, "Game" if is_at_the_tabs else "Back" if view.opened_from else "Tabs"
        corner = [("app.settings", "Settings")] if self.size.width >= _LEAST_WIDTH_FOR_SETTINGS else []
        if "app.back" not in dict(offers) and self.size.width >= _LEAST_WIDTH_FOR_BACK:
            corner.append(("app.back", back))
        self._tab_bar.show(self.tab, view.offer(*corner), is_choosing=is_at_the_tabs)
        listed = footer_bindings(offers, self._keys, self.size.width)
        if listed != self.main_screen.footer_keys:
            self.main_screen.footer_keys = listed
            self.main_screen.refresh_bindings()

    # Finding the way.

    @property
    def view(self) -> View:
        return self.stacks[self.tab][-1]

    def open(self, view: View, tab: str | None = None) -> None:
        """Show a view on top of this tab, or in place of what was open on another. Closing leads back."""
        before, view.opened_from, stack = self.view, self.tab, self.stacks[tab or self.tab]
        while tab not in (None, self.tab) and stack and stack[-1].opened_from:
            self._mounting.append(stack.pop().remove())
        self._add(view, stack)
        self._switch(before, tab or self.tab)

    def close(self, view: View) -> None:
        if view is self.view and view.opened_from:
            self.stacks[self.tab].pop()
            self._switch(view, view.opened_from)
            self._mounting.append(view.remove())

    def replace(self, view: View) -> None:
        """Show a view in place of the one that is open. Closing it leads where that would have."""
        before = self.stacks[self.tab].pop()
        view.opened_from = before.opened_from
        self._add(view, self.stacks[self.tab])
        self._switch(before, self.tab)
        self._mounting.append(before.remove())

    def go_to(self, tab: str) -> None:
        self._switch(self.view, tab)

    def _add(self, view: View, stack: list[View]) -> None:
        stack.append(view)
        self._mounting.append(self.main_screen.mount(view))

    def _switch(self, before: View, tab: str, *, at_the_tabs: bool = False) -> None:
        before.leave()
        if not self.stacks[tab]:
            self._add(self.view_of(tab), self.stacks[tab])
        self.tab, self.is_at_the_tabs, self._opening_press = tab, at_the_tabs, self._last_press
        if (view := self.view) is not before:
            before.display, view.display = False, True
            view.arrive()
        if not at_the_tabs:
            view.enter()
        view.redraw()
        self.update_bars()

    async def action_back(self) -> None:
        if self.is_at_the_tabs:
            self.go_to("Play")
        elif self.view.back():
            pass
        elif self.view.opened_from:
            self.close(self.view)
        else:
            self._switch(self.view, self.tab, at_the_tabs=True)

    def action_tab(self, tab: str, *, at_the_tabs: bool = False) -> None:
        before, is_again = self.view, tab == self.tab
        for name in (self.tab, tab):
            stack = self.stacks[name]
            closable = list(takewhile(lambda view: view.opened_from and not view.HOLDS_WORK, reversed(stack)))
            # What another tab has opened here, as a game does its review, must not pass for this tab.
            while any(is_again or view.IS_PASSING or view.opened_from != name for view in closable):
                stack.pop()
                self._mounting.append(closable.pop(0).remove())
        self._switch(before, tab, at_the_tabs=at_the_tabs)

    def action_toggle_tab(self, tab: str) -> None:
        self.action_tab("Play" if self.tab == tab else tab)

    def action_step_tab(self, step: int) -> None:
        self.action_tab(TABS[(TABS.index(self.tab) + step) % len(TABS)], at_the_tabs=True)

    def action_enter(self) -> None:
        self.go_to(self.tab)

    # Keys and clicks.

    @property
    def _keys(self) -> list[Key]:
        return self.keyboard.resolve(_AT_THE_TABS) if self.is_at_the_tabs else self.view.keys

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            while self._mounting:
                await self._mounting.pop(0)
            if self._is_second_click(event) or (self.screen is self.main_screen and await self._take(event)):
                return
        await super().on_event(event)

    def _is_second_click(self, event: events.Event) -> bool:
        """The rest of a double click must not land on the view that its first click has opened."""
        if isinstance(event, events.Key):
            self._last_press = self._opening_press = None
        if not isinstance(event, events.MouseDown):
            return False
        first = self._opening_press
        if first and first.offset == event.offset and event.time - first.time < _DOUBLE_CLICK_SECONDS:
            self._mouse_down_widget = None
            return True
        self._last_press = event
        return False

    async def _take(self, event: events.Event) -> bool:
        if isinstance(event, events.Key | events.MouseDown):
            self.app_focus = True
        if isinstance(event, events.Key):
            return await self._press(event)
        if isinstance(event, events.Paste):
            self.view.paste(event.text)
            return True
        if not isinstance(event, events.MouseEvent):
            return False
        if not self.is_at_the_tabs:
            return self.view.take_mouse(event)
        if isinstance(event, events.MouseDown) and self.view.region.contains_point(event.screen_offset):
            self._mouse_down_widget = None  # The click that comes back from the tabs does nothing else.
            self.go_to(self.tab)
            return True
        return False

    async def _press(self, event: events.Key) -> bool:
        if event.key in _FOR_THE_TERMINAL:
            return False
        if self.view.take_key(event):
            return True
        keys = self._keys
        for name in (event.key, event.key.lower()):  # Letters work with Caps Lock too.
            if key := next((key for key in keys if name in key.keys.split()), None):
                await self.action_perform(key.action)
                return True
        is_named = "+" in event.key or not event.is_printable
        name = shown(event.key) if is_named else quoted(event.character or "")
        layout = "" if (event.character or "").isascii() else " Is the keyboard on another layout?"
        self.view.say(f"{name} does nothing here.{layout} {self.view.key_for('app.help')} lists the keys.")
        return event.key != "ctrl+q"  # Which is Textual's way out.

    async def action_perform(self, action: str) -> None:
        """Do what a key with that action does."""
        if self.is_at_the_tabs and not action.startswith("app."):
            self.go_to(self.tab)
        if reason := self.view.why_not(action):
            self.view.say(reason)
        else:
            await self.run_action(action, self.view)

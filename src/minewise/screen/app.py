"""The application: which view each tab has, and the commands that work anywhere."""

from __future__ import annotations

from collections.abc import Callable, Collection
from importlib import import_module
from typing import TYPE_CHECKING

from minewise.screen.looks.look import Colours, Glyphs
from minewise.screen.shell import Shell, View
from minewise.session.session import Session
from minewise.session.setup import Setup
from minewise.settings import THEMES, Settings
from minewise.store.records import FULL_SCREEN, Record
from minewise.store.store import Store

if TYPE_CHECKING:
    from minewise.rules.excerpt import Excerpt

_LOCK_PATIENCE = 0.1
_VIEWS = {
    "Learn": "learn.LearnView",
    "Puzzles": "puzzles.PuzzlesView",
    "Games": "games.view.GamesView",
    "Progress": "progress.view.ProgressView",
    "Analyse": "editor.view.EditorView",
}


class MinewiseApp(Shell):
    """It opens at `tab`, with the view that `first` makes if there is one."""

    TITLE = "minewise"

    def __init__(
        self,
        store: Store,
        settings: Settings,
        colours: Colours = Colours.ANY,
        glyphs: Glyphs = Glyphs.RICH,
        *,
        session: Session | None = None,
        tab: str = "Play",
        first: Callable[[], View] | None = None,
    ) -> None:
        super().__init__(store, settings, colours, glyphs, tab)
        store.patience = _LOCK_PATIENCE
        self.session = session
        """The game of the Play tab. Unless one is given, it is taken up when that tab is first opened."""
        self._first = first

    def view_of(self, tab: str) -> View:
        if tab != "Play":
            module, _, name = _VIEWS[tab].rpartition(".")
            view: View = getattr(import_module(f"minewise.screen.views.{module}"), name)()
            return view
        from minewise.screen.views.play.view import PlayView

        setup = Setup.last(self.settings)
        self.session = self.session or Session.last_or_new(setup, FULL_SCREEN, self.store)
        return PlayView(self.session)

    def first_view(self) -> View:
        view = self._first() if self._first else self.view_of(self.tab)
        view.opened_from = self.tab if self._first and self.tab != "Analyse" else None
        return view

    def on_mount(self) -> None:
        self.view.arrive()
        ignored = "; ".join(self.keyboard.faults[:3])
        told = self.settings.notice, ignored and f"Some keys in the settings are ignored: {ignored}."
        if any(told):
            self.view.say(" ".join(filter(None, told)))

    def play(self, session: Session, remark: str = "") -> None:
        from minewise.screen.views.play.view import PlayView

        if self.session and self.session is not session:
            self.session.pause()
        self.session = session
        while (stack := self.stacks["Play"])[1:]:
            self.go_to("Play")
            self.close(stack[-1])
        if stack and isinstance(view := stack[0], PlayView):
            view.take(session)
        self.go_to("Play")
        if remark:
            self.view.say(remark)

    def resume(self, record: Record) -> None:
        if self.session and self.session.record.id == record.id and self.session.is_under_way:
            self.go_to("Play")
        else:
            self.play(Session.resume(record, FULL_SCREEN, self.store))

    def let_go_of(self, game_ids: Collection[int]) -> None:
        if self.session and self.session.record.id in game_ids:
            tab, setup = self.tab, Setup.last(self.settings)
            self.play(Session.start(setup, FULL_SCREEN, self.store))
            self.go_to(tab)

    def analyse(self, excerpt: Excerpt, remark: str = "") -> None:
        from minewise.screen.views.editor.view import EditorView

        self.open(EditorView(excerpt, remark), "Analyse")

    def action_toggle_tab(self, tab: str) -> None:
        if tab == "Learn" and (pattern := self.view.pattern):
            from minewise.screen.views.patterns import PatternsView

            self.open(PatternsView(pattern), tab)
        else:
            super().action_toggle_tab(tab)

    def action_practise(self) -> None:
        from minewise.screen.views.round import start_drilling, start_mixed_round

        if topic := self.view.topic:
            start_drilling(self, topic)
        else:
            start_mixed_round(self)

    def action_command_palette(self) -> None:
        from minewise.screen.views.choosing import Commands

        async def run(place: int | None) -> None:
            if place is not None:
                self.go_to(self.tab)
                await self.action_perform(keys[place].action)

        keys = [key for key in self.view.keys if key.title and key.action != "app.command_palette"]
        self.push_screen(Commands(keys), run)

    def action_theme(self) -> None:
        theme = THEMES[(THEMES.index(self.look.theme) + 1) % len(THEMES)]
        self.change_settings(theme=theme)
        self.view.say(f"The theme is {theme}.")

    def action_help(self) -> None:
        from minewise.screen.views.text_views import HelpView

        if isinstance(self.view, HelpView):
            self.close(self.view)
        else:
            self.open(HelpView(self.view))

    def action_settings(self) -> None:
        from minewise.screen.views.settings import SettingsView

        if isinstance(self.view, SettingsView):
            self.close(self.view)
        else:
            self.open(SettingsView())

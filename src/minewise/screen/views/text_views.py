"""Views that are mostly words: a page to read, and a list beside what its chosen row is about."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from minewise.presentation import clipboard
from minewise.screen.keys import ANYWHERE, Key, KeyTable, Offer, shown
from minewise.screen.shell import View
from minewise.screen.widgets.choices import Choices
from minewise.screen.widgets.lines import link
from minewise.screen.widgets.panels import GAP, Panel, Panels, Row

CHOOSING = [
    Key("down s j", "step(1)", "Down", "down"),
    Key("up w k", "step(-1)", "Up", "up"),
    Key("pagedown", "step(15)"),
    Key("pageup", "step(-15)"),
    Key("end", "step(1_000_000)"),
    Key("home", "step(-1_000_000)"),
]
_CLOSE = Key("q enter space g", "close")
_KEY_WIDTH = 10


class PageView(View):
    KEYS: ClassVar[KeyTable] = {"Reading": [*CHOOSING, Key("full_stop", "page"), _CLOSE]}

    def __init__(self, *, in_columns: bool = False) -> None:
        super().__init__()
        self.panels = Panels(in_columns=in_columns)
        self.panels.more_key = "."

    def compose(self) -> ComposeResult:
        self.redraw()
        yield self.panels

    def contents(self) -> list[Panel]:
        raise NotImplementedError

    def redraw(self) -> None:
        self.panels.show(self.contents())

    def footer(self) -> list[Offer]:
        return [("step(1)", "Down"), ("step(-1)", "Up"), ("app.back", "Close")]

    def action_step(self, lines: int) -> None:
        self.panels.scroll_lines(lines)

    def action_page(self) -> None:
        self.panels.turn_page()


class HelpView(PageView):
    """The keys of the view that it was opened from, by task, and that view's notes."""

    IS_PASSING = True

    def __init__(self, about: View) -> None:
        super().__init__(in_columns=True)
        self._about = about

    def contents(self) -> list[Panel]:
        notes = [self._notes(title, terms) for title, terms in self._about.NOTES.items()]
        tasks = [
            self._keys_for(title, keys) for title, keys in {**self._about.KEYS, "Anywhere": ANYWHERE}.items()
        ]
        return [*notes[:1], *(panel for panel in tasks if panel.rows), *notes[1:]]

    def action_do(self, action: str) -> None:
        """What a key that it lists would do."""
        self.action_close()
        if action not in ("app.back", "app.help"):
            # From the application's queue: a dialog answers whoever opened it, and this page is gone by then.
            self.app.call_later(self.shell.action_perform, action)

    def _keys_for(self, title: str, keys: Sequence[Key]) -> Panel:
        actions, rows = {key.action for key in keys if key.title}, []
        for key in self._about.keys:
            if key.action in actions and key.title and key.keys and not key.action.startswith("app.tab("):
                others = " ".join(map(shown, key.keys.split()[1:3]))
                lead = Text(f"{key.shown:{_KEY_WIDTH - 3}} ", self.look.accent)
                words, lead = (link(part, f"do({key.action!r})") for part in (Text(key.title), lead))
                rows.append(Row(words, lead, Text(others and f" {others}", self.look.faint)))
        if keys is ANYWHERE and self._about.key_for("app.tab('Play')") == "1":
            lead = Text(f"{'1 to 6':{_KEY_WIDTH - 3}} ", self.look.accent)
            rows.insert(1, Row(Text("Go to that tab"), lead))
        return Panel(title, rows)

    def _notes(self, title: str, terms: dict[str, str]) -> Panel:
        width = max(map(len, terms))
        leads = {term: Text(f"{term:{width}} " if term else "", self.look.accent) for term in terms}
        return Panel(title, [Row(Text(words), leads[term]) for term, words in terms.items()])


class CodeView(PageView):
    def __init__(self, code: str) -> None:
        super().__init__()
        self._code = code
        self.app.copy_to_clipboard(code)  # The terminal may or may not act on this, and never says.
        unsure = "Sent to the terminal's clipboard. Not every terminal allows that."
        self._told = "Copied." if clipboard.copy(code) else unsure
        self.panels.has_boxes = False  # A border would be selected with the code.

    def contents(self) -> list[Panel]:
        advice = "To copy it by hand, hold Shift while you select it. Line breaks in a code do no harm."
        rows = [Row(Text(self._told)), Row(Text()), Row(Text(self._code, self.look.strong)), Row(Text())]
        return [Panel("Share code", [*rows, Row(Text(advice, self.look.faint))])]


class ListAndDetail(View):
    """A subclass gives the rows and the detail, and acts on the chosen row in `action_choose`."""

    TITLE: ClassVar[str]
    ROW_WIDTH = 34

    def __init__(self) -> None:
        super().__init__()
        self.list, self.panels = Choices(classes="panel"), Panels()
        self.list.border_title = self.TITLE
        self.place = 0

    def compose(self) -> ComposeResult:
        yield from (self.list, self.panels)

    def on_mount(self) -> None:
        self.redraw()

    def rows(self) -> list[Text | str]:
        """A plain string is a heading."""
        raise NotImplementedError

    def detail(self) -> list[Panel]:
        raise NotImplementedError

    def action_choose(self) -> None:
        raise NotImplementedError

    def row(self, left: Text | str, right: Text | str) -> Text:
        return Text.assemble(left, " " * max(self.ROW_WIDTH - len(left) - len(right), 1), right)

    def redraw(self) -> None:
        if not self.list.is_mounted:
            return
        options = [Option(row, disabled=isinstance(row, str)) for row in self.rows()]
        if [each.prompt for each in options] != [each.prompt for each in self.list.options]:
            self.list.set_options(options)
        self.list.highlighted = self.place
        fits = len(options) + 2 < self.app.size.height - 2
        self.list.border_subtitle = "" if fits else "↑↓ for more"
        panels = self.detail()
        if self.remark:
            note = Row(Text(self.remark, self.look.warning))
            panels[0] = panels[0]._replace(rows=[note, GAP, *panels[0].rows])
        self.panels.show(panels)
        self.shell.update_bars()

    def action_page(self) -> None:
        self.panels.turn_page()

    def action_step(self, rows: int) -> None:
        places = [at for at, row in enumerate(self.rows()) if not isinstance(row, str)]
        self.place = places[min(max(places.index(self.place) + rows, 0), len(places) - 1)]
        self.say("")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.place, self.remark = event.option_index, ""
        self.app.call_later(self._choose_if_on_view)

    def _choose_if_on_view(self) -> None:
        if self.shell.view is self:
            self.redraw()
            self.action_choose()

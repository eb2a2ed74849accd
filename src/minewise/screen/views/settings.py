"""The settings page."""

from typing import ClassVar, NamedTuple

from rich.text import Text
from textual import events

from minewise.screen.keys import REBINDABLE, Key, Keyboard, KeyTable, Offer, shown
from minewise.screen.looks.tiles import LARGE, Face, tiles_as_text
from minewise.screen.views.text_views import CHOOSING, ListAndDetail
from minewise.screen.widgets.panels import GAP, Panel, Row
from minewise.settings import GLYPHS, THEMES

_SAMPLE = ("0012FH", "112H?H", "F3HHHH")


class _Setting(NamedTuple):
    name: str
    title: str
    choices: dict[object, str]
    about: str


_ON_OFF: dict[object, str] = {False: "off", True: "on"}
_SETTINGS = [
    _Setting("theme", "Theme", {theme: theme for theme in THEMES}, "The colours of every screen."),
    _Setting(
        "cell_size",
        "Cell size",
        {None: "fit the window", 1: "small", 2: "medium", 3: "large", 4: "very large"},
        "A board that is too large for the window scrolls.",
    ),
    _Setting(
        "glyphs",
        "Glyphs",
        {glyphs: glyphs for glyphs in GLYPHS},
        "Choose plain if boards and boxes come out crooked. With auto, minewise asks the terminal.",
    ),
    _Setting(
        "question_marks",
        "Question marks",
        _ON_OFF,
        "Flag a cell twice to mark it with a ?, which is only a note to yourself.",
    ),
    _Setting(
        "flag_by_number",
        "Flag by number",
        _ON_OFF,
        "A click on a number flags its covered neighbours, if all must be mines. Each counts as a click.",
    ),
    _Setting("mouse", "Mouse", _ON_OFF, "With it off, the terminal keeps the mouse, so you can select text."),
]
_FIRST_KEY = len(_SETTINGS) + 2


class SettingsView(ListAndDetail):
    TITLE = "Settings"
    IS_PASSING = True
    KEYS: ClassVar[KeyTable] = {
        "Settings": [
            Key("enter space", "choose", "Change it"),
            Key("right", "cycle(1)"),
            Key("left", "cycle(-1)"),
            Key("backspace delete", "reset", "Back to the usual key"),
            *CHOOSING,
        ]
    }

    def __init__(self) -> None:
        super().__init__()
        self._is_listening = False

    @property
    def _key(self) -> Key | None:
        """That of the chosen row, if it is one of the keys."""
        return list(REBINDABLE.values())[self.place - _FIRST_KEY] if self.place >= _FIRST_KEY else None

    def _bound(self) -> dict[str, Key]:
        return {key.name: key for key in self.shell.keyboard.resolve(REBINDABLE.values())}

    def rows(self) -> list[Text | str]:
        def row(title: str, value: object) -> Text:
            return self.row(title, Text(str(value), self.look.accent))

        settings, bound = self.shell.settings, self._bound()
        values = [row(it.title, it.choices.get(settings[it.name], settings[it.name])) for it in _SETTINGS]
        keys = [row(key.title, bound[name].shown or "none") for name, key in REBINDABLE.items()]
        return [*values, "", "Keys", *keys]

    def detail(self) -> list[Panel]:
        rows = []
        if not self.shell.settings.is_saved:
            rows += [Row(Text(f"Changes are not being saved. {self.shell.settings.notice}")), GAP]
        if (key := self._key) is None:
            setting = _SETTINGS[self.place]
            rows += [Row(Text(setting.about)), GAP, Row(self.offer(("choose", "Change")))]
            return [Panel(setting.title, rows), Panel("Preview", self._preview(), is_spare=True)]
        if self._is_listening:
            words = "Press the new key, or Esc to keep the old one."
            return [Panel(key.title, [Row(Text(words, self.look.accent))])]
        keys = "  ".join(map(shown, self._bound()[key.name].keys.split())) or "none"
        rows += [Row(Text(keys, self.look.strong), Text("Now: ", self.look.faint)), GAP]
        return [Panel(key.title, [*rows, Row(self.offer(("choose", "Change"), ("reset", "Usual key")))])]

    def _preview(self) -> list[Row]:
        scale = min(self.shell.settings["cell_size"] or 2, LARGE)
        sample = [row if self.shell.settings["question_marks"] else row.replace("?", "H") for row in _SAMPLE]
        faces = [list(map(Face, row[: 16 // scale])) for row in sample]
        return list(map(Row, tiles_as_text(self.look, faces, scale)))

    def footer(self) -> list[Offer]:
        return [("choose", "Change"), ("step(1)", "Down"), ("step(-1)", "Up"), ("app.back", "Close")]

    def action_choose(self) -> None:
        self._is_listening = self._key is not None
        self.action_cycle(1)
        self.redraw()

    def action_cycle(self, step: int) -> None:
        if self._key is None:
            name, _, choices, _ = _SETTINGS[self.place]
            values, now = list(choices), self.shell.settings[name]
            after = values[(values.index(now) + step) % len(values)] if now in values else values[0]
            self.shell.change_settings(**{name: after})

    def action_reset(self) -> None:
        if key := self._key:
            self._bind({name: keys for name, keys in self.shell.settings["keys"].items() if name != key.name})

    def leave(self) -> None:
        self._is_listening = False

    def take_key(self, event: events.Key) -> bool:
        if not (self._is_listening and (key := self._key)):
            return False
        self._is_listening = False
        if event.key != "escape":
            pressed = event.character if event.is_printable and event.character else event.key
            others = {name: keys for name, keys in self.shell.settings["keys"].items() if name != key.name}
            self._bind(others | {key.name: pressed})
        self.redraw()
        return True

    def _bind(self, keys: dict[str, object]) -> None:
        if faults := [fault for fault in Keyboard(keys).faults if fault not in self.shell.keyboard.faults]:
            self.say(f"That key cannot be used: {faults[0]}.")
        else:
            self.remark = ""
            self.shell.change_settings(keys=keys)

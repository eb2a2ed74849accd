"""Keys: the tables that the views share, and the player's own bindings.

One table per view decides what a key does, and what the footer, the help and the command palette say.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from textual.binding import Binding
from textual.keys import Keys, format_key

from minewise.words import quoted

TABS = ("Play", "Learn", "Puzzles", "Games", "Progress", "Analyse")

_SHOWN = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "Esc", "backspace": "Bksp"}
_SHOWN |= {"pageup": "PgUp", "pagedown": "PgDn", "delete": "Del"}
_NAMED = {str(name.value) for name in Keys if "<" not in name.value} - {"ctrl+c", "ctrl+z"}
_DISPENSABLE = ("fresh", "undo")
"""These may lose all their keys to another action, since released settings may bind `u` or F2."""


class Key(NamedTuple):
    keys: str
    """By Textual's names, with spaces between."""
    action: str
    title: str = ""
    """For the help and the palette. A key without one is left out of both."""
    name: str = ""
    """For the settings. A key without one cannot be rebound."""

    @property
    def first(self) -> str:
        return self.keys.partition(" ")[0]

    @property
    def shown(self) -> str:
        return shown(self.first)


Offer = tuple[str, str]
"""An action, and what the footer or a panel calls it."""
MOVES = [("reveal", "Reveal"), ("flag", "Flag")]
COACHING = [("hint", "Hint"), ("why", "Why this cell"), ("odds", "Odds")]

KeyTable = Mapping[str, list[Key]]
"""By task."""

MOVING = [
    Key("up w k", "move(-1, 0)", "Move up", "up"),
    Key("down s j", "move(1, 0)", "Move down", "down"),
    Key("left a h", "move(0, -1)", "Move left", "left"),
    Key("right d l", "move(0, 1)", "Move right", "right"),
    Key("pageup W K shift+up", "move(-255, 0)", "To the top edge", "top"),
    Key("pagedown S J shift+down", "move(255, 0)", "To the bottom edge", "bottom"),
    Key("home A H shift+left", "move(0, -255)", "To the left edge", "leftmost"),
    Key("end D L shift+right", "move(0, 255)", "To the right edge", "rightmost"),
    Key("tab", "jump(1)", "Next cell beside a number", "next"),
    Key("shift+tab", "jump(-1)", "Previous one", "previous"),
]
REVEAL = Key("space e enter", "reveal", "Reveal, or chord", "reveal")
FLAG = Key("f", "flag", "Flag, or unflag", "flag")
HINT = Key("i", "hint", "Hint; again for more", "hint")
ODDS = Key("o", "odds", "Show or hide the odds", "chances")
ANALYSE = Key("slash f3", "analyse", "Analyse this position", "analyse")
CELL_SIZE = Key("z", "cell_size", "Change the cell size", "size")
PROOF = [
    Key("full_stop", "turn(1)", "Next step of a proof", "on"),
    Key("comma", "turn(-1)", "Previous step", "back"),
    Key("y", "why", "Why this cell; again for every step", "why"),
]

PLAYING: KeyTable = {
    "Playing": [
        REVEAL,
        FLAG,
        Key("m", "flag_mode", "Flag with the left button", "flag-mode"),
        Key("p", "pause", "Pause", "pause"),
        Key("n", "new_game", "New game", "new"),
        Key("f2", "fresh", "Fresh board at once", "fresh"),
        Key("u backspace", "undo", "Undo a loss, or a deal", "undo"),
        CELL_SIZE,
    ],
    "When you are stuck": [HINT, *PROOF, ODDS, ANALYSE],
    "After the game": [
        Key("v", "review", "Review it", "review"),
        Key("r", "retry", "Try its board again", "retry"),
        Key("c", "copy", "Copy its share code", "copy"),
    ],
    "Moving": MOVING,
}

ANYWHERE = [
    Key("escape", "app.back", "Back, or to the tabs", "cancel"),
    *(Key(str(number), f"app.tab('{tab}')", f"Go to {tab}") for number, tab in enumerate(TABS, 1)),
    Key("b", "app.toggle_tab('Learn')", "Take the course", "learn"),
    Key("x", "app.practise", "Solve some puzzles", "practice"),
    Key("g", "app.toggle_tab('Progress')", "See your statistics", "statistics"),
    Key("f4", "app.settings", "Settings"),
    Key("t", "app.theme", "Next theme", "theme"),
    Key("ctrl+p", "app.command_palette", "Find any command"),
    Key("question_mark f1", "app.help", "Help", "help"),
    Key("q", "app.quit", "Quit; the game is kept", "quit"),
]

REBINDABLE = {key.name: key for keys in (*PLAYING.values(), ANYWHERE) for key in keys if key.name}


def shown(key: str) -> str:
    if len(character := format_key(key)) == 1 and character.isascii() and character.strip():
        return character
    return "-".join(_SHOWN.get(part) or part.title() for part in key.split("+"))


class Keyboard:
    """`wanted` is the player's "keys" setting."""

    def __init__(self, wanted: Mapping[str, object]) -> None:
        self.own: dict[str, list[str]] = {}
        self.faults: list[str] = []
        """Why each binding that is ignored had to be."""
        for name, value in wanted.items():
            try:
                self.own[name] = self._checked(name, value)
            except ValueError as error:
                self.faults.append(str(error))
        while stranded := self._stranded():
            thief = next(name for name, keys in self.own.items() if stranded.first in keys)
            self.faults.append(f"{thief} would leave {stranded.name} with no key")
            del self.own[thief]

    def resolve(self, table: Iterable[Key]) -> list[Key]:
        """A view's keys, and those that work anywhere, as they are bound now.

        The view's fixed keys come first, then the player's own, then the view's usual ones, then the rest.
        """
        rows = list(table)
        taken = {key for row in rows if not row.name for key in row.keys.split()}
        names, fixed = {row.name for row in rows if row.name}, len(rows)
        rows += [row for row in ANYWHERE if row.name not in names]
        own = {row.name: [key for key in self.own.get(row.name, ()) if key not in taken] for row in rows}
        taken.update(*own.values())
        for place, row in enumerate(rows):
            if row.name or place >= fixed:
                keys = own[row.name] or [key for key in row.keys.split() if key not in taken]
                rows[place] = row._replace(keys=" ".join(keys))
                taken.update(keys)
        return rows

    def _stranded(self) -> Key | None:
        taken = {key for keys in self.own.values() for key in keys}
        needed = (row for name, row in REBINDABLE.items() if name not in (*self.own, *_DISPENSABLE))
        return next((row for row in needed if taken.issuperset(row.keys.split())), None)

    def _checked(self, name: str, value: object) -> list[str]:
        if name not in REBINDABLE:
            raise ValueError(f"there is no action {quoted(name)}")
        listed = [value] if isinstance(value, str) else value
        if not isinstance(listed, list) or not listed or not all(isinstance(key, str) for key in listed):
            raise ValueError(f"{name} takes a key, or a list of keys")
        keys = []
        for key in listed:
            if len(key) == 1 and key.isprintable():
                key = {",": "comma", " ": "space"}.get(key) or next(
                    iter(Binding.make_bindings([(key, "")]))
                ).key
            elif (key := key.lower()) not in _NAMED:
                raise ValueError(f"{quoted(key)} is no key that {name} can have")
            if rival := next((other for other, theirs in self.own.items() if key in theirs), None):
                raise ValueError(f"{name} has a key of {rival}")
            keys.append(key)
        return keys

"""The settings file. It is the player's too, so a change touches only its own entries."""

import json
import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from minewise.dealing.deals import DEALS, Deal, deal_named
from minewise.dealing.grades import Grade
from minewise.dealing.guesses import Guesses
from minewise.errors import MinewiseError
from minewise.rules.size import DEFAULT_SIZE, Size
from minewise.words import printable

SETTINGS_NAME = "settings.json"
THEMES = ("dark", "light", "colour-blind")
GLYPHS = ("auto", "rich", "plain")
_LONGEST = 100_000
_LARGEST_CELL = 20

Rule = tuple[Callable[[Any], bool], str]
"""Whether a value is good, and what a good one is."""


def _one_of(*choices: str | None) -> Rule:
    return choices.__contains__, f"one of {', '.join(map(json.dumps, choices))}"


def _is_a_cell_size(value: object) -> bool:
    return value is None or (type(value) is int and 1 <= value <= _LARGEST_CELL)


_WHOLE: Rule = (lambda value: type(value) is int), "a whole number"
_SWITCH: Rule = (lambda value: type(value) is bool), "true or false"
_ENTRIES: dict[str, tuple[object, Rule]] = {
    "rows": (DEFAULT_SIZE.rows, _WHOLE),
    "cols": (DEFAULT_SIZE.cols, _WHOLE),
    "mines": (DEFAULT_SIZE.mines, _WHOLE),
    "deal": (Deal.NO_GUESS, _one_of(*DEALS)),
    "logic": (None, _one_of(*Grade, None)),
    "guesses": (Guesses.LUCK, _one_of(*Guesses)),
    "theme": (THEMES[0], _one_of(*THEMES)),
    "cell_size": (None, (_is_a_cell_size, f"1 to {_LARGEST_CELL}, or null")),
    "glyphs": (GLYPHS[0], _one_of(*GLYPHS)),
    "question_marks": (False, _SWITCH),
    "flag_by_number": (False, _SWITCH),
    "mouse": (True, _SWITCH),
    "player": (None, (lambda value: isinstance(value, str | None), "a name in quotes, or null")),
    "keys": ({}, (lambda value: isinstance(value, dict), 'like {"flag": "e"}')),
    "lessons": ([], (lambda value: isinstance(value, list), "a list of names")),
}
"""Each with its default."""


class _UnreadableError(Exception):
    pass


class Settings:
    """The settings in `folder`. If not `writable`, changes last for this run alone."""

    def __init__(self, folder: Path, *, writable: bool = True) -> None:
        self._path = folder / SETTINGS_NAME
        self._writable = writable
        self._unsaved: dict[str, Any] = {}
        self._values = {name: default for name, (default, _) in _ENTRIES.items()}
        self.notice = ""
        """What was wrong with the file when it was opened."""
        try:
            faults = self._take(self._read())
        except _UnreadableError as error:
            self.notice = printable(f"Using the default settings until you mend {self._path}: {error}.")
        else:
            self.notice = printable(f"Ignored in {self._path}: {'; '.join(faults)}.") if faults else ""

    @property
    def is_saved(self) -> bool:
        """False while a change could not be written."""
        return not (self._writable and self._unsaved)

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    @property
    def size(self) -> Size:
        return Size(self["rows"], self["cols"], self["mines"])

    @property
    def deal(self) -> Deal:
        return deal_named(self["deal"], self["logic"])

    def remember_board(self, size: Size, deal: Deal, guesses: Guesses = Guesses.LUCK) -> None:
        if deal is not Deal.FIXED and (size, deal, guesses) != (self.size, self.deal, self["guesses"]):
            rules = {"deal": Deal.NO_GUESS if deal.grade else deal, "logic": deal.grade, "guesses": guesses}
            self.change(rows=size.rows, cols=size.cols, mines=size.mines, **rules)

    def remember_lesson(self, name: str) -> None:
        self.change(lessons=_joined(self["lessons"], [name]))

    def change(self, **entries: object) -> None:
        """The file is read again first, since the player or another terminal may have saved it meanwhile."""
        self._values |= entries
        self._unsaved |= entries
        if not self._writable:
            return
        with suppress(OSError, _UnreadableError):
            stored = self._read()
            changed = stored | self._unsaved
            if "lessons" in self._unsaved and isinstance(stored.get("lessons"), list):
                changed["lessons"] = _joined(stored["lessons"], changed["lessons"])
            self._write(changed)
            self._unsaved = {}
            self._take(changed)

    def _take(self, stored: Mapping[str, object]) -> list[str]:
        """Returns what is wrong with each entry that has to be ignored."""
        faults = []
        for name, (default, (is_good, wanted)) in _ENTRIES.items():
            value = stored.get(name, default)
            value = int(value) if isinstance(value, float) and value.is_integer() else value
            if not is_good(value):
                faults.append(f'"{name}" must be {wanted}')
            self._values[name] = value if is_good(value) else default
        for whole, parts in {"size": ("rows", "cols", "mines"), "deal": ("logic",)}.items():
            try:
                getattr(self, whole)
            except MinewiseError as error:
                faults.append(str(error))
                self._values |= {name: _ENTRIES[name][0] for name in parts}
        return faults

    def _read(self) -> dict[str, Any]:
        try:
            with self._path.open("rb") as file:
                data = file.read(_LONGEST + 1)
            if len(data) > _LONGEST:
                raise _UnreadableError(f"it is over {_LONGEST // 1000} kB")
            stored = json.loads(data) if data.strip() else {}
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise _UnreadableError(error.strerror) from None
        except json.JSONDecodeError as error:
            raise _UnreadableError(_where_and_why(error)) from None
        except UnicodeDecodeError as error:
            line = len(data[: error.start + 1].splitlines())
            raise _UnreadableError(f"line {line} is not {error.encoding.upper()} text") from None
        except (ValueError, RecursionError):
            raise _UnreadableError("a value in it is too long or too deeply nested") from None
        if not isinstance(stored, dict):
            raise _UnreadableError("it should start with { on line 1")
        return stored

    def _write(self, stored: Mapping[str, object]) -> None:
        path = Path(os.path.realpath(self._path))  # So that a link stays one.
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError
        draft = path.with_suffix(f".{os.getpid()}.tmp")
        try:
            draft.write_text(json.dumps(stored, indent=2) + "\n", "utf-8")
            if path.exists():
                draft.chmod(path.stat().st_mode)
            draft.replace(path)  # In one step, so that a crash leaves the old or the new.
        finally:
            draft.unlink(missing_ok=True)


def _joined(old: list[object], new: list[object]) -> list[object]:
    return [*old, *(each for each in new if each not in old)]


def _where_and_why(error: json.JSONDecodeError) -> str:
    # Before Python 3.13, a comma too many is blamed on the bracket after it, often a line further down.
    before = error.doc[: error.pos + 1].rstrip("]}").rstrip()
    if before.endswith(",") and re.match(r",\s*[]}]", error.doc[len(before) - 1 :]):
        return f"line {len(before.splitlines())} has a comma after the last entry"
    return f"line {error.lineno}, column {error.colno}: {error.msg.lower().removesuffix(' at')}"

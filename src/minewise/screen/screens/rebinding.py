"""The player's own keys, from the settings."""

from __future__ import annotations

from textual.binding import Binding
from textual.keys import Keys

from minewise.errors import quoted
from minewise.screen.screens.base import with_capitals
from minewise.screen.screens.keys import GAME_KEYS

_DEFAULTS = {binding.id: binding.key.split(",") for binding in GAME_KEYS if binding.id}
_NAMED = {str(name.value) for name in Keys if "<" not in name.value} - {"ctrl+c", "ctrl+z"}


def rebound(wanted: object) -> tuple[dict[str, list[str]], str]:
    """The keys of each action that differs from the defaults, and one notice for all that had to be left out.

    A key is taken from the action that had it, unless that would be left with none.
    """
    if not isinstance(wanted, dict):
        return {}, 'The "keys" in the settings are ignored: they should be like {"flag": "x"}.'
    own, faults = dict[str, list[str]](), list[str]()
    for name, value in wanted.items():
        try:
            own[name] = _keys(name, value, own)
        except ValueError as error:
            faults.append(str(error))
    while stranded := next((name for name in _DEFAULTS if not _left_to(name, own)), None):
        thief = next(name for name in own if _DEFAULTS[stranded][0] in own[name])
        faults.append(f"the key of {thief} is the only one of {stranded}")
        del own[thief]
    taken = {key for name in _DEFAULTS for key in _left_to(name, own)}
    keys = {name: with_capitals(_left_to(name, own), taken) for name in _DEFAULTS}
    notice = f"Some keys in the settings are ignored: {'; '.join(faults[:3])}." if faults else ""
    return {name: now for name, now in keys.items() if now != _DEFAULTS[name]}, notice


def _keys(name: str, value: object, others: dict[str, list[str]]) -> list[str]:
    if name not in _DEFAULTS:
        raise ValueError(f"there is no action {quoted(name)}")
    listed = [value] if isinstance(value, str) else value
    if not isinstance(listed, list) or not listed or not all(isinstance(key, str) for key in listed):
        raise ValueError(f"{name} takes a key, or a list of keys")
    keys = []
    for key in listed:
        if len(key) == 1 and key.isprintable():
            key = {",": "comma", " ": "space"}.get(key) or next(iter(Binding.make_bindings([(key, "")]))).key
        elif (key := key.lower()) not in _NAMED:
            raise ValueError(f"{quoted(key)} is no key that {name} can have")
        if rival := next((other for other in others if key in others[other]), None):
            raise ValueError(f"{name} has a key of {rival}")
        keys.append(key)
    return keys


def _left_to(name: str, own: dict[str, list[str]]) -> list[str]:
    """A capital that is only there for Caps Lock goes with its letter."""
    taken, defaults = {key for keys in own.values() for key in keys}, _DEFAULTS[name]
    gone = taken | {key.upper() for key in taken if key in defaults}
    return own.get(name) or [key for key in defaults if key not in gone]

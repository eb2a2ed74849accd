"""The two characters that show a mark of a hint. They tell marks apart without colour."""

from minewise.coach.highlights import Highlight, Role, Sketch, letter_of
from minewise.rules.position import COVERED, FLAG

_GLYPHS = {
    Role.MINE: " *",
    Role.SAFE: " S",
    Role.SUPPOSED_MINE: "?*",
    Role.SUPPOSED_SAFE: "?S",
    Role.WOULD_BE_MINE: "~*",
    Role.WOULD_BE_SAFE: "~S",
    Role.BETTER: " =",
}

_REDUCED = "="
_MEANING_OF_REDUCED = f"{_REDUCED} shows a number less its known mines"

_MEANINGS = {
    Role.NUMBER: "> or a light ground marks a number",
    Role.MINE: "* or F is a proved mine",
    Role.SAFE: "S is safe",
    Role.GROUP: "a letter names a group",
    Role.SUPPOSED_MINE: "? is supposed",
    Role.SUPPOSED_SAFE: "? is supposed",
    Role.WOULD_BE_MINE: "~ would follow",
    Role.WOULD_BE_SAFE: "~ would follow",
    Role.BETTER: "= was safer",
}


def meanings(sketch: Sketch) -> list[str]:
    """Of the marks that it uses."""
    roles = {mark.role for mark in sketch.values()}
    found = list(dict.fromkeys(words for role, words in _MEANINGS.items() if role in roles))
    if any(mark.reduced is not None for mark in sketch.values()):
        found.append(_MEANING_OF_REDUCED)
    return found


def glyph_of(highlight: Highlight, symbol: str, pointer: str = " ") -> tuple[str, str]:
    """For a cell that shows `symbol`. A number that is being read has `pointer` before it."""
    if highlight.reduced is not None:
        return _REDUCED, str(highlight.reduced)
    if highlight.role is Role.NUMBER:
        return pointer, symbol
    if highlight.role is Role.FAULT:
        return "!", symbol
    if highlight.role is Role.DOUBT:
        return "?", symbol.replace(COVERED, " ")
    if highlight.role is Role.MINE and symbol == FLAG:
        return " ", FLAG
    glyph = _GLYPHS.get(highlight.role) or "".join(map(letter_of, highlight.groups[-2:])).rjust(2)
    return FLAG if symbol == FLAG and glyph[0] == " " else glyph[0], glyph[1]

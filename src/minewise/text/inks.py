"""The marks of a hint in typed output. A cell and the words that name it have the same colour."""

from __future__ import annotations

import click

from minewise.coach.marks import Mark, Role
from minewise.formats.labelled import POINTER
from minewise.presentation.glyphs import glyph_of
from minewise.text.console import use_colour

_GROUPS = (("black", "bright_yellow"), ("bright_white", "blue"), ("black", "bright_cyan"))
_ROLES = {
    Role.NUMBER: ("black", "white"),
    Role.MINE: ("bright_white", "red"),
    Role.FAULT: ("bright_white", "red"),
    Role.SAFE: ("black", "green"),
    Role.BETTER: ("black", "green"),
    Role.SUPPOSED_MINE: ("bright_white", "magenta"),
    Role.SUPPOSED_SAFE: ("bright_white", "magenta"),
    Role.WOULD_BE_MINE: ("bright_magenta", "black"),
    Role.WOULD_BE_SAFE: ("bright_magenta", "black"),
}


def inked(text: str, mark: Mark | None) -> str:
    if mark is None or not use_colour():
        return text
    ink, ground = _GROUPS[mark.groups[-1] % len(_GROUPS)] if mark.groups else _ROLES[mark.role]
    return click.style(text, fg=ink, bg=ground)


def marked_cell(mark: Mark, symbol: str) -> str:
    """The two characters of a cell. Where two groups overlap, each has one."""
    lead, main = glyph_of(mark, symbol, " " if use_colour() else POINTER)
    return (
        lead if lead == " " else inked(lead, mark._replace(groups=mark.groups[:-1] or mark.groups))
    ) + inked(main, mark)

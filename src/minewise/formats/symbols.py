"""What people write for a cell, and all that each symbol can mean. Letters are the same in either case."""

from __future__ import annotations

import re
from collections.abc import Mapping
from enum import StrEnum

from minewise.errors import FormatError, quoted


class Meaning(StrEnum):
    """Each is the symbol that minewise has for it."""

    COVERED = "H"
    FLAG = "F"
    ZERO = "0"

    @property
    def word(self) -> str:
        return self.name.lower()


Legend = Mapping[str, Meaning]
"""A meaning for each of some symbols, which are in upper case."""

NUMBERS = frozenset("12345678")
BLANK = ""
"""An empty cell of a spreadsheet or a list."""

_COVERED, _FLAG, _ZERO = Meaning
IN_A_POSITION: dict[str, tuple[Meaning, ...]] = {
    **dict.fromkeys(["H", "U", "?", "10", "-1"], (_COVERED,)),
    "-": (_COVERED, _ZERO),
    **dict.fromkeys(["#", "X", "11"], (_COVERED, _FLAG)),
    **dict.fromkeys([".", "_", BLANK], (_ZERO, _COVERED)),
    **dict.fromkeys(["F", "*", "M", "!", "9"], (_FLAG,)),
    "0": (_ZERO,),
}
"""The likeliest meaning first."""

MINES_IN_A_LAYOUT = ("*", "X", "#", "9", "-1", "1")
"""The first of these that a layout has is its mine."""

SAFE_IN_A_LAYOUT = frozenset(["0", ".", "-", "_", BLANK])

_BLANK_WORD = "blank"
_ENTRY = re.compile(r"\s*(\w+)\s*=\s*(\S{1,20})\s*")


def read_legend(text: str) -> Legend:
    """As in `covered=x,flag=*,zero=.`. A meaning may be given more than once."""
    meanings, legend = {meaning.word: meaning for meaning in Meaning}, dict[str, Meaning]()
    for entry in text.split(","):
        found = _ENTRY.fullmatch(entry)
        if not found or found[1].lower() not in meanings:
            raise FormatError(f"symbols are given like covered=x,flag=*,zero=. and not like {quoted(entry)}")
        symbol = BLANK if found[2].lower() == _BLANK_WORD else found[2].upper()
        if (
            symbol in NUMBERS
            or legend.setdefault(symbol, meanings[found[1].lower()]).word != found[1].lower()
        ):
            raise FormatError(f"the symbol {quoted(found[2])} cannot mean two things")
    return legend


def write_legend(legend: Legend) -> str:
    """The reverse of `read_legend`."""
    return ",".join(f"{meaning.word}={symbol or _BLANK_WORD}" for symbol, meaning in _in_order(legend))


def legend_in_words(legend: Legend) -> str:
    """'? as covered, # as a flag and . as 0'."""
    words = {_COVERED: "covered", _FLAG: "a flag", _ZERO: "0"}
    *most, last = (
        f"{symbol or 'an empty cell'} as {words[meaning]}" for symbol, meaning in _in_order(legend)
    )
    return f"{', '.join(most)} and {last}" if most else last


def _in_order(legend: Legend) -> list[tuple[str, Meaning]]:
    return [item for meaning in Meaning for item in legend.items() if item[1] is meaning]

"""What people write for a cell, and what each symbol can mean. Custom is the same for either letter case."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import product

from minewise.errors import FormatError
from minewise.formats.text import plain
from minewise.words import quoted


class Meaning(StrEnum):
    """Each is the symbol that minewise has for it."""

    COVERED = "H"
    FLAG = "F"
    ZERO = "0"
    MINE = "*"
    SAFE = "."


Legend = Mapping[str, Meaning]

COVERED, FLAG, ZERO, MINE, SAFE = Meaning
IN_A_POSITION = (ZERO, COVERED, FLAG)
IN_A_LAYOUT = (MINE, SAFE)
NUMBERS = frozenset("12345678")
BLANK, SPACE = "", " "
"""An empty cell of a table, and a space that stands for a cell. To the user, both are blank."""


def _symbols(listed: str, *blanks: str) -> set[str]:
    return {*listed.split(), *blanks}


_SQUARES = "■ □ ▢ ▪ ◼ ◻ █ ▓ ▒ ░ ⬜ ⬛ 🟦 🟩"
_USUAL = {
    COVERED: _symbols(f"H U ? # X . · _ - E 10 11 -1 {_SQUARES}"),
    FLAG: _symbols("F * M ! X # 9 11 ⚑ ⚐ ⛳"),
    ZERO: _symbols("0 . · _ - /"),
    MINE: _symbols("* X # M 9 -1 TRUE"),
    SAFE: _symbols("0 . · _ - FALSE"),
}
_RARE = {
    COVERED: _symbols("* 9 /", BLANK, SPACE),
    FLAG: _symbols("? -1 10 B ■"),
    ZERO: _symbols(f"E B {_SQUARES}", BLANK, SPACE),
    MINE: _symbols(f"F ! 10 B ⚑ {_SQUARES}"),
    SAFE: _symbols(f"X # / E B {_SQUARES}", BLANK, SPACE),
}
CUSTOMARY = NUMBERS.union(*_USUAL.values(), *_RARE.values())
"""Any other symbol could mean anything, though rarely."""

_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_EMOJI = {f":{name}:": str(number) for number, name in enumerate(_NAMES)} | {
    **dict.fromkeys([":bomb:", ":boom:", "💣", "💥"], "*"),
    **dict.fromkeys([":triangular_flag_on_post:", "🚩"], "F"),
    **dict.fromkeys([":question:", "❓", "❔"], "?"),
}
_ANY_EMOJI = re.compile("|".join(_EMOJI), re.IGNORECASE | re.ASCII)

_MOST_SYMBOLS = 6
"""Whose meaning is to be found. Each one doubles the work."""
_BLANK_WORD = "blank"
_ENTRY = re.compile(r"\s*(\w+)\s*=\s*(\S{1,40})\s*")
_IN_WORDS = {COVERED: "covered", FLAG: "a flag", ZERO: "0", MINE: "a mine", SAFE: "safe"}


def without_emoji(text: str) -> str:
    """Those that can mean only one thing become its letter."""
    return _ANY_EMOJI.sub(lambda found: _EMOJI[found[0].lower()], text)


def is_usual(symbol: str, meaning: Meaning) -> bool:
    return symbol.upper() in _USUAL[meaning]


def rarity(legend: Legend) -> int:
    """How many of its meanings are not the usual ones. Custom says nothing of a blank."""
    return sum(not is_usual(*entry) for entry in legend.items() if entry[0].strip())


def stated_for(symbol: str, stated: Legend) -> Meaning | None:
    return stated.get(symbol) or stated.get(symbol.strip().swapcase())


def possible_legends(symbols: Counter[str], meanings: Sequence[Meaning], stated: Legend) -> Iterator[Legend]:
    """For the symbols that are not stated. A rare meaning is only for a symbol that has it alone."""
    free = [symbol for symbol in sorted(symbols.keys() - NUMBERS) if not stated_for(symbol, stated)]
    taken = [stated_for(symbol, stated) for symbol in symbols]
    if len(free) <= _MOST_SYMBOLS:
        for chosen in product(*(_choices(symbol, symbols[symbol], meanings) for symbol in free)):
            legend, uses = dict(zip(free, chosen, strict=True)), Counter([*taken, *chosen])
            if all(is_usual(symbol, meaning) or uses[meaning] == 1 for symbol, meaning in legend.items()):
                yield legend


def _choices(symbol: str, count: int, meanings: Sequence[Meaning]) -> list[Meaning]:
    if symbol.upper() in CUSTOMARY:
        return [meaning for meaning in meanings if symbol.upper() in _USUAL[meaning] | _RARE[meaning]]
    is_slip = not symbol.isprintable() or (count == 1 and symbol.isalpha())
    return [] if is_slip else list(meanings)


def read_legend(text: str, meanings: Sequence[Meaning] = IN_A_POSITION) -> Legend:
    """As in `covered=x,flag=*,zero=.`. A meaning may be given more than once."""
    named, legend = {meaning.name.lower(): meaning for meaning in meanings}, dict[str, Meaning]()
    for entry in without_emoji(plain(text)).split(","):
        found = _ENTRY.fullmatch(entry)
        if not found or found[1].lower() not in named:
            example = write_legend(dict(zip("Mx" if MINE in meanings else ".x*", meanings, strict=True)))
            raise FormatError(f"symbols are given like {example} and not like {quoted(entry)}")
        symbol, meaning = BLANK if found[2].lower() == _BLANK_WORD else found[2], named[found[1].lower()]
        if (symbol in NUMBERS and meaning in IN_A_POSITION) or legend.setdefault(symbol, meaning) != meaning:
            raise FormatError(f"the symbol {quoted(found[2])} cannot mean two things")
    return legend


def write_legend(legend: Legend) -> str:
    """The reverse of `read_legend`."""
    return ",".join(f"{means.name.lower()}={s.strip() or _BLANK_WORD}" for s, means in _in_order(legend))


def legend_in_words(legend: Legend) -> str:
    """'? as covered, # as a flag and . as 0'. It is silent on symbols that minewise would have written."""
    foreign = [
        (s, means) for s, means in _in_order(legend) if s.upper() != means and (s, means) != ("0", SAFE)
    ]
    parts = [f"{symbol.strip() or 'a blank'} as {_IN_WORDS[meaning]}" for symbol, meaning in foreign]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def _in_order(legend: Legend) -> list[tuple[str, Meaning]]:
    return [item for meaning in Meaning for item in legend.items() if item[1] is meaning]

"""Cutting lines into cells: by their punctuation, or by where the cells stand if some are spaces."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from math import gcd
from unicodedata import east_asian_width

from minewise.formats.notation.symbols import BLANK, CUSTOMARY, MINE, NUMBERS, SPACE, is_usual

Cells = list[list[str]]

_PUNCTUATION = str.maketrans(dict.fromkeys("\"'[]{}(),;|", " "))
_NAME = r":\w{2,40}:|<a?:\w{2,40}:\d{1,20}>"  # An emoji, as a chat message spells it.
_TOKEN = re.compile(rf"{_NAME}|\S")
ONE_CELL = re.compile(rf"{_NAME}|-?\d\d?|\S?")
_FRAMED = re.compile(r" *\|(.*)\| *")


def words_of(text: str) -> list[str]:
    return text.translate(_PUNCTUATION).split()


@lru_cache(maxsize=1024)
def cut(text: str, given: frozenset[str]) -> list[str]:
    """The line's fields if each could be a cell, or else its words if each could, or else its characters."""
    inside = framed[1] if (framed := _FRAMED.fullmatch(text)) else text.removesuffix("|")
    fields = re.split("[,;]", inside) if re.search("[,;]", inside) else inside.split("|")
    for parts in ([field.strip(" \"'") for field in fields], words_of(text)):
        odd = {part.upper() for part in {*parts} if not ONE_CELL.fullmatch(part)}
        if len(parts) > 1 and odd <= CUSTOMARY | given:
            return parts
    return _TOKEN.findall(" ".join(parts))


def cuttings(texts: Sequence[str], given: frozenset[str], heading: str | None = None) -> list[Cells]:
    """Each way to cut the lines. Once the user has said what a blank is, spaces that can be cells are.

    Rows that had labels come with the `heading` above them. Their first space may be the labels'.
    """
    placed = list(_by_place(texts, given, heading or ""))
    filled = [text for text in texts if heading is not None or not text.isspace()]
    parted = list(_by_punctuation(filled, given))
    is_narrow = all(len(cell) == 1 for rows in parted for cell in chain(*rows))
    return placed if placed and BLANK in given and heading is None and is_narrow else placed + parted


def _by_punctuation(texts: Sequence[str], given: frozenset[str]) -> Iterator[Cells]:
    """The rows, if they are of one width and their spaces mean nothing."""
    rows = [cut(text, given) for text in texts]
    if len({*map(len, rows)}) > 1 and not _line_up(texts):
        # A last comma may be spare, and what looked like a frame may part blanks.
        rows = [cut(text.replace("|", ",").removesuffix(","), given) for text in texts]
    if len({*map(len, rows)}) == 1 and rows[0] and not _spaces_matter(texts, {*chain(*rows)}):
        yield rows


def _spaces_matter(texts: Sequence[str], symbols: set[str]) -> bool:
    if not _line_up(texts) or any(len(symbol) != 1 for symbol in symbols):
        return False
    gaps = [{*map(len, re.split(r"\S", text.strip(" |"))[1:-1])} for text in texts]
    indents = {len(text) - len(text.lstrip(" |")) for text in texts[1:]}  # A paste's first line may lose its.
    are_two_boards = all(each and max(each) > min(each) + 1 for each in gaps)
    are_uneven = len(indents) > 1 or len({*chain(*gaps)}) > 1
    return are_two_boards or (are_uneven and not NUMBERS.isdisjoint(symbols))


def _by_place(texts: Sequence[str], given: frozenset[str], heading: str) -> Iterator[Cells]:
    """The rows with spaces for cells. Those stand under the labels in the `heading`, or else evenly apart."""
    framed = [found[1] for text in texts if (found := _FRAMED.fullmatch(text))]
    texts = framed if len(framed) == len(texts) else texts
    places = sorted({place for text in texts for place, mark in enumerate(text) if mark != " "})
    if not places or "|" in "".join(texts) or not _line_up(texts):
        return
    labels = [word.end() - 1 for word in re.finditer(r"\w+" if " " in heading.strip() else r"\w", heading)]
    if {*places} <= {*labels}:
        rows = [[text[place : place + 1] or SPACE for place in labels] for text in texts]
        yield from [rows] if SPACE in chain(*rows) else []
        return
    marks = {*"".join(texts)} - {SPACE}
    pitches = {gcd(*(place - places[0] for place in places)) or 2 - places[0] % 2}
    # Where spaces are likely to be cells, a few other cells may stand evenly apart by chance.
    has_only_mines = len(marks) == 1 and is_usual(min(marks), MINE) and (framed or len({*texts}) > 1)
    has_gaps = any(len(text.split()) < len(places) for text in texts)
    if len(places) < (7 if has_only_mines else 4 if marks <= {*"012345678F"} else 2 + has_gaps):
        pitches |= {1, 2 - min(pitches) % 2}
    for pitch in sorted(pitches):
        start, end = places[0] % pitch, max(map(len, texts))
        rows = [list(text.ljust(end)[start::pitch]) for text in texts]
        lengths = [len(text[start::pitch]) for text in texts]
        if SPACE in chain(*rows) and (BLANK in given or _are_whole(rows, lengths)):
            yield rows


def _line_up(texts: Sequence[str]) -> bool:
    """Whether each cell is a narrow character, with nothing but spaces between it and the next."""
    marks = {*"".join(text.strip(" |") for text in texts)}
    return marks.isdisjoint("|,;\"'[") and all(east_asian_width(mark) != "W" for mark in marks)


def _are_whole(rows: Cells, lengths: Sequence[int]) -> bool:
    """Editors trim the spaces at a line's end. Those were zeros only if numbers close them off."""
    return all(
        {SPACE, *NUMBERS}.issuperset(row[max(length - 1, 0) :])
        for at, length in enumerate(lengths)
        if length < len(rows[0])
        for row in rows[max(at - 1, 0) : at + 2]
    )

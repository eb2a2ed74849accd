"""Taking a board out of source code, JSON, a spreadsheet or a chat message, to leave a plain line per row."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, islice

from minewise.errors import FormatError
from minewise.formats.notation.cutting import ONE_CELL
from minewise.formats.notation.symbols import COVERED, MINE, Legend, without_emoji
from minewise.formats.text import TextLine
from minewise.rules.size import MAX_SIDE

_MOST_LINES = _LONGEST_LINE = 10_000
_BREAK = "\0"
"""Starts another row within one line of the file."""
_NEXT_LIST = f"{_BREAK}another list{_BREAK}"
"""Words, which part two boards as any remark does."""

_STRING = r"""(?:"(?<![^\W_br]")([^"\n\0]*)"|'(?<![^\W_br]')([^'\n\0]*)')"""
# An innermost list, unless it is a subscript or an aside in words.
_LIST = r"(?:\[(?<![\w\]]\[)|\{|\((?![A-Za-z]{2}[^,()]*+\)))([^\[\]{}()\0]++)[\]})]"
_LITERAL = re.compile(f"{_LIST}|{_STRING}")
_CODE = re.compile(r"[A-Za-z]{2}|=|//|[\[\]{}(),;+&]\s*$|^\s*$")
_NO_ROW = re.compile(r"\(\)|([a-z])(?!\1)([a-z])(?!\1|\2)[a-z]")
_FENCE = re.compile(r" *(?:```\w*|/\*+|\*+/) *")
_BOX = {code: "|" if chr(code) in "│┃║┆┊╎" else "─" for code in [*range(0x2500, 0x2580), ord("—")]}


def uncommented(lines: Sequence[TextLine], given: Legend) -> Iterator[tuple[list[TextLine], str]]:
    """The lines less each comment mark that several start with. Unless it is surely one, also as they are."""
    text = re.sub(r"(?m)^ *+(?:> |>$)++", "", "\n".join(line.text for line in lines))  # A quoted reply.
    lines = [TextLine(line.number, rest) for line, rest in zip(lines, text.split("\n"), strict=False)]
    for mark in filter(text.__contains__, ("///", "//", "#", "*")):
        inner = [line for line in lines if not _FENCE.fullmatch(line.text)]
        start = re.compile(rf" *+{re.escape(mark)}(?: |$)(?!\|.*[^| ] *+$)")  # Not a cell before its bar.
        rests = {line: line.text[found.end() :] for line in inner if (found := start.match(line.text))}
        marked = sum(map(bool, rests.values()))  # A mark alone may be a row.
        rest, is_most = " ".join(rests.values()), 2 * marked > len(inner)
        is_told = given.get(mark) in (COVERED, MINE) and not re.search(r"\S\S", rest)
        if (is_most or marked > 1) and not is_told:
            yield [TextLine(line.number, rests.get(line, line.text)) for line in inner], mark
            if "/" in mark or (is_most and re.search(r"[,;|\[\"']", rest)):
                return
    yield lines, ""


def unwrapped(lines: Sequence[TextLine]) -> list[TextLine]:
    """A row that stood in quotes or brackets now stands between bars."""
    text = without_emoji("\n".join(line.text for line in lines))
    if re.match(r'\s*\{\s*"[^"]*"\s*:', text):
        text = _from_object(text)
    text = _without_markup(text)
    literals = list(islice(_LITERAL.finditer(text), _MOST_LINES + 1))
    # Unless they outweigh the lines that have neither them nor a word, they are just in remarks.
    rest = _LITERAL.sub("()", text, len(literals)).split("\n") if literals else []
    if sum(len(found[0]) for found in literals) > sum(len(line) for line in rest if not _NO_ROW.search(line)):
        if text.rfind("[") > text.rfind("]"):
            raise lines[-1].error("the list is cut short: its brackets do not pair up")
        text = "".join(_rewritten(text, literals))
    parts = zip(lines, text.replace("\\n", _BREAK).split("\n"), strict=False)
    return _tidied([TextLine(line.number, row) for line, rows in parts for row in rows.split(_BREAK) if row])


def _from_object(text: str) -> str:
    """Its list of rows, under a line for each of its numbers."""
    with suppress(ValueError, RecursionError):
        fields = json.loads(text)
        facts = [f"{key}: {value}" for key, value in fields.items() if type(value) is int]
        lists = {key: value for key, value in fields.items() if isinstance(value, list) and value}
        known = [key for key in ("cells", "board", "grid") if key in lists]
        (key,) = known[:1] or lists.keys() - {"mines"}  # Those would be the mines' places.
        return _BREAK.join([*facts, json.dumps(lists[key], ensure_ascii=False)])
    raise FormatError("it starts as a JSON object, but has no list of rows that is clearly its board")


def _without_markup(text: str) -> str:
    text = re.sub(r"(?m)```\w*$|\"\"\"|'''|`(?<=[=(] `)", _BREAK, text)
    text = re.sub(r"(?m)\\n\\?$|\\$|`", "", text)
    text = re.sub(r"(?m)^ *+\|\|.*\|\| *$", lambda row: row[0].replace("||", ""), text)  # Discord's spoilers.
    boxed_cells = r"(?<![\w\]])(?:\[ ?[^\s\[\]]{0,2} ?\] ?){2,}+"
    text = re.sub(boxed_cells, lambda row: re.sub(r"\] ?\[|[\[\]]", "|", row[0]), text)
    floats = r"(?m)(?:^|\[) *+(?:-?\d\d?\.0*[ \t,;]++)++-?\d\d?\.0*(?= *\]| *$)"
    text = re.sub(floats, lambda row: re.sub(r"\.0*", "", row[0]), text)
    return (
        text
        if "[" in text or "{" in text
        else re.sub(r'(?m)"(?<![^\n,;\t]")(-?\d\d?|.?)"(?=[,;\t]|$)', r"\1", text)
    )


def _rewritten(text: str, literals: Sequence[re.Match[str]]) -> Iterator[str]:
    """The text with its literals as rows, and without the code on their lines. No line break is lost."""
    reached, lists = 0, sum(bool(found[1]) for found in literals)
    wrapped = sum("\n" in found[0] for found in literals)
    for found in literals:
        before, strings = text[reached : found.start()], [*map("".join, re.findall(_STRING, found[0]))]
        is_new_list = reached and re.search(r"[\]}]|[^+]=", re.sub(r"\[\w*\]", "", before))
        yield _without_code(text, reached, found.start(), _NEXT_LIST if is_new_list else _BREAK)
        # A list of cells is a row. A list of strings is a whole board, with a row in each.
        is_one_of_many = lists > 1 or not strings or before.rstrip().endswith("[")
        if found[1] and is_one_of_many and all(ONE_CELL.fullmatch(cell.strip()) for cell in {*strings}):
            # A list among others is one row, however it is wrapped. One alone has a row on each line.
            rows = found[1].strip().split("\n") if wrapped == 1 else [found[1].replace("\n", " ")]
            yield _BREAK.join("|" + re.sub(r"None|null|,\s*$", "", row) + "|" for row in rows)
        else:
            rows = [row for string in strings for row in string.removesuffix("\\n").split("\\n")]
            yield _BREAK.join(row if re.fullmatch(r"\|.*\|", row) else f"|{row}|" for row in rows)
            yield _NEXT_LIST if found[1] else ""
        yield "\n" * found[0].count("\n")
        reached = found.end()
    yield _without_code(text, reached, len(text), _BREAK)


def _without_code(text: str, start: int, end: int, parting: str) -> str:
    """What lies between two literals. Whole lines stay, and so does what could be labels or cells."""
    pieces = re.split("([\n\0])", text[start:end])
    for at, touches_a_literal in ((0, start), (-1, end < len(text))):
        if touches_a_literal and _CODE.search(pieces[at][-200:]):
            pieces[at] = ""
    return "".join([*pieces[:-1], parting, pieces[-1]])


def _tidied(lines: Sequence[TextLine]) -> list[TextLine]:
    """With no lines of brackets, one kind of bar and of rule, and no tabs."""
    if len(lines) > _MOST_LINES:
        raise FormatError(f"it has over {_MOST_LINES:,} lines, and a board has 1 to {MAX_SIDE} rows")
    if long := next((line for line in lines if len(line.text) > _LONGEST_LINE), None):
        raise long.error(f"it is far too long: a board has 1 to {MAX_SIDE} columns")
    tabbed = [text for _, text in lines if "\t" in text]
    # In a paste from a spreadsheet each tab parts two cells, which may be empty.
    is_sheet = len({text.count("\t") for text in tabbed}) == 1 and re.search(r"[^\s,;|]\t", "\n".join(tabbed))
    lines = [
        TextLine(number, (text.replace("\t", ",") if is_sheet else text.expandtabs()).translate(_BOX))
        for number, text in lines
        if text.strip(" \t,;\"'[]{}()") or not text.strip(" \t,;")
    ]
    # A line of spaces can be a row only beside rows of its own length.
    runs = (list(run) for _, run in groupby(lines, lambda line: len(line.text)))
    return [line for run in runs if any(text.strip() for _, text in run) for line in run]

"""Formats of other programs that say in their own text what they are."""

import re
from collections.abc import Sequence

from minewise.errors import FormatError
from minewise.formats.board import Board, playable
from minewise.formats.code import looks_like_code, read_code
from minewise.formats.mbf import has_mbf_length, read_mbf
from minewise.formats.notation.sheet import SEVERAL_BOARDS, statement_in
from minewise.formats.text import TextLine, grid_for
from minewise.rules.size import LEVELS

_PTTACG = re.compile(r"(?=(?:.*[?&\s])?b=(\d{1,6})\b)(?=(?:.*[?&;\s])?m=(\w*))", re.ASCII | re.IGNORECASE)
_PTTACG_LEVELS = dict(zip("123", LEVELS.values(), strict=True))
_SAVED = re.compile(r"\s*(CPARAMS|DESC) *:\d+:(.*)")
_HEX = re.compile(r"(?:(?:0x)?[0-9a-f]{2}[\s,]*+){4,}+", re.IGNORECASE)
_SECTION = re.compile(r"\s*\[(view|real)\]\s*", re.IGNORECASE)


def read_named(lines: Sequence[TextLine]) -> Board | None:
    """A share code, a PTTACG string, a save file of Tatham's Mines, or an `.mbf` in hexadecimal."""
    texts = [line.text for line in lines]
    starts = [
        at
        for at, text in enumerate(texts)
        if looks_like_code(text) or _PTTACG.match(text) or "SAVEFILE:" in text
    ]
    if len(starts) > 1:
        raise lines[starts[1]].error(SEVERAL_BOARDS)
    if not starts:
        return _read_hex(" ".join(texts).strip())
    first, *rest = texts[starts[0] :]
    if "SAVEFILE:" in first:
        saved = {found[1]: found[2].strip() for text in rest if (found := _SAVED.match(text))}
        if len(saved) < 2 or not re.search(r"GAME *:5:Mines", "".join(rest)):
            raise FormatError("it is a save file of Tatham's puzzles, but holds no game of Mines")
        return read_code(f"{saved['CPARAMS']}:{saved['DESC']}")
    if found := _PTTACG.match(first):
        return _read_pttacg(found[1], found[2].lower())
    try:
        return read_code("".join([first, *rest]).strip())
    except FormatError:
        # With cells below it, the line is a title, like "9x9: easy".
        if re.search(r"[^\w\s]|H", "".join(rest)):
            return None
        raise


def _read_pttacg(size: str, digits: str) -> Board:
    """`size` is a level, or the columns and then the rows. `digits` have five cells each, in base 32."""
    if level := _PTTACG_LEVELS.get(size):
        sizes = [(level.rows, level.cols)]
    else:
        halves = {len(size) // 2, (len(size) + 1) // 2} - {0, len(size)}
        sizes = [(int(size[half:]), int(size[:half])) for half in sorted(halves)]
    fitting = [(rows, cols) for rows, cols in sizes if -(-rows * cols // 5) == len(digits)]
    if not fitting or not re.fullmatch("[0-9a-v]+", digits):
        raise FormatError(f"the PTTACG string is cut short or mistyped: its m does not fit b={size}")
    if len({*fitting}) > 1:
        raise FormatError(
            f"the PTTACG string's b={size} gives two sizes: write both sides with as many digits"
        )
    grid, bits = grid_for(*fitting[0]), "".join(f"{int(digit, 32):05b}" for digit in digits)
    rows = (bits[at : at + grid.cols] for at in range(0, grid.rows * grid.cols, grid.cols))
    return Board(playable(grid, grid.from_lines(rows)))


def _read_hex(text: str) -> Board | None:
    if not _HEX.fullmatch(text) or set(text) <= set("01, "):  # Those are a grid's.
        return None
    data = bytes.fromhex(re.sub(r"0[xX]|[\s,]", "", text))
    is_cut_short = re.match(r"\w\w \w\w 00 ", text) and data[0] and data[1]
    return Board(read_mbf(data)) if has_mbf_length(data) or is_cut_short else None


def section(lines: Sequence[TextLine], name: str) -> Sequence[TextLine]:
    """Metasweeper's text has facts, then a position under `[view]`, a layout under `[real]`, or both."""
    starts = [
        (at, found[1].lower()) for at, line in enumerate(lines) if (found := _SECTION.fullmatch(line.text))
    ]
    if not starts:
        return lines
    wanted = [
        (at, end)
        for (at, title), (end, _) in zip(starts, [*starts[1:], (len(lines), "")], strict=True)
        if title == name
    ]
    if len(wanted) > 1:
        raise lines[wanted[1][0]].error(SEVERAL_BOARDS)
    if not wanted or wanted[0][1] == wanted[0][0] + 1:
        raise FormatError(f"it has no [{name}] section")
    facts = [line for line in lines[: starts[0][0]] if statement_in(line.text)]
    return [*facts, *lines[wanted[0][0] + 1 : wanted[0][1]]]

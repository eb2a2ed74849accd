"""Reading text as people really save it."""

import re
from typing import NamedTuple
from unicodedata import normalize

from minewise.errors import BoardError, FormatError
from minewise.rules.grid import Grid, grid_of
from minewise.rules.size import check_sides

MAX_BYTES = 1_000_000
MAX_REPLAY_BYTES = 10_000_000
_MAX_LINES = 70_000
"""Enough for the largest board as JSON with a cell on each line."""

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
_LINE_END = re.compile(r"\r{0,2}\n|\r")  # Windows programs sometimes double the carriage return.
# Byte-order marks, zero-width spaces, DOS's end of file, what makes a digit a keycap, a terminal's colours,
# and the high bytes of UTF-16 that has no mark.
_INVISIBLE = re.compile(r"[\ufeff\u200b\x1a\ufe0e\ufe0f\u20e3\0]|\x1b\[[\d;]*m")


class TextLine(NamedTuple):
    number: int
    text: str

    def error(self, cause: str) -> FormatError:
        return FormatError(f"line {self.number}: {cause}")


def check_contents(data: str | bytes) -> None:
    if not isinstance(data, str | bytes):
        raise FormatError(f"expected text or bytes, not a {type(data).__name__}")
    if len(data) > MAX_BYTES:
        raise FormatError("it is over 1 MB, which no board is")


def decode(data: str | bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252."""
    if isinstance(data, str):
        return data
    from charset_normalizer import from_bytes  # It is slow to load, and most games read no file.

    # It favours what looks like a language, which no board does. So it gets too small a sample to judge,
    # and goes by the byte-order mark and by which encodings fit.
    return str(from_bytes(data, steps=1, chunk_size=1, threshold=100, cp_isolation=_ENCODINGS).best())


def plain(text: str) -> str:
    """Without what nobody sees, and with typeset spaces, dots and digits as they are typed."""
    return normalize("NFKC", _INVISIBLE.sub("", text))


def read_lines(data: str | bytes) -> list[TextLine]:
    """All but the empty ones. Their spaces stay, since those may be cells."""
    check_contents(data)
    texts = _LINE_END.split(plain(decode(data)), _MAX_LINES)
    if len(texts) > _MAX_LINES:
        raise FormatError(f"it has over {_MAX_LINES:,} lines, which no board has")
    if not any(map(str.strip, texts)):
        raise FormatError("it is empty")
    return [TextLine(number, text) for number, text in enumerate(texts, 1) if text]


def grid_for(rows: int, cols: int) -> Grid:
    try:
        check_sides(rows, cols)
    except BoardError as error:
        raise FormatError(str(error)) from None
    return grid_of(rows, cols)

"""Reading the files that commands are given."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from minewise.errors import (
    AmbiguousError,
    FormatError,
    IsLayoutError,
    IsPositionError,
    MinewiseError,
    UnknownSymbolError,
)
from minewise.formats.board import Board
from minewise.formats.code import looks_like_code, read_code
from minewise.formats.text import MAX_BYTES, MAX_REPLAY_BYTES, TextLine
from minewise.store.named_files import STANDARD_INPUT, contents_of, label_of
from minewise.text.console import warn
from minewise.words import printable, quoted

_REMEDIES: dict[type[MinewiseError], str] = {
    IsLayoutError: "play it with --board",
    UnknownSymbolError: "say what it means with --symbols",
    IsPositionError: "look at it with `minewise analyse`",
}


@contextmanager
def reading(name: str, limit: int = MAX_BYTES) -> Iterator[bytes]:
    """The file's bytes, or just too many of them. An error in the block is put down to the file."""
    label, data = label_of(name), contents_of(name, limit)
    try:
        yield data
    except MinewiseError as error:
        remedy = _REMEDIES.get(type(error))
        if isinstance(error, AmbiguousError):
            remedy = "choose with " + " or ".join(
                f"--symbols '{printable(legend)}'" for _, legend in error.readings
            )
        raise FormatError(f"{label}: {error}: {remedy}" if remedy else f"{label}: {error}") from None


def load_board(source: str, symbols: str | None = None) -> Board:
    """The board of a share code or the like, or of the file with that name. It says how it read a grid."""
    is_file = source in ("", STANDARD_INPUT) or _exists(source)
    if looks_like_code(source) and not is_file:
        return read_code(source)
    # Only here, since they bring in every format.
    from minewise.formats.detect import find_board
    from minewise.formats.named import read_named
    from minewise.formats.symbols import IN_A_LAYOUT, read_legend

    legend = {} if symbols is None else read_legend(symbols, IN_A_LAYOUT)
    if is_file:
        with reading(source, MAX_REPLAY_BYTES) as data:
            board, words = find_board(data, source, legend)
        if words:
            warn(printable(words))
        return board
    if named := read_named([TextLine(1, source)]):
        return named
    raise FormatError(
        f"{quoted(source, 100)} is neither a file nor a share code, which starts like 9x9:4,4,m"
    )


def _exists(name: str) -> bool:
    try:
        return Path(name).exists()
    except OSError:  # A long code is too long for a file's name.
        return False

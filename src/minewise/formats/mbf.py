"""`.mbf`, the binary board file of Minesweeper Arbiter and JSMinesweeper."""

import struct

from minewise.errors import FormatError
from minewise.formats.board import layout_of
from minewise.rules.layout import Layout
from minewise.words import counted

_HEADER = struct.Struct(">BBH")


def write_mbf(layout: Layout) -> bytes:
    size = layout.size
    pairs = bytes(value for row, col in layout.grid.cells(layout.mines) for value in (col, row))
    return _HEADER.pack(size.cols, size.rows, size.mines) + pairs


def has_mbf_length(data: bytes) -> bool:
    """Whether the file is exactly as long as an `.mbf` with its header would be."""
    return len(data) >= _HEADER.size and len(data) == _HEADER.size + 2 * _HEADER.unpack_from(data)[2]


def read_mbf(data: bytes) -> Layout:
    if len(data) < _HEADER.size:
        raise FormatError("it is not text, and too short for an .mbf file")
    cols, rows, count = _HEADER.unpack_from(data)
    if not has_mbf_length(data):
        raise FormatError(
            f"it is no grid, nor a whole .mbf file: one with {counted(count, 'mine')} "
            f"has {_HEADER.size + 2 * count} bytes, and this has {len(data)}"
        )
    return layout_of(rows, cols, zip(data[_HEADER.size + 1 :: 2], data[_HEADER.size :: 2], strict=True))

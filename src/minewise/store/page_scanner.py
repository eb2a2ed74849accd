"""Reading rows straight from the pages of an SQLite file, for when the way to them is damaged.

The layout is SQLite's documented file format. Nothing says which table a page belongs to, so a row is
known by its shape.
"""

import struct
from collections.abc import Iterator
from typing import Any, BinaryIO

_PAGE = 4096
"""SQLite's default size, which every store has."""

_TABLE_LEAF, _TABLE_BRANCH, _INDEX_LEAF, _INDEX_BRANCH = 13, 5, 10, 2
_LENGTHS = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0)
"""The bytes that a value takes, by its kind."""

_CONSTANTS = {0: None, 8: 0, 9: 1}
_FLOAT, _FIRST_STRING = 7, 12
_LONGEST_ROW = 20_000


class Pages:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._unread: set[int] = set()
        self._spilled: set[int] = set()

    @property
    def were_all_read(self) -> bool:
        """After `rows`: whether every page but the first made sense, so that no row can be missing."""
        return self._unread <= self._spilled

    def rows(self) -> Iterator[list[Any]]:
        """Every row that can be made out. In a table with a rowid, that stands in for the first value."""
        number = 2
        while page := self._page(number):
            try:
                yield from list(self._rows_of(page))
            except (ValueError, LookupError, struct.error):
                self._unread.add(number)
            number += 1

    def _page(self, number: int) -> bytes:
        self._file.seek(_PAGE * (number - 1))
        return self._file.read(_PAGE)

    def _rows_of(self, page: bytes) -> Iterator[list[Any]]:
        kind, _, count = struct.unpack_from(">BHH", page)
        if kind not in (_TABLE_LEAF, _TABLE_BRANCH, _INDEX_LEAF, _INDEX_BRANCH):
            raise ValueError
        if kind == _TABLE_BRANCH:  # It only points to other pages.
            return
        skip = 4 if kind == _INDEX_BRANCH else 0  # A pointer comes before the list of cells, and each cell.
        for start in struct.unpack_from(f">{count}H", page, 8 + skip):
            length, at = _varint(page, start + skip)
            if kind == _TABLE_LEAF:
                rowid, at = _varint(page, at)
                yield [rowid, *_values(self._payload(page, at, length))[1:]]
            else:
                yield _values(page[at : at + length])

    def _payload(self, page: bytes, at: int, length: int) -> bytes:
        """A long row, such as a large board's code, spills over a chain of pages."""
        most, least = _PAGE - 35, (_PAGE - 12) * 32 // 255 - 23
        if length <= most:
            return page[at : at + length]
        if length > _LONGEST_ROW:
            raise ValueError
        here = least + (length - least) % (_PAGE - 4)
        here = here if here <= most else least
        data, [following] = page[at : at + here], struct.unpack_from(">I", page, at + here)
        while len(data) < length:
            self._spilled.add(following)
            page = self._page(max(following, 1))
            data, [following] = data + page[4:], struct.unpack_from(">I", page)
        return data


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number there, and where the next thing starts."""
    value = 0
    for place in range(at, at + 8):
        value = value << 7 | data[place] & 0x7F
        if data[place] < 0x80:
            return value, place + 1
    raise ValueError  # No store holds a number that needs the ninth byte.


def _values(record: bytes) -> list[Any]:
    body, at = _varint(record, 0)
    header_end, values = body, list[Any]()
    while at < header_end:
        kind, at = _varint(record, at)
        length = _LENGTHS[kind] if kind < _FIRST_STRING else (kind - _FIRST_STRING) // 2
        values.append(_value(kind, record[body : body + length]))
        body += length
    return values


def _value(kind: int, data: bytes) -> Any:
    if kind >= _FIRST_STRING:
        return data.decode(errors="replace")
    if kind == _FLOAT:
        return struct.unpack(">d", data)[0]
    return _CONSTANTS.get(kind, int.from_bytes(data, signed=True))

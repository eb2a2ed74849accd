"""Reading a binary file from front to back."""

from __future__ import annotations

from collections.abc import Iterator

from minewise.errors import FormatError


def cut_short(where: str) -> FormatError:
    return FormatError(f"it is cut short or damaged: it ends in its {where}")


class Cursor:
    """Whole numbers are unsigned and big-endian. Reading past the end raises `FormatError`."""

    def __init__(self, data: bytes, where: str = "header", at: int = 0) -> None:
        self.data = data
        self.where = where
        """The part that is being read, for the message."""
        self.at = at

    def take(self, count: int) -> bytes:
        if self.at + count > len(self.data):
            raise cut_short(self.where)
        self.at += count
        return self.data[self.at - count : self.at]

    def number(self, size: int = 1) -> int:
        return int.from_bytes(self.take(size))

    def pairs(self, count: int) -> Iterator[tuple[int, int]]:
        """Of bytes."""
        data = self.take(2 * count)
        return zip(data[::2], data[1::2], strict=True)

    def counted(self, size: int = 1) -> bytes:
        """A string after its length."""
        return self.take(self.number(size))

    def terminated(self) -> bytes:
        """A string before a zero byte."""
        end = self.data.find(0, self.at)
        if end < 0:
            raise cut_short(self.where)
        return self.take(end + 1 - self.at)[:-1]

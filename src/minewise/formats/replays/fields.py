"""Reading the fields of a replay file: numbers, strings, names and dates."""

from collections.abc import Iterator
from datetime import UTC, datetime

from minewise.errors import FormatError

_LONGEST_NAME = 60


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


def name_from(data: bytes, *, is_utf8: bool = False) -> str:
    """A player's name, fit to be shown. Most files do not say how it is encoded."""
    data = data[:1000].strip(b" \0")
    name = data.decode(errors="replace")
    if not (is_utf8 or data.isascii()):
        from charset_normalizer import from_bytes  # It is slow to load.

        # GB18030 would read an accent and the letter after it as one rare character. Its subset cannot.
        chinese = "gb2312" if 2 * sum(byte < 0x80 for byte in data) > len(data) else "gb18030"
        name = str(from_bytes(data, cp_isolation=["utf_8", chinese, "cp1252"], threshold=100).best() or name)
    return "".join(filter(str.isprintable, name)).strip()[:_LONGEST_NAME]


def unix_time(seconds: float) -> datetime | None:
    try:
        return datetime.fromtimestamp(seconds, UTC)
    except (OverflowError, OSError, ValueError):
        return None


def local_time(year: int, month: int, day: int, hour: int, minute: int, second: int) -> datetime | None:
    try:
        return datetime(year, month, day, hour, minute, second)
    except ValueError:
        return None

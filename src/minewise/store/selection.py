"""Choosing some of the games, and their order. Only the store's own modules use the SQL that is made here."""

from datetime import date, datetime, time, timedelta
from enum import StrEnum
from typing import NamedTuple, Self

from minewise.rules.size import Size
from minewise.store.records import Category, Mark, timestamp

_EARLIEST, _LATEST = date(1971, 1, 1), date(3000, 1, 1)
"""Not every system can convert a local time beyond these."""


class Filter(NamedTuple):
    """A game must meet every part that is not None."""

    size: Size | None = None
    deal: str | None = None
    status: str | None = None
    players: tuple[str, ...] | None = None
    """Whole names. The empty one stands for the games played here, and for replays that name nobody."""
    since: date | None = None
    until: date | None = None
    """Local dates on which a game was begun. Both count."""
    has_flags: bool | None = None
    is_ranked: bool | None = None
    """Being imported unranks no game here."""
    guesses: str | None = None

    def within(self, category: Category) -> Self:
        return self._replace(**category._asdict())

    def sql(self) -> tuple[str, list[object]]:
        """A condition on `games`, and its values."""
        size, other_marks = self.size, f"SELECT 1 FROM marks WHERE game = id AND mark != '{Mark.IMPORTED}'"
        # The plus signs keep SQLite off the index of dates, which is the slower way through many games.
        tests = {
            "rows = ?": size and size.rows,
            "cols = ?": size and size.cols,
            "mines = ?": size and size.mines,
            "deal = ?": self.deal,
            "guesses = ?": self.guesses,
            "games.status = ?": self.status,
            "+started >= ?": self.since and timestamp(midnight(self.since)),
            "+started < ?": self.until and timestamp(midnight(min(self.until, _LATEST) + timedelta(days=1))),
            "has_flags = ?": self.has_flags,
            f"(NOT EXISTS ({other_marks})) = ?": self.is_ranked,
        }
        conditions = ["damage IS NULL", *(test for test, value in tests.items() if value is not None)]
        if self.players is not None:
            conditions.append(f"{PLAYER} IN ({','.join('?' * len(self.players))})")
        values = [value for value in tests.values() if value is not None]
        return " AND ".join(conditions), [*values, *(self.players or ())]


EVERY_GAME = Filter()
PLAYER = "coalesce(CAST(player AS TEXT), '')"


def midnight(day: date) -> float:
    """The Unix time at which that day begins here."""
    return datetime.combine(min(max(day, _EARLIEST), _LATEST), time()).timestamp()


class Order(StrEnum):
    DATE = "date"
    BOARD = "board"
    GUESSES = "guesses"
    RESULT = "result"
    TIME = "time"
    THREE_BV = "3bv"
    SPEED = "speed"
    CLICKS = "clicks"
    IOE = "ioe"
    FLAGS = "flags"
    PLAYER = "player"

    @property
    def is_descending(self) -> bool:
        """Whether the highest is the best, and so comes first."""
        return self not in (Order.TIME, Order.CLICKS, Order.FLAGS, Order.PLAYER)


_KEYS = {
    Order.DATE: "started",
    Order.BOARD: "(rows * cols << 16) + mines",
    Order.GUESSES: "nullif(guesses, 'luck')",
    Order.RESULT: "status",
    Order.TIME: "seconds",
    Order.THREE_BV: "three_bv",
    Order.SPEED: "solved_three_bv / seconds",
    Order.CLICKS: "clicks",
    Order.IOE: "1.0 * solved_three_bv / clicks",
    Order.FLAGS: "has_flags",
    Order.PLAYER: f"{PLAYER} COLLATE NOCASE",
}


class Sort(NamedTuple):
    order: Order = Order.DATE
    is_reversed: bool = False
    has_wins_first: bool = False
    """For the figures in which a quick loss would beat every win."""

    @property
    def is_descending(self) -> bool:
        return self.order.is_descending != self.is_reversed

    def sql(self) -> str:
        """Games that lack the figure come last, and equals newest first."""
        key, way = _KEYS[self.order], "DESC" if self.is_descending else "ASC"
        if self.order is Order.DATE:
            return f"started {way}, id {way}"
        is_parted = self.has_wins_first and self.order in (Order.TIME, Order.SPEED, Order.CLICKS, Order.IOE)
        wins = "status != 'won', " if is_parted else ""
        return f"{wins}({key}) IS NULL, {key} {way}, started DESC, id DESC"


NEWEST_FIRST = Sort()

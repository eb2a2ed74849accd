"""Which board to play."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING, NamedTuple, Self

from minewise.dealing.deals import Deal, daily_layout
from minewise.dealing.grades import Grade
from minewise.dealing.guesses import Guesses
from minewise.formats.board import Board
from minewise.rules.size import Size

if TYPE_CHECKING:
    from minewise.settings import Settings


class Setup(NamedTuple):
    """A size and a deal, or a board that is already laid out."""

    size: Size
    deal: Deal
    seed: int | None = None
    board: Board | None = None
    daily: str | None = None
    """The day, if `board` is a daily one."""
    guesses: Guesses = Guesses.LUCK

    @classmethod
    def last(cls, settings: "Settings") -> Self:
        return cls(settings.size, settings.deal, guesses=Guesses(settings["guesses"]))

    @classmethod
    def fixed(cls, board: Board) -> Self:
        return cls(board.layout.size, Deal.FIXED, board=board)

    @classmethod
    def todays(cls, size: Size, grade: Grade | None = None) -> Self:
        today = datetime.now(UTC).date()
        board = Board(daily_layout(size, today, grade), size.grid.centre)
        return cls(size, Deal.graded(grade), board=board, daily=today.isoformat())

"""Making games of the store's rows. A value that makes no sense is damage that SQLite cannot see."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from minewise.dealing.deals import Deal
from minewise.dealing.guesses import Guesses
from minewise.errors import MinewiseError
from minewise.formats.code import read_code
from minewise.rules.game import DesktopGame, Game, Status
from minewise.rules.layout import Layout
from minewise.rules.mouse import Click, ClickKind
from minewise.rules.moves import Action, Move
from minewise.rules.size import Size
from minewise.store.records import ABANDONED, STATUSES, Category, Entry, FrontEnd, Interface, Record

T = TypeVar("T")

_ENTRY_COLUMNS = "id, started, status, rows, cols, mines, deal, moves, seconds, three_bv"
"""Those that a store of any version has."""
FURTHER_COLUMNS = {
    "code": "(SELECT code FROM layouts WHERE game = id)",
    "marks": "(SELECT group_concat(mark) FROM marks WHERE game = id)",
    "solved": "solved_three_bv",
    "has_flags": "has_flags",
    "clicks": "clicks",
    "player": "CAST(player AS TEXT)",
    **{
        kind: f"coalesce({kind}_clicks, (SELECT count(*) FROM clicks WHERE game = id AND kind = '{kind}'))"
        for kind in ("right", "double")
    },
    "guesses": "guesses",
}
INTERFACE_COLUMNS = "front_end, at_terminal, quiet, daily, touched"

_DEALS = {str(deal): deal for deal in Deal}
_GUESSES = {str(guesses): guesses for guesses in Guesses}
_FRONT_ENDS = {str(front_end): front_end for front_end in FrontEnd}
_PLAYING = str(Status.PLAYING)
_ACTIONS = {str(action): action for action in Action}
_STATUSES = {str(status): str(status) for status in STATUSES}
_MOST_SECONDS = 1e11
_LEAST_SECONDS = 1e-9


class BadValueError(MinewiseError):
    """One game cannot be read. The others may be sound."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what} cannot be read")


def entry_columns(*wanted: str) -> str:
    """With NULL for each of the `FURTHER_COLUMNS` that is not wanted."""
    return ", ".join(
        [_ENTRY_COLUMNS, *(sql if name in wanted else "NULL" for name, sql in FURTHER_COLUMNS.items())]
    )


def entry_from(row: Sequence[Any]) -> Entry:
    """`row` has the `entry_columns`. A long list spends most of its time here, hence the few calls."""
    (game_id, started, status, rows, cols, mines, deal, moves, seconds, three_bv,
     code, marks, solved, has_flags, clicks, player, right, double, guesses) = row  # fmt: skip
    if type(started) is not str:
        raise BadValueError("its date")
    if type(moves) is not int or moves < 1:
        raise BadValueError("its count of moves")
    (size, deal, guesses), area, status = _kind(rows, cols, mines, status, deal, guesses)
    if type(three_bv) is not int or not 0 <= three_bv <= area or status == _PLAYING:
        three_bv = None
    if not three_bv and status == Status.WON:
        raise BadValueError("its 3BV")
    if type(solved) is not int or not 0 <= solved <= area or not three_bv:
        solved = None
    kinds = None
    if type(clicks) is not int or clicks < 0:
        clicks = None
    elif type(right) is type(double) is int and 0 <= right <= right + double <= clicks:
        kinds = {"left": clicks - right - double, "right": right, "double": double}
    marks = [] if marks is None else sorted(marks.split(","))
    return Entry._make(
        (game_id, started, status, size, deal, marks, moves, _seconds(seconds), three_bv,
         code, solved, bool(has_flags), clicks, player or None, kinds, guesses)
    )  # fmt: skip


@lru_cache(maxsize=256, typed=True)
def _kind(rows: int, cols: int, mines: int, status: object, *rules: object) -> tuple[Category, int, str]:
    category = category_from(rows, cols, mines, *rules)
    return category, category.size.area, _one_of(_STATUSES, status, "its result")


def check_code(entry: Entry) -> None:
    """One of the usual form is trusted until its game is opened, since reading it is slow."""
    if not (
        isinstance(entry.code, str) and _form_of_code(entry.size.rows, entry.size.cols).fullmatch(entry.code)
    ):
        _layout_from(entry)


@lru_cache(maxsize=256)
def _form_of_code(rows: int, cols: int) -> re.Pattern[str]:
    return re.compile(rf"{cols}x{rows}:(?:[0-9]+,[0-9]+,)?m[0-9a-f]{{{(rows * cols + 3) // 4}}}")


def clicks_from(rows: Sequence[Sequence[Any]], count: object) -> list[Click] | None:
    """None if they were not counted, or are damaged: a game can do without them."""
    try:
        clicks = [
            Click(ClickKind(kind), None if row is None else (int(row), int(col)), _seconds(seconds))
            for kind, row, col, seconds in rows
        ]
    except (ValueError, TypeError, OverflowError):
        return None
    return clicks if len(clicks) == count else None


def record_from(entry: Entry, interface_row: Sequence[Any], move_rows: Sequence[Sequence[Any]]) -> Record:
    """From a row of the `INTERFACE_COLUMNS`. The moves are played, to see that they lead to the result."""
    front_end, at_terminal, quiet, daily, touched = interface_row
    if not isinstance(daily, str | None):
        raise BadValueError("its day")
    layout = _layout_from(entry)
    try:
        game = (DesktopGame if entry.deal is Deal.IMPORTED else Game).on(
            layout, [_move(*row) for row in move_rows]
        )
    except MinewiseError:
        raise BadValueError("one of its moves") from None
    reached = Status.PLAYING if entry.status == ABANDONED else entry.status
    if not len(move_rows) == len(game.moves) == entry.moves or game.first is None or game.status != reached:
        raise BadValueError("one of its moves")
    interface = Interface(
        _one_of(_FRONT_ENDS, front_end, "the way it was played"), bool(at_terminal), bool(quiet)
    )
    record = Record(
        game, interface, entry.deal, daily, set(entry.marks), entry.seconds, entry.status == ABANDONED
    )
    record.id, record.stored_moves = entry.id, entry.moves
    record.started, record.touched = entry.started, _seconds(touched)
    record.code = entry.code or record.code  # As it is spelt in the store, where it identifies the game.
    return record


def _layout_from(entry: Entry) -> Layout:
    try:
        layout = read_code(entry.code).layout if isinstance(entry.code, str) else None
    except MinewiseError:
        layout = None
    if layout is None or layout.size != entry.size:
        raise BadValueError("its layout")
    return layout


def _move(action: object, row: int, col: int, seconds: object) -> Move:
    return Move(_one_of(_ACTIONS, action, "a move"), (row, col), _seconds(seconds))


def category_from(rows: int, cols: int, mines: int, deal: object, guesses: object) -> Category:
    try:
        size = Size(rows, cols, mines)
    except MinewiseError:
        raise BadValueError("its size") from None
    return Category(size, _one_of(_DEALS, deal, "its deal"), guesses_from(guesses))


def guesses_from(value: object) -> Guesses:
    return Guesses.LUCK if value is None else _one_of(_GUESSES, value, "its rule for guesses")


def _seconds(value: object) -> float:
    if isinstance(value, (float, int)) and (value == 0 or _LEAST_SECONDS <= value <= _MOST_SECONDS):
        return float(value)
    raise BadValueError("its time")


def _one_of(choices: Mapping[str, T], value: Any, what: str) -> T:
    if value not in choices:
        raise BadValueError(what)
    return choices[value]

"""The table of games. It holds only the rows that are on view, so any number of games cost the same."""

from bisect import bisect
from collections.abc import Container, Sequence
from itertools import accumulate

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from rich.text import Text

from minewise.presentation.figures import NOTHING
from minewise.presentation.tables import GAME_HEADINGS, game_cells
from minewise.rules.game import Status
from minewise.screen.looks.look import Look
from minewise.screen.widgets.panels import Row
from minewise.store.records import Entry
from minewise.store.selection import Order, Sort

_WIDTHS = dict(zip(GAME_HEADINGS, (11, 9, 9, 9, 7, 5, 7, 7, 6, 7, 8), strict=True))
"""With the gap that parts each from the next, in which the heading's arrow stands."""
_WIDER = {Order.BOARD: 3, Order.PLAYER: 7, Order.DATE: 6}
_DISPENSABLE = (
    Order.PLAYER,
    Order.FLAGS,
    Order.CLICKS,
    Order.THREE_BV,
    Order.IOE,
    Order.SPEED,
    Order.GUESSES,
)


def game_rows(look: Look, entries: Sequence[Entry], sort: Sort, widths: dict[Order, int]) -> list[Row]:
    """The headings, and then the games. Each is one text, since Rich takes as long over a cell as a row."""
    lines = [[_heading(look, order, room, sort) for order, room in widths.items()]]
    for entry in entries:
        cells, styles = game_cells(entry), _styles(look, entry)
        lines.append([_cell(look, order, cells[order], room, styles) for order, room in widths.items()])
    return [Row(Text.assemble(*parts, no_wrap=True)) for parts in lines]


def order_at(widths: dict[Order, int], x: int) -> Order:
    return list(widths)[min(bisect(list(accumulate(widths.values())), x), len(widths) - 1)]


def column_widths(width: int, sorted_by: Order, unused: Container[Order]) -> dict[Order, int]:
    widths = {order: room for order, room in _WIDTHS.items() if order not in unused}
    for order in _DISPENSABLE:
        if sum(widths.values()) > width and order is not sorted_by:
            widths.pop(order, None)
    for order, more in _WIDER.items():
        if order in widths and sum(widths.values()) + more <= width:
            widths[order] += more
    spare = max(width - sum(widths.values()), 0)
    air = min(spare // len(widths), 3)
    widths = {order: room + air for order, room in widths.items()}
    widths[list(widths)[-1]] += spare - air * len(widths)
    return widths


def _is_right(order: Order) -> bool:
    return GAME_HEADINGS[order].startswith(">")


def _heading(look: Look, order: Order, room: int, sort: Sort) -> tuple[str, Style]:
    name, arrow = GAME_HEADINGS[order].lstrip(">"), "▲▼"[sort.is_descending] if order is sort.order else " "
    words = f"{name + arrow:>{room}}" if _is_right(order) else f"{' ' * (order is Order.FLAGS)}{name}{arrow}"
    return words.ljust(room), look.accent if order is sort.order else look.faint


def _styles(look: Look, entry: Entry) -> dict[Order, Style]:
    """Wins stand out, and most of all their times, if those count."""
    if not entry.is_won:
        return {Order.RESULT: look.warning} if entry.status == Status.PLAYING else {}
    lit = Order.BOARD, Order.THREE_BV, Order.SPEED, Order.CLICKS, Order.IOE
    return dict.fromkeys(lit, look.style(look.palette.ink)) | {
        Order.RESULT: look.style(look.palette.safe),
        Order.TIME: look.strong if entry.is_ranked_win else look.faint,
    }


def _cell(look: Look, order: Order, words: str, room: int, styles: dict[Order, Style]) -> tuple[str, Style]:
    if order is Order.DATE and len(words) >= room:
        words = words.partition(" ")[0]
    if order is Order.BOARD and words == "Intermediate" and len(words) >= room:
        words = "Interm."
    if order is Order.TIME and len(words) >= room:
        words = words.partition(".")[0]
    style = look.faint if words == NOTHING else styles.get(order, look.faint)
    most = room - (order not in (Order.RESULT, Order.PLAYER))
    if order is Order.FLAGS:
        words = f" {words}"
    if cell_len(words) > most:
        words = set_cell_size(words, most - 1) + "…"
    return f"{words:>{most}} " if _is_right(order) else set_cell_size(words, room), style

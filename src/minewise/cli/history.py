"""`minewise history`."""

import csv
import io
import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence

import click

from minewise.cli.filters import filter_options
from minewise.cli.options import Whole, json_option, one_of, quiet_option, refuse
from minewise.cli.output import print_table, rich_console, rounded
from minewise.rules.mouse import ClickKind
from minewise.store.records import Entry
from minewise.store.selection import EVERY_GAME, Filter, Order, Sort
from minewise.store.store import Store
from minewise.text.console import is_terminal, say, speaking

_SHOWN = 20
_WIDTH_IN_A_PIPE = 500
_AT_ONCE = 500
_ORDERS = (Order.DATE, Order.TIME, Order.THREE_BV, Order.SPEED, Order.IOE)
_COLUMNS = [
    *("id", "started", "status", "rows", "cols", "mines", "deal", "ranked", "marks", "moves", "seconds"),
    *("code", "three_bv", "solved_three_bv", "clicks", "player", "flags", *ClickKind),
    *("three_bv_per_second", "ioe", "guesses"),
]
_NO_KINDS = dict.fromkeys(ClickKind)
_NOT_TEXT = re.compile(r"\s*[-=+@'\uff1d\uff0b\uff0d\uff20]|(?=\D*\d)[\d\s.,:/%()$eE+-]++$|(?i:true|false)$")
"""What a spreadsheet would take for a formula, a number, a date or a truth value."""


@click.command(short_help="List your games.")
@filter_options
@click.option(
    "--sort",
    "order",
    type=one_of(*_ORDERS),
    default=str(Order.DATE),
    metavar="BY",
    help=f"The best first, by {', '.join(_ORDERS)}. Default: date.",
)
@click.option(
    "--limit", type=Whole(1), metavar="N", help=f"How many. Default: {_SHOWN}, or all with --json or --csv."
)
@quiet_option
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
def history(
    store: Store, chosen: Filter, order: str, limit: int | None, quiet: bool, as_json: bool, as_csv: bool
) -> None:
    """List your games, newest first.

    For your best times: minewise history --level expert --status won --sort time
    """
    if as_csv:
        refuse("--csv", {"--json": as_json or None})
    ids = store.ids(chosen, Sort(Order(order)))
    if as_json or as_csv:
        if as_csv:
            click.echo(",".join(_COLUMNS))
        for page in _pages(store, ids, limit or len(ids)):
            # As bytes, so that it is UTF-8 in any locale.
            click.echo((_csv_lines if as_csv else _json_lines)(page).encode(), nl=False)
        return
    from minewise.presentation.tables import history_table

    shown = limit or _SHOWN
    entries = [entry for page in _pages(store, ids, shown + 1) for entry in page]
    if not entries and chosen != EVERY_GAME:
        say("No game matches.")
        return
    width = rich_console().width if is_terminal(sys.stdout) and not quiet else _WIDTH_IN_A_PIPE
    with speaking(quiet):
        print_table(history_table(entries[:shown], width), width)
    if len(entries) > shown and not limit:
        say(f"There are {'older' if order == Order.DATE else 'more'} games: --limit N shows more.")


def _pages(store: Store, ids: Sequence[int], wanted: int) -> Iterator[list[Entry]]:
    """A few games at a time, so that memory stays flat, and a slow reader does not hold the store."""
    start = 0
    while wanted and (some := ids[start : start + min(wanted, _AT_ONCE)]):
        page = store.entries(some)
        start, wanted = start + len(some), wanted - len(page)
        yield page


def _json_lines(entries: Iterable[Entry]) -> str:
    return "".join(f"{json.dumps(_fields(entry) | {'guesses': entry.guesses})}\n" for entry in entries)


def _csv_lines(entries: Iterable[Entry]) -> str:
    writer = csv.writer(lines := io.StringIO(), lineterminator="\n")
    for entry in entries:
        fields = _fields(entry)
        fields["clicks"], fields["marks"] = entry.clicks, _as_text(" ".join(entry.marks))
        fields["started"], fields["player"] = _as_text(entry.started), _as_text(entry.player)
        kinds = entry.click_kinds or _NO_KINDS
        last = rounded(entry.speed), rounded(entry.efficiency), entry.guesses
        writer.writerow([*fields.values(), *kinds.values(), *last])
    return lines.getvalue()


def _as_text(text: str | None) -> str | None:
    return f"'{text}" if text and _NOT_TEXT.match(text) else text


def _fields(entry: Entry) -> dict[str, object]:
    return {
        "id": entry.id,
        "started": entry.started,
        "status": entry.status,
        "rows": entry.size.rows,
        "cols": entry.size.cols,
        "mines": entry.size.mines,
        "deal": entry.deal,
        "ranked": not entry.marks,
        "marks": entry.marks,
        "moves": entry.moves,
        "seconds": rounded(entry.seconds),
        "code": entry.code,
        "three_bv": entry.three_bv,
        "solved_three_bv": entry.solved_three_bv,
        "clicks": entry.click_kinds,
        "player": entry.player,
        "flags": entry.has_flags,
    }

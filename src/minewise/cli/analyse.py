"""`minewise analyse`."""

import sys
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from minewise.cli.options import Whole, json_option, quiet_option, refuse
from minewise.cli.output import print_json
from minewise.coach.study import Study, assumptions, fault_in
from minewise.errors import ImpossiblePositionError
from minewise.files import STANDARD_INPUT, Limit, reading
from minewise.formats.notation.symbols import Legend, read_legend
from minewise.formats.positions import FoundPosition, read_position
from minewise.presentation.labels import cell_name
from minewise.rules.excerpt import Excerpt, sides_named
from minewise.rules.grid import coordinates
from minewise.text.chances import show_fault, show_study, speak_study, walls_warning
from minewise.text.console import is_terminal, say, speaking, tell, warn
from minewise.words import printable

_EXAMPLE = """\b
Example: the top left corner of a larger board.
  $ minewise analyse --continues right,bottom
  0 1 ? ?
  1 2 ? ?
  ? ? ? ?
"""


@click.command(short_help="Paste a position from anywhere: its odds, and a hint.", epilog=_EXAMPLE)
@click.argument("files", nargs=-1, metavar="[FILE...]", type=click.Path(readable=False))
@click.option("--mines", type=Whole(1), metavar="N", help="The mine total, if the position does not say.")
@click.option(
    "--continues", metavar="SIDES", help="Where the board goes on: top, left, right, bottom or all."
)
@click.option("--trust-flags", is_flag=True, help="Take the flags for mines.")
@click.option("--symbols", metavar="LIST", help="What the symbols mean, as in covered=x,flag=*,zero=.")
@click.option("--screen", is_flag=True, help="Edit it full screen. FILE may then be a size, as in 16x30.")
@quiet_option
@json_option
def analyse(
    files: tuple[str, ...],
    mines: int | None,
    continues: str | None,
    trust_flags: bool,
    symbols: str | None,
    screen: bool,
    quiet: bool,
    as_json: bool,
) -> int:
    """Show the odds of a mine in each covered cell, what is certain, and a hint.

    FILE has a line per row, in nearly any notation. With no FILE, or with "-", it reads standard input.
    """
    sides, legend = sides_named(continues or ""), None if symbols is None else read_legend(symbols)
    read = partial(read_position, mines=mines, continues=sides, symbols=legend, trusts_flags=trust_flags)
    if screen:
        refuse("--screen", {"--quiet": quiet or None, "--json": as_json or None})
        return _on_screen(files, read, Excerpt((), mines, sides, trust_flags), legend)
    if not files and is_terminal(sys.stdin):
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        warn(f"Paste or type the position, then press {end} on a line of its own.")
    for place, name in enumerate(files or [STANDARD_INPUT]):
        with reading(name, Limit.BOARD) as data, speaking(quiet):
            found = read(data)
            if as_json:
                _print_json(name, found)
                continue
            if len(files) > 1:
                say(("\n" if place else "") + f"{printable(name)}:")
            _show(found, quiet=quiet)
    return 0


def _show(found: FoundPosition, *, quiet: bool) -> None:
    if found.words:
        tell(printable(found.words))
    try:
        study = Study(found.excerpt, cell_name)
    except ImpossiblePositionError as error:
        cell, cause = fault_in(found.excerpt, error, cell_name)
        if cell and not quiet:
            show_fault(found.excerpt, cell)
        is_cut = cell and not found.excerpt.continues and _is_at_a_side(found.excerpt, cell)
        raise ImpossiblePositionError(
            cause + (" (if the board goes on, say where with --continues)" if is_cut else "")
        ) from None
    (speak_study if quiet else show_study)(study)


def _is_at_a_side(excerpt: Excerpt, cell: tuple[int, int]) -> bool:
    return len(excerpt.grid.neighbours(cell)) < 8


def _print_json(name: str, found: FoundPosition) -> None:
    excerpt = found.excerpt
    try:
        study = Study(excerpt, coordinates)
    except ImpossiblePositionError as error:
        _, cause = fault_in(excerpt, error, lambda cell: f"row {cell[0]}, column {cell[1]} (from 0)")
        raise ImpossiblePositionError(cause) from None
    if told := " ".join([printable(found.words), *assumptions(excerpt)]).strip():
        warn(told + walls_warning(study))
    hint, wins, grid = study.advice.hint, study.win_chances, excerpt.grid
    by_row = (
        [[wins.get((row, col)) for col in range(grid.cols)] for row in range(grid.rows)] if wins else None
    )
    print_json(
        {
            "file": name,
            "cells": excerpt.cells,
            "mines": excerpt.total,
            "exact": study.analysis.exact,
            "chances": study.chances,
            "win_chances": by_row,
            "hint": asdict(hint) if hint else None,
        }
    )


def _on_screen(
    words: tuple[str, ...], read: Callable[[bytes], FoundPosition], options: Excerpt, legend: Legend | None
) -> int:
    from minewise.cli.wiring import need_screen, open_settings, open_store
    from minewise.presentation.drafts import blank_excerpt, looks_like_size
    from minewise.screen.run import run_screen
    from minewise.screen.views.editor.view import EditorView

    need_screen()
    if not words or (looks_like_size(" ".join(words)) and not Path(words[0]).exists()):
        excerpt, told = blank_excerpt(" ".join(words) or "9 9", options), ""
    elif len(words) > 1:
        raise click.UsageError("--screen takes one file")
    else:
        with reading(words[0], Limit.BOARD) as data:
            found = read(data)
        excerpt, told = found.excerpt, printable(found.words)
    editor = partial(EditorView, excerpt, told, options.mines, legend)
    with open_store() as store:
        return run_screen(store, open_settings(), tab="Analyse", first=editor)

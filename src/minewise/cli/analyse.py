"""`minewise analyse`."""

from __future__ import annotations

import sys
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from minewise.cli.options import Whole, force_option, json_option, quiet_option, refuse
from minewise.cli.output import print_json
from minewise.coach.asking import About
from minewise.coach.study import Study, assumptions, fault_in
from minewise.errors import FormatError, ImpossiblePositionError
from minewise.files import STANDARD_INPUT, replacing
from minewise.formats.notation.symbols import Legend, read_legend
from minewise.formats.positions import read_position
from minewise.pictures import is_picture
from minewise.presentation.drafts import blank_excerpt, checked, looks_like_size, with_mines_left
from minewise.presentation.labels import cell_name
from minewise.presentation.screenshots import answer, drawn_answer, opening, picture_suffix, remarks
from minewise.rules.excerpt import Excerpt, Side, sides_named
from minewise.rules.grid import Cell, coordinates
from minewise.text.chances import (
    show_about,
    show_fault,
    show_odds,
    show_study,
    speak_rows,
    speak_study,
    walls_warning,
)
from minewise.text.console import is_quiet, is_terminal, say, speaking, tell, warn
from minewise.text.controls import read_lettered
from minewise.words import printable

if TYPE_CHECKING:
    from minewise.pictures.reading import Reading

_EXAMPLE = """\b
Example: the top left corner of a larger board.
  $ minewise analyse --continues right,bottom
  0 1 ? ?
  1 2 ? ?
  ? ? ? ?
"""


class _Found(NamedTuple):
    excerpt: Excerpt
    words: str
    """How it was read."""
    picture: Reading | None = None


class _Told(NamedTuple):
    """What the player says of the position, which overrules a picture."""

    mines: int | None
    mines_left: int | None
    sides: frozenset[Side] | None
    legend: Legend | None
    trusts_flags: bool

    def read(self, data: bytes) -> _Found:
        sides, picture = self.sides or frozenset(), None
        if is_picture(data):
            from minewise.pictures.reading import read_picture

            picture = read_picture(data)
            excerpt = replace(picture.excerpt, trusts_flags=self.trusts_flags)
            if self.mines or self.sides is not None:
                excerpt = checked(replace(excerpt, mines=self.mines or excerpt.mines, continues=sides))
            words = " ".join(remarks(picture, excerpt))
        else:
            text = read_position(data, self.mines, sides, self.legend, trusts_flags=self.trusts_flags)
            excerpt, words = text.excerpt, printable(text.words)
        if self.mines_left is not None:
            excerpt = with_mines_left(excerpt, self.mines_left)
            words += " It could be a flag, so give --mines, not --mines-left." * bool(excerpt.doubtful)
        return _Found(excerpt, words, picture)


@click.command(short_help="Is this a guess? From a screenshot or a pasted position.", epilog=_EXAMPLE)
@click.argument("files", nargs=-1, metavar="[FILE...]", type=click.Path(readable=False))
@click.option("--clipboard", is_flag=True, help="Read the screenshot that is on the clipboard.")
@click.option("--mines", type=Whole(1), metavar="N", help="The mine total, if the position does not say.")
@click.option("--mines-left", type=Whole(-999), metavar="N", help="The total less the flags: the counter.")
@click.option(
    "--continues", metavar="SIDES", help="Where the board goes on: top, left, right, bottom, all or none."
)
@click.option("--cell", metavar="C4", help="Answer about this cell.")
@click.option("--trust-flags", is_flag=True, help="Take the flags for mines.")
@click.option("--symbols", metavar="LIST", help="What the symbols mean, as in covered=x,flag=*,zero=.")
@click.option("--output", type=click.Path(), metavar="FILE", help="Draw the answer on the screenshot.")
@force_option
@click.option("--screen", is_flag=True, help="Edit it full screen. FILE may then be a size, as in 16x30.")
@quiet_option
@json_option
def analyse(
    files: tuple[str, ...],
    clipboard: bool,
    mines: int | None,
    mines_left: int | None,
    continues: str | None,
    cell: str | None,
    trust_flags: bool,
    symbols: str | None,
    output: str | None,
    force: bool,
    screen: bool,
    quiet: bool,
    as_json: bool,
) -> int:
    """Show the odds of a mine in each covered cell, what is certain, and a hint.

    FILE is a screenshot of any Minesweeper, or has a line per row, in nearly any notation. With no FILE, or
    with "-", it reads standard input.
    """
    sides = None if continues is None else sides_named(continues)
    told = _Told(mines, mines_left, sides, None if symbols is None else read_legend(symbols), trust_flags)
    if mines:
        refuse("--mines", {"--mines-left": mines_left})
    if clipboard:
        refuse("--clipboard", {"a file": files or None})
    if output is not None:
        refuse("--output", {"several files": files[1:] or None, "--screen": screen or None})
        if not picture_suffix(output):
            raise click.UsageError("--output takes a picture's name, such as answer.png")
    if screen:
        refuse("--screen", {"--quiet": quiet or None, "--json": as_json or None, "--cell": cell})
        return _on_screen(files, told, clipboard=clipboard)
    if not files and not clipboard and is_terminal(sys.stdin):
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        warn(f"Paste or type the position, then press {end} on a line of its own.")
    for place, name in enumerate([None] if clipboard else files or [STANDARD_INPUT]):
        with opening(name) as data, speaking(quiet or as_json):
            found = told.read(data)
            asked = None if cell is None else read_lettered(cell.lower(), found.excerpt.grid).cell
            if name and len(files) > 1 and not as_json:
                say(("\n" if place else "") + f"{printable(name)}:")
            if output:
                _draw(found, output, force=force)
            if as_json:
                _print_json(name or "clipboard", found, asked)
            else:
                _show(found, asked)
    return 0


def _draw(found: _Found, name: str, *, force: bool) -> None:
    if not found.picture:
        raise FormatError("--output draws on a screenshot, and this is text")
    drawn = drawn_answer(_study(found.excerpt), found.picture, name)
    with replacing(name, force=force):
        Path(name).write_bytes(drawn)


def _study(excerpt: Excerpt) -> Study:
    try:
        return Study(excerpt, cell_name)
    except ImpossiblePositionError as error:
        cell, cause = fault_in(excerpt, error, cell_name)
        if cell and not is_quiet():
            show_fault(excerpt, cell)
        is_cut = cell and not excerpt.continues and _is_at_a_side(excerpt, cell)
        raise ImpossiblePositionError(
            cause + (" (if the board goes on, say where with --continues)" if is_cut else "")
        ) from None


def _show(found: _Found, asked: Cell | None) -> None:
    excerpt, words, picture = found
    if words and not picture:
        tell(words)
    study, exploded = _study(excerpt), picture.exploded if picture else None
    if asked:
        show_about(study, study.about(asked).walkthrough)
        if warning := walls_warning(study, asked):
            tell(warning.strip())
    elif picture:
        say(str(answer(study, picture)))
    if words and picture:
        tell(words)
    if asked or exploded:
        show_odds(study, says_how=True)
    else:
        (speak_study if is_quiet() else show_study)(study)
    if exploded and not asked and (lost := study.about(exploded).walkthrough).explanation:
        show_about(study, lost)
    if picture and is_quiet():
        speak_rows(excerpt)


def _is_at_a_side(excerpt: Excerpt, cell: tuple[int, int]) -> bool:
    return len(excerpt.grid.neighbours(cell)) < 8


def _print_json(name: str, found: _Found, asked: Cell | None) -> None:
    excerpt, words, picture = found
    asked = asked or (picture.exploded if picture else None)
    try:
        study = Study(excerpt, coordinates)
    except ImpossiblePositionError as error:
        _, cause = fault_in(excerpt, error, lambda cell: f"row {cell[0]}, column {cell[1]} (from 0)")
        raise ImpossiblePositionError(cause) from None
    if told := " ".join([words, *assumptions(excerpt)]).strip():
        warn(told + (walls_warning(study) or walls_warning(study, asked)))
    hint, wins, grid = study.told_hint.hint, study.win_chances, excerpt.grid
    by_row = (
        [[wins.get((row, col)) for col in range(grid.cols)] for row in range(grid.rows)] if wins else None
    )
    print_json(
        {
            "file": name,
            "cells": excerpt.cells,
            "mines": excerpt.total,
            "continues": [side for side in Side if side in excerpt.continues],
            "exact": study.analysis.exact,
            "chances": study.chances,
            "win_chances": by_row,
            "hint": asdict(hint) if hint else None,
            "about": _about_json(study.about(asked)) if asked else None,
            "picture": _picture_json(picture) if picture else None,
        }
    )


def _picture_json(picture: Reading) -> dict[str, object]:
    _, lattice, excerpt, counter, _, exploded = picture
    return {
        "box": lattice.box,
        "counter": counter,
        "doubtful": sorted(excerpt.doubtful),
        "exploded": exploded,
    }


def _about_json(about: About) -> dict[str, object]:
    fields = {key: getattr(about, key) for key in ("cell", "chance", "pattern", "text")}
    return fields | {"steps": list(map(asdict, about.steps))}


def _on_screen(words: tuple[str, ...], told: _Told, *, clipboard: bool) -> int:
    from minewise.cli.wiring import need_screen, open_settings, open_store
    from minewise.screen.run import run_screen
    from minewise.screen.views.editor.view import EditorView

    need_screen()
    is_size = not words or (looks_like_size(" ".join(words)) and not Path(words[0]).exists())
    if is_size and not clipboard:
        options = Excerpt((), told.mines, told.sides or frozenset(), told.trusts_flags)
        found = _Found(blank_excerpt(" ".join(words) or "9 9", options), "")
    elif len(words) > 1:
        raise click.UsageError("--screen takes one file")
    else:
        with opening(None if clipboard else words[0]) as data:
            found = told.read(data)
    remark = "" if found.picture else found.words
    editor = partial(EditorView, found.excerpt, remark, told.mines, told.legend, found.picture)
    with open_store() as store:
        return run_screen(store, open_settings(), tab="Analyse", first=editor)

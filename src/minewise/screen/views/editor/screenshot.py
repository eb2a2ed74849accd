"""A screenshot on the analysis board: fetching it, and the panels that tell of it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text

from minewise.coach.study import Study
from minewise.errors import MinewiseError
from minewise.pictures import is_picture
from minewise.presentation.screenshots import answer, opening, remarks
from minewise.rules.excerpt import Excerpt
from minewise.screen.shell import View
from minewise.screen.widgets.panels import GAP, Panel, Row, figure
from minewise.words import counted

if TYPE_CHECKING:
    from minewise.pictures.reading import Reading


def fetch(name: str | None) -> Reading | bytes | MinewiseError:
    """From a file, or else the clipboard. Text is left unread. An error is returned, from its thread."""
    try:
        with opening(name) as data:
            if not is_picture(data):
                return data
            from minewise.pictures.reading import read_picture

            return read_picture(data)
    except MinewiseError as error:
        return error


def answer_panel(view: View, study: Study, picture: Reading, *, has_proof: bool) -> Panel:
    title, text = answer(study, picture)
    offers = [("turn(1)", "See why")] * has_proof + [("save", "Save it, drawn on your picture")]
    rows = [Row(Text(text)), GAP, *(Row(view.offer(offer, width=6), is_spare=True) for offer in offers)]
    palette = view.look.palette
    return Panel(title, rows, palette.mine if picture.is_lost else palette.safe if has_proof else palette.lit)


def reading_panel(view: View, excerpt: Excerpt, picture: Reading) -> Panel:
    look, grid, doubts = view.look, excerpt.grid, len(excerpt.doubtful)
    source = ", from its counter" if excerpt.mines == picture.excerpt.mines else ""
    rows = [
        figure(look, "Board", f"{grid.rows}×{grid.cols}, {'part' if excerpt.continues else 'all'} of it"),
        figure(look, "Mine total", f"{excerpt.total}{source}" if excerpt.total else "not known"),
        figure(look, "In doubt", counted(doubts, "cell") if doubts else "nothing"),
    ]
    said = remarks(picture, excerpt) + ["Type a cell's number, or f for a flag, or # if covered."] * bool(
        doubts
    )
    return Panel("What was read", [*rows, GAP, Row(Text(" ".join(said)))] if said else rows)

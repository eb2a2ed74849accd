"""A picture, read: the one board in it, whether that is all of the board, and its mine total."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PIL import Image

from minewise.errors import MinewiseError, PictureError
from minewise.pictures.cells import Cells
from minewise.pictures.counter import read_counter
from minewise.pictures.decoding import decode
from minewise.pictures.extent import cut_sides, find_lattices
from minewise.pictures.lattice import Lattice
from minewise.pictures.network import BLANK, DIGITS, FLAG, MINE, WRONG_FLAG
from minewise.rules.excerpt import Excerpt, Side
from minewise.rules.grid import Cell
from minewise.solver.analysis import analyse_excerpt

_WELL_KNOWN = {(8, 8): 10, (9, 9): 10, (16, 16): 40, (16, 30): 99, (8, 10): 10, (14, 18): 40, (20, 24): 99}
"""The classic sizes and Google's, with their mines."""
_LEAST_EVIDENCE = 45
"""Cells times numbers. A few digits in a small table are no board."""


class Reading(NamedTuple):
    image: Image.Image
    lattice: Lattice
    excerpt: Excerpt
    """On a lost board, the mines are covered again."""
    counter: int | None
    is_lost: bool
    exploded: Cell | None


def read_picture(data: bytes) -> Reading:
    image = decode(data)
    lattice, cells = _one_board(image)
    excerpt = cells.excerpt(_continuing(image, lattice, cells))
    counter = None if Side.LEFT in excerpt.continues else read_counter(image, lattice)
    if counter is not None:
        excerpt = _with_total(excerpt, cells, counter, _usual_total(lattice))
    return Reading(image, lattice, excerpt, counter, bool(cells.sure(MINE).any()), cells.exploded())


def _usual_total(lattice: Lattice) -> int | None:
    return _WELL_KNOWN.get((min(lattice.shape), max(lattice.shape)))


def _one_board(image: Image.Image) -> tuple[Lattice, Cells]:
    boards: dict[Lattice, Cells] = {}
    refusal = PictureError("no board was found in the picture: it needs square cells, not hexagons")
    for lattice in find_lattices(image, boards):
        try:
            cells = Cells(lattice.tiles(image))
        except PictureError as error:
            refusal = error if min(lattice.shape) >= 5 else refusal
            continue
        is_unopened = cells.sure(BLANK).all() and lattice.shape != (8, 8) and _usual_total(lattice)
        numbers = cells.sure(DIGITS[1:]).sum()
        if is_unopened or (numbers > cells.doubts.sum() and numbers * cells.names.size >= _LEAST_EVIDENCE):
            boards[lattice] = cells
    if not boards:
        raise refusal
    largest = max(boards, key=lambda lattice: boards[lattice].names.size)
    if not all(map(largest.holds, boards)):
        raise PictureError("the picture has more than one board: crop it to the one that you mean")
    return largest, boards[largest]


def _continuing(image: Image.Image, lattice: Lattice, cells: Cells) -> frozenset[Side]:
    cut, unclear = cut_sides(image, lattice)
    in_view = {side for side in Side if lattice.margin(side, image) > 1}
    if _usual_total(lattice) and not cells.fault(cut - in_view):
        return cut - in_view
    beyond = (lattice.grown(side, 2).outermost(side).tiles(image) for side in (cut | unclear) & in_view)
    needs_more = unclear & in_view and cells.fault(cut | (unclear - in_view))
    is_scrap = min(lattice.shape) < 5 and (cut | unclear) & in_view
    if needs_more or is_scrap or any(cells.are_covered(np.concatenate(tiles)) for tiles in beyond):
        raise PictureError("only part of the board can be made out: it needs separate squares, not hexagons")
    # If a number needs cells that are not there, a window or a margin hides them.
    choices = [cut | unclear | more for more in (set(), *({side} for side in Side))]
    return next((sides for sides in choices if not cells.fault(sides)), frozenset(Side))


def _with_total(excerpt: Excerpt, cells: Cells, counter: int, usual: int | None) -> Excerpt:
    """The counter and the flags make the total, if none can have been missed and the board bears it out."""
    flags, wrong_flags, mines = (int(cells.sure(name).sum()) for name in (FLAG, WRONG_FLAG, MINE))
    total = counter + flags + wrong_flags
    if total != usual and (excerpt.doubtful or (mines > 1 and total != mines + flags)):
        return excerpt
    try:
        analyse_excerpt(with_total := replace(excerpt, mines=total))
    except MinewiseError:
        return excerpt
    return with_total

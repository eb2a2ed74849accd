"""Pieces of played games, written as people paste them."""

from random import Random
from typing import NamedTuple

from minewise.rules.excerpt import Side
from minewise.rules.size import Size
from tests.helpers import notations
from tests.helpers.boards import real_positions

GAMES = [pair for size in (Size(9, 9, 10), Size(12, 16, 38)) for pair in real_positions(size, 6)]


class Piece(NamedTuple):
    text: str
    cells: list[str]
    continues: frozenset[Side]
    symbols: str
    """As `--symbols` takes them."""


def pieces(count, blank, seed=1):
    """`blank` is the cell that is written as a blank: "H", "0", or "" for none."""
    rng = Random(seed)
    for _ in range(count):
        cells, continues = _cut(rng)
        chosen = [" "]
        while " " in chosen:
            chosen = notations.distinct(rng, notations.COVERED, notations.FLAGS, notations.ZEROS)
        symbols = dict(zip("HF0", chosen, strict=True)) | ({blank: " "} if blank else {})
        rows = [[symbols.get(cell, cell) for cell in line] for line in cells]
        names = {"H": "covered", "F": "flag", "0": "zero"}
        told = ",".join(f"{names[cell]}={symbol.strip() or 'blank'}" for cell, symbol in symbols.items())
        yield Piece(_written(rows, symbols["H"], rng), cells, continues, told)


def _cut(rng):
    """It has a number and a covered cell, or nobody would ask about it."""
    dealt, seen = rng.choice(GAMES)
    grid = seen.grid
    mines = grid.cells(dealt.mines & grid.around(seen.opened))
    flags = grid.set_of(rng.sample(mines, rng.choice([0, 0, len(mines) // 2])))
    rows, cols = rng.randint(2, 6), rng.randint(2, 7)
    top, left = rng.randint(0, grid.rows - rows), rng.randint(0, grid.cols - cols)
    cells = [
        line[left : left + cols] for line in dealt.position(seen.opened, flags).lines()[top : top + rows]
    ]
    if "H" not in "".join(cells) or not "".join(cells).strip("HF0"):
        return _cut(rng)
    is_cut = top, left, left + cols < grid.cols, top + rows < grid.rows
    return cells, frozenset(side for side, goes_on in zip(Side, is_cut, strict=True) if goes_on)


def _written(rows, covered, rng):
    if len(rows) > 2 and rng.random() < 0.6:  # The labels of two rows are just like cells.
        return notations.written(rows, None, rng)[0]
    is_narrow = all(len(cell) == 1 and cell not in "⬜🚩" for row in rows for cell in row)
    between = rng.choice([",", ";", "\t", *["", " "] * 2 * is_narrow])
    lines = [between.join(cell.strip() if between.strip(" ") else cell for cell in row) for row in rows]
    before = rng.choice([""] * 6 + ["# ", " * ", "// "]) if between != "\t" else ""
    if between == " " and before.strip() == covered:  # That is just how a covered column is written.
        before = ""
    return "".join(f"{before}{line}\n" for line in lines)

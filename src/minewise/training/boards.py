"""Games that start in the middle, for exercises."""

from random import Random

from minewise.dealing.scatter import below
from minewise.rules.game import Game
from minewise.rules.grid import Cell, CellSet, grid_of
from minewise.rules.layout import Layout

MOST_ROWS, MOST_COLS = 16, 36
"""What fits an 80×24 terminal, with room for a proof below."""

Drawing = list[str]
"""A string per row: `*` is a covered mine, `F` a flagged one, `#` covered and safe, and the rest open."""


def game_from(drawing: Drawing) -> Game:
    grid = grid_of(len(drawing), len(drawing[0]))
    cells = {(row, col): symbol for row, line in enumerate(drawing) for col, symbol in enumerate(line)}
    game = Game.on(Layout(grid, grid.set_of(cell for cell, symbol in cells.items() if symbol in "*F")))
    for cell, symbol in cells.items():
        if symbol not in "*#":
            (game.flag if symbol == "F" else game.reveal)(cell)
    return game


def drawing_of(layout: Layout, opened: CellSet, flagged_mines: CellSet = 0) -> Drawing:
    digits = opened + 2 * layout.mines + flagged_mines
    return [line.translate(str.maketrans("0123", "#.*F")) for line in layout.grid.lines(digits)]


def around(drawing: Drawing, cell: Cell, rows: int = MOST_ROWS, cols: int = MOST_COLS) -> Drawing:
    """A piece that is cut out is a board of its own, with its own numbers."""
    top = max(min(cell[0] - rows // 2, len(drawing) - rows), 0)
    left = max(min(cell[1] - cols // 2, len(drawing[0]) - cols), 0)
    return [line[left : left + cols] for line in drawing[top : top + rows]]


def turns_of(drawing: Drawing) -> list[Drawing]:
    """Each way to turn or mirror it that still fits, itself first."""
    ways = [drawing]
    if len(drawing[0]) <= MOST_ROWS:
        ways.append(["".join(column) for column in zip(*drawing, strict=True)])
    ways += [way[::-1] for way in ways]
    return ways + [[line[::-1] for line in way] for way in ways]


def turned(drawing: Drawing, rng: Random) -> Drawing:
    """In another way, so that it cannot be answered from memory."""
    others = [way for way in turns_of(drawing) if way != drawing] or [drawing]
    return others[below(len(others), rng)]

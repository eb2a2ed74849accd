"""The patterns that players know by name."""

from __future__ import annotations

from minewise.coach.proving.bounds import TOTAL, Bound, Link
from minewise.rules.grid import Cell
from minewise.rules.position import Position


def pattern_of(position: Position, fact: Bound) -> str | None:
    """'1-1', '1-2', '1-2-1' or '1-2-2-1', if the fact compares two numbers in a row that show one."""
    match fact:
        case Link(slack=0, uses=[Link(uses=[]) as other]) if other.slack and fact.clue.at != TOTAL:
            needy, limited = (fact.clue, other.clue) if fact.of_mines else (other.clue, fact.clue)
        case _:
            return None
    grid = position.grid
    (row, col), (next_row, next_col) = grid.cell(limited.at), grid.cell(needy.at)
    down, right = next_row - row, next_col - col
    if abs(down) + abs(right) != 1 or limited.mines != 1 or needy.mines > 2:
        return None
    if needy.mines == 1:
        return "1-1"
    line = [(row + down * far, col + right * far) for far in range(4)]
    shown = [position.number(cell) if cell in grid else None for cell in line]
    for side in ((right, down), (-right, -down)):
        if shown[:3] == [1, 2, 1] and _faces_wall(position, line[1], side):
            return "1-2-1"
        if shown == [1, 2, 2, 1] and all(_faces_wall(position, two, side) for two in line[1:3]):
            return "1-2-2-1"
    return "1-2"


def _faces_wall(position: Position, cell: Cell, side: Cell) -> bool:
    """Whether the cell's covered neighbours are exactly the three on that side."""
    grid = position.grid
    down, right = side
    wall = [(cell[0] + down + along * right, cell[1] + right + along * down) for along in (-1, 0, 1)]
    return grid.cells(grid.around(grid.only(cell)) & position.covered) == sorted(wall)

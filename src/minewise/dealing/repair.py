"""Telling hopeless boards early, and mending those on which logic stops."""

from random import Random

from minewise.dealing.scatter import pick
from minewise.rules.grid import DIGIT, CellSet, Grid, indices, only
from minewise.rules.size import LEVELS, Size


def redealing_pays(size: Size) -> bool:
    expert = LEVELS["expert"]
    narrow = min(size.rows, size.cols) < 5
    return not narrow and size.area <= expert.area and size.mines * expert.area <= expert.mines * size.area


def has_coin_toss(grid: Grid, mines: CellSet, start: CellSet) -> bool:
    """Whether a mine and a safe cell beside it could swap places without changing any other number.

    Many boards fail for that reason alone, and this finds out far sooner than playing them does.
    """
    safe = grid.all ^ mines
    for step, across in ((DIGIT, grid.down), (grid.down, DIGIT)):
        pairs = mines & (safe ^ start) >> step | (safe ^ start) & mines >> step
        witnesses = safe | safe << across | safe >> across
        if pairs & ~(witnesses << step | witnesses >> 2 * step):
            return True
    return False


def unstick(grid: Grid, mines: CellSet, unknown: CellSet, allowed: CellSet, rng: Random) -> CellSet:
    """Move mines, in `allowed` cells only, so that logic can go on. Returns the new mines."""
    opened = grid.all & ~(mines | unknown)
    frontier = unknown & grid.around(opened)
    stuck = opened & grid.around(frontier)
    emptied = filled = 0
    if stuck:
        # Make the cells around a stuck number all safe or all mines, whichever changes fewer.
        for index in indices(pick(stuck, 1 + stuck.bit_count() // 12, rng)):
            cells = grid.around(only(index)) & unknown & allowed
            if cells & (emptied | filled):
                continue
            if 2 * (cells & mines).bit_count() + rng.random() - 0.5 < cells.bit_count():
                emptied |= cells
            else:
                filled |= cells
    else:
        # What is left is walled in by mines, so breach the wall.
        wall = mines & allowed & ~unknown & grid.around(unknown)
        emptied = pick(wall, 1, rng) if wall else 0
    changed = mines & ~emptied | filled

    # Settle the difference out of sight if possible, where it spoils no number that was used.
    surplus = changed.bit_count() - mines.bit_count()
    pool = allowed & (changed if surplus > 0 else ~changed) & ~(emptied | filled)
    missing = abs(surplus)
    for place in (unknown ^ frontier, grid.all ^ unknown, frontier):
        if missing and (choice := pool & place):
            taken = min(missing, choice.bit_count())
            changed ^= pick(choice, taken, rng)
            missing -= taken
    return mines if missing else changed

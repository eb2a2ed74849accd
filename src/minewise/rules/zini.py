"""ZiNi: an estimate of the fewest clicks that clear a layout with flags and chords, for one who knows it.

A *unit* is what the 3BV counts: an opening, or a lone number. A cell's *premium* is how many clicks a chord
on it would save. The greedy ZiNi always takes the highest, and among equals goes down the columns.
"""

from heapq import heapify, heappop, heappush

from minewise.rules.grid import indices
from minewise.rules.layout import Layout


def zini(layout: Layout) -> int:
    return _Greedy(layout).clicks()


def zini_chords(layout: Layout) -> list[int]:
    """The indices of the numbers that it chords on."""
    greedy = _Greedy(layout)
    greedy.clicks()
    return greedy.chords


class _Greedy:
    def __init__(self, layout: Layout) -> None:
        self._stride, self._offsets = layout.grid.stride, layout.grid.offsets
        self._safe, self._unflagged = set(indices(layout.safe)), set(indices(layout.mines))
        self._covered = set(self._safe)
        self._units = [*layout.openings, *([cell] for cell in indices(layout.lone))]
        self._unit_of = {cell: unit for unit, cells in enumerate(self._units) for cell in cells}
        self._numbers = layout.number_at
        # Revealing the cell, flagging its mines and the chord itself each cost a click.
        self._premium = {cell: -2 - (self._numbers[cell] or 0) for cell in self._safe}
        for cells in self._units:
            for cell in self._near(cells):
                self._premium[cell] += 1
        self._best = [self._entry(cell) for cell, premium in self._premium.items() if premium >= 0]
        heapify(self._best)
        self.chords: list[int] = []

    def clicks(self) -> int:
        clicks, plain = 0, iter(sorted(self._unit_of, key=self._place))
        while self._covered:
            if (cell := self._highest()) is None:
                self._reveal(next(cell for cell in plain if cell in self._covered))
                clicks += 1
                continue
            self.chords.append(cell)
            mines = self._unflagged.intersection(cell + offset for offset in self._offsets)
            clicks += (cell in self._covered) + len(mines) + 1
            self._unflagged -= mines
            for mine in mines:
                self._change(self._near([mine]), 1)
            for near in self._near([cell]):
                self._reveal(near)
        return clicks

    def _highest(self) -> int | None:
        """The cell with the highest premium, if that is no loss."""
        while self._best:
            entry = heappop(self._best)
            if entry == self._entry(entry[-1]):  # Else its premium has changed since.
                return entry[-1]
        return None

    def _reveal(self, cell: int) -> None:
        if cell not in self._covered:
            return
        opened = {cell}
        if cell in self._unit_of:
            served = self._near(self._units[self._unit_of[cell]])
            self._change(served, -1)
            opened = opened if self._numbers[cell] else served & self._covered
        self._covered -= opened
        self._change(opened, 1)

    def _change(self, cells: set[int], by: int) -> None:
        for cell in cells:
            self._premium[cell] += by
            if self._premium[cell] >= 0:
                heappush(self._best, self._entry(cell))

    def _near(self, cells: list[int]) -> set[int]:
        """The safe ones among these cells and their neighbours."""
        return self._safe.intersection([cell + offset for cell in cells for offset in (0, *self._offsets)])

    def _place(self, cell: int) -> tuple[int, int]:
        return cell % self._stride, cell

    def _entry(self, cell: int) -> tuple[int, int, int]:
        return -self._premium[cell], *self._place(cell)

"""What each cell of a board shows. The network names the marks, and the rules settle what it can't."""

import numpy as np

from minewise.errors import ImpossiblePositionError, PictureError
from minewise.pictures.blanks import openness_of, tally
from minewise.pictures.network import (
    BLANK,
    DIGITS,
    FLAG,
    JUNK,
    MARKS,
    MINE,
    NAMES,
    QUERY,
    WRONG_FLAG,
    Floats,
    Mask,
    differences,
    ground,
    name_chances,
)
from minewise.rules.excerpt import Excerpt, Side
from minewise.rules.grid import Cell
from minewise.rules.position import COVERED
from minewise.solver.analysis import analyse_excerpt

_SURE, _LIKELY, _CONCEIVABLE = 0.9, 0.6, 0.02
"""Chances of a name."""
_LOOKS_COVERED, _LOOKS_OPEN = 0.35, 0.65
"""Of openness. Between them, a cell looks like neither."""
_NAMES = np.array(list(NAMES))
_AS_PLAYED = str.maketrans({MINE: COVERED, QUERY: COVERED, BLANK: COVERED, WRONG_FLAG: FLAG})


class Cells:
    """Raises `PictureError` if too many are in doubt."""

    def __init__(self, tiles: Floats) -> None:
        self._tiles = tiles
        chances, copies = _with_look_alikes(tiles)
        junk, chances = chances[..., NAMES.index(JUNK)], chances * (_NAMES != JUNK)
        self.names = _NAMES[chances.argmax(axis=-1)]
        # A mark that is all over the board can't be misread without breaking the rules somewhere.
        enough = np.where(copies > 5, _LIKELY, _SURE) * (1 - junk.clip(max=0.4))
        self.doubts: Mask = chances.max(axis=-1) < enough
        self._most_doubts = 3 + (self.names != BLANK).sum() // 6
        self._check(leniency=3)  # The rules are slow, and can't mend that many.
        openness, misfits = self._tell_zeros()
        chances[openness > _LOOKS_OPEN] *= _NAMES != QUERY
        chances[openness < _LOOKS_COVERED] *= ~np.isin(_NAMES, list(DIGITS))
        is_mark = (openness < _LOOKS_COVERED) | (chances @ np.isin(_NAMES, list(MARKS)) > 0.7)
        self._tell_flags(self.doubts & is_mark & (copies > 2) & (self.names != BLANK))
        for cell in _cells(self.doubts):
            self._settle(cell, dict(zip(NAMES, chances[cell].tolist(), strict=True)))
        self.doubts |= misfits
        self._doubt_a_lone_mine()
        while fault := self.fault(frozenset(Side)):
            self._blame(fault)
        for digit in DIGITS:  # One that is mostly wrong is another digit, misread.
            if (self.doubts & (alike := self.names == digit)).sum() > max(2, alike.sum() / 2):
                self.doubts |= alike

    def sure(self, names: str) -> Mask:
        return np.isin(self.names, list(names)) & ~self.doubts

    def excerpt(self, continues: frozenset[Side]) -> Excerpt:
        return Excerpt(_lines(self.names), continues=continues, doubtful=frozenset(_cells(self.doubts)))

    def fault(self, continues: frozenset[Side]) -> Cell | None:
        """A number that can't be met, whatever the cells in doubt are."""
        self._check()
        return _fault(self.excerpt(continues))

    def are_covered(self, tiles: Floats) -> bool:
        """Whether most of these have the colour of the covered cells, and not that of the numbers."""
        masks = self.sure(BLANK), self.sure(DIGITS)
        if not all(mask.any() for mask in masks):
            return False
        covered, opened = (
            differences(ground(tiles), ground(self._tiles[mask])).min(axis=1) for mask in masks
        )
        return bool(np.median(covered) < np.median(opened) / 4 - 2)

    def exploded(self) -> Cell | None:
        """The only mine on show, or else the only one in another colour."""
        mines = _cells(self.sure(MINE))
        if len(mines) < 3:
            return mines[0] if len(mines) == 1 else None
        colours = np.array([self._tiles[cell].mean(axis=(0, 1)) for cell in mines])
        oddness = np.abs(colours - np.median(colours, axis=0)).max(axis=1)
        *_, second, first = np.sort(oddness)
        return mines[oddness.argmax()] if first > 10 + 1.5 * second else None

    def _check(self, leniency: int = 1) -> None:
        if self.doubts.sum() > leniency * self._most_doubts:
            raise PictureError(
                "no board could be read in the picture: "
                "it needs digits, not dots, in squares, not hexagons, with nothing over them"
            )

    def _tell_zeros(self) -> tuple[Floats, Mask]:
        """Name the open blanks. Returns how open each cell looks, and where that is against its name."""
        blanks, numbers = self.names == BLANK, self.sure(DIGITS)
        if not numbers.any() or not blanks.any():
            return np.full(blanks.shape, 0.5, np.float32), np.zeros_like(blanks)
        values = np.where(numbers, self.names, "-1").astype(int)
        openness = openness_of(self._tiles, values, blanks, self.sure(MARKS))
        zeros, covered = blanks & (openness > 0.5), blanks & (openness < _LOOKS_COVERED)
        self.names[zeros] = "0"
        # A zero opens all round it, though one wrong flag may stand in its way.
        has_opened = (tally((covered & ~self.doubts) | self.sure(MINE)) == 0) & (tally(self.sure(FLAG)) < 2)
        plainly_open = (openness > _LOOKS_OPEN) & (numbers | has_opened)
        open_flags = self.sure(FLAG + QUERY) & (openness > _LOOKS_OPEN) & (tally(zeros) > 0)
        return openness, open_flags | ((blanks | numbers) & ~covered & ~plainly_open)

    def _tell_flags(self, drawings: Mask) -> None:
        """A program's flag may be any drawing. So may its mine, but a loss shows those all over the board."""
        self.names[drawings & (self.names != MINE)] = FLAG
        self.doubts &= ~drawings
        mines, interior = self.sure(MINE), (tally(self.sure(DIGITS)) == 0)
        if interior.sum() > 4 and not (mines[interior].any() or self.sure(FLAG).any() or self.exploded()):
            self.names[mines] = FLAG

    def _doubt_a_lone_mine(self) -> None:
        """It may be the pointer, unless its cell is lit up in a colour of its own."""
        if (mine := self.sure(MINE)).sum() == 1:
            self.doubts[mine] = differences(ground(self._tiles[mine]), ground(self._tiles[~mine])).min() < 20

    def _settle(self, cell: Cell, chances: dict[str, float]) -> None:
        """Give an unsure cell its likeliest possible name. If it has no rival, it is in doubt no more."""
        rivals = [name for name in NAMES if chances[name] > _CONCEIVABLE and self._allows(cell, name)]
        best = max(rivals, key=chances.__getitem__, default=BLANK)
        is_settled = rivals == [best] and chances[best] > 0.5
        if best == BLANK and self.names[cell] in ("0", BLANK):
            self.doubts[cell] = not is_settled
        else:
            self.names[cell] = best if chances[best] > 0.5 else BLANK
            self.doubts[cell] = not is_settled or best == BLANK

    def _blame(self, fault: Cell) -> None:
        """Doubt each number that could be the misread one."""
        near = [cell for cell in _cells(self.sure(DIGITS)) if np.abs(np.subtract(cell, fault)).max() <= 2]
        for cell in [cell for cell in near if self._allows(cell, COVERED, fault)] or [fault]:
            self.doubts[cell] = True

    def _allows(self, cell: Cell, name: str, centre: Cell | None = None) -> bool:
        """Whether the numbers near the centre could be met, if the cell had that name."""
        names = np.where(self.doubts, COVERED, self.names)
        names[cell] = name
        window = tuple(slice(max(place - 4, 0), place + 5) for place in centre or cell)
        return not _fault(Excerpt(_lines(names[window]), continues=frozenset(Side)))


def _with_look_alikes(board: Floats) -> tuple[Floats, np.ndarray]:
    """The chances of each tile's name, in the light of the others, and how many are like each unsure one."""
    chances = name_chances(tiles := np.concatenate(board))
    pixels = (tiles - ground(tiles)[:, None, None])[:, 6:-6, 6:-6].reshape(len(tiles), -1)
    ink, is_number = np.abs(pixels).max(axis=1), chances[:, : len(DIGITS)].max(axis=1) > _SURE
    if is_number.any():  # What is far fainter than the numbers is noise.
        chances[ink < np.median(ink[is_number]) / 4] = _NAMES == BLANK
    pixels /= np.linalg.norm(pixels, axis=1, keepdims=True) + 1
    unsure = np.flatnonzero(chances.max(axis=1) < _SURE)[:500]
    alike = (pixels[unsure] @ pixels.T > 0.9) | (unsure[:, None] == np.arange(len(tiles)))
    chances[unsure] = alike @ chances / alike.sum(axis=1, keepdims=True)
    copies = np.zeros(len(tiles), int)
    copies[unsure] = alike.sum(axis=1)
    return chances.reshape(*board.shape[:2], -1), copies.reshape(board.shape[:2])


def _fault(excerpt: Excerpt) -> Cell | None:
    try:
        analyse_excerpt(excerpt)
    except ImpossiblePositionError as error:
        return error.fault and excerpt.own(error.fault[0])
    return None


def _lines(names: np.ndarray) -> tuple[str, ...]:
    return tuple("".join(row).translate(_AS_PLAYED) for row in names)


def _cells(mask: Mask) -> list[Cell]:
    return [(row, col) for row, col in np.argwhere(mask).tolist()]

"""How far a board reaches. A few cells are grown, by a row or a column at a time, while those look right."""

from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import chain
from math import prod

import numpy as np
from PIL import Image

from minewise.pictures.lattice import Lattice
from minewise.pictures.lines import FAINTEST, STRONG, Lines
from minewise.pictures.network import BLANK, JUNK, NAMES, Floats, Mask, differences, ground, name_chances
from minewise.rules.excerpt import Side

_MOST_SEEDS, _LONGEST_SIDE, _MOST_CELLS = 24, 100, 15_000
"""They keep a picture of squared paper from taking minutes."""
_ALIKE = 8
"""The most steps of colour between two things that look alike."""
_MOST = 0.7
"""Of a row's tiles."""
_SLIVER = 0.22
"""Of a cell. One that lacks no more than this can be read, and less than this shows nothing."""
_TURNS = {Side.BOTTOM: 0, Side.LEFT: 1, Side.TOP: 2, Side.RIGHT: 3}


def find_lattices(image: Image.Image, taken: Collection[Lattice] = ()) -> Iterator[Lattice]:
    """Patches of cells, at least three each way. None starts in those that the caller has `taken` so far."""
    lines = Lines(image)
    found: list[Lattice] = []

    def is_new(lattice: Lattice) -> bool:
        alike = (patch for patch in found if np.allclose(patch.pitches, lattice.pitches, rtol=0.05))
        return not any(patch.holds(lattice) for patch in chain(taken, alike))

    for tried, guess in enumerate(filter(is_new, lines.guesses())):
        cells = sum(prod(patch.shape) for patch in found)
        most = _MOST_SEEDS // 3 if taken else _MOST_SEEDS  # A second board would be among the next few.
        if tried > most or cells > _MOST_CELLS:
            return
        seed = _seed(lines, lines.fit(lines.fit(guess)))
        if seed and is_new(seed):
            found.append(patch := _spread(image, lines, seed))
            if min(patch.shape) >= 3:
                yield lines.fit(patch)


def _seed(lines: Lines, lattice: Lattice) -> Lattice | None:
    """The two cells by two with the most lines round them. Of equals, it is the middle one."""
    sides = (lines.sides(lattice) >= FAINTEST).sum(axis=0)
    sides = sides[1:, 1:] + sides[1:, :-1] + sides[:-1, 1:] + sides[:-1, :-1]
    if sides.max() < 12:
        return None
    places = np.argwhere(sides == sides.max())
    row, col = places[np.abs(places - np.median(places, axis=0)).sum(axis=1).argmin()].tolist()
    return Lattice(lattice.rows.part(row, 2), lattice.cols.part(col, 2))


class _Row:
    """The tiles at one side of a lattice, and for each the signs that it is a cell."""

    def __init__(self, image: Image.Image, lines: Lines, lattice: Lattice, side: Side) -> None:
        row, outer = lattice.outermost(side), list(Side).index(side)
        sides = lines.sides(row).reshape(4, -1)
        self.outer_line, self.inner_line = sides[outer] >= FAINTEST, sides[3 - outer] > STRONG / 2
        self.divided: Mask = np.delete(sides, [outer, 3 - outer], axis=0).min(axis=0) >= FAINTEST
        """Whether lines part it from the rest of its row."""
        self._tiles = np.concatenate(row.tiles(image))
        self.grounds = ground(self._tiles)

    @cached_property
    def _chances(self) -> dict[str, Floats]:
        """Most rows are judged without the network, which is slow."""
        return dict(zip(NAMES, name_chances(self._tiles).T, strict=True))

    @property
    def marked(self) -> Mask:
        return self._chances[BLANK] + self._chances[JUNK] < 0.1

    @property
    def clean(self) -> Mask:
        return self._chances[JUNK] < 0.5

    @property
    def is_past_a_frame(self) -> bool:
        """Or past covered cells, which no bare row can touch: only zeros could be drawn so."""
        return bool(self.inner_line.mean() > 0.05 + 3 * (self.divided | self.marked).mean())

    def joins(self, grounds: Floats) -> bool:
        """Whether it is more of the board whose cells have those colours."""
        alike = differences(self.grounds, grounds).min(axis=1) < _ALIKE
        if (self.divided & alike).mean() >= _MOST:
            return True
        if self.is_past_a_frame:
            return False
        return bool((np.sum([self.divided, self.marked, self.clean, alike], axis=0) >= 2).mean() >= _MOST)

    def can_be_last(self) -> bool:
        """Not junk, and not bare: the page round a board may be the colour of its open cells."""
        if self.divided.mean() >= _MOST:
            return True
        has_numbers = self.marked.any() and (self.marked | self.divided).sum() > 1  # None stands alone.
        is_drawn = has_numbers or self.outer_line.mean() > 0.9 or self.divided.mean() > 0.3
        return bool(is_drawn and not self.is_past_a_frame and (self.clean | self.divided).mean() >= _MOST)


def _spread(image: Image.Image, lines: Lines, lattice: Lattice) -> Lattice:
    grounds = ground(np.concatenate(lattice.tiles(image)))
    for _ in range(3):  # A row that failed while it was short may pass now, and one that passed may fail.
        before, sides = lattice.shape, list(Side)
        while sides:
            grown = lattice.grown(side := sides.pop(0))
            fits = grown.margin(side, image) > -_SLIVER and max(grown.shape) <= _LONGEST_SIDE
            if fits and (row := _Row(image, lines, grown, side)).joins(grounds):
                sides.append(side)
                is_due = min(grown.shape) > 3 and sum(grown.shape) % 3 == 0  # Before it drifts off the lines.
                lattice = lines.fit(grown) if is_due else grown
                grounds = np.unique(np.concatenate([grounds, row.grounds.round()]), axis=0)
        for side in [*Side, *Side]:
            while min(lattice.shape) > 1 and not _Row(image, lines, lattice, side).can_be_last():
                lattice = lattice.grown(side, -1)
        if lattice.shape == before or min(lattice.shape) < 2:
            break
    return lattice


def cut_sides(image: Image.Image, lattice: Lattice) -> tuple[frozenset[Side], frozenset[Side]]:
    """The sides past which the lines between cells go on, and those that show neither that nor a frame."""
    cut, unclear, tiles = set(), set(), lattice.tiles(image)
    for side, turns in _TURNS.items():
        # Turned so that the board is above, and cut down to a strip just past any gap between cells.
        strips, known = (
            np.rot90(np.concatenate(each), turns, axes=(1, 2))[:, 3:5].mean(axis=1)
            for each in (lattice.grown(side).outermost(side).tiles(image), tiles)
        )
        margin = lattice.margin(side, image)
        is_like_cells = np.median(differences(strips, known).min(axis=1)) < _ALIKE / 2
        is_patchy = np.ptp(np.quantile(strips, [0.03, 0.97], axis=(0, 1)), axis=0).max() > 2 * STRONG
        if margin < _SLIVER:
            unclear.add(side)
        elif _ripple(strips) > max(_ALIKE, _ripple(known) / 5):
            cut.add(side)
        elif is_like_cells or (is_patchy and margin < 1):  # A frame is of one colour along its length.
            unclear.add(side)
    return frozenset(cut), frozenset(unclear)


def _ripple(strips: Floats) -> float:
    """How much the colour changes along the usual one."""
    return float(np.ptp(np.median(strips, axis=0), axis=0).max())

"""Where a picture has evenly spaced lines, both ways. Every board has them, and so do some other things."""

from itertools import product

import numpy as np
from PIL import Image

from minewise.pictures.lattice import Axis, Lattice
from minewise.pictures.network import Floats

_BAND = 4
"""Edges are averaged over this many pixels of their length, which quietens noise and saves time."""
FAINTEST, STRONG = 4, 24
"""Steps in colour. All strong ones count alike, or the digits would drown the faint lines between them."""
_LEAST_PITCH = 10
_LONGEST_CELL = 1.7
"""How many times longer than wide a cell may be."""
_SMALLEST_WINDOW = 240
_GUESSED_CELLS = 10


class Lines:
    def __init__(self, image: Image.Image) -> None:
        self._size = image.size
        self._upright, self._level = _Edges(image), _Edges(image.transpose(Image.Transpose.TRANSPOSE))

    def guesses(self) -> list[Lattice]:
        """A lattice for each window of each size, with the most regular first. None is fitted yet."""
        found: list[tuple[float, Lattice]] = []
        longest = max(self._size)
        side = min(max(_SMALLEST_WINDOW, longest // 8), longest)
        while min(self._size) >= 3 * _LEAST_PITCH and side < 2 * longest:
            for xs, ys in product(*(_spans(length, side) for length in self._size)):
                found += self._guesses_in(xs, ys)
            side *= 2
        return [lattice for _, lattice in sorted(found, key=lambda guess: -guess[0])]

    def fit(self, lattice: Lattice) -> Lattice:
        cols = self._upright.fit(*lattice)
        return Lattice(self._level.fit(cols, lattice.rows), cols)

    def sides(self, lattice: Lattice) -> Floats:
        """How strong a line each cell has at its top, left, right and bottom."""
        upright, level = self._upright.drawn(*lattice), self._level.drawn(lattice.cols, lattice.rows).T
        return np.array([level[:-1], upright[:, :-1], upright[:, 1:], level[1:]])

    def _guesses_in(self, xs: slice, ys: slice) -> list[tuple[float, Lattice]]:
        wides = self._upright.pitches(ys, xs)
        highs = self._level.pitches(xs, ys) if wides else []
        pairs = [
            (
                down * across * (1.5 if abs(high / wide - 1) < 0.04 else 1),
                high,
                wide,
            )  # Most cells are square.
            for (down, high), (across, wide) in product(highs, wides)
            if 1 / _LONGEST_CELL < high / wide < _LONGEST_CELL
        ]
        return [
            (score, Lattice(_amid(ys, high), _amid(xs, wide))) for score, high, wide in sorted(pairs)[-2:]
        ]


def _spans(length: int, side: int) -> list[slice]:
    """Each overlaps the next by half or more."""
    side = min(side, length)
    starts = np.linspace(0, length - side, -(-2 * length // side) - 1, dtype=int).tolist()
    return [slice(start, start + side) for start in starts]


def _amid(span: slice, pitch: float) -> Axis:
    cells = min(int((span.stop - span.start) / pitch), _GUESSED_CELLS)
    return Axis(tuple((span.start + span.stop) / 2 + (line - cells / 2) * pitch for line in range(cells + 1)))


class _Edges:
    """A picture's upright edges. Those of the picture turned on its side are its level ones."""

    def __init__(self, image: Image.Image) -> None:
        colours = np.array([np.asarray(colour) for colour in image.reduce((1, _BAND)).split()], np.int16)
        steps = np.abs(colours[..., 2:] - colours[..., :-2]).max(axis=0).clip(max=STRONG).astype(np.uint8)
        self._strength = np.pad(steps, ((0, 0), (1, 1)))

    def pitches(self, along: slice, across: slice) -> list[tuple[float, float]]:
        """The likeliest, each after its score. Edges recur at each multiple of one, and less in between."""
        part = self._strength[along.start // _BAND : along.stop // _BAND, across]
        slope = np.gradient(np.sqrt(np.minimum(part[1:], part[:-1]).sum(axis=0, dtype=np.float32)))
        recurrence = np.fft.irfft(np.abs(np.fft.rfft(slope, 2 * len(slope))) ** 2)[: len(slope)]
        recurrence /= recurrence[0] + len(slope) / 10
        pitches = np.arange(_LEAST_PITCH, len(slope) / 3, 0.25)
        distances = np.arange(1, 9)[:, None] / 2 * pitches
        found = np.interp(distances, np.arange(len(slope)), recurrence, right=0)
        scores = (found[1::2] - found[::2].clip(min=0) / 4).mean(axis=0)
        peaks = 1 + np.flatnonzero((scores[1:-1] > scores[:-2].clip(min=0.05)) & (scores[1:-1] >= scores[2:]))
        return sorted(zip(scores[peaks].tolist(), pitches[peaks].tolist(), strict=True))[-4:]

    def fit(self, along: Axis, across: Axis) -> Axis:
        """`across`, moved on to the lines."""
        half, leeway = int(across.pitch / 2), max(round(across.pitch / 12), 1)
        profiles = np.log1p(self._around(along, across, half) ** 2 / FAINTEST**2).sum(axis=0)
        usual = profiles.mean(axis=0)
        usual = (usual - np.median(usual)).clip(min=0) ** 2
        # A gap or a bevel has several edges, and the crest of a wave through them is in their middle.
        turns = 2j * np.pi / across.pitch
        middle = np.angle(usual @ np.exp(turns * np.arange(-half, half + 1))) / turns.imag
        shifts = np.arange(-leeway, leeway + 1)
        matches = np.array([profiles @ np.roll(usual, shift) for shift in shifts])
        lines = np.floor(across.lines) + 0.5 + middle + shifts[matches.argmax(axis=0)]
        # A smooth curve through them, so that a line that is missing or misplaced does no harm.
        places, weights = np.arange(len(lines)), np.sqrt(np.ptp(matches, axis=0) + 1e-3)
        curve = np.polyfit(places, lines, 1 + (across.cells > _GUESSED_CELLS), w=weights)
        return Axis(tuple(np.polyval(curve, places).tolist()))

    def drawn(self, along: Axis, across: Axis) -> Floats:
        """For each cell `along`, the strength of each line `across`."""
        return np.asarray(self._around(along, across, round(across.pitch / 6)).max(axis=-1))

    def _around(self, along: Axis, across: Axis, reach: int) -> Floats:
        """By cell, line and pixel: the edges that last through the cell's middle half, as few digits' do."""
        bands = (along.middles + along.pitch * np.linspace(-0.3, 0.3, 7)[:, None]) // _BAND
        near = np.floor(across.lines)[:, None] + np.arange(-reach, reach + 1)
        lasting = self._strength.take(bands.astype(int), axis=0, mode="clip").min(axis=0)
        return np.asarray(lasting.take(near.astype(int), axis=1, mode="clip"), np.float32)

"""The classic mine counter: three red digits of seven segments, above the board's left half."""

import numpy as np
from PIL import Image

from minewise.pictures.lattice import Lattice
from minewise.pictures.network import Mask

_SEGMENTS = [(0.06, 0.5), (0.28, 0.14), (0.28, 0.86), (0.5, 0.5), (0.72, 0.14), (0.72, 0.86), (0.94, 0.5)]
"""The middle of each, as shares of a digit's height and width."""
_LIT = "1110111 0010010 1011101 1011011 0111010 1101011 1101111 1010010 1111111 1111011 0001000"
_SYMBOLS = dict(zip(_LIT.split(), "0123456789-", strict=True))


def read_counter(image: Image.Image, lattice: Lattice) -> int | None:
    """The mines left. The clock looks the same, but is on the right."""
    left, top, right, _ = lattice.box
    pitch = round(lattice.rows.pitch)
    corner = (left - pitch, top - 4 * pitch, min((left + right) // 2, left + 6 * pitch), top - pitch // 4)
    colours = np.asarray(image.crop(corner), np.int16)
    redness = colours[..., 0] - colours[..., 1:].max(axis=-1)
    lit = redness > max(0.62 * redness.max(), 90)  # The unlit segments are a darker red.
    rows = _runs(lit.any(axis=1), gap=pitch // 4)
    if not rows or (height := rows[-1][1] - rows[-1][0]) < pitch / 2:
        return None
    lit = lit[slice(*rows[-1])]
    digits = [_symbol(lit[:, start:end]) for start, end in _runs(lit.any(axis=0), gap=height // 30)]
    try:
        return int("".join(digits)) if len(digits) in (3, 4) else None
    except ValueError:
        return None


def _runs(line: Mask, gap: int) -> list[tuple[int, int]]:
    """Where each stretch starts and ends. It may have gaps up to that long."""
    places = np.flatnonzero(line)
    runs = np.split(places, np.flatnonzero(np.diff(places) > gap + 1) + 1)
    return [(int(run[0]), int(run[-1]) + 1) for run in runs if len(run)]


def _symbol(lit: Mask) -> str:
    height, width = lit.shape
    if width < height / 4:
        return "1" if lit.any(axis=1).mean() > 0.6 else "?"
    reach, pattern = max(height // 20, 1), ""
    for down, across in _SEGMENTS:
        row, col = int(down * height), int(across * width)
        share = lit[max(row - reach, 0) : row + reach + 1, max(col - reach, 0) : col + reach + 1].mean()
        pattern += "1" if share > 0.4 else "0" if share < 0.2 else "?"
    return _SYMBOLS.get(pattern, "?")

"""A small convolutional network that names what a tile shows. `scripts/train_network` makes its weights."""

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]

TILE = 24
"""A tile is the picture of one cell, scaled to this many pixels each way."""

DIGITS = "012345678"
BLANK, FLAG, QUERY, MINE, WRONG_FLAG, JUNK = " F?*X#"
MARKS = FLAG + QUERY + MINE + WRONG_FLAG
NAMES = DIGITS + BLANK + MARKS + JUNK
"""A blank may be covered or open. Junk is anything that is no cell: words, frames, parts of two cells."""

_FAINTEST_INK = 32
_BATCH = 256


def ground(tiles: Floats) -> Floats:
    """The colour behind each tile's mark."""
    return np.asarray(np.median(tiles[:, 2:-2:2, 2:-2:2].reshape(len(tiles), -1, 3), axis=1))


def features(tiles: Floats) -> Floats:
    """How each pixel differs from the ground, in each colour and overall, so that all themes look alike."""
    ink = tiles - ground(tiles)[:, None, None]
    strength = np.sqrt(np.einsum("...c,...c", ink, ink) / 3)[..., None]
    contrast = np.maximum(strength[:, 4:-4, 4:-4].max(axis=(1, 2), keepdims=True), _FAINTEST_INK)
    return np.asarray(np.clip(np.concatenate([ink, strength], axis=-1) / contrast, -2, 2))


def name_chances(tiles: Floats) -> Floats:
    """For each of a list of tiles, the chance of each of `NAMES`."""
    scores = np.concatenate([_scores(tiles[at : at + _BATCH]) for at in range(0, len(tiles), _BATCH)])
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _scores(tiles: Floats) -> Floats:
    """Each layer's kernel steps two pixels at a time, until the last two, which see the whole tile."""
    values = features(tiles)
    for kernel, bias in _layers():
        side = len(kernel)
        if values.shape[1] > side:
            values = np.pad(values, ((0, 0), (1, 1), (1, 1), (0, 0)))
        patches = sliding_window_view(values, (side, side), axis=(1, 2))[:, ::2, ::2]
        scores = np.tensordot(patches, kernel, axes=((4, 5, 3), (0, 1, 2))) + bias
        values = np.maximum(scores, 0)
    return scores[:, 0, 0]


@cache
def _layers() -> list[tuple[Floats, Floats]]:
    with files(__package__).joinpath("network.npz").open("rb") as file, np.load(file) as stored:
        arrays = [array.astype(np.float32) for array in stored.values()]
    return list(zip(arrays[::2], arrays[1::2], strict=True))


def differences(some: Floats, others: Floats) -> Floats:
    """From each of some sets of colours to each of the others, in steps of colour."""
    some, others = some.reshape(len(some), -1), others.reshape(len(others), -1)
    squares = (some**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * some @ others.T
    return np.asarray(np.sqrt(squares.clip(min=0) / some.shape[1]))

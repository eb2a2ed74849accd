"""Where the rows and columns of a board are in a picture."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from PIL import Image

from minewise.pictures.network import TILE, Floats
from minewise.rules.excerpt import Side


@dataclass(frozen=True)
class Axis:
    """A run of rows or of columns."""

    lines: tuple[float, ...]
    """In pixels. They need not be evenly spaced: some programs give their spare pixels to the first cells."""

    @property
    def cells(self) -> int:
        return len(self.lines) - 1

    @property
    def pitch(self) -> float:
        return (self.lines[-1] - self.lines[0]) / self.cells

    @property
    def middles(self) -> Floats:
        return np.convolve(self.lines, [0.5, 0.5], "valid").astype(np.float32)

    def part(self, first: int, cells: int) -> Self:
        """It may reach past either end."""
        places = [(min(max(place, 0), self.cells), place) for place in range(first, first + cells + 1)]
        return type(self)(tuple(self.lines[near] + (place - near) * self.pitch for near, place in places))


class Lattice(NamedTuple):
    rows: Axis
    cols: Axis

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows.cells, self.cols.cells

    @property
    def pitches(self) -> tuple[float, float]:
        return self.rows.pitch, self.cols.pitch

    @property
    def box(self) -> tuple[int, int, int, int]:
        (top, *_, bottom), (left, *_, right) = self.rows.lines, self.cols.lines
        return round(left), round(top), round(right), round(bottom)

    def holds(self, other: "Lattice") -> bool:
        """Whether the middle of the other is within this."""
        return all(a.lines[0] < b.middles.mean() < a.lines[-1] for a, b in zip(self, other, strict=True))

    def grown(self, side: Side, by: int = 1) -> "Lattice":
        axis = self._across(side)
        return self._with(side, axis.part(-by if side in (Side.TOP, Side.LEFT) else 0, axis.cells + by))

    def outermost(self, side: Side) -> "Lattice":
        axis = self._across(side)
        return self._with(side, axis.part(0 if side in (Side.TOP, Side.LEFT) else axis.cells - 1, 1))

    def margin(self, side: Side, image: Image.Image) -> float:
        """How much of the picture lies past that side, in cells."""
        left, top, right, bottom = self.box
        margins = dict(zip(Side, (top, left, image.width - right, image.height - bottom), strict=True))
        return margins[side] / self._across(side).pitch

    def tiles(self, image: Image.Image) -> Floats:
        """By row and column."""
        part = image.crop(box := self.box)
        scaled = part.resize((self.cols.cells * TILE, self.rows.cells * TILE), Image.Resampling.BILINEAR)

        def pixels(axis: Axis, start: int, length: int) -> np.ndarray:
            firsts = np.rint((axis.middles - start) / length * axis.cells * TILE - TILE / 2).astype(int)
            return np.asarray(firsts[:, None] + np.arange(TILE))

        rows = np.take(np.asarray(scaled), pixels(self.rows, box[1], part.height), axis=0, mode="clip")
        tiles = np.take(rows, pixels(self.cols, box[0], part.width), axis=2, mode="clip")
        return tiles.swapaxes(1, 2).astype(np.float32, order="C")

    def _across(self, side: Side) -> Axis:
        return self.rows if side in (Side.TOP, Side.BOTTOM) else self.cols

    def _with(self, side: Side, axis: Axis) -> "Lattice":
        return Lattice(axis, self.cols) if side in (Side.TOP, Side.BOTTOM) else Lattice(self.rows, axis)

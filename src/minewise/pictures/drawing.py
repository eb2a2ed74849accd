"""The answer, drawn on the player's own picture."""

from collections.abc import Mapping
from io import BytesIO
from textwrap import wrap

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from minewise.pictures.reading import Reading
from minewise.rules.grid import Cell

SAFE, MINE, DOUBT, BEST, RISK = "#1a9c4b", "#d62839", "#c77700", "#1f6feb", "#30343f"

_LEAST_PITCH = 36
"""A picture with smaller cells is enlarged, so that the odds can be read."""
_SURROUNDINGS = (-1, -3.5, 1, 1)
"""In cells, to the left, top, right and bottom. The rest of a desktop is private, and is cut off."""
_TICK = [(-0.24, 0.02), (-0.07, 0.2), (0.25, -0.2)]


def draw_answer(
    reading: Reading,
    labels: Mapping[Cell, tuple[str, str]],
    rings: Mapping[Cell, str],
    caption: str,
    suffix: str,
) -> bytes:
    """With a colour and a text on some cells, and a coloured ring round some, as a file with that suffix."""
    rows, cols = lattice = reading.lattice
    around = np.add(lattice.box, np.multiply(_SURROUNDINGS, rows.pitch)).clip(0, reading.image.size * 2)
    left, top, *_ = box = around.astype(int).tolist()
    scale = max(_LEAST_PITCH / min(lattice.pitches), 1)
    image, pitch = ImageOps.scale(reading.image.crop(box), scale), min(lattice.pitches) * scale
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(0.34 * pitch)

    def middle(cell: Cell) -> tuple[float, float]:
        return float(cols.middles[cell[1]] - left) * scale, float(rows.middles[cell[0]] - top) * scale

    def square(cell: Cell, side: float) -> tuple[float, float, float, float]:
        (x, y), half = middle(cell), side * pitch / 2
        return x - half, y - half, x + half, y + half

    for cell, (colour, text) in labels.items():
        x, y = middle(cell)
        draw.rounded_rectangle(square(cell, 0.82), round(pitch / 8), colour)
        draw.text((x, y), text, "white", font, "mm")
        if colour == SAFE:
            draw.line([(x + dx * pitch, y + dy * pitch) for dx, dy in _TICK], "white", round(pitch / 9))
    for cell, colour in rings.items():
        draw.rounded_rectangle(square(cell, 1.1), round(pitch / 5), outline=colour, width=round(pitch / 9))
    size = max(image.width // 40, 14)
    lines, below = wrap(caption, int(1.9 * image.width / size)), image.height + 1.6 * size
    image = ImageOps.expand(image, (size, size, size, round(size * (1.3 * len(lines) + 1.2))), RISK)
    ImageDraw.Draw(image).text((size, below), "\n".join(lines), "white", font_size=size, spacing=size / 3)
    image.save(file := BytesIO(), Image.registered_extensions()[suffix])
    return file.getvalue()

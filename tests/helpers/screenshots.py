"""Screenshots of made-up programs. Their font, flags and mines are not those that the network learnt from."""

from io import BytesIO
from random import Random
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw, ImageFont

_PITCH = 64
"""They are drawn this large, and scaled down."""
_INKS = ["", "#1546d0", "#14802a", "#d02020", "#50208c", "#8c3010", "#10808c", "#202020", "#707070"]
_SEGMENTS = {"a": (2, 0, 8, 1), "b": (9, 2, 10, 9), "c": (9, 11, 10, 18), "d": (2, 19, 8, 20)}
_SEGMENTS |= {"e": (0, 11, 1, 18), "f": (0, 2, 1, 9), "g": (2, 9, 8, 11)}
_LIT = "abcdef bc abdeg abcdg bcfg acdfg acdefg abc abcdefg abcdfg g"


SMALL = ("001HHHHH", "001HHHHH", "0012HHHH", "0001F2HH", "000112HH", "000001HH")
"""D2 and E4 are mines, and D1 is safe."""


class Look(NamedTuple):
    page: str
    covered: str
    opened: str
    line: str
    gap: int = 1
    rounding: int = 0
    bevel: int = 0
    chequer: int = 0
    fade: int = 0
    """How much darker the covered cells get, across the board."""
    ink: str | None = None
    digit: int = 44
    tints_numbers: bool = False
    stretch: float = 1


LOOKS = {
    "bevelled": Look("#bdbdbd", "#bdbdbd", "#bdbdbd", "#7b7b7b", bevel=7, digit=52),
    "night": Look("#14161c", "#46557f", "#232733", "#14161c", gap=3, rounding=9, ink="#e8e0b0"),
    "lawn": Look("#38602a", "#8cc860", "#e0cca8", "#000000", gap=0, chequer=9),
    "lineless": Look("#fafafa", "#f09a3c", "#fafafa", "#fafafa", gap=3, rounding=6, digit=34),
    "fading": Look("#d5dfec", "#7fb0f5", "#d2dcf0", "#1c2438", gap=2, rounding=3, fade=70),
    "pastel": Look("#ffffff", "#a8aca4", "#dcdcd8", "#ffffff", 2, 5, ink="#303030", tints_numbers=True),
    "wide": Look("#f0f0f0", "#c8c8d4", "#ffffff", "#909090", stretch=1.3, digit=38),
}


def played(rows, cols, mines, seed=0):
    """The rows of a game that is under way, with some of its mines flagged."""
    random = Random(seed)
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    laid, shown = set(random.sample(cells, mines)), {}

    def around(cell):
        return [near for near in cells if max(abs(near[0] - cell[0]), abs(near[1] - cell[1])) == 1]

    waiting = []
    while waiting or len(shown) < len(cells) * 0.45:
        cell = waiting.pop() if waiting else random.choice(cells)
        if cell not in laid and cell not in shown:
            shown[cell] = str(len(laid.intersection(around(cell))))
            waiting += around(cell) if shown[cell] == "0" else []
    flags = {cell: "F" for cell in sorted(laid) if shown.keys() & around(cell) and random.random() < 0.4}
    return tuple("".join((shown | flags).get((row, col), "H") for col in range(cols)) for row in range(rows))


def screenshot(rows, look="bevelled", pitch=24, counter=None):
    """A window, with a margin of one cell, and of three at the top.

    Besides a position's symbols, `*` is a shown mine, `!` the one that went off, and `:` three dots.
    `f` is a flag on an open cell.
    """
    look = LOOKS[look]
    image = Image.new("RGB", (_PITCH * (len(rows[0]) + 2), _PITCH * (len(rows) + 4)), look.page)
    for row, line in enumerate(rows):
        for col, symbol in enumerate(line):
            darker = look.chequer * ((row + col) % 2)
            darker += look.fade * (row + col) // (len(rows) + len(line)) * (symbol in "HF")
            image.paste(_tile(symbol, look, darker), (_PITCH * (col + 1), _PITCH * (row + 3)))
    if counter is not None:
        image.paste(_counter(f"{counter:03}"), (_PITCH + 10, 50))
        image.paste(_counter("123"), (image.width - _PITCH - 180, 50))
    scale = pitch / _PITCH
    size = round(image.width * scale * look.stretch), round(image.height * scale)
    return image.resize(size, Image.Resampling.LANCZOS)


def _tile(symbol, look, darker):
    tile = Image.new("RGB", (_PITCH, _PITCH), look.line)
    draw, last = ImageDraw.Draw(tile), _PITCH - 1
    colour = "#f02020" if symbol == "!" else look.covered if symbol in "HF" else look.opened
    if look.tints_numbers and symbol in "12345678":
        colour = f"hsl({130 - 25 * int(symbol) + 360}, 70%, 85%)"
    colour = tuple(channel - darker for channel in ImageColor.getrgb(colour))
    draw.rounded_rectangle((look.gap, look.gap, last - look.gap, last - look.gap), look.rounding, colour)
    if look.bevel and symbol in "HF":
        draw.polygon([(0, 0), (last, 0), (0, last)], "white")
        draw.polygon([(last, last), (last, 0), (0, last)], look.line)
        draw.rectangle((look.bevel, look.bevel, last - look.bevel, last - look.bevel), colour)
    if symbol in "12345678":
        font = ImageFont.load_default(look.digit)
        draw.text((32, 32), symbol, look.ink or _INKS[int(symbol)], font, "mm", stroke_width=1)
    elif symbol in "Ff":
        draw.polygon([(24, 13), (49, 23), (24, 35)], "#e01818")
        draw.line([(23, 12), (23, 50), (16, 50), (34, 50)], look.ink or "#202020", 4)
    elif symbol in "*!":
        draw.circle((32, 32), 15, look.ink or "black")
        for line in ((10, 32, 54, 32), (32, 10, 32, 54), (18, 18, 46, 46), (18, 46, 46, 18)):
            draw.line(line, look.ink or "black", 4)
    elif symbol == ":":
        for centre in ((18, 44), (46, 44), (32, 18)):
            draw.circle(centre, 8, "#d02020")
    return tile


def _counter(text):
    image = Image.new("RGB", (41, 25))
    for place, symbol in enumerate(text):
        lit = _LIT.split()["0123456789-".index(symbol)]
        for name, (left, top, right, bottom) in _SEGMENTS.items():
            box = (2 + 13 * place + left, 2 + top, 2 + 13 * place + right, 2 + bottom)
            ImageDraw.Draw(image).rectangle(box, "#ff0000" if name in lit else "#500000")
    return image.resize((164, 100), Image.Resampling.NEAREST)


def smudged(image, cell, pitch=24):
    """With a label over the middle of a cell of a `screenshot`."""
    x, y = pitch * (cell[1] + 1.5), pitch * (cell[0] + 3.5)
    draw = ImageDraw.Draw(image)
    draw.rectangle((x - pitch * 0.4, y - pitch * 0.4, x + pitch * 0.4, y + pitch * 0.4), "#ffffc0")
    draw.text((x, y), "ok", "black", ImageFont.load_default(pitch * 0.6), "mm")
    return image


def desktop(*windows, size=(1280, 720)):
    """The windows side by side, beside some text."""
    image = Image.linear_gradient("L").resize(size).convert("RGB")
    draw, random = ImageDraw.Draw(image), Random(0)
    for top in range(10, size[1], 17):
        words = random.choices(["mine", "sweeper", "1", "23", "of", "the", "Illinois", "flag"], k=9)
        draw.text((10, top), " ".join(words), "#3050a0", ImageFont.load_default(13))
    left = size[0] // 4 + 3
    for window in windows:
        image.paste(window, (left, size[1] // 9))
        left += window.width + 17
    return image


def saved(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()

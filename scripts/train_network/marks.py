"""What a cell can show, in shapes chosen at random. Each is a mask, or some masks in their own colours."""

from functools import cache
from math import cos, pi, sin
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFilter, ImageFont

SIDE = 64

# From Debian's fonts-dejavu, -urw-base35, -roboto-unhinted, -open-sans, -liberation, -comic-neue, -symbola,
# -font-awesome, -material-design-icons-iconfont and -noto-color-emoji. The tests use none of these.
_FOLDER = Path("/usr/share/fonts")
_FAMILIES = """
    DejaVuS*.ttf Nimbus*.otf URW*.otf C059*.otf P052*.otf Roboto*.ttf OpenSans*.ttf Liberation*.ttf ComicNeue*
"""
FONTS = [
    sorted(path for path in _FOLDER.rglob(family) if not any(slant in path.name for slant in ("Ita", "Obl")))
    for family in _FAMILIES.split()
]

ICONS = {
    "flag": {
        "DejaVuSans.ttf": "⚑⚐",
        "Symbola*.ttf": "⚑🚩🏴",
        "FontAwesome.otf": "\uf024\uf11d",
        "Material*.ttf": "\ue153",
    },
    "mine": {"DejaVuSans.ttf": "*✱✸✹☀", "Symbola*.ttf": "💣💥", "FontAwesome.otf": "\uf1e2\uf0a3\uf069"},
}

PIXEL_FONTS = [
    """
    ### .#. ### ### #.# ### ### ### ###
    #.# ##. ..# ..# #.# #.. #.. ..# #.#
    #.# .#. ### ### ### ### ### ..# ###
    #.# .#. #.. ..# ..# ..# #.# ..# #.#
    ### ### ### ### ..# ### ### ..# ###
    """,
    """
    .###. ..#.. .###. ####. ...#. ##### ..##. ##### .###.
    #...# .##.. #...# ....# ..##. #.... .#... ....# #...#
    #...# ..#.. ....# ....# .#.#. ####. #.... ...#. #...#
    #...# ..#.. ...#. .###. #..#. ....# ####. ..#.. .###.
    #...# ..#.. ..#.. ....# ##### ....# #...# .#... #...#
    #...# ..#.. .#... ....# ...#. #...# #...# .#... #...#
    .###. .###. ##### ####. ...#. .###. .###. .#... .###.
    """,
    """
    .####. ..##.. .####. #####. .##.## ###### .####. ###### .####.
    ##..## .###.. ##..## ....## .##.## ##.... ##.... ....## ##..##
    ##..## ####.. ...### ..###. ###### #####. #####. ...##. .####.
    ##..## ..##.. .###.. ....## ...##. ....## ##..## ..##.. ##..##
    .####. ###### ###### #####. ...##. #####. .####. ..##.. .####.
    """,
    """
    .#####. ...##.. .#####. ######. ..##.## ####### .#####. ####### .#####.
    ##...## ..###.. ##...## .....## .##..## ##..... ##..... .....## ##...##
    ##...## .####.. .....## .....## ##...## ######. ######. ....##. ##...##
    ##...## ...##.. ...###. ..####. ####### .....## ##...## ....##. .#####.
    ##...## ...##.. .###... .....## .....## .....## ##...## ...##.. ##...##
    ##...## ...##.. ##..... .....## .....## ##...## ##...## ...##.. ##...##
    .#####. .###### ####### ######. .....## .#####. .#####. ..##... .#####.
    """,
]


def _new_mask() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    mask = Image.new("L", (SIDE, SIDE))
    return mask, ImageDraw.Draw(mask)


@cache
def _typeset(text: str, font: Path, stroke: int) -> Image.Image:
    face = ImageFont.truetype(font, SIDE)
    mask = Image.new("L", (SIDE * (len(text) + 1), 2 * SIDE))
    ImageDraw.Draw(mask).text((SIDE // 2, SIDE // 4), text, 255, face, stroke_width=stroke)
    return mask.crop(mask.getbbox())


def lettering(text: str, random: Random) -> Image.Image:
    return _typeset(text, random.choice(random.choice(FONTS)), random.choice([0, 0, 0, 1, 2, 3]))


@cache
def _font(name: str) -> Path:
    return min(_FOLDER.rglob(name))


def icon(kind: str, random: Random) -> Image.Image:
    font, symbols = random.choice([*ICONS[kind].items()])
    return _typeset(random.choice(symbols), _font(font), random.choice([0, 0, 1]))


@cache
def emoji(symbol: str) -> Image.Image:
    face = ImageFont.truetype(_font("NotoColorEmoji.ttf"), 109)  # Its only size.
    image = Image.new("RGBA", (160, 160))
    ImageDraw.Draw(image).text((0, 0), symbol, font=face, embedded_color=True)
    return image.crop(image.getbbox()).reduce(2)


@cache
def _pixel_digit(font: str, digit: int, bold: int) -> Image.Image:
    rows = [line.split()[digit] for line in font.strip().splitlines()]
    mask = Image.frombytes("L", (len(rows[0]), len(rows)), bytes(255 * (c == "#") for c in "".join(rows)))
    mask = mask.resize((8 * mask.width, 8 * mask.height), Image.Resampling.NEAREST)
    return mask.crop((-3, -3, mask.width + 3, mask.height + 3)).filter(ImageFilter.MaxFilter(bold))


@cache
def _hinted_digit(name: str, font: Path, size: int, bold: int) -> Image.Image:
    """As old programs draw a small one: in whole pixels, and made bold by drawing it twice."""
    draw = ImageDraw.Draw(mask := Image.new("1", (32, 32)))
    for left in range(bold):
        draw.text((4 + left, 4), name, 1, ImageFont.truetype(font, size))
    mask = mask.crop(mask.getbbox()).convert("L")
    return mask.resize((5 * mask.width, 5 * mask.height), Image.Resampling.NEAREST)


def _block_digit(name: str, random: Random) -> Image.Image:
    """The smallest pixel font, with its strokes stretched and its corners rounded."""
    stem, bar = random.randint(12, 22), random.randint(9, 14)
    xs, ys = [0, stem, SIDE - stem, SIDE], [0, bar, (SIDE - bar) // 2, (SIDE + bar) // 2, SIDE - bar, SIDE]
    mask, draw = _new_mask()
    for row, line in enumerate(PIXEL_FONTS[0].strip().splitlines()):
        for col, pixel in enumerate(line.split()[int(name)]):
            draw.rectangle((xs[col], ys[row], xs[col + 1], ys[row + 1]), 255 * (pixel == "#"))
    blurred = mask.crop((-8, -8, SIDE + 8, SIDE + 8)).filter(ImageFilter.BoxBlur(random.randint(1, 6)))
    mask = blurred.point(lambda value: 255 * (value > 140))
    return mask.crop(mask.getbbox())


def digit(name: str, random: Random) -> Image.Image:
    if (kind := random.random()) < 0.15:
        font = random.choice(random.choice(FONTS))
        return _hinted_digit(name, font, random.randint(11, 15), random.randint(1, 2))
    if kind < 0.25:
        return _block_digit(name, random)
    if kind < 0.45:
        return _pixel_digit(random.choice(PIXEL_FONTS), int(name), random.choice([3, 3, 3, 5, 5, 7]))
    return lettering(name, random)


def flag(random: Random) -> tuple[Image.Image, Image.Image]:
    """The pole with its foot, and the cloth."""
    between = random.uniform
    (pole, on_pole), (cloth, on_cloth) = _new_mask(), _new_mask()
    is_centred = random.random() < 0.5
    x, thick = between(30, 40) if is_centred else between(8, 20), between(1, 4)
    way = -1 if is_centred and random.random() < 0.75 else 1
    tip, top, low = x + way * between(20, 30 if is_centred else 44), between(0, 5), between(26, 42)
    lean, wave, middle = random.choice([0, 0, 0, between(-8, 12)]), between(-7, 7), (x + tip) / 2
    on_pole.line([(x, random.choice([0, top + 8])), (x + lean, SIDE)], 255, round(2 * thick))
    if is_centred or random.random() < 0.3:
        wide, high, centre = between(14, 30) if is_centred else between(6, 12), between(6, 20), x + lean
        centre -= between(0, 6) * is_centred
        if random.random() < 0.5:
            on_pole.polygon([(centre - wide, SIDE), (centre, SIDE - high), (centre + wide, SIDE)], 255)
        else:
            on_pole.rectangle((centre - wide, SIDE - high * 0.65, centre + wide, SIDE), 255)
            on_pole.rectangle((centre - wide / 2, SIDE - high, centre + wide / 2, SIDE), 255)
    pennant = [(tip, between(0.35, 0.75) * (top + low))]
    upper, lower = (
        [(middle, top), (middle, top + wave), (tip, top + wave)],
        [(tip, low + wave), (middle, low)],
    )
    swallowtail = [(tip, top), ((middle + tip) / 2, (top + low) / 2), (tip, low)]
    fly = random.choice([pennant, pennant, pennant, upper + lower, upper + lower, swallowtail])
    hoist = x - way * thick * random.choice([1, 1, -1, -2])
    is_outline = random.random() < 0.07
    on_cloth.polygon([(hoist, top), *fly, (hoist, low)], None if is_outline else 255, 255, width=5)
    return pole, cloth


def mine(random: Random) -> Image.Image:
    mask, draw = _new_mask()
    centre, radius = SIDE / 2, random.uniform(17, 28)
    spikes, turn = random.choice([0, 4, 6, 8, 8, 8, 8, 10, 12]), random.choice([0, 0, random.random()])
    thick, is_pointed, shorter = random.randint(2, 10), random.random() < 0.4, random.uniform(0.85, 1)
    for spike in range(spikes):
        angle, reach = turn + 2 * pi * spike / spikes, centre * shorter ** (spike % 2)
        tip = centre + reach * cos(angle), centre + reach * sin(angle)
        x, y = 2 * thick * sin(angle), -2 * thick * cos(angle)
        if is_pointed:
            draw.polygon([tip, (centre + x, centre + y), (centre - x, centre - y)], 255)
        else:
            draw.line([(centre, centre), tip], 255, thick)
    if not spikes and random.random() < 0.6:  # A bomb's fuse.
        draw.line([(centre, centre), (random.uniform(30, 60), 0)], 255, thick)
    draw.circle((centre, centre), radius, 255)
    if random.random() < 0.6:
        glint = centre - random.choice([0, 7, 7, 9])
        draw.circle((glint, glint), random.uniform(3, 7), random.randint(0, 120))
    return mask


def cross(random: Random) -> Image.Image:
    mask, draw = _new_mask()
    thick = random.randint(4, 12)
    draw.line((2, 2, SIDE - 2, SIDE - 2), 255, thick)
    draw.line((2, SIDE - 2, SIDE - 2, 2), 255, thick)
    return mask


def dots(random: Random) -> Image.Image:
    mask, draw = _new_mask()
    radius = random.uniform(6, 12)
    for place in random.sample(range(9), random.randint(2, 6)):
        draw.circle((12 + place % 3 * 20, 12 + place // 3 * 20), radius, 255)
    return mask

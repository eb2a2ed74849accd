"""A cell as some program might draw it, and as it might look once it has been scaled and compressed."""

from io import BytesIO
from random import Random

import marks
from PIL import Image, ImageDraw, ImageFilter

from minewise.pictures.network import BLANK, DIGITS, FLAG, JUNK, MINE, QUERY, TILE, WRONG_FLAG

Colour = tuple[int, ...]

PITCH = 48
CANVAS = 2 * PITCH
"""The cell is in the middle, with half of each neighbour round it."""

_WORDS = (
    "Game Help Time New File the and Score A E H K N R W a e k m n w = + % : - 10 25 99 000 040 0:37 12% 1/10"
)
_ARROW = [(0, 0), (0, 16), (4, 12), (7, 19), (9, 18), (7, 12), (12, 12)]
_SHADE = Image.linear_gradient("L").resize((PITCH, PITCH))
_SHADES = [*map(_SHADE.rotate, (0, 90, 180, 270)), Image.radial_gradient("L").resize((PITCH, PITCH))]


def draw_tile(name: str, random: Random) -> Image.Image:
    canvas = Canvas(random)
    shift = [random.gauss(0, 0.04), random.gauss(0, 0.04)]
    if name != JUNK:
        canvas.show(name)
    elif random.random() < 0.3:  # Parts of two cells.
        canvas.show(random.choice(DIGITS + FLAG + MINE))
        shift[random.randrange(2)] = random.choice([-1, 1]) * random.uniform(0.33, 0.45)
    else:
        canvas.show_junk()
    if name != JUNK and random.random() < 0.04:
        canvas.add_pointer()
    return _as_captured(canvas.image, shift, random)


def _as_captured(image: Image.Image, shift: list[float], random: Random) -> Image.Image:
    pitch = random.choice([12, 14, 16, 16, 18, 20, 24, 24, 30, 48, 48])
    image = image.resize((2 * pitch, 2 * pitch), random.choice([*Image.Resampling]))
    if random.random() < 0.35:
        image.save(saved := BytesIO(), "JPEG", quality=random.randint(50, 92))
        image = Image.open(saved)
    half = random.uniform(0.47, 0.53)
    box = [pitch * min(max(1 + by + way * half, 0), 2) for way in (-1, 1) for by in shift]
    return image.resize((TILE, TILE), Image.Resampling.BILINEAR, box)


class Canvas:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.ground = self._near((230, 20, 20), 30) if random.random() < 0.05 else self._colour()
        self.image = Image.new("RGB", (CANVAS, CANVAS))
        self.draw = ImageDraw.Draw(self.image)
        line = self._colour() if random.random() < 0.4 else self._near(self.ground, 70)
        gap = random.choice([0, 0, 0.5, 1, 1, 2, 3, 4, 5])
        own, other = self._face(self.ground, line, gap), self._face(self._colour(), line, gap)
        for place in range(9):
            face = own if place == 4 or random.random() < 0.7 else other
            self.image.paste(face, (place % 3 * PITCH - PITCH // 2, place // 3 * PITCH - PITCH // 2))

    def show(self, name: str) -> None:
        random = self.random
        if name == FLAG:
            self._flag()
        elif name == MINE:
            self._mine()
        elif name == WRONG_FLAG:
            random.choice([self._mine, self._mine, self._flag, lambda: None])()
            self._stamp(marks.cross(random), self._ink(red=0.7), self._box(0.55, 0.9))
        elif name != BLANK:
            mask = marks.lettering(name, random) if name == QUERY else marks.digit(name, random)
            aspect = 1 if random.random() < 0.12 else mask.width / mask.height
            self._write(mask, self._box(0.3, 0.85, aspect))

    def show_junk(self) -> None:
        random, kind = self.random, self.random.random()
        if kind < 0.35:
            mask = marks.lettering(random.choice(_WORDS.split()), random)
            left, top, right, bottom = self._box(0.25, 0.7, min(mask.width / mask.height, 3))
            down = random.choice([0, random.randint(-14, 14)])
            self._write(mask, (left, top + down, right, bottom + down))
        elif kind < 0.5:
            self._stamp(marks.dots(random), self._ink(), self._box(0.6, 0.9))
        elif kind < 0.85:  # A frame, or the edge of a window.
            for _ in range(random.randint(1, 3)):
                start = random.randint(36, 58)
                end = start + random.choice([2, 4, 8, CANVAS])
                start, end = random.choice([(start, end), (CANVAS - end, CANVAS - start)])
                band = random.choice([(start, 0, end, CANVAS), (0, start, CANVAS, end)])
                self.draw.rectangle(band, self._ink())
        else:  # A photograph.
            for _ in range(2):
                self._stamp(self._noise(8, 30), self._ink(), (0, 0, CANVAS, CANVAS))

    def add_pointer(self) -> None:
        x, y, scale = self.random.uniform(25, 60), self.random.uniform(15, 60), self.random.uniform(0.7, 2.2)
        fill, outline = self.random.sample(["white", "black"], 2)
        self.draw.polygon([(x + scale * dx, y + scale * dy) for dx, dy in _ARROW], fill, outline, width=2)

    def _face(self, colour: Colour, line: Colour, gap: float) -> Image.Image:
        random = self.random
        face = Image.new("RGB", (PITCH, PITCH), colour)
        for _ in range(random.choice([0, 0, 0, 1, 1, 2])):
            shade = random.choice([*_SHADES, *_SHADES, *(self._noise(2, most) for most in (3, 5, 30))])
            face.paste(self._near(colour, 55), mask=shade.resize(face.size, Image.Resampling.BICUBIC))
        near, far = int(gap), PITCH - 1 - int(gap + 0.5)
        if random.random() < 0.35:
            draw, wide = ImageDraw.Draw(face), random.randint(2, 7)
            light, dark = random.sample([tuple(c + by for c in colour) for by in (70, -70)], 2)
            draw.rectangle((near, near, far, far), outline=dark, width=wide)
            draw.rectangle((near, near, far - wide, near + wide - 1), light)
            draw.rectangle((near, near, near + wide - 1, far - wide), light)
        if random.random() < 0.2:  # A line or a patch within the cell.
            inset, tint = near + random.randint(1, 7), self._near(colour, 60)
            box, fill = (inset, inset, PITCH - inset, PITCH - inset), random.choice([None, tint])
            ImageDraw.Draw(face).rounded_rectangle(
                box, random.randint(0, 6), fill, tint, random.randint(1, 3)
            )
        if random.random() < 0.25:
            face = face.filter(ImageFilter.BoxBlur(random.uniform(1, 4)))
        outside = Image.new("L", face.size, 255)
        ImageDraw.Draw(outside).rounded_rectangle(
            (near, near, far, far), random.choice([0, 0, 0, 3, 6, 12]), 0
        )
        face.paste(line, mask=outside)
        return face

    def _flag(self) -> None:
        random = self.random
        box, cloth_ink = self._box(0.38, 0.85, random.uniform(0.8, 1.1)), self._ink(red=0.6)
        if (kind := random.random()) < 0.08:
            return self._emoji(random.choice("🚩🚩🚩⛳🏴"), box)
        if kind < 0.3:
            return self._stamp(marks.icon("flag", random), cloth_ink, box)
        pole, cloth = marks.flag(random)
        self._stamp(pole, random.choice([cloth_ink, cloth_ink, (0, 0, 0), self._ink(), self._colour()]), box)
        return self._stamp(cloth, cloth_ink, box)

    def _mine(self) -> None:
        random, box = self.random, self._box(0.42, 0.92)
        if (kind := random.random()) < 0.1:
            return self._emoji(random.choice("💣💣💥"), box)
        ink = (0, 0, 0) if sum(self.ground) > 200 and random.random() < 0.4 else self._ink()
        return self._stamp(marks.icon("mine", random) if kind < 0.3 else marks.mine(random), ink, box)

    def _emoji(self, symbol: str, box: tuple[int, ...]) -> None:
        image = marks.emoji(symbol).resize((box[2] - box[0], box[3] - box[1]))
        self.image.paste(image, box, image)

    def _noise(self, least: int, most: int) -> Image.Image:
        side = self.random.randint(least, most)
        return Image.frombytes("L", (side, side), self.random.randbytes(side * side))

    def _write(self, mask: Image.Image, box: tuple[int, ...]) -> None:
        if self.random.random() < 0.15:  # A shadow or an outline.
            shadow = self._colour()
            for across, down in self.random.choice([[(1, 1)], [(-1, -1), (1, 1), (-1, 1), (1, -1)]]):
                self._stamp(mask, shadow, (box[0] + across, box[1] + down, box[2] + across, box[3] + down))
        self._stamp(mask, self._ink(), box)

    def _stamp(self, mask: Image.Image, ink: Colour, box: tuple[int, ...]) -> None:
        self.image.paste(ink, box, mask.resize((box[2] - box[0], box[3] - box[1]), Image.Resampling.BILINEAR))

    def _box(self, least: float, most: float, aspect: float = 1) -> tuple[int, ...]:
        """About the middle of the cell. Its height is between those shares of the cell's."""
        height = PITCH * self.random.uniform(least, most)
        width = max(height * aspect * self.random.choice([1, self.random.uniform(0.7, 1.3)]), 3)
        x, y = (CANVAS / 2 + self.random.gauss(0, 1.5) for _ in range(2))
        return tuple(map(round, (x - width / 2, y - height / 2, x + width / 2, y + height / 2)))

    def _colour(self) -> Colour:
        grey, spread = self.random.randrange(256), self.random.choice([0, 15, 60, 200])
        return tuple(min(max(grey + self.random.randint(-spread, spread), 0), 255) for _ in range(3))

    def _near(self, colour: Colour, most: int) -> Colour:
        by = self.random.randint(-most, most)
        return tuple(min(max(channel + by, 0), 255) for channel in colour)

    def _ink(self, red: float = 0) -> Colour:
        """A colour that shows on the ground. `red` is the chance that it is a red."""
        while True:
            is_red = self.random.random() < red
            ink = self._near((230, 30, 25), 50) if is_red else self._colour()
            steps = [a - b for a, b in zip(ink, self.ground, strict=True)]
            if abs(sum(steps)) > 130 or sum(map(abs, steps)) > 200:
                return ink

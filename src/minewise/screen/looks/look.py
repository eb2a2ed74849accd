"""What a theme becomes on the terminal at hand: its colours, its styles and its glyphs."""

from enum import Enum, auto
from functools import cache
from itertools import product

from rich.color import blend_rgb, parse_rgb_hex
from rich.color_triplet import ColorTriplet
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from minewise.screen.looks.themes import PALETTES, PALETTES_16, PALETTES_256

_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_GREY_LEVELS = range(8, 239, 10)
_GREYS_FOR_RICH = {
    "#" + f"{level:02x}" * 3: "#" + f"{255 * step // 25:02x}" * 3
    for step, level in enumerate(_GREY_LEVELS, 1)
}
_HUE_WEIGHT = 2
_LEAST_CONTRAST, _LEAST_IF_LARGE = 4.5, 3
_MID_GREY = 0.18
"""The luminance on which black and white are equally easy to read."""

BRAILLE = "".join(map(chr, range(0x2800, 0x2900)))
"""By the bits of their dots."""

_STAND_INS = {
    "─": "╌-",
    "━": "╍=",
    "│": "╎|",
    **dict.fromkeys("╭╮╰╯┌┐└┘├┤┬┴┼", " +"),
    "·": "∙-",
    "•": "∙.",
    "■": "▪#",
    "●": "◉*",
    "○": "◦o",
    "…": "⋯~",
    "×": "xx",
    "–": "--",
    "←": "◂<",
    "→": "▸>",
    "↑": "▴^",
    "↓": "▾v",
    "▲": "▴^",
    "▼": "▾v",
    "▾": "▾v",
    "⚑": "⚑F",
    "✹": "✹*",
    "✓": "✓S",
    "✗": "✗!",
    **dict.fromkeys("▁▂▃", "__"),
    **dict.fromkeys("▄▅▆", "▪="),
    **dict.fromkeys("▇█", "▮#"),
    # Braille is of certain width. In ASCII, its upper dots are a tick and its lower ones a point.
    **{dots: dots + " '.:"[bool(bits & 0x1B) + 2 * bool(bits & 0xE4)] for bits, dots in enumerate(BRAILLE)},
}
"""All that the screens draw beyond ASCII, each with a stand-in of certain width, and one in ASCII."""


class Colours(Enum):
    NONE = auto()
    SIXTEEN = auto()
    TABLE = auto()
    """The usual 256."""
    ANY = auto()


class Glyphs(Enum):
    RICH = auto()
    PLAIN = auto()
    """None that some terminals draw twice as wide."""
    ASCII = auto()


class Look(LineFilter):
    """As a filter, it swaps in the stand-ins, so that screens are written with the rich glyphs alone."""

    def __init__(self, theme: str, colours: Colours, glyphs: Glyphs) -> None:
        super().__init__(enabled=glyphs is not Glyphs.RICH)
        self.theme, self.colours, self.glyphs = theme, colours, glyphs
        self.can_mix = colours in (Colours.TABLE, Colours.ANY)
        self.has_large_glyphs = glyphs is Glyphs.RICH and colours is not Colours.NONE
        palettes = {Colours.ANY: PALETTES, Colours.TABLE: PALETTES_256}.get(colours, PALETTES_16)
        self.palette = palette = palettes[theme]
        self.style = cache(self._style)
        self.page = self.style(palette.ink, palette.page)
        self.strong = self.style(palette.ink, bold=True)
        self.faint = self.style(palette.faint)
        self.accent = self.style(palette.accent, bold=True)
        self.warning = self.style(palette.lit)
        self.selected = self.style(palette.ink, palette.selected) + Style(reverse=colours is Colours.NONE)
        is_ascii = glyphs is Glyphs.ASCII
        self._stand_ins = {ord(rich): others[is_ascii] for rich, others in _STAND_INS.items()}

    def mix(self, colour: str, share: float, ground: str | None = None) -> str:
        """So much of a colour over a ground, or the page. Of 16 colours, it is whichever has more."""
        ground = ground or self.palette.page
        if not self.can_mix:
            return colour if share >= 0.5 else ground
        return blend_rgb(parse_rgb_hex(ground[1:]), parse_rgb_hex(colour[1:]), share).hex

    def _style(self, ink: str | None, ground: str | None = None, *, bold: bool = False) -> Style:
        if self.colours is Colours.NONE:
            return Style(bold=bold or None)
        bold &= self.can_mix or ink != self.palette.on_strong  # Of 16 colours, bold black is drawn grey.
        return Style(color=ink and self._sent(ink), bgcolor=ground and self._sent(ground), bold=bold or None)

    def legible(self, ink: str, ground: str, *, is_large: bool = False) -> str:
        """The ink, made as much lighter or darker as it takes to be read on that ground."""
        if not self.can_mix:
            return ink
        below = _luminance(self._shown(ground))
        for tenths in range(11):
            tried = self.mix("#000000" if below > _MID_GREY else "#ffffff", tenths / 10, ink)
            darker, lighter = sorted([_luminance(self._shown(tried)), below])
            if lighter + 0.05 >= (_LEAST_IF_LARGE if is_large else _LEAST_CONTRAST) * (darker + 0.05):
                break
        return tried

    def _shown(self, colour: str) -> str:
        return _nearest_in_table(colour) if self.colours is Colours.TABLE else colour

    def _sent(self, colour: str) -> str:
        """Rich takes the table's greys to be evenly spread from black to white, and would miss by one."""
        shown = self._shown(colour)
        return _GREYS_FOR_RICH.get(shown, shown) if self.colours is Colours.TABLE else shown

    @property
    def css_variables(self) -> dict[str, str]:
        names = ("page", "bar", "border", "selected", "ink", "faint", "accent", "on_strong", "mine")
        found = {name.replace("_", "-"): self._for_css(getattr(self.palette, name)) for name in names}
        found["veil"] = f"{found['page']} 60%" if self.can_mix else "transparent"
        found["bold"] = "not bold" if self.colours is Colours.SIXTEEN else "bold"  # Bold black is drawn grey.
        # Textual's lists drop `reverse`.
        found["chosen"] = "reverse bold underline" if self.colours is Colours.NONE else "not reverse"
        return {f"mine-{name}": value for name, value in found.items()}

    def _for_css(self, colour: str) -> str:
        if self.can_mix:
            return self._sent(colour)
        return f"ansi_{colour if self.colours is Colours.SIXTEEN else 'default'}"

    def spelt(self, text: str) -> str:
        """With only the glyphs that the terminal can show."""
        if self.glyphs is Glyphs.RICH:
            return text
        text = text.translate(self._stand_ins)
        return text.encode("ascii", "replace").decode() if self.glyphs is Glyphs.ASCII else text

    def apply(self, segments: list[Segment], background: Color | None = None) -> list[Segment]:
        return [Segment(self.spelt(text), style) for text, style, _ in segments]


@cache
def _nearest_in_table(colour: str) -> str:
    """Rich would round a quiet colour to black, or to a loud one. Here a wrong hue costs the most."""
    wanted = parse_rgb_hex(colour[1:])
    grey = min(_GREY_LEVELS, key=lambda level: abs(3 * level - sum(wanted)))
    levels = (sorted(_CUBE_LEVELS, key=lambda level: abs(level - part))[:2] for part in wanted)

    def cost(near: tuple[int, ...]) -> float:
        errors = [a - b for a, b in zip(near, wanted, strict=True)]
        lighter = sum(errors) / 3
        return lighter**2 + _HUE_WEIGHT * sum((error - lighter) ** 2 for error in errors)

    return ColorTriplet(*min([(grey, grey, grey), *product(*levels)], key=cost)).hex


def _luminance(colour: str) -> float:
    """As WCAG 2 defines it."""
    parts = parse_rgb_hex(colour[1:]).normalized
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in parts
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue

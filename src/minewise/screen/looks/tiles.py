"""How one cell is drawn.

A tile leaves its last column and its last half line to the page, so that there are gaps, its glyph stands
near its middle, and every character still belongs to one cell for the mouse. The smallest has no room for
that, and is a glyph alone.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from minewise.presentation.risk import BOUNDS, CERTAIN, SAFE
from minewise.rules.position import COVERED, FLAG
from minewise.rules.view import EXPLODED, MINE, WRONG_FLAG
from minewise.screen.looks.look import Colours, Glyphs, Look
from minewise.screen.looks.sprites import SPRITES

if TYPE_CHECKING:  # The coach is kept off the way to the first frame.
    from minewise.coach.highlights import Highlight

CELL_WIDTH = 2
LARGE = 4
"""From so many lines to a cell on, glyphs are drawn large. From `_DOUBLED` on, their dots are too."""
_DOUBLED = 6
QUESTION = "?"
RISKS = range(SAFE, CERTAIN + 1)

_GLYPHS = {"0": "", COVERED: "", FLAG: "⚑", MINE: "✹", EXPLODED: "✹", WRONG_FLAG: "✗"}
_RISK_GLYPHS = "✓.:%@✹"
_DIMMED = 0.45


class Face(NamedTuple):
    """All that decides how one cell looks."""

    symbol: str
    is_won: bool = False
    is_dim: bool = False
    has_cursor: bool = False
    highlight: Highlight | None = None
    risk: int | None = None
    percent: int | None = None
    is_pressed: bool = False
    is_right: bool | None = None
    """A tick or a cross."""


class _Paint(NamedTuple):
    glyph: str
    ink: str
    ground: str


@lru_cache(maxsize=4096)
def tile(look: Look, face: Face, scale: int) -> list[tuple[Segment, ...]]:
    """A cell's lines, at that many lines to a cell."""
    if look.colours is Colours.NONE:
        return _without_colour(look, face, scale)
    glyph, ink, ground = _paint(look, face, scale)
    if face.has_cursor and not face.is_pressed:
        # The tile's own colour moves into its glyph. A dot tells an open blank from a covered cell.
        ink = ground if ink == look.palette.on_strong else ink
        glyph, ground = glyph or "·" * (face.symbol == "0"), look.palette.cursor
        ink = ink if look.can_mix else look.palette.on_strong
    is_large = scale >= LARGE and look.has_large_glyphs and glyph[-1:] in SPRITES
    if not (is_faint := face.is_dim and not (face.highlight or face.has_cursor)):
        ink = look.legible(ink, ground, is_large=is_large and not face.has_cursor)
    if scale == 1:
        return [_smallest(look, face, _Paint(glyph, ink, ground))]
    if is_large:
        return _large(look, face, _Paint(glyph, ink, ground), scale)
    width, page = CELL_WIDTH * scale - 1, look.palette.page
    style, gap = look.style(ink, ground, bold="%" not in glyph and not is_faint), Segment(" ", look.page)
    texts = [f"{glyph if line == (scale - 1) // 2 else '':^{width}}" for line in range(scale - 1)]
    if look.glyphs is Glyphs.RICH:
        foot = Segment("▄" * width, look.style(page, ground))
    else:
        foot = Segment(" " * width, look.style(page, ground) + Style(underline=True))
    return [*((Segment(look.spelt(text), style), gap) for text in texts), (foot, gap)]


def _large(look: Look, face: Face, paint: _Paint, scale: int) -> list[tuple[Segment, ...]]:
    """The last glyph in dots, with any before it small, as in 3→1. Blocks other than ▄ leave hairlines."""
    (glyph, ink, ground), side = paint, CELL_WIDTH * scale - 1
    sprite, is_plain = SPRITES[glyph[-1]], not (face.is_dim or face.has_cursor or face.highlight)
    zoom = 1 if scale < _DOUBLED else 2
    sprite = ["".join(dot * zoom for dot in row) for row in sprite for _ in range(zoom)]
    colours = {".": ground, "#": ink, "|": look.palette.ink if is_plain else ink, " ": look.palette.page}
    air = ["." * side] * ((side - len(sprite)) // 2)
    rows = [row.center(side - len(glyph) + 1, ".").rjust(side, ".") for row in sprite]
    dots = [*[*air, *rows, *air, "." * side][:side], " " * side]
    lines = [
        [
            Segment(" " if upper == lower else "▄", look.style(colours[lower], colours[upper]))
            for upper, lower in zip(f"{uppers} ", f"{lowers} ", strict=True)
        ]
        for uppers, lowers in zip(dots[::2], dots[1::2], strict=True)
    ]
    small = [Segment(each, look.style(ink, ground, bold=True)) for each in glyph[:-1]]
    lines[(scale - 1) // 2][: len(small)] = small
    return [tuple(Segment.simplify(line)) for line in lines]


def tiles_as_text(look: Look, rows: Iterable[Sequence[Face]], scale: int) -> list[Text]:
    """For a small board within a panel."""
    return [
        Text.assemble(
            *((text, style or "") for face in row for text, style, _ in tile(look, face, scale)[line])
        )
        for row in rows
        for line in range(scale)
    ]


def _smallest(look: Look, face: Face, paint: _Paint) -> tuple[Segment, ...]:
    glyph, ink, ground = paint
    is_marked = face.highlight or face.is_right is not None
    if is_marked or face.has_cursor or face.symbol == EXPLODED or face.risk == SAFE:
        return (Segment(look.spelt(f"{glyph:>2}"), look.style(ink, ground, bold=True)),)
    if face.symbol == COVERED and not face.is_pressed and face.risk != CERTAIN:
        glyph, ink = glyph or "■", look.mix(look.palette.ink, 0.1, ground)
    elif face.is_won and not face.symbol.isdigit():
        ink = look.palette.gold
    return (Segment(look.spelt(f"{glyph:>2}"), look.style(ink, look.palette.page, bold=glyph != "■")),)


def _paint(look: Look, face: Face, scale: int) -> _Paint:
    palette, symbol = look.palette, face.symbol
    if face.is_pressed:
        return _Paint("", palette.ink, palette.open)
    if face.is_right is not None:
        return _Paint("✗✓"[face.is_right], palette.on_strong, palette.safe if face.is_right else palette.mine)
    if face.highlight:
        return _highlighted(look, face.highlight, symbol, scale)
    if face.risk is not None and (symbol != FLAG or face.risk == SAFE):
        return _risky(look, face, face.risk, scale)
    glyph = _GLYPHS.get(symbol, symbol)
    if symbol == EXPLODED:
        return _Paint(glyph, palette.on_strong, palette.mine)
    if face.is_won and symbol == MINE:
        return _Paint("⚑", palette.gold, look.mix(palette.gold, 0.22))
    if symbol.isdigit():
        ink, ground = palette.numbers[int(symbol) - 1], palette.open
    elif symbol in (MINE, WRONG_FLAG):
        ink, ground = palette.mine if symbol == MINE else palette.lit, palette.dimmed
    else:
        ink, ground = palette.flag if symbol == FLAG else palette.ink, palette.covered
    if not face.is_dim or face.has_cursor:
        return _Paint(glyph, ink, ground)
    if look.can_mix:
        ground = look.mix(ground, _DIMMED) if symbol.isdigit() else palette.dimmed
        return _Paint(glyph, look.mix(ink, _DIMMED), ground)
    if symbol == COVERED:  # Of 16 colours, none is dimmer, so it shrinks.
        return _Paint("·", palette.faint, ground) if scale == 1 else _Paint("■", ground, palette.open)
    return _Paint(glyph, palette.faint, ground)


def colour_of(look: Look, highlight: Highlight) -> str:
    """That of its cells, and of the words that name them."""
    from minewise.coach.highlights import Role

    palette = look.palette
    if highlight.groups:
        return palette.groups[highlight.groups[-1] % len(palette.groups)]
    if highlight.role is Role.BETTER:  # It is still a guess.
        return palette.accent
    if highlight.role in (Role.SAFE, Role.SUPPOSED_SAFE, Role.WOULD_BE_SAFE):
        return palette.safe
    return palette.lit if highlight.role in (Role.NUMBER, Role.DOUBT) else palette.mine


def _highlighted(look: Look, highlight: Highlight, symbol: str, scale: int) -> _Paint:
    """What is proved is solid, and what is read or only supposed is a tint."""
    from minewise.coach.highlights import Role

    colour, glyph = colour_of(look, highlight), _highlight_glyph(highlight, symbol, scale)
    tints = {
        Role.NUMBER: 0.27 if look.can_mix else 1,
        **dict.fromkeys([Role.SUPPOSED_MINE, Role.SUPPOSED_SAFE], 0.4),
        **dict.fromkeys([Role.WOULD_BE_MINE, Role.WOULD_BE_SAFE], 0.2),
    }
    if (tint := tints.get(highlight.role, 1)) == 1:
        return _Paint(glyph, look.palette.on_strong, colour)
    return _Paint(glyph, colour, look.mix(colour, tint))


def _highlight_glyph(highlight: Highlight, symbol: str, scale: int) -> str:
    from minewise.presentation.glyphs import glyph_of

    if highlight.reduced is not None:
        return f"{symbol * (scale > 1)}→{highlight.reduced}"
    return "".join(glyph_of(highlight, symbol)).strip().translate(str.maketrans("*SF", "✹✓⚑"))


def _risky(look: Look, face: Face, risk: int, scale: int) -> _Paint:
    palette = look.palette
    if risk == SAFE:
        return _Paint("✗" if face.symbol == FLAG else _RISK_GLYPHS[risk], palette.on_strong, palette.safe)
    if risk == CERTAIN:  # There are many, and the eye should go to the other cells.
        return _Paint(_RISK_GLYPHS[risk], palette.mine, palette.dimmed)
    colour = (palette.accent, palette.faint, palette.lit, palette.mine)[risk - 1]
    if scale == 1:
        return _Paint("" if look.can_mix else _RISK_GLYPHS[risk], palette.on_strong, colour)
    if not look.can_mix:
        return _Paint(f"{face.percent}%", palette.on_strong, colour)
    return _Paint(f"{face.percent}%", colour, look.mix(colour, 0.3))


def _without_colour(look: Look, face: Face, scale: int) -> list[tuple[Segment, ...]]:
    is_special = face.highlight or face.is_right is not None or face.symbol == EXPLODED
    glyph = _paint(look, face._replace(is_dim=False), scale).glyph
    if face.is_pressed or (face.symbol == EXPLODED and not face.highlight):
        glyph = "_" if face.is_pressed else "X"
    elif face.symbol == COVERED and not glyph:
        glyph = "·" if face.is_dim else "■"
    is_faint = face.is_dim or glyph == "■"
    style = Style(reverse=True) if is_special or face.has_cursor else Style(dim=is_faint, bold=not is_faint)
    if scale == 1:
        return [(Segment(look.spelt(f"{glyph or ' ':{'>' if face.has_cursor else ' '}>2}"), style),)]
    width = CELL_WIDTH * scale - 1
    glyph = f"[{glyph or ' '}]" if face.has_cursor and len(glyph) + 2 <= width else glyph
    middle = Segment(look.spelt(f"{glyph:^{width}}"), style), Segment(" ", look.page)
    empty = (Segment(" " * (width + 1), look.page),)
    return [middle if line == (scale - 1) // 2 else empty for line in range(scale)]


def risk_legend(scale: int) -> list[tuple[Face, str]]:
    """Each look that the odds give a cell at this size, and its meaning."""
    words = {SAFE: "safe", CERTAIN: "a mine"}
    if scale == 1:  # Larger cells have their risks written on them.
        words |= {risk: f"to {BOUNDS[risk]:.0%}" for risk in RISKS[1:-2]}
        words[CERTAIN - 1] = f"over {BOUNDS[-1]:.0%}"
    return [(Face(COVERED, risk=risk), words[risk]) for risk in sorted(words)]

"""How things are drawn, given a theme and what the terminal can show."""

from __future__ import annotations

from enum import Enum, StrEnum, auto
from functools import cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from minewise.presentation.risk import BOUNDS, CERTAIN
from minewise.rules.position import COVERED, FLAG
from minewise.rules.view import EXPLODED, MINE, WRONG_FLAG
from minewise.screen.looks.themes import THEMES, THEMES_16

CELL_WIDTH = 2


class Colours(Enum):
    NONE = auto()
    SIXTEEN = auto()
    MANY = auto()


class Emphasis(StrEnum):
    """Where there is no colour, the value stands before the cell's symbol."""

    NONE = " "
    CURSOR = ">"
    HIGHLIGHT = "+"
    TARGET = "="


class Face(NamedTuple):
    """All that decides how one cell looks."""

    symbol: str
    shade: int
    won: bool = False
    emphasis: Emphasis = Emphasis.NONE
    risk: int | None = None


class Look:
    def __init__(self, theme: str, colours: Colours, *, unicode: bool) -> None:
        self.theme = theme if theme in THEMES else next(iter(THEMES))
        self.colours = colours
        self.unicode = unicode
        self._palette = palette = (THEMES if colours is Colours.MANY else THEMES_16)[self.theme]
        self.page = self._style(f"{palette.ink} on {palette.page}")
        self.faint = self._style(f"{palette.faint} on {palette.page}")
        self.accent = self._style(f"bold {palette.accent} on {palette.page}", "bold")
        self.won = self._style(f"bold {palette.won} on {palette.page}", "bold")
        self.lost = self._style(f"bold {palette.lost} on {palette.page}", "bold")
        self.chosen = self._style(f"bold {palette.cursor}", "bold reverse")
        self.bar = self._style(f"{palette.ink} on {palette.bar}")
        self.bar_accent = self._style(f"bold {palette.accent} on {palette.bar}", "bold")
        self.cell = cache(self._cell)

    def with_next_theme(self) -> Look:
        names = list(THEMES)
        return Look(names[(names.index(self.theme) + 1) % len(names)], self.colours, unicode=self.unicode)

    @property
    def risk_legend(self) -> str:
        steps = [f"to {step:.0%}" for step in BOUNDS[1:]] + ["beyond"]
        glyphs = [self._glyph(Face(COVERED, 0, risk=risk)) for risk in range(1, CERTAIN)]
        shades = ", ".join(map(" ".join, zip(glyphs, steps, strict=True)))
        return f"S is safe, {MINE} a mine; " + (
            "warmer shades are riskier." if self.colours is Colours.MANY else shades
        )

    @property
    def css_variables(self) -> dict[str, str]:
        """The colours that the stylesheet uses."""
        names = ("page", "ink", "faint", "bar", "accent", "lost")
        if self.colours is Colours.NONE:
            return {f"mine-{name}": "ansi_default" for name in names}
        prefix = "ansi_" if self.colours is Colours.SIXTEEN else ""
        return {f"mine-{name}": prefix + getattr(self._palette, name) for name in names}

    def _style(self, coloured: str, plain: str = "none") -> Style:
        return Style.parse(plain if self.colours is Colours.NONE else coloured)

    def _cell(self, face: Face) -> Segment:
        glyph = self._glyph(face)
        if self.colours is not Colours.NONE:
            return Segment(glyph, Style.parse(self._colouring(face)))
        if face.emphasis is not Emphasis.NONE:
            effect = "reverse" if face.emphasis is Emphasis.CURSOR else "underline"
            return Segment(face.emphasis.value + glyph[1], Style.parse(f"bold {effect}"))
        effects = {COVERED: "none" if face.risk is not None else "dim", EXPLODED: "bold reverse"}
        return Segment(glyph, Style.parse(effects.get(face.symbol, "bold")))

    def _glyph(self, face: Face) -> str:
        if face.symbol != COVERED:
            return "  " if face.symbol == "0" else f" {face.symbol}"
        if face.risk in (0, CERTAIN):
            return f" {MINE}" if face.risk else " S"
        if self.colours is Colours.MANY:
            return " ·" if self.unicode else " ."
        if face.risk is None:
            return " #"
        return (
            ("··", "░░", "▒▒", "▓▓")[face.risk - 1]
            if self.unicode
            else ("..", "::", "%%", "@@")[face.risk - 1]
        )

    def _colouring(self, face: Face) -> str:
        palette = self._palette
        emphasised = {
            Emphasis.CURSOR: palette.cursor,
            Emphasis.HIGHLIGHT: palette.highlight,
            Emphasis.TARGET: palette.target,
        }
        endings = {
            MINE: palette.won_mine if face.won else palette.lost_mine,
            EXPLODED: palette.fatal_mine,
            WRONG_FLAG: palette.wrong_flag,
        }
        if special := emphasised.get(face.emphasis) or endings.get(face.symbol):
            return f"bold {special}"
        if face.risk is not None:
            return f"{palette.risk_inks[0 < face.risk < CERTAIN]} on {palette.risks[face.risk]}"
        if face.symbol == COVERED:
            return f"{palette.dot} on {palette.covered[face.shade]}"
        if face.symbol == FLAG:
            return f"bold {palette.flag} on {palette.covered[face.shade]}"
        return f"bold {palette.numbers[int(face.symbol) - 1]} on {palette.open}"

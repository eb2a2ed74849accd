"""The colours of each theme. All are from the 256-colour table, so no terminal has to round them."""

from __future__ import annotations

from typing import NamedTuple


class Palette(NamedTuple):
    """Single colours, and Rich styles such as "black on white"."""

    page: str
    ink: str
    faint: str
    bar: str
    accent: str
    open: str
    open_shade: str
    """Large open cells are chequered too."""
    covered: tuple[str, str]
    """Two shades, laid like a chessboard so that single cells can be made out."""
    dot: str
    numbers: tuple[str, ...]
    flag: str
    won: str
    lost: str
    cursor: str
    highlight: str
    target: str
    proved_mine: str
    supposed: str
    would_be: str
    groups: tuple[str, ...]
    won_mine: str
    lost_mine: str
    fatal_mine: str
    wrong_flag: str
    risks: tuple[tuple[str, str], ...]
    """From a safe cell, through four bands of risk, to a certain mine. In two shades, like `covered`."""
    risk_inks: tuple[str, str]
    """On a certain cell, and on an uncertain one."""


_DARK = Palette(
    page="#121212",
    ink="#dadada",
    faint="#8a8a8a",
    bar="#262626",
    accent="#87d7ff",
    open="#1c1c1c",
    open_shade="#262626",
    covered=("#585858", "#444444"),
    dot="#808080",
    numbers=("#5fafff", "#5fd75f", "#ff5f5f", "#af87ff", "#d7875f", "#00d7d7", "#eeeeee", "#9e9e9e"),
    flag="#ffd75f",
    won="#ffd700",
    lost="#ff5f5f",
    cursor="#000000 on #eeeeee",
    highlight="#000000 on #ffaf5f",
    target="#000000 on #5fd75f",
    proved_mine="#ffffff on #af0000",
    supposed="#ffffff on #af00d7",
    would_be="#ffafff on #5f0087",
    groups=("#000000 on #87d7ff", "#000000 on #ffff5f", "#000000 on #ffafd7", "#000000 on #afafff"),
    won_mine="#000000 on #ffd700",
    lost_mine="#ffffff on #870000",
    fatal_mine="#ffffff on #d70000",
    wrong_flag="#af0000 on #ffd7d7",
    risks=(
        *(("#5fd75f", "#5faf5f"), ("#005f87", "#005f5f"), ("#5f5f5f", "#4e4e4e")),
        *(("#875f00", "#5f5f00"), ("#af5f00", "#af5f5f"), ("#ff5f5f", "#d75f5f")),
    ),
    risk_inks=("#000000", "#d0d0d0"),
)

_LIGHT = _DARK._replace(
    page="#e4e4e4",
    ink="#1c1c1c",
    faint="#626262",
    bar="#dadada",
    accent="#005faf",
    open="#ffffff",
    open_shade="#eeeeee",
    covered=("#bcbcbc", "#b2b2b2"),
    dot="#808080",
    numbers=("#0000ff", "#005f00", "#d70000", "#000087", "#870000", "#005f5f", "#000000", "#6c6c6c"),
    flag="#870000",
    won="#875f00",
    lost="#af0000",
    cursor="#ffffff on #005fd7",
    risks=(
        *(("#00d75f", "#00af5f"), ("#afd7ff", "#afd7d7"), ("#d0d0d0", "#c6c6c6")),
        *(("#ffff87", "#d7d787"), ("#ffaf87", "#ffaf5f"), ("#ff5f5f", "#d75f5f")),
    ),
    risk_inks=("#000000", "#444444"),
)

# Blue against orange and light against dark, never red against green.
_COLOUR_BLIND = _DARK._replace(
    numbers=("#5fafff", "#ffff87", "#ff8700", "#d787d7", "#00af87", "#afffff", "#ffffff", "#9e9e9e"),
    flag="#ffffff",
    target="#000000 on #5fafff",
    proved_mine="#ffffff on #5f0000",
    groups=("#000000 on #afffff", "#000000 on #ffff87", "#000000 on #d7afd7", "#000000 on #87af87"),
    risks=(("#5fafff", "#5f87ff"), *_DARK.risks[1:-1], ("#ffaf00", "#d7af00")),
)

THEMES = {"dark": _DARK, "light": _LIGHT, "colour-blind": _COLOUR_BLIND}


def _brightened(*colours: str) -> tuple[tuple[str, str], ...]:
    return tuple((colour, f"bright_{colour}") for colour in colours)


_DARK_16 = Palette(
    page="black",
    ink="bright_white",
    faint="white",
    bar="black",
    accent="bright_cyan",
    open="black",
    open_shade="black",
    covered=("bright_black", "bright_black"),
    dot="white",
    numbers=(
        *("bright_blue", "bright_green", "bright_red", "bright_magenta"),
        *("yellow", "bright_cyan", "bright_white", "white"),
    ),
    flag="bright_yellow",
    won="bright_yellow",
    lost="bright_red",
    cursor="black on white",
    highlight="black on cyan",
    target="black on green",
    proved_mine="bright_white on red",
    supposed="bright_white on magenta",
    would_be="bright_magenta on black",
    groups=("black on bright_yellow", "bright_white on blue", "black on bright_cyan"),
    won_mine="black on yellow",
    lost_mine="bright_white on red",
    fatal_mine="bright_yellow on red",
    wrong_flag="red on white",
    risks=_brightened("green", "cyan", "white", "yellow", "magenta", "red"),
    risk_inks=("black", "black"),
)

THEMES_16 = {
    "dark": _DARK_16,
    "light": _DARK_16._replace(
        page="bright_white",
        ink="black",
        faint="bright_black",
        bar="white",
        accent="blue",
        open="bright_white",
        covered=("white", "white"),
        dot="bright_black",
        numbers=("bright_blue", "green", "bright_red", "blue", "red", "cyan", "black", "bright_black"),
        flag="red",
        won="yellow",
        lost="red",
        cursor="bright_white on blue",
    ),
    "colour-blind": _DARK_16._replace(
        numbers=(
            *("bright_blue", "bright_yellow", "bright_magenta", "bright_cyan"),
            *("yellow", "cyan", "bright_white", "white"),
        ),
        target="bright_white on blue",
        groups=("black on bright_yellow", "black on bright_green", "black on bright_cyan"),
        risks=_brightened("blue", "cyan", "white", "yellow", "red", "magenta"),
    ),
}
"""The same themes for a terminal that has only the 16 named colours."""

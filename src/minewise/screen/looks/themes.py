"""The colours of each theme."""

from typing import Any, NamedTuple


class Palette(NamedTuple):
    """All else is mixed from these."""

    page: str
    bar: str
    border: str
    selected: str
    ink: str
    faint: str
    accent: str
    on_strong: str
    """The ink on a ground of `accent`, `safe`, `mine`, `gold` or a group's colour."""
    open: str
    covered: str
    dimmed: str
    """A covered cell that is of no interest now."""
    cursor: str
    numbers: tuple[str, ...]
    flag: str
    safe: str
    mine: str
    lit: str
    """A number that is being read, and whatever else is a warning."""
    gold: str
    groups: tuple[str, ...]


_DARK = Palette(
    page="#13151b",
    bar="#1f222c",
    border="#3c4256",
    selected="#303850",
    ink="#d9dde8",
    faint="#8a91a6",
    accent="#7fb2ff",
    on_strong="#14161d",
    open="#1c1f29",
    covered="#465682",
    dimmed="#262d41",
    cursor="#b4c6f0",
    numbers=("#7fb2ff", "#7bd88f", "#ff8787", "#c39bff", "#f0b35e", "#5fd7d7", "#eeeeee", "#a0a6b8"),
    flag="#ff8787",
    safe="#72cf94",
    mine="#f2767c",
    lit="#f0b35e",
    gold="#f2cf6b",
    groups=("#ab9df2", "#5cc8d0", "#e9a6d4", "#ccd37c"),
)

_LIGHT = Palette(
    page="#fbfbf9",
    bar="#e7e8ec",
    border="#b9bdca",
    selected="#d3defa",
    ink="#22252e",
    faint="#5d6375",
    accent="#1c5bc4",
    on_strong="#ffffff",
    open="#ebecee",
    covered="#adbbde",
    dimmed="#dce1ee",
    cursor="#27376b",
    numbers=("#1c5bc4", "#17702f", "#c2262e", "#6f35c0", "#8f4e00", "#006b70", "#22252e", "#5d6375"),
    flag="#a8101c",
    safe="#17793a",
    mine="#c72c35",
    lit="#8f4e00",
    gold="#8a6400",
    groups=("#6f4bcf", "#0d6f91", "#ad2f80", "#616c00"),
)

# Blue against orange and light against dark, never red against green.
_COLOUR_BLIND = _DARK._replace(
    covered="#4d5363",
    dimmed="#292d37",
    cursor="#ffffff",
    numbers=("#6cb8ff", "#f5ef87", "#ff9440", "#dba0db", "#3fc4a0", "#b4ffff", "#ffffff", "#a0a6b8"),
    flag="#ffc06b",
    safe="#5fb0ff",
    mine="#ff8c2e",
    lit="#f5ef87",
    groups=("#b8b8b8", "#d9a3d0", "#a5f0e6", "#9fb07f"),
)

PALETTES = {"dark": _DARK, "light": _LIGHT, "colour-blind": _COLOUR_BLIND}

_GREYS_256 = {
    "page": "#121212",
    "bar": "#262626",
    "border": "#444444",
    "open": "#1c1c1c",
    "dimmed": "#303030",
}
_GROUNDS_256: dict[str, dict[str, Any]] = {
    "dark": _GREYS_256 | {"covered": "#005f87", "cursor": "#afd7ff", "selected": "#3a3a3a"},
    "light": {
        "page": "#ffffff",
        "open": "#eeeeee",
        "dimmed": "#dadada",
        "covered": "#87afd7",
        "cursor": "#00005f",
    },
    "colour-blind": _GREYS_256 | {"covered": "#585858", "selected": "#3a3a3a"},
}
PALETTES_256 = {name: PALETTES[name]._replace(**grounds) for name, grounds in _GROUNDS_256.items()}
"""Their grounds are the table's own: the nearest to a quiet blue is a purple grey. Inks can be rounded."""

_DARK_16 = Palette(
    page="black",
    bar="black",
    border="bright_black",
    selected="blue",
    ink="bright_white",
    faint="white",
    accent="bright_cyan",
    on_strong="black",
    open="black",
    covered="bright_black",
    dimmed="black",
    cursor="bright_white",
    numbers=(
        *("bright_blue", "bright_green", "bright_red", "bright_magenta"),
        *("yellow", "bright_cyan", "bright_white", "white"),
    ),
    flag="bright_yellow",
    safe="bright_green",
    mine="bright_red",
    lit="bright_yellow",
    gold="yellow",
    groups=("bright_magenta", "cyan", "white"),
)

PALETTES_16 = {
    "dark": _DARK_16,
    "light": Palette(
        page="bright_white",
        bar="white",
        border="bright_black",
        selected="white",
        ink="black",
        faint="bright_black",
        accent="blue",
        on_strong="bright_white",
        open="bright_white",
        covered="white",
        dimmed="bright_white",
        cursor="black",
        numbers=("bright_blue", "green", "bright_red", "blue", "red", "cyan", "black", "bright_black"),
        flag="red",
        safe="green",
        mine="red",
        lit="magenta",
        gold="yellow",
        groups=("bright_blue", "cyan", "bright_black"),
    ),
    "colour-blind": _DARK_16._replace(
        numbers=(
            *("bright_blue", "bright_yellow", "bright_magenta", "bright_cyan"),
            *("yellow", "cyan", "bright_white", "white"),
        ),
        safe="bright_blue",
        mine="yellow",
    ),
}
"""The same themes for a terminal that has only the 16 named colours."""

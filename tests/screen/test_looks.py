from itertools import product
from string import ascii_letters
from unicodedata import east_asian_width

import pytest
from rich.color import Color, ColorSystem
from rich.text import Text

from minewise.coach.highlights import Highlight, Role
from minewise.dealing.deals import Deal
from minewise.rules.size import LEVELS
from minewise.screen.looks.look import Colours, Glyphs, Look
from minewise.screen.looks.tiles import LARGE, RISKS, Face, tile
from minewise.screen.widgets.panels import Panel, Row
from minewise.screen.widgets.picture import Picture
from minewise.session.clock import Clock
from minewise.session.setup import Setup
from minewise.settings import THEMES
from tests.helpers.boards import code
from tests.helpers.pilot import playing, synchronous

EXPERT = Setup(LEVELS["expert"], Deal.NO_GUESS, seed=1)
BEGUN = code(".*... .*.*. ..... .....", (3, 0))
HIGHLIGHTS = [Highlight(role) for role in Role if role is not Role.GROUP]
HIGHLIGHTS += [Highlight(Role.GROUP, groups) for groups in [(0,), (1,), (2,), (3,), (0, 1)]]


def contrast(one: Color, other: Color, system):
    """As WCAG 2 defines it."""

    def luminance(colour):
        colour = colour.downgrade(system)
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
            for c in colour.get_truecolor().normalized
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def styles_of(look, face, scale=2):
    return [part.style for part in tile(look, face, scale)[0] if part.text.strip()]


@pytest.mark.parametrize(("theme", "colours"), list(product(THEMES, [Colours.ANY, Colours.TABLE])))
def test_text_and_numbers_have_a_contrast_of_4_5_and_symbols_of_3(theme, colours):
    look = Look(theme, colours, Glyphs.RICH)
    system = ColorSystem.EIGHT_BIT if colours is Colours.TABLE else ColorSystem.TRUECOLOR
    text = [Face(number, has_cursor=cursor) for number in "12345678" for cursor in (False, True)]
    text += [Face("1", highlight=each) for each in HIGHLIGHTS] + [Face("H", risk=r, percent=9) for r in RISKS]
    symbols = [Face(*face) for face in product("F*X!?", (False, True), [False], (False, True))]
    for faces, least in ((text, 4.5), (symbols, 3)):
        for face, scale in product(faces, (1, 2)):
            for style in styles_of(look, face, scale) if face.risk is None or scale > 1 else ():
                assert contrast(style.color, style.bgcolor, system) >= least, face
    for style in (look.page, look.page + look.faint, look.page + look.accent, look.selected):
        assert contrast(style.color, style.bgcolor, system) >= 4.5, style


@pytest.mark.parametrize(("theme", "colours"), list(product(THEMES, list(Colours)[1:])))
def test_what_means_something_else_has_another_colour(theme, colours):
    look = Look(theme, colours, Glyphs.RICH)
    assert len({styles_of(look, Face(number))[0].color for number in "12345678"}) == 8
    assert tile(look, Face("H"), 2) != tile(look, Face("0"), 2)
    roles = [Role.NUMBER, Role.MINE, Role.SAFE, Role.SUPPOSED_MINE, Role.SUPPOSED_SAFE]
    some = [*map(Highlight, roles), *(Highlight(Role.GROUP, (group,)) for group in range(3))]
    assert len({styles_of(look, Face("1", highlight=each))[0] for each in some}) == len(some)
    assert len({tile(look, Face("H", risk=risk), 1)[0] for risk in RISKS}) == len(RISKS)


@pytest.mark.parametrize("glyphs", Glyphs)
def test_without_colour_every_state_of_a_cell_has_its_own_characters(glyphs):
    look = Look("dark", Colours.NONE, glyphs)
    faces = [Face(symbol) for symbol in "012345678HFX!?"] + [Face("H", risk=risk) for risk in RISKS]
    lit = [Face("H"), *(Face("1", highlight=each) for each in HIGHLIGHTS)]
    for some in ([*faces, Face("1", has_cursor=True)], lit):
        assert len({tile(look, face, 1)[0][0].text for face in some}) == len(some)


@pytest.mark.parametrize(("colours", "glyphs"), list(product(Colours, Glyphs)))
def test_a_tile_fills_its_cell_exactly_and_its_number_stands_in_the_middle(colours, glyphs):
    look = Look("dark", colours, glyphs)
    faces = [
        Face("H", risk=2, percent=25, has_cursor=True),
        *(Face("F", highlight=each) for each in HIGHLIGHTS),
    ]
    for face, scale in product([*faces, *map(Face, "01HF*X!?")], (1, 2, 3, 4, 6)):
        assert [sum(len(part.text) for part in line) for line in tile(look, face, scale)] == [
            2 * scale
        ] * scale
    assert tile(look, Face("3"), 3)[1][0].text == "  3  "


TOUR = "i i,i,o,question_mark,escape n,escape ctrl+p,escape,w w d space,v,2,enter,3,4,5,6,f4"


@pytest.mark.parametrize(
    ("colours", "glyphs", "kinds"),
    [
        (Colours.NONE, Glyphs.ASCII, {"DEFAULT"}),
        (Colours.SIXTEEN, Glyphs.PLAIN, {"DEFAULT", "STANDARD"}),
        (Colours.TABLE, Glyphs.ASCII, {"DEFAULT", "TRUECOLOR"}),
    ],
)
@synchronous
async def test_every_screen_keeps_to_the_glyphs_and_the_colours_that_the_terminal_has(colours, glyphs, kinds):
    async with playing(BEGUN, colours=colours, glyphs=glyphs, cell_size=None) as player:
        for keys in TOUR.split(","):
            await player.press(keys)
            assert [each for each in player.text if east_asian_width(each) in "AWF"] == [], keys
            assert player.text.isascii() or glyphs is Glyphs.PLAIN, keys
            assert "minewise " not in player.text.replace("minewise asks", ""), keys
            styles = [segment.style for strip in player.strips for segment in strip if segment.style]
            used = {colour.type.name for style in styles for colour in (style.color, style.bgcolor) if colour}
            assert used <= kinds, keys


def drawing(player):
    """The screen's text, then the same again with a letter for each style, and the styles."""
    letters = {}
    lines = [
        "".join(
            letters.setdefault(str(segment.style.clear_meta_and_links()), ascii_letters[len(letters)])
            * len(segment.text)
            for segment in strip
        )
        for strip in player.strips
    ]
    return "\n".join([player.text, *lines, *(f"{letter}: {style}" for style, letter in letters.items())])


STATES = {
    "start": (EXPERT, ""),
    "hint": (EXPERT, "space i i i i"),
    "chances": (EXPERT, "space o tab"),
    "light": (EXPERT, "space t"),
    "paused": (EXPERT, "space p"),
    "help": (EXPERT, "question_mark"),
    "new game": (EXPERT, "n"),
    "won": (code("*.. ... ..."), "s d space"),
    "lost": (BEGUN, "w w f s space"),
    "review": (BEGUN, "w w f s space v"),
}


@pytest.mark.parametrize("state", STATES)
@synchronous
async def test_snapshot_at_80x24(state, snapshot, monkeypatch):
    monkeypatch.setattr("minewise.session.session.Clock", lambda seconds: Clock(seconds, lambda: 0.0))
    board, keys = STATES[state]
    async with playing(board, cell_size=None) as player:
        await player.press(keys)
        await player.settle()
        assert drawing(player) == snapshot


@pytest.mark.parametrize(("theme", "colours"), list(product(THEMES, list(Colours)[1:])))
def test_the_cursor_is_one_tile_on_every_cell_which_hides_no_glyph_and_is_like_no_other(theme, colours):
    look = Look(theme, colours, Glyphs.RICH)
    faces = [*map(Face, "1HF*X?"), Face("1", is_dim=True), Face("H", risk=2, percent=25)]
    faces += [Face("1", highlight=each) for each in HIGHLIGHTS]
    pairs = [[tile(look, face._replace(has_cursor=on), 2)[0][0] for on in (False, True)] for face in faces]
    assert all(without.text == under.text for without, under in pairs)
    [ground] = {under.style.bgcolor for _, under in pairs}
    assert ground not in {without.style.bgcolor for without, _ in pairs}
    assert tile(look, Face("0", has_cursor=True), 2) != tile(look, Face("H", has_cursor=True), 2)


def dots_of(lines):
    """With a `#` for each half of a character that differs from the tile's corner."""
    ground = lines[0][0].style.bgcolor
    halves = [
        [
            (part.style.bgcolor, part.style.color if each == "▄" else part.style.bgcolor)
            for part in line
            for each in part.text
        ]
        for line in lines
    ]
    return " ".join(
        "".join(".#"[pair[half] != ground] for pair in line) for line in halves for half in (0, 1)
    )


def test_a_large_tile_draws_its_glyph_in_dots_unless_glyphs_are_plain():
    look = Look("dark", Colours.ANY, Glyphs.RICH)
    four = ".......# ..#.#..# ..#.#..# ..###..# ....#..# ....#..# .......# ########"
    assert dots_of(tile(look, Face("4"), LARGE)) == four
    assert len({dots_of(tile(look, Face(symbol), LARGE)) for symbol in "012345678F*!?"}) == 13
    assert tile(Look("dark", Colours.ANY, Glyphs.PLAIN), Face("4"), LARGE)[1][0].text == "   4   "


@pytest.mark.parametrize(("colours", "scale"), list(product(Colours, (1, 2))))
def test_cells_outside_the_focus_are_dimmed_and_marks_need_no_colour(colours, scale):
    look, picture = Look("dark", colours, Glyphs.RICH), Picture(["11HHHH"])
    drill = picture._replace(focus={(0, 1), (0, 2)}, marks={(0, 4): True, (0, 5): False})
    plain, drawn = (
        [tile(look, face, scale) for face in each.faces(0, range(6))] for each in (picture, drill)
    )
    assert [one == other for one, other in zip(plain, drawn, strict=True)][:4] == [False, True, True, False]
    assert [lines[0][0].text.strip() for lines in drawn[4:]] == ["✓", "✗"]


def test_a_cell_beside_a_number_shows_its_odds_even_if_the_interior_has_the_same():
    picture = Picture(["1HH", "HHH"], chances=[[None, 1 / 3, 1 / 3], [1 / 3] * 3], usual_chance=1 / 3)
    assert [[face.percent for face in picture.faces(row, range(3))] for row in (0, 1)] == [
        [None, 33, None],
        [33, 33, None],
    ]


def test_in_256_colours_a_covered_tile_is_blue():
    for theme in ("dark", "light"):
        ground = tile(Look(theme, Colours.TABLE, Glyphs.RICH), Face("H"), 2)[0][0].style.bgcolor
        red, green, blue = ground.downgrade(ColorSystem.EIGHT_BIT).get_truecolor()
        assert red < green < blue


@synchronous
async def test_a_figure_never_touches_its_name_and_keeps_its_column():
    rows = [Row(Text("x" * 200), tail=Text("38")), Row(Text("now"), tail=Text(" 1.5      "))]
    async with playing(code("*.. ... ..*"), size=(120, 40)) as player:
        player.view.contents = lambda: [Panel("Figures", rows)]
        player.view.redraw()
        await player.settle()
        assert "x 38 │" in player.text and "1.5       │" in player.text

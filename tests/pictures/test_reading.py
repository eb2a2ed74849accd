import struct
import subprocess
import sys
import zlib

import pytest
from PIL import Image, ImageDraw, ImageOps

from minewise import MinewiseError, parse_position
from minewise.errors import PictureError
from minewise.pictures import is_picture
from minewise.pictures.reading import read_picture
from minewise.rules.excerpt import Excerpt, Side
from tests.helpers.screenshots import LOOKS, SMALL, desktop, played, saved, screenshot, smudged

ROWS = played(8, 13, 18, seed=1)
FLAGS = "".join(ROWS).count("F")


def read(image, kind="BMP", **options):
    return read_picture(saved(image, kind, **options))


def with_cell(rows, cell, symbol):
    return Excerpt(rows).with_cell(cell, symbol).cells


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize(("pitch", "kind"), [(17.3, "PNG"), (41, "JPEG")])
def test_a_board_is_read_in_any_look_at_any_scale(look, pitch, kind):
    excerpt = read(screenshot(ROWS, look, pitch), kind).excerpt
    assert (excerpt.cells, excerpt.doubtful) == (ROWS, set())


def test_a_board_is_found_on_a_desktop():
    reading = read(desktop(screenshot(ROWS, "night", 20)))
    assert reading.excerpt == Excerpt(ROWS)
    assert reading.lattice.box == pytest.approx((343, 140, 603, 300), abs=2)


def test_cells_need_not_all_be_of_one_width():
    rows = played(8, 30, 40)
    even = screenshot(rows, "night", 24)
    image = even.copy()
    image.paste(even.crop((16 * 24, 0, *even.size)).resize((16 * 23, even.height)), (16 * 24, 0))
    assert read(image).excerpt.cells == rows


@pytest.mark.parametrize(("kind", "mode"), [("WEBP", "RGB"), ("GIF", "P"), ("PNG", "L"), ("JPEG", "CMYK")])
def test_each_kind_of_file_is_read(kind, mode):
    data = saved(screenshot(ROWS, "wide").convert(mode, palette=Image.Palette.ADAPTIVE), kind)
    assert is_picture(data) and read_picture(data).excerpt.cells == ROWS


def test_a_picture_is_read_as_a_viewer_shows_it():
    image = screenshot(ROWS, "wide")
    exif = Image.Exif()
    exif[0x0112] = 6  # It was taken on its side.
    assert read(image.rotate(90, expand=True), "JPEG", exif=exif).excerpt.cells == ROWS
    deep = image.convert("L").convert("I").point(lambda value: value * 257).convert("I;16")
    assert read(deep, "PNG").excerpt.cells == ROWS
    ink = Image.new("RGBA", image.size)
    ink.putalpha(ImageOps.invert(image.convert("L")))
    assert read(ink, "PNG").excerpt.cells == ROWS


def test_a_wrong_flag_beside_a_zero_does_not_cover_the_opening():
    rows = with_cell(SMALL, (4, 1), "F")
    assert read(screenshot(rows, "pastel")).excerpt.cells == rows


@pytest.mark.parametrize("look", ["bevelled", "lawn", "night"])
def test_a_board_goes_on_past_the_sides_that_a_crop_cuts(look):
    image = screenshot(ROWS, look)
    excerpt = read(image.crop((24 * 2.5, 0, image.width, image.height - 24 * 2))).excerpt
    assert excerpt.cells == tuple(row[2:] for row in ROWS[:-1])
    assert excerpt.continues == {Side.LEFT, Side.BOTTOM}


def test_a_few_small_cells_are_enough():
    excerpt = read(screenshot(SMALL, pitch=16).crop((26, 58, 118, 134))).excerpt
    assert (excerpt.cells, excerpt.continues) == (tuple(row[1:6] for row in SMALL[1:5]), set(Side))


def test_a_board_with_no_margin_goes_on_unless_its_size_is_well_known():
    def sides(rows):
        image = screenshot(rows, "lawn")
        return read(image.crop((24, 72, image.width - 24, image.height - 24))).excerpt.continues

    assert sides(ROWS) == set(Side)
    assert sides(played(9, 9, 10)) == set()


def test_a_well_known_size_goes_on_where_its_numbers_need_more_cells():
    rows = ("H" * 9,) * 6 + ("111111123", "0" * 9, "0" * 9)
    image = screenshot(rows, "lawn")
    assert Side.RIGHT in read(image.crop((0, 0, image.width - 24, image.height))).excerpt.continues


@pytest.mark.parametrize("counter", [12, 345, 678, 90, -1])
def test_the_red_counter_is_read_and_not_the_clock(counter):
    assert read(screenshot(ROWS, "night", counter=counter)).counter == counter


def test_the_total_is_the_counter_and_the_flags_if_the_numbers_allow_it():
    assert read(screenshot(ROWS, "night", counter=18 - FLAGS)).excerpt.total == 18
    assert read(screenshot(ROWS, "night", counter=0)).excerpt.total is None


def test_no_total_is_assumed_from_the_size():
    assert read(screenshot(played(9, 9, 10), "night")).excerpt.mines is None


def test_a_lost_board_has_its_mines_covered_again():
    rows = ("001*HHH*", "001HHH*H", "0012!HHH", "0001F2HH", "000112HH", "000001*H")
    reading = read(screenshot(rows))
    assert (reading.excerpt.cells, reading.is_lost, reading.exploded) == (SMALL, True, (2, 4))
    assert read(screenshot(with_cell(rows, (2, 4), "*"))).exploded is None


def test_mines_in_a_strong_colour_are_no_example_of_a_covered_cell():
    rows = ("001HHHH!", "001!HH!H", "0012HHHH", "0001!2HH", "000112!H", "000001HH")
    covered = tuple(row.replace("!", "H") for row in rows)
    assert read(screenshot(rows, "pastel")).excerpt.cells == covered


def test_marks_that_only_stand_beside_numbers_are_flags_even_if_they_look_like_mines():
    rows = tuple(row + "HH" for row in SMALL)
    rows = with_cell(with_cell(rows, (1, 3), "F"), (4, 6), "F")
    reading = read(screenshot([row.replace("F", "*") for row in rows], "night"))
    assert (reading.excerpt.cells, reading.is_lost) == (rows, False)


def test_a_lone_mine_on_a_plain_cell_may_be_the_pointer():
    reading = read(screenshot(with_cell(SMALL, (3, 5), "*")))
    assert (reading.excerpt.doubtful, reading.is_lost) == ({(3, 5)}, False)


def test_a_hidden_cell_is_in_doubt_and_could_be_a_flag_so_there_is_no_total():
    excerpt = read(smudged(screenshot(SMALL, "night", counter=6), (2, 3))).excerpt
    assert (excerpt.doubtful, excerpt.mines) == ({(2, 3)}, None)
    assert excerpt.position.number((2, 3)) is None


def test_a_cell_in_doubt_is_saved_as_covered():
    assert str(Excerpt(("12H", "0FH"), doubtful=frozenset({(0, 1), (1, 1)}))) == "1HH\n0HH\n"


def test_a_number_that_cannot_be_met_is_in_doubt():
    assert (4, 3) in read(screenshot(with_cell(SMALL, (4, 3), "4"), "night")).excerpt.doubtful


def test_a_flag_on_an_open_cell_beside_a_zero_may_be_a_misread_number():
    assert read(screenshot(with_cell(SMALL, (4, 3), "f"), "night")).excerpt.doubtful == {(4, 3)}


def test_a_zero_between_flags_may_be_a_faint_number():
    rows = ("001HHHHH", "001HHHHH", "0012HHHH", "0001F2FH", "000110FH", "000001FH")
    assert (4, 5) in read(screenshot(rows, "night")).excerpt.doubtful


def test_a_pressed_cell_is_not_taken_for_a_zero():
    assert (1, 6) in read(screenshot(with_cell(SMALL, (1, 6), "0"))).excerpt.doubtful


def hexagons():
    image = Image.new("RGB", (420, 320), "white")
    for row, line in enumerate(ROWS):
        for col, symbol in enumerate(line):
            centre, draw = (25 + 28 * col + 14 * (row % 2), 30 + 24 * row), ImageDraw.Draw(image)
            draw.regular_polygon((centre, 16), 6, 30, "#8899bb" if symbol in "HF" else "#eeeeee", "black")
            draw.text(centre, symbol.strip("HF0"), "blue", anchor="mm", font_size=18)
    return image


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (desktop, "no board was found"),
        (lambda: Image.new("RGB", (1, 1)), "no board was found"),
        (lambda: Image.new("RGB", (3000, 2)), "no board was found"),
        (lambda: desktop(screenshot(ROWS, "night"), screenshot(SMALL, "night")), "more than one board"),
        (lambda: desktop(screenshot(ROWS, "lawn", 18), screenshot(SMALL, pitch=33)), "more than one board"),
        (hexagons, "not hexagons"),
        (lambda: screenshot([row.translate(str.maketrans("1234", "::::")) for row in ROWS]), "not dots"),
    ],
)
def test_a_picture_without_one_readable_board_is_refused_with_the_cause(draw, cause):
    with pytest.raises(PictureError, match=cause):
        read(draw())


def png_of_size(width, height):
    data = saved(Image.new("1", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: png_of_size(7100, 7100), "50 megapixels"),
        (lambda: png_of_size(10_000, 10_000), "50 megapixels"),
        (lambda: png_of_size(90_000, 90_000), "50 megapixels"),
        (lambda: png_of_size(1, 1) + bytes(50_000_000), "50 MB"),
        (lambda: saved(screenshot(SMALL))[:2000], "damaged"),
        (lambda: b"\xff\xd8\xff and then no picture", "damaged"),
        (lambda: b"\0\0\0\x18ftypheic" + bytes(40), "HEIC.*save it as a PNG"),
    ],
)
def test_a_file_that_cannot_be_decoded_is_refused_with_what_to_do(data, cause):
    with pytest.raises(PictureError, match=cause):
        parse_position(data())


def test_python_gets_a_position_from_a_picture_only_if_it_is_sure_and_has_a_total():
    image = screenshot(SMALL, "night")
    assert parse_position(saved(image), mines=7).lines() == list(SMALL)
    assert parse_position(saved(screenshot(SMALL, "night", counter=6))).mines == 7
    with pytest.raises(MinewiseError, match="mine total"):
        parse_position(saved(image))
    with pytest.raises(MinewiseError, match=r"\(2, 3\) in doubt"):
        parse_position(saved(smudged(image, (2, 3))), mines=7)


def test_numpy_and_pillow_load_only_when_a_picture_comes():
    script = (
        "import sys, minewise.cli.analyse, minewise.screen.views.editor.view, minewise.screen.run\n"
        "minewise.parse_position(b'1H\\nHH', mines=1)\n"
        "print({'numpy', 'PIL'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"

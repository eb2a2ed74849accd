"""`minewise analyse` on a screenshot, and about one cell."""

from io import BytesIO
from threading import Event

import pytest
from PIL import Image, ImageColor, UnidentifiedImageError

from minewise.pictures import drawing
from tests.helpers.screenshots import SMALL, desktop, saved, screenshot, smudged

GUESS = ("HHHHHHHHH",) * 2 + ("HHHH3HHHH",) + ("HHHHHHHHH",) * 3


def shot(rows=SMALL, **options):
    return saved(screenshot(rows, "night", **options))


def with_cells(rows, **symbols):
    """As in `D2="!"`."""
    cells = [list(row) for row in rows]
    for name, symbol in symbols.items():
        cells[int(name[1]) - 1][ord(name[0]) - ord("A")] = symbol
    return tuple(map("".join, cells))


def first_line(run, *arguments, typed):
    done = run("analyse", *arguments, typed=typed)
    assert done.status == 0, done.err
    return done.out.splitlines()[0]


def test_the_first_line_says_whether_it_is_a_guess(run):
    assert first_line(run, typed=shot()) == "It is not a guess. D1 is safe, and so are 3 more cells."
    assert first_line(run, typed=shot(GUESS, counter=12)).startswith(
        "It is a guess. The best is A1, with a risk of 20%."
    )
    assert first_line(run, typed=shot(GUESS)).endswith("The mine total might settle it.")


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (with_cells(SMALL, D2="!"), "It was not a guess. D2 had to be a mine."),
        (with_cells(SMALL, G6="!"), "It was a needless guess. G6 had a risk of about 33%. D1 was safe."),
        (with_cells(GUESS, D2="!"), "It was a guess. D2 had a risk of about 38%, and the best was A1"),
        (with_cells(SMALL, D2="*", G6="*"), "The game is lost. The picture does not tell which"),
        (with_cells(SMALL, D1="!"), "Something is misread. D1 went off"),
    ],
)
def test_a_lost_board_is_answered_about_the_mine_that_went_off(run, rows, said):
    assert first_line(run, typed=shot(rows)).startswith(said)


def test_json_tells_what_was_read_and_about_the_mine_that_went_off(run):
    (found,) = run("analyse", "--json", typed=shot(with_cells(SMALL, D2="!"), counter=6)).json
    assert (found["cells"], found["mines"], found["continues"]) == (list(SMALL), 7, [])
    box = pytest.approx([24, 72, 216, 216], abs=1)
    assert found["picture"] == {"box": box, "counter": 6, "doubtful": [], "exploded": [1, 3]}
    about = found["about"]
    assert (about["cell"], about["chance"], about["steps"][-1]["mines"]) == ([1, 3], 1, [[1, 3]])
    (text,) = run("analyse", "--json", "--continues", "right,top", typed="\n".join(SMALL)).json
    assert (text["continues"], text["picture"], text["about"]) == (["top", "right"], None, None)


def test_nothing_rests_on_a_cell_in_doubt(run):
    data = saved(smudged(screenshot(SMALL, "night"), (2, 3)))
    (found,) = run("analyse", "--json", "--mines", 7, typed=data).json
    assert found["picture"]["doubtful"] == [[2, 3]] and found["chances"][2][3] is None
    assert 0 < found["chances"][1][4] < 1  # The hidden 2 would clear E2.
    shown = run("analyse", typed=data).out
    assert "In doubt: D3." in shown and "? " in shown.splitlines()[shown.splitlines().index("") + 4]
    assert first_line(run, "--cell", "d3", typed=data).startswith("D3 may have been misread")
    assert run("analyse", "--json", "--mines-left", 6, typed=data).json[0]["mines"] is None


def test_the_player_overrules_what_the_picture_says_of_its_sides_and_total(run):
    image = screenshot(SMALL, "night")
    data = saved(image.crop((0, 0, image.width - 24, image.height)))

    def read(*options):
        (found,) = run("analyse", "--json", *options, typed=data).json
        return found["continues"], found["mines"]

    assert read() == read("--mines-left", 6) == (["right"], None)
    assert read("--mines", 7) == read("--continues", "none", "--mines-left", 6) == ([], 7)
    assert read("--continues", "top") == (["top"], None)


def test_a_screenshot_is_told_by_ear_row_by_row(run):
    said = run("analyse", "--quiet", typed=shot()).out
    assert "Row 4. A4 to C4 are blank. D4 is a 1. E4 is flagged." in said and "  " not in said


def test_the_answer_is_drawn_on_the_board_and_the_rest_of_the_desktop_is_cut_off(run, tmp_path):
    output = tmp_path / "answer.png"
    assert (
        run("analyse", "--output", output, typed=saved(desktop(screenshot(SMALL, "night", 40)))).status == 0
    )
    image = Image.open(BytesIO(output.read_bytes()))
    assert image.width < 450

    def colour(row, col):
        return image.getpixel((14 + 40 * (col + 1) + 20, 14 + 40 * (row + 3.5) + 7))

    wanted = [drawing.SAFE, drawing.MINE, drawing.RISK]
    assert [colour(0, 3), colour(1, 3), colour(4, 6)] == list(map(ImageColor.getrgb, wanted))


def test_the_players_own_picture_is_not_overwritten_unasked(run, tmp_path):
    (path := tmp_path / "shot.png").write_bytes(shot())
    assert "--force" in run("analyse", path, "--output", path).err and path.read_bytes() == shot()
    assert run("analyse", path, "--output", path, "--force").status == 0 and path.read_bytes() != shot()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--output answer.txt", "such as answer.png"),
        ("--output answer.png", "this is text"),
        ("--mines 3 --mines-left 2", "cannot be combined"),
        ("--clipboard a.png", "cannot be combined"),
        ("--cell Z9", "off the board"),
    ],
)
def test_options_that_make_no_sense_are_refused(run, arguments, cause):
    done = run("analyse", *arguments.split(), typed="\n".join(SMALL))
    assert done.status and cause in done.err


def test_the_clipboard_may_hold_a_picture_or_a_copied_file(run, monkeypatch, tmp_path):
    (path := tmp_path / "shot.png").write_bytes(shot())
    for copied in (screenshot(SMALL), [str(path)]):
        monkeypatch.setattr("PIL.ImageGrab.grabclipboard", lambda copied=copied: copied)
        assert run("analyse", "--clipboard", "--json").json[0]["cells"] == list(SMALL)


@pytest.mark.parametrize(
    ("result", "advice"),
    [
        (None, "copy a screenshot"),
        (UnidentifiedImageError(), "copy a screenshot"),
        (ChildProcessError(), "copy a screenshot"),
        (NotImplementedError(), "xclip"),
        (Event(), "does not answer"),
    ],
)
def test_a_clipboard_without_a_picture_gets_one_line_of_advice(run, monkeypatch, result, advice):
    def grab():
        if isinstance(result, Exception):
            raise result
        return result and result.wait(5)

    monkeypatch.setattr("PIL.ImageGrab.grabclipboard", grab)
    monkeypatch.setattr("minewise.pictures.clipboard._PATIENCE", 0.01 if isinstance(result, Event) else 60)
    done = run("analyse", "--clipboard")
    assert done.status and advice in done.err and done.err.count("\n") == 1


@pytest.mark.parametrize("sides", ["none", "top,left"])
def test_any_cell_can_be_asked_about(run, sides):
    def about(name):
        (found,) = run("analyse", "--json", "--cell", name, "--continues", sides, typed="\n".join(SMALL)).json
        return found["about"]

    assert (about("e4")["cell"], about("e4")["steps"][-1]["mines"]) == ([3, 4], [[3, 4]])
    assert (about("G6")["chance"], about("G6")["steps"]) == (pytest.approx(1 / 3), [])
    assert about("a1")["chance"] is None
    assert first_line(run, "--cell", "E4", "--continues", sides, typed="\n".join(SMALL)) == "E4 is a mine."

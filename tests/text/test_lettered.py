from random import Random

import click
import pytest

from minewise import load_game, parse_position
from minewise.errors import MoveError
from minewise.rules.grid import grid_of
from minewise.text.controls import read_lettered
from tests.helpers.boards import code, layout, position

DRAWING = "*... .... ..*."
BOARD = code(DRAWING)


@pytest.fixture
def letters(run):
    return lambda typed, *more: run("text", "--controls", "letters", "--board", BOARD, *more, typed=typed).out


@pytest.fixture
def wasd(run):
    return lambda typed, *more: run("text", "--controls", "wasd", "--board", BOARD, *more, typed=typed).out


@pytest.mark.parametrize(
    ("line", "cell", "is_flag"),
    [
        ("c4", (3, 2), False),
        ("c 4", (3, 2), False),
        ("c4f", (3, 2), True),
        ("c4 f", (3, 2), True),
        ("f c4", (3, 2), True),
        ("f3", (2, 5), False),
        ("f 3", (2, 5), False),
        ("f f3", (2, 5), True),
        ("fc4", (3, 158), False),
        ("aa10", (9, 26), False),
    ],
)
def test_how_a_cell_is_typed(line, cell, is_flag):
    assert read_lettered(line, grid_of(255, 255)) == (cell, is_flag)


@pytest.mark.parametrize("line", ["c", "4", "4c", "c0", "z1", "c10", "c4x", "c" + "9" * 5000, "é1"])
def test_what_is_not_a_cell_of_the_board(line):
    with pytest.raises(MoveError):
        read_lettered(line, grid_of(9, 9))


@pytest.mark.parametrize(
    ("answer", "board"),
    [
        ("", "9x9 with 10 mines, no-guess"),
        ("Expert", "16x30 with 99 mines, no-guess"),
        ("5 6 7", "5x6 with 7 mines, no-guess"),
        ("5x6x7", "5x6 with 7 mines, no-guess"),
        ("9 9 81", "Using the default board, 9x9 with 10 mines: a 9x9 board takes 1 to 80 mines"),
        ("huge", "'huge' is neither a level"),
    ],
)
def test_it_asks_for_the_board_and_the_controls(run, answer, board):
    out = " ".join(run("text", typed=f"{answer}\nwasd\n").out.split())
    assert board in out
    assert "w a s d move the cursor" in out


def test_it_does_not_ask_what_the_command_line_gave(run):
    assert "Which" not in run("text", "--level", "expert", "--controls", "letters").out
    assert "Which board" not in run("text", "--daily").out


def test_each_move_gets_one_line(letters):
    out = letters("B1\nb1\na1 f\na1\nb1\nb1\n", "--quiet")
    assert out.split("> \n")[1:-1] == [
        "B1 is a 1\n",
        "B1 is a 1 with 0 flags around it: a chord needs 1\n",
        "A1 flagged, 1 mine left\n",
        "A1 is flagged: take the flag off to reveal it\n",
        "6 cells opened, from A1 to D2. A2 is a 1, B2 is a 2, C2 is a 1, D2 is a 1\n",
        "B1 is a 1, with nothing left to open around it\n",
    ]


def test_quiet_prints_the_board_only_when_asked(letters):
    assert "A B C D" not in letters("b1\nhint\nhint\na1\n", "--quiet")
    assert letters("b1\n\n", "--quiet").count("A B C D") == 1


def test_a_loss_tells_the_fatal_mine_and_wrong_flags_apart_without_colour(letters):
    out = letters("d3 f\nb1\na1\n")
    assert "1  X 1 # #\n2  # # # #\n3  # # * !\n" in out
    assert "You hit a mine" in out
    assert "\x1b" not in out


def test_a_win_shows_the_mines_the_verdict_and_the_code(letters):
    out = letters("d1\na3\nd3\n")
    assert "1  * 1 . .\n2  1 2 1 1\n3  . 1 * 1\nYou win in" in out
    assert "\nLogic alone: no guesses.\n" in out
    shared = load_game(out.splitlines()[-1].removeprefix("Share code: "))
    assert (shared.layout, shared.first) == (layout(DRAWING), (0, 3))


@pytest.mark.parametrize(("typed", "colour"), [("a1\n", "red"), ("d1\na3\nd3\n", "yellow")])
def test_the_final_board_is_red_or_yellow(letters, monkeypatch, typed, colour):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert click.style("   A B C D", fg=colour) in letters(typed)
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in letters(typed)


def test_export_prints_the_position(letters):
    exported = letters("b1\na1f\nexport\n", "--quiet").split("> \n")[3]
    assert parse_position(exported) == position("F1HH HHHH HHHH", 2)


def test_help_repeats_the_controls(letters, wasd):
    assert letters("?\nhelp\n").count("reveal C4") == 3
    assert wasd("?\nhelp\n").count("move the cursor") == 3


def test_expert_fits_80_columns_with_stacked_labels(run):
    out = run("text", "--level", "expert", "--controls", "wasd", typed="e\nhint\nhint\nhint\n").out
    assert max(map(len, out.splitlines())) < 80
    assert "  A A A A\n    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z A B C D\n" in out


def test_the_cursor_starts_top_left_and_stops_at_the_edges(wasd):
    out = wasd("wa\nddddddsssss\n")
    assert "1 [#]# # #" in out
    assert "3  # # #[#]" in out
    assert out.count("A1 is covered") == out.count("D3 is covered") == 1


def test_the_cursor_is_red_on_a_covered_cell_and_blue_on_an_open_one(wasd, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    before, after = wasd("de\n").split("> ")[:2]
    assert "\x1b[41m" in before
    assert "\x1b[44m" in after


@pytest.mark.parametrize("line", ["hello", "e x", "e" * 1_000_000], ids=lambda line: line[:5])
def test_a_line_with_any_other_character_is_ignored_whole(wasd, line):
    out = wasd(line + "\n")
    assert "ignored" in out
    assert "You hit a mine" not in out


def test_keys_after_the_end_of_the_game_are_dropped(wasd):
    assert wasd("ede\n", "--quiet").split("> \n")[1].startswith("A1 is a mine\nYou hit a mine")


@pytest.mark.parametrize(("mines", "announced"), [(80, "safe"), (75, "no-guess")])
def test_a_game_says_when_it_steps_down(run, mines, announced):
    done = run("text", 9, 9, mines, "--controls", "letters", typed="e5\n")
    assert f"mines, {announced} deal." in done.out
    assert "this is the safe deal" in done.err
    assert run("history", "--json").json[0]["deal"] == "safe"


@pytest.mark.parametrize(
    "command", [["classic"], ["text", "--controls", "letters"], ["text", "--controls", "wasd"]]
)
@pytest.mark.parametrize("size", [(1, 2, 1), (5, 5, 4)])
def test_random_lines_never_break_a_game_or_reach_the_terminal_raw(run, command, size):
    rng = Random(1)
    pieces = [*"wasdefbc0123 ,(", "hint", "export", "f ", "\x1b[31m", "[red]", "\0", "é", "\u202e"]
    for _ in range(15):
        typed = "".join("".join(rng.choices(pieces, k=rng.randint(1, 3))) + "\n" for _ in range(40))
        done = run(*command, *size, "--deal", "safe", typed=typed)
        assert done.status == 0
        assert done.out.replace("\n", "").isprintable()


WALL = code(".*... .*.*. ..... .....", (3, 0))


def test_a_typed_proof_is_numbered_below_a_board_that_shows_its_whole_pattern(run):
    out = run("text", "--controls", "letters", "--board", WALL, typed="hint\nhint\nhint\n").out
    assert "2  S * S * S\n3  1>1>2>1 1\n" in out
    assert "\n1. The 2 at C3 needs two mines, and D2 can hold only one, so at least one is in\n   B2" in out
    assert "2. With at least one mine in B2 or C2, the 1 at B3" in out
    assert "1| S * S * S\n2| 1>1>2>1 1\n" in run("classic", "--board", WALL, typed="hint\n" * 3).out


def test_a_typed_group_has_one_colour_on_the_board_and_in_the_words(run, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    board = code(".*...*. *..*..* ....... .......", (3, 0))
    out = run("text", "--controls", "letters", "--board", board, typed="hint\nhint\nhint\n").out
    assert all(click.style(text, fg="black", bg="bright_yellow") in out for text in ("a", "A2 or B2 [a]"))


def test_why_argues_the_obvious_mines_too(run):
    board, moves = code(".*.... .....* **...* *.....", (1, 3)), "f1\nf4\nb4\nb2\n"
    short, full = (
        run("text", "--controls", "letters", "--board", board, "--quiet", typed=moves + words).out
        for words in ("hint\n" * 3, "why\n")
    )
    assert ("Type why" in short, short.count("touches only"), full.count("touches only")) == (True, 0, 2)


def test_the_word_flag_flags_every_cell_after_it(run):
    out = run(
        "text",
        "--board",
        code(".*... .*.*. ..... .....", (3, 0)),
        "--controls",
        "letters",
        typed="flag b2\nFLAG b1 d2\n",
    ).out
    assert [f"{cell} flagged" in out for cell in ("B2", "B1", "D2")] == [True] * 3

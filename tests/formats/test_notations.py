"""Positions and layouts, as people write them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minewise import new_game, parse_position
from minewise.errors import AmbiguousError, FormatError, IsLayoutError, IsPositionError, MinewiseError
from minewise.formats.detect import read_board
from minewise.formats.notation.symbols import read_legend
from minewise.formats.plain import write_grid
from minewise.formats.positions import read_position
from minewise.rules.excerpt import sides_named
from minewise.text.drawing import lettered_board
from tests.helpers.boards import CASES, layout, positions
from tests.helpers.saving import AS_PEOPLE_SAVE

NOTATIONS = CASES / "notations"
EXPECTED = json.loads((NOTATIONS / "expected.json").read_text())
POSITIONS = [name for name in EXPECTED if name.startswith("positions/")]
LAYOUTS = [name for name in EXPECTED if name.startswith("layouts/")]


def cells(text, **options):
    return " ".join(read_position(text, **options).excerpt.cells)


def unflagged(rows):
    return [row.replace("F", "H") for row in rows]


@pytest.mark.parametrize("name", POSITIONS)
def test_each_notation_of_a_position_is_read_however_it_was_saved(name):
    text, expected = (NOTATIONS / name).read_text("utf-8-sig"), EXPECTED[name]
    for way in (
        "utf-16",
        "old mac",
        "empty lines",
        "double spacing",
        "title",
        "in a chat message",
        "lower case",
    ):
        excerpt = read_position(AS_PEOPLE_SAVE[way](text)).excerpt
        assert (unflagged(excerpt.cells), excerpt.mines) == (
            expected["cells"],
            9 if expected["total_in_file"] else None,
        )
    assert unflagged(parse_position(text, mines=9).lines()) == expected["cells"]


@pytest.mark.parametrize("name", POSITIONS)
def test_no_position_is_played_as_a_layout(name):
    with pytest.raises(IsPositionError):
        read_board((NOTATIONS / name).read_bytes())


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_notation_of_a_layout_is_read_or_refused(name):
    data = (NOTATIONS / name).read_bytes()
    if EXPECTED[name]:
        assert write_grid(read_board(data).layout).split() == EXPECTED[name]["grid"]
    else:
        with pytest.raises(FormatError):
            read_board(data)


@pytest.mark.parametrize(
    "name", ["hash-mines.txt", "kata.txt", "ones-and-zeros.txt", "discord.txt", "link.txt"]
)
def test_a_layout_is_not_analysed_as_a_position(name):
    with pytest.raises(IsLayoutError):
        read_position((NOTATIONS / "layouts" / name).read_bytes())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0 1 2\n. . *\n. . .", "..* ..."),
        ("  1 2 3\n1 . . *\n2 . . .", "..* ..."),
        ("1: *..\n2: ..*", "*.. ..*"),
        ("1 * . .\n2 . . *\n3 . . .", "*.. ..* ..."),
        ("   A B C\n1  * 1 .\n2  1 1 .", "*.. ..."),
        ("3 2\n* .\n. .\n. *\n0 0", "*. .. .*"),
        ("3 2\n*..\n..*", "*.. ..*"),
        ("3\n*..\n...\n..*", "*.. ... ..*"),
        ("0 0 1\n1 0 0", "..* *.."),
        ("00*\n*00", "..* *.."),
        ("1x1\n111", ".*. ..."),
        ("1x2x1\n11211", ".*.*. ....."),
        ("[[-1, 1], [1, 1]]", "*. .."),
        ("||1️⃣|| ||💣||\n||1️⃣|| ||1️⃣||", ".* .."),
        ("2024-05-01\n==========\n..*\n...\nHave fun!", "..* ..."),
        ("rows: 2\ncolumns: 2\nmines: 1\n[real]\n*1\n11\n[view]\nUU\nU1", "*. .."),
        *((f"{title}\n*...\n....", "*... ....") for title in ["No. 1", "map1", "BOOM", "#1", "```text"]),
        ("v1.0\n*......\n.......", "*...... ......."),
        ("2 4\n   \n*...\n....", "*... ...."),
        ("2 2\n* *\n2 2", ".. ** .."),
        ("2 2\n* *\n. .", "** .."),
        (",,\n,x,\n,,", "... .*. ..."),
        ('[" * * "]', ".*.*."),
        ("   \n * \n   ", "... .*. ..."),
        ('"2 3\\n*..\\n...\\n0 0"', "*.. ..."),
        ("[[True, False], [False, False]]", "*. .."),
        ("OXO\nOOO", ".*. ..."),
        ("* - mine\n. - safe\n*..\n...", "*.. ..."),
        ("----\n*...", ".... *..."),
        ("X2*\n121", "*.* ..."),
        ("3:1,1,u800", "*.. ... ..."),
        ("<https://puzzles.example/mines.html#3x3%3A1%2C1%2Cu800>", "*.. ... ..."),
    ],
)
def test_more_ways_to_write_a_layout(text, expected):
    assert read_board(text).layout == layout(expected)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("01*--\n011--", "it is a position"),
        ("####\n*...\n....", "is not a cell"),
        ("2*\n11", "line 1: the numbers do not fit"),
        ("ooo\n.*.\n...", "line 1: 'o' is not a cell"),
        ("o.o.\n.*.\n...", "line 1: the row has 4 cells"),
        (".*.\n...\nM.M", "line 3: 'M' is not a cell"),
        ("2 3 5\n*..\n..*", "line 1: it says 5 mines, but the board has 2"),
        ("5x5\n*...\n...*", "line 1: the size says 5 columns"),
        ("2 2\n*.\n..\n2 2\n..\n.*\n0 0", "line 4: .* one board"),
        ("2 3\n*..\n...\n2 3\n...\n.*.\n0 0", "line 4: .* one board"),
        ("Field #1:\n*10\n110\n\nField #2:\n1*1\n111", "one board"),
        ('a = ["*.", ".."]\nb = ["*1", "11"]', "line 2: .* one board"),
        ("*..    ...\n...    .*.", "a blank is not a cell"),
        ("###\n111\n000", "it is a position"),
        ("----\n*...\n....\n----", "took - for a frame: head it with 4x2 or 4x4"),
        ('"*   *"\n"  *  "', "took its spaces for cells"),
        ("@oo\nooo\no@o", "with . as a mine and . as safe, or with"),
        ("*..\n...\n=======\n..*\n...", "line 4: .* one board"),
        ("2x2x1\nHH\nHH", "it is a position"),
        pytest.param("*.\n" * 10_001, "over 10,000 lines", id="tall"),
        pytest.param("*." * 5_001, "line 1: it is far too long", id="wide"),
        ("*abc\n....\n.*..", "line 1: '[abc]' is not a cell"),
        ("*.S.E.G\n.......\n.*.....", "line 1: '[SG]' is not a cell"),
        ("3x3, 5 mines\n*..\n...\n...", "it says 5 mines"),
        ("5x3x3\nHFH?H\n11211\n00000", "it is a position"),
    ],
)
def test_a_layout_that_could_be_misread_is_refused(text, cause):
    with pytest.raises(FormatError, match=cause):
        read_board(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("board = [\n  ['1', '?'],\n  ['1', '?'],\n]", "1H 1H"),
        ("array([[ 1, -1],\n       [ 1, -1]])", "1H 1H"),
        ("[[ 1 -1]\n [ 1 -1]]", "1H 1H"),
        ("[[ 1. -1.]\n [ 1. -1.]]", "1H 1H"),
        ("1.0,10.0\n1.0,10.0", "1H 1H"),
        ("board: list[list[int]] = [[1, -1], [1, -1]]", "1H 1H"),
        ("0,1,,\n1,2,,\n,,,", "01HH 12HH HHHH"),
        ("?\t1\t\t1\t?\n" * 3, "H101H H101H H101H"),
        ("?\t?\t?\t?\n1\t1\t2\t?\n\t\t1\t?", "HHHH 112H 001H"),
        ("4x2\n\t\t1\t?\n\t\t1\t?", "001H 001H"),
        ("|?|?|?|\n|-|-|-|\n|1|2|1|", "HHH 121"),
        ("+---+---+\n| 1 | ? |\n+---+---+\n| 1 | ? |\n+---+---+", "1H 1H"),
        ("columns: 3\nxxx\n121", "HHH 121"),
        ("/*\n * 01?\n * 01?\n */", "01H 01H"),
        ("fn solve() {\n  // 0 1 ?\n  // 0 1 ?\n  start();\n  finish();\n}", "01H 01H"),
        ("// Monday\n// Level two\n1\n0 1 ?\n0 1 ?", "01H 01H"),
        ("???\n111\n///\n///", "HHH 111 000 000"),
        ("# | # | #\n# | 2 | 1\n# | 1 | 0", "HHH H21 H10"),
        ("# 0,1,#\n# 0,1,#", "01H 01H"),
        ("    ???\n    121", "HHH 121"),
        ("?,?,?,\n1,2,1,\n0,0,0,\n,,,", "HHH 121 000"),
        ("[\n  0, 1, -1,\n  0, 1, -1,\n]", "01H 01H"),
        ("[[0, 1,\n  -1],\n [0, 1,\n  -1]]", "01H 01H"),
        ("---\n121", "HHH 121"),
        ("###\n121", "HHH 121"),
        ("01??\n01??\nHmm?", "01HH 01HH"),
        ("- - 1 ?\n- - 1 ?", "001H 001H"),
        ("5  0 1 ?\n6  0 1 ?", "01H 01H"),
        ("2: 0 1 ?\n1: 0 1 ?", "01H 01H"),
        ("    A B C\n  -------\n1 | 0 1 ?\n2 | 0 1 ?", "01H 01H"),
        ("    1 2 3\n1 | 0 1 ?\n2 | 0 1 ?", "01H 01H"),
        ("A B C\n1 1 ?\n? 1 ?", "11H H1H"),
        ("  1 2 3\nA 0 1 ?\nB 0 1 ?", "01H 01H"),
        ("  1 2 3\n1 0 1 ? 1\n2 0 1 ? 2\n  1 2 3", "01H 01H"),
        ("[1, None]\n[1, None]", "1H 1H"),
        (json.dumps([[1, -1], [1, -1]], indent=2), "1H 1H"),
        ('["1H", "1F"]', "1H 1F"),
        ('{"cells": ["1H", "1F"], "mines": 1}', "1H 1F"),
        ('"1","?",\n"1","?",\n,,', "1H 1H"),
        ("My game;;\n2;3;\n0;1;?\n0;1;?", "01H 01H"),
        ("0,1,,\n0,1,1,\n0,0,0,0", "01HH 011H 0000"),
        (",A,B\n1,1,?\n2,1,?", "1H 1H"),
        ("| 1 | ? |\n| 1 | ? |", "1H 1H"),
        ("3 2\n1 ?\n1 ?\n1 ?", "1H 1H 1H"),
        ("1 ? ?\n2 ? ?", "1HH 2HH"),
        ("1 2 1\n? ? ?", "121 HHH"),
        ("1 0 1 ?\n2 0 1 ?\n3 0 1 ?\n4 0 1 ?", "01H 01H 01H 01H"),
        ("  0 1\n0 1 ?\n1 1 ?", "1H 1H"),
        ("1x2x1\n1x2x1\nxxxxx", "1H2H1 1H2H1 HHHHH"),
        ("I am stuck here:\n01#\n01#\nWhat would you do?", "01H 01H"),
        ("_1#\n_1#\n_1#\n_1#", "01H 01H 01H 01H"),
        ("??1\n221\n  111\n  1??", "HH100 22100 00111 001HH"),
        ("| 01? |\n| 01? |", "01H 01H"),
        ("1x1##\n111##\n111##\n1x1##", "1F1HH 111HH 111HH 1F1HH"),
        ("?,1,?,\n?,1,?,", "H1H H1H"),
        ("...\n111\n///", "HHH 111 000"),
        ("0,1,?,\n0,1,?", "01H 01H"),
        ("|1|1|1|\n|-|-|-|\n|1|1|1|", "111 HHH 111"),
        ("######\n#01..#\n#01..#\n######", "01HH 01HH"),
        ("# 0 1 ?\n# 0 1 ?", "01H 01H"),
        ("[ ][1][?]\n[ ][1][?]", "01H 01H"),
        (" |1234|\n-|----|\n1|/1..|\n2|/1*.|\n-|----|", "01HH 01FH"),
        ("   0 1 2\n0|   1 ■\n1|   1 ■", "01H 01H"),
        ("x 0 1 2 3\n0 0 1 ? ?\n1 0 1 ? ?", "01HH 01HH"),
        ("0 1 2 3 4\n1 0 1 ? ?\n2 0 1 ? ?", "01HH 01HH"),
        ("01? 1\n01? 2", "01H 01H"),
        ("0 ['0', '1', ' ']\n1 ['0', '1', ' ']", "01H 01H"),
        ('board = [["B","1","E"],["B","1","M"]], click = [1,2]', "01H 01F"),
        ('field = """0 1 ?\n0 1 ?"""', "01H 01H"),
        ('{"width": 3, "mines": 1, "board": [[0, 1, -1], [0, 1, -1]]}', "01H 01H"),
        ("\x1b[32m01\x1b[0m?\n\uff10\uff11\uff1f", "01H 01H"),
    ],
)
def test_more_ways_to_write_a_position(text, expected):
    assert cells(text) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\t\t1\t?\n\t\t1\t?", "left out the empty rows or columns: head it with 2x2 or 4x2"),
        ("// 2\n// 0 1 ?\n// 0 1 ?", "line 1: a lone number in a comment is no total"),
        ("3x2\nxxx\n121", "line 1: it could be a row or the size: put columns: 3"),
        ('{"before": [[1, -1]], "after": [[1, 1]]}', "no list of rows that is clearly its board"),
        ("[[1, -1], [1, -1", "cut short"),
        ("[[1, -1]]\n[[1, -1]]", "line 2: .* one board"),
        ("[[1, -1], [1]]", "the row has 1 cell"),
        ('{"board": []}', "no list of rows"),
        ("n/a,1,?\n0,1,?\n0,1,?", "line 1: the row has 5 cells"),
        ("0 1 ?\n0 1 ?\n0 1 mine", "line 3: this is half a row and half words"),
        ("? ? ? ? ?\n? 2 1 2 ?\n? ? A B C", "line 3: '[AC]' is not a cell"),
        ("? a b c ?\n1 1 2 1 1\n0 0 0 0 0", "line 1: '[ac]' is not a cell"),
        ("0 1 ?     0 1 ?\n0 1 ?     0 1 F", "line 1: a blank is not a cell"),
        ("?1 1?\n?1 1", "line .: the row has"),
        ("01??\n01??\n\n0011\n001?", "line 4: .* one board"),
        ("3x2x1\nHHH\n111\n3x2x1\nHHH\n111", "line 4: .* one board"),
        ('let rows = "? ? ?\n? ? ?\n1 1 1";', "half a row and half words"),
        ("2 2\n? ?\n? ?", "took line 1 for the size: head it with 2x2 or 2x3"),
        ("0o1?\n001?\n001?", "line 1: 'o' is not a cell"),
        ("5 4\n0 1 ? ?\n0 1 ? ?", "line 1: the size says 5 rows"),
        ("   A B\n1  1 #\n3  1 #", "line 1: "),
        ("   A B C D\n1  0 1 #\n2  0 1 #", "line 2: a blank is not a cell"),
        ("mines: 1\n[view]", "no .view. section"),
        ("99\n01?\n01?", "line 1: .* 1 to 5 mines"),
    ],
)
def test_a_position_that_could_be_misread_is_refused(text, cause):
    with pytest.raises(FormatError, match=cause):
        read_position(text)


def test_a_first_column_that_counts_up_may_be_cells_where_the_board_goes_on():
    text, sides = "1 ? ?\n2 ? ?\n3 ? ?\n4 ? ?", sides_named("all")
    with pytest.raises(FormatError, match="left out the labels of the rows: head it with 2x4 or 3x4"):
        read_position(text, continues=sides)
    assert cells("3x4\n" + text, continues=sides) == "1HH 2HH 3HH 4HH"


@pytest.mark.parametrize(
    "line", ["Mines remaining: 1", "2 mines", "2x3, 2 mines", "2x3/2", "mines = 2", "const int numMines = 2;"]
)
def test_a_line_that_states_the_total_is_heeded_and_a_sentence_is_not(line):
    for text in (f"{line}\n2F?\n???", f"2F?\n???\n{line}", f'["2F?", "???"]\n{line}'):
        assert read_position(text).excerpt.mines == 2
    assert read_position("I have found 2 mines so far\n2F?\n???").excerpt.mines is None


def test_what_could_have_been_cells_is_said_to_be_left_out():
    assert read_position("3 2\n1 H\n1 H\n1 H").words == "Took line 1 for the size."
    assert read_position("1: 1H\n2: 1H").words == "Left out the labels of the rows."


def test_a_transcript_that_ends_in_a_drawn_hint_gives_its_position(run):
    out = run("text", 9, 9, 10, "--seed", 1, "--controls", "letters", typed="e5\nhint\nhint\nhint\n").out
    game = new_game(seed=1)
    game.reveal((4, 4))
    assert "S is safe" in out and parse_position(out) == game.position


def test_two_readings_with_different_answers_are_both_named_and_each_can_be_chosen():
    text = ". . 1 _ _"
    with pytest.raises(AmbiguousError) as caught:
        read_position(text)
    assert str(caught.value) == "it can be read with _ as covered and . as 0, or with . as covered and _ as 0"
    assert [cells(text, symbols=read_legend(each)) for _, each in caught.value.readings] == ["001HH", "HH100"]


def test_readings_that_differ_only_in_flags_are_rivals_only_if_flags_are_trusted():
    assert cells("x2#\nx2#").count("F") == 2
    with pytest.raises(AmbiguousError):
        read_position("x2#\nx2#", trusts_flags=True)


def test_a_typo_or_a_wrong_flag_does_not_change_the_reading():
    assert cells("_ _ 4 #\n_ _ 1 #\n_ _ 1 #\n_ _ 1 #") == "004H 001H 001H 001H"
    assert cells("___1#\n_1_1#\n___1#\n___1#") == "0001H 0101H 0001H 0001H"
    assert cells(". 1 * ?\n. 1 * ?") == "01FH 01FH"


def test_a_reading_with_wrong_flags_loses_to_one_without():
    assert cells("01**\n01**") == cells("01#?\n01#?") == "01HH 01HH"
    assert cells("01#?\n01??") == "01FH 01HH"


def test_the_reading_is_told_in_the_symbols_of_the_file():
    found = read_position((NOTATIONS / "positions/question-marks-hash-mines.txt").read_bytes())
    assert found.words == "Read ? as covered, # as a flag and . as 0."
    assert read_position("01H\n01F").words == ""


def test_any_symbols_can_be_given():
    assert cells("z 1 oo\nz 1 P", symbols=read_legend("covered=oo, flag=p,zero=Z")) == "01H 01F"
    assert cells(".10\n.10", symbols=read_legend("covered=0")) == "01H 01H"


@pytest.mark.parametrize("text", ["covered", "hidden=x", "covered=x,flag=x", "flag=1"])
def test_a_bad_legend_is_refused(text):
    with pytest.raises(FormatError, match="symbol"):
        read_legend(text)


@settings(max_examples=50)
@given(positions(12, 30), st.booleans())
def test_the_lettered_board_is_read_back_with_its_total(seen, has_cursor):
    board = lettered_board(seen.grid, seen.digits, cursor=(0, 0) if has_cursor else None)
    left = seen.mines - seen.flags.bit_count()
    assert parse_position(f"> a1\n{board}\nMines left: {left}\n13 cells opened, from A1\n> ") == seen


@pytest.mark.parametrize("read", [read_board, read_position])
@settings(max_examples=200)
@given(st.sampled_from([*POSITIONS, *LAYOUTS]), st.data())
def test_a_mangled_notation_is_read_or_refused_in_one_line(read, name, data):
    sample = (NOTATIONS / name).read_text("utf-8-sig")
    start = data.draw(st.integers(0, len(sample)))
    end = data.draw(st.integers(start, len(sample)))
    patch = data.draw(st.text('019 ,;\n[]{}|:x*#.-_"AßŉF', max_size=6))
    try:
        found = read(sample[:start] + patch + sample[end:])[0]
    except MinewiseError as error:
        assert str(error).isprintable()
    else:
        assert found.grid.rows > 0

"""The typed game from its words alone."""

import re
import shutil
import subprocess
from itertools import pairwise

import pytest
from hypothesis import given

from minewise.errors import MoveError
from minewise.rules.edge import first_unfinished_number, unfinished_numbers
from minewise.rules.grid import grid_of
from minewise.rules.size import LEVELS, Size
from minewise.text.controls import read_cells
from tests.helpers.boards import CASES, code, neighbours, positions, real_positions
from tests.helpers.listener import listener

WALL = code(".*... .*.*. ..... .....", (3, 0))


@pytest.fixture
def answers(run):
    def answers(*lines, board=WALL, controls="letters"):
        typed = "".join(f"{line}\n" for line in lines)
        out = run("text", "--quiet", "--controls", controls, "--board", board, typed=typed).out
        return [answer.strip() for answer in out.split("> \n")[1 : len(lines) + 1]]

    return answers


@pytest.fixture
def hear_a_game(run, monkeypatch, capsys):
    """Let the listener play, and give all that was said after the instructions."""

    def hear_a_game(level, seed):
        player, heard = listener("e5"), []

        def answer(_prompt):
            heard.append(capsys.readouterr().out.strip())
            return player.send(heard[-1] if len(heard) > 1 else None)

        monkeypatch.setattr("builtins.input", answer)
        ending = run("text", "--quiet", "--controls", "letters", "--level", level, "--seed", seed).out
        return "\n".join([*heard[1:], ending.strip()])

    return hear_a_game


@pytest.mark.parametrize(("level", "games"), [("beginner", 25), ("intermediate", 10)])
def test_a_player_who_forgets_the_board_wins_without_a_hint(run, hear_a_game, level, games):
    for seed in range(games):
        heard = hear_a_game(level, seed)
        assert "You win" in heard
        assert max(map(len, heard.splitlines())) <= 140
    assert {(entry["status"], *entry["marks"]) for entry in run("history", "--json").json} == {
        ("won", "known", "piped")
    }


def test_look_tells_what_a_number_needs_and_what_touches_a_covered_cell(answers):
    assert answers(
        "look c3", "b2f", "look c3", "c2f d2f", "look c3", "look e2", "look", "look a1", "look a4"
    ) == [
        "C3 is a 2, needs 2. Covered: B2, C2, D2. No flags.",
        "B2 flagged, 2 mines left",
        "C3 is a 2, needs 1 more. Covered: C2, D2. 1 flag: B2.",
        "C2 flagged, 1 mine left\nD2 flagged, 0 mines left",
        "C3 is a 2, has 1 flag too many. Nothing covered. 3 flags: B2, C2, D2.",
        *["E2 is covered. Beside it, D3 is a 1, E3 is a 1."] * 2,
        "A1 is covered. No number touches it.",
        "A4 is blank.",
    ]


def test_rows_and_columns_have_their_runs_joined(answers):
    assert answers("b2f", "row 2", "row 3", "column c", "col B", "row 5", "column")[1:] == [
        "A2 is covered. B2 is flagged. C2 to E2 are covered.",
        "A3 and B3 are each a 1. C3 is a 2. D3 and E3 are each a 1.",
        "C1 and C2 are covered. C3 is a 2. C4 is blank.",
        "B1 is covered. B2 is flagged. B3 is a 1. B4 is blank.",
        "Type row and a number from 1 to 4.",
        "B1 is covered. B2 is flagged. B3 is a 1. B4 is blank.",
    ]


def test_unflag_takes_a_flag_off_and_never_puts_one_on(answers):
    assert answers("b2f", "unflag b2 c2", "unflag b2", "unflag b2")[1:] == [
        "C2 has no flag to take off.",
        "B2 unflagged, 3 mines left",
        "B2 has no flag to take off.",
    ]


@pytest.mark.parametrize("controls", ["letters", "wasd"])
def test_odds_are_told_from_the_safest_up_and_unrank_the_game(run, answers, controls):
    told = "Safe: A2, C2, E2.\n20%: each cell that touches no number.\nMines: B2, D2."
    assert answers("odds", controls=controls) == [told]
    assert "chances" in run("history", "--json").json[0]["marks"]


def test_the_typed_odds_are_a_map_with_a_figure_on_every_undecided_cell(run):
    out = run("text", "--controls", "letters", "--board", WALL, typed="odds\n").out
    assert "1 20% 20% 20% 20% 20%\n2  S   *   S   *   S" in out


@pytest.mark.parametrize("manner", [[], ["--quiet"]])
def test_the_help_names_every_word(run, manner):
    said = run("text", "--controls", "letters", "--board", WALL, *manner).out
    assert {"hint", "why", "odds", "export", "look", "next", "again", "status"} <= set(
        re.findall(r"\w+", said)
    )


def test_an_empty_line_in_a_lesson_by_ear_reads_the_board_and_draws_none(run):
    before, after = (run("learn", 1, "--quiet", typed=typed).out for typed in ("", "\n"))
    assert after.count("Row 1.") == before.count("Row 1.") + 1
    assert "#" not in after


@pytest.mark.parametrize("controls", ["letters", "wasd"])
def test_the_words_work_with_both_controls_and_cost_neither_a_move_nor_the_rank(run, answers, controls):
    said = answers(*["next"] * 6, "previous", "again", "status", "look b2", "row 1", controls=controls)
    assert [answer[:2] for answer in said[:8]] == ["E3", "D3", "C3", "B3", "A3", "E3", "A3", "A3"]
    assert (said[0][-11:], said[4][-10:]) == ("First of 5.", "Last of 5.")
    assert re.match(r"3 mines left, 7 cells left to open, 5 unfinished numbers, \d+\.\d seconds\.", said[8])
    [entry] = run("history", "--json").json
    assert (entry["moves"], entry["marks"]) == (1, ["known", "piped"])


def test_next_keeps_its_place_through_a_look_and_a_move_beside_it(answers):
    said = answers("next", "next", "look e2", "e2f", "next", "look a3", "previous")
    assert [said[place][:2] for place in (1, 4, 6)] == ["D3", "C3", "B3"]


def test_with_wasd_next_takes_the_cursor_along_and_an_edge_is_told(answers):
    said = answers("wa", "next", "wf", "ddddd", "dwwwf", "look", controls="wasd")
    assert [said[0], *said[2:5]] == [
        "Top edge. Left edge. A1 is covered",
        "A2 flagged, 2 mines left",
        "Right edge. E2 is covered",
        "Right edge. Top edge. E1 flagged, 1 mine left",
    ]
    assert said[5].startswith("E1 is flagged.")
    assert answers("look c4", controls="wasd") == ["C4 is blank. The cursor is on A1."]


def test_cells_that_flags_wall_in_are_named(answers):
    assert answers("a1", "b1f", "next", board=code(".*.*"))[2] == "No unfinished numbers. Covered: C1, D1."


def test_a_move_says_what_it_showed(answers):
    assert answers("b2f", "b3")[1] == "2 cells opened. A2 is a 2, C2 is a 3"
    large = code(".*.*.*.*.*.*. ............. .............")
    assert answers("a3", board=large) == [
        "26 cells opened, from A2 to M3. 13 unfinished numbers. First, M2 is a 1"
    ]


def test_a_line_of_cells_is_checked_whole_and_stops_at_a_mine(run, answers):
    refused, played = answers("a2 c2 z9", "a2, b2f c2 d2 e2")
    assert "'Z9' is off the board" in refused
    assert played.startswith("A2 is a 2\nB2 flagged, 2 mines left\nC2 is a 3\nD2 is a mine\nYou hit a mine")
    assert run("history", "--json").json[0]["moves"] == 5


def test_a_cell_that_the_same_line_floods_is_not_chorded(answers):
    assert answers("a2f a4 a3", board=code(".*... .*.*. ..... ....."))[0].endswith("A3 is already open")


@pytest.mark.parametrize(
    ("line", "cells"),
    [
        ("c4 f5", ["2 3", "5 4"]),
        ("c 4 d 4f", ["2 3", "3 3 flag"]),
        ("c4 f d4 f", ["2 3 flag", "3 3 flag"]),
        ("f c4 f d4", ["2 3 flag", "3 3 flag"]),
        ("c1 2", ["2 11"]),
        ("f f 3", ["5 2 flag"]),
    ],
)
def test_how_several_cells_are_typed(line, cells):
    named = read_cells(line, grid_of(16, 16))
    assert [f"{col} {row}{' flag' * is_flag}" for (row, col), is_flag in named] == cells


@pytest.mark.parametrize("line", ["c4 f d4", "f c4 d4", "c4 d4 f"])
def test_a_lone_f_among_cells_is_never_guessed_at(line):
    with pytest.raises(MoveError, match="join the f"):
        read_cells(line, grid_of(9, 9))


@pytest.mark.parametrize("controls", ["letters", "wasd"])
def test_a_mistyped_word_is_not_a_command(answers, controls):
    for answer in answers("row8", "rwo 8", "ro 8", "lok c4", "nxet", "next 3", "xyzzy", controls=controls):
        assert ("not a command" in answer, "off the board" in answer) == (True, False)


@given(positions(6, 6))
def test_the_edge_has_each_unfinished_number_once(seen):
    def is_unfinished(cell):
        around = neighbours(cell, seen.rows, seen.cols)
        return any(seen.number(near) is None and not seen.is_flagged(near) for near in around)

    assert sorted(unfinished_numbers(seen)) == list(filter(is_unfinished, seen.grid.cells(seen.opened)))


def test_the_first_unfinished_number_is_found_without_the_others():
    for _, seen in real_positions(Size(18, 13, 40), 8):
        assert first_unfinished_number(seen) == unfinished_numbers(seen)[0]


@pytest.mark.parametrize(("controls", "lines"), [("letters", "b2f a2 c3 b2 a1f"), ("wasd", "sdf ae dde s")])
def test_a_move_that_names_its_numbers_does_not_take_in_the_whole_board(
    answers, monkeypatch, controls, lines
):
    expected = answers(*lines.split(), controls=controls)[:-1]
    monkeypatch.delattr("minewise.rules.game.Game.position")
    monkeypatch.setattr("minewise.text.guide.Guide.status", lambda _: "")
    assert answers(*lines.split(), controls=controls)[:-1] == expected


def test_along_the_edge_neighbours_follow_each_other():
    first_openings = dict(reversed(list(real_positions(LEVELS["intermediate"], 30))))
    steps = [
        after in neighbours(before, 16, 16)
        for seen in first_openings.values()
        for before, after in pairwise(unfinished_numbers(seen))
    ]
    assert sum(steps) > 0.9 * len(steps)


def test_quiet_output_has_no_grid_no_broken_sentence_and_no_meaning_in_signs(run):
    typed = "help\nhint\nhint\nhint\na1f c1f d1f e1f\nstatus\nb1\n"
    game = run("text", "--quiet", "--controls", "letters", "--board", WALL, typed=typed).out
    review = run("review", "--quiet").out
    analysis = run("analyse", "--quiet", CASES / "positions" / "three-in-a-chain.mine").out
    assert ("1 flag too many" in game, "Step 2. With" in review, analysis[:11]) == (True, True, "R2 is safe.")
    for out in (game.replace("> \n", "").partition("Share code")[0], review, analysis):
        assert not re.search(r"[#*!>\[?]| -\d|\d s\b|\dx\d|A B C", out)
        assert not re.search(r"[a-z,]\n[a-z]", out)


def test_a_quiet_review_of_a_guess_tells_what_was_beside_it(run):
    run("classic", "--board", code("*. .. .."), typed="2 0\n0 0\n")
    assert "A1 is covered. Beside it, A2 is a 1, B2 is a 1." in run("review", "--quiet").out


def test_resume_says_where_the_game_stands(run, answers):
    answers("b2f")
    out = run("resume").out.splitlines()
    assert out[0] == "4 rows, 5 columns, 3 mines, fixed deal."
    assert re.fullmatch(r"2 mines left, 7 cells left to open, 5 unfin.* The last move was on B2\.", out[1])


LETTERS = [
    "eI",
    "bi:",
    "si:",
    "di:",
    "i:",
    "Ef",
    "dZi:",
    "eItS",
    "aI",
    "dZeI",
    "keI",
    "El",
    "Em",
    "En",
    "oU",
    "pi:",
]


def phonemes(text):
    spoken = subprocess.run(["espeak-ng", "-q", "-x", text], capture_output=True, text=True, check=True)
    return re.sub(r"[\s',;]|_:?", "", spoken.stdout)


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
def test_a_speech_synthesiser_says_each_cell_as_a_letter_and_a_number(hear_a_game, answers):
    lines = [*answers("why"), *answers("a1 c1", "why", board=code(".*..*"))]
    lines += hear_a_game("intermediate", 1).splitlines()[:-1]
    numbers = {str(row): phonemes(str(row)) for row in range(1, 17)}
    text = ".\n".join(lines)
    spoken, place, names = phonemes(text), 0, re.findall(r"\b([A-P])(\d+)\b", text)
    for letter, row in names:
        place = spoken.index(LETTERS[ord(letter) - ord("A")] + numbers[row], place) + 1
    assert (len(names) > 500, "at cell A" in text) == (True, True)

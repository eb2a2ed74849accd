"""Every proof has a pattern, by the name that players know."""

from itertools import product

import pytest

from minewise import analyse, hint
from minewise.coach.highlights import Role
from minewise.coach.hints import next_hint
from minewise.coach.proving.proofs import easiest_proof
from minewise.presentation.labels import cell_name
from tests.helpers.boards import case, position

REDUCED = "HHHHH 12321 01H10"


def every_way_round(drawing):
    rows = drawing.split()
    for lines, down, right in product(
        [rows, ["".join(col) for col in zip(*rows, strict=True)]], *[(1, -1)] * 2
    ):
        yield " ".join(line[::right] for line in lines[::down])


@pytest.mark.parametrize(
    ("drawing", "mines", "pattern", "label"),
    [
        ("1H1HH", 2, "one-number", "one number"),
        ("HHHH 11HH", 2, "1-1", "1-1"),
        ("HHHHH H123H", 4, "1-2", "1-2"),
        ("HHHHH 11211", 2, "1-2-1", "1-2-1"),
        ("HHHHHHHH 11122111", 4, "1-2-2-1", "1-2-2-1"),
        (REDUCED, 3, "reduced", "1-2-1, reduced"),
        ("HHHH H14H HHHH", 4, "overlap", "overlap"),
        ("HHHHHHH H12H1HH HHHHHHH", 3, "chain", "chain"),
        ("H11HHH 1HHHHH HH112H HH101H HH323H HHHHHH", 8, "supposition", "supposition"),
        ("1HHH HHHH", 1, "total", "mine total"),
    ],
)
def test_a_pattern_has_its_name_whichever_way_it_faces(drawing, mines, pattern, label):
    for turned in every_way_round(drawing):
        analysis = analyse(position(turned, mines))
        proof = easiest_proof(analysis, analysis.proved_safe)
        assert (hint(analysis.position).pattern, proof.label) == (pattern, label)


def test_a_guess_has_no_pattern():
    assert hint(case("coin-toss")).pattern is None


def test_the_pattern_is_the_hardest_step_and_not_the_last():
    seen = position("HHHHHHH H11211H", 2)
    proof = easiest_proof(analyse(seen), seen.grid.only((0, 3)))
    assert (proof.pattern, proof.last.slack, [used.slack for used in proof.last.uses]) == ("1-2-1", 0, [0])


def test_a_reduced_pattern_says_what_it_reduces_to():
    first, *_, last = hint(position(REDUCED, 3)).steps
    assert (first.mines, last.text[-23:]) == ([(2, 2)], " this 2-3-2 is a 1-2-1.")


@pytest.mark.parametrize(
    ("drawing", "mines", "picture"),
    [
        ("HHHH 11HH", 2, "gg+. ##+."),
        ("HHHHH H123H", 4, "+gg*. +##.."),
        ("HHHHH 11211", 2, "+*+*+ .###."),
        (REDUCED, 3, "+*+*+ .###. ..*.."),
        ("HHHHHHHH 11122111", 4, ".++**++. ..####.."),
    ],
)
def test_a_patterns_picture_lights_all_its_numbers_and_marks_all_that_it_proves(drawing, mines, picture):
    seen, marks = (
        position(drawing, mines),
        {Role.NUMBER: "#", Role.SAFE: "+", Role.MINE: "*", Role.GROUP: "g"},
    )
    walkthrough = next_hint(analyse(seen), None, cell_name).walkthrough
    walkthrough.turn(1)
    where = walkthrough.page.sketch
    walkthrough.turn(9)
    drawn = {cell: marks[mark.role] for cell, mark in walkthrough.page.sketch.items()}
    lines = ["".join(drawn.get((row, col), ".") for col in range(seen.cols)) for row in range(seen.rows)]
    assert " ".join(lines) == picture
    assert set(where) == {cell for cell in drawn if drawn[cell] == "#"}


def test_a_reduced_patterns_picture_shows_its_numbers_less_their_known_mines():
    walkthrough = next_hint(analyse(position(REDUCED, 3)), None, cell_name).walkthrough
    walkthrough.turn(9)
    reduced = {cell: mark.reduced for cell, mark in walkthrough.page.sketch.items() if mark.reduced}
    assert reduced == {(1, 1): 1, (1, 2): 2, (1, 3): 1}


def test_the_json_of_a_hint_names_its_pattern(run):
    [found] = run("analyse", "-", "--mines", 2, "--json", typed="HHHHH\n11211\n").json
    assert found["hint"]["pattern"] == "1-2-1"


def test_a_pattern_is_shown_by_its_own_cell_and_not_by_one_that_follows_from_its_mines():
    assert hint(position("111121 HH1HHH", 3)).cell == (1, 4)

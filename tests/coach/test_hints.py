import re
from collections import Counter
from dataclasses import replace
from itertools import islice
from unittest.mock import ANY

import pytest
from hypothesis import given, settings

from minewise import analyse, hint
from minewise.coach.highlights import Highlight, Role
from minewise.coach.hints import next_hint
from minewise.coach.proving.patterns import Pattern
from minewise.coach.proving.proofs import easiest_proof
from minewise.coach.telling.explanation import Explanation
from minewise.presentation.labels import cell_name
from minewise.rules.grid import coordinates
from minewise.rules.size import LEVELS, Size
from tests.helpers.boards import case, position, positions, real_positions
from tests.helpers.checker import check_steps, has_a_chain, proves


def said(seen, near=None):
    """Each page of the hint."""
    walkthrough = next_hint(analyse(seen), near, cell_name).walkthrough
    pages = [walkthrough.page.text]
    while walkthrough.has_more:
        walkthrough.turn(1)
        pages.append(walkthrough.page.text)
    return pages


def test_asking_again_goes_from_whether_to_where_to_why():
    assert said(position("HHH 11H", 1), near=(0, 2)) == [
        "There is a safe cell. You can find it by spotting a 1-1 pattern.",
        "Look at the 1 at A2 and the 1 at B2.",
        "The 1 at A2 has its mine in A1 or B1.",
        "With one mine in A1 or B1, the 1 at B2 has its mine, so C1 and C2 are safe: the 1-1 pattern.",
    ]


def test_a_mine_is_proved_first_unless_it_is_flagged():
    proof = "The 1 at C1 has its mine at B1, so D1 is safe."
    assert said(position("1H1HH", 2)) == [
        "There is a safe cell. You can find it by reading one number at a time.",
        "Look at the 1 at C1, and the obvious mines nearby.",
        "The 1 at A1 touches only one covered cell, so B1 is a mine.",
        proof,
    ]
    flagged = position("1F1HH", 2)
    assert said(flagged)[1:] == ["Look at the 1 at C1.", proof]
    assert hint(flagged).clues == hint(flagged).steps[0].clues == [(0, 0), (0, 2)]


def test_a_flag_that_two_numbers_prove_leaves_one_number_to_explain():
    seen = position("HFHHH 11211", 2)
    assert said(seen, near=(0, 0))[::2] == [
        "There is a safe cell. You can find it by reading one number at a time.",
        "The 1 at B2 has its mine at B1, so A1 and C1 are safe.",
    ]
    assert proves(seen, hint(seen).clues, hint(seen).cell, with_total=False)


def test_a_chain_carries_a_group_from_one_number_to_the_next():
    assert said(case("three-in-a-chain"))[2:] == [
        "The 2 at W3 touches only two covered cells, so W2 and V4 are mines.",
        "With mines at W2 and V4, the 3 at V3 has exactly one more in U2, U3 or U4.",
        "With one mine in U2, U3 or U4, the 3 at T3 has exactly two more in S2, T2 and T4.",
        "With two mines in S2, T2 and T4, the 2 at S3 has both its mines, so R2 is safe.",
    ]


def test_obvious_mines_take_one_step_unless_the_player_asks():
    walkthrough = next_hint(analyse(case("longer-chain")), None, cell_name).walkthrough
    walkthrough.turn(2)
    assert has_a_chain(case("longer-chain"))
    assert (walkthrough.steps, walkthrough.page.text[:29]) == (5, "H10 and J11 are obvious mines")
    walkthrough.tell_in_full(True)
    assert sum("touches only" in step.text for step in walkthrough.explanation.steps) == 2


def test_a_count_draws_every_mine_and_group_that_it_counts():
    explanation = next_hint(analyse(case("mine-total")), None, cell_name).walkthrough.explanation
    first, *_, last = explanation.steps
    assert (len(first.mines), [group.least for group in last.groups]) == (93, [1] * 6)
    assert [step.text[-10:] for step in explanation.steps[1:-1]] == [f"{n} so far." for n in range(94, 100)]
    marks = Counter(explanation.sketch(len(explanation.steps) - 1).values())
    assert (marks[Highlight(Role.MINE)], sum(highlight.role is Role.GROUP for highlight in marks)) == (93, 6)


def test_a_count_that_starts_from_one_plain_mine_counts_it_once():
    assert [step.text.partition(", which")[2] for step in hint(position("1HHHH1HH", 2)).steps] == [
        "",
        " makes 2 so far.",
        "",
    ]


def test_a_count_does_not_call_fewer_mines_certain_than_are():
    assert "certain" not in hint(position("1H2H H2HH", 2)).text


NEEDS_A_SUPPOSITION = position("H11HHH 1HHHHH HH112H HH101H HH323H HHHHHH", 8)


def test_a_supposition_stays_on_view_while_it_is_in_force_and_what_followed_goes_with_it():
    found, walkthrough = next_hint(analyse(NEEDS_A_SUPPOSITION), None, cell_name)
    sketches = [walkthrough.explanation.sketch(place) for place in range(walkthrough.steps)]
    drawn = [sketch.get(found.cell) == Highlight(Role.SUPPOSED_MINE) for sketch in sketches]
    assert drawn == [bool(step.supposed) for step in found.steps]
    assert Highlight(Role.WOULD_BE_SAFE) in sketches[-2].values()
    assert sketches[-1] == {found.cell: Highlight(Role.SAFE)}


def test_a_proof_with_too_many_cases_says_so(monkeypatch):
    monkeypatch.setattr("minewise.coach.proving.suppositions._BUDGET", -1)
    found = hint(NEEDS_A_SUPPOSITION)
    assert found.text.endswith("but the cases are too many to show.")
    check_steps(NEEDS_A_SUPPOSITION, found.steps, with_total=False)


def test_among_equally_easy_cells_the_nearest_comes_first():
    seen = position("0HHHHH0", 1)
    assert hint(seen, near=(0, 0)).cell == (0, 1)
    assert hint(seen, near=(0, 6)).cell == (0, 5)


def test_an_easier_proof_comes_before_a_nearer_one():
    found = hint(position("HHHHHH0 11HHHHH", 2), near=(0, 2))
    assert (found.technique, found.cell) == ("one-number", (0, 5))


def test_a_cell_that_touches_no_number_is_proved_by_the_total():
    found = hint(position("H1HHH", 1), near=(0, 4))
    assert (found.cell, found.technique, found.uses_mine_count) == ((0, 4), "mine-count", True)
    assert "The 1 at (0, 1) has its mine in (0, 0) or (0, 2)" in found.text


def test_a_wrong_flag_is_pointed_out_first():
    found = hint(case("wrong-flag"))
    assert (found.cell, found.wrong_flags) == ((1, 2), [(1, 2)])
    assert found.text.startswith("The flag at (1, 2) is wrong.")
    assert said(case("wrong-flag"))[0] == "One of your flags is provably wrong."


def test_with_no_safe_cell_the_best_guess_comes_with_its_chance():
    found = hint(case("coin-toss"))
    assert (found.kind, found.technique, found.clues) == ("guess", "guess", [])
    assert "a guess is needed" in found.text
    assert "50%" in found.text


def test_past_the_budget_it_says_only_that_it_found_none(monkeypatch):
    monkeypatch.setattr("minewise.solver.analysis.BUDGET", 0)
    assert said(case("lattice")) == [
        "No safe cell was found. This position is too tangled to work out in full."
    ]


def test_there_is_no_hint_when_nothing_is_left_to_reveal():
    assert hint(position("1H", 1)) is None


@pytest.mark.parametrize(("size", "games"), [(LEVELS["expert"], 20), (Size(9, 9, 20), 80)], ids=str)
def test_every_step_follows_from_those_before_it_in_real_play(size, games):
    techniques, supposing = Counter(), 0
    for layout, seen in real_positions(size, games):
        analysis = analyse(seen)
        if not analysis.proved_safe:
            continue
        if techniques.total() % 3:
            seen = replace(
                seen, flags=analysis.proved_mines & (seen.numbers >> 4 if techniques.total() % 2 else -1)
            )
        found = hint(seen, near=seen.grid.centre)
        techniques[found.technique] += 1
        assert found.pattern.technique is found.technique
        assert (found.pattern is Pattern.SUPPOSITION) <= ("Suppose" in found.text)
        if found.technique == "several-numbers" and "Suppose" in found.text:
            supposing += 1
            assert not has_a_chain(seen)
        assert (found.kind, layout.is_mine(found.cell), found.cell in found.steps[-1].safe) == (
            "safe",
            False,
            True,
        )
        assert proves(seen, found.clues, found.cell, with_total=found.uses_mine_count)
        check_steps(seen, found.steps, with_total=found.uses_mine_count)
    assert (techniques.total() > 500, len(techniques)) == (True, 4)
    assert supposing <= techniques["several-numbers"] / 5


def check_every_certain_cell(seen):
    analysis = analyse(seen)
    for cell in analysis.safe + analysis.mines:
        proof = easiest_proof(analysis, seen.grid.only(cell))
        for in_full in (False, True):
            explanation = Explanation(proof, coordinates, in_full=in_full)
            steps = explanation.steps
            check_steps(seen, steps, with_total=proof.technique == "mine-count")
            assert cell in (steps[-1].mines if cell in analysis.mines else steps[-1].safe)
            assert coordinates(cell) in steps[-1].text
            check_that_words_match_the_drawing(explanation)
            for place in range(len(steps)):
                for drawn, mark in explanation.sketch(place).items():
                    assert analysis.chance(drawn) == {Role.SAFE: 0, Role.MINE: 1}.get(mark.role, ANY)


def check_that_words_match_the_drawing(explanation):
    for place, told in enumerate(explanation.told):
        sketch = explanation.sketch(place)
        for text, highlight in told.words:
            for row, col in re.findall(r"\((\d+), (\d+)\)", text):
                if highlight is None:  # A group that its pattern settles is drawn as that.
                    assert re.search("pattern|known mines", told.step.text)
                    continue
                drawn = sketch[int(row), int(col)]
                assert drawn[:2] == highlight[:2] or set(highlight.groups) & set(drawn.groups), (
                    told.step.text,
                    text,
                    drawn,
                )


def test_a_step_is_shortened_to_fit_where_cells_have_long_names():
    long = "(254, 254)"
    for _, seen in islice(real_positions(Size(9, 9, 25), 60), 0, None, 2):
        if analyse(seen).proved_safe:
            steps = next_hint(analyse(seen), None, lambda _: long).hint.steps
            assert max(len(step.text) for step in steps) <= 200


@settings(max_examples=120)
@given(positions(5, 5))
def test_every_certain_cell_of_any_position_can_be_explained(seen):
    check_every_certain_cell(seen)


def test_every_certain_cell_in_real_play_can_be_explained():
    for _, seen in islice(real_positions(Size(9, 9, 20), 16, seed=1), 0, None, 3):
        check_every_certain_cell(seen)

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import islice

import pytest
from hypothesis import given, settings

from minewise import analyse, hint
from minewise.coach.hints import advise
from minewise.coach.narration import narrate
from minewise.coach.proofs import easiest_proof
from minewise.presentation.labels import cell_name
from minewise.rules.size import LEVELS, Size
from tests.boards import case, neighbours, position, positions, real_positions


def proves(seen, clues, cell, *, with_total, is_mine=False):
    """Whether these numbers alone decide the cell. A plain search that shares nothing with the solver."""
    covered = set(seen.grid.cells(seen.covered))
    rules = [
        (frozenset(covered.intersection(neighbours(c, seen.rows, seen.cols))), seen.number(c)) for c in clues
    ]
    rules.append((frozenset([cell]), int(not is_mine)))
    free = len(covered.difference(*(cells for cells, _ in rules)))
    totals = possible_totals(frozenset(rules))
    return not any(seen.mines - free <= total <= seen.mines for total in totals) if with_total else not totals


@cache
def possible_totals(rules):
    placed = 0
    while True:
        if any(not 0 <= mines <= len(cells) for cells, mines in rules):
            return frozenset()
        rules = frozenset(rule for rule in rules if rule[0])
        safe = {cell for cells, mines in rules if mines == 0 for cell in cells}
        mined = {cell for cells, mines in rules if mines == len(cells) for cell in cells}
        if not safe | mined:
            break
        placed += len(mined)
        if safe & mined:
            return frozenset()
        rules = [(cells - safe - mined, mines - len(cells & mined)) for cells, mines in rules]
    if not rules:
        return frozenset([placed])
    cell = frozenset([min(cell for cells, _ in rules for cell in cells)])
    return frozenset(placed + total for mines in (0, 1) for total in possible_totals(rules | {(cell, mines)}))


def said(seen, near=None):
    return [stage.text for stage in advise(analyse(seen), near, cell_name).stages]


def test_asking_again_goes_from_whether_to_where_to_why():
    assert said(position("HHH 11H", 1), near=(0, 2)) == [
        "There is a safe cell, and it takes two numbers to find.",
        "Look at the 1 at A2 and the 1 at B2.",
        "C1 is safe. The 1 at A2 has its mine in A1 or B1. The 1 at B2 touches both, so its other "
        "neighbours, C1 and C2, are safe. This is the 1-1 pattern.",
    ]


def test_a_mine_is_proved_first_unless_it_is_flagged():
    proof = "The 1 at C1 has its mine at B1, so D1 is safe."
    assert said(position("1H1HH", 2))[-1] == (
        f"D1 is safe. The 1 at A1 touches only one covered cell, so B1 is a mine. {proof}"
    )
    flagged = position("1F1HH", 2)
    assert said(flagged)[-1] == f"D1 is safe. {proof}"
    assert hint(flagged).clues == [(0, 0), (0, 2)]


def test_a_flag_that_two_numbers_prove_leaves_one_number_to_explain():
    seen = position("HFHHH 11211", 2)
    assert said(seen, near=(0, 0))[::2] == [
        "There is a safe cell, and it takes one number to find.",
        "A1 is safe. The 1 at B2 has its mine at B1, so A1 and C1 are safe.",
    ]
    assert proves(seen, hint(seen).clues, hint(seen).cell, with_total=False)


@pytest.mark.parametrize(
    ("drawing", "mines", "pattern"),
    [
        ("HHHH 11HH", 2, "1-1"),
        ("HHHH H14H HHHH", 4, None),
        ("HHHHH H123H", 4, "1-2"),
        ("HHHHH 11211", 2, "1-2-1"),
        ("HHHHHH 012210", 2, None),
        ("HHHHHHHH 11122111", 4, "1-2-2-1"),
    ],
)
def test_patterns_are_named_where_they_fit(drawing, mines, pattern):
    named = re.search(r"the ([-12]+) pattern", hint(position(drawing, mines)).text)
    assert (named and named[1]) == pattern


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
    assert "The 1 at (0, 1) needs one in (0, 0) or (0, 2)" in found.text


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


def test_the_cited_numbers_alone_prove_the_cell_in_real_play():
    techniques = Counter()
    sources = [(LEVELS["expert"], 40), (Size(9, 9, 20), 150)]
    for layout, seen in (pair for size, games in sources for pair in real_positions(size, games)):
        analysis = analyse(seen)
        if not analysis.proved_safe:
            continue
        if techniques.total() % 2:
            seen = replace(seen, flags=analysis.proved_mines)
        found = hint(seen, near=seen.grid.centre)
        techniques[found.technique] += 1
        assert found.kind == "safe"
        assert not layout.is_mine(found.cell)
        assert proves(seen, found.clues, found.cell, with_total=found.uses_mine_count)
        named = re.findall(r"he (\d) at \((\d+), (\d+)\)", found.text)
        assert all(
            seen.number((int(r), int(c))) == int(n) and (int(r), int(c)) in found.clues for n, r, c in named
        )
        if found.technique == "several-numbers":
            assert "Suppose" in found.text
            for spared in found.clues:
                assert not proves(seen, set(found.clues) - {spared}, found.cell, with_total=False)
    assert techniques.total() > 2000
    assert len(techniques) == 4


def check_every_certain_cell(seen):
    analysis = analyse(seen)
    for cell in analysis.safe + analysis.mines:
        proof, is_mine = easiest_proof(analysis, seen.grid.only(cell)), cell in analysis.mines
        assert proves(seen, proof.clues, cell, with_total=proof.technique == "mine-count", is_mine=is_mine)
        assert cell_name(cell) in narrate(proof, cell_name)


@settings(max_examples=200)
@given(positions(5, 5))
def test_every_certain_cell_of_any_position_can_be_explained(seen):
    check_every_certain_cell(seen)


def test_every_certain_cell_in_real_play_can_be_explained():
    for _, seen in islice(real_positions(Size(9, 9, 20), 40, seed=1), 0, None, 3):
        check_every_certain_cell(seen)

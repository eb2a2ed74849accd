import json
from dataclasses import replace
from itertools import islice, product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from minewise import analyse, best_move, hint, new_game
from minewise.errors import ImpossiblePositionError
from minewise.rules.excerpt import Excerpt
from minewise.rules.size import LEVELS, Size
from minewise.solver import analysis, weighing
from minewise.solver.counting import OverBudgetError
from minewise.solver.logic import deduce
from tests.helpers.boards import CASES, case, fitting_layouts, position, positions, real_positions

EXPECTED = json.loads((CASES / "positions" / "chances.json").read_text())


def flat(rows):
    return [chance for row in rows for chance in row]


def check_against_brute_force(seen):
    fitting = fitting_layouts(seen)
    if not fitting:
        with pytest.raises(ImpossiblePositionError):
            analyse(seen)
        return
    found = analyse(seen)
    covered = [cell for cell in product(range(seen.rows), range(seen.cols)) if seen.number(cell) is None]
    chances = {cell: sum(cell in mines for mines in fitting) / len(fitting) for cell in covered}
    assert found.exact
    assert {cell: found.chance(cell) for cell in covered} == pytest.approx(chances, abs=1e-12)
    assert found.safe == [cell for cell in covered if chances[cell] == 0]
    assert found.mines == [cell for cell in covered if chances[cell] == 1]


@settings(max_examples=150)
@given(positions())
def test_chances_agree_with_brute_force(seen):
    check_against_brute_force(seen)


@settings(max_examples=150)
@given(positions(), st.data())
def test_a_tampered_position_is_solved_or_refused_as_brute_force_says(seen, data):
    rows = [list(line) for line in seen.lines()]
    row, col = data.draw(st.integers(0, seen.rows - 1)), data.draw(st.integers(0, seen.cols - 1))
    rows[row][col] = data.draw(st.sampled_from("012345678H"))
    mines = data.draw(st.just(seen.mines) | st.integers(1, seen.size.area - 1))
    check_against_brute_force(position(" ".join(map("".join, rows)), mines))


@given(positions(), st.data())
def test_the_weighing_for_large_boards_agrees_with_brute_force(monkeypatch, seen, data):
    monkeypatch.setattr(weighing, "_FITS_A_FLOAT", -1)
    mines = data.draw(st.just(seen.mines) | st.integers(1, seen.size.area - 1))
    check_against_brute_force(replace(seen, size=Size(seen.rows, seen.cols, mines)))


@pytest.mark.parametrize("name", [name for name, chances in EXPECTED.items() if chances])
def test_the_known_positions(name):
    found = analyse(case(name))
    assert found.exact
    assert flat(found.chances) == pytest.approx(flat(EXPECTED[name]), abs=1e-9)


@pytest.mark.parametrize(
    ("seen", "cause"),
    [
        (case("impossible-number"), "the 4 at row 1, column 1 .* touches 3 covered cells"),
        (case("impossible-total"), "the total of 1 mine .* need at least 2"),
        (position("1H0", 1), "the [01] at row 0"),
        (position("1H1H", 3), "the total of 3 mines .* at most 1"),
    ],
)
def test_an_impossible_position_names_what_cannot_be_met(seen, cause):
    with pytest.raises(ImpossiblePositionError, match=cause):
        analyse(seen)


@pytest.mark.parametrize("ask", [analyse, hint, best_move])
def test_a_game_is_not_a_position(ask):
    with pytest.raises(ValueError, match=r"such as game\.position, not a Game"):
        ask(new_game())


def test_flags_are_never_trusted():
    assert analyse(case("wrong-flag")).chances == analyse(case("one-two-one")).chances


def test_past_the_budget_the_chances_are_an_estimate_that_adds_up():
    found = analyse(case("lattice-too-hard"))
    assert not found.exact
    assert sum(chance or 0 for chance in flat(found.chances)) == pytest.approx(500, rel=0.02)
    assert (0, 32) in found.safe  # It touches a 0.


def test_an_estimate_is_close_and_claims_no_certainty_without_a_proof(monkeypatch):
    monkeypatch.setattr(analysis, "BUDGET", 0)
    found = analyse(case("lattice"))
    pairs = [
        pair
        for pair in zip(flat(found.chances), flat(EXPECTED["lattice"]), strict=True)
        if pair[1] is not None
    ]
    assert not found.exact
    assert sum(abs(ours - true) for ours, true in pairs) / len(pairs) < 0.03
    assert all(ours == true for ours, true in pairs if ours in (0, 1))


@pytest.mark.parametrize("size", [*LEVELS.values(), Size(40, 60, 500)], ids=str)
def test_positions_from_real_play_are_exact_and_true(size):
    for layout, seen in islice(real_positions(size, 100), 600):
        found = analyse(seen)
        assert found.exact
        assert not found.proved_safe & layout.mines
        assert not found.proved_mines & layout.safe
        assert sum(chance or 0 for chance in flat(found.chances)) == pytest.approx(size.mines, abs=1e-7)


def test_expert_chances_agree_with_ms_toollib():
    peer = pytest.importorskip("ms_toollib")
    for _, seen in islice(real_positions(LEVELS["expert"], 20), 0, None, 4):
        board = [[10 if symbol == "H" else int(symbol) for symbol in line] for line in seen.lines()]
        theirs, _ = peer.cal_probability_onboard(peer.mark_board(board), seen.mines)
        pairs = [
            pair
            for pair in zip(flat(analyse(seen).chances), flat(theirs), strict=True)
            if pair[0] is not None
        ]
        assert max(abs(ours - other) for ours, other in pairs) < 1e-9


@pytest.fixture
def too_tangled(monkeypatch):
    """Each part can be counted, but joining them is past the budget."""

    def give_up(*_):
        raise OverBudgetError

    monkeypatch.setattr(analysis, "weigh", give_up)


@pytest.mark.parametrize(("mines", "cause"), [(1, "at least 2"), (6, "at most 5")])
def test_an_estimate_refuses_a_total_that_cannot_be_met(too_tangled, mines, cause):
    with pytest.raises(ImpossiblePositionError, match=cause):
        analyse(position("H1HH1H1H", mines))


def test_an_estimate_keeps_the_proofs_of_the_parts_that_were_counted(too_tangled):
    seen = position("HHHHH H2HH1 HHH3H", 3)
    found = analyse(seen)
    assert not found.exact
    assert found.proved_safe & ~deduce(seen).safe
    assert not any(mines.intersection(found.safe) for mines in fitting_layouts(seen))


@settings(max_examples=100)
@given(positions(), st.randoms(use_true_random=False))
def test_the_chance_of_any_mine_among_some_cells_is_the_share_of_layouts_that_have_one(seen, rng):
    covered, fitting = seen.grid.cells(seen.covered), fitting_layouts(seen)
    assume(fitting)
    cells = rng.sample(covered, min(len(covered), 3))
    share = sum(any(cell in mines for cell in cells) for mines in fitting) / len(fitting)
    assert analysis.chance_of_any(analyse(seen), seen.grid.set_of(cells)) == pytest.approx(share)


def test_with_no_total_an_arrangement_with_one_more_mine_is_four_times_rarer():
    """Either the middle cell is the one mine of both 1s, or each has its own."""
    found = analysis.analyse_excerpt(Excerpt(("H1H1H",)))
    assert found.chances == [pytest.approx([0.2, None, 0.8, None, 0.2])]

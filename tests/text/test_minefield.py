import io
from random import Random

import pytest

from minewise import MinewiseError
from minewise.minefield import place_mines, place_random_mines, print_minefield, step_on

FIELD = "3 1 5 2 4"


@pytest.fixture
def typing(monkeypatch):
    return lambda text: monkeypatch.setattr("sys.stdin", io.StringIO(text))


def test_two_mines_are_survived(run):
    out = run("minefield", "--field", FIELD, typed="1 3\n2 1\n1 1\n1 2\n5 5\n").out
    assert "A mine! 4 steps and 1 spare life left." in out
    assert "Safe. 0 steps and 0 spare lives left.\nYou won!\n  1 2 3 4 5\n1 o o X . .\n2 X . . . .\n" in out


def test_the_third_mine_ends_the_walk_at_once(run):
    done = run("minefield", "--field", "31524", typed="1 3\n2 1\n3 5\n1 1\n")
    assert (done.status, done.out.count("Step on"), "You lose!" in done.out) == (0, 3, True)


def test_a_third_mine_on_the_last_step_still_loses(run):
    assert "You lose!" in run("minefield", "--field", FIELD, "--steps", 3, typed="1 3\n2 1\n3 5\n").out


def test_bad_positions_are_explained_and_cost_no_step(run):
    out = run("minefield", "--field", FIELD, "--steps", 2, typed="1 1\n1 1\n1 x\n0 1\n6 1\n3\n1 2\n").out
    for words in ("already stepped on 1 1", "'x' is not a whole number", "outside the field", "You won!"):
        assert words in out


def test_one_player_places_and_another_walks(run):
    out = run("minefield", "--place", "--size", 2, "--steps", 1, "--lives", 0, typed="x\n3\n0\n2\n2 2\n").out
    assert "You lose!\n  1 2\n1 . .\n2 . X\n" in out


def test_a_field_is_said_to_hide_one_mine_a_row_unless_a_row_has_none(run):
    assert "hides one mine in each row" in run("minefield").out
    assert "hides at most one mine" in run("minefield", "--place", typed="1\n0\n2\n3\n4\n").out


def test_the_end_of_input_leaves(run):
    done = run("minefield", typed="1 1\n")
    assert (done.status, done.out.splitlines()[-1]) == (0, "You left the field.")


def test_a_seed_fixes_the_field(run):
    fields = [run("minefield", "--seed", seed, "--steps", 1, typed="1 1\n").out for seed in (1, 1, 2)]
    assert fields[0] == fields[1] != fields[2]


def test_place_mines_returns_the_field(typing):
    typing("3\n1\n5\n2\n4\n")
    assert place_mines() == FIELD


def test_a_random_field_has_one_mine_per_row_in_any_column():
    rng = Random(1)
    fields = [place_random_mines(size=12, rng=rng).split() for _ in range(30)]
    assert {len(field) for field in fields} == {12}
    assert {int(column) for field in fields for column in field} == set(range(1, 13))


def test_print_minefield_draws_it(capsys):
    print_minefield("2 0")
    assert capsys.readouterr().out == "  1 2\n1 . *\n2 . .\n"


def test_step_on_checks_and_adds_to_the_visited(typing):
    visited = {(1, 1)}
    typing("1 1\n1 3\n2 2\n")
    assert step_on(FIELD, visited=visited) is True
    assert step_on(FIELD) is False
    assert visited == {(1, 1), (1, 3)}
    with pytest.raises(EOFError):
        step_on(FIELD)


@pytest.mark.parametrize(
    "call",
    [
        lambda: print_minefield(FIELD, visited=None),
        lambda: print_minefield(FIELD, visited="1 1"),
        lambda: step_on(FIELD, visited=[]),
        lambda: step_on(FIELD, visited=frozenset()),
        lambda: step_on(None),
        lambda: place_random_mines(rng=5),
        lambda: place_random_mines(rng=0),
        lambda: place_random_mines(rng=Random),
        lambda: place_random_mines(size=True),
        lambda: place_mines(size="5"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_refused_before_anything_is_shown(call, capsys):
    with pytest.raises(MinewiseError):
        call()
    assert capsys.readouterr().out == ""

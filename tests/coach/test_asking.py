"""The answer about one chosen cell."""

from minewise import analyse, parse_position
from minewise.coach.asking import about
from minewise.presentation.labels import cell_name


def ask(text, cell):
    return about(analyse(parse_position(text)), cell, cell_name)


def test_a_certain_cell_gets_its_own_proof_whether_it_is_safe_or_a_mine():
    wall = "5x3x2\nHHHHH\n11211\n00000"
    safe, mine = ask(wall, (0, 2)), ask(wall, (0, 3))
    assert (safe.chance, safe.text.split(".")[0], (0, 2) in safe.steps[-1].safe) == (0, "C1 is safe", True)
    assert (mine.chance, mine.pattern, (0, 3) in mine.steps[-1].mines) == (1, "1-2-1", True)


def test_an_uncertain_cell_gets_its_risk_and_the_safe_cell_or_the_best_guess():
    assert ask("4x2x2\n1HHH\n11HH", (0, 3)).text == (
        "D1 could be either. Its risk is 50%. There is no need to guess: C1 is safe."
    )
    risky = ask("5x2x2\n1HHHH\nHHHHH", (0, 1))
    assert (risky.steps, risky.pattern, "33%. No cell is sure" in risky.text) == ([], None, True)
    assert risky.text.endswith("at 17%.")


def test_an_open_cell_has_no_chance():
    assert ask("4x2x2\n1HHH\n11HH", (0, 0))[1:4] == (
        None,
        None,
        "A1 is open already. Ask about a covered cell.",
    )

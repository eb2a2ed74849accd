"""The answer about one chosen cell."""

import pytest

from minewise import analyse, parse_position
from minewise.coach.asking import about
from minewise.presentation.labels import cell_name
from tests.helpers.boards import code
from tests.helpers.pilot import playing, synchronous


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


WALL = code(".*... .*.*. ..... .....", (3, 0))


@pytest.mark.parametrize(
    ("game", "asked", "claim"),
    [
        (["text", "--controls", "letters"], "why d2", "D2 is a mine."),
        (["classic"], "why 1 3", "(1, 3) is a mine."),
    ],
)
def test_asking_in_a_typed_game_counts_as_a_hint(run, game, asked, claim):
    assert claim in run(*game, "--board", WALL, typed=f"why z99\n{asked}\n").out
    assert "hinted" in run("history", "--json").json[0]["marks"]


def test_a_lesson_answers_and_a_puzzle_does_not_give_itself_away(run):
    assert "B2 is a mine.\nStep 1." in run("learn", 1, "--quiet", typed="why b2\n").out
    assert "would give the answer away" in run("practice", "--daily", "--quiet", typed="why a1\n").out


@synchronous
async def test_in_a_game_the_key_asks_about_the_cursors_cell_and_the_hint_key_goes_on_through_the_proof():
    async with playing(WALL) as player:
        await player.press("y")
        assert ("is open already" in player.words, "hinted" in player.app.session.record.marks) == (
            True,
            False,
        )
        await player.go_to((1, 3))
        await player.press("y")
        assert ("Why D2 is a mine" in player.words, "hinted" in player.app.session.record.marks) == (
            True,
            True,
        )
        await player.press("i")
        assert player.view.walkthrough.step == 1
        await player.press("w y")
        assert "D1 could be either" in player.words

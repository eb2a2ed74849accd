"""Boards by their logic, replayed from positions alone with sets instead of the dealer's rules."""

import json
from collections import Counter
from random import Random

import pytest

import minewise
from minewise.dealing.deals import Deal, deal_layout
from minewise.dealing.grading import called_for
from minewise.rules.size import LEVELS, Size
from minewise.session.setup import Setup
from minewise.settings import SETTINGS_NAME
from tests.helpers.grader import techniques_needed
from tests.helpers.pilot import playing, synchronous


@pytest.mark.parametrize("logic", ["easy", "medium", "hard", "evil"])
@pytest.mark.parametrize("size", [*LEVELS.values(), Size(25, 30, 130)], ids=str)
def test_a_board_has_its_grade_from_any_first_cell(size, logic):
    for seed, first in enumerate(
        [(0, 0), (size.rows - 1, 4), (4, 5)][: 3 if size.area < 100 else 2 if size.area < 300 else 1]
    ):
        game = minewise.new_game(size.rows, size.cols, size.mines, logic=logic, seed=seed)
        game.reveal(first)
        assert game.position.number(first) == 0
        needed = techniques_needed(game)
        used, hard = (
            {name for name, _ in needed},
            [when for name, when in needed if name == "several-numbers"],
        )
        if logic in ("easy", "medium"):
            assert used - {"one-number"} == ({"two-numbers"} if logic == "medium" else set())
        else:
            assert len(hard) >= (1 if logic == "hard" else 2 if size.area < 256 else 3)
            assert ("guess" in used, hard[0] <= 0.75) == (False, True)


def test_the_grader_agrees_with_the_sets_on_any_board():
    rng, seen = Random(1), Counter()
    for _ in range(120):
        size = Size(rng.randint(3, 8), rng.randint(4, 8), rng.randint(2, 8))
        game = minewise.Game.on(deal_layout(size, Deal.OPENING, (0, 0), rng))
        game.reveal((0, 0))
        needed, called = Counter(name for name, _ in techniques_needed(game)), called_for(game.layout, (0, 0))
        assert {*needed} - {"one-number"} == {*called} - {"one-number"}
        assert needed["several-numbers"] == called["several-numbers"]
        seen += needed
    assert len(seen) == 5


def test_graded_boards_are_no_more_clumped_than_plain_ones():
    def touching(deal):
        rng, size = Random(1), LEVELS["intermediate"]
        layouts = [set(size.grid.cells(deal_layout(size, deal, (8, 8), rng).mines)) for _ in range(12)]
        return sum(len(mines.intersection(size.grid.neighbours(cell))) for mines in layouts for cell in mines)

    assert max(map(touching, [Deal.EASY, Deal.HARD, Deal.EVIL])) < 1.15 * touching(Deal.OPENING)


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr("minewise.dealing.graded._BUDGET", 20_000_000)
    monkeypatch.setattr("minewise.dealing.no_guess._BUDGET", 20_000_000)


@pytest.mark.parametrize(
    ("size", "deal"), [("2 3 1", "opening"), ("4 4 1", "no-guess-easy"), ("9 9 80", "safe")]
)
def test_a_game_steps_down_from_a_grade_that_cannot_be_had_and_generate_fails(run, small_budget, size, deal):
    done = run("classic", *size.split(), "--logic", "evil", typed="0 0\n")
    assert f"so this is the {deal.replace('no-guess-easy', 'easy logic')} deal" in done.err
    assert ("may have to guess" in done.err) == (deal != "no-guess-easy")
    assert run("history", "--json").json[0]["deal"] == deal
    assert run("generate", *size.split(), "--logic", "evil").status == 2


def test_grades_are_kept_apart_and_a_review_says_what_the_board_called_for(run):
    [board] = run("generate", "--logic", "hard", "--seed", 1, "--format", "json").json
    safe = [(row, col) for row in range(9) for col in range(9) if [row, col] not in board["mines"]]
    typed = "".join(f"{row} {col}\n" for row, col in [(4, 4), *safe])
    run("classic", "--seed", 1, "--deal", "no-guess", typed="4 4\n0 0\n")
    run("classic", "--logic", "hard", "--seed", 1, typed=typed)
    newest = run("history", "--json").json[0]
    assert (newest["deal"], newest["code"]) == ("no-guess-hard", board["code"])
    assert run("stats", "--json").json[-1]["deal"] == "no-guess-hard"
    assert "Board needs chain" in " ".join(run("review").out.split())


def test_each_grade_has_a_daily_board_and_a_first_try_of_its_own(run):
    for logic in ([], ["--logic", "medium"], ["--logic", "hard"], ["--logic", "hard"]):
        out = run("text", "--daily", "--controls", "letters", *logic).out
    assert "daily hard logic deal" in out
    assert ["known" in entry["marks"] for entry in run("history", "--json").json] == [
        True,
        False,
        False,
        False,
    ]


def test_the_bot_never_guesses_on_a_graded_board(run):
    [score] = run("bot", "--logic", "hard", "--games", 3, "--jobs", 1, "--seed", 1, "--json").json
    assert (score["wins"], score["guesses"]) == (3, 0)


@pytest.mark.parametrize("other", ["--deal safe", "--board 3x3:200"])
def test_logic_refuses_any_other_deal(run, other):
    assert "cannot be combined" in run("classic", "--logic", "hard", *other.split()).err


@pytest.mark.parametrize("options", [{"logic": "hard", "deal": "safe"}, {"logic": "cruel"}, {"logic": []}])
def test_so_does_new_game(options):
    with pytest.raises(minewise.MinewiseError):
        minewise.new_game(**options)


@synchronous
async def test_the_dialog_remembers_the_grade_and_the_header_names_it(home):
    async with playing(Setup(LEVELS["beginner"], Deal.SAFE)) as player:
        await player.type("n down down right down left left enter")
        assert "Beginner · hard" in player.words
        await player.type("n")
        choices = player.app.screen.query("Choice")
        assert [each.active for each in choices] == ["beginner", "no-guess", "hard", "luck"]
        await player.type("down down right")
        assert [each.active for each in choices] == ["beginner", "opening", "any", "luck"]
    stored = json.loads((home / SETTINGS_NAME).read_text())
    assert (stored["deal"], stored["logic"]) == ("no-guess", "hard")

"""A mistake's puzzle asks for what was missed."""

import re
from random import Random

import pytest

from minewise import analyse
from minewise.dealing.deals import Deal, deal_layout
from minewise.presentation.labels import cell_name
from minewise.progress.judging import Reviewer
from minewise.rules.game import Game
from minewise.rules.moves import Action
from minewise.rules.size import Size
from minewise.store.records import FrontEnd, Interface, Record
from minewise.store.store import Store
from minewise.training.mistakes import from_game
from minewise.training.practice import Round
from tests.helpers.boards import code
from tests.helpers.pilot import playing, synchronous
from tests.helpers.stores import sql

HIDDEN_1_2_1 = "9x9:4,3,m60d736fbe9793eb874580"
DRILL = "practice", "--game", 1, "--seed", 1


def reviewer_of(game):
    return Reviewer(Record(game, Interface(FrontEnd.CLASSIC), Deal.NO_GUESS), None)


@pytest.fixture
def drill(run):
    run("text", "--controls", "letters", "--board", HIDDEN_1_2_1, typed="e2f f2 g4f g5\n")
    [drill] = run(*DRILL, "--json").json
    return drill


def test_it_has_the_reviews_pattern_and_only_what_that_decides_answers_it(run, drill):
    assert drill["pattern"] == run("review", "--json").json[0]["moves"][-1]["pattern"] == "reduced"
    assert [answer["action"] for answer in drill["answers"]] == ["reveal", "flag"] * 2 + ["reveal"]
    for action, cell in (answer.values() for answer in drill["answers"]):
        assert cell in drill["focus"]
        assert "1 of 1 solved" in run(*DRILL, typed=f"{cell_name(cell)}{'f' * (action == 'flag')}\n").out


def test_a_true_move_elsewhere_costs_nothing(run, home, drill):
    answers = [answer["cell"] for answer in drill["answers"]]
    easy = next(cell for cell in drill["safe"] if cell not in drill["focus"])
    out = run(*DRILL, typed=f"{cell_name(easy)}\n{cell_name(answers[0])}\n").out
    assert ("True, but look here" in out, sql(home, "SELECT solved, hinted FROM drills")) == (True, [(1, 0)])


def test_flags_cannot_be_tried_one_after_another(run, drill):
    safe, mine = (cell_name(answer["cell"]) for answer in drill["answers"][:2])
    out = run(*DRILL, typed=f"{safe}f\n{mine}f\n").out
    assert (f"No: {safe} is not a mine." in out, "0 of 1 solved" in out) == (True, True)


def test_mistakes_do_not_move_the_rating(run, drill):
    for typed in ("hint\nhint\n", f"{cell_name(drill['answers'][0]['cell'])}\n"):
        assert "rating" not in run(*DRILL, typed=typed).out
    assert "Puzzle rating" not in run("stats").out


def test_one_place_makes_one_puzzle_however_many_moves_missed_it(run):
    board = code("*..........* .*.*....*.*. ............ ............", (3, 0))
    run("text", "--controls", "letters", "--board", board, typed="b1\nc1\nj1\ni1\nb2\n")
    moves = run("review", "--json").json[0]["moves"]
    assert sum(move["verdict"] in ("needless-guess", "blunder") for move in moves) >= 4
    assert len(run("practice", "--mistakes", "--json").json) == len(run(*DRILL, "--json").json) == 2


def test_the_wrong_flag_that_led_to_the_loss_is_a_moment(run, drill):
    assert re.search(r"flag G4, at [\d.]+ s: the wrong flag\nThe flag at G4 was wrong", run("review").out)


@pytest.mark.parametrize("seed", range(12))
def test_any_mistakes_answers_are_true_and_none_is_easier_than_what_was_missed(seed):
    rng = Random(seed)
    game = Game.on(deal_layout(Size(8, 11, 18), Deal.NO_GUESS, (4, 4), rng))
    game.reveal((4, 4))
    for _ in range(rng.randrange(15)):
        game.reveal(rng.choice(analyse(game.position).safe or [(4, 4)]))
    game.reveal(rng.choice(analyse(game.position).mines))
    reviewer = reviewer_of(game)
    [puzzle] = from_game(reviewer, rng)
    analysis = analyse(puzzle.start().position)
    assert puzzle.pattern is reviewer.fatal_move.pattern
    for cell, action in puzzle.answers().items():
        assert (analysis.chance(cell), cell in puzzle.focus) == (action is Action.FLAG, True)
        [drill] = Round([puzzle], Store(None), cell_name)
        drill.play(action, cell)
        assert drill.is_right


@synchronous
async def test_on_the_screen_the_rest_is_dimmed_and_a_miss_leaves_a_cross():
    async with playing(HIDDEN_1_2_1) as player:
        for cell, button in (((1, 4), 3), ((1, 5), 1), ((3, 6), 3), ((4, 6), 1)):
            await player.click(cell, button)
        assert "G5 had to be a mine: the numbers beside it show that" in player.words
        await player.press("v x")
        puzzle = player.view.exercise.puzzle
        faces = [face for row in range(9) for face in player.view.picture().faces(row, range(9))]
        assert sum(not face.is_dim for face in faces) == len(puzzle.focus) < 20
        mine = next(cell for cell, action in puzzle.answers().items() if action is Action.FLAG)
        await player.click(mine)
        assert (player.view.picture().marks, "It comes back today" in player.words) == ({mine: False}, True)
        await player.press("i")
        assert player.view.walkthrough.step == 0

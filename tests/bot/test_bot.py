import os
import signal
import subprocess
import time

import pytest

import minewise
from minewise.bot.play import Result, first_cell, numbered_layout, play
from minewise.bot.score import Score
from minewise.dealing.deals import Deal
from minewise.rules.size import LEVELS, Size
from tests.helpers.boards import MINEWISE, code, layout


def test_the_first_cell_suits_the_deal():
    assert first_cell(LEVELS["expert"], Deal.SAFE) == (0, 0)
    assert first_cell(LEVELS["expert"], Deal.OPENING) == (3, 3)
    assert first_cell(Size(9, 9, 76), Deal.OPENING) == (0, 0)


def test_the_bot_plays_as_best_move_does():
    for number in range(25):
        dealt = numbered_layout(Size(8, 8, 13), Deal.SAFE, 1, number)
        game = minewise.Game.on(dealt)
        game.reveal((0, 0))
        while game.status == "playing":
            game.reveal(minewise.best_move(game.position))
        assert play(dealt, (0, 0)).won == (game.status == "won")


def test_it_wins_every_no_guess_board_without_a_guess(run):
    [score] = run("bot", "--level", "expert", "--deal", "no-guess", "--games", 40, "--jobs", 1, "--json").json
    assert (score["games"], score["wins"], score["guesses"]) == (40, 40, 0)


def test_a_seed_gives_the_same_result_for_any_number_of_jobs():
    def report(jobs):
        command = [*MINEWISE, "bot", "8", "8", "8", "--games", "100", "--seed", "5", "--jobs", jobs]
        lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
        return lines[1], lines[2].split()[0]

    assert report("1") == report("3")


def test_the_interval_is_wilsons():
    score = Score()
    for won in [True] * 41 + [False] * 59:
        score.add(Result(won, 0), 0)
    assert score.interval == pytest.approx((0.3187, 0.5080), abs=1e-4)


def test_its_games_stay_out_of_the_history(run, home):
    assert "95% interval" in run("bot", "--games", 3, "--jobs", 1).out
    assert not home.exists()


def test_watching_gives_the_reason_for_each_guess(run):
    out = " ".join(run("bot", "--watch", "--board", code(".* .. ..", (2, 0))).out.split())
    assert "1. A3 is the first cell." in out
    assert "is a guess (50% risk). It is a 50/50" in out


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_ctrl_c_reports_what_was_played_and_leaves_no_worker():
    command = [*MINEWISE, "bot", "--games", "100000000", "--jobs", "2"]
    pipes = dict.fromkeys(["stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, start_new_session=True, **pipes) as process:
        assert "games" in process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=30)
    assert process.returncode == 130
    assert "Won " in out
    assert "Traceback" not in err
    with pytest.raises(ProcessLookupError):
        for _ in range(200):  # Where Python uses a fork server, that ends just after its parent.
            os.killpg(process.pid, 0)
            time.sleep(0.05)


def test_every_guess_after_the_first_cell_is_counted():
    assert play(layout("..* ... ..."), (2, 0)) == Result(won=True, guesses=0)
    assert sorted(play(layout(drawing), (2, 0)) for drawing in ("*. .. ..", ".* .. ..")) == [
        Result(won=False, guesses=1),
        Result(won=True, guesses=1),
    ]


def test_the_report_adds_up_the_games_of_its_seed(run):
    results = [play(numbered_layout(Size(5, 5, 5), Deal.SAFE, 3, number), (0, 0)) for number in range(15)]
    wins, guesses = sum(it.won for it in results), sum(it.guesses for it in results)
    out = run("bot", 5, 5, 5, "--games", 15, "--seed", 3, "--jobs", 1).out
    assert f"Won {wins} of 15 games: {wins / 15:.1%}" in out
    assert f"\n{guesses / 15:.2f} guesses" in out


def test_another_seed_gives_other_boards():
    assert len({numbered_layout(LEVELS["beginner"], Deal.SAFE, seed, 0) for seed in (1, 2, -1)}) == 3


def test_a_given_board_is_played_once(run):
    assert "Won 1 of 1 game:" in run("bot", "--board", code("..* ... ...", (2, 0)), "--jobs", 1).out

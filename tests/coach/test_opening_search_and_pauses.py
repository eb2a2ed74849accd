"""A review that a strong player finds fair."""

import pytest

from benchmarks.writers import Tape, evf
from minewise.coach.reviewing.opening import end_of_search
from minewise.formats.replays.detect import read_replay
from minewise.rules.replay import Replay
from tests.helpers.tapes import events

# From A5 the bottom left opens. Then A2, C2 and E2 are provably safe, and nothing is on the right.
BOARD = ".....*......*... .*.*.*.....*..*. .....*.*........ .....*.....*.... .....*..*.....*."
OPEN = "4,0 L "


@pytest.fixture
def review(run, tmp_path):
    """Import a game, and give its review in one line."""

    def review(script, mode=0, board=BOARD):
        (path := tmp_path / "a.evf").write_bytes(evf(Tape(board, events(script), mode=mode)))
        run("import", path)
        return " ".join(run("review", path).out.split())

    return review


def replay_of(script):
    return read_replay(evf(Tape(BOARD, events(script))))


@pytest.mark.parametrize(
    ("script", "steps"),
    [
        ("0,15 L 9000 2,12 L 4,0 L 1,0 L", 3),  # However slowly, until an opening shows.
        ("0,0 R 0,15 L 2,12 L 1,1 R 3,15 L", 3),  # A flag ends it, but not one from before the start.
        (OPEN + "150 0,15 L 300 3,15 L 2100 2,9 L", 3),  # Clicks that were on their way.
        (OPEN + "150 1,0 L 300 0,15 L", 1),  # A click beside a number has read it.
        (OPEN + "0,15 L", 1),  # No hand was in flight.
    ],
)
def test_where_the_search_for_an_opening_ends(script, steps):
    assert end_of_search(replay_of(script).replay) == steps


def test_after_a_small_opening_the_search_goes_on_unless_a_code_had_opened_it():
    drawing = "..*" + "." * 47 + " ..*" + "." * 47
    replay = read_replay(evf(Tape(drawing, events("0,0 L 1,3 L")))).replay
    given = Replay.of(replay.end, replay.clicks[1:])
    assert (end_of_search(replay), end_of_search(given)) == (2, 1)


def test_a_board_with_no_opening_is_not_all_search():
    script = " ".join(f"0,{col} L" for col in range(14))
    assert end_of_search(read_replay(evf(Tape("." * 15 + " " + "*" * 15, events(script)))).replay) == 10


def test_the_search_is_told_as_one_thing_and_is_no_mistake(run, review):
    told = review(OPEN + "150 0,15 L 300 3,15 L 450 4,8 L")
    assert "Lost in the search for an opening: I5 was a mine" in told
    assert "Tries for an opening 4" in told
    assert "Move" not in told and "drill" not in told
    assert {move["verdict"] for move in run("review", "--json").json[0]["moves"][1:]} == {"needless-guess"}
    [stats] = run("stats", "--json").json
    assert (stats["lost_to"], stats["missed"]) == ({"opening": 1}, {})
    assert run("practice", "--mistakes", "--json").json == []


def test_on_a_no_guess_board_there_is_no_search(run, review):
    assert "search" not in review(OPEN + "150 0,15 L 300 4,8 L", mode=5)
    assert run("stats", "--json").json[0]["lost_to"] == {"needless-guess": 1}


def test_a_safe_cell_right_there_is_told_from_one_across_the_board(review):
    far, near = review(OPEN + "3000 0,9 L"), review(OPEN + "3000 0,8 L")
    assert (
        "it was far from any safe cell" in far
        and "did not need one. Some way off, E2 had to be safe" in far
        and "needless" not in far
    )
    assert "it was needless" in near and "did not need one. E2 had to be safe" in near


def test_the_puzzles_put_near_mistakes_first(run, review):
    review(OPEN + "3000 0,15 L")
    review(OPEN + "3000 1,1 L", board=BOARD[:-1] + "*")  # On the same board, it would be the same place.
    review(OPEN + "4000 0,15 L")
    assert [drill["game"] for drill in run("practice", "--mistakes", "--json").json] == [2, 3]


def test_luck_is_the_chance_of_surviving_every_risky_move(run, review):
    review(OPEN + "3000 0,15 L 3100 1,0 L 3200 3,15 L")
    [found] = run("review", 1, "--json").json
    _, first, proved, second = (move["chance"] for move in found["moves"])
    assert (proved, found["luck"]) == (0, pytest.approx((1 - first) * (1 - second)))
    assert 0 < found["luck"] < 1


PAUSING = (
    OPEN
    + "4000 1,2 L 4100 1,0 L 4200 1,1 R 6200 1,3 R 6300 1,4 L 7300 0,0 L 7400 0,1 L 7900 0,2 L 8000 0,3 L"
)


def test_the_three_longest_pauses_are_shown_with_what_there_was_to_see(review):
    told = review(PAUSING).split(" Move ")[1:]
    labels = ["4.00 s on a 1-1 C2", "2.00 s on one number D2", "1.00 s on one number A1"]
    assert [each.split(": ")[1].split(" was ")[0] for each in told] == labels
    assert "C2 was safe, by a 1-1 pattern. A B C" in told[0] and "1. The 1 at A3" in told[0]
    assert "D2 was a mine" in told[1] and "1. " not in told[2]

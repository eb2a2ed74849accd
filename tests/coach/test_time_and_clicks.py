"""Where a game's time and clicks went, and how a review sums it all up."""

from random import Random

import pytest

from benchmarks.writers import Tape, evf
from minewise import Game, analyse
from minewise.coach.highlights import Role
from minewise.coach.reviewing.clicks import Use, clicks_by_use
from minewise.coach.reviewing.move_patterns import proof_for_player
from minewise.coach.reviewing.timing import LONGEST_GAP, Timing
from minewise.coach.reviewing.verdicts import review
from minewise.dealing.deals import Deal, deal_layout
from minewise.formats.replays.detect import read_replay
from minewise.presentation.reviews import Review
from minewise.progress.judging import Reviewer
from minewise.rules.moves import Action, Move
from minewise.rules.replay import Replay
from minewise.rules.size import Size
from minewise.store.replays import record_of
from tests.helpers.boards import code, layout
from tests.helpers.tapes import events

# From A4 the two bottom rows open. Above them is a wall of 1s and 2s.
WALL = "............ .*.*..*..*.* ............ ............"


def reviewed(script, drawing=WALL):
    return Review(Reviewer(record_of(read_replay(evf(Tape(drawing, events(script)))), 0), None))


# A move every 0.2 s, but for 3 s on C2, 2 s before a far cell, and 16 s before A1, which was left behind.
WIN = (
    "3,0 L 3000 1,2 L 3200 1,0 L 3400 0,1 L 3600 0,2 L 3800 0,3 L 4000 1,4 L 4200 0,4 L 4400 1,5 L "
    "6400 1,10 L 6600 0,11 L 6800 0,10 L 7000 0,9 L 7200 1,8 L 7400 0,8 L 7600 1,7 L 7800 0,7 L 8000 0,6 L "
    "8200 0,5 L 24200 0,0 L"
)


def test_each_gap_beyond_the_usual_has_one_cause():
    told = reviewed(WIN)
    assert told.record.status == "won"
    assert told.time == {"clicking": 3.8, "thinking": 2.8, "moving": 1.8, "hunting": 15.8, "guessing": 0}
    assert [(moment.seconds, moment.label) for moment in told.moments] == [
        (3, "3.00 s on a 1-1"),
        (24.2, "16.00 s hunting a cell"),
    ]
    assert (
        told.at(told.moments[-1].step).page.text
        == "You were hunting for a cell left behind: A1, 5 cells from F1."
    )


@pytest.mark.parametrize(("ms", "moments"), [(900, 0), (1000, 1)])
def test_a_short_pause_over_one_number_is_no_moment(ms, moments):
    assert len(reviewed(f"3,0 L 100 1,2 L 200 1,0 L 300 1,4 L {300 + ms} 0,3 L").moments) == moments


@pytest.mark.parametrize(("col", "cause"), [(4, "thinking"), (5, "moving")])
def test_far_is_five_cells_or_more(col, cause):
    time = reviewed(f"3,0 L 300 1,2 L 600 1,0 L 2600 1,{col} L").time
    assert time[cause] == 1.7


def test_the_time_before_a_risk_is_guessing_and_is_told_with_that_move():
    told = reviewed("3,0 L 300 1,2 L 600 1,0 L 4600 0,9 L", "...........*" + WALL[12:])
    [moment] = told.moments
    assert (told.time["guessing"], moment.kind, moment.label[:14]) == (3.7, "mistake", "needless guess")
    assert told.at(moment.step).page.text.startswith("A pause of 4.00 s. J1 was a guess")


def test_the_json_has_the_time_the_patterns_and_the_boards_shape(run, tmp_path):
    (path := tmp_path / "a.evf").write_bytes(evf(Tape(WALL, events(WIN))))
    run("import", path)
    [found], [stats] = run("review", 1, "--json").json, run("stats", "--json").json
    assert sum(found["time"].values()) == pytest.approx(found["seconds"]) == 24.2
    assert (found["openings"], found["islands"], "click_path" in found) == (1, 1, False)
    patterns = [move["pattern"] for move in found["moves"]]
    assert patterns[:2] == [None, "1-1"]
    assert stats["patterns"]["1-1"] == {"met": patterns.count("1-1"), "missed": 0, "thinking_seconds": 2.8}


def test_a_game_that_was_left_has_its_last_seconds_too():
    reviewer = Reviewer(record_of(read_replay(evf(Tape(WALL, events("3,0 L 300 1,2 L 600 1,0 L")))), 0), None)
    reviewer.record.seconds = 10.0
    told = Review(reviewer)
    assert (told.title, told.result, told.time["thinking"]) == ("How it went", "Left at 10.00 s", 9.1)
    assert sum(told.time.values()) == pytest.approx(10)


def test_thinking_before_a_flag_is_charged_to_its_mine_and_the_chord_is_then_one_number():
    told = reviewed("3,0 L 1000 1,3 R 1300 2,3 M 1600 0,9 R")
    assert [judged.pattern for judged in told.judgements] == [None, "1-2-1", "one-number", None]


def test_a_moves_pattern_is_nearly_always_what_the_whole_board_gives():
    rng, pairs = Random(2), []
    for _ in range(6):
        game = Game.on(deal_layout(Size(9, 14, 27), Deal.NO_GUESS, (4, 4), rng))
        game.reveal((4, 4))
        whole = [None]
        while not game.is_over:
            analysis = analyse(game.position)
            cell = rng.choice(analysis.safe + game.grid.cells(analysis.proved_mines & ~game.flags)[:1])
            whole.append(proof_for_player(analysis, game.grid.only(cell), cell).pattern)
            game.make(Move(Action.REVEAL if cell in analysis.safe else Action.FLAG, cell))
        pairs += zip(whole, [judged.pattern for judged in review(Replay.of(game))], strict=True)
    assert len({whole for whole, near in pairs if whole == near}) >= 8
    assert sum(whole == near for whole, near in pairs) > 0.95 * len(pairs)


def test_without_flags_the_clicks_are_the_3bv_and_those_that_were_not_needed():
    told = reviewed("0,1 L 0,1 L 1,1 L 2,4 L 1,0 L", "*.... ..... *....")
    assert told.clicks == {Use.REVEAL: 2, Use.EDGE: 2, Use.NOTHING: 1}
    assert {("Fewest reveals, 3BV", "2"), ("Clicks over 3BV", "3")} <= set(told.figures)
    assert not any("ZiNi" in label for label, _ in told.figures)


def test_flags_and_chords_are_told_apart_by_what_they_saved():
    used, undone, wrong = "1,1 R 2,1 M ", "1,3 R 1,3 R ", "1,4 R 2,3 M"
    script = "3,0 L " + used + undone + "1,9 R 1,2 M 1,0 M 1,11 R 2,11 M " + wrong
    assert reviewed(script).clicks == {
        Use.REVEAL: 1,
        Use.CHORD: 2,
        Use.FLAG: 3,
        Use.IDLE_CHORD: 1,
        Use.IDLE_FLAG: 3,
        Use.NOTHING: 1,
        Use.FATAL: 1,
    }


def test_a_cell_that_a_code_opened_took_no_click():
    replay = reviewed("3,0 L 500 1,2 L").replay
    assert clicks_by_use(Replay.of(replay.end, replay.clicks[1:])) == {Use.REVEAL: 1}
    assert clicks_by_use(Replay.of(replay.end)) == {}


@pytest.mark.parametrize(
    ("script", "title", "cell", "role", "words"),
    [
        ("3,0 L 3000 1,3 L", "Why you lost", (1, 3), Role.MINE, "D2 had to be a mine"),
        ("3,0 L 3000 1,0 R 4000 2,0 M", "Why you lost", (1, 0), Role.SAFE, "the flag at A2"),
    ],
)
def test_the_reason_proves_the_cell_that_it_names(script, title, cell, role, words):
    told = reviewed(script)
    step, reason = told.reason
    proof = reason.explanation.proof
    assert (told.title, proof.cell, proof.position) == (
        title,
        cell or proof.cell,
        told.replay.position_before(step),
    )
    assert words in reason.page.text and reason.page.sketch[proof.cell].role is role
    assert (told.name(proof.cell), reason.page.sketch[proof.cell]) in reason.page.words


def test_a_win_with_hints_does_not_say_logic_alone(run):
    out = run(
        "text", "--controls", "letters", "--board", code("*... .... ....", (0, 1)), typed="hint\nd3\n"
    ).out
    assert "You had help from hints." in out and "Logic alone" not in out + run("review").out


def test_a_typed_review_goes_from_the_reason_to_the_figures_on_cut_outs(run, tmp_path):
    (path := tmp_path / "a.evf").write_bytes(
        evf(Tape(WALL, events("3,0 L 70000 1,2 L 70200 1,0 L 70400 1,4 L 72150 1,3 L")))
    )
    run("import", path)
    out, by_ear = run("review", 1).out, run("review", 1, "--quiet").out
    order = [
        "Why you lost",
        "Work on this",
        "practice --game 1",
        "Moments",
        "Where the time went",
        "Where the clicks went",
        "Figures",
    ]
    assert sorted(order, key=out.index) == order and "Lost at 72.15 s" in out
    assert "   A B C D E" in out and " J K" not in out
    assert by_ear.startswith("D2 had to be a mine") and "Lost at 72.15 seconds" in by_ear
    assert not any(drawn in by_ear for drawn in ("#", "--\n", "  ", " s."))


def test_the_fewest_clicks_are_listed_and_clear_the_board(run, tmp_path):
    (path := tmp_path / "a.evf").write_bytes(evf(Tape(WALL, events(WIN))))
    [found], game = run("review", path, "--clicks", "--json").json, Game.on(layout(WALL))
    assert all(getattr(game, click["action"])(click["cell"]) for click in found["click_path"])
    assert (game.status, len(game.moves)) == ("won", found["fewest_clicks"])
    assert f"The fewest clicks found: {len(game.moves)}\n" in run("review", path, "--clicks").out


def test_in_sums_a_break_counts_for_ten_seconds_whether_or_not_a_move_follows_it():
    moves = [Move(Action.REVEAL, cell, at) for cell, at in [((3, 0), 0), ((1, 2), 1), ((1, 0), 601)]]
    replay = Replay.on(layout(WALL), moves)
    spent = Timing(replay, 1800, LONGEST_GAP).by_cause(list(review(replay)))
    assert sum(spent.values()) == pytest.approx(1 + 10 + 10)

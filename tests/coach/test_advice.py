"""One piece of advice on a game, slips, and the figures of a guess."""

import pytest

from benchmarks.writers import Tape, evf
from tests.helpers.boards import code
from tests.helpers.pilot import playing, synchronous
from tests.helpers.tapes import events

CORNER = "...... .*.... ...... ...... *....*"
WALL = "............ .*.*..*..*.* ............ ............"


@pytest.fixture
def replay(run, tmp_path):
    def replay(board, script):
        (path := tmp_path / "game.evf").write_bytes(evf(Tape(board, events(script))))
        run("import", path)
        return path

    return replay


def review(run, *which):
    return run("review", *which, "--json").json[0]


@pytest.mark.parametrize(
    ("ms", "excuse", "kind", "puzzles"), [(400, "slip", "slips", 0), (900, None, "one-number", 1)]
)
def test_a_quick_click_beside_a_plainly_safe_cell_is_a_slip_and_no_missed_pattern(
    run, replay, ms, excuse, kind, puzzles
):
    found = review(run, replay(CORNER, f"2,3 L {ms} 1,1 L"))
    assert (found["moves"][-1]["excuse"], found["advice"]["kind"], found["advice"]["moves"]) == (
        excuse,
        kind,
        [1],
    )
    [stats] = run("stats", "--json").json
    assert (stats["slips"], stats["lost_to"]) == (1 - puzzles, {"blunder": 1})
    assert ("a slip 1 100%" in " ".join(run("stats").out.split())) == bool(excuse)
    assert stats["patterns"]["one-number"]["missed"] == sum(stats["missed"].values()) == puzzles
    assert len(run("practice", "--mistakes", "--json").json) == puzzles


def test_a_quick_chord_on_an_unproved_flag_is_a_guess_and_no_slip(run, replay):
    last = review(run, replay("...*. ..... .*..*", "0,0 L 2000 2,1 R 2300 1,1 M"))["moves"][-1]
    assert (last["action"], last["verdict"], last["excuse"]) == ("chord", "needless-guess", None)


def test_a_typed_game_has_no_slips(run):
    run("text", "--controls", "letters", "--board", code(CORNER), typed="d3 b2\n")
    assert review(run)["moves"][-1]["excuse"] is None


def the_rest(cells, ms):
    """Reveals these and then the wall's top row, one every 400 ms from then on."""
    cells = [*cells.split(), *(f"0,{col}" for col in range(12))]
    return "".join(f" {ms + 400 * at} {cell} L" for at, cell in enumerate(cells, 1))


def wall_game(think, chord_gap=None):
    """After the opening, every move takes 0.4 s but the first, which needs a 1-1."""
    script, ms = f"3,0 L {think} 1,2 L", think
    return script + the_rest("1,0 1,4 1,5 1,7 1,8 1,10", ms)


def test_a_win_is_advised_on_the_pattern_that_took_longest_or_on_nothing(run, replay):
    slow = review(run, path := replay(WALL, wall_game(3400)))
    assert (slow["status"], slow["advice"]["kind"], slow["advice"]["moves"]) == ("won", "1-1", [1])
    out = " ".join(run("review", path).out.split())
    assert ("a 1-1 pattern once, and lost 3.0 seconds" in out, "practice --pattern 1-1" in out) == (
        True,
        True,
    )
    path = replay(WALL, wall_game(400))
    assert review(run, path)["advice"] is None
    assert "Nothing stands out" in run("review", path).out


def chorded(gap):
    """Each of three mines is flagged only to chord one cell open, `gap` ms after its flag."""
    script, ms = "3,0 L 400 1,2 L", 400
    for flag, chord in (("1,1", "2,0"), ("1,3", "2,3"), ("1,6", "2,5")):
        script += f" {ms + 400} {flag} R {(ms := ms + 400 + gap)} {chord} M"
    return script + the_rest("1,7 1,8 1,10", ms)


def test_wasted_clicks_are_weighed_by_their_seconds_and_shown_in_their_place(run, replay):
    advice = review(run, path := replay(WALL, chorded(400)))["advice"]
    assert (advice["kind"], sorted(advice["moves"]), "lost 1.2 s" in advice["text"]) == (
        "clicks",
        [3, 5, 7],
        True,
    )
    said = "The flag at B2 and the chord on A3 took two clicks, and one on A2 would have done."
    assert said in " ".join(run("review", path).out.split())
    assert review(run, replay(WALL, chorded(20)))["advice"] is None


def test_work_on_this_never_rests_on_one_loss(run, replay):
    for think in range(400, 405):
        replay(WALL, wall_game(think).replace(" 0,11 L", f" {20_000 + 100 * think} 0,11 L"))
    replay(WALL, "3,0 L 900 1,1 L")
    assert "Nothing stands out" in run("stats").out
    replay(WALL, "3,0 L 1900 1,1 L")
    assert " 2 losses" in run("stats").out


@pytest.mark.parametrize(
    ("board", "said"),
    [
        (".*... ..... ..*.* ....*", "B1 had a risk of 33%, and E1 only 19%. A fair guess is within 5 points"),
        (".*... ...** ..*.* ....*", "B1 had a risk of 33%, and C1 only 31%. That is within 5 points"),
    ],
)
def test_a_guess_that_was_not_the_safest_is_told_beside_the_safest_by_their_risks(run, board, said):
    typed = "a1\na2f\na2f\nb1\n"  # A flag ends the search for an opening.
    assert said in " ".join(
        run("text", "--controls", "letters", "--board", code(board), typed=typed).out.split()
    )


@synchronous
async def test_a_review_opens_on_its_advice_and_goes_through_its_examples(replay):
    replay(WALL, chorded(400))
    async with playing(code(CORNER), size=(120, 36)) as player:
        await player.press("4 enter")
        assert (
            "Work on this" in player.words,
            "Example 1 of 3, wasted clicks: The flag at" in player.words,
        ) == (True, True)
        first = player.view.step
        await player.press("e")
        assert ("Example 2 of 3" in player.words, player.view.step != first) == (True, True)
        await player.press("y")
        await player.click((1, 9))
        assert "Why J2 is a mine" in player.words

import asyncio
import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import date, timedelta
from random import Random
from threading import Event

import pytest

from minewise import analyse, hint
from minewise.coach.proving.patterns import Pattern
from minewise.coach.proving.proofs import easiest_proof
from minewise.dealing.deals import Deal, deal_layout
from minewise.presentation.labels import cell_name
from minewise.progress.judging import Reviewer
from minewise.rules.game import Game
from minewise.rules.moves import Action
from minewise.rules.size import LEVELS, Size
from minewise.session.setup import Setup
from minewise.solver.techniques import Technique
from minewise.store.files import STORE_NAME
from minewise.store.records import Answer, FrontEnd, Interface, Record
from minewise.store.store import Store
from minewise.training.boards import turns_of
from minewise.training.mistakes import from_game, next_days
from minewise.training.practice import Round
from minewise.training.puzzles import (
    SIZE,
    daily_puzzle,
    fresh_puzzle,
    puzzles_in_a_game,
    reserve,
)
from minewise.training.today import daily_date
from tests.helpers.boards import CASES, code, position
from tests.helpers.pilot import playing, synchronous
from tests.helpers.stores import fill, sql

WALL = code(".*... .*.*. ..... .....", (3, 0))
ANSWER = "at, day, technique, solved, seconds"


def seen_in(drill):
    return position(" ".join(drill["cells"]), drill["mines"])


def right_answers(drills):
    return "".join(
        f"{cell_name(it['cell'])}{'f' * (it['action'] == 'flag')}\n"
        for it in (d["answers"][-1] for d in drills)
    )


@pytest.mark.parametrize("pattern", Pattern)
def test_a_puzzles_pattern_is_the_easiest_way_to_any_safe_cell_and_its_flags_are_proved(run, pattern):
    drills = run("practice", "--pattern", pattern, "--count", 1, "--seed", 1, "--json").json
    assert len(drills) == 1
    for drill in drills:
        analysis = analyse(seen := seen_in(drill))
        ways = [easiest_proof(analysis, seen.grid.only(cell)).pattern for cell in analysis.safe]
        easiest = min(ways, key=lambda way: (list(Technique).index(way.technique), way.hardness))
        assert (drill["pattern"], hint(seen).pattern, easiest) == (pattern, pattern, pattern)
        assert (drill["technique"], drill["game"]) == (pattern.technique, None)
        assert list(map(tuple, drill["safe"])) == analysis.safe
        assert set(seen.grid.cells(seen.flags)) <= set(analysis.mines)


def test_a_1_2_1_is_no_puzzle_where_an_easier_pattern_finds_a_safe_cell_too():
    rng = Random(1)
    tried = [each for _ in range(100) for each in puzzles_in_a_game([Pattern.ONE_TWO_ONE], SIZE, rng, rng)]
    analyses = [analyse(puzzle.start().position) for puzzle in tried if puzzle]
    ways = {easiest_proof(it, it.position.grid.only(cell)).pattern for it in analyses for cell in it.safe}
    assert min(ways, key=lambda way: way.hardness) == "1-2-1"


def test_the_games_in_reserve_have_their_patterns_which_come_in_every_direction():
    for pattern in Pattern:
        for seed in reserve()[pattern][::59]:
            assert any(puzzles_in_a_game([pattern], SIZE, Random(seed), Random(0)))
    directions = set()
    for seed in reserve()["1-2"][:24]:
        for puzzle in filter(None, puzzles_in_a_game([Pattern.ONE_TWO], SIZE, Random(seed), Random(seed))):
            analysis = analyse(puzzle.start().position)
            one, two = easiest_proof(analysis, analysis.proved_safe).shape.numbers
            directions.add(two.at - one.at)
    assert len(directions) == 4


def test_any_safe_cell_is_right_a_hint_costs_half_and_the_round_ends_with_each_result(run):
    options = "practice", "--technique", "two-numbers", "--count", 5, "--seed", 2
    drills = run(*options, "--json").json
    typed = f"{right_answers(drills[:2])}hint\n{right_answers(drills[2:3])}hint\nhint\nskip\n"
    out = run(*options, typed=typed).out
    assert (out.count("Right."), out.count("Given up."), out.count("half the credit")) == (3, 1, 2)
    rows = re.findall(r"^ \d  (\S+).*?  +([a-z ]+?)(?: +\S+ s  rated (\d+), (\w+ \d+))?$", out, re.MULTILINE)
    assert [row[0] for row in rows] == [drill["pattern"] for drill in drills]
    assert [row[1] for row in rows] == ["solved", "solved", "with a hint", "missed", "skipped"]
    assert [int(row[2]) for row in rows[:4]] == [drill["rating"] for drill in drills[:4]]
    first, second, hinted, missed = (int(row[3].replace("up", "").replace("down ", "-")) for row in rows[:4])
    assert min(first, second) > 0 > hinted > missed
    assert f"3 of 4 solved. Your rating is {1000 + first + second + hinted + missed}," in out
    assert f"practice --pattern {drills[3]['pattern']}" in " ".join(out.split())
    assert run("history", "--json").json == run("stats", "--json").json == []
    assert "cannot be combined" in run("practice", "--daily", "--pattern", "1-2").err


def test_a_lucky_cell_is_not_right_and_its_risk_is_told(run):
    options = "practice", "--technique", "two-numbers", "--count", 1, "--seed", 2, "--quiet"
    seen = seen_in(run(*options, "--json").json[0])
    risky = [cell for cell in seen.grid.cells(seen.covered) if 0.02 < analyse(seen).chance(cell) < 0.9]
    outs = {cell: run(*options, typed=f"{cell_name(cell)}\n").out for cell in risky[:6]}
    for cell, out in outs.items():
        assert f"No: {cell_name(cell)} was a guess, with a risk of {analyse(seen).chance(cell):.0%}" in out
        assert ("Step 1." in out, "0 of 1 solved." in out, "A B C" in out) == (True, True, False)
    assert len(outs) == 6


def make_a_mistake(run):
    run("text", "--controls", "letters", "--board", WALL, typed="d2f\nc2f\nb1\n")


def test_a_mistake_comes_back_turned_and_not_before_it_is_due(run, monkeypatch):
    class Calendar(date):
        days_on = 0

        @classmethod
        def today(cls):
            return date(2027, 1, 1) + timedelta(cls.days_on)

    for module in ("practice", "mistakes"):
        monkeypatch.setattr(f"minewise.training.{module}.date", Calendar)
    make_a_mistake(run)
    options, shapes = ("practice", "--mistakes", "--seed"), set()
    for seed, (day, solve) in enumerate([(0, False), (0, True), (1, True), (4, True)]):
        Calendar.days_on = day - 1
        assert day == 0 or "is due today" in run(*options, seed).out
        Calendar.days_on = day
        [drill] = run(*options, seed, "--json").json
        assert (drill["game"], len(drill["safe"]), "".join(drill["cells"]).count("F")) == (1, 3, 1)
        shapes.add(tuple(drill["cells"]))
        out = run(*options, seed, typed=right_answers([drill]) if solve else "hint\nhint\n").out
        assert f"{solve:d} of 1 solved" in out
    assert (len(shapes) > 1, ("HHHHH", "HHHFH", "11211", "00000") in shapes) == (True, False)


@pytest.mark.parametrize(
    ("tries", "due_on"),
    [
        ("0+", 1),
        ("0+ 1+", 4),
        ("0+ 1+ 5+", 12),
        ("0+ 1+ 4+ 11+", 32),
        ("0+ 1+ 4+ 11+ 32+ 40-", None),
        ("0+ 1+ 4- 4+", 5),
        ("0+ 1+ 2+", 4),
        ("0+ 1+ 4? 5+", 12),
        ("0o 0o", 1),
        ("0o 1+", 4),
        ("0o 9o 20-", None),
    ],
)
def test_the_waits_grow_a_miss_starts_them_again_and_what_1_1_put_away_stays_so(tries, due_on):
    """Each try is a day, then + if solved, ? with a hint, - if missed, or o if solved in 1.1.0."""
    start = date(2027, 1, 1)
    answers = [
        Answer(0, str(start + timedelta(int(day))), "", "m", how != "-", 1, None, 900, how == "?")
        for day, how in re.findall(r"(\d+)(\S)", tries)
    ]
    answers = [
        answer._replace(rating=None) if word.endswith("o") else answer
        for answer, word in zip(answers, tries.split(), strict=True)
    ]
    assert next_days(answers) == {"m": due_on and start.toordinal() + due_on}


def test_with_no_mistakes_it_says_so(run):
    done = run("practice", "--mistakes")
    assert (done.status, "No stored game has a mistake" in done.out) == (0, True)


def test_by_default_it_mixes_due_mistakes_with_puzzles_at_the_players_rating(run, home):
    for drawing in (".*... ..... ..... ....*", ".*... ..... ....* ....."):
        run("classic", "--board", code(drawing), typed="3 0\n0 1\n")
    drills = run("practice", "--count", 4, "--json").json
    assert [drill["game"] for drill in drills] == [2, None, 1, None]
    assert max(drill["rating"] for drill in drills[1::2]) < 1300
    for at in range(12):
        sql(
            home,
            f"INSERT INTO drills ({ANSWER}, rating) VALUES ({at}, '2027-01-01', 'mine-count', 1, 1, 1900)",
        )
    assert run("practice", "--count", 2, "--json").json[1]["rating"] > 1350


def test_the_daily_puzzle_is_the_same_for_everyone_has_one_try_and_gives_a_line_that_spoils_nothing(run):
    assert daily_puzzle(date(2027, 1, 6))[1:3] == ("reduced", 1193)
    [drill] = run("practice", "--daily", "--seed", 1, "--json").json
    out = run("practice", "--daily", typed=right_answers([drill])).out
    [line] = re.findall(r"^minewise daily puzzle [\d-]{10}: solved in \d+\.\d\d s$", out, re.MULTILINE)
    assert run("practice", "--daily").out.splitlines()[1:] == [line]


def test_a_mistake_on_a_large_board_is_cut_down_to_fit_the_screen():
    game = Game.on(deal_layout(Size(60, 70, 800), Deal.NO_GUESS, (30, 30), Random(1)))
    game.reveal((30, 30))
    for _ in range(60):
        game.reveal(analyse(game.position).safe[0])
    game.reveal(analyse(game.position).mines[0])
    [puzzle] = from_game(Reviewer(Record(game, Interface(FrontEnd.CLASSIC), Deal.NO_GUESS), None), Random(1))
    seen = puzzle.start().position
    assert (seen.rows, seen.cols, bool(puzzle.answers())) == (16, 36, True)


def test_answers_of_either_version_are_imported_once_and_a_bad_one_is_passed_over(run, home, tmp_path):
    run("practice", "--pattern", "one-number", "--count", 4, typed="hint\n" * 8)
    other = shutil.move(home, tmp_path / "other")
    sql(other, "UPDATE drills SET seconds = 'x' WHERE at = (SELECT min(at) FROM drills)")
    sql(other, "UPDATE drills SET day = '2027-02-31' WHERE at = (SELECT max(at) FROM drills)")
    old = shutil.copy(CASES / "store-v2.sqlite3", tmp_path)
    run("import", other, other, old)
    with closing(sqlite3.connect(old)) as theirs, closing(sqlite3.connect(home / STORE_NAME)) as ours:
        wanted, rows = (each.execute("SELECT * FROM drills").fetchall() for each in (theirs, ours))
    assert [row[:6] for row in rows if row[7] is None] == wanted != []
    assert [(row[6], row[8]) for row in rows if row[7]] == [("one-number", 1)] * 2


def test_retries_and_replays_come_after_the_real_rows_of_the_statistics(run, home):
    fill(home, 1)
    make_a_mistake(run)
    assert [line.split()[1] for line in run("stats").out.splitlines()[1:3]] == ["no-guess", "fixed"]
    assert "practice --game 2" in run("review").out


@synchronous
async def test_a_review_drills_its_games_mistakes_and_a_retry_does_not_double_them(run):
    async with playing(WALL) as player:
        await player.click((1, 1))
        await player.press("u")
        await player.click((1, 3))
        await player.press("v x")
        assert str(player.view.exercise.label) == "Puzzle 1 of 1, your mistake"
        await player.press("i escape i")
        assert ("Look at" in player.words, player.view.exercise.is_done) == (True, False)
        await player.press("i full_stop")
        assert "Why" in player.words
        await player.press("n")
        assert re.search(r"0 of 1 solved.* missed ", player.words) and "Your rating" not in player.words
        weakest = player.view.pattern
        await player.click_on("cost you most")
        assert player.view.exercise.label.subject == weakest.label
        await player.click(analyse(player.view.position).safe[0])
        assert re.search("✓ Solved Puzzle 1 of 10 Right.*Your rating ▲", player.words)
    assert (len(run("history", "--json").json), len(run("practice", "--mistakes", "--json").json)) == (2, 1)


@synchronous
async def test_today_has_the_mistakes_the_dailies_and_the_run_of_days_and_play_mentions_it_once(
    run, home, monkeypatch
):
    monkeypatch.setattr("minewise.screen.views.play.view._REMINDER_SECONDS", 0.01)
    make_a_mistake(run)
    for days_ago in (1, 2, 4):
        day = date.today() - timedelta(days_ago)
        sql(
            home,
            f"INSERT INTO drills ({ANSWER}) VALUES ({days_ago}, '{day}', 'mine-count', 1, 1)",
        )
    async with playing(Setup(LEVELS["beginner"], Deal.NO_GUESS)) as player:
        for _ in range(200):
            if "due today" not in player.words:
                await asyncio.sleep(0.05)
        assert "x Some puzzles are due today" in player.words
        await player.press("x")
        assert str(player.view.exercise.label) == "Puzzle 1 of 10, your mistake"
        await player.press("escape")
        assert "due" not in player.words
        await player.press("3")
        assert re.search("mistakes 1 due Daily puzzle to do .* to do .* Days in a row 3", player.words)
        await player.press("enter")
        await player.click(
            next(cell for cell, it in player.view.exercise.puzzle.answers().items() if it == "reveal")
        )
        await player.press("escape enter i i escape")
        assert re.search("mistakes none due Daily puzzle ✗", player.words)
        await player.press("enter")
        assert (player.app.tab, player.app.session.record.daily) == ("Play", str(daily_date()))
        await player.click(player.game.grid.cells(player.game.layout.mines)[0])
        await player.press("3 up up up down down")
        assert re.search(r"minewise daily Beginner [\d-]+: lost after", player.words)


@synchronous
async def test_a_puzzle_that_is_given_up_marks_no_cell_as_the_wrong_one():
    async with playing(code(".*... .*.*. ..... .....", (3, 0))) as player:
        await player.press("x i i")
        assert "Given up" in player.words
        assert player.view.picture().cursor is None


def test_the_pattern_to_drill_next_is_the_one_that_cost_the_most_credit():
    puzzles = [fresh_puzzle([pattern], Random(1)) for pattern in (Pattern.ONE_NUMBER, Pattern.ONE_ONE)]
    for drill in (played := Round(puzzles, Store(None), cell_name)):
        drill.hint()
        if drill.puzzle is puzzles[0]:
            drill.play(Action.REVEAL, next(iter(drill.puzzle.answers())))
        else:
            drill.hint()
    assert ([answer.credit for answer in played.answers], played.weakest) == ([0.5, 0], Pattern.ONE_ONE)


@pytest.mark.parametrize(("pattern", "count"), [("1-1", 8), ("1-2-2-1", 25)])
def test_a_round_never_holds_a_puzzle_twice_however_it_is_turned(run, pattern, count):
    drills = run("practice", "--pattern", pattern, "--count", count, "--seed", 30, "--json").json
    assert len({tuple(min(turns_of(drill["cells"]))) for drill in drills}) == count


def test_a_mixed_round_mixes_at_the_lowest_rating_too(run, home):
    fill(home, 1)
    for at in range(12):
        sql(
            home,
            f"INSERT INTO drills ({ANSWER}, rating) VALUES ({at}, '2027-01-01', 'one-number', 0, 1, 400)",
        )
    patterns = Counter(drill["pattern"] for drill in run("practice", "--count", 8, "--json").json)
    assert patterns == {"one-number": 2, "1-1": 2, "1-2": 2, "1-2-1": 2}


def test_a_hint_on_the_daily_puzzle_is_remembered_after_quitting(run, home):
    [drill] = run("practice", "--daily", "--json").json
    assert "To tell a friend" not in run("practice", "--daily", typed="hint\nq\n").out
    assert sql(home, "SELECT solved, hinted FROM drills") == [(0, 1)]
    assert ", with a hint" in run("practice", "--daily", typed=right_answers([drill])).out
    assert sql(home, "SELECT solved, hinted, unfinished FROM drills") == [(1, 1, 0)]


def test_half_of_the_hard_points_take_a_guess_and_only_a_fair_one_answers_those(run):
    options = "practice", "--guessing", "--seed", 4
    drills = run(*options, "--json").json
    guesses = [drill for drill in drills if not drill["safe"]]
    assert [(drill["pattern"], drill["technique"]) for drill in guesses] == [("guess", "guess")] * 5
    worst = []
    for drill in drills:
        analysis, answers = analyse(seen := seen_in(drill)), [tuple(it["cell"]) for it in drill["answers"]]
        risks = {cell: analysis.chance(cell) for cell in seen.grid.cells(seen.covered & ~seen.flags)}
        assert min(risks, key=risks.get) in answers
        assert max(map(risks.get, answers)) <= (0 if drill["safe"] else 0.5)
        worst.append(max(risks.keys() - set(answers), key=risks.get))
    right = run(*options, typed=right_answers(drills)).out
    assert ("10 of 10 solved." in right, right.count("Odds of a mine"), "rating" in right) == (True, 5, False)
    given_up = " ".join(run(*options, typed="hint\nhint\n" * 10).out.split())
    assert given_up.count("It takes a guess, and the best is") == 5
    assert "0 of 10 solved." in run(*options, typed="".join(f"{cell_name(cell)}\n" for cell in worst)).out


@synchronous
async def test_the_rating_on_view_moves_with_the_answer_and_not_with_a_hint():
    async with playing(code("*.. ... ..*")) as player:
        await player.press("x i")
        assert "your rating 1000" in player.text
        await player.press("i")
        assert "your rating" in player.text and "your rating 1000" not in player.text


@synchronous
async def test_a_drill_that_is_asked_for_before_the_review_is_ready_opens_once_it_is(monkeypatch):
    is_asked, advice = Event(), Reviewer.advice
    async with playing(WALL) as player:
        await player.click((1, 1))
        monkeypatch.setattr(Reviewer, "advice", lambda self: is_asked.wait(20) and advice(self))
        player.view.action_review()
        await player.pilot.pause()
        player.view.action_drill()
        is_asked.set()
        await player.settle()
        assert player.view.exercise.label.subject == "your mistake"

"""What is stored of a game's costs, and the advice that rests on it."""

import shutil
from contextlib import closing

import pytest

from benchmarks.writers import Tape, evf
from minewise.progress.judging import Reviewer
from minewise.progress.weaknesses import weaknesses
from minewise.rules.moves import Action
from minewise.session.session import Session
from minewise.store.database import Database
from minewise.store.files import STORE_NAME
from minewise.store.page_scanner import Pages
from minewise.store.records import Costs, StoredPattern, StoredTime
from minewise.store.salvage import _table_of
from minewise.store.selection import Filter
from minewise.store.store import Store
from tests.helpers.boards import CASES
from tests.helpers.stores import sql, stock
from tests.helpers.tapes import events

WALL = "............ .*.*..*..*.* ............ ............"


def advice(patterns, games=100, hunting=0.0):
    """For a player who moves every 0.2 s."""
    patterns = {name: StoredPattern(*its) for name, its in patterns.items()}
    found = weaknesses(Costs(games, 0.2, games, StoredTime(hunting=hunting), patterns))
    return [f"{weakness.label}: {weakness.cost}" for weakness in found]


def test_the_commonest_pattern_does_not_win_by_its_total():
    patterns = {"one-number": (20_000, 3, 1, 2100.0), "1-2": (400, 0, 0, 200.0), "chain": (30, 0, 0, 60.0)}
    assert advice(patterns) == ["chain: 2.00 s each", "1-2: 0.50 s each"]


def test_games_lost_to_a_pattern_can_outweigh_its_time():
    patterns = {"reduced": (500, 40, 35, 100.0), "chain": (30, 0, 0, 30.0)}
    assert advice(patterns) == ["reduced pattern: 0.20 s each, 35 losses", "chain: 1.00 s each"]


def test_one_long_think_is_no_weakness_and_a_few_games_tell_nothing():
    assert advice({"total": (2, 0, 0, 50.0)}) == advice({"chain": (30, 0, 0, 60.0)}, games=4) == []


def test_leaving_cells_behind_is_a_habit_to_work_on():
    assert advice({}, hunting=190.0) == ["cells left behind: 1.90 s a win"]
    assert weaknesses(Costs(5, 0.2, 1, StoredTime(hunting=8.0), {}))[0].cost == "8.00 s a win"


def lose(run, tmp_path, think=3000):
    script = f"3,0 L {think} 1,2 L {think + 600} 1,0 L {think + 1200} 1,4 L {think + 1800} 1,3 L"
    (path := tmp_path / "a.evf").write_bytes(evf(Tape(WALL, events(script))))
    run("import", path)


def test_the_statistics_say_what_to_work_on_from_five_games(run, home, tmp_path):
    for think in (1300, 2300, 3300, 4300):
        lose(run, tmp_path, think)
    assert "After 5 games" in run("stats").out
    lose(run, tmp_path, 5300)
    out = run("stats").out
    assert "Your usual move takes 0.60 s.\n" in out and "\n1-1  " in out and " 5 losses\n" in out
    sql(home, "UPDATE games SET player = iif(seconds > 6, NULL, 'another')")
    with closing(Store(home)) as store:
        some = store.read(lambda db: db.costs(Filter(players=("",))))
    assert (some.games, sum(its.thinking for its in some.patterns.values())) == (2, pytest.approx(3.7 + 4.7))


def test_a_long_break_counts_as_ten_seconds_in_the_sums_and_in_full_in_its_own_review(run, tmp_path):
    lose(run, tmp_path, think=1_800_000)
    [stats], [review] = run("stats", "--json").json, run("review", 1, "--json").json
    assert sum(its["thinking_seconds"] for its in stats["patterns"].values()) == pytest.approx(10 - 0.6)
    assert review["time"]["thinking"] == pytest.approx(1800 - 0.6)


def test_stats_judges_every_waiting_game_and_so_always_gives_the_same_answer(run, home, monkeypatch):
    monkeypatch.setattr("minewise.progress.judging._CATCH_UP_SECONDS", 0)
    stock(home, *[{"status": "lost"}] * 30)
    judged = run("stats", "--json").json
    sql(
        home,
        "UPDATE games SET judged = 0",
        *(f"DELETE FROM {it}" for it in ("verdicts", "times", "patterns")),
    )
    assert (run("stats", "--json").json, judged[0]["lost_to"]) == (judged, {"blunder": 30})


def test_ctrl_c_keeps_the_games_that_stats_has_judged(run, home, monkeypatch):
    def interrupt(_meter, done):
        if done == 10:
            raise KeyboardInterrupt

    stock(home, *[{"status": "lost", "judged": 0}] * 30)
    monkeypatch.setattr("minewise.cli.output.Meter.show", interrupt)
    assert (run("stats").status, sql(home, "SELECT sum(judged > 0) FROM games")) == (130, [(10,)])


def test_judging_in_pieces_or_twice_stores_the_same_sums(run, home, tmp_path):
    lose(run, tmp_path)
    with closing(Store(home)) as store:
        whole, record = store.read(lambda db: db.stored_review(1)), store.read(lambda db: db.load(1))
        sql(home, "UPDATE games SET judged = 0", "DELETE FROM times", "DELETE FROM patterns")
        for _ in record.game.moves:
            Reviewer(store.load_to_review(1), store).go_on(-1)
        Reviewer(record, store).go_on(-1)  # Another terminal, which has only begun.
        pieced = store.read(lambda db: db.stored_review(1))
    assert pieced._replace(time=pytest.approx(pieced.time)) == whole
    assert (whole.judged, whole.verdicts[-1].pattern is not None) == (5, True)


def test_a_sum_that_makes_no_sense_is_left_out(run, home, tmp_path):
    lose(run, tmp_path)
    sql(home, "UPDATE patterns SET thinking = 9e999 WHERE pattern = '1-1'")
    assert run("stats", "--json").json[0]["patterns"]["1-1"] == {"met": 0, "missed": 0, "thinking_seconds": 0}


def test_a_scan_of_the_pages_takes_no_finding_for_a_click_or_a_move(run, home, tmp_path):
    lose(run, tmp_path)
    sql(home, "VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)")
    with (home / STORE_NAME).open("rb") as file:
        tables = [_table_of(row) for row in Pages(file).rows()]
    assert [tables.count(table) for table in ("games", "moves", "clicks")] == [1, 5, 5]


def test_the_verdicts_of_1_1_are_put_right_and_stand_until_then(run, home):
    home.mkdir()
    shutil.copy(CASES / "store-v2.sqlite3", home / STORE_NAME)
    sql(home, "UPDATE verdicts SET verdict = 'unknown'")
    with closing(Store(home)) as store:
        waiting = store.read(Database.unjudged)
        assert len(waiting) == len(store.read(Database.ended))
        assert {count.verdict for count in store.read(Database.verdict_counts)} == {"unknown"}
    run("stats")
    assert sql(home, "SELECT count(*) FROM verdicts WHERE verdict = 'unknown'") == [(0,)]
    assert sql(home, "SELECT count(*) FROM times") == [(len(waiting),)]


def test_a_second_try_does_not_count_the_same_moves_again(run, home, tmp_path):
    lose(run, tmp_path)
    with closing(Store(home)) as store:
        before, lost = store.read(Database.costs), store.read(lambda db: db.load(1))
        again = Session(lost, store).take_back()
        again.play(Action.REVEAL, lost.game.moves[-1].cell)
        again.reviewer.all_moves()
        assert store.read(lambda db: db.stored_review(2)).patterns
        assert store.read(Database.costs) == before

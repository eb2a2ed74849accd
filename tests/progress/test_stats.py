"""The statistics and the history: their figures, their order and their tables."""

import os
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing

import pytest

from minewise.cli.output import print_table
from minewise.dealing.deals import Deal
from minewise.presentation.tables import history_table, stats_tables
from minewise.progress.overview import Overview
from minewise.progress.stats import Causes, Stats
from minewise.rules.moves import Action
from minewise.rules.size import Size
from minewise.store.records import Category, Costs, Entry, StoredTime
from minewise.store.selection import EVERY_GAME
from minewise.store.store import Store
from minewise.text.console import speaking
from tests.helpers.boards import code
from tests.helpers.stores import days_ago, sql, start, stock

SIZE = Size(2, 3, 1)
LOSS = None


def entry(seconds, marks=()):
    status = "lost" if seconds is LOSS else "won"
    return Entry(
        7,
        "2026-03-01T23:30:00Z",
        status,
        SIZE,
        Deal.SAFE,
        list(marks),
        1,
        seconds or 0,
        60,
        None,
        60,
        False,
        75,
    )


def stats_of(*results, deal=Deal.SAFE):
    return Stats(Category(SIZE, deal), list(map(entry, results)))


def tables(stats, lost_to=()):
    causes = Causes(Counter(), Counter(dict(lost_to)), Counter(), Costs(1, 0, 0, StoredTime(), {}))
    return stats_tables([stats], Overview([stats.category], EVERY_GAME, stats, None, causes), None)


@pytest.fixture
def lines(capsys):
    def lines(table):
        print_table(table, 200)
        return [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]

    return lines


def test_the_recent_times_are_the_last_twelve():
    assert stats_of(*range(1, 16)).recent_seconds == list(range(4, 16))


def test_a_win_at_the_first_reveal_has_a_time_but_no_speed():
    stats = stats_of(0, 30)
    assert (stats.best_seconds, stats.three_bv_per_second) == (0, 2)


def test_each_figure_stands_under_its_heading(lines):
    assert lines(tables(stats_of(10, 80, LOSS, 20)))[:2] == [
        "Board Deal Games Best Median Won 3BV/s IOE Wins in a row",
        "2x3/1 safe 4 10.00 20.00 75% 3.25 0.80 1 (best 2)",
    ]


def test_by_ear_each_figure_comes_with_its_name_and_a_missing_one_is_left_out(capsys):
    with speaking(True):
        print_table(tables(stats_of(10, 80, 20)))
    assert capsys.readouterr().out.splitlines()[:2] == [
        "Each board.",
        "2x3/1: Deal safe, Games 3, Best 10.00, Median 20.00, Won 100%, 3BV per second 3.25, IOE 0.80, "
        "Wins in a row 3 (best 3).",
    ]


@pytest.mark.parametrize(
    "command, said",
    [("stats", "Deal fixed, Games 1, Won 0%, Wins in a row 0 (best 0)."), ("history", "Result lost")],
)
def test_quiet_reads_the_tables_out(run, command, said):
    run("classic", "--board", code("*.. ..."), typed="0 0\n")
    assert said in run(command, "--quiet").out


def test_by_ear_the_note_on_whose_games_count_is_one_line(run, home):
    stock(home, {"player": "Annabel"}, {"player": "Annabel"}, {"player": "Bob"})
    assert run("stats", "--quiet").out.splitlines()[0] == (
        "Only Annabel's replays and the games played here count. --player NAME shows another player."
    )


def test_replays_that_are_all_wins_show_no_win_rate_and_no_streak(lines):
    assert (
        lines(tables(stats_of(10, 20, deal=Deal.IMPORTED)))[1] == "2x3/1 imported 2 10.00 15.00 - 4.50 0.80 -"
    )
    assert " over 99% " in lines(tables(stats_of(LOSS, *[10] * 400)))[1]


def test_shares_add_up_to_100(lines):
    shown = lines(tables(stats_of(LOSS), {"blunder": 1, "forced-guess": 1, "poor-guess": 1}))
    rows = shown[shown.index("Why games are lost Games Share") + 1 :][:3]
    assert [row.split()[-1] for row in rows] == ["33%", "34%", "33%"]


def test_where_the_time_goes_is_over_the_wins_of_one_board_and_deal(run, home):
    stock(home, {"deal": "opening", "started": days_ago(9)}, {"mines": 11}, {"status": "lost"}, {}, {})
    sql(home, "UPDATE times SET clicking = 0, moving = 0, hunting = 0, guessing = 0, thinking = 10 * game")
    out = " ".join(run("stats").out.split())
    assert ("about Beginner, no-guess, all time" in out, "thinking 45.00 100%" in out) == (True, True)


def test_the_csv_is_utf_8_in_any_locale(home):
    stock(home, {"player": "Łucja 雷"})
    command, locale = [sys.executable, "-m", "minewise", "history", "--csv"], {"PYTHONIOENCODING": "cp1252"}
    assert "Łucja 雷".encode() in subprocess.check_output(command, env=os.environ | locale)


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs to change the time zone")
def test_the_history_gives_the_local_time_and_why_a_game_is_unranked(lines, monkeypatch):
    try:
        with monkeypatch.context() as patch:
            patch.setenv("TZ", "EAST-2")
            time.tzset()
            shown = lines(history_table([entry(75, ["hinted", "piped"])], 200))
    finally:
        time.tzset()
    assert shown[1] == "7 2026-03-02 01:30 2x3/1 safe won 75.00 60 0.80 75 0.80 none hinted, piped"


def test_each_figure_has_its_own_key_in_json(run, monkeypatch):
    monkeypatch.setattr("minewise.cli.stats.gather", lambda *_: [stats_of(10, 80, LOSS, 20)])
    [figures] = run("stats", "--json").json
    keys = "rows", "cols", "games", "wins", "win_rate", "streak", "best_streak"
    assert [figures[key] for key in keys] == [2, 3, 4, 3, 0.75, 1, 2]
    keys = "best_seconds", "median_seconds", "three_bv_per_second", "recent_seconds"
    assert [figures[key] for key in keys] == [10, 20, 3.25, [10, 80, 20]]


def test_the_history_is_newest_first_and_the_statistics_smallest_board_first(run):
    for drawing in ("*... ....", "*.. ...", "*.... ....."):
        run("classic", "--board", code(drawing), typed="0 0\n")
    assert [(game["rows"], game["cols"]) for game in run("history", "--json").json] == [
        (2, 5),
        (2, 3),
        (2, 4),
    ]
    assert [board["cols"] for board in run("stats", "--json").json] == [3, 4, 5]


def test_streaks_and_the_default_review_go_by_when_games_ended(run, home):
    with closing(Store(home)) as store:
        won, lost = start(store), start(store)
        lost.play(Action.REVEAL, (0, 0))
        for cell in [(0, 2), (2, 0)]:
            won.play(Action.REVEAL, cell)
    sql(home, "UPDATE games SET touched = touched + 1 WHERE id = 1")
    assert run("stats", "--json").json[0]["streak"] == 1
    assert run("review", "--json").json == run("review", 1, "--json").json != run("review", 2, "--json").json


@pytest.mark.parametrize("games", [20, 21])
def test_the_table_stops_at_twenty_games_and_says_so_but_json_has_them_all(run, home, games):
    with closing(Store(home)) as store:
        for _ in range(games):
            start(store)
    out = run("history").out
    assert (out.count("playing"), "older games" in out) == (20, games > 20)
    assert len(run("history", "--json").json) == games

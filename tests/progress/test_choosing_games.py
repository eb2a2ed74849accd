"""Filtering, sorting and exporting the history, and whose record the statistics and the drills are."""

import csv
import json
import re
from contextlib import closing

import pytest

from minewise.store.store import Store
from minewise.training.mistakes import mistakes_in
from tests.helpers.stores import days_ago, sql, stock


@pytest.fixture
def ids(run, home):
    stock(
        home,
        {"seconds": 30, "started": days_ago(9), "player": "Åsa Berg", "three_bv": 20, "clicks": 20},
        {"seconds": 10, "started": days_ago(5, "00:00"), "player": "åsa", "three_bv": 15, "has_flags": 1},
        {"seconds": 20, "started": days_ago(5, "23:59"), "deal": "safe", "three_bv": 40, "clicks": 80},
        {
            "seconds": 25,
            "started": days_ago(4, "00:00"),
            "status": "lost",
            "three_bv": 30,
            "solved_three_bv": 3,
        },
    )
    return lambda *options: [game["id"] for game in run("history", "--json", *options).json]


def test_each_filter_keeps_its_games_and_both_ends_of_a_span_count(ids, run):
    day = days_ago(5, None)
    assert ids("--since", day, "--until", day) == [3, 2]
    assert ids("--since", "0001-01-01", "--until", "9999-12-31", "--level", "beginner") == [4, 3, 2, 1]
    assert (ids("--player", "ÅSA"), ids("--player", "berg"), ids("--player", "%")) == ([2, 1], [1], [])
    assert (ids("--deal", "safe"), ids("--status", "lost"), ids("--no-flags")) == ([3], [4], [4, 3, 1])
    assert run("history", "--level", "expert").out == "No game matches.\n"
    [board] = run("stats", "--json", "--player", "åsa", "--no-flags").json
    assert (board["games"], board["best_seconds"]) == (1, 30)


def test_each_order_puts_the_best_first_and_games_without_the_figure_last(ids):
    orders = [ids("--sort", order) for order in ("time", "3bv", "speed", "ioe")]
    assert orders == [[2, 3, 4, 1], [3, 4, 1, 2], [3, 2, 1, 4], [1, 3, 4, 2]]
    assert ids("--sort", "time", "--limit", 2) == [2, 3]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--since 2026-02-30", "is not a date"),
        ("--until yesterday", "is not a date"),
        ("--since 2026-03-02 --until 2026-03-01", "comes after"),
        ("--csv --json", "cannot be combined"),
    ],
)
def test_a_bad_option_is_told_in_a_line(run, options, words):
    status, out, err = run("history", *options.split())
    assert (status, out, words in err, err.count("\n")) == (2, "", True, 1)


def test_csv_has_the_names_of_the_json_and_keeps_text_from_becoming_a_formula(run, home, monkeypatch):
    monkeypatch.setattr("minewise.cli.history._AT_ONCE", 2)
    names = ["=1+1", "@x", " -2", "007", 'A}, {"id"', "2fast", None]
    stock(
        home,
        *(
            {
                "player": name,
                "seconds": 8,
                "three_bv": 12,
                "clicks": 16,
                "right_clicks": 5,
                "double_clicks": 1,
            }
            for name in reversed(names)
        ),
    )
    rows, games = (
        list(csv.DictReader(run("history", "--csv").out.splitlines())),
        run("history", "--json").json,
    )
    assert [game["player"] for game in games] == names
    assert [row["player"] for row in rows] == ["'=1+1", "'@x", "' -2", "'007", 'A}, {"id"', "2fast", ""]
    more = {"left": "10", "right": "5", "double": "1", "three_bv_per_second": "1.5", "ioe": "0.75"}
    *shared, rule = games[0]
    assert list(rows[0]) == [*shared, *more, rule]
    assert (
        rows[0].items()
        >= (more | {"clicks": "16", "code": games[0]["code"], "started": games[0]["started"]}).items()
    )


def test_the_statistics_and_the_drills_are_of_one_player_and_the_games_played_here(run, home):
    stock(home, *({"player": name, "status": "lost"} for name in ("Ann", "Bob", "Bob", None)))
    sql(home, "UPDATE moves SET seconds = seconds + game", "UPDATE verdicts SET place = game")

    def theirs():
        with closing(Store(home)) as store:
            drilled = sorted(mistake.game for mistake in mistakes_in(store))
        printed = run("stats").out
        return (
            drilled,
            int(re.search(r"(?m)^\S+ +[a-z-]+ +(\d+) ", printed)[1]),
            printed.partition(" count.")[0],
        )

    assert theirs() == ([2, 3, 4], 3, "Only Bob's replays and the games played here")
    assert sum(board["games"] for board in run("stats", "--json").json) == 4
    assert run("practice", "--mistakes").out.startswith("Only Bob's replays")
    for name, wanted in (("Ann", [1, 4]), ("", [4]), ("Nobody now", [2, 3, 4])):
        (home / "settings.json").write_text(json.dumps({"player": name}))
        assert theirs()[:2] == (wanted, len(wanted))


def test_stats_sets_a_span_beside_the_one_before(run, home):
    stock(
        home,
        *(
            {"seconds": seconds, "started": days_ago(days)}
            for days, seconds in [(20, 99), (19, 40), (10, 60), (9, 30), (0, 20)]
        ),
    )
    lines = [line.split() for line in run("stats", "--since", days_ago(9, None)).out.splitlines()]
    assert ["the", "span", "before", "2", "40.00", "50.00"] in [line[:6] for line in lines]


def test_stats_goes_by_month(run, home):
    games = [("2025-01-10", 60), ("2025-01-20", 40), ("2025-03-15", 30)]
    stock(home, *({"seconds": seconds, "started": f"{day}T12:00:00Z"} for day, seconds in games))
    months = [line.split()[:4] for line in run("stats").out.splitlines() if line.startswith("2025-")]
    assert months == [["2025-01", "2", "40.00", "50.00"], ["2025-03", "1", "30.00", "30.00"]]

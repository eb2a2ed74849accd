"""Stores from other releases."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from minewise.store import schema
from minewise.store.files import STORE_NAME
from tests.helpers.boards import CASES, code
from tests.helpers.stores import BOARD, WIN, copy_version_1, fill, make_newer, sql


@pytest.fixture
def version_1(home):
    return copy_version_1(home)


def test_a_store_from_a_newer_release_is_left_untouched(run, home, version_1):
    make_newer(home)
    before = version_1.read_bytes()
    done = run("classic", "--board", BOARD, typed=WIN)
    assert ("You win" in done.out, "newer minewise" in done.err) == (True, True)
    assert run("history").status == 2
    assert (list(home.iterdir()), version_1.read_bytes()) == ([version_1], before)


def check_version_1_games(run):
    history = run("history", "--json").json
    assert [(game["status"], game["moves"], game["marks"]) for game in history] == [
        ("playing", 2, ["known"]),
        ("abandoned", 1, ["known"]),
        ("lost", 2, ["known"]),
        ("won", 3, []),
    ]
    assert run("stats", "--json").json[1]["best_seconds"] == 12.5
    assert run("review", 2, "--json").json[0]["moves"][-1]["verdict"] == "needless-guess"
    assert "0| F 1 _" in run("resume").out


def test_the_committed_version_1_store_opens_whole(run, version_1):
    check_version_1_games(run)


def test_a_store_in_a_read_only_folder_can_still_be_read(run, version_1, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # Permissions mean nothing when tests run as root.
    check_version_1_games(run)
    assert run("resume", typed="1 1\n").err.count("not being saved") == 1


def test_a_migration_keeps_every_game(run, home, version_1, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ["ALTER TABLE games ADD note TEXT"]])
    check_version_1_games(run)
    assert sql(home, "SELECT user_version, note FROM pragma_user_version, games")[0] == (
        len(schema.MIGRATIONS),
        None,
    )


def test_a_migration_that_fails_changes_nothing(run, home, version_1, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ["DELETE FROM games", "NONSENSE"]])
    assert run("history").status == 2
    assert sql(home, "SELECT user_version, count(*) FROM pragma_user_version, games") == [(1, 4)]


def restore_from_a_dump(home):
    with closing(sqlite3.connect(home / STORE_NAME)) as db:
        dump = "\n".join(db.iterdump())
    (home / STORE_NAME).unlink()
    with closing(sqlite3.connect(home / STORE_NAME)) as db:
        db.executescript(dump)


@pytest.mark.parametrize("migrated", [False, True])
def test_a_store_restored_from_a_dump_just_opens(run, home, version_1, migrated):
    if migrated:
        run("history")
    restore_from_a_dump(home)
    assert run("history").err == ""
    check_version_1_games(run)
    assert sql(home, "PRAGMA user_version") == [(len(schema.MIGRATIONS),)]


def test_a_dump_of_a_newer_store_is_left_untouched_too(run, home):
    fill(home, 1)
    sql(home, "UPDATE about SET version = 99")
    restore_from_a_dump(home)
    assert "newer minewise" in run("history").err


def test_the_verdict_that_1_0_stored_on_a_reckless_chord_is_put_right(run, home, version_1):
    board = code("*..*. ..... ...*. *.*.. ....*")
    sql(
        home,
        """INSERT INTO games VALUES
           (5, '2026-01-01T00:00:00Z', 1, 'letters', 0, 1, 5, 5, 6, 'safe', NULL, 'lost', 3, 2, NULL)""",
        f"INSERT INTO layouts VALUES (5, '{board}')",
        "INSERT INTO moves VALUES (5, 1, 'reveal', 1, 1, 0), (5, 2, 'flag', 1, 2, 1)",
        "INSERT INTO moves VALUES (5, 3, 'chord', 1, 1, 2)",
        "INSERT INTO verdicts VALUES (5, 3, 'forced-guess', NULL)",
    )
    assert run("stats", "--json").json[-1]["lost_to"] == {"poor-guess": 1}


@pytest.mark.parametrize(
    ("change", "also"),
    [
        ("SELECT 1", []),
        ("UPDATE games SET mode = 7 WHERE id IN (2, 5)", [2]),
        ("UPDATE games SET seconds = seconds + 11 WHERE id = 3", [3]),
        ("UPDATE moves SET seconds = seconds + 11 WHERE game = 1 AND number > 9", [1]),
    ],
)
def test_version_4_judges_again_only_the_games_whose_reviews_can_change(home, change, also):
    home.mkdir()
    shutil.copy(CASES / "store-v3.sqlite3", home / STORE_NAME)
    sql(home, change)
    with closing(sqlite3.connect(home / STORE_NAME, isolation_level=None)) as connection:
        schema.migrate(connection)
    waiting = sql(home, "SELECT id FROM games WHERE judged = 0 AND status != 'playing' ORDER BY id")
    assert [game for [game] in waiting] == [*also, 6, 8]  # Those two have mistakes.

"""Importing a game that is here already."""

import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from minewise.rules.moves import Action
from minewise.store.files import STORE_NAME
from minewise.store.records import Mark
from minewise.store.store import Store
from tests.helpers.boards import MINEWISE
from tests.helpers.stores import BOARD, fill, sql, start


def test_an_older_copy_of_a_game_adds_nothing_and_takes_nothing_back(run, home, tmp_path, monkeypatch):
    with closing(Store(tmp_path / "other")) as other:
        session = start(other)
        run("import", other.path)
        session.play(Action.REVEAL, (0, 0))
    monkeypatch.setenv("MINEWISE_HOME", str(tmp_path / "other"))
    assert "0 games added, 1 already here" in run("import", home).out
    assert [game["status"] for game in run("history", "--json").json] == ["lost"]


def test_help_that_was_taken_at_another_machine_marks_the_game_here(run, tmp_path):
    with closing(Store(tmp_path / "other")) as other:
        session = start(other)
        run("import", other.path)
        session.mark(Mark.HINTED)
        run("import", other.path)
    assert [game["marks"] for game in run("history", "--json").json] == [["hinted", "known"]]


@pytest.fixture
def at(run, monkeypatch, tmp_path):
    """Run a command on the store of that name."""

    def at(name, *arguments, **options):
        monkeypatch.setenv("MINEWISE_HOME", str(tmp_path / name))
        return run(*arguments, **options)

    return at


@pytest.mark.parametrize("form", ["evf", "rawvf"])
def test_a_game_that_comes_back_by_way_of_an_export_is_there_once_and_as_it_was(at, tmp_path, form):
    fill(tmp_path / "a", 3)
    before = at("a", "history", "--json").json
    for game in (1, 3):
        at("a", "export", game, "--output", tmp_path / f"{game}.{form}")
        at("b", "import", tmp_path / f"{game}.{form}")
    assert "0 games added, 2 already here" in at("a", "import", tmp_path / "b").out
    assert at("a", "history", "--json").json == before
    assert "1 game added, 2 already here" in at("b", "import", tmp_path / "a").out
    assert [game["ranked"] for game in at("b", "history", "--json").json].count(True) == 2


def test_the_same_moves_on_another_day_are_another_game(at, tmp_path):
    for name in "ab":
        at(name, "classic", "--board", BOARD, typed="0 0\n")
    sql(tmp_path / "b", "UPDATE games SET started = '2020-01-01T00:00:00Z'")
    assert "1 game added." in at("a", "import", tmp_path / "b").out


def test_an_abandoned_game_that_was_finished_elsewhere_is_brought_up_to_date(at, tmp_path):
    with closing(Store(tmp_path / "a")) as store:
        start(store).abandon()
    at("b", "import", tmp_path / "a")
    at("b", "resume", 1, typed="c1\na3\n")
    assert "0 games added, 1 played on" in at("a", "import", tmp_path / "b").out
    assert [(game["id"], game["status"]) for game in at("a", "history", "--json").json] == [(1, "won")]


def files_in(folder):
    return {file.name: (file.stat().st_ino, file.read_bytes()) for file in folder.iterdir()}


@pytest.mark.parametrize("has_committed", [False, True])
def test_reading_a_store_changes_none_of_its_files_even_in_mid_transaction(tmp_path, has_committed):
    live, copied = fill(tmp_path / "live", 2).parent, tmp_path / "copied"
    with closing(sqlite3.connect(live / STORE_NAME, isolation_level=None)) as writer:
        writer.execute("UPDATE games SET quiet = 1" if has_committed else "SELECT 1")
        writer.executescript("PRAGMA cache_size = 1; BEGIN; CREATE TABLE spilt AS SELECT zeroblob(400000)")
        shutil.copytree(live, copied, ignore=shutil.ignore_patterns("*-shm"), copy_function=shutil.copy)
        for folder in (live, copied):
            before = files_in(folder)
            assert before[f"{STORE_NAME}-wal"][1]
            done = subprocess.run([*MINEWISE, "import", folder], capture_output=True, text=True)
            assert (done.stderr, files_in(folder) == before) == ("", True)
        assert "2 already here" in done.stdout


def test_a_game_that_was_hinted_here_and_won_elsewhere_stays_hinted(at, tmp_path):
    with closing(Store(tmp_path / "a")) as store:
        session = start(store)
        at("b", "import", tmp_path / "a")
        session.mark(Mark.HINTED)
    at("b", "resume", 1, typed="c1\na3\n")
    assert "1 played on" in at("a", "import", tmp_path / "b").out
    [game] = at("a", "history", "--json").json
    assert (game["status"], "hinted" in game["marks"]) == ("won", True)

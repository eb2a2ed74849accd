"""Bad values, damaged pages, and merging stores."""

import os
import shutil
from contextlib import closing
from random import Random
from unittest.mock import Mock

import pytest

from minewise.rules.moves import Action
from minewise.store.database import Database
from minewise.store.files import STORE_NAME
from minewise.store.store import Store
from tests.helpers.boards import code
from tests.helpers.stores import (
    BOARD,
    WIN,
    copy_version_1,
    fill,
    history,
    make_newer,
    sql,
    start,
    without_ids,
)

GAMES = 30


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    return fill(tmp_path_factory.mktemp("filled"), GAMES).read_bytes()


@pytest.fixture
def store(home, filled):
    home.mkdir()
    (home / STORE_NAME).write_bytes(filled)
    return home / STORE_NAME


COLUMNS = {
    "games": "started touched front_end rows cols mines deal daily status moves seconds three_bv judged"
    " solved_three_bv has_flags clicks question_marks",
    "clicks": "kind row col seconds",
    "layouts": "code",
    "moves": "action row col seconds",
    "marks": "mark",
    "verdicts": "verdict missed",
}
JUNK = ["'junk'", "x'ff00'", "CAST(x'ff1b' AS TEXT)", "9e999", "-1", "999", "1e-320", "NULL"]


@pytest.mark.parametrize(("table", "column"), [(t, c) for t in COLUMNS for c in COLUMNS[t].split()])
def test_any_bad_value_costs_its_game_at_most_and_one_notice(run, home, table, column):
    games = 3
    sound = (store := fill(home, games)).read_bytes()
    for junk in JUNK:
        store.write_bytes(sound)
        game = games if table in ("marks", "verdicts") else games - 1
        sql(home, f"UPDATE games SET touched = 2e9 WHERE id = {game}")
        key = "id" if table == "games" else "game"
        sql(home, f"UPDATE OR IGNORE {table} SET {column} = {junk} WHERE {key} = {game}")
        done = [run("review", "--json"), run("stats"), run("history"), run("stats", "--json")]
        done.append(run("history", "--json"))
        assert [each.status for each in done] == [0] * 5, junk
        assert "".join(each.err for each in done).count("\n") == games - len(done[-1].json) <= 1, junk
        assert "Infinity" not in done[-2].out + done[-1].out
        assert not list(home.glob("*damaged*"))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("UPDATE layouts SET code = 'x' WHERE game = 30", "its layout"),
        ("UPDATE moves SET row = 99 WHERE game = 30", "one of its moves"),
        ("DELETE FROM moves WHERE game = 30 AND number = 1", "one of its moves"),
        ("UPDATE games SET deal = 'new' WHERE id = 30", "its deal"),
    ],
)
def test_a_damaged_game_is_named_and_passed_over(run, home, store, damage, cause):
    sql(home, damage)
    done = run("review", "--json")
    assert (done.json[0]["id"], done.err) == (
        29,
        f"Game 30 is damaged, and is left out: {cause} cannot be read.\n",
    )
    assert run("review", 30).err == f"minewise: game 30 is damaged: {cause} cannot be read\n"


def test_many_damaged_games_are_still_one_notice(run, home, store):
    sql(home, "UPDATE games SET seconds = 9e999 WHERE id > 10")
    assert (
        run("stats").err
        == "20 games are damaged, and are left out: 11, 12, 13, 14, 15, 16, 17, 18, and others.\n"
    )


def test_an_unknown_mark_means_unranked(run, home, store):
    sql(home, "INSERT INTO marks VALUES (29, 'from-the-future')")
    entry = run("history", "--json").json[1]
    assert (entry["ranked"], entry["marks"], run("review", 29).status) == (False, ["from-the-future"], 0)


def page_of(home, name):
    return sql(home, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")[0][0]


def overwrite(store, page):
    with store.open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"\xff" * 4096)


def test_whichever_page_is_damaged_the_rest_is_carried_over(run, home, store, filled):
    before, kept = run("history", "--json").json, []
    whole_tables = [page_of(home, table) for table in ("games", "layouts", "moves")]
    for page in range(1, len(filled) // 4096 + 1):
        shutil.rmtree(home)
        home.mkdir()
        store.write_bytes(filled)
        overwrite(store, page)
        damaged = store.read_bytes()
        told = "".join(
            run(*command).err for command in [["stats"], ["review", 1], ["review", GAMES], ["history"]]
        )
        after = run("history", "--json").json
        if "set aside" in told:
            assert f"{len(after)} games were carried over" in told
            assert (home / "games-damaged-1.sqlite3").read_bytes() == damaged
            kept.append(len(after))
        unclicked = [entry | {"clicks": None} for entry in before]
        assert all(entry in before + unclicked or entry["marks"] == ["recovered"] for entry in after)
        assert after or page in whole_tables
    assert (kept[0], any(0 < count < GAMES for count in kept)) == (GAMES, True)


def test_games_are_found_below_a_damaged_root(run, home):
    store = fill(home, 150)
    run("classic", 255, 255, 1, "--deal", "random", "--seed", 1, typed="0 0\n")  # Its code spills over pages.
    before, sound = run("history", "--json").json, store.read_bytes()
    for table, least in [("games", 151), ("layouts", 151), ("moves", 100)]:
        store.write_bytes(sound)
        overwrite(store, page_of(home, table))
        assert "carried over" in run("review", 1).err, table
        after = run("history", "--json").json
        assert (len(after) >= least, [entry for entry in before if entry in after]) == (True, after), table


def test_lost_marks_unrank_until_a_sound_copy_is_imported(run, home, store, tmp_path):
    before, backup = run("history", "--json").json, shutil.copy(store, tmp_path / "backup")
    overwrite(store, page_of(home, "marks"))
    done = run("history", "--json")
    assert ("marks of 30 were lost" in done.err, any(entry["ranked"] for entry in done.json)) == (True, False)
    run("import", backup)
    assert run("history", "--json").json == before


def test_a_recovery_that_is_cut_short_changes_nothing_and_is_made_again(run, home, store, monkeypatch):
    overwrite(store, 1)
    with monkeypatch.context() as patch:
        patch.setattr("minewise.store.salvage.set_aside", Mock(side_effect=OSError(28, "No space left")))
        assert "No space left" in run("classic", "--board", BOARD, typed=WIN).err
    assert list(home.iterdir()) == [store]
    assert "30 games were carried over" in run("history").err


@pytest.mark.parametrize("make", [copy_version_1, lambda home: fill(home, 4)], ids=["version 1", "current"])
def test_damage_to_any_byte_of_the_header_costs_no_game_and_stops_no_saving(home, make):
    path = make(home)
    sound = path.read_bytes()
    for at in range(100):
        shutil.rmtree(home)
        home.mkdir()
        path.write_bytes(sound[:at] + bytes([sound[at] ^ 0x55]) + sound[at + 1 :])
        with closing(Store(home)) as opened:
            opened.patience = 60
            assert (start(opened).is_saved, len(opened.read(history))) == (True, 5), at
            assert all("4 games were carried over" in notice for notice in opened.take_notices()), at


@pytest.mark.parametrize(
    "damage",
    [
        "PRAGMA user_version = 99",
        "PRAGMA user_version = 1",
        "UPDATE about SET version = 99",
        f"UPDATE sqlite_sequence SET seq = {2**63 - 1}",
    ],
)
def test_a_damaged_version_or_count_is_called_damage_and_recovered(run, home, store, damage):
    sql(home, damage)
    done = run("history", "--json")
    assert ("were damaged" in done.err, len(done.json)) == (True, GAMES)


def test_a_game_that_finds_the_store_damaged_is_saved_in_the_recovered_one(home, store):
    overwrite(store, 1)
    with closing(Store(home)) as opened:
        session = start(opened)
        session.play(Action.FLAG, (0, 0))
        assert session.is_saved
        assert "30 games were carried over" in session.take_notices()[0]
    assert sql(home, "SELECT id, moves FROM games WHERE status = 'playing'") == [(GAMES + 1, 2)]


def test_a_store_that_is_cut_short_keeps_its_earlier_games(run, store, filled):
    store.write_bytes(filled[: filled.rindex(b"reveal") // 4096 * 4096])
    done = run("history", "--json")
    assert GAMES / 2 < len(done.json) < GAMES
    assert f"{len(done.json)} games were carried over, and {GAMES - len(done.json)} could not" in done.err


def test_a_file_that_is_no_store_is_set_aside_and_the_game_is_kept(run, home, store):
    for number in (1, 2):
        store.write_bytes(b"not a database" * 999)
        aside = home / f"games-damaged-{number}.sqlite3"
        told = f"The saved games were damaged, and are set aside as {aside}. 0 games were carried over.\n"
        assert run("classic", "--board", BOARD, typed=WIN).err == told
        assert [entry["status"] for entry in run("history", "--json").json] == ["won"]


@pytest.mark.parametrize("damage", ["DROP TABLE verdicts", "ALTER TABLE games DROP judged"])
def test_a_missing_table_or_column_costs_no_game(run, home, store, damage):
    before = run("stats", "--json").json
    sql(home, damage)
    assert "30 games were carried over." in run("stats").err
    while sql(home, "SELECT 1 FROM games WHERE judged < moves"):
        run("stats")
    assert run("stats", "--json").json == before


def test_random_damage_never_ends_in_a_traceback(run, home, store, filled):
    rng = Random(1)
    for _ in range(16):
        shutil.rmtree(home)
        home.mkdir()
        data = bytearray(filled)
        for _ in range(rng.choice([1, 20, 200])):
            data[rng.randrange(rng.choice([4096, len(data)]))] = rng.randrange(256)
        store.write_bytes(data)
        for command in ("history", "review", "stats"):
            assert run(command).status in (0, 2)
        assert "You win" in run("classic", "--board", BOARD, typed=WIN).out


@pytest.mark.skipif(os.name != "posix", reason="an open file cannot be renamed")
@pytest.mark.parametrize("how", ["recovered", "renamed"])
@pytest.mark.parametrize("moves_on", [True, False])
def test_a_running_game_follows_to_the_new_store(run, home, store, how, moves_on):
    with closing(Store(home)) as opened:
        session = start(opened)
        if how == "recovered":
            sql(home, "DROP TABLE verdicts")
            assert "31 games were carried over" in run("stats").err
        else:
            for file in home.iterdir():
                file.rename(file.with_name("old-" + file.name))
            run("classic", "--board", code("*.. ..."), typed="1 1\n")
        if moves_on:
            session.play(Action.FLAG, (0, 0))
        session.close()
    assert (session.record.id, opened.take_notices()) == (31 if how == "recovered" else 2, [])
    with closing(Store(home)) as opened:
        assert opened.read(Database.latest_unfinished).game.moves == session.game.moves
        assert len(opened.read(history)) == session.record.id


def test_import_merges_with_marks_and_dates_once_and_leaves_the_file_alone(
    run, home, store, tmp_path, monkeypatch
):
    other = copy_version_1(tmp_path / "other")
    data, ours = other.read_bytes(), run("history", "--json").json
    assert run("import", other).out == f"{other}: 4 games added.\n"
    assert run("import", other.parent, store).out == (
        f"{other}: 0 games added, 4 already here.\n{store}: 0 games added, 34 already here.\n"
    )
    assert (list(other.parent.iterdir()), other.read_bytes()) == ([other], data)
    merged = run("history", "--json").json
    monkeypatch.setenv("MINEWISE_HOME", str(other.parent))
    both = sorted(ours + run("history", "--json").json, key=lambda entry: entry["started"], reverse=True)
    assert all(entry["three_bv"] for entry in merged if entry["status"] != "playing")
    for entry in merged + both:  # Version 1 kept them only for a win, and an import works them out.
        del entry["three_bv"], entry["solved_three_bv"]
    assert without_ids(merged) == without_ids(both)


def test_a_game_that_went_on_at_another_machine_is_continued_not_doubled(run, home, tmp_path):
    with closing(Store(tmp_path / "other")) as other:
        session = start(other)
        link = other.path
        if os.name == "posix":  # Windows keeps links for administrators.
            (link := tmp_path / "link").symlink_to(other.path)
        assert "1 game added" in run("import", link).out  # Its moves are still in the log.
        session.play(Action.REVEAL, (0, 0))
        assert "0 games added, 1 played on" in run("import", other.path).out
    assert [(entry["status"], entry["moves"]) for entry in run("history", "--json").json] == [("lost", 2)]


def test_like_games_from_one_second_are_all_imported(run, home, tmp_path):
    with closing(Store(tmp_path / "other")) as other:
        for session in [start(other) for _ in range(3)][1:]:
            session.play(Action.REVEAL, (0, 0))
        start(other)
    sql(tmp_path / "other", "UPDATE games SET started = '2026-01-01T00:00:00Z'")
    assert "4 games added." in run("import", tmp_path / "other").out
    assert "0 games added, 4 already here." in run("import", tmp_path / "other").out


def test_import_brings_back_what_1_0_set_aside(run, home, tmp_path):
    aside = copy_version_1(tmp_path / "other")
    sql(aside.parent, "UPDATE layouts SET code = 'x' WHERE game = 1")
    assert run("import", aside).out.endswith("3 games added, 1 unreadable.\n")


def test_import_names_and_skips_what_is_no_store(run, tmp_path):
    good, newer = copy_version_1(tmp_path / "good"), copy_version_1(tmp_path / "newer")
    make_newer(newer.parent)
    (tmp_path / "words").write_text("hello\r" * 2000)
    (tmp_path / "empty").touch()
    (tmp_path / "bare").mkdir()
    done = run("import", *(tmp_path / name for name in ("gone", "bare", "newer", "words", "empty")), good)
    causes = ["gone: ", "holds no replay and no store", "newer minewise", *["or a minewise store"] * 2]
    assert [cause in line for cause, line in zip(causes, done.err.splitlines(), strict=True)] == [True] * 5
    assert (done.status, done.out) == (2, f"{good}: 4 games added.\n")

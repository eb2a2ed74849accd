import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from random import Random

import pytest

from minewise.dealing.deals import Deal
from minewise.formats.detect import read_board
from minewise.records import schema
from minewise.records.archive import STORE_NAME, Archive
from minewise.records.model import FrontEnd, Seat
from minewise.records.settings import SETTINGS_NAME, Settings, SettingsFile
from minewise.records.store import Store
from minewise.rules.game import Action
from minewise.rules.size import LEVELS
from minewise.session.session import Session
from minewise.session.setup import Setup
from tests.boards import CASES, MINEWISE, code

BOARD = code("*.. ... ..*")
WIN = "0 1\n0 2\n2 0\n"
SEAT = Seat(FrontEnd.PLAY)
PIPES = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)


def start(archive):
    session = Session.start(Setup.fixed(read_board(BOARD)), SEAT, archive)
    session.play(Action.REVEAL, (0, 1))
    return session


def sql(home, statement):
    with closing(sqlite3.connect(home / STORE_NAME)) as db, db:
        return db.execute(statement).fetchall()


@pytest.fixture
def version_1(home):
    home.mkdir()
    return shutil.copy(CASES / "store-v1.sqlite3", home / STORE_NAME)


def test_every_move_that_was_shown_survives_a_kill(run):
    rng = Random(1)
    command = [*MINEWISE, "text", "--board", BOARD, "--controls", "letters", "--quiet"]
    for _ in range(4):
        with subprocess.Popen(command, text=True, **PIPES) as process:
            process.stdin.write("b1\n" + "a1f\n" * 5000)
            process.stdin.flush()
            early = [process.stdout.readline() for _ in range(rng.randrange(30, 400))]
            process.kill()
            shown = 1 + ("".join(early) + process.stdout.read()).count("flagged,")
        assert run("history", "--json").json[0]["moves"] in (shown, shown + 1)
        assert run("resume").err == ""


def test_eight_games_at_once_on_a_new_store(run):
    games = [subprocess.Popen([*MINEWISE, "classic", "--board", BOARD], text=True, **PIPES) for _ in range(8)]
    for game in games:
        game.stdin.write("0 1\n" + "f 0 0\n" * 40 + WIN)
        game.stdin.flush()
    assert [game.communicate(timeout=60)[1] for game in games] == [""] * 8
    assert [(entry["status"], entry["moves"]) for entry in run("history", "--json").json] == [("won", 43)] * 8


def test_the_same_game_in_two_terminals_is_never_mixed_up(home):
    with closing(Archive(home)) as here, closing(Archive(home)) as there:
        first = start(here)
        second = Session.resume(there.read(Store.latest_unfinished), SEAT, there)
        second.play(Action.FLAG, (0, 0))
        first.play(Action.FLAG, (2, 2))
        second.play(Action.REVEAL, (1, 1))
        assert second.take_notices() == []
        assert first.take_notices() == [
            "This game went on in another terminal. Yours goes on, unranked, as game 2."
        ]
        for session in (first, second):
            stored = here.read(lambda store, session=session: store.load(session.record.id))
            assert stored.game.moves == session.game.moves
            assert "retried" in stored.marks


def test_leaving_a_stale_copy_changes_nothing(home):
    with closing(Archive(home)) as here, closing(Archive(home)) as there:
        first = start(here)
        second = Session.resume(there.read(Store.latest_unfinished), SEAT, there)
        first.play(Action.FLAG, (0, 0))
        second.abandon()
        assert [(entry.status, entry.moves) for entry in here.read(Store.history)] == [("playing", 2)]


def test_a_home_that_cannot_be_made_is_one_warning(run, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("MINEWISE_HOME", str(tmp_path / "file" / "home"))
    done = run("classic", "--board", BOARD, typed=WIN)
    assert (done.status, "You win" in done.out) == (0, True)
    assert done.err.count("\n") == done.err.count("not being saved") == 1


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("PRAGMA query_only = ON", "readonly"), ("PRAGMA max_page_count = 1", "disk is full")],
)
def test_a_disk_that_turns_read_only_or_full_is_one_warning(home, fault, cause):
    with closing(Archive(home)) as archive:
        session = start(archive)
        archive.attempt(lambda store: store.db.execute(fault).fetchall())
        for _ in range(400):
            session.play(Action.FLAG, (0, 0))
        [notice] = session.take_notices()
    assert cause in notice
    assert (len(session.game.moves), session.is_saved) == (401, False)


@pytest.mark.skipif(os.name != "posix", reason="needs resource limits")
def test_a_disk_that_is_full_from_the_start(home):
    def no_room():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    command = [*MINEWISE, "classic", "--board", BOARD]
    done = subprocess.run(command, input=WIN, capture_output=True, text=True, preexec_fn=no_room)
    assert (done.returncode, "You win" in done.stdout, done.stderr.count("\n")) == (0, True, 1)
    assert not list(home.glob("*damaged*"))


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 20,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
    ids=["garbage", "cut short", "overwritten"],
)
def test_a_damaged_store_is_set_aside_and_the_game_is_kept(run, home, version_1, damage):
    damaged = damage(version_1.read_bytes())
    for number in (1, 2):
        version_1.write_bytes(damaged)
        done = run("classic", "--board", BOARD, typed=WIN)
        aside = home / f"games-damaged-{number}.sqlite3"
        assert done.err == f"The saved games were damaged, and are set aside as {aside}\n"
        assert aside.read_bytes() == damaged
        assert [entry["status"] for entry in run("history", "--json").json] == ["won"]


@pytest.mark.parametrize(
    "damage", ["UPDATE moves SET row = 999", "UPDATE layouts SET code = 'x'", "DROP TABLE moves"]
)
def test_rows_that_make_no_sense_count_as_damage(run, home, version_1, damage):
    sql(home, damage)
    assert "set aside" in run("resume").err


def test_a_store_from_a_newer_release_is_left_untouched(run, home, version_1):
    sql(home, "PRAGMA user_version = 99")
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


def test_settings_are_remembered_along_with_keys_from_a_newer_release(home):
    home.mkdir()
    (home / SETTINGS_NAME).write_text('{"theme": "light", "sound": true}', "utf-8-sig")
    SettingsFile(home, [], writable=True).remember_board(LEVELS["expert"], Deal.SAFE)
    assert SettingsFile(home, [], writable=True).current == Settings(LEVELS["expert"], Deal.SAFE, "light")
    assert '"sound": true' in (home / SETTINGS_NAME).read_text()


@pytest.mark.parametrize(
    "text", ["", "{", "[]", '{"rows": 0}', '{"rows": "9"}', '{"deal": []}', "[" * 50_000], ids=len
)
def test_damaged_settings_are_set_aside(home, text):
    home.mkdir()
    (home / SETTINGS_NAME).write_text(text)
    notices = []
    assert SettingsFile(home, notices, writable=True).current == Settings()
    aside = home / "settings-damaged-1.json"
    assert (notices, aside.read_text()) == (
        [f"The settings were damaged, and are set aside as {aside}"],
        text,
    )

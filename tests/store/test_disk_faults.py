"""Kills, locks, and disks that are full or read-only."""

import ctypes
import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from random import Random

import pytest

from minewise.rules.moves import Action
from minewise.session.session import Session
from minewise.store import store as store_module
from minewise.store.database import Database
from minewise.store.files import STORE_NAME, connect
from minewise.store.store import Store
from tests.helpers.boards import MINEWISE, code
from tests.helpers.pilot import playing, synchronous
from tests.helpers.stores import BOARD, SEAT, WIN, copy_version_1, fill, history, sql, start

PIPES = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)


def test_every_move_that_was_shown_survives_a_kill(run):
    rng = Random(1)
    command = [*MINEWISE, "text", "--board", BOARD, "--controls", "letters", "--quiet"]
    for _ in range(4):
        with subprocess.Popen(command, text=True, **PIPES) as process:
            process.stdin.write(
                "b1\n" + "a1f\n" * (5000 if os.name == "posix" else 700)
            )  # What a pipe holds.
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
    with closing(Store(home)) as here, closing(Store(home)) as there:
        first = start(here)
        second = Session.resume(there.read(Database.latest_unfinished), SEAT, there)
        second.play(Action.FLAG, (0, 0))
        first.play(Action.FLAG, (2, 2))
        second.play(Action.REVEAL, (1, 1))
        assert second.take_notices() == []
        assert first.take_notices() == [
            "This game went on in another terminal. Yours goes on, unranked, as game 2."
        ]
        for session in (first, second):
            stored = here.read(lambda db, session=session: db.load(session.record.id))
            assert stored.game.moves == session.game.moves
            assert "retried" in stored.marks


def test_leaving_a_stale_copy_changes_nothing(home):
    with closing(Store(home)) as here, closing(Store(home)) as there:
        first = start(here)
        second = Session.resume(there.read(Database.latest_unfinished), SEAT, there)
        first.play(Action.FLAG, (0, 0))
        second.abandon()
        assert [(entry.status, entry.moves) for entry in here.read(history)] == [("playing", 2)]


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
def test_a_disk_that_turns_read_only_or_full_is_one_warning_and_saving_catches_up(
    home, monkeypatch, fault, cause
):
    def faulty(path):
        db = connect(path)
        db.execute(fault).fetchall()
        return db

    with closing(Store(home)) as store:
        session = start(store)
        store.write(lambda db: db.connection.execute(fault).fetchall())
        with monkeypatch.context() as patch:
            patch.setattr("minewise.store.store.connect", faulty)
            for _ in range(400):
                session.play(Action.FLAG, (0, 0))
        [notice] = session.take_notices()
        assert (cause in notice, session.is_saved) == (True, False)
    assert sql(home, "SELECT moves FROM games") == [(401,)]


@pytest.fixture
def lock(home):
    """Call it to take the store's write lock, as another program would. Closing the result lets go."""

    def take():
        held.append(sqlite3.connect(home / STORE_NAME, isolation_level=None, check_same_thread=False))
        held[-1].execute("BEGIN EXCLUSIVE")
        return held[-1]

    held = []
    yield take
    for db in held:
        db.close()


def test_only_one_move_waits_for_a_lock_and_every_game_is_saved_afterwards(home, lock, monkeypatch):
    with closing(Store(home)) as store:
        store.patience = 0.01
        first, held = start(store), lock()
        first.play(Action.REVEAL, (0, 2))
        monkeypatch.setattr("minewise.store.store.time.sleep", lambda _: pytest.fail("it waited again"))
        first.play(Action.REVEAL, (2, 0))
        assert [("not being saved" in told, "locked" in told) for told in first.take_notices()] == [
            (True, True)
        ]
        second = start(store)
        assert ("not being saved" in second.take_notices()[0], second.is_saved) == (True, False)
        held.close()
        second.play(Action.FLAG, (0, 0))
        assert (second.take_notices(), second.is_saved) == (["Saving works again, and has caught up."], True)
    assert sql(home, "SELECT status, moves FROM games") == [("won", 3), ("playing", 2)]


def test_the_end_waits_for_a_lock_that_outlasts_the_game(run, home, lock):
    run("classic", "--board", BOARD, typed=WIN)
    threading.Timer(1.5, lock().close).start()
    assert "You win" in run("classic", "--board", BOARD, typed=WIN).out
    assert sql(home, "SELECT status, moves FROM games") == [("won", 3)] * 2


def test_a_lock_that_never_ends_is_told_and_leaves_the_history_readable(run, lock, monkeypatch):
    monkeypatch.setattr(store_module, "LAST_PATIENCE", 0.01)
    run("classic", "--board", BOARD, typed=WIN)
    lock()
    assert run("classic", "--board", BOARD, typed=WIN).err.endswith("the last moves were not saved.\n")
    assert len(run("history", "--json").json) == 1


@synchronous
async def test_the_header_says_not_saved_until_saving_has_caught_up_by_itself(home, lock):
    async with playing(code("*.. ... ..*", (0, 1))) as player:
        held = lock()
        await player.press("a f f")
        assert "NOT SAVED" in player.text
        held.close()
        while "NOT SAVED" in player.text:
            await player.pilot.pause(0.05)
        assert sql(home, "SELECT moves FROM games") == [(3,)]


def test_a_typed_game_at_a_terminal_says_not_saved_at_each_prompt(run, home, monkeypatch):
    home.touch()
    monkeypatch.setattr("minewise.cli.classic.at_terminal", lambda: True)
    assert run("classic", "--board", BOARD, typed=WIN).out.count("Not saved. Enter cell") == 3


def no_room():
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))


def bound_by_permissions():
    """Root obeys a file's mode too, once it can no longer have these two capabilities."""
    drop_from_bounding_set, override, read_and_search = 24, 1, 2
    for capability in (override, read_and_search) if os.geteuid() == 0 else ():
        ctypes.CDLL(None).prctl(drop_from_bounding_set, capability, 0, 0, 0)


def apart(limit, *arguments, typed=""):
    return subprocess.run(
        [*MINEWISE, *arguments], input=typed, capture_output=True, text=True, preexec_fn=limit
    )


on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs resource limits and capabilities")


@on_linux
def test_a_disk_that_is_full_from_the_start(home):
    done = apart(no_room, "classic", "--board", BOARD, typed=WIN)
    assert (done.returncode, "You win" in done.stdout, done.stderr.count("\n")) == (0, True, 1)
    assert not list(home.glob("*damaged*"))


def killed_after_a_loss(home):
    """Its moves are still in the write-ahead log, whose index cannot be made again without room."""
    with closing(Store(home.with_name("elsewhere"))) as store:
        start(store).play(Action.REVEAL, (0, 0))
        shutil.copytree(store.path.parent, home, ignore=shutil.ignore_patterns("*-shm"))


@on_linux
@pytest.mark.parametrize("make", [copy_version_1, lambda home: fill(home, 3), killed_after_a_loss])
def test_a_full_disk_can_still_be_read(home, make):
    make(home)
    for command, words in [("history", "lost"), ("stats", "Wins in a row"), ("review", "Lost at")]:
        done = apart(no_room, command, *["2"] * (command == "review" and make is copy_version_1))
        waiting = {copy_version_1: "3 games are", killed_after_a_loss: "1 game is"}.get(make)
        warned = f"{waiting} not judged yet. The store cannot be written.\n" * (
            command == "stats" and bool(waiting)
        )
        assert (done.returncode, done.stderr, words in done.stdout) == (0, warned, True)


@on_linux
@pytest.mark.parametrize("left_by_1_0", [[], ["-wal", "-shm"]])
def test_saving_resumes_once_a_read_only_store_is_writable_again(home, left_by_1_0):
    store = fill(home, 1)
    store.chmod(0o444)
    done = apart(bound_by_permissions, "classic", "--board", BOARD, typed=WIN)
    assert done.stderr == f"This game is not being saved: cannot use {store}: it is read-only.\n"
    assert "won" in apart(bound_by_permissions, "history").stdout
    for suffix in left_by_1_0:
        store.with_name(store.name + suffix).touch(0o444)
    store.chmod(0o644)
    assert apart(bound_by_permissions, "classic", "--board", BOARD, typed=WIN).stderr == ""
    assert sql(home, "SELECT count(*) FROM games") == [(2,)]


@on_linux
@pytest.mark.parametrize(("mode", "status", "words"), [(0o555, 0, "lost"), (0o000, 2, "Permission denied")])
def test_a_read_only_folder_is_read_and_an_unreadable_one_is_an_error(home, mode, status, words):
    copy_version_1(home)
    home.chmod(mode)
    done = apart(bound_by_permissions, "history")
    home.chmod(0o755)
    assert (done.returncode, words in done.stdout + done.stderr) == (status, True)


def test_an_ended_game_does_not_rest_on_the_log_which_a_power_cut_can_lose(home, tmp_path):
    with closing(Store(home)) as store:
        start(store).play(Action.REVEAL, (0, 0))
        (after := tmp_path / "after").mkdir()
        shutil.copy(home / STORE_NAME, after)
    assert sql(after, "SELECT status FROM games") == [("lost",)]

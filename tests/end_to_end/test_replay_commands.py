"""Replays in and out: review, import and export."""

import os
from contextlib import closing
from random import Random

import pytest

from benchmarks.writers import WRITERS, Tape, avf, evf, evfs, old_mvf, rawvf, rmv
from minewise.cli import import_
from minewise.formats.replays.detect import read_replay
from minewise.progress.judging import Reviewer
from minewise.store.database import Database
from minewise.store.store import Store
from minewise.training.mistakes import from_game
from minewise.training.practice import from_mistakes
from tests.helpers.boards import CASES, code
from tests.helpers.stores import fill
from tests.helpers.tapes import BOARD, WIN, events

LOSS = Tape(BOARD, events("2,1 L 1000 2,4 L L 3000 0,0 L"))
STOPPED = Tape("*......", events("0,3 R 0,6 L 700 0,3 R 900 L"), is_won=True)


@pytest.fixture
def folder(tmp_path):
    files = {
        "win.rmv": rmv(WIN),
        "deep/loss.EVF": evf(LOSS),
        "stopped.rawvf": rawvf(STOPPED),
        "notes.txt": b"hi",
    }
    for name, data in files.items():
        (path := tmp_path / "replays" / name).parent.mkdir(exist_ok=True, parents=True)
        path.write_bytes(data)
    return tmp_path / "replays"


def test_a_file_is_reviewed_and_not_stored(run, home, folder):
    [found] = run("review", folder / "deep/loss.EVF", "--json").json
    figures = {
        key: found[key] for key in ("id", "status", "seconds", "three_bv", "solved_three_bv", "zini", "luck")
    }
    assert figures == {
        "id": None,
        "status": "lost",
        "seconds": 3,
        "three_bv": 2,
        "solved_three_bv": 1,
        "zini": 2,
        "luck": 0,
    }
    assert (found["clicks"], found["moves"][-1]["verdict"]) == (
        {"left": 4, "right": 0, "double": 0},
        "blunder",
    )
    out = run("review", folder / "win.rmv").out
    assert "played by Ada: 5x6 with 3 mines. Won in 300.00 s." in out and "SECRET" not in out
    assert "Speed, 3BV/s 0.01 Clicks 6 Efficiency, IOE 0.33" in " ".join(out.split())
    assert "3BV per second" in run("review", folder / "win.rmv", "--quiet").out
    assert not home.exists()


def test_a_review_says_when_mines_moved(run):
    data = evf(WIN._replace(mode=10))
    assert "may not apply" in " ".join(run("review", "-", typed=data).out.split())
    assert "may not apply" in run("review", "-", "--json", typed=data).err
    assert "may not apply" not in " ".join(run("review", "-", typed=evf(WIN)).out.split())


def test_a_replays_layout_can_be_played(run, folder):
    assert run("generate", "--board", folder / "deep/loss.EVF").out.strip() == code(BOARD, (2, 1))


def test_imported_games_have_their_own_dates_and_rows_and_are_stored_once(run, home, folder):
    fill(home, 2)
    own = run("stats", "--json").json
    assert run("import", folder) == (0, "3 replays: 3 games added.\nPassed over 1 other file.\n", "")
    (folder / "again.avf").write_bytes(avf(WIN))
    assert run("import", folder).out.startswith("4 replays: 0 games added, 4 already here.\n")
    imported = run("history", "--json").json[2:]
    assert {(each["started"], each["deal"], *each["marks"]) for each in imported} == {
        ("2020-09-13T12:26:40Z", "imported", "imported")
    }
    *theirs, ours = run("stats", "--json").json
    assert [ours] == own
    assert [(row["deal"], row["games"], row["best_seconds"], row["lost_to"]) for row in theirs] == [
        ("imported", 1, 0.9, {}),
        ("imported", 2, 300, {"blunder": 1}),
    ]
    assert all(b"SECRET" not in file.read_bytes() for file in home.iterdir())


def test_an_imported_game_reviews_as_its_file_does_even_from_another_store(run, home, folder, monkeypatch):
    run("import", folder / "stopped.rawvf")
    monkeypatch.setenv("MINEWISE_HOME", str(folder / "other"))
    assert "1 game added" in run("import", home).out
    assert run("review", 1, "--json").json[0] == run("review", folder / "stopped.rawvf", "--json").json[0] | {
        "id": 1
    }
    assert "Game 1, played by Ada" in run("review", 1).out


@pytest.mark.parametrize("name", ["1.rmv", "2.rmv", "3.evf", "4.evf", "97.mvf", "2007.mvf", "a.rawvf"])
@pytest.mark.parametrize(("mode", "best"), [(0, 300), (1, None), (2, None)])
def test_a_known_board_or_a_cheat_sets_no_time_even_among_the_imported(run, tmp_path, name, mode, best):
    (path := tmp_path / name).write_bytes(WRITERS[name](WIN._replace(mode=mode)))
    run("import", path)
    assert [(row["wins"], row["best_seconds"]) for row in run("stats", "--json").json] == [(1, best)]


MISTAKEN = Tape(".*... .*.*. ..... .....", events("3,0 L 100 1,0 L 200 1,2 L 300 0,0 L 9000 1,3 L"))


def traces(run, home):
    """Whether the stored games' mistakes show in each place that tells of any."""
    [row] = run("stats", "--json").json
    with closing(Store(home)) as store:
        reviewer = Reviewer(store.read(lambda db: db.load(1)), None)
        own = list(from_game(reviewer, Random(0)))
        found = [row["lost_to"], row["missed"], own, list(from_mistakes(store, Random(0)))]
        return {*map(bool, [*found, store.read(Database.costs).games]), "To drill" in run("review").out}


@pytest.mark.parametrize(("write", "mode"), [(evf, 0), (evf, 6), (evf, 7), (rmv, 9), (rawvf, 10)])
def test_a_game_whose_mines_moved_stays_out_of_mistakes_and_drills(run, home, tmp_path, write, mode):
    (path := tmp_path / "game").write_bytes(write(MISTAKEN._replace(mode=mode)))
    run("import", path)
    assert traces(run, home) == {not mode}
    exported = run("export", "--format", "rawvf").out
    for review in (run("review"), run("review", "-", typed=exported)):
        assert ("may not apply" in " ".join(review.out.split())) == bool(mode)


def test_a_lucky_game_that_was_stored_as_classic_is_mended_by_importing_it_again(run, home, tmp_path):
    for mode in (0, 10, 0):
        (path := tmp_path / "a.rawvf").write_bytes(rawvf(MISTAKEN._replace(mode=mode)))
        run("import", path)
    assert (len(run("history", "--json").json), traces(run, home)) == (1, {False})


def test_metasweepers_own_set_and_strict_mode_are_read(run):
    assert run("import", CASES / "metasweeper").out == "4 replays: 3 games added, 1 already here.\n"
    assert [entry["status"] for entry in run("history", "--json").json] == ["lost"] * 3
    out = run("review", CASES / "metasweeper" / "strict-no-guess-loss.evf").out
    assert "may not apply" in " ".join(out.split()) and "To drill" not in out


def test_a_strict_loss_is_judged_without_the_mine_that_it_added(run):
    path = CASES / "metasweeper" / "strict-no-guess-loss.evf"
    first, fatal = run("review", path, "--json").json[0]["moves"]
    assert (first["chance"], fatal["verdict"]) == (10 / 64, "needless-guess") and 0 < fatal["chance"] < 1
    assert "seen in time that C8 was safe" in " ".join(run("review", path).out.split())
    run("import", path)
    assert run("review", "--json").json[0]["moves"] == [first, fatal]


@pytest.mark.parametrize(
    ("mode", "drawing", "verdict"),
    [
        (0, "*...*. *...*.", "blunder"),
        (8, "*...*. *...*.", "blunder"),
        (6, "*...*. *...*.", "unknown"),
        (7, "*...*. *...*.", "unknown"),
        (7, "*...*. ....*. ....*.", "blunder"),
    ],
)
def test_no_verdict_rests_on_a_mine_that_may_have_been_added(run, tmp_path, mode, drawing, verdict):
    """Without the mine that was hit, the first board would be a 50/50, and the second would prove it safe."""
    (path := tmp_path / "a.evf").write_bytes(evf(Tape(drawing, events("0,2 L 0,0 L"), mode=mode)))
    assert run("review", path, "--json").json[0]["moves"][-1]["verdict"] == verdict
    assert ("A1 cannot be judged" in " ".join(run("review", path).out.split())) == (verdict == "unknown")


def test_a_set_stands_for_its_last_game_where_one_is_wanted(run, tmp_path):
    (path := tmp_path / "a.EVFS").write_bytes(evfs(STOPPED, LOSS))
    done = run("review", path)
    assert done.out.startswith(f"{path}, game 2, played by Ada: 5x6") and "holds 2 games" in done.err
    assert run("review", "-", "--json", typed=evfs(STOPPED, LOSS)).json[0]["status"] == "lost"
    assert run("generate", "--board", path).out.strip() == code(BOARD, (2, 1))


def test_a_sets_bad_game_or_cut_end_costs_only_itself(run, tmp_path):
    (path := tmp_path / "a.evfs").write_bytes(evfs(WIN, LOSS._replace(mode=11), LOSS, STOPPED)[:-20])
    done = run("import", path)
    assert (done.status, done.out) == (2, "3 replays: 2 games added, 1 unreadable.\n")
    assert done.err.splitlines() == [
        f"minewise: {path}: it is cut short or damaged: it ends in its game 4",
        f"minewise: {path}: game 2: its mode, 11, has other rules than minewise knows",
    ]


def test_a_folders_import_takes_rawvf_named_txt_and_counts_what_it_passes_over(run, folder):
    (folder / "own.TXT").write_bytes(rawvf(MISTAKEN).decode().encode("utf-16"))
    (folder / "bad.txt").write_bytes(rawvf(WIN).replace(b"Mines: 3", b"Mines: 4"))
    (folder / "deep" / "photo.png").touch()
    done = run("import", folder, folder / "deep")
    assert done.out == "5 replays: 4 games added, 1 unreadable.\nPassed over 2 other files.\n"
    assert "bad.txt: it is damaged" in done.err


def test_a_rawvf_that_may_be_cut_short_is_taken_with_a_warning_and_the_whole_one_takes_its_place(
    run, tmp_path
):
    whole = rawvf(WIN).replace(b"Time: ", b"Tim: ")
    (path := tmp_path / "a.rawvf").write_bytes(whole[: whole.index(b"2.000")])
    for done in (run("import", path), run("review", path), run("review", path, "--json")):
        assert (done.status, f"{path}: it may be cut short" in done.err) == (0, True)
    path.write_bytes(whole)
    assert run("import", path) == (0, "1 replay: 0 games added, 1 played on.\n", "")


def test_a_bad_file_is_named_and_skipped(run, folder):
    (folder / "cut.avf").write_bytes(avf(WIN)[:150])
    done = run("import", folder, folder / "none.avf", folder / "notes.txt")
    assert (done.status, done.out) == (2, "4 replays: 3 games added, 1 unreadable.\n")
    assert [line.split(": ")[1] for line in done.err.splitlines()] == [
        str(folder / name) for name in ("none.avf", "notes.txt", "cut.avf")
    ]


def test_a_bad_file_is_named_on_a_line_of_its_own_beside_the_progress_bar(run, folder, monkeypatch):
    monkeypatch.setattr("minewise.cli.output.is_terminal", lambda _: True)
    monkeypatch.setattr("minewise.cli.output._QUIET_SECONDS", 0)
    (folder / "e.avf").touch()
    before, _, _ = run("import", folder).err.partition("minewise: ")
    assert "replays" in before and before.endswith("\x1b[2K")  # The bar was drawn, and then erased.


def test_a_replay_with_no_date_has_that_of_its_file(run, tmp_path):
    (path := tmp_path / "old.mvf").write_bytes(old_mvf(LOSS))
    os.utime(path, (1e9, 1e9))
    run("import", path)
    assert run("history", "--json").json[0]["started"] == "2001-09-09T01:46:40Z"


def test_ctrl_c_keeps_what_was_imported(run, folder, monkeypatch):
    def show(_, done):
        if done == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(import_.Meter, "show", show)
    assert run("import", folder)[:2] == (
        130,
        "3 replays: 2 games added. Stopped with 1 to go: import again to carry on.\n",
    )
    assert len(run("history", "--json").json) == 2


def test_an_export_vouches_for_nothing_and_is_known_when_it_comes_back(run, home, tmp_path):
    fill(home, 3)
    run("classic", "--board", code(BOARD), typed="2 1\n4 5\n")
    summaries = []
    for game in ([1], [3], []):
        run("export", *game, "--output", path := tmp_path / "game.evf")
        data = path.read_bytes()
        summaries.append((data[1], read_replay(data).mode, data[-3:]))
        assert "1 already here" in run("import", path).out
    assert summaries == [(0x90, 5, bytes(3)), (0x10, 2, bytes(3)), (0x90, 1, bytes(3))]
    run("export", "--output", path := tmp_path / "game.rawvf")
    assert "Mode: UPK" in path.read_text() and path.read_text() == run("export", "--format", "rawvf").out


def test_only_a_finished_game_is_exported(run):
    assert "another format's" in run("export", "--output", "game.avf").err
    assert "no finished game to export" in run("export").err
    run("classic", "--board", code(BOARD), typed="2 1\n")
    assert (run("export", 1).out, "is not over" in run("export", 1).err) == ("", True)

"""What `--output` may write over."""

import os
import shutil

import pytest

from minewise import MinewiseError
from minewise.files import Saver, replacing
from tests.helpers.stores import fill


@pytest.fixture
def store(home):
    return fill(home, 1)


@pytest.mark.parametrize("command", [["export", "--force"], ["generate"]])
def test_no_command_writes_over_a_store_under_any_name(run, store, tmp_path, command):
    data, backup = store.read_bytes(), shutil.copy(store, tmp_path / "backup")
    (damaged := tmp_path / "games-damaged-1.sqlite3").write_bytes(b"no signature")
    names = [store, backup, damaged, f"{store}-wal"]
    if os.name == "posix":
        (link := tmp_path / "link.evf").symlink_to(store)
        names.append(link)
    for name in names:
        done = run(*command, "--output", name)
        assert (done.status, "never written over" in done.err) == (2, True), name
    assert (store.read_bytes(), backup.read_bytes(), damaged.read_bytes()) == (data, data, b"no signature")


@pytest.mark.parametrize("command", [["export"], ["generate", "--format", "mbf"]])
def test_a_file_that_minewise_did_not_write_is_overwritten_only_by_force(run, store, tmp_path, command):
    """Even one in the very format, as another program's replay or board is."""
    run(*command, "--output", own := tmp_path / "own")
    theirs = shutil.copy(own, tmp_path / "record")
    (notes := tmp_path / "notes").write_text("my notes")
    for path in (theirs, notes):
        before, refused = path.read_bytes(), run(*command, "--output", path)
        assert (refused.status, "--force" in refused.err, path.read_bytes()) == (2, True, before)
    assert run(*command, "--output", notes, "--force").status == 0
    assert notes.read_bytes() != b"my notes"


@pytest.mark.parametrize("command", ["export", "generate"])
def test_its_own_file_or_an_empty_one_is_overwritten_until_someone_edits_it(run, store, tmp_path, command):
    (path := tmp_path / "out").touch()
    assert [run(command, "--output", path).status for _ in range(3)] == [0, 0, 0]
    path.write_bytes(path.read_bytes() + b" a note")
    assert run(command, "--output", path).status == 2


def test_a_screen_asks_again_before_it_overwrites_what_was_changed_since_it_saved(tmp_path):
    saver, path = Saver(), tmp_path / "position.mine"
    saver.save(str(path), b"first")
    saver.save(str(path), b"second")
    path.write_bytes(b"edited")
    with pytest.raises(MinewiseError, match="again to replace"):
        saver.save(str(path), b"third")
    assert path.read_bytes() == b"edited"
    saver.save(str(path), b"third")
    assert path.read_bytes() == b"third"


def test_two_files_that_are_written_at_once_are_both_known_as_ours(run, tmp_path):
    with replacing(str(slow := tmp_path / "slow")):
        slow.write_text("ours")
        run("generate", "--output", tmp_path / "quick")
    assert [run("generate", "--output", tmp_path / name).status for name in ("slow", "quick")] == [0, 0]

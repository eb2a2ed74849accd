"""A store in a folder that is on another machine."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from minewise.store import network
from minewise.store.files import STORE_NAME
from tests.helpers.stores import fill, sql

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It has no table of mounts.")


@pytest.fixture
def mount(tmp_path, monkeypatch):
    def mount(kind):
        device = tmp_path.stat().st_dev
        (table := tmp_path / "mountinfo").write_text(
            "21 1 9999:1 / / rw - ext4 /dev/sda1 rw\n"
            f"36 21 {os.major(device)}:{os.minor(device)} / /home rw shared:1 - {kind} server:/home rw\n"
        )
        monkeypatch.setattr(network, "_MOUNTS", table)

    return mount


@pytest.mark.parametrize(
    ("kind", "journal"), [("ext4", "wal"), ("nfs4", "delete"), ("cifs", "delete"), ("fuse.sshfs", "delete")]
)
def test_a_shared_folder_gets_the_rollback_journal_even_if_its_store_had_the_log(
    run, home, mount, kind, journal
):
    fill(home, 2)
    mount(kind)
    fill(home, 1)
    assert (sql(home, "PRAGMA journal_mode"), len(run("history", "--json").json)) == ([(journal,)], 3)


def test_without_a_table_of_mounts_a_local_folder_is_still_known(tmp_path, monkeypatch):
    monkeypatch.setattr(network, "_MOUNTS", tmp_path / "none")
    assert (network.is_on_a_network(tmp_path), network.is_on_a_network(tmp_path / "gone")) == (False, True)


def test_a_store_that_was_left_halfway_through_a_write_is_imported_as_it_was_before(
    run, home, mount, tmp_path
):
    mount("nfs")
    other = tmp_path / "other"
    fill(other, 3)
    with closing(sqlite3.connect(other / STORE_NAME, isolation_level=None)) as db:
        db.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM moves; CREATE TABLE spill (it)")
        db.execute("INSERT INTO spill VALUES (zeroblob(1000000))")
        shutil.copytree(other, tmp_path / "killed")
    assert "3 games added." in run("import", tmp_path / "killed").out

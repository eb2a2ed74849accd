"""The settings file, which the player edits too."""

import json
import os
import sys

import pytest

from minewise.dealing.deals import Deal
from minewise.rules.size import LEVELS
from minewise.screen.keys import Keyboard
from minewise.settings import SETTINGS_NAME, Settings


@pytest.fixture
def file(home):
    home.mkdir()
    return home / SETTINGS_NAME


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_are_remembered_along_with_keys_from_a_newer_release(home, file, encoding):
    file.write_text('{"theme": "light", "sound": true}', encoding)
    Settings(home).remember_board(LEVELS["expert"], Deal.SAFE)
    now = Settings(home)
    assert (now.size, now.deal, now["theme"], now.notice) == (LEVELS["expert"], Deal.SAFE, "light", "")
    assert json.loads(file.read_text())["sound"] is True


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{\n"lessons": ["flags"],\n"theme": "light",\n}', "line 3 has a comma after the last entry"),
        (b'{\n"lessons": ["flags",],\n"theme": "light"}', "line 2 has a comma after the last entry"),
        (b'{\n"theme": "light"\n"rows": 9}', "line 3, column 1: expecting ',' delimiter"),
        (b'{\n"keys": {"flag": "\xe9"}}', "line 2 is not UTF-8 text"),
        (b"[]", "it should start with {"),
        (b"[" * 50_000, "too deeply nested" if sys.version_info < (3, 14) else "line 1"),
        (b" " * 200_000, "over 100 kB"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_file_that_cannot_be_parsed_is_left_alone_and_the_notice_says_why(home, file, data, cause):
    file.write_bytes(data)
    settings = Settings(home)
    settings.change(theme="colour-blind")
    assert (cause in settings.notice, settings["theme"], settings.is_saved) == (True, "colour-blind", False)
    assert (list(home.iterdir()), file.read_bytes()) == ([file], data)


def test_what_could_not_be_saved_is_saved_once_the_file_is_mended(home, file):
    file.write_text('{"lessons": ["flags"],}')
    settings = Settings(home)
    settings.remember_lesson("chords")
    file.write_text('{"lessons": ["flags"]}')
    settings.change(theme="light")
    assert json.loads(file.read_text()) == {"lessons": ["flags", "chords"], "theme": "light"}


@pytest.mark.parametrize(
    "bad",
    [
        {"rows": 0},
        {"rows": "9"},
        {"mines": 9.5},
        {"deal": []},
        {"logic": "x"},
        {"deal": "safe", "logic": "hard"},
        {"mouse": "no"},
        {"cell_size": True},
        {"keys": 1},
    ],
    ids=str,
)
def test_one_bad_entry_costs_only_itself_and_stays_to_be_mended(home, file, bad):
    file.write_text(json.dumps(bad | {"theme": "light", "lessons": ["flags"]}))
    settings = Settings(home)
    assert (settings["theme"], settings["lessons"], settings.size) == ("light", ["flags"], LEVELS["beginner"])
    assert next(iter(bad)) in settings.notice.partition(SETTINGS_NAME)[2]
    settings.change(theme="dark")
    assert json.loads(file.read_text()) == bad | {"theme": "dark", "lessons": ["flags"]}


def test_a_whole_number_may_have_a_point(home, file):
    file.write_text('{"rows": 16.0, "cols": 16, "mines": 4e1, "cell_size": 2.0}')
    settings = Settings(home)
    assert (settings.size, settings["cell_size"], settings.notice) == (LEVELS["intermediate"], 2, "")


def test_an_edit_that_is_saved_during_a_game_outlasts_the_next_change(home, file):
    settings = Settings(home)
    settings.remember_board(LEVELS["expert"], Deal.SAFE)
    file.write_text('{"rows": 20, "deal": "opening", "keys": {"flag": "x"}}')
    settings.change(theme="light")
    assert json.loads(file.read_text()) == {
        "rows": 20,
        "deal": "opening",
        "keys": {"flag": "x"},
        "theme": "light",
    }


@pytest.mark.skipif(os.name != "posix", reason="Windows keeps links for administrators.")
def test_a_link_stays_one_and_its_file_keeps_its_mode(home, file, tmp_path):
    (real := tmp_path / "dotfile.json").touch(0o600)
    file.symlink_to(real)
    Settings(home).change(theme="light")
    assert (file.is_symlink(), "light" in real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        True,
        0o600,
    )


def test_a_given_board_is_not_remembered(home):
    Settings(home).remember_board(LEVELS["expert"], Deal.SAFE)
    Settings(home).remember_board(LEVELS["intermediate"], Deal.FIXED)
    assert (Settings(home).size, Settings(home).deal) == (LEVELS["expert"], Deal.SAFE)


def test_settings_that_are_not_writable_change_for_this_run_alone(home):
    settings = Settings(home, writable=False)
    settings.change(theme="light")
    assert (settings["theme"], home.exists()) == ("light", False)


def test_the_example_of_a_good_binding_is_one(home, file):
    file.write_text('{"keys": 1}')
    example = json.loads(Settings(home).notice.partition("must be like ")[2].rstrip("."))
    assert Keyboard(example).faults == []

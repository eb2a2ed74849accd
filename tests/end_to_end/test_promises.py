"""What was written against a release keeps working, and what was stored with one opens whole."""

import inspect
import json
import shlex
import shutil
from collections import Counter
from contextlib import closing

import pytest

import minewise
import minewise.minefield
from minewise.dealing.deals import Deal
from minewise.rules.size import LEVELS
from minewise.settings import SETTINGS_NAME, Settings
from minewise.store.database import Database
from minewise.store.files import STORE_NAME
from minewise.store.store import Store
from tests.helpers.boards import CASES

RELEASES = {path.stem: json.loads(path.read_text()) for path in sorted((CASES / "releases").glob("*.json"))}
RUNS = [
    pytest.param(release["store"], each, id=f"{version} {each['command']}")
    for version, release in RELEASES.items()
    for each in release["runs"]
]


def check_kept(old, new, *, varies):
    """Keys may be added, and words may change. Where values vary, they need only be of the same kind."""
    if isinstance(old, dict):
        for key, value in old.items():
            check_kept(value, new[key], varies=varies or key == "text")
    elif isinstance(old, list):
        for pair in zip(old, new, strict=not varies):
            check_kept(*pair, varies=varies)
    else:
        assert type(new) is type(old)
        assert varies or new == pytest.approx(old)


def with_its_slip(row):
    """The one verdict that version 4 makes another: a fatal click 0.1 s after the one before."""
    if row.get("deal") == "imported" and row.get("lost_to", {}).get("blunder"):
        row["missed"] = dict(Counter(row["missed"]) - Counter(["one-number"]))
        for key in ("met", "missed") if "patterns" in row else ():
            row["patterns"]["one-number"][key] -= 1
    elif row.get("id") == 6 and isinstance(row.get("moves"), list) and "excuse" in row["moves"][-1]:
        row["moves"][-1]["excuse"] = "slip"
    return row


@pytest.mark.parametrize(("store", "recorded"), RUNS)
def test_a_released_command_answers_as_it_did_on_its_own_store(run, home, monkeypatch, store, recorded):
    home.mkdir()
    shutil.copy(CASES / store, home / STORE_NAME)
    monkeypatch.chdir(CASES)
    command = recorded["command"]
    if "mbf" in command:
        command += f" --output {shlex.quote(str(home / 'out'))}"  # What is captured here has to be text.
    done = run(*shlex.split(command), typed=recorded["typed"].replace(";", "\n") + "\n")
    assert done.status == recorded["status"]
    if recorded["json"] is not None:
        assert len(done.json) == len(recorded["json"])
        # A seed gives the same boards only within a release, and the bot is timed.
        expected = recorded["json"] if store >= "store-v4" else list(map(with_its_slip, recorded["json"]))
        check_kept(expected, done.json, varies="--seed" in command or command.startswith("bot"))


@pytest.mark.parametrize(
    ("function", "signature"),
    [
        (minewise.new_game, "rows=9 cols=9 mines=10 deal=None seed=None"),
        (minewise.load_game, "board"),
        (minewise.parse_position, "text mines=None"),
        (minewise.analyse, "position"),
        (minewise.hint, "position near=None"),
        (minewise.best_move, "position"),
        *((getattr(minewise.Game, name), "self cell") for name in ("reveal", "flag", "chord")),
        *((method, "self cell") for method in (minewise.Position.number, minewise.Position.is_flagged)),
        (minewise.Analysis.chance, "self cell"),
        (minewise.minefield.place_mines, "size=5"),
        (minewise.minefield.place_random_mines, "size=5 rng=None"),
        (minewise.minefield.print_minefield, "field visited=()"),
        (minewise.minefield.step_on, "field visited=None"),
    ],
)
def test_a_function_of_1_0_takes_what_it_took(function, signature):
    parameters = inspect.signature(function).parameters.values()
    now = [each.name + f"={each.default}" * (each.default is not each.empty) for each in parameters]
    kept = len(signature.split())
    assert now[:kept] == signature.split() and all("=" in added for added in now[kept:])


def test_a_new_game_is_still_no_guess_unless_it_is_told_otherwise():
    games = [minewise.new_game(16, 30, 99, seed=1, **deal) for deal in ({}, {"deal": "no-guess"})]
    assert [game.reveal((3, 3)) for game in games] == [True, True]
    assert games[0].dealt_layout == games[1].dealt_layout


def test_the_objects_of_1_0_have_what_they_had():
    game = minewise.load_game("3x3:0,2,200")
    assert (game.status, game.status is minewise.Status.WON, game.mines_left) == ("won", True, 0)
    position = minewise.parse_position("5x3x3\nHHHHF\nHHHHH\n11211")
    assert (position.rows, position.cols, position.mines, str(position)[:6]) == (3, 5, 3, "5x3x3\n")
    assert (position.number((2, 2)), position.number((0, 0)), position.is_flagged((0, 4))) == (2, None, True)
    analysis = minewise.analyse(position)
    assert (analysis.exact, analysis.chances[0][0], analysis.chance((1, 1))) == (True, 0.2, 1)
    assert (analysis.safe, analysis.mines) == ([(1, 0), (1, 2), (1, 4)], [(1, 1), (1, 3)])
    found = minewise.hint(position, near=(1, 4))
    assert (found.kind, found.cell, found.technique, found.clues) == (
        "safe",
        (1, 4),
        "two-numbers",
        [(2, 2), (2, 3)],
    )
    assert (found.uses_mine_count, found.wrong_flags, "(1, 4)" in found.text) == (False, [], True)
    assert issubclass(minewise.MinewiseError, ValueError)


def test_the_settings_of_each_release_open_whole(home):
    home.mkdir()
    for name, size, deal in [("v1", "expert", Deal.OPENING), ("v2", "intermediate", Deal.HARD)]:
        shutil.copy(CASES / f"settings-{name}.json", home / SETTINGS_NAME)
        settings = Settings(home)
        assert (settings.size, settings.deal, settings["theme"]) == (LEVELS[size], deal, "light")
        assert settings.notice == ""
    assert (settings["cell_size"], settings["keys"]) == (2, {"flag": "e"})
    for path in (CASES / "settings-v3.json", CASES / "settings-v4.json"):
        shutil.copy(path, home / SETTINGS_NAME)
        settings, stored = Settings(home), json.loads(path.read_text())
        assert ({name: settings[name] for name in stored}, settings.notice) == (stored, "")


def test_what_no_command_prints_of_a_version_3_store_is_kept_too(home):
    home.mkdir()
    shutil.copy(CASES / "store-v3.sqlite3", home / STORE_NAME)
    with closing(Store(home)) as store:
        assert store.read(lambda db: db.load(10)).question_marks == {(0, 2)}
        assert [
            (each.pattern, each.rating, each.hinted, each.daily) for each in store.read(Database.answers)
        ] == [
            (None, None, False, None),
            ("total", 1550, True, "2026-12-25"),
            ("1-2-1", 970, True, None),
        ]


def test_what_no_command_prints_of_a_version_4_store_is_kept_too(home):
    home.mkdir()
    shutil.copy(CASES / "store-v4.sqlite3", home / STORE_NAME)
    with closing(Store(home)) as store:
        assert (store.load(13).game.forgiven, store.load(13).rule.seed) == ((2,), "5 7 9 safe 7")
        kinds = [(each.mode, each.is_unfinished) for each in store.answers()[-3:]]
        assert kinds == [("untimed-sprint", False), ("guessing", False), (None, True)]

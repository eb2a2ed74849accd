"""Keys of the full-screen game: fresh boards, rebinding, and keys that do nothing."""

import json

import pytest

from minewise.dealing.deals import Deal
from minewise.rules.size import Size
from minewise.screen.keys import Keyboard
from minewise.session.setup import Setup
from tests.helpers.boards import code
from tests.helpers.pilot import playing, synchronous

BEGUN = code(".*... .*.*. ..... .....", (3, 0))


def bind(home, keys):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"keys": keys}))


@pytest.mark.parametrize("how", ["f2", "title"])
@synchronous
async def test_a_fresh_board_starts_at_once_and_u_brings_the_last_one_back(run, how):
    async with playing(Setup(Size(12, 12, 40), Deal.OPENING)) as player:
        await player.press("space")
        left = player.game.moves
        for _ in range(2):
            await (player.click_on("12x12/40") if how == "title" else player.press(how))
        assert (player.game.size, player.app.session.record.deal) == (Size(12, 12, 40), "opening")
        assert (player.game.moves, "u Back to the game that you left" in player.words) == ([], True)
        await player.press("u")
        assert (player.game.moves, player.app.session.clock.is_running) == (left, True)
        await player.press("f2 space u")
        assert player.app.session.record.id == 2
    assert [(game["status"], game["ranked"]) for game in run("history", "--json").json] == [
        ("playing", True),
        ("abandoned", True),
    ]


@pytest.mark.parametrize("key", ["u", "f2"])
@synchronous
async def test_a_players_own_binding_of_a_key_for_a_fresh_board_stays_theirs(home, key):
    bind(home, {"flag": key})
    async with playing(BEGUN) as player:
        await player.press(f"w w {key}")
        assert (player.game.mines_left, "ignored" in player.words) == (2, False)


@synchronous
async def test_digits_that_are_bound_to_moves_still_set_cells_in_the_editor(home):
    bind(home, {"up": "8", "down": "2", "left": "4"})
    async with playing(BEGUN) as player:
        await player.press("8")
        assert player.view.cursor == (2, 0)
        await player.press("slash 2 up 4")
        assert [row[2] for row in player.view.excerpt.cells] == ["H", "4", "2", "0"]


@synchronous
async def test_keys_are_rebound_on_the_settings_page(home):
    async with playing(BEGUN) as player:
        await player.press("f4" + " down" * 7 + " enter q")
        assert "flag would leave quit with no key" in player.words
        await player.press("enter ; escape w w semicolon")
        assert (player.game.mines_left, "; Flag" in player.words) == (2, True)
        await player.press("f4" + " down" * 7 + " backspace")
    assert json.loads((home / "settings.json").read_text())["keys"] == {}


@synchronous
async def test_caps_lock_does_not_matter_to_e_f_and_q():
    async with playing(BEGUN) as player:
        await player.press("up up E right F")
        assert [move.action for move in player.game.moves[1:]] == ["reveal", "flag"]
        await player.pilot.press("Q")
    assert player.app.return_code == 0


@pytest.mark.parametrize(
    ("key", "told"),
    [
        ("ф", "'ф' does nothing here. Is the keyboard on another layout?"),
        ("v", "v works once the game is over."),
    ],
)
@synchronous
async def test_a_key_that_does_nothing_says_so(key, told):
    async with playing(BEGUN, size=(60, 16)) as player:
        await player.press(key)
        assert told in player.words


@synchronous
async def test_a_rebound_key_works_and_the_footer_and_the_help_follow(home):
    bind(home, {"flag": "e", "hint": ["1", "F5"]})
    async with playing(BEGUN) as player:
        await player.press("w w d f e f5")
        assert [move.action for move in player.game.moves[1:]] == ["flag"]
        assert "There is a safe" in player.words
        await player.press("escape")
        assert "e Flag 1 Hint" in player.words
        await player.press("question_mark")
        assert ("e Flag, or unflag" in player.words, "chord e Enter" in player.words) == (True, False)


@synchronous
async def test_the_course_names_the_keys_as_they_are_bound(home):
    bind(home, {"flag": "1", "reveal": "2"})
    async with playing(BEGUN) as player:
        await player.press("b enter n")
        assert "2 Reveal 1 Flag" in player.words


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"fly": "x"}, "there is no action 'fly'"),
        ({"flag": 3}, "flag takes a key, or a list of keys"),
        ({"flag": "ctrl+c"}, "'ctrl+c' is no key that flag can have"),
        ({"flag": "q"}, "flag would leave quit with no key"),
    ],
)
def test_a_bad_binding_is_named_and_changes_nothing(keys, fault):
    assert (Keyboard(keys).own, Keyboard(keys).faults) == ({}, [fault])


@synchronous
async def test_bad_bindings_get_one_notice_and_the_good_ones_hold(home):
    bind(home, {"flag": "1", "hint": "1", "fly": "2"})
    async with playing(BEGUN, size=(130, 16)) as player:
        assert player.words.count("Some keys in the settings are ignored") == 1
        await player.press("w w 1")
        assert (player.game.mines_left, "ignored" in player.words) == (2, False)

"""The analysis board."""

from contextlib import asynccontextmanager
from random import Random
from threading import Event

import pytest
from textual import events

from minewise import parse_position
from minewise.screen.views.editor import live_study
from minewise.store.records import Mark
from tests.helpers.boards import code
from tests.helpers.pilot import key_event, mouse_event, playing, synchronous

BOARD = code("..... .*.*. ..... ..... *....", (2, 2))


@asynccontextmanager
async def editing(text=None):
    async with playing(BOARD) as player:
        await player.press("slash")
        if text:
            await paste(player, text)
        yield player


async def paste(player, text):
    await player.burst([events.Paste(text)])
    await player.settle()


async def answer(player, key, text):
    await player.type(f"{key} ctrl+u")
    await player.burst([events.Paste(text)])
    await player.type("enter")
    await player.settle()


def cells(player):
    return " ".join(player.view.excerpt.cells)


@synchronous
async def test_the_games_position_is_a_copy_and_unranks_the_game():
    async with editing() as player:
        before = player.game.position
        assert player.view.excerpt.position == before
        assert Mark.CHANCES in player.app.session.record.marks
        await player.press("3 escape")
        assert "not saved" in player.words
        await player.press("escape")
        assert (player.app.tab, player.game.position) == ("Play", before)


@synchronous
async def test_the_hint_follows_each_change_and_undo_goes_back():
    async with editing("?????\n?????\n11211") as player:
        assert "Read ? as covered." in player.words and "Why A2 is safe" in player.words
        await player.press("8")
        await player.settle()
        assert "The 8 at C3 cannot be met: it touches 3 covered cells." in player.words
        assert "1 1!8 1 1" in player.text
        await player.press("backspace up")
        await player.settle()
        assert cells(player) == "HHHHH HHHHH 11211" and "C2: safe" in player.words
        await player.press("backspace backspace")
        assert "nothing to undo" in player.words


@synchronous
async def test_a_proof_stands_alone_on_a_dimmed_board_until_the_odds_are_asked_for():
    async with editing("HHHHH\nHHHHH\n11211") as player:
        picture = player.view.board.picture
        assert (picture.is_dim, picture.chances, "to 15%" in player.words) == (True, None, False)
        await player.press("o")
        picture = player.view.board.picture
        assert (picture.is_dim, picture.sketch, "to 15%" in player.words) == (False, None, True)


@synchronous
async def test_saving_never_replaces_a_store(home):
    async with editing() as player:
        await answer(player, "ctrl+s", str(home / "games.sqlite3"))
        await player.type("enter")
        assert "never written over" in player.words


@synchronous
async def test_the_mouse_counts_up_and_down_flags_and_covers():
    async with editing() as player:
        await answer(player, "n", "2 4")
        for cell, button in [(0, 1), (0, 1), (1, 1), (1, 1), (1, 3), (2, 3), (3, 1), (3, 2)]:
            await player.click((0, cell), button)
        assert cells(player) == "10FH HHHH"


@synchronous
async def test_the_total_the_sides_and_the_trust_in_flags_can_be_set():
    async with editing("1HHH\nHHHH\nHHHH") as player:
        assert "No total" in player.text
        await answer(player, "asterisk", "99")
        assert "takes 1 to 11 mines" in player.words
        await answer(player, "end", "3")
        await player.press("down left left")
        await player.press("left")
        assert "Total 3" in player.text and "A3: 25% risk, wins 63%" in player.text
        await answer(player, "greater_than_sign", "right")
        await player.press("exclamation_mark")
        assert (
            player.view.excerpt.trusts_flags
            and "part of a board" in player.text
            and "wins" not in player.text
        )


@synchronous
async def test_a_paste_that_is_unclear_asks_and_one_that_is_bad_changes_nothing():
    async with editing("..1__") as player:
        assert "2: . as covered and _ as 0" in player.words
        await answer(player, "end", "2")
        assert cells(player) == "HH100"
        await paste(player, "1?\n\x1b[2J[red]\n11")
        assert cells(player) == "HH100" and "cannot be read" in player.words


@synchronous
async def test_saving_replaces_no_file_unasked_and_the_file_opens_again(tmp_path):
    path = tmp_path / "a.mine"
    path.write_text("precious")
    async with editing() as player:
        await answer(player, "ctrl+s", str(tmp_path / "none" / "a.mine"))
        assert "No such file" in player.words
        await answer(player, "end", str(path))
        await player.type("escape")  # That is no "yes", now or later.
        await answer(player, "ctrl+s", str(path))
        assert path.read_text() == "precious"
        await player.type("enter")
        assert parse_position(path.read_text()) == player.game.position
        await answer(player, "n", "expert")
        await answer(player, "n", str(path))
        assert player.view.excerpt.position == player.game.position


@synchronous
async def test_a_hard_position_holds_up_no_key_and_shows_no_stale_chances(monkeypatch):
    async with editing("???\n111") as player:
        release, study = Event(), live_study._studied
        monkeypatch.setattr(live_study, "_studied", lambda excerpt: release.wait(20) and study(excerpt))
        for key in ("o", "2", "left", "2", "up"):
            player.app.post_message(key_event(key))
        await player.pilot.pause(0.1)
        assert cells(player) == "HHH 122" and "Thinking" in player.words
        assert player.view.board.picture.chances is None
        release.set()
        await player.settle()
        assert player.view.board.picture.chances[0] == [0, 1, 1]


@pytest.mark.parametrize("seed", range(2))
@synchronous
async def test_bursts_of_keys_clicks_and_pastes_break_nothing(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = Random(seed)
    names = "space tab backspace enter enter escape full_stop asterisk greater_than_sign exclamation_mark"
    keys = [*"01238fnywasdDSzt", *names.split(), "number_sign", "question_mark", "ctrl+s", "slash"]
    pastes = [
        "..1__",
        "1",
        "8",
        "all",
        "1 1",
        "255 255",
        "H" * 255 + "\n" + "1" * 255,
        "1?\n1?",
        "\0",
        "3x1x2\nH2H",
    ]
    async with editing() as player:
        player.app.exit = lambda: None  # A crash does not come this way.
        for _ in range(10):
            burst = []
            for key in rng.choices(keys, k=6):
                at, button = (rng.randrange(80), rng.randrange(24)), rng.randint(1, 3)
                click = [mouse_event(kind, *at, button) for kind in (events.MouseDown, events.MouseUp)]
                press = [events.Key(key, key if len(key) == 1 else None)]
                burst += rng.choice([press, press, press, click, [events.Paste(rng.choice(pastes))]])
            await player.burst(burst)
            await player.pilot.resize_terminal(rng.choice([10, 80, 80, 150]), rng.choice([3, 24, 24, 40]))
        assert player.app.is_running


@synchronous
async def test_a_pasted_layout_is_turned_down_with_the_reason():
    async with editing() as player:
        await paste(player, "1*10\n1110")
        assert "shows where all the mines are" in player.words

"""The full-screen review."""

import re
from types import SimpleNamespace

import pytest

from minewise.screen.views.review.stepping import Playback
from minewise.session.clock import Clock
from tests.helpers.boards import code
from tests.helpers.pilot import playing, synchronous

BEGUN = code(".*... .*.*. ..... .....", (3, 0))


@pytest.fixture
def now(monkeypatch):
    """One time for the game's clock and the playback's."""
    now = SimpleNamespace(seconds=0.0)
    now.monotonic = lambda: now.seconds
    monkeypatch.setattr("minewise.session.session.Clock", lambda seconds: Clock(seconds, now.monotonic))
    monkeypatch.setattr("minewise.screen.views.review.stepping.time", now)
    return now


async def lose_and_review(player, now):
    """After a needless guess at A1, and a long pause."""
    for cell, wait in [((0, 0), 1), ((1, 0), 1), ((1, 2), 1), ((1, 1), 17)]:
        now.seconds += wait
        await player.click(cell)
    await player.press("v")


def test_playback_keeps_time_through_pauses_and_speeds(now):
    playback = Playback([0, 1, 2, 3, 13, 14])
    playback.clock.start()
    now.seconds += 1.5
    playback.change_speed(1)
    now.seconds += 0.5
    playback.clock.stop()
    now.seconds += 100
    assert (playback.seconds, playback.step) == (2.5, 3)
    playback.clock.start()
    now.seconds += 100
    assert (playback.seconds, playback.step) == (14, 5)


@synchronous
async def test_the_panels_stay_while_one_steps_and_a_moment_can_be_chosen_and_tried_again(run, now):
    async with playing(BEGUN, size=(120, 45)) as player:
        await lose_and_review(player, now)
        for keys, first in (("", "Why you lost"), ("left", "Reveal C2, at 3.00 s")):
            await player.press(keys)
            titles = [first, "Moments", "Where the time went", "Figures", "Where the clicks went"]
            assert sorted(titles, key=player.text.index) == titles
        await player.click_on("needless guess")
        assert "move 2 of 5" in player.words
        await player.press("full_stop")
        assert "Why A2 was safe" in player.words
        await player.press("enter")
        assert (player.app.tab, len(player.game.moves)) == ("Play", 1)
    assert [game["marks"] for game in run("history", "--json").json] == [["retried"], ["known"]]


@synchronous
async def test_in_a_small_window_the_reason_comes_first_and_the_rest_is_a_key_away(now):
    async with playing(BEGUN, size=(60, 16)) as player:
        await lose_and_review(player, now)
        assert ("Why you lost" in player.words, "3BV" in player.words) == (True, False)
        await player.press("i")
        assert "Where the time went" in player.words
        await player.click_on("needless guess")
        assert "move 2 of 5" in player.words


@synchronous
async def test_a_game_and_its_fewest_clicks_play_back(now):
    async with playing(BEGUN) as player:
        await lose_and_review(player, now)
        await player.press("p plus")
        now.seconds += 0.75
        while "1.50 s" not in player.words:
            await player.pilot.pause(0.02)
        assert (player.view.step, bool(re.search("─!─*●─+✹", player.text))) == (2, True)
        await player.press("c end")
        assert player.view.replay.end.status == "won"
        assert f"click {len(player.view.replay)} of" in player.words
        await player.press("escape")
        assert (player.view.step, player.view.playback.clock.is_running) == (2, False)


@synchronous
async def test_a_large_boards_fewest_clicks_are_searched_for_only_when_asked(now, monkeypatch):
    monkeypatch.setattr("minewise.screen.views.review.view._MOST_CELLS_UNASKED", 19)
    async with playing(BEGUN) as player:
        await lose_and_review(player, now)
        assert player.view.path is None
        await player.press("c")
        assert "Fewest found" in player.words

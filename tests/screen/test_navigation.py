"""The tabs, the way back, the command palette and the help."""

import asyncio
import re

import pytest
from rich.style import Style
from textual import events

from minewise.coach.proving.patterns import Pattern
from minewise.screen.keys import TABS
from minewise.screen.looks.look import Colours
from tests.helpers.boards import code
from tests.helpers.pilot import key_event, mouse_event, playing, synchronous

BEGUN = code(".*... .*.*. ..... .....", (3, 0))


@synchronous
async def test_every_tab_is_reached_by_mouse_by_its_number_and_by_the_arrows():
    async with playing(BEGUN) as player:
        for number, tab in enumerate(TABS, 1):
            await player.click_on(tab)
            assert (player.app.tab, player.app.session.clock.is_running) == (tab, tab == "Play")
            await player.press(f"escape 1 {number}")
            assert (player.app.tab, player.app.is_at_the_tabs) == (tab, False)
        await player.press("escape right")
        assert (player.app.tab, player.app.session.clock.is_running) == ("Play", False)
        assert "1 1 2 1 1" not in player.words
        await player.press("enter")
        assert (len(player.game.moves), player.app.session.record.marks) == (1, {"known"})
        assert player.app.session.clock.is_running


@pytest.mark.parametrize(
    ("keys", "after_each_escape"),
    [
        ("i i i", ["Play PlayView", "tabs"]),
        ("b enter n i", ["Learn ExerciseView", "Learn LearnView", "tabs", "Play PlayView"]),
        ("w w d space v full_stop", ["Games ReviewView", "Play PlayView", "tabs"]),
        (
            "w w d space v x question_mark",
            ["Puzzles ExerciseView", "Games ReviewView", "Play PlayView"],
        ),
        ("slash f4", ["Analyse EditorView", "Play PlayView"]),
    ],
)
@synchronous
async def test_escape_goes_back_one_step(keys, after_each_escape):
    async with playing(BEGUN) as player:
        for key in keys.split():
            await player.press(key)
        for expected in after_each_escape:
            await player.press("escape")
            app = player.app
            assert expected == ("tabs" if app.is_at_the_tabs else f"{app.tab} {type(app.view).__name__}")


@pytest.mark.parametrize("clicks", [1, 2])
@synchronous
async def test_a_click_that_opens_a_lesson_does_nothing_in_it(clicks, monkeypatch):
    monkeypatch.setattr("minewise.screen.shell._DOUBLE_CLICK_SECONDS", 60)
    async with playing(BEGUN, cell_size=None) as player:
        await player.press("b")
        click = player.clicks_on("The 1-1")
        for _ in range(clicks):
            await player.burst(type(event).from_event(None, event) for event in click)
            await player.settle()
        assert ("board 1 of" in player.view.exercise.label.place, player.view.walkthrough.place) == (True, 0)


@synchronous
async def test_the_palette_finds_an_action_by_name_shows_its_key_and_does_it():
    async with playing(BEGUN) as player:
        await player.type("ctrl+p o d d s")
        assert "Show or hide the odds o" in player.words and "Pause p" not in player.words
        await player.type("enter")
        await player.settle()
        assert (bool(player.view.board.picture.chances), player.app.session.clock.is_running) == (True, True)


@synchronous
async def test_the_help_groups_the_keys_of_the_view_that_it_was_opened_from():
    async with playing(BEGUN, size=(120, 45)) as player:
        await player.press("question_mark")
        assert all(words in player.text for words in ("When you are stuck", "The mouse", "Ctrl-P"))
        await player.press("q slash question_mark")
        assert ("Setting cells" in player.text, "After the game" in player.text) == (True, False)


@synchronous
async def test_a_setting_shows_at_once_and_is_kept(home):
    async with playing(BEGUN) as player:
        await player.click_on("Settings")
        await player.click_on("dark")
        await player.press("down down left escape")
        assert (player.app.look.theme, "■" in player.text, "─" in player.text) == ("light", False, False)
    assert all(word in (home / "settings.json").read_text() for word in ("light", "plain"))


@synchronous
async def test_settings_that_cannot_be_parsed_are_named_on_the_screen(home):
    home.mkdir()
    (home / "settings.json").write_text('{"theme": "light",}')
    async with playing(BEGUN) as player:
        assert "line 1 has a comma after the last entry" in player.words


@pytest.mark.parametrize("keys", ["i", "slash"])
@synchronous
async def test_no_colour_of_the_last_theme_is_left_on_the_screen(keys):
    async def colours_after(keys):
        async with playing(BEGUN, size=(120, 40)) as player:
            await player.press(keys)
            return {
                segment.style.color for strip in player.strips for segment in strip if segment.text.strip()
            }

    changed = await colours_after(f"{keys} f4 right escape")
    assert changed == await colours_after(keys)  # The theme was saved, so this one starts with it.


@synchronous
async def test_two_enters_at_once_run_one_command_of_the_palette():
    async with playing(BEGUN) as player:
        await player.type("ctrl+p t h e m e")
        await player.burst([key_event("enter")] * 3)
        await player.pilot.pause(0.2)
        assert (player.app.look.theme, len(player.app.screen_stack)) == ("light", 1)


@synchronous
async def test_the_palette_takes_words_and_enter_that_arrive_at_once_and_runs_nothing_without_a_match():
    async with playing(BEGUN) as player:
        await player.type("ctrl+p z q enter")
        assert "Nothing matches." in player.words
        await player.type("backspace backspace")
        await player.burst(map(key_event, [*"theme", "space", *"next", "enter"]))
        assert (player.app.look.theme, len(player.app.screen_stack)) == ("light", 1)


@pytest.mark.parametrize("pause", [0, 0.002, 0.005])
@synchronous
async def test_a_click_outside_closes_the_palette_even_while_it_is_being_typed_in(pause):
    async with playing(BEGUN) as player:
        await player.type("ctrl+p")
        for event in [key_event("s"), mouse_event(events.MouseDown, 1, 5), mouse_event(events.MouseUp, 1, 5)]:
            player.app.post_message(event)
            await asyncio.sleep(pause)
        await player.settle()
        assert (player.app.is_running, len(player.app.screen_stack)) == (True, 1)


@synchronous
async def test_a_click_on_a_row_that_has_just_left_a_list_does_nothing():
    async with playing(BEGUN) as player:
        await player.type("ctrl+p o d d s")
        rows = player.app.screen.query_one("OptionList")
        rows.post_message(
            events.Click(rows, 1, 9, 0, 0, 1, False, False, False, style=Style(meta={"option": 9}))
        )
        await player.settle()
        assert (player.app.is_running, len(player.app.screen_stack)) == (True, 2)


@pytest.mark.parametrize("key", ["n", "ctrl+p"])
@synchronous
async def test_a_dialog_stands_in_a_frame_over_the_dimmed_screen(key):
    async with playing(BEGUN, size=(120, 40)) as player:

        def brightness():
            return next(sum(part.style.color.triplet) for part in player.strips[0] if "Learn" in part.text)

        before = brightness()
        await player.type(key)
        assert brightness() < before * 0.7
        assert re.search("╭─ (New game|Find a command) ─+╮", player.text)


@synchronous
async def test_the_patterns_are_paged_with_whole_tiles_in_a_small_window():
    async with playing(BEGUN) as player:
        await player.press("2 p")
        for pattern in Pattern:
            assert f"● {pattern.label} ─" in player.text and "▄▄▄ ▄▄▄" in player.text
            assert " of 3, ↑↓ for more ─╯" in player.text
            await player.press("right")
        await player.click_on("supposition")
        assert player.view.chosen is Pattern.SUPPOSITION


@pytest.mark.parametrize(
    "keys",
    [
        "v 2 4",
        "v enter 4",
        "v enter escape right right right enter",
        "v i 2 4",
        "v f4 2 4",
        "v question_mark 5 4",
    ],
)
@synchronous
async def test_a_review_that_was_left_for_another_tab_does_not_stand_in_for_games(keys):
    async with playing(BEGUN) as player:
        await player.click((1, 1))
        await player.press(keys)
        assert type(player.view).__name__ == "GamesView"


@synchronous
async def test_choosing_a_tab_closes_the_settings_and_a_review_but_no_lesson():
    async with playing(BEGUN) as player:
        await player.click((1, 1))
        await player.press("v")
        await player.click_on("Games")
        assert (player.app.tab, player.view.opened_from) == ("Games", None)
        await player.press("f4 1 4")
        assert player.view.opened_from is None
        await player.press("2 enter 2")
        assert "Lesson 1" in player.words and player.view.opened_from


@pytest.mark.parametrize("keys", ["ctrl+p", "f4", "4 o"])
@synchronous
async def test_a_list_shows_its_chosen_row_without_colour(keys):
    async with playing(BEGUN, colours=Colours.NONE) as player:
        await player.type(keys)
        while not (lists := player.app.screen.query("OptionList")) or not lists.last().option_count:
            await player.pilot.pause(0.02)
        await player.type("down")
        rows = [player.strips[y] for y in lists.last().region.line_range]
        styles = [[part.style for part in row if part.style and part.text.strip()] for row in rows]
        assert sum(any(style.underline for style in row) for row in styles) == 1


@synchronous
async def test_a_remark_on_the_game_does_not_outlast_a_visit_to_another_tab():
    async with playing(BEGUN) as player:
        await player.press("v")
        assert "once the game is over" in player.words
        await player.press("2 1")
        assert "once the game is over" not in player.words

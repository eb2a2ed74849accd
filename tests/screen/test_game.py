import asyncio
from threading import Event

import pytest
from textual import events

from minewise import analyse
from minewise.dealing.deals import Deal
from minewise.progress.overview import Recent
from minewise.rules.mouse import LEFT, MIDDLE, RIGHT
from minewise.rules.size import LEVELS, Size
from minewise.session.setup import Setup
from minewise.settings import Settings
from tests.helpers.boards import code
from tests.helpers.pilot import key_event, playing, synchronous
from tests.helpers.stores import history, stock

WALL = code(".*... .*.*. ..... .....")
BEGUN = code(".*... .*.*. ..... .....", (3, 0))
EXPERT = Setup(LEVELS["expert"], Deal.NO_GUESS, seed=1)


@synchronous
async def test_a_whole_game_is_won_by_keys():
    async with playing(Setup(Size(5, 5, 4), Deal.NO_GUESS)) as player:
        await player.press("enter")
        for cell in player.game.grid.cells(player.game.layout.safe ^ player.game.opened):
            await player.go_to(cell)
            await player.press("e")
        assert player.game.status == "won"
        assert ("A new best time!" in player.words, "3BV/s" in player.words) == (True, True)


@synchronous
async def test_a_game_is_lost_by_keys_and_replayed():
    async with playing(BEGUN) as player:
        await player.press("up k f j space")
        assert "You hit a mine" in player.words
        assert "2 ✗ ✹" in player.words
        assert "The chord on A3 trusted the flag at A2" in player.words
        lost = player.game
        await player.press("r")
        assert (player.game.layout, player.game.status, len(player.game.moves)) == (lost.layout, "playing", 1)


@synchronous
async def test_a_whole_game_is_won_by_mouse_with_every_kind_of_chord():
    async with playing(WALL) as player:
        await player.click((3, 0))
        await player.click((1, 1), RIGHT)
        await player.click((1, 3), ctrl=True)
        await player.click((2, 0))
        await player.click((2, 2), MIDDLE)
        for kind, button in [(events.MouseDown, RIGHT), (events.MouseDown, LEFT), (events.MouseUp, RIGHT)]:
            await player.mouse(kind, (2, 4), button)
        await player.mouse(events.MouseUp, (2, 4), LEFT)
        await player.click((1, 4))
        assert [move.action for move in player.game.moves] == ["reveal", "flag", "flag", *["chord"] * 4]
        for cell in [(0, 0), (0, 2)]:
            await player.click(cell)
        assert "You win" in player.words


@synchronous
async def test_in_flag_mode_a_left_click_flags():
    async with playing(BEGUN) as player:
        await player.press("m")
        await player.click((1, 1))
        assert player.game.position.is_flagged((1, 1))
        assert "⚑ 2 flag mode" in player.words


@synchronous
async def test_jumps_to_the_edges_and_along_the_frontier():
    async with playing(BEGUN) as player:
        for keys, cell in [
            ("W D", (0, 4)),
            ("end shift+down home", (3, 0)),
            ("tab", (1, 0)),
            ("shift+tab", (1, 4)),
        ]:
            await player.press(keys)
            assert player.view.cursor == cell


@pytest.mark.parametrize("how", ["p", "question_mark", "n", "g", "escape", "ctrl+p", "f4", "blur"])
@synchronous
async def test_a_pause_a_dialog_or_lost_focus_stops_the_clock_and_hides_the_board(how):
    async with playing(BEGUN) as player:
        if how == "blur":
            player.app.post_message(events.AppBlur())
        await player.press("" if how == "blur" else how)
        assert not player.app.session.clock.is_running
        assert "1 1 2 1 1" not in player.words
        await player.press({"p": "p", "blur": "p", "g": "g"}.get(how, "escape"))
        await player.settle()
        assert player.app.session.clock.is_running
        assert "1 1 2 1 1" in player.words


@synchronous
async def test_the_click_that_ends_a_pause_reveals_nothing():
    async with playing(BEGUN) as player:
        await player.press("p f i o")
        await player.click((1, 1))
        assert (len(player.game.moves), player.app.session.clock.is_running) == (1, True)
        assert player.app.session.record.marks == {"known"}


@synchronous
async def test_the_clock_ticks_while_idle():
    async with playing(BEGUN) as player:
        player.app.session.clock.stop(at=61)
        player.app.session.clock.start()
        while "1:0" not in player.text:
            await asyncio.sleep(0.05)
            assert player.app.session.clock.seconds < 69


@synchronous
async def test_the_dialog_checks_a_size_as_it_is_typed_and_abandons_the_old_game(home):
    async with playing(BEGUN) as player:
        await player.type("n down 5 space 5 space 3 0 enter")
        assert "a 5x5 board takes 1 to 24 mines, not 30" in player.words
        await player.type("backspace down right enter")
        assert (player.game.size, player.app.session.record.deal) == (Size(5, 5, 3), "opening")
        assert [entry.status for entry in player.app.session.store.read(history)] == ["abandoned"]
        await player.press("t")
    settings = Settings(home)
    assert (settings.size, settings.deal, settings["theme"]) == (Size(5, 5, 3), "opening", "light")


@synchronous
async def test_the_dialog_takes_the_daily_board_and_a_pasted_code():
    async with playing(WALL) as player:
        await player.type("n right down down left enter")
        assert player.game.layout == Setup.todays(LEVELS["intermediate"]).board.layout
        await player.press("n")
        player.app.post_message(events.Paste("[bold]x"))
        await player.press("enter")
        assert "'[bold]x' is not a share code" in player.words
        await player.press("ctrl+u")
        player.app.post_message(events.Paste(f"Share code: {BEGUN[:6]}\n{BEGUN[6:]}\n"))
        await player.press("enter")
        assert player.app.session.code == BEGUN


@synchronous
async def test_a_slow_deal_says_so_and_can_be_cancelled(monkeypatch):
    go_on = Event()
    monkeypatch.setattr("minewise.dealing.no_guess._Dealer.repair", lambda _: go_on.wait(30) and None)
    async with playing(Setup(Size(2, 3, 1), Deal.NO_GUESS)) as player:
        for key in ("a", "space", "f"):
            player.app.post_message(key_event(key))
        await player.pilot.pause(0.1)
        assert "Looking for a no-guess board" in player.words
        await player.press("escape")
        assert "cancelled" in player.words
        go_on.set()
        await player.pilot.pause(0.1)
        assert player.game.moves == []


@synchronous
async def test_a_hint_goes_on_and_back_a_step_at_a_time_and_outlasts_a_flag():
    async with playing(BEGUN) as player:
        await player.press("i")
        assert "There is a safe cell" in player.words
        await player.press("i")
        assert set(player.view.board.picture.sketch) == {(2, 1), (2, 2), (2, 3)}
        await player.press("i")
        assert "Why A2 is safe 1 The 2 at C3 needs two mines, and D2 can hold only one" in player.words
        assert "b b a" in player.words and "● ○" in player.words
        await player.press("full_stop i")
        assert ("Pattern 1-2-1 ○ ●" in player.words, player.view.cursor) == (True, (1, 0))
        await player.press("comma d d d f")
        assert ("● ○" in player.words, "b b⚑a" in player.words) == (True, True)
        await player.press("i home space")
        assert (player.game.position.number((1, 0)), "Why A2" in player.words) == (2, False)


@synchronous
async def test_a_step_dims_what_it_does_not_use_and_its_words_have_the_colours_of_their_cells():
    async with playing(BEGUN) as player:
        before = player.style_of((2, 0)).color
        await player.press("i i i")
        assert player.style_of((2, 0)).color != before
        words = {part.text.strip(): part.style.color for strip in player.strips for part in strip.simplify()}
        assert words["D2"] == player.style_of((1, 3)).bgcolor != player.style_of((1, 1)).bgcolor


@pytest.mark.parametrize("size", [(50, 16), (80, 24)])
@synchronous
async def test_a_step_is_never_paged_and_a_large_board_scrolls_to_it(size):
    async with playing(Setup(Size(99, 99, 1900), Deal.NO_GUESS, seed=1), size=size) as player:
        screen = player.view
        await player.press("space")
        await player.press("W A i")
        await player.press("i")
        while screen.walkthrough.has_more:
            await player.press("W A i")
            view = screen.board.viewport
            assert all(row in view.rows and col in view.cols for row, col in screen.walkthrough.page.focus)
            assert screen.walkthrough.page.text in player.words


@synchronous
async def test_y_argues_the_obvious_mines_and_a_review_steps_through_the_same_proof():
    async with playing(code(".*.... .....* **...* *.....", (1, 3))) as player:
        for cell in [(0, 5), (3, 5), (3, 1), (1, 1)]:
            await player.click(cell)
        await player.press("i i i")
        assert "y Every step" in player.words
        short = player.view.walkthrough.steps
        await player.press("y")
        assert (player.view.walkthrough.step, player.view.walkthrough.steps) == (0, short + 1)
        await player.click((0, 1))
        await player.press("v")
        await player.press("full_stop")
        assert "Why B1 was a mine 1 The 2 at C2 touches only two covered cells" in player.words


@synchronous
async def test_a_long_message_is_paged_and_says_so():
    async with playing(BEGUN, size=(50, 11)) as player:
        player.view.say("One short sentence. " + "Then a longer one, which would fill its own lines. " * 2)
        await player.settle()
        assert ("One short" in player.words, ". More ↓" in player.words) == (True, True)
        await player.press("full_stop")
        assert ("One short" in player.words, "its own lines" in player.words) == (False, True)


@synchronous
async def test_the_odds_follow_the_game_and_cost_the_rank():
    async with playing(BEGUN) as player:
        await player.press("o W")
        assert "A1: 20% risk of a mine. ✓ safe ■ to 15% ■ to 30% ■ to 50% ■ over 50%" in player.words
        await player.press("s space w")
        assert "A1: 50% risk of a mine." in player.words
        assert "chances" in player.app.session.record.marks


@synchronous
async def test_before_a_safe_first_cell_there_is_no_map_and_no_mark():
    async with playing(Setup(LEVELS["expert"], Deal.NO_GUESS)) as player:
        await player.press("o")
        assert ("%" in player.text, player.app.session.record.marks) == (False, set())
        await player.press("space")
        assert player.app.session.record.marks == {"chances"}


@synchronous
async def test_a_loss_shows_its_proof_right_there_and_can_be_taken_back(run):
    async with playing(BEGUN) as player:
        await player.press("w w space d")
        player.app.session.clock.stop(at=9)  # Any quicker, and it would be a slip.
        await player.press("space")
        assert player.words.index("B2 had to be a mine") < player.words.index("Cleared")
        await player.press("full_stop")
        assert ("Why B2 was a mine" in player.words, player.view.board.picture.rows[0]) == (True, "HHHHH")
        await player.press("escape")
        assert player.view.board.picture.rows[1] == "2XH*H"
        await player.press("u")
        assert (player.game.status, len(player.game.moves)) == ("playing", 2)
        assert player.app.session.clock.is_running
    assert [(game["status"], game["marks"]) for game in run("history", "--json").json] == [
        ("playing", ["retried"]),
        ("lost", ["known"]),
    ]


@synchronous
async def test_question_marks_and_flagging_by_a_number_work_once_they_are_set():
    async with playing(code("**.. .... .... ...*", (2, 0))) as player:
        await player.press("w space w f f")
        assert player.view.board.picture.rows[0] == "HHHH"
        await player.press("f4 down down down enter down enter escape f f")
        assert player.view.board.picture.rows[0] == "?HHH"
        await player.click((1, 0))
        assert player.view.board.picture.rows[0] == "FFHH"


@synchronous
async def test_a_large_board_scrolls_and_survives_any_resize():
    async with playing(Setup(Size(255, 255, 9000), Deal.OPENING, seed=1)) as player:
        view = player.view.board.viewport
        assert (view.rows[len(view.rows) // 2], view.cols[len(view.cols) // 2]) == pytest.approx(
            (127, 127), abs=1
        )
        await player.press("space S D f")
        before = player.text.splitlines()[2:-1]
        assert next(line for line in before if line.startswith("255")).rstrip().endswith("⚑")
        for size in [(5, 3), (1, 1), (200, 60), (80, 24)]:
            await player.pilot.resize_terminal(*size)
            await player.settle()
            view = player.view.board.viewport
            assert (view.rows[-1], view.cols[-1]) == (254, 254)
        assert player.text.splitlines()[2:-1] == before


@synchronous
async def test_the_wheel_scrolls_and_a_click_lands_on_the_cell_under_it():
    async with playing(Setup(Size(99, 99, 900), Deal.OPENING)) as player:
        board = player.view.board
        top, left = board.viewport.corner
        await player.mouse_at(events.MouseScrollDown, 9, 9, 0)
        await player.mouse_at(events.MouseScrollUp, 9, 9, 0, shift=True)
        assert board.viewport.corner == (top + 3, left - 3)
        await player.click((top + 3, left - 3))
        assert player.game.first == board.viewport.corner == (top + 3, left - 3)


@synchronous
async def test_a_key_repaints_only_the_lines_that_changed(monkeypatch):
    async with playing(EXPERT) as player:
        board, repainted = player.view.board, []
        monkeypatch.setattr(
            board, "refresh", lambda *regions, **_: repainted.extend(regions or [board.region])
        )
        await player.press("down")
        assert sum(region.height for region in repainted) == 2


@synchronous
async def test_enter_twice_at_once_starts_one_game():
    async with playing(BEGUN) as player:
        await player.type("n down")
        await player.burst([events.Key("enter", None) for _ in range(2)])
        assert (player.app.is_running, player.game.size) == (True, LEVELS["beginner"])


@synchronous
async def test_a_large_board_makes_room_for_the_verdict():
    async with playing(Setup(Size(40, 40, 300), Deal.OPENING, seed=1)) as player:
        await player.press("space")
        await player.go_to(analyse(player.game.position).mines[0])
        await player.press("space")
        assert ("a mine" in player.words, "Take back" in player.words) == (True, True)


@synchronous
async def test_an_unranked_game_says_why_and_a_graded_deal_is_named_in_words():
    async with playing(Setup(LEVELS["beginner"], Deal.EASY)) as player:
        await player.press("space")
        assert ("Beginner · easy logic" in player.words, "Unranked" in player.words) == (True, False)
        await player.press("o o")
        assert "Unranked: you looked at the odds." in player.words


@synchronous
async def test_the_side_has_the_record_of_this_board_and_reads_it_once_a_game(home, monkeypatch):
    lost = {"status": "lost"}
    stock(home, {"seconds": 20}, {"seconds": 1, "deal": "safe"}, {"seconds": 30}, lost, lost, {"seconds": 70})
    monkeypatch.setattr("minewise.screen.views.play.view._REMINDER_SECONDS", 0.01)
    reads, read = [], Recent.__init__
    monkeypatch.setattr(Recent, "__init__", lambda *given: reads.append(given) or read(*given))
    async with playing(Setup(LEVELS["beginner"], Deal.NO_GUESS), size=(120, 40)) as player:
        while "Your best" not in player.words:
            await player.settle()
        await player.press("space right f")
        assert "Your best 20.00 s Your usual 30.00 s" in player.words
        assert (
            "✓ 70.00 s ✗ lost a provable mine ✗ lost a provable mine ✓ 30.00 s ✓ 20.00 s your best"
            in player.words
        )
        assert (f"{100 * player.game.opened.bit_count() // 71}%" in player.words, len(reads)) == (True, 1)
        assert "One number: 2 losses" in player.words
        await player.press("x")
        assert player.view.exercise.label.subject == "one number"

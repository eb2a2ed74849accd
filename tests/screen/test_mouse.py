"""What the mouse does, and how clicks are counted and kept."""

import pytest
from textual import events

from minewise.rules.mouse import LEFT, MIDDLE, RIGHT, Mouse
from minewise.session.clock import Clock
from tests.helpers.boards import code
from tests.helpers.pilot import playing, synchronous

BEGUN = code(".*... .*.*. ..... .....", (3, 0))
BUTTONS = {"l": LEFT, "m": MIDDLE, "r": RIGHT}


@pytest.mark.parametrize(
    ("buttons", "can_flag", "clicks"),
    [
        ("Ll", True, "left"),
        ("R", True, "right"),
        ("Rr", True, "right"),
        ("Rr", False, "right"),
        ("Mm", True, "double"),
        ("LRrl", True, "double"),
        ("LRlr", True, "double"),
        ("RLlr", False, "double"),
        ("RLrl", True, "right double"),
        ("RLlLlr", False, "double double"),
        ("LRrlLl", True, "double left"),
        ("lrm", True, ""),
    ],
)
def test_what_each_order_of_buttons_counts_as(buttons, can_flag, clicks):
    """A capital is a press, and a small letter a release."""
    mouse = Mouse()
    made = [
        mouse.press(BUTTONS[each.lower()], can_flag=can_flag)
        if each.isupper()
        else mouse.release(BUTTONS[each])
        for each in buttons
    ]
    assert [kind for kind in made if kind] == clicks.split()


def grounds(player):
    return [[player.style_of((row, col)) for col in range(5)] for row in range(4)]


def changed_cells(before, after):
    return sum(a != b for old, new in zip(before, after, strict=True) for a, b in zip(old, new, strict=True))


@pytest.mark.parametrize(("cell", "button", "others"), [((0, 0), LEFT, 0), ((2, 2), MIDDLE, 3)])
@synchronous
async def test_held_cells_look_pressed_until_the_release(cell, button, others):
    async with playing(BEGUN) as player:
        await player.mouse(events.MouseMove, cell, 0)
        before = grounds(player)
        await player.mouse(events.MouseDown, cell, button)
        assert changed_cells(before, grounds(player)) == (others or 1)
        await player.mouse(events.MouseUp, (-3, 0), button)
        assert (grounds(player), len(player.game.moves)) == (before, 1)


@pytest.mark.parametrize("cell_size", [1, None])
@synchronous
async def test_the_move_is_made_where_the_button_is_released(cell_size):
    async with playing(BEGUN, cell_size=cell_size) as player:
        await player.mouse(events.MouseDown, (1, 1))
        await player.mouse(events.MouseMove, (1, 2))
        assert len(player.game.moves) == 1
        await player.mouse(events.MouseUp, (1, 2))
        assert (player.game.moves[-1].cell, player.game.status) == ((1, 2), "playing")


@synchronous
async def test_keys_act_under_the_pointer_and_a_lost_release_opens_nothing():
    async with playing(BEGUN) as player:
        await player.mouse(events.MouseDown, (1, 1))
        await player.mouse(events.MouseMove, (1, 3), 0)
        await player.mouse(events.MouseUp, (1, 3))
        await player.press("f")
        assert [move[:2] for move in player.game.moves[1:]] == [("flag", (1, 3))]


@synchronous
async def test_useless_clicks_are_counted_and_stored(run, monkeypatch):
    now = [0.0]
    monkeypatch.setattr("minewise.session.session.Clock", lambda seconds: Clock(seconds, lambda: now[0]))
    async with playing(BEGUN, size=(160, 40)) as player:
        await player.click((3, 0))
        await player.click((3, 0), RIGHT)
        await player.click((2, 0), MIDDLE)
        await player.click((1, 3), RIGHT)
        await player.click((1, 0))
        now[0] = 2.5
        await player.click((1, 1))
        assert "On pace for 10.00 s" in player.words
        assert "after 2.50 s" in player.words
    for stored in (run("history", "--json").json[0], run("review", "--json").json[0]):
        assert stored["clicks"] == {"left": 3, "right": 2, "double": 1}
        assert (stored["three_bv"], stored["solved_three_bv"]) == (8, 2)


@synchronous
async def test_the_way_to_the_footer_does_not_choose_the_cell_that_it_acts_on():
    async with playing(code(".*... .*.*. ..... .....", (3, 0))) as player:
        await player.go_to((1, 1))
        await player.mouse(events.MouseMove, (0, 4), 0)
        assert player.view.cursor == (0, 4)
        await player.mouse_at(events.MouseMove, 16, 23, 0)
        await player.click_on("Flag")
        assert player.game.grid.cells(player.game.flags) == [(1, 1)]


@synchronous
async def test_a_line_of_the_help_and_the_buttons_of_a_dialog_can_be_clicked():
    async with playing(code(".*... .*.*. ..... .....", (3, 0)), size=(120, 45)) as player:
        before = player.app.session
        for button, is_replaced in [("Cancel", False), ("Start", True)]:
            await player.click_on("Help")
            await player.click_on("New game")
            assert "or paste a share code" in player.text
            await player.click_on(f"  {button}  ")
            assert (len(player.app.screen_stack), player.app.session is not before) == (1, is_replaced)

"""How the full-screen game uses a window of any size."""

from itertools import combinations, product

import pytest
from textual.geometry import Region

from minewise.dealing.deals import Deal
from minewise.rules.size import LEVELS, Size
from minewise.screen.looks.look import Glyphs
from minewise.screen.views.arrangement import arrange
from minewise.session.setup import Setup
from minewise.settings import Settings
from tests.helpers.boards import code
from tests.helpers.pilot import playing, synchronous

BEGUN = code(".*... .*.*. ..... .....", (3, 0))


@pytest.mark.parametrize(
    ("level", "window", "scale", "is_beside"),
    [
        ("beginner", (80, 24), 2, True),
        ("expert", (80, 24), 1, False),
        ("expert", (240, 60), 3, True),
        ("beginner", (240, 60), 4, True),
        ("beginner", (160, 45), 4, True),
        ("expert", (160, 45), 2, True),
    ],
)
def test_cells_get_the_largest_size_that_fits(level, window, scale, is_beside):
    found = arrange(LEVELS[level].grid, window[0], window[1] - 2, None, 0)
    assert (found.scale, found.is_beside) == (scale, is_beside)


def test_the_parts_stay_inside_the_window_and_apart():
    sizes = [*LEVELS.values(), Size(1, 2, 1), Size(255, 255, 1), Size(3, 200, 1)]
    windows = product(range(20, 260, 23), range(6, 70, 7))
    for size, (width, height), scale, lines in product(sizes, windows, [None, 1, 4], [0, 9]):
        parts = arrange(size.grid, width, height, scale, lines)[1:4]
        assert all(part and Region(0, 0, width, height).contains_region(part) for part in parts)
        status, board, panels = parts
        parts = (
            status,
            board.shrink((status.y == board.y, 0, 0, 0)),
            panels,
        )  # Stacked letters may share a line.
        assert not any(one.overlaps(other) for one, other in combinations(parts, 2))


@synchronous
async def test_a_key_overrides_the_size_of_cells_and_it_is_remembered(home):
    async with playing(Setup(LEVELS["beginner"], Deal.SAFE), cell_size=None) as player:
        scales = []
        for _ in range(4):
            await player.press("z")
            scales.append(player.view.board.viewport.scale)
        assert scales == [1, 3, 2, 1]
    assert Settings(home)["cell_size"] == 1


@synchronous
async def test_large_cells_have_their_chances_written_in_them():
    async with playing(BEGUN, cell_size=None) as player:
        await player.press("o")
        assert ("20% if it touches no number" in player.words, player.text.count("20%")) == (True, 1)
        await player.press("w w space")
        assert player.text.count("50%") == 2


@pytest.mark.parametrize("window", [(80, 24), (100, 24), (50, 24)])
@synchronous
async def test_names_of_two_letters_are_stacked_over_small_cells(window):
    async with playing(Setup(LEVELS["expert"], Deal.SAFE), size=window) as player:
        await player.press("D")
        lines = player.text.splitlines()
        y = next(y for y, line in enumerate(lines) if "Y Z A B C D" in line)
        assert lines[y - 1][lines[y].index("Z") :].startswith("  A A A A")
        assert "0:00" in player.text


@pytest.mark.parametrize(("glyphs", "scale"), [(Glyphs.RICH, 8), (Glyphs.PLAIN, 3), (Glyphs.ASCII, 3)])
@synchronous
async def test_tiles_are_large_only_where_their_glyphs_can_be(glyphs, scale):
    async with playing(BEGUN, size=(160, 45), glyphs=glyphs, cell_size=None) as player:
        for keys in ("", "slash", "escape escape 2 enter"):
            await player.press(keys)
            assert player.view.board.viewport.scale == scale


@synchronous
async def test_a_board_that_scrolls_shows_where_there_is_more():
    async with playing(Setup(Size(30, 50, 200), Deal.SAFE)) as player:
        for keys, sides in [("", "↑↓←→"), ("W A", "↓→"), ("S D", "↑←")]:
            await player.press(keys)
            board = player.text
            assert "".join(side for side in "↑↓←→" if side in board) == sides


@synchronous
async def test_after_a_loss_a_flagged_mine_keeps_its_flag():
    async with playing(BEGUN) as player:
        await player.press("w w d d d f a a space")
        rows = player.view.board.picture.rows
        assert (rows[0][1], rows[1][1], rows[1][3]) == ("*", "X", "F")


@pytest.mark.parametrize(
    ("level", "window"), [("expert", (80, 24)), ("beginner", (60, 16)), ("expert", (60, 16))]
)
@synchronous
async def test_no_message_hides_part_of_the_board_without_a_sign(level, window):
    async with playing(Setup(LEVELS[level], Deal.NO_GUESS, seed=3), size=window, cell_size=None) as player:
        await player.press("space i i i")
        for ending in (False, True):
            if ending:
                await player.go_to(player.game.grid.cells(player.game.layout.mines)[0])
                await player.press("space space")
            is_whole = len(player.view.board.viewport.rows) == player.game.size.rows
            assert is_whole == ("More:" not in player.text) == ((level, window) != ("expert", (60, 16)))


@synchronous
async def test_the_board_scrolls_ahead_of_the_cursor_and_then_keeps_still():
    async with playing(Setup(Size(9, 255, 200), Deal.SAFE)) as player:
        board, starts = player.view.board, []
        await player.press("A")
        for _ in range(45):
            await player.press("d")
            assert player.view.cursor[1] + 1 in board.viewport.cols
            starts.append(board.viewport.cols.start)
        assert sorted(set(starts))[:3] == [0, 5, 10]


@synchronous
async def test_a_dialog_keeps_its_whole_box_in_a_short_window():
    async with playing(code(".*... .*.*. ..... .....", (3, 0)), size=(60, 16)) as player:
        await player.press("n")
        assert "╰──" in player.text and "Enter Start" in player.words

"""The fewest clicks that clear a layout."""

from functools import cache
from itertools import count
from random import Random
from zlib import crc32

import pytest

from minewise.coach.reviewing.fewest_clicks import fewest_clicks
from minewise.dealing.scatter import pick
from minewise.rules.game import Game, Status
from minewise.rules.grid import grid_of
from minewise.rules.layout import Layout
from minewise.rules.zini import zini
from tests.helpers.boards import layout


def scattered(rows, cols, mines, seed):
    grid = grid_of(rows, cols)
    return Layout(grid, pick(grid.all, mines, Random(seed)))


def assert_clears(board, path):
    game = Game.on(board)
    assert all(game.play(move).counts for move in path)
    assert game.status is Status.WON


@pytest.mark.parametrize(
    "size", [(1, 2, 1), (1, 12, 3), (11, 1, 2), (2, 9, 4), (6, 9, 9), (9, 5, 30)], ids=str
)
def test_the_path_clears_the_board_in_no_more_than_its_zini_or_its_3bv(size):
    for seed in range(3):
        board = scattered(*size, seed)
        path = fewest_clicks(board)
        assert_clears(board, path)
        assert len(path) <= min(zini(board), board.three_bv)


def brute_force(board):
    """The length of the shortest game, trying every click but those that lose or flag a safe cell."""
    grid = board.grid
    blocks = {grid.only(cell): grid.around(grid.only(cell)) for cell in grid.cells(grid.all)}
    opened_by = cache(board.opened_by)
    clicks, states, seen = 0, {0}, {0}  # A state is the open cells and the flagged mines.
    while all(board.safe & ~state for state in states):
        clicks += 1
        states = {
            state | opened_by(block & board.safe if state & cell else cell)
            for state in states
            for cell, block in blocks.items()
            if not state & cell or (cell & board.safe and not block & board.mines & ~state)
        } - seen
        seen |= states
    return clicks


@pytest.mark.parametrize(
    "drawing",
    ["*.... .*... .....", "....* *..*. ..... .....", "........ .**.*..."],
)
def test_the_shortest_game_is_found_where_the_greedy_zini_misses_it(drawing):
    board = layout(drawing)
    path = fewest_clicks(board)
    assert_clears(board, path)
    assert len(path) == brute_force(board) < zini(board)


@pytest.mark.parametrize("size", [(2, 6, 2), (3, 4, 1), (5, 3, 2), (3, 4, 4)], ids=str)
def test_small_boards_take_as_few_clicks_as_brute_force(size):
    for seed in range(4):
        board = scattered(*size, seed)
        assert len(fewest_clicks(board)) == brute_force(board)


def test_an_expert_board_has_the_same_path_on_every_machine():
    board = scattered(16, 30, 99, seed=1)
    path = fewest_clicks(board)
    assert_clears(board, path)
    assert (zini(board), len(path)) == (118, 111)
    assert crc32(" ".join(f"{move.action}{move.cell}" for move in path).encode()) == 1769802087


def test_a_search_that_is_stopped_at_once_still_matches_the_zini():
    board, asked = scattered(16, 30, 99, seed=1), count(1)
    path = fewest_clicks(board, should_stop=lambda: next(asked) > 0)
    assert next(asked) == 2
    assert_clears(board, path)
    assert len(path) <= zini(board) < board.three_bv


def test_a_few_rounds_beat_the_zini_around_a_vast_opening():
    board, asked = scattered(50, 60, 300, seed=1), count(1)
    path = fewest_clicks(board, should_stop=lambda: next(asked) > 40)
    assert_clears(board, path)
    assert len(path) <= zini(board) - 4

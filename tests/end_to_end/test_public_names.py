"""What the manual shows programs. Other attributes may change."""

import copy
import pickle

import pytest

import minewise
import minewise.minefield

NAMES = {
    "minewise": """Analysis Game Hint MinewiseError Position Status analyse best_move hint load_game new_game
                   parse_position""",
    "minefield": "place_mines place_random_mines print_minefield step_on",
    "game": "chord copy flag mines_left position reveal status",
    "position": "cells cols is_flagged mines number rows",
    "analysis": "chance chances exact mines safe",
    "hint": "cell clues kind pattern steps technique text uses_mine_count wrong_flags",
}


def begun():
    game = minewise.new_game(seed=1)
    game.reveal((4, 4))
    return game


def test_the_public_names():
    game = begun()
    objects = game, game.position, minewise.analyse(game.position), minewise.hint(game.position)
    offered = dict(
        zip(NAMES, [minewise.__all__, minewise.minefield.__all__, *map(dir, objects)], strict=True)
    )
    assert offered["minewise"] == NAMES["minewise"].split()
    assert [
        name for owner, names in NAMES.items() for name in names.split() if name not in offered[owner]
    ] == []


COPIERS = [minewise.Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize(
    "start", [minewise.new_game, begun, lambda: minewise.load_game("*" + "." * 8 + "\n" + ".*.*.*.*.")]
)
def test_a_copy_is_the_same_game_and_goes_its_own_way(copier, start):
    game = start()
    game.flag((0, 0))
    before, moves, twin = game.position, list(game.moves), copier(game)
    assert (twin.position, twin.moves, twin.status) == (before, moves, "playing")
    for each in (twin, game):
        assert (game.position, game.moves, game.status) == (before, moves, "playing")
        each.flag((0, 0))
        while not each.is_over:
            each.reveal(minewise.best_move(each.position))
    assert (twin.layout, twin.moves) == (game.layout, game.moves)


def test_games_without_a_seed_differ():
    games = [minewise.new_game(), minewise.new_game()]
    assert [game.reveal((4, 4)) for game in games] == [True, True]
    assert games[0].layout != games[1].layout


def test_cells_are_rows_of_numbers_with_minus_one_for_covered():
    assert minewise.parse_position("3x2x1\n01F\n01H").cells == [[0, 1, -1], [0, 1, -1]]


class Whole:
    """Like NumPy's integers, it is no `int`."""

    def __init__(self, value):
        self._value = value

    def __index__(self):
        return self._value


def test_whatever_has_an_index_is_a_whole_number():
    game, cell = minewise.new_game(Whole(9), Whole(9), Whole(10), seed=Whole(1)), [Whole(4), Whole(4)]
    assert game.reveal(cell)
    assert (game.position, game.moves, game.is_open(cell)) == (begun().position, begun().moves, True)
    assert (game.position.number(cell), minewise.analyse(game.position).chance(cell)) == (0, None)
    assert minewise.hint(game.position, near=cell) == minewise.hint(game.position, near=(4, 4))
    assert minewise.parse_position("2x1x1\n1H", mines=Whole(1)).mines == 1

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minewise
from minewise.errors import BoardError, MoveError
from minewise.rules.metrics import Metrics
from minewise.rules.moves import Action, Move
from minewise.rules.replay import Replay
from minewise.rules.view import symbols, view
from tests.helpers.boards import game, layout, layouts, neighbours, position


def shown(played):
    return " ".join(symbols(played.grid, view(played)))


def test_a_zero_opens_its_neighbours_and_so_on():
    played = game("...* .... *...")
    played.reveal((0, 0))
    assert shown(played) == "001H 111H HHHH"


def test_the_game_is_won_when_every_safe_cell_is_open():
    played = game("*. ..")
    for cell in [(0, 1), (1, 0)]:
        played.reveal(cell)
    assert played.status == "playing"
    played.reveal((1, 1))
    assert (played.status, played.mines_left) == ("won", 0)


def test_flags_alone_never_win():
    played = game("*. ..")
    played.reveal((1, 1))
    played.flag((0, 0))
    assert (played.status, played.mines_left) == ("playing", 0)


def test_no_move_counts_after_the_end():
    played = game("*. ..")
    played.reveal((0, 0))
    assert not any([played.reveal((1, 1)), played.flag((0, 1)), played.chord((1, 1))])
    assert (played.status, len(played.moves), shown(played)) == ("lost", 1, "XH HH")


def test_a_flag_protects_its_cell_until_it_is_flagged_again():
    played = game("*. ..")
    played.flag((0, 0))
    assert not played.reveal((0, 0))
    played.flag((0, 0))
    assert played.reveal((0, 0))


def test_a_flood_opens_a_wrong_flag_and_gives_it_back():
    played = game("..*. ..*.")
    played.flag((1, 0))
    assert played.mines_left == 1
    played.reveal((0, 0))
    assert (shown(played), played.mines_left) == ("02HH 02HH", 2)


@pytest.mark.parametrize("flags", [[], [(0, 0), (0, 1)]])
def test_a_chord_needs_exactly_as_many_flags_as_its_number(flags):
    played = game("*.. ... ...")
    played.reveal((1, 1))
    for cell in flags:
        played.flag(cell)
    assert not played.chord((1, 1))


def test_a_chord_on_a_wrong_flag_loses_and_the_flag_is_marked():
    played = game("*.* ...")
    played.reveal((1, 0))
    played.flag((0, 1))
    played.chord((1, 0))
    assert (played.status, shown(played)) == ("lost", "X!* 12H")


def test_the_largest_board_floods_without_recursion():
    played = game("*" + "." * 254 + " " + ("." * 255 + " ") * 254)
    played.reveal((254, 254))
    assert played.status == "won"


@pytest.mark.parametrize(
    "cell",
    [
        (-1, 0),
        (0, 2),
        (2, 0),
        (0,),
        "a1",
        b"\0\0",
        {0, 1},
        {0: 0, 1: 0},
        (0, 0, 0),
        (0.0, 1),
        None,
        (10**5000, 0),
    ],
)
def test_a_cell_off_the_board_is_an_error(cell):
    with pytest.raises(MoveError):
        game("*. ..").reveal(cell)


@pytest.mark.parametrize(
    "size",
    [(0, 9, 1), (9, 256, 1), (9, 9, 81), (9, 9, 0), (1, 1, 1), (9.0, 9, 1), (True, 9, 1), (9, 9, True)],
)
def test_impossible_sizes_are_refused(size):
    with pytest.raises(BoardError):
        minewise.new_game(*size)


def test_3bv_counts_openings_and_the_numbers_that_touch_none():
    assert layout("..*.. ..*..").three_bv == 2
    assert layout("*.* ... *.*").three_bv == 5


def test_the_jump_goes_round_the_covered_cells_beside_numbers():
    seen = position("1FHH HHHH", 1)
    assert seen.next_on_frontier((0, 0), 1) == (1, 0)
    assert seen.next_on_frontier((1, 1), 1) == (1, 0)
    assert seen.next_on_frontier((1, 0), -1) == (1, 1)


class NaiveGame:
    """The rules once more, cell by cell."""

    def __init__(self, rows, cols, mines):
        self.rows, self.cols, self.mines = rows, cols, set(mines)
        self.opened, self.flags, self.lost = set(), set(), False

    def around(self, cell):
        return set(neighbours(cell, self.rows, self.cols))

    def number(self, cell):
        return len(self.around(cell) & self.mines)

    @property
    def status(self):
        won = len(self.opened) + len(self.mines) == self.rows * self.cols
        return "lost" if self.lost else "won" if won else "playing"

    def open(self, cell):
        if cell in self.mines:
            self.lost = True
        elif cell not in self.opened:
            self.opened.add(cell)
            self.flags.discard(cell)
            for other in () if self.number(cell) else self.around(cell):
                self.open(other)

    def play(self, action, cell):
        if self.status != "playing":
            return
        if action == "flag" and cell not in self.opened:
            self.flags ^= {cell}
        elif action == "reveal" and cell not in self.flags:
            self.open(cell)
        elif (
            action == "chord"
            and cell in self.opened
            and len(self.around(cell) & self.flags) == self.number(cell)
        ):
            for other in self.around(cell) - self.flags:
                self.open(other)

    def symbol(self, cell):
        return str(self.number(cell)) if cell in self.opened else "F" if cell in self.flags else "H"


@given(layouts(), st.data())
def test_the_rules_agree_with_a_naive_model(drawn, data):
    grid = drawn.grid
    real, model = minewise.Game.on(drawn), NaiveGame(grid.rows, grid.cols, grid.cells(drawn.mines))
    anywhere, safe = st.sampled_from(grid.cells(grid.all)), st.sampled_from(grid.cells(drawn.safe))
    moves = st.tuples(st.sampled_from(["reveal", "flag", "chord"]), safe | anywhere)
    for action, cell in data.draw(st.lists(moves, min_size=10, max_size=40)):
        getattr(real, action)(cell)
        model.play(action, cell)
        assert real.status == model.status
        assert "".join(real.position.lines()) == "".join(
            map(model.symbol, product(range(grid.rows), range(grid.cols)))
        )
    assert minewise.Game.on(drawn, real.moves).position == real.position


@given(layouts())
def test_3bv_is_the_fewest_reveals(drawn):
    played = minewise.Game.on(drawn)
    blanks_first = drawn.grid.cells(drawn.blanks) + drawn.grid.cells(drawn.safe)
    assert sum(map(played.reveal, blanks_first)) == drawn.three_bv


@given(layouts(), st.data())
def test_a_replay_gives_the_position_the_move_and_its_effect_at_every_step(drawn, data):
    grid = drawn.grid
    cells = st.sampled_from(grid.cells(drawn.safe)) | st.sampled_from(grid.cells(grid.all))
    inputs = data.draw(st.lists(st.builds(Move, st.sampled_from(Action), cells), max_size=30))
    replay, live = Replay.on(drawn, inputs), minewise.Game.on(drawn)
    for step, move in enumerate(inputs):
        assert replay.position_before(step) == replay.game_before(step).position == live.position
        assert replay.outcomes[step][:2] == (move, live.play(move))
    assert (len(replay), replay.position_before(len(inputs))) == (len(inputs), live.position)
    assert replay.end.status == live.status


def test_a_wrong_flag_is_marked_though_the_losing_chord_floods_it():
    played = game("*... .... ....")
    played.reveal((1, 1))
    played.flag((2, 2))
    played.chord((1, 1))
    assert shown(played) == "X100 1100 00!0"


def test_the_3bv_cleared_so_far_leaves_out_openings_that_are_still_covered():
    played = game("..*.*..")
    played.reveal((0, 0))
    assert (played.layout.three_bv_of(played.opened), played.layout.three_bv) == (1, 3)


def test_the_figures_of_a_loss_go_by_the_part_that_was_cleared():
    metrics = Metrics(seconds=10, three_bv=30, solved_three_bv=6, clicks=8)
    assert (metrics.speed, metrics.efficiency, metrics.estimated_seconds) == (0.6, 0.75, 50)

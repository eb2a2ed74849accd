from collections import Counter
from datetime import date, datetime, timedelta, timezone
from hashlib import sha1
from math import comb
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minewise
from minewise.dealing import no_guess
from minewise.dealing.deals import Deal, daily_layout, deal_layout, deal_or_step_down
from minewise.dealing.no_guess import has_coin_toss
from minewise.dealing.scatter import pick, scatter
from minewise.errors import DealError
from minewise.formats.code import write_code
from minewise.rules.grid import grid_of
from minewise.rules.size import LEVELS, Size
from minewise.session.setup import Setup
from minewise.solver.logic import deduce
from tests.helpers.boards import code


def logic_clears(layout, first, solver=lambda position: minewise.analyse(position).proved_safe):
    opened = layout.opened_by(layout.grid.only(first))
    while safe := solver(layout.position(opened)):
        assert not safe & layout.mines
        opened |= layout.opened_by(safe)
    return opened == layout.safe


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(no_guess, "_BUDGET", 3_000_000)


@pytest.mark.parametrize("count", [1, 2, 3, 5])
def test_every_choice_of_cells_is_equally_likely(count):
    grid, rng, choices = grid_of(2, 4), Random(1), comb(7, count)
    seen = Counter(scatter(grid.all ^ grid.only((0, 1)), count, rng) for _ in range(400 * choices))
    assert len(seen) == choices
    assert sum((times - 400) ** 2 / 400 for times in seen.values()) < 2 * choices + 12  # Chi-squared.


@pytest.mark.parametrize(("deal", "ever_mined"), [("random", 16), ("safe", 15), ("opening", 10)])
def test_a_deal_keeps_clear_what_it_promises_and_no_more(deal, ever_mined):
    size, rng, mined = Size(4, 4, 5), Random(1), 0
    for _ in range(100):
        mined |= deal_layout(size, Deal(deal), (0, 1), rng).mines
    assert mined.bit_count() == ever_mined
    assert size.grid.holds(mined, (0, 1)) == (deal == "random")


@pytest.mark.parametrize(
    ("size", "boards"),
    [
        *((size, 30) for size in LEVELS.values()),
        (Size(16, 30, 130), 10),
        (Size(16, 30, 170), 10),
        (Size(18, 9, 36), 30),
        (Size(3, 60, 30), 5),
        (Size(100, 100, 2000), 1),
        (Size(255, 255, 10_000), 1),
    ],
    ids=str,
)
def test_logic_alone_clears_a_no_guess_board_from_any_first_cell(size, boards):
    rng = Random(7)
    for _ in range(boards):
        first = rng.randrange(size.rows), rng.randrange(size.cols)
        layout = deal_layout(size, Deal.NO_GUESS, first, rng)
        assert layout.size == size
        assert size.grid.holds(layout.blanks, first)
        assert logic_clears(layout, first)


@given(st.integers(1, 7), st.integers(3, 7), st.randoms(use_true_random=True))
def test_a_small_board_is_no_guess_or_refused(impatient, rows, cols, rng):
    size, first = Size(rows, cols, rng.randrange(1, rows * cols)), (rng.randrange(rows), rng.randrange(cols))
    layout, deal = deal_or_step_down(size, Deal.NO_GUESS, first, rng)
    assert layout.size == size
    assert not layout.is_mine(first)
    assert deal is not Deal.NO_GUESS or logic_clears(layout, first)


def test_the_shortcut_throws_away_only_boards_that_need_a_guess():
    size, rng, first = Size(9, 9, 18), Random(3), (4, 4)
    start = size.grid.around(size.grid.only(first))
    layouts = [deal_layout(size, Deal.OPENING, first, rng) for _ in range(400)]
    thrown = [layout for layout in layouts if has_coin_toss(size.grid, layout.mines, start)]
    assert len(thrown) > 20
    assert not any(logic_clears(layout, first) for layout in thrown)


def test_expert_boards_are_not_clumped_or_thinned():
    """The mines that touch a mine are as many as in plain deals that the same logic clears."""
    size, rng, first = LEVELS["expert"], Random(5), (8, 15)

    def touching(layouts):
        pairs = [sum(map(int, size.grid.spell(size.grid.tally(b.mines) & b.mines * 15))) for b in layouts]
        return sum(pairs) / len(pairs)

    plain = (deal_layout(size, Deal.OPENING, first, rng) for _ in range(1200))
    cleared = [layout for layout in plain if logic_clears(layout, first, lambda seen: deduce(seen).safe)]
    dealt = [deal_layout(size, Deal.NO_GUESS, first, rng) for _ in range(150)]
    assert touching(dealt) == pytest.approx(touching(cleared), rel=0.03)


@pytest.mark.parametrize(
    ("size", "first", "deal"), [(Size(2, 3, 1), (0, 0), "opening"), (Size(9, 9, 75), (4, 4), "safe")]
)
def test_a_game_steps_down_when_its_deal_cannot_be_had(impatient, size, first, deal):
    assert deal_or_step_down(size, Deal.NO_GUESS, first, Random(1))[1] == deal


def test_new_game_never_steps_down():
    with pytest.raises(DealError, match="room for 77 mines"):
        minewise.new_game(9, 9, 80, deal="opening")
    game = minewise.new_game(9, 9, 75)
    with pytest.raises(DealError, match="room for 72 mines"):
        game.reveal((4, 4))
    assert game.reveal((0, 0))  # The game is still good for a cell that allows the deal.


def test_a_seed_and_a_first_cell_fix_the_board():
    def dealt(seed):
        game = minewise.new_game(seed=seed)
        game.reveal((4, 4))
        return write_code(game.layout)

    assert dealt(1) == dealt(1) == "9x9:m211d92e7eb280c88f70b0"
    assert len({dealt(seed) for seed in (0, 1, -1, 2)}) == 4


def test_the_daily_board_changes_with_the_day_and_needs_no_guess():
    size = LEVELS["intermediate"]
    today = daily_layout(size, date(2026, 1, 1))
    assert today == daily_layout(size, date(2026, 1, 1)) != daily_layout(size, date(2026, 1, 2))
    assert logic_clears(today, size.grid.centre)


DAILIES = {
    "2026-12-25": ["70969194a2e5", "b180f3178b68", "b696bf30b5a0"],
    "2027-01-01": ["669aa2fab78c", "f171a545e606", "6b0d88c6d4db"],
    "2032-02-29": ["b55541df7c0e", "a5401b4403e7", "b436458931f2"],
}


@pytest.mark.parametrize("day", DAILIES)
def test_every_release_deals_the_daily_boards_that_1_0_dealt(day, monkeypatch):
    class LateInUtc(datetime):
        @classmethod
        def now(cls, tz=timezone(timedelta(hours=9))):
            return datetime.fromisoformat(f"{day}T23:30Z").astimezone(tz)

    monkeypatch.setattr("minewise.session.setup.datetime", LateInUtc)
    monkeypatch.setattr(Size, "__str__", lambda _: "reworded")
    codes = [write_code(Setup.todays(size).board.layout) for size in LEVELS.values()]
    assert [sha1(each.encode()).hexdigest()[:12] for each in codes] == DAILIES[day]


def test_the_mines_may_fill_all_the_room_that_an_opening_leaves():
    assert write_code(deal_layout(Size(3, 3, 5), Deal.OPENING, (0, 0), Random(1))) == code("..* ..* ***")


def test_every_pick_of_a_few_cells_is_equally_likely():
    rng = Random(1)
    seen = Counter(pick(grid_of(1, 3).all, 2, rng) for _ in range(3000))
    assert list(seen.values()) == pytest.approx([1000] * 3, abs=90)

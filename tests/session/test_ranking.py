"""Which games can set a best time, and the time that they are given."""

from contextlib import closing
from itertools import count

import pytest

from minewise.dealing.deals import Deal
from minewise.formats.detect import read_board
from minewise.presentation.labels import cell_name
from minewise.rules.moves import Action
from minewise.rules.size import LEVELS, Size
from minewise.session.clock import Clock
from minewise.session.session import Session
from minewise.session.setup import Setup
from minewise.store.records import FrontEnd, Interface, Mark
from minewise.store.store import Store
from tests.helpers.stores import BOARD, SEAT, history, start

SETUP = Setup(LEVELS["intermediate"], Deal.OPENING)


@pytest.fixture(autouse=True)
def ticking(monkeypatch):
    """A second passes whenever a running clock is read."""
    monkeypatch.setattr("minewise.session.session.Clock", lambda seconds: Clock(seconds, count().__next__))


@pytest.fixture
def store(home):
    with closing(Store(home)) as opened:
        yield opened


def begun(store, setup=SETUP):
    session = Session.start(setup, SEAT, store)
    session.play(Action.REVEAL, (0, 0))
    return session


def finish(session, *, win):
    layout = session.game.layout
    for cell in layout.grid.cells(layout.safe if win else layout.mines):
        session.play(Action.REVEAL, cell)
    return session


def stored(store, session):
    return store.read(lambda db: db.load(session.record.id))


def test_a_quick_loss_holds_no_best_time(store):
    finish(begun(store), win=False)
    assert finish(begun(store), win=True).is_best_time


def test_a_given_board_is_unranked(store):
    assert stored(store, start(store)).marks == {Mark.KNOWN}


def test_only_the_same_day_and_size_make_a_daily_known(store):
    def marks(day, size):
        return Session.start(Setup.todays(size)._replace(daily=day), SEAT, store).record.marks

    assert not marks("2026-03-01", LEVELS["beginner"])
    assert not marks("2026-03-01", LEVELS["intermediate"])
    assert not marks("2026-03-02", LEVELS["beginner"])
    assert marks("2026-03-01", LEVELS["beginner"]) == {Mark.KNOWN}


def test_a_game_that_is_resumed_from_a_pipe_is_marked_so(store):
    session = begun(store)
    Session.resume(stored(store, session), Interface(FrontEnd.LETTERS, at_terminal=False), store)
    assert Mark.PIPED in stored(store, session).marks


def test_looking_at_the_chances_unranks_a_game(store):
    session = begun(store)
    session.ask_for_chances()
    assert stored(store, session).marks == {Mark.CHANCES}


def test_help_after_the_end_costs_no_rank(store):
    session = finish(begun(store), win=True)
    session.ask_for_chances()
    assert not stored(store, session).marks


def test_a_hint_does_not_promise_a_safe_first_cell_in_the_random_deal(store):
    session = Session.start(SETUP._replace(deal=Deal.RANDOM), SEAT, store)
    assert "never a mine" not in session.ask_for_hint(cell_name)().page.text


def test_a_game_that_steps_down_is_stored_under_the_deal_that_it_got(store):
    session = begun(store, Setup(Size(3, 3, 7), Deal.NO_GUESS))
    assert stored(store, session).deal is Deal.SAFE


def test_only_a_game_under_way_can_be_abandoned(store):
    session = finish(begun(store), win=True)
    session.abandon()
    assert [(entry.status, entry.marks) for entry in store.read(history)] == [("won", [])]
    assert session.record.status == "won"


def test_a_retry_takes_up_the_clock_at_the_last_move_kept(store):
    lost = start(store)
    lost.play(Action.FLAG, (2, 2))
    lost.play(Action.REVEAL, (0, 0))
    again = Session.retry(lost.reviewer, 2, lost.record.interface, lost.store)
    again.play(Action.REVEAL, (0, 2))
    assert again.game.moves[2].seconds > again.game.moves[1].seconds > 0


def test_a_resumed_typed_game_counts_the_time_before_its_next_move(run, home):
    with closing(Store(home)) as store:
        session = Session.start(Setup.fixed(read_board(BOARD)), Interface(FrontEnd.CLASSIC), store)
        session.play(Action.REVEAL, (0, 1))
        session.close()
    run("resume", typed="0 0\n")
    assert run("history", "--json").json[0]["seconds"] > session.clock.seconds

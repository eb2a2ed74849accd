from types import SimpleNamespace

import pytest

from minewise import analyse
from minewise.dealing.deals import Deal
from minewise.formats.detect import read_board
from minewise.presentation.labels import cell_name
from minewise.progress.judging import catch_up_on_verdicts
from minewise.progress.stats import Causes, gather
from minewise.rules.moves import Action
from minewise.rules.size import LEVELS, Size
from minewise.session.clock import Clock
from minewise.session.session import Session
from minewise.session.setup import Setup
from minewise.store.database import Database
from minewise.store.records import FrontEnd, Interface, Mark
from minewise.store.selection import EVERY_GAME
from minewise.store.store import Store
from tests.helpers.boards import code
from tests.helpers.stores import history

SCREEN = Interface(FrontEnd.PLAY)
SETUP = Setup(LEVELS["intermediate"], Deal.OPENING)


class Time:
    now = 1000.0


@pytest.fixture
def time(monkeypatch):
    fake = Time()
    monkeypatch.setattr("minewise.session.session.Clock", lambda seconds: Clock(seconds, lambda: fake.now))
    return fake


@pytest.fixture
def store(home):
    opened = Store(home)
    yield opened
    opened.close()


def begun(store, setup=SETUP, interface=SCREEN):
    session = Session.start(setup, interface, store)
    session.play(Action.REVEAL, (0, 0))
    return session


def finish(session, *, win=True):
    game = session.game
    for cell in game.grid.cells(game.layout.safe if win else game.layout.mines):
        session.play(Action.REVEAL, cell)
    session.reviewer.all_moves()
    session.close()
    return session


def test_the_clock_runs_from_the_first_reveal_to_the_end_but_not_in_a_pause(store, time):
    session = Session.start(SETUP, SCREEN, store)
    session.play(Action.FLAG, (15, 15))
    time.now += 50
    session.play(Action.REVEAL, (0, 0))
    time.now += 2
    session.pause()
    time.now += 50
    session.unpause()
    time.now += 3
    session.play(Action.FLAG, (15, 15))
    finish(session, win=False)
    time.now += 50
    assert session.clock.seconds == session.game.moves[-1].seconds == 5


def test_a_game_is_stored_from_its_first_reveal_with_its_earlier_flags(store):
    session = Session.start(SETUP, SCREEN, store)
    session.play(Action.FLAG, (15, 15))
    assert store.read(history) == []
    session.play(Action.REVEAL, (0, 0))
    assert store.read(Database.latest_unfinished).game.moves == session.game.moves


def test_time_away_does_not_count_and_the_screen_keeps_its_rank(store, time):
    session = begun(store)
    time.now += 7
    session.close()
    time.now += 86_400
    resumed = Session.resume(store.read(Database.latest_unfinished), SCREEN, store)
    resumed.unpause()
    time.now += 1
    assert (resumed.clock.seconds, resumed.game.position) == (8, session.game.position)
    assert finish(resumed).is_best_time


def test_only_a_faster_win_is_a_new_best(store, time):
    def win_in(seconds):
        session = begun(store)
        time.now += seconds
        return finish(session).is_best_time

    assert [win_in(seconds) for seconds in (20, 30, 20, 10)] == [True, False, False, True]


def retried(lost):
    return Session.retry(lost.reviewer, 1, SCREEN, lost.store)


def hinted(store):
    session = begun(store)
    session.ask_for_hint(cell_name)()
    return session


def resumed_typed(store):
    begun(store).close()
    return Session.resume(store.read(Database.latest_unfinished), Interface(FrontEnd.LETTERS), store)


def second_daily(store):
    assert not Session.start(Setup.todays(SETUP.size), SCREEN, store).record.marks
    return Session.start(Setup.todays(SETUP.size), SCREEN, store)


@pytest.mark.parametrize(
    ("start", "mark"),
    [
        (lambda store: begun(store, interface=Interface(FrontEnd.CLASSIC, at_terminal=False)), Mark.PIPED),
        (hinted, Mark.HINTED),
        (lambda store: retried(finish(begun(store), win=False)), Mark.RETRIED),
        (resumed_typed, Mark.RESUMED),
        (lambda store: begun(store, SETUP._replace(seed=0)), Mark.KNOWN),
        (second_daily, Mark.KNOWN),
    ],
)
def test_a_helped_game_is_kept_and_marked_and_sets_no_best_time(store, start, mark):
    session = finish(start(store))
    newest = store.read(history)[0]
    assert (newest.status, newest.marks, session.is_best_time) == ("won", [mark], False)
    assert not any(stats.recent_seconds for stats in gather(store))


def test_a_hint_before_a_safe_first_cell_costs_no_rank(store):
    session = Session.start(SETUP, SCREEN, store)
    assert "Start anywhere" in session.ask_for_hint(cell_name)().page.text
    assert not session.record.marks


def test_a_hint_lasts_through_flags_until_a_cell_is_opened(store):
    session = begun(store, Setup(LEVELS["expert"], Deal.NO_GUESS, seed=1))
    session.hint = reading = session.ask_for_hint(cell_name)()
    session.play(Action.FLAG, (15, 29))
    session.play(Action.REVEAL, (0, 0))
    assert session.hint is reading
    session.play(Action.REVEAL, reading.cell)
    assert session.hint is None


def test_a_retry_leaves_the_original_as_it_was(store):
    lost = finish(begun(store), win=False)
    finish(retried(lost))
    assert store.read(lambda db: db.load(lost.record.id)).game.moves == lost.game.moves


def test_statistics_count_streaks_times_and_causes(store, time):
    for seconds, ending in [
        (10, "won"),
        (30, "won"),
        (1, "abandoned"),
        (1, "lost"),
        (14, "won"),
        (1, "left"),
    ]:
        session = begun(store)
        time.now += seconds
        if ending == "abandoned":
            session.abandon()
        elif ending != "left":
            finish(session, win=ending == "won")
    [stats] = gather(store)
    assert (stats.games, stats.wins, stats.streak, stats.best_streak) == (5, 3, 1, 2)
    assert (stats.best_seconds, stats.median_seconds, stats.recent_seconds) == (10, 14, [10, 30, 14])
    assert Causes.of(store, EVERY_GAME).lost_to.total() == 1


def test_speed_is_the_mean_of_3bv_per_second_over_ranked_wins(store, time):
    speeds = []
    for seconds in (8, 50):
        session = begun(store)
        time.now += seconds
        speeds.append(finish(session).game.layout.three_bv / seconds)
    finish(hinted(store))
    assert gather(store)[0].three_bv_per_second == pytest.approx(sum(speeds) / 2)


@pytest.mark.parametrize(
    "other",
    [SETUP._replace(deal=Deal.NO_GUESS)]
    + [SETUP._replace(size=Size(*size)) for size in [(15, 16, 40), (16, 15, 40), (16, 16, 39)]],
)
def test_each_size_and_deal_has_its_own_best_time(store, time, other):
    for setup, seconds in ((other, 5), (SETUP, 60)):
        session = begun(store, setup)
        time.now += seconds
        assert finish(session).is_best_time
    assert sorted(stats.best_seconds for stats in gather(store)) == [5, 60]


def test_history_stats_and_review_through_the_commands(run):
    assert "No games yet" in run("history").out
    assert "No finished games yet" in run("stats").out
    assert run("history", "--json").out == run("stats", "--json").out == ""

    board = code(".*... .*.*. ..... .....")
    run("classic", "--board", board, typed="3 0\nf 1 1\n0 1\n")
    run("text", "--board", board, "--controls", "letters", typed="a4\n")
    run("classic", "--board", board, "--no-save", typed="3 0\n")
    playing, lost = run("history", "--json").json
    assert (playing["id"], playing["status"], playing["code"]) == (2, "playing", None)
    assert (lost["deal"], lost["ranked"], lost["moves"], lost["code"][:8]) == ("fixed", False, 3, "5x4:0,3,")
    assert len(run("history", "--json", "--limit", 1).json) == 1

    [stats] = run("stats", "--json").json
    assert (stats["games"], stats["wins"], stats["best_seconds"]) == (1, 0, None)
    assert (stats["lost_to"], stats["missed"]) == ({"needless-guess": 1}, {"two-numbers": 1})
    told = " ".join(run("stats").out.split())
    assert "a needless guess 1 100%" in told

    moves = run("review", "--json").json[0]["moves"][1:]
    assert [{key: move[key] for key in ("action", "cell", "verdict", "chance")} for move in moves] == [
        {"action": "flag", "cell": [1, 1], "verdict": None, "chance": None},
        {"action": "reveal", "cell": [0, 1], "verdict": "needless-guess", "chance": pytest.approx(0.2)},
    ]
    assert "(0, 1) was a guess (20% risk)" in run("review", 1).out
    assert "game 2 is not over" in run("review", 2).err
    assert "game 1 was lost" in run("resume", 1).err


def test_resume_goes_on_in_the_front_end_that_the_game_began_in(run):
    board = code("*.. ... ..*")
    run("text", "--board", board, "--controls", "wasd", "--quiet", typed="fde\n")
    run("classic", "--board", board, typed="0 1\nf 2 2\n")
    assert "2| _ _ F" in run("resume").out
    out = run("resume", 1, typed="\n").out
    assert out.count("1 [F]1 #") == 1


def test_resume_prefers_a_game_from_a_terminal_and_falls_back_to_text(run, store):
    begun(store)
    run("classic", "--board", code("*.. ... ..*"), typed="0 1\n")
    done = run("resume")
    assert "needs a terminal" in done.err
    assert "16x16 with 40 mines" in done.out


def test_no_save_touches_nothing(run, home):
    run("classic", "--no-save", typed="0 0\n")
    assert not home.exists()


@pytest.mark.parametrize("ending", ["lost", "abandoned"])
def test_a_game_that_was_never_judged_gets_its_verdicts_from_stats(run, store, ending):
    session = Session.start(Setup.fixed(read_board(code(".*... .*.*. ..... .....", (3, 0)))), SCREEN, store)
    session.play(Action.REVEAL, (0, 0))
    if ending == "lost":
        session.play(Action.REVEAL, (1, 3))
    session.abandon()
    [stats] = run("stats", "--json").json
    assert stats["lost_to"] == ({"blunder": 1} if ending == "lost" else {})
    assert sum(stats["missed"].values()) == (2 if ending == "lost" else 1)
    assert store.read(Database.unjudged) == []


def test_verdicts_that_take_too_long_go_on_where_they_stopped(run, store, monkeypatch):
    session = Session.start(Setup.fixed(read_board(code(".*... .*.*. ..... .....", (3, 0)))), SCREEN, store)
    for seconds, cell in enumerate([(0, 0), (1, 0), (1, 3)], 1):
        session.clock.stop(at=seconds)
        session.play(Action.REVEAL, cell)
    ticks = iter(range(10**6))
    monkeypatch.setattr("minewise.progress.judging.time", SimpleNamespace(monotonic=lambda: next(ticks) / 4))
    catch_up_on_verdicts(store)
    assert (Causes.of(store, EVERY_GAME).lost_to, store.unjudged()) == ({"blunder": 1}, [1])
    assert [catch_up_on_verdicts(store) or store.unjudged() for _ in range(3)] == [[1], [1], []]
    assert sum(run("stats", "--json").json[0]["missed"].values()) == 2


def test_a_loss_is_judged_from_its_last_move_alone(store, monkeypatch, time):
    session = begun(store, Setup(LEVELS["expert"], Deal.OPENING, seed=1))
    layout, analysed = session.game.layout, []
    for cell in [*layout.grid.cells(layout.safe)[-150::9], layout.grid.cells(layout.mines)[0]]:
        time.now += 1
        session.play(Action.REVEAL, cell)
    monkeypatch.setattr(
        "minewise.coach.reviewing.verdicts.analyse", lambda seen: analysed.append(seen) or analyse(seen)
    )
    assert ("had to be" in session.verdict(cell_name), len(analysed)) == (True, 1)


def test_an_abandoned_game_is_resumed_and_counts_as_what_it_becomes(run, store, time):
    left = begun(store)
    time.now += 5
    left.play(Action.FLAG, (15, 15))
    left.abandon()
    assert run("stats", "--json").json[0]["games"] == 1
    resumed = Session.resume(store.read(lambda db: db.load(1)), SCREEN, store)
    assert (run("stats", "--json").json, store.read(lambda db: db.stored_review(1))) == (
        [],
        ([], 0, None, {}),
    )
    resumed.play(Action.FLAG, (15, 15))
    assert finish(resumed).is_best_time
    assert [(row["games"], row["wins"], row["best_seconds"]) for row in run("stats", "--json").json] == [
        (1, 1, 5)
    ]


def test_an_abandoned_game_that_was_reviewed_sets_no_best_time(run, store):
    begun(store).abandon()
    run("review", 1)
    assert not finish(Session.resume(store.read(lambda db: db.load(1)), SCREEN, store)).is_best_time


def test_resume_takes_an_abandoned_game_only_by_its_id(run, store):
    begun(store).abandon()
    assert "no unfinished game" in run("resume").err
    assert "The game is saved" in run("resume", 1).out
    assert run("history", "--json").json[0]["status"] == "playing"


def on_board(store, drawing, first):
    return Session.start(Setup.fixed(read_board(code(drawing, first))), SCREEN, store)


def test_a_question_mark_follows_a_flag_protects_nothing_and_survives_a_resume(store):
    session, states = on_board(store, ".*... .*.*. ..... .....", (3, 0)), []
    for _ in range(5):
        session.flag((0, 0), with_question_marks=True)
        stored = store.read(Database.latest_unfinished)
        states.append((stored.game.mines_left, stored.question_marks))
    assert states == [(2, set()), (3, {(0, 0)}), (3, set()), (2, set()), (3, {(0, 0)})]
    assert (len(stored.clicks), session.play(Action.REVEAL, (0, 0)).effect.name) == (5, "OPENED")


def test_a_number_flags_its_neighbours_only_if_all_must_be_mines_and_for_a_click_each(store):
    session = on_board(store, "**.. .... .... ...*", (2, 0))
    assert [session.flag_around(cell) for cell in [(2, 0), (0, 0)]] == [None, None]
    session.flag_around((1, 0))
    assert (session.game.grid.cells(session.game.flags), len(session.record.clicks)) == ([(0, 0), (0, 1)], 2)
    assert session.flag_around((1, 0)) is None


def test_taking_back_a_loss_keeps_it_and_goes_on_unranked(store):
    lost = finish(begun(store), win=False)
    again = lost.take_back()
    assert again.game.moves == lost.game.moves[:-1]
    assert [(each.status, each.marks) for each in store.read(history)] == [
        ("playing", ["retried"]),
        ("lost", []),
    ]


def test_a_second_try_from_an_opening_has_no_search_to_excuse_a_guess(store):
    lost = on_board(store, "...*.*. ....... ..*...* ..*....", None)
    lost.play(Action.REVEAL, (0, 0))
    lost.clock.stop(at=1)
    lost.play(Action.REVEAL, (0, 5))
    again = lost.take_back()
    again.clock.stop(at=1)
    again.play(Action.REVEAL, (0, 5))
    assert (lost.reviewer.fatal_move.excuse, again.reviewer.fatal_move.excuse == "search") == (
        "search",
        False,
    )


def test_taking_back_a_loss_does_not_take_back_the_time_spent_on_it(store):
    lost = begun(store)
    lost.clock.stop(at=30)
    assert finish(lost, win=False).take_back().clock.seconds >= 30

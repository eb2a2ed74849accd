"""Fair and strict guesses: the rule, and the games that are played by it."""

import copy
import pickle
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from minewise import MinewiseError, analyse, best_move, new_game
from minewise.coach.referee import referee_for
from minewise.coach.reviewing.verdicts import Verdict, review
from minewise.dealing.deals import Deal
from minewise.dealing.guesses import FORGIVEN, Guesses, Rule
from minewise.formats.replays.evf import read_evf
from minewise.presentation.labels import cell_name
from minewise.rules.game import Game, Status
from minewise.rules.moves import Action
from minewise.rules.replay import Replay
from minewise.rules.size import Size
from minewise.session.session import Session
from minewise.session.setup import Setup
from minewise.store.records import FULL_SCREEN
from minewise.store.store import Store
from minewise.training.mistakes import mistakes_in
from tests.helpers.boards import layout
from tests.helpers.stores import sql

SIZE = Size(5, 7, 9)


def play_wildly(game, rng):
    """Mostly well, with any reveal now and then, and chords on flags that are only likely."""
    while not game.is_over:
        seen, roll = game.position, rng.random()
        covered = seen.grid.cells(seen.covered)
        if roll < 0.15 and seen.opened:
            number = rng.choice(seen.grid.cells(seen.opened))
            near = [cell for cell in seen.grid.neighbours(number) if cell in covered]
            flags = sorted(near, key=analyse(seen).chance, reverse=True)[: seen.number(number)]
            for make, cells in ((game.flag, flags), (game.chord, [number]), (game.flag, flags)):
                for cell in cells:
                    make(cell)
        else:
            game.reveal(rng.choice(covered) if roll < 0.23 else best_move(seen))
    return game


@pytest.mark.parametrize("guesses", ["fair", "strict"])
def test_each_move_meets_what_its_verdict_says(guesses):
    met = Counter()
    for seed in range(70):
        game = play_wildly(new_game(5, 7, 9, deal="random", seed=seed, guesses=guesses), Random(seed))
        again = Game.on(game.layout, game.moves)
        assert (again.position, again.status) == (game.position, game.status)
        for step, judged in enumerate(review(Replay.of(game), guesses=Guesses(guesses))):
            is_fatal = game.status is Status.LOST and step == len(game.moves) - 1
            met[judged.verdict, is_fatal, step in game.redrawn] += 1
    seen = {key for key in met if key[0] not in (None, Verdict.WRONG_FLAG)}
    needless = (True, True) if guesses == "strict" else (False, False)
    assert seen == {
        *((verdict, False, moved) for verdict in ("opening", "forced-guess") for moved in (False, True)),
        *(("poor-guess", is_fatal, False) for is_fatal in (False, True)),
        ("proved", False, False),
        ("blunder", True, False),
        ("needless-guess", True, False),
        ("needless-guess", *needless),
    }


def test_a_chord_that_is_a_forced_guess_is_forgiven():
    game = Game.on(layout("...* ...."))
    game.referee = referee_for(Rule(Guesses.FAIR, "seed"))
    assert game.reveal((0, 0))
    assert game.flag((1, 3))
    assert game.chord((0, 2))
    assert (game.status, game.forgiven) == (Status.WON, (2,))


def test_a_copy_a_pickle_and_the_same_seed_give_the_same_game():
    game = new_game(5, 7, 9, seed=4, guesses="fair")
    game.reveal((0, 0))
    twins = [game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    for each in (game, *twins):
        while not each.is_over:
            each.reveal(best_move(each.position))
    assert game.forgiven
    assert {(each.layout, each.forgiven) for each in twins} == {(game.layout, game.forgiven)}


def test_a_rule_that_does_not_exist_is_refused():
    with pytest.raises(MinewiseError, match="choose from luck, fair, strict"):
        new_game(guesses="kind")


@pytest.mark.parametrize("board", [["--daily"], ["--board", "3x2:0,0,m04"]])
def test_a_fixed_board_refuses_a_rule(run, board):
    assert (
        f"{board[0]} cannot be combined with --guesses fair" in run("text", *board, "--guesses", "fair").err
    )


@pytest.mark.parametrize("agent", [[], ["--agent", "minewise:best_move"]])
def test_the_bot_wins_every_fair_game_and_gives_its_last_layout(run, agent):
    options = "--deal", "random", "--seed", 1, "--games", 12, "--jobs", 1, "--each", "--json", *agent
    *fair, _ = run("bot", 5, 7, 9, "--guesses", "fair", *options).json
    *plain, _ = run("bot", 5, 7, 9, *options).json
    assert all(game["won"] for game in fair)
    assert [it["won"] for it in plain] == [a["code"] == b["code"] for a, b in zip(fair, plain, strict=True)]
    assert not all(game["won"] for game in plain)


def test_a_watched_game_tells_of_a_forgiven_guess(run):
    shown = run("bot", 5, 7, 16, "--guesses", "fair", "--seed", 2, "--watch").out
    assert FORGIVEN in shown
    assert shown.endswith("The bot wins.\n")


@pytest.fixture
def store(home):
    with closing(Store(home)) as store:
        yield store


def begun(store, guesses=Guesses.FAIR, deal=Deal.OPENING):
    session = Session.start(Setup(SIZE, deal, seed=4, guesses=guesses), FULL_SCREEN, store)
    session.play(Action.REVEAL, (0, 0))
    return session


def go_on(session, *, until_forgiven=False):
    game, before = session.game, len(session.game.forgiven)
    while not game.is_over and not (until_forgiven and len(game.forgiven) > before):
        session.play(Action.REVEAL, best_move(game.position))
    return session


def guess_needlessly(session):
    """At a cell that holds no mine."""
    analysis, game = analyse(session.game.position), session.game
    cell = next(it for it in game.grid.cells(analysis.interior) if not game.layout.is_mine(it))
    session.play(Action.REVEAL, cell)
    return session


def test_a_game_resumes_on_its_new_layout_and_goes_on_as_it_would_have(store, run):
    session = go_on(begun(store), until_forgiven=True)
    assert session.is_under_way
    resumed = Session.resume(store.load(session.record.id), FULL_SCREEN, store)
    assert (resumed.game.layout, resumed.game.forgiven) == (session.game.layout, session.game.forgiven)
    unbroken = go_on(begun(Store(None)))
    assert go_on(resumed).code == unbroken.code
    [game] = run("history", "--json").json
    assert (game["status"], game["guesses"], game["code"]) == ("won", "fair", unbroken.code)
    told = run("review", "--json").json[0]
    assert tuple(at for at, move in enumerate(told["moves"]) if move["forgiven"]) == unbroken.game.forgiven
    words = " ".join(run("review").out.split())
    assert FORGIVEN in words
    assert "perfect play" not in words


def test_a_terminal_that_missed_a_redraw_goes_on_as_another_game(store, home):
    first = begun(store)
    with closing(Store(home)) as other:
        second = Session.resume(other.load(first.record.id), FULL_SCREEN, other)
        go_on(first, until_forgiven=True)
        second.play(Action.FLAG, (4, 6))
        assert "went on in another terminal" in second.take_notices()[0]
    assert [store.load(it.record.id).game.layout for it in (first, second)] == [
        first.game.layout,
        second.game.layout,
    ]


def test_stores_merge_a_game_from_before_and_after_its_redraw(run, tmp_path):
    with closing(Store(tmp_path / "other")) as other:
        session = begun(other)
        run("import", other.path)
        go_on(session)
        run("import", other.path)
    [game] = run("history", "--json").json
    assert (game["status"], game["guesses"], game["code"]) == ("won", "fair", session.code)
    assert any(move["forgiven"] for move in run("review", "--json").json[0]["moves"])


def test_an_export_from_before_a_redraw_is_the_same_game(store, run, tmp_path):
    session = begun(store)
    session.abandon()
    run("export", session.record.id, "--output", tmp_path / "early.evf")
    go_on(Session.resume(session.record, FULL_SCREEN, store))
    run("export", "--output", tmp_path / "late.evf")
    assert "0 games added, 2 already here" in run("import", tmp_path / "early.evf", tmp_path / "late.evf").out


@pytest.mark.parametrize(
    ("deal", "guesses", "mode"), [("opening", "fair", 8), ("safe", "strict", 7), ("no-guess", "strict", 6)]
)
@pytest.mark.parametrize("seed", [None, 1], ids=["ranked", "unranked"])
def test_a_game_exports_under_the_matching_mode(store, run, tmp_path, deal, guesses, mode, seed):
    go_on(Session.start(Setup(SIZE, Deal(deal), seed, guesses=Guesses(guesses)), FULL_SCREEN, store))
    run("export", "--output", tmp_path / "game.evf")
    assert read_evf((tmp_path / "game.evf").read_bytes()).mode == mode
    told = run("review", tmp_path / "game.evf", "--json")
    assert (told.json[0]["guesses"], told.err) == (guesses, "")


def test_a_strict_loss_shows_the_safe_cell_and_is_one_puzzle_however_its_retry_ends(store, run):
    lost = guess_needlessly(begun(store, Guesses.STRICT))
    told = lost.reviewer.reason(cell_name).walkthrough
    assert told.page.text.endswith("The strict rule put the mine there.")
    assert told.explanation
    assert f"{cell_name(told.cell)} had to be safe" in told.page.text
    assert "may not apply" not in run("review").out
    [found] = run("review", "--json").json
    assert found["luck"] == 0
    again = go_on(lost.take_back())
    assert (again.game.status, again.record.key) == (Status.WON, lost.record.key)
    lost.reviewer.all_moves()
    assert [it.game for it in mistakes_in(store)] == [lost.record.id]


def test_each_rule_has_its_own_figures(store, run):
    for guesses in (Guesses.FAIR, Guesses.STRICT):
        assert go_on(
            Session.start(Setup(SIZE, Deal.OPENING, guesses=guesses), FULL_SCREEN, store)
        ).is_best_time
    go_on(begun(store, Guesses.LUCK))
    assert {it["guesses"]: it["wins"] for it in run("stats", "--json").json} == {
        "fair": 1,
        "strict": 1,
        "luck": 0,
    }
    heading, row = run("history", "--csv", "--guesses", "strict").out.splitlines()
    assert (heading.split(",")[-1], row.split(",")[-1]) == ("guesses", "strict")


def test_an_unfinished_export_goes_on_by_its_rule_as_one_game(store, run, tmp_path):
    (session := begun(store)).abandon()
    sql(store.path.parent, "DELETE FROM marks")  # An unranked game exports as a known board.
    run("export", session.record.id, "--output", tmp_path / "early.evf")
    store.delete([session.record.id])
    run("import", tmp_path / "early.evf")
    [game_id] = store.ids()
    resumed = go_on(Session.resume(store.load(game_id), FULL_SCREEN, store))
    assert resumed.game.forgiven
    assert [(it["status"], it["code"]) for it in run("history", "--json").json] == [("won", resumed.code)]


def test_a_recovered_store_keeps_the_rule_and_what_it_forgave(store, home):
    session = go_on(begun(store))
    store.close()
    sql(home, "PRAGMA user_version = 2")
    with closing(Store(home)) as mended:
        record = mended.load(session.record.id)
        assert "were damaged" in mended.take_notices()[0]
    assert (record.rule, record.game.forgiven) == (session.record.rule, session.game.forgiven)


def test_a_game_whose_rule_is_damaged_is_left_out(store, home, run):
    go_on(begun(store))
    sql(home, "UPDATE games SET guesses = 'kind'")
    assert "its rule for guesses cannot be read" in run("history").err


@pytest.mark.parametrize(
    "command", [["classic", "--deal", "opening"], ["text", "--controls", "letters", "--quiet"]]
)
def test_a_typed_game_tells_of_each_forgiven_guess_and_counts_them(run, command):
    game = go_on(begun(Store(None))).game
    name = cell_name if "text" in command else lambda cell: f"{cell[0]} {cell[1]}"
    typed = "".join(f"{name(move.cell)}\n" for move in game.moves)
    said = " ".join(run(*command, 5, 7, 9, "--seed", 4, "--guesses", "fair", typed=typed).out.split())
    assert said.count(FORGIVEN) == len(game.forgiven) > 0
    assert f"{len(game.forgiven)} guess" in said.partition("You win")[2]


@pytest.mark.parametrize("forms", [("evf", "rawvf"), ("rawvf", "evf")])
def test_the_export_that_names_the_rule_is_kept_in_either_order(store, run, tmp_path, monkeypatch, forms):
    go_on(begun(store))
    for form in forms:
        run("export", "--output", tmp_path / f"game.{form}")
    monkeypatch.setenv("MINEWISE_HOME", str(tmp_path / "other"))
    for form in forms:
        run("import", tmp_path / f"game.{form}")
    assert [game["guesses"] for game in run("history", "--json").json] == ["fair"]


def test_a_hint_for_a_forced_guess_says_that_it_is_safe_and_gives_no_odds_by_luck(store):
    session = begun(store)
    while analyse(session.game.position).safe:
        session.play(Action.REVEAL, best_move(session.game.position))
    told = session.ask_for_hint(cell_name)()
    assert told.page.text.endswith(f"The best is {cell_name(told.cell)}, and this game's rule makes it safe.")

"""The sprint."""

import re
import tomllib
from collections import Counter
from importlib.resources import files
from itertools import islice
from random import Random

import pytest

from minewise import analyse
from minewise.coach.proving.patterns import Pattern
from minewise.presentation.labels import cell_name
from minewise.rules.moves import Action
from minewise.session.clock import Clock
from minewise.store.store import Store
from minewise.training.boards import game_from
from minewise.training.puzzles import if_fair
from minewise.training.sprint import Sprint, cut_outs
from tests.helpers.boards import code
from tests.helpers.pilot import playing, synchronous
from tests.helpers.stores import sql, stock


@pytest.fixture
def now(monkeypatch):
    now = [0.0]
    for module in ("sprint", "exercise"):
        monkeypatch.setattr(f"minewise.training.{module}.Clock", lambda: Clock(now=lambda: now[0]))
    return now


def answer(drill, is_right=True):
    seen = drill.game.position
    wrong = seen.grid.cells(seen.covered & ~seen.flags & ~analyse(seen).proved_safe)
    return next(iter(drill.puzzle.answers())) if is_right else wrong[0]


def sprint(home, now, seconds, misses=0):
    played = Sprint(Store(home), cell_name, Random(1))
    for place, drill in enumerate(played):
        now[0] += seconds
        drill.play(Action.REVEAL, answer(drill, place >= misses))
    played.store.close()
    return played


def test_every_cut_out_takes_its_pattern_and_has_only_provable_flags():
    known = tomllib.loads(files("minewise.training").joinpath("cut_outs.toml").read_text())
    for name, pieces in known.items():
        for piece in pieces[::4]:
            seen = game_from(piece.split()).position
            assert if_fair(piece.split(), [Pattern(name)])
            assert not seen.flags & ~analyse(seen).proved_mines


def test_it_lasts_three_minutes_less_ten_seconds_a_miss_and_a_late_answer_does_not_count(home, now):
    first, second = sprint(home, now, 7, misses=2), sprint(home, now, 5)
    assert (first.score, first.best, len(first.answers)) == (20, None, 22)
    assert second.closing() == "You solved 35. Your best was 20."
    assert {(now, earlier) for _, now, earlier in second.times() if earlier} == {(5, 7)}
    assert second.rating == first.rating == type(first.rating)()


def test_the_pattern_with_the_longest_pauses_comes_most_often(home):
    stock(home, {})
    sql(home, "INSERT OR REPLACE INTO patterns VALUES (1, '1-2-1', 9, 0, 0, 27), (1, '1-1', 90, 0, 0, 45)")
    store = Store(home)
    (top, most), (_, others) = Counter(
        it.pattern for it in islice(cut_outs(store, Random(1)), 300)
    ).most_common(2)
    store.close()
    assert (top, most > 2 * others) == ("1-2-1", True)


def test_by_ear_there_is_no_clock_and_no_grid(run, now):
    options = "practice", "--sprint", "--seed", 1, "--count", 3
    cells = [cell_name(drill["safe"][0]) for drill in run(*options, "--json").json]
    out = run(*options, "--quiet", typed="\n".join([*cells[:2], "skip", ""])).out
    assert (
        "You solved 2, and missed 1." in out,
        "left." in out.replace("mines left.", ""),
        "A B C" in out,
    ) == (True, False, False)
    timed = run(*options, typed=f"{cells[0]}\n").out
    assert ("1 solved, 180 s left." in timed, "Your best" in timed) == (True, False)


@synchronous
async def test_on_the_screen_an_answer_brings_the_next_puzzle_and_the_clock_ends_it(now):
    async with playing(code("*.. ... ..*")) as player:
        await player.press("3")
        await player.click_on("Sprint")
        await player.click(answer(player.view.exercise))
        await player.click(answer(player.view.exercise, is_right=False))
        assert (player.view.exercise.is_done, "10 seconds off" in player.words) == (False, True)
        assert re.search(r"1 solved +2:50", player.text)
        await player.press("1")
        now[0] += 999
        await player.press("3")
        assert "2:50" in player.text
        now[0] += 170
        await player.pilot.pause(0.3)
        await player.press("space")
        assert "Score 1, your best" in player.words

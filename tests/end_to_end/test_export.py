"""An export has its game's figures, here and in ms-toollib."""

import json
import subprocess
import sys
from collections import Counter
from functools import cache
from importlib.util import find_spec
from itertools import accumulate
from random import Random

import pytest

from benchmarks.writers import Tape, rawvf
from minewise.formats.board import Board
from minewise.formats.replays.detect import read_replay
from minewise.formats.replays.evf import write_evf
from minewise.formats.replays.rawvf import write_rawvf
from minewise.formats.replays.recording import Mode
from minewise.rules.grid import grid_of, set_of
from minewise.rules.layout import Layout
from minewise.rules.mouse import ClickKind, tally
from minewise.rules.moves import Action
from minewise.rules.replay import Replay
from minewise.session.clock import Clock
from minewise.session.session import Session
from minewise.session.setup import Setup
from minewise.store.records import FrontEnd, Interface, Mark
from minewise.store.replays import played_of, record_of
from minewise.store.store import Store
from tests.helpers.boards import layout
from tests.helpers.tapes import events

LEFT, RIGHT, DOUBLE = ClickKind
GAMES = 120
WRITERS = pytest.mark.parametrize("write", [write_evf, write_rawvf])


def session_on(drawn, first=None, seed=0):
    session = Session.start(Setup.fixed(Board(drawn, first)), Interface(FrontEnd.PLAY), Store(None))
    rng = Random(seed)
    ticks = accumulate(iter(lambda: rng.choice([0, 0, 0.0004, 0.255, 0.256, 70.001]), None))
    session.clock = Clock(now=ticks.__next__)
    session.unpause()
    return session


def any_layout(rng):
    grid = grid_of(rng.randint(2, 5), rng.randint(6, 8))
    return Layout(grid, grid.set_of(rng.sample(grid.cells(grid.all), rng.randint(1, 7))))


def bad_play(seed, *, left_chords=False, free_cell=False):
    """Useless clicks of each kind, some off the board, wrong flags, and chords that trust them."""
    rng = Random(seed)
    drawn = any_layout(rng)
    cells, safe = drawn.grid.cells(drawn.grid.all), drawn.grid.cells(drawn.safe)
    session = session_on(drawn, rng.choice(safe) if free_cell else None, seed)
    while not session.game.is_over:
        cell, dice = rng.choice(cells), rng.random()
        if dice < 0.1:
            session.waste(rng.choice([LEFT, RIGHT]), None)
        elif dice < 0.4:
            session.flag(cell, with_question_marks=seed % 2)
        elif dice < 0.75:
            session.play(Action.CHORD, cell, LEFT if left_chords and dice < 0.6 else None)
        elif dice < 0.995:
            session.play(Action.REVEAL, cell if dice > 0.98 else rng.choice(safe))
        elif session.is_under_way:
            session.abandon()
            break
    return session.record


def imported(seed):
    """The same, with the buttons of a desktop game."""
    rng = Random(seed)
    drawn = any_layout(rng)
    grid, ways = drawn.grid, ["R", "R", "M", "lc rc lr rr", "rc lc lr rr"]
    clicks = [(rng.choice([*grid.cells(grid.all), (9, 9)]), rng.choice(ways)) for _ in range(50)]
    clicks += [(cell, "L") for cell in grid.cells(drawn.safe) * 2 + grid.cells(drawn.mines)[:1]]
    script = " ".join(
        f"{30 * at} {r},{c} {how}" for at, ((r, c), how) in enumerate(rng.sample(clicks, len(clicks)))
    )
    drawing = " ".join(grid.lines(drawn.mines)).replace("1", "*")
    return record_of(read_replay(rawvf(Tape(drawing, events(script), marks=seed % 2))), 1)


@cache
def games(kind):
    if kind == "at once":
        return [ended_at_once((0, 0)), ended_at_once((0, 4))]
    if kind == "imported":
        return [imported(seed) for seed in range(GAMES // 2)]
    played = (bad_play(seed, **{kind: True} if kind else {}) for seed in range(GAMES))
    return [record for record in played if not has_a_flag_stuck_on_a_0(record)]


def has_a_flag_stuck_on_a_0(record):
    """Whether a chord lost by it, and had no other cell to flag. That has a test of its own."""
    replay, drawn = Replay.of(record.game), record.game.layout
    (move, _, targets, _), grid = replay.outcomes[-1], drawn.grid
    trusted = replay.position_before(len(replay) - 1).flags & grid.around(grid.only(move.cell))
    others = set_of(targets) & ~drawn.blanks & ~drawn.lone
    is_fatal = move.action is Action.CHORD and record.game.exploded
    return is_fatal and (trusted & drawn.blanks & record.game.opened).bit_count() >= others.bit_count()


def figures(record):
    metrics, counts = record.metrics, tally(click.kind for click in record.clicks or ())
    facts = {"status": record.status, "seconds": round(record.seconds, 3), "ioe": metrics.efficiency}
    return facts | {"3bv": metrics.three_bv, "solved": metrics.solved_three_bv} | counts


def back(record, write):
    found = read_replay(write(played_of(record), "minewise"))
    assert not found.warning
    copy = record_of(found, 1)
    assert copy.is_same_game(record) and record.is_same_game(copy)
    return copy


def needed(record):
    """The clicks that a desktop game takes for its reveals and chords."""
    return Counter(ClickKind.of(move.action) for move in record.game.moves if move.action is not Action.FLAG)


@WRITERS
@pytest.mark.parametrize("kind", ["", "imported"])
def test_an_export_has_its_games_figures(write, kind):
    for record in games(kind):
        assert figures(back(record, write)) == figures(record)
    assert {record.status for record in games(kind)} == {"won", "lost", "abandoned"}
    assert (
        sum(
            record.game.moves[-1].action is Action.CHORD and record.status == "lost" for record in games(kind)
        )
        > 9
    )


@WRITERS
def test_clicks_before_a_first_reveal_that_ends_the_game_still_count(write):
    for record, status in zip(games("at once"), ("lost", "won"), strict=True):
        assert figures(back(record, write)) == figures(record) | {"status": status, "left": 8, "right": 7}


@WRITERS
def test_a_left_click_that_chords_is_written_as_a_chord_and_the_total_stays(write):
    short_of_chords = []
    for record in games("left_chords"):
        ours = figures(record)
        short_of_chords.append(short := max(needed(record)[DOUBLE] - ours["double"], 0))
        assert figures(back(record, write)) == ours | {
            "left": ours["left"] - short,
            "double": ours["double"] + short,
        }
    assert any(short_of_chords)


@WRITERS
def test_a_cell_that_started_open_takes_the_place_of_a_useless_click_if_there_is_one(write):
    for record in games("free_cell"):
        ours, theirs = figures(record), figures(copy := back(record, write))
        if ours["left"] >= needed(record)[LEFT]:
            assert theirs == ours
        else:
            assert theirs["left"] == ours["left"] + 1
            assert len(copy.clicks) == max(len(record.clicks), len(copy.game.moves))
            assert [theirs[key] == ours[key] for key in ("status", "seconds", "solved")] == [True] * 3


@WRITERS
def test_a_game_whose_clicks_were_not_counted_has_no_more_than_a_click_a_move(write):
    for record in (bad_play(seed) for seed in range(60)):
        ours, record.clicks = figures(record), None
        theirs = figures(copy := back(record, write))
        assert [theirs[key] == ours[key] for key in ("status", "seconds", "solved")] == [True] * 3
        assert Counter(left=theirs["left"], double=theirs["double"]) == needed(record)
        assert len(copy.clicks) <= len(record.game.moves)


def ended_at_once(first):
    session = session_on(layout("**... ....." if first == (0, 0) else "*.... *...."))
    for cell in ((1, 3), (1, 0), (0, 2), (1, 0), (1, 0), (0, 2), (1, 0)):
        session.play(Action.FLAG, cell)
        session.play(Action.REVEAL, (1, 3))
    for action, cell in ((Action.CHORD, (1, 1)), (Action.REVEAL, first)):
        session.play(action, cell)
    return session.record


def lost_by_a_chord(drawing, *others):
    """On the 1 at B2, with its flag on the 0 at C3, which the chord's own flood then opens."""
    session = session_on(layout(drawing))
    for cell in ((1, 1), *others):
        session.play(Action.REVEAL, cell)
    session.play(Action.FLAG, (2, 2))
    session.play(Action.CHORD, (1, 1))
    return session.record


def test_a_losing_chords_flag_moves_off_a_0_so_that_its_opening_is_solved():
    record = lost_by_a_chord("*.... ..... ..... ....*")
    assert figures(back(record, write_evf)) == figures(record) and record.metrics.solved_three_bv == 1


def test_where_it_has_nowhere_to_go_that_opening_stays_unsolved():
    record = lost_by_a_chord("*.... ..... ..... ....*", (0, 1), (1, 0))
    assert figures(back(record, write_evf)) == figures(record) | {"solved": 0, "ioe": 0}


@pytest.mark.parametrize("mark", [mark for mark in Mark if mark is not Mark.IMPORTED])
def test_an_unranked_game_is_exported_in_a_mode_that_is_not_ranked(mark):
    record = lost_by_a_chord("*.... ..... ..... ....*")
    record.marks = {mark}
    mode = Mode.CHEAT if mark in (Mark.HINTED, Mark.CHANCES) else Mode.KNOWN_BOARD
    assert read_replay(write_evf(played_of(record), "minewise")).mode is mode
    assert read_replay(write_rawvf(played_of(record), "minewise")).mode is Mode.KNOWN_BOARD


_PEER = """
import json, sys, ms_toollib
for number in range(int(sys.argv[1])):
    video = ms_toollib.EvfVideo(f"{number}.evf")
    video.parse()
    video.analyse()
    video.current_time = 1e7
    status = "won" if video.is_completed else "lost" if 15 in sum(video.game_board, []) else "abandoned"
    clicks = video.left, video.right, video.double
    values = status, video.rtime, video.ioe, video.bbbv, video.bbbv_solved, *clicks
    mines = [[r, c] for r, row in enumerate(video.board) for c, cell in enumerate(row) if cell == -1]
    print(json.dumps([mines, values]))
"""


def in_ms_toollib(records, folder):
    """It aborts its process on a file that it dislikes, and leaves a log in the current folder."""
    for number, record in enumerate(records):
        (folder / f"{number}.evf").write_bytes(write_evf(played_of(record), "minewise"))
    done = subprocess.run([sys.executable, "-c", _PEER, str(len(records))], cwd=folder, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    return list(map(json.loads, done.stdout.splitlines()))


@pytest.mark.skipif(not find_spec("ms_toollib"), reason="needs ms-toollib")
@pytest.mark.parametrize("kind", ["", "left_chords", "free_cell", "imported", "at once"])
def test_ms_toollib_finds_the_same_figures(tmp_path, kind):
    records = games(kind)
    for record, (mines, theirs) in zip(records, in_ms_toollib(records, tmp_path), strict=True):
        drawn = record.game.layout
        assert list(map(tuple, mines)) == drawn.grid.cells(drawn.mines)
        assert theirs == pytest.approx(list(figures(back(record, write_evf)).values()))

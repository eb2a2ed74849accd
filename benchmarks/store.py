"""The store, once it is full."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean

from benchmarks.measure import MINEWISE, alone, amount, command_time, in_turns, ms, timed, versus
from benchmarks.positions import played_games
from benchmarks.terminal import time_to_show
from minewise.coach.proving.patterns import Pattern
from minewise.dealing.deals import DEALS, Deal
from minewise.rules.moves import Action
from minewise.rules.size import LEVELS
from minewise.session.session import Session
from minewise.session.setup import Setup
from minewise.store.database import Database
from minewise.store.records import (
    FrontEnd,
    Interface,
    Record,
    StoredPattern,
    StoredReview,
    StoredTime,
    StoredVerdict,
)
from minewise.store.store import Store

GAMES = amount(20_000, 5)
MOVES = amount(2000)
SEAT = Interface(FrontEnd.CLASSIC)


def rows() -> Iterator[list[str]]:
    full = os.environ["MINEWISE_HOME"]
    store = Store(Path(full))
    _fill(store)
    session = Session.start(Setup(LEVELS["expert"], Deal.OPENING, seed=1), SEAT, store)
    session.play(Action.REVEAL, (0, 0))
    mine = session.game.grid.cells(session.game.layout.mines)[0]
    moves = [timed(session.play, Action.FLAG, mine) for _ in range(3 * MOVES)]
    store.close()
    yield versus("storing moves 4001 to 6000", moves[-MOVES:], "moves 1 to 2000", moves[:MOVES], "about 1×")

    with tempfile.TemporaryDirectory() as empty:
        for name, arguments, text in (("classic", ["classic"], b"coordinates: "), ("play", [], b"Beginner")):
            start = partial(time_to_show, [*MINEWISE, *arguments], text)
            start(empty)  # The first run makes the store.
            ours, theirs = in_turns(15, partial(start, full), partial(start, empty))
            yield versus(f"starting {name} with {GAMES:,} games", ours, "with none", theirs, "about 1×")
    with closing(Store(Path(full))) as store:
        store.write(lambda db: db.connection.execute("UPDATE games SET judged = 0"))
    times = [command_time([*MINEWISE, "stats"]) for _ in range(amount(5))]
    yield alone(
        f"stats, when none of {GAMES:,} games has its verdicts yet", ms(fmean(times)), ms(max(times)), "1 s"
    )


def _fill(store: Store) -> None:
    """Store a few dozen real games over and over, with their moves and verdicts."""
    rng = Random(1)
    games = [game for size in LEVELS.values() for game in played_games(size, amount(10))]
    for _ in range(GAMES):
        record = Record(rng.choice(games), SEAT, rng.choice(DEALS), seconds=rng.uniform(10, 300))
        store.save(record)
        moves = len(record.game.moves)
        verdicts = [
            StoredVerdict(moves, "needless-guess", "two-numbers"),
            StoredVerdict(2, "forced-guess", None),
        ]
        patterns = dict.fromkeys(list(Pattern)[:7], StoredPattern(3, 1, 0, 4.5))
        stored_review = StoredReview(verdicts, moves, StoredTime(0.3, 30, 9, 5, 1, 3), patterns)
        store.write(partial(Database.add_review, record=record, stored_review=stored_review))

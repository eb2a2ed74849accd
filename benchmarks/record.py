"""Games, Progress, `history` and `stats`, with years of play."""

import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import fmean

from benchmarks.measure import MINEWISE, alone, amount, ms, versus
from benchmarks.positions import played_games
from benchmarks.terminal import Terminal
from minewise.dealing.deals import Deal
from minewise.progress.judging import Reviewer
from minewise.rules.mouse import Click, ClickKind
from minewise.rules.size import LEVELS
from minewise.store.files import STORE_NAME
from minewise.store.records import FrontEnd, Interface, Record
from minewise.store.store import Store

YEARS = 3
WINDOW = 160, 45
_QUIET = amount(30, 8) / 100
_KEYS = {"opening Games": (b"4", "1 of "), "opening Progress": (b"5", "Winning times")}
"""What is sent, and what then shows."""
_COMMANDS = ("history --csv", "stats")

# A child's peak memory starts from its parent's, so a small one stands between.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def rows() -> Iterator[list[str]]:
    games, more = amount(20_000, 40), amount(200_000, 40)
    (times, megabytes), (longer, _) = _with(games), _with(more)
    for name, seconds in times.items():
        figure = ms(fmean(seconds)) + (f", {megabytes[name]:.0f} MB" if name in megabytes else "")
        yield alone(
            f"{games:,} games: {name}", figure, ms(max(seconds)), "1 s" if name in _COMMANDS else "0.5 s"
        )
    for name in ("opening Games", "Progress over all time", "stats"):
        yield versus(f"{more:,} games: {name}", longer[name], f"{games:,}", times[name], "about 10×")


def _with(games: int) -> tuple[dict[str, list[float]], dict[str, float]]:
    """The seconds that each thing takes, and each command's megabytes."""
    with tempfile.TemporaryDirectory() as home:
        fill(Path(home), games)
        times, megabytes = _on_screen(home), {}
        for command in _COMMANDS:
            seconds, megabytes[command] = _run(home, command)
            times[command] = [seconds]
    return times, megabytes


def _on_screen(home: str) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {}
    for _ in range(amount(3)):
        with Terminal(MINEWISE, home, window=WINDOW) as terminal:
            terminal.time_until(b"Quit")
            for name, (keys, words) in _KEYS.items():
                terminal.settle(_QUIET)
                times.setdefault(name, []).append(terminal.time_to_answer(keys, words.encode()))
            for keys in (b"f", b"\x1b[F"):
                terminal.answer_time(keys)
                terminal.settle(_QUIET)
            terminal.answer_time(b"w")
            terminal.settle(_QUIET)
            times.setdefault("Progress over all time", []).append(
                terminal.time_to_answer(b"\r", "all time ▾".encode())
            )
    return times


def _run(home: str, command: str) -> tuple[float, float]:
    """Seconds, and the most megabytes."""
    started, environment = time.perf_counter(), os.environ | {"MINEWISE_HOME": home}
    arguments = [sys.executable, "-S", "-c", PEAK, *MINEWISE, *command.split()]
    peak = int(subprocess.run(arguments, env=environment, capture_output=True, check=True).stdout)
    return time.perf_counter() - started, peak / (1e6 if sys.platform == "darwin" else 1e3)


def fill(home: Path, games: int) -> None:
    """Copies of some real games with their verdicts, mostly Expert, by a player who gets faster.

    Only the latest have their moves and clicks, which no list reads, and which would take gigabytes.
    """
    rng, counts = Random(1), {"beginner": 2, "intermediate": 2, "expert": 16}
    with closing(Store(home)) as store:
        for level, count in counts.items():
            for game in played_games(LEVELS[level], amount(count)):
                at = 0.0
                moves = [move._replace(seconds=(at := at + 0.1 + rng.expovariate(5))) for move in game.moves]
                record = Record(
                    type(game).on(game.dealt_layout, moves),
                    Interface(FrontEnd.PLAY),
                    Deal.OPENING,
                    seconds=at,
                )
                record.clicks = [Click(ClickKind.of(move.action), move.cell, move.seconds) for move in moves]
                store.save(record)
                Reviewer(record, store).all_moves()
    with closing(sqlite3.connect(home / STORE_NAME)) as db, db:
        [real] = db.execute("SELECT count(*) FROM games").fetchone()
        db.execute("CREATE TEMP TABLE copies (new INTEGER PRIMARY KEY, old, at, slowness)")
        now, span = time.time(), YEARS * 365 * 86_400
        for new in range(real + 1, games + 1):
            age = 1 - new / games
            slowness = (1 + age**2) * rng.lognormvariate(0, 0.13)
            db.execute(
                "INSERT INTO copies VALUES (?, ?, ?, ?)",
                (new, rng.randint(1, real), now - age * span, slowness),
            )
        changed = {
            "id": "new",
            "game": "new",
            "touched": "at",
            "started": "strftime('%Y-%m-%dT%H:%M:%SZ', at, 'unixepoch')",
        }
        for table in ("games", "layouts", "verdicts", "times", "patterns", "moves", "clicks"):
            names = [column[1] for column in db.execute(f"PRAGMA table_info({table})")]
            own = changed | ({"seconds": "seconds * slowness"} if table == "games" else {})
            latest = f"WHERE new > {games - 2000}" * (table in ("moves", "clicks"))
            db.execute(
                f"""INSERT INTO {table} SELECT {", ".join(own.get(name, name) for name in names)}
                    FROM copies CROSS JOIN {table} ON {names[0]} = old {latest}"""
            )

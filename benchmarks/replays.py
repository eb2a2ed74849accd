"""Reading replays beside ms-toollib, and importing many.

The files are made here: Expert games at a strong pace, with as many pointer moves as real files have.
Set REPLAYS to a folder to time the Expert AVF files in it as well.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from random import Random

from benchmarks import writers
from benchmarks.measure import (
    ALL_CORES,
    MINEWISE,
    MissingPeerError,
    alone,
    amount,
    in_turns,
    ms,
    timed,
    versus,
)
from minewise.bot.play import first_cell, numbered_layout, turns
from minewise.dealing.deals import Deal
from minewise.formats.replays.detect import read_replay
from minewise.rules.game import Game
from minewise.rules.moves import Action
from minewise.rules.size import LEVELS

EXPERT = LEVELS["expert"]
_PEERS = {".avf": "AvfVideo", ".evf": "EvfVideo"}
_MOVES_PER_CLICK = 28
"""Real Expert files have 5,000 to 10,000 events."""

_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def rows() -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as name:
        folder, games = Path(name), _won_games()
        for number in range(amount(1000, 2)):
            part = folder / ("first" if number < amount(200) else "rest")
            part.mkdir(exist_ok=True)
            # A board is used ten times, at other speeds, since to win a thousand takes minutes.
            if number % 10 == 0:
                game = next(games)
            (part / f"{number}.evf").write_bytes(writers.evf(_tape(game, Random(number)), version=3))
        yield _reading("made-up EVF files", sorted((folder / "first").iterdir())[:: amount(10)])
        if real := os.environ.get("REPLAYS"):
            yield _reading("real AVF files", _readable(Path(real), ".avf"))

        _, few = _import(folder / "first")
        seconds, many = _import(folder)
        yield alone(
            f"importing and judging {amount(1000, 2)} Expert wins, on two cores", ms(seconds), "", "40 s"
        )
        yield alone(f"its memory, and that for {amount(200)}", f"{many:.0f} MB", f"{few:.0f} MB", "the same")


def _won_games() -> Iterator[Game]:
    """Each mine is flagged once a cell beside it is to be opened, and chords are used where they can be."""
    first = first_cell(EXPERT, Deal.OPENING)
    for number in count():
        layout = numbered_layout(EXPERT, Deal.OPENING, 1, number)
        game, grid = Game.on(layout), layout.grid
        for turn in turns(layout, first):
            for cell in grid.cells(turn.cells):
                if game.reveal(cell) and not game.is_over and len(game.moves) % 3 == 0:
                    for mine in grid.cells(grid.around(grid.only(cell)) & layout.mines & ~game.flags):
                        game.flag(mine)
                    game.chord(cell)
        if game.status == "won":
            yield game


def _tape(game: Game, rng: Random) -> writers.Tape:
    events, now = [], 0
    for action, (row, col), _ in game.moves:
        x, y, gap = 16 * col + 8, 16 * row + 8, 30 + round(rng.lognormvariate(4.7, 0.9))
        events += [
            (now + gap * at // _MOVES_PER_CLICK, "mv", x + at % 7, y) for at in range(_MOVES_PER_CLICK)
        ]
        now += gap
        button = {Action.REVEAL: "l", Action.FLAG: "r", Action.CHORD: "m"}[action]
        events += [(now, f"{button}c", x, y), (now, f"{button}r", x, y)]
    drawing = " ".join(game.grid.lines(game.layout.mines)).replace("1", "*").replace("0", ".")
    return writers.Tape(drawing, events, is_won=True)


def _readable(folder: Path, suffix: str) -> list[Path]:
    """The Expert files that the peer can read. It aborts its process on the others, and leaves a log."""
    program = f"import sys, ms_toollib; v = ms_toollib.{_PEERS[suffix]}(sys.argv[1]); v.parse(); v.analyse()"
    with tempfile.TemporaryDirectory() as scratch:
        run = partial(subprocess.run, cwd=scratch, capture_output=True)
        return [
            path
            for path in sorted(folder.resolve().glob(f"*{suffix}"))
            if read_replay(path.read_bytes(), path.name).replay.layout.size == EXPERT
            and not run([sys.executable, "-c", program, path]).returncode
        ]


def _reading(what: str, paths: list[Path]) -> list[str]:
    try:
        import ms_toollib
    except ImportError:
        raise MissingPeerError("ms-toollib is missing: pip install ms-toollib") from None

    def peer(path: Path) -> None:
        video = getattr(ms_toollib, _PEERS[path.suffix])(str(path))
        video.parse()
        video.analyse()

    def ours(path: Path) -> None:
        read_replay(path.read_bytes(), path.name)

    times = in_turns(
        10,
        *(lambda read=read: sum(timed(read, path) for path in paths) / len(paths) for read in (ours, peer)),
    )
    return versus(
        f"parsing and replaying Expert, {len(paths)} {what}", times[0], "ms-toollib", times[1], "4×"
    )


def _import(folder: Path) -> tuple[float, float]:
    """Seconds, and the megabytes of its largest process."""
    cores, done = os.sched_getaffinity(0), []
    os.sched_setaffinity(0, sorted(ALL_CORES)[:2])
    try:
        with tempfile.TemporaryDirectory() as home:
            command, env = (
                [sys.executable, "-c", _PEAK, *MINEWISE, "import", folder],
                os.environ | {"MINEWISE_HOME": home},
            )
            seconds = timed(lambda: done.append(subprocess.check_output(command, env=env)))
    finally:
        os.sched_setaffinity(0, cores)
    return seconds, int(done[0]) / 1000

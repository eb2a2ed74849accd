"""No-guess boards, beside the generator of Mines in Simon Tatham's puzzle collection."""

import os
import shutil
from collections.abc import Iterator

from benchmarks.measure import (
    MINEWISE,
    MissingPeerError,
    alone,
    amount,
    command_time,
    in_turns,
    ms,
    timed,
    versus,
)
from minewise.dealing.deals import Deal, deal_layout, randomness
from minewise.rules.size import LEVELS, Size

ROUNDS = 3
CASES = [
    (Size(9, 9, 10), 10_000, "0.75×"),
    (Size(16, 16, 40), 3000, "0.75×"),
    (Size(16, 30, 99), 1000, "0.75×"),
    (Size(16, 30, 170), 60, "1×"),
    (Size(100, 100, 2000), 20, "1×"),
]


def rows() -> Iterator[list[str]]:
    peer = shutil.which("sgt-mines", path=os.environ["PATH"] + os.pathsep + "/usr/games")
    if not peer:
        raise MissingPeerError("sgt-mines is missing. On Debian or Ubuntu: sudo apt-get install sgt-puzzles")
    for size, boards, limit in CASES:
        yield _per_board(peer, size, amount(boards), limit)
    size, rng = LEVELS["expert"], randomness(1)
    cells = size.grid.cells(size.grid.all)
    times = [timed(deal_layout, size, Deal.EVIL, rng.choice(cells), rng) for _ in range(amount(40))]
    yield alone(f"{size.title}, `evil`", ms(sum(times) / len(times)), ms(max(times)), "1 s")


def _per_board(peer: str, size: Size, boards: int, limit: str) -> list[str]:
    ours = [*MINEWISE, "generate", str(size.rows), str(size.cols), str(size.mines), "--count", str(boards)]
    theirs = [peer, "--generate", str(boards), f"{size.cols}x{size.rows}n{size.mines}"]
    times = in_turns(ROUNDS, lambda: command_time(ours) / boards, lambda: command_time(theirs) / boards)
    return versus(f"{size.title}, per board", times[0], "sgt-mines", times[1], limit)

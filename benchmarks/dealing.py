"""No-guess boards, beside the generator of Mines in Simon Tatham's puzzle collection."""

import os
import shutil
from collections.abc import Iterator

from benchmarks.measure import (
    IS_SMOKE,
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
from minewise.dealing.grades import Grade
from minewise.rules.size import LEVELS, Size

ROUNDS = 3
CASES = [
    (Size(9, 9, 10), 10_000, "0.75×"),
    (Size(16, 16, 40), 3000, "0.75×"),
    (Size(16, 30, 99), 1000, "0.75×"),
    (Size(16, 30, 130), 300, "1×"),
    (Size(16, 30, 170), 60, "1×"),
    (Size(100, 100, 2000), 20, "1×"),
]


def rows() -> Iterator[list[str]]:
    peer = shutil.which("sgt-mines", path=os.environ["PATH"] + os.pathsep + "/usr/games")
    if not peer:
        raise MissingPeerError("sgt-mines is missing. On Debian or Ubuntu: sudo apt-get install sgt-puzzles")
    for size, boards, limit in CASES:
        yield _per_board(peer, size, amount(boards), limit)
    for size, boards in ((Size(16, 30, 99), amount(1000)), (Size(255, 255, 10_000), amount(10))):
        rng = randomness(1)
        times = [timed(deal_layout, size, Deal.NO_GUESS, size.grid.centre, rng) for _ in range(boards)]
        yield alone(f"{size.title}, single boards", ms(sum(times) / boards), ms(max(times)), "5 s")
    for grade, limit in zip(Grade, ("0.2 s", "0.2 s", "0.3 s", "1 s"), strict=True):
        for size in list(LEVELS.values())[amount(0, 2) :]:
            rng, cells = randomness(1), size.grid.cells(size.grid.all)
            times = [
                timed(deal_layout, size, Deal.graded(grade), rng.choice(cells), rng)
                for _ in range(amount(40))
            ]
            yield alone(f"{size.title}, `{grade}`", ms(sum(times) / len(times)), ms(max(times)), limit)
    graded = ["text", "--controls", "letters", "--no-save", "--logic", "evil", "255", "255", "30000"]
    if not IS_SMOKE:
        yield alone(
            "giving up on `evil` at 255x255/30000", ms(command_time([*MINEWISE, *graded], b"a1\n")), "", "5 s"
        )
    hopeless = ["text", "--controls", "letters", "--quiet", "--no-save", "255", "255", str(amount(30_000))]
    yield alone("giving up on 255x255/30000", ms(command_time([*MINEWISE, *hopeless], b"a1\n")), "", "5 s")


def _per_board(peer: str, size: Size, boards: int, limit: str) -> list[str]:
    ours = [*MINEWISE, "generate", str(size.rows), str(size.cols), str(size.mines), "--count", str(boards)]
    theirs = [peer, "--generate", str(boards), f"{size.cols}x{size.rows}n{size.mines}"]
    times = in_turns(ROUNDS, lambda: command_time(ours) / boards, lambda: command_time(theirs) / boards)
    return versus(f"{size.title}, per board", times[0], "sgt-mines", times[1], limit)

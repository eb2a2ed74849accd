"""The analysis board, through a pseudo-terminal."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from benchmarks.measure import MINEWISE, alone, amount, ms, percentile
from benchmarks.positions import stuck_positions
from benchmarks.terminal import Terminal
from minewise.rules.position import Position
from minewise.rules.size import LEVELS

_QUIET = 0.2
"""Longer than the slowest search, so that its result is counted."""


def rows() -> Iterator[list[str]]:
    stuck = [position for _, position in islice(stuck_positions(LEVELS["expert"]), 0, amount(1500, 10), 10)]
    updates = list(_updates(stuck))
    work = f"an edit of an Expert position, 95th percentile of {len(updates)}"
    yield alone(work, ms(percentile(updates, 95)), ms(max(updates)), "50 ms")


def _updates(positions: list[Position]) -> Iterator[float]:
    """Seconds from a key until the chances, the hint and any chances of winning have all been drawn."""
    start = Path(os.environ["MINEWISE_HOME"]) / "start.mine"
    start.write_text(str(positions[0]))
    with Terminal([*MINEWISE, "analyse", "--screen", str(start)]) as terminal:
        terminal.time_until(b"Quit")
        for position in positions:
            # It is pasted with the cell under the cursor changed, and the timed key puts that right.
            row, col = position.grid.centre
            lines, right = position.lines(), position.lines()[row][col]
            lines[row] = lines[row][:col] + "8" + lines[row][col + 1 :]
            pasted = "\r".join([str(position).split()[0], *lines])
            terminal.answer_time(b"\x1b[200~%b\x1b[201~" % pasted.encode(), quiet=0.05)
            yield terminal.answer_time(right.replace("H", "#").encode(), quiet=_QUIET)

"""The fewest clicks found: how near the optimum, and how soon.

Set CLICKS to a CSV of Expert boards to compare with their proved optima as well. Its column `board` holds
PTTACG strings, and `fewest_clicks` the optima.
"""

import csv
import os
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import fmean

from benchmarks.measure import alone, amount, ms, versus
from minewise.coach.reviewing.fewest_clicks import fewest_clicks
from minewise.dealing.scatter import pick
from minewise.formats.detect import read_board
from minewise.rules.layout import Layout
from minewise.rules.size import Size

EXPERT = Size(16, 30, 99)


def rows() -> Iterator[list[str]]:
    if table := os.environ.get("CLICKS"):
        yield from _against_optima(Path(table))
    _, expert = _search(_scattered(EXPERT, amount(40)))
    side = amount(70, 10)
    size = Size(side, side, side * side * EXPERT.mines // EXPERT.area)
    yield versus(
        f"the fewest clicks on {size.title}", _search(_scattered(size, 1))[1], "Expert", expert, "about 10×"
    )


def _against_optima(table: Path) -> Iterator[list[str]]:
    boards = list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))[: amount(1000)]
    clicks, times = _search([read_board(board["board"]).layout for board in boards])
    over = [found - int(board["fewest_clicks"]) for board, found in zip(boards, clicks, strict=True)]
    yield alone(f"the fewest clicks on {len(boards)} Expert boards", ms(fmean(times)), ms(max(times)), "1 s")
    yield alone("their clicks over the proved optimum", f"{fmean(over):.2f}", str(max(over)), "0.1")


def _scattered(size: Size, boards: int) -> list[Layout]:
    rng = Random(1)
    return [Layout(size.grid, pick(size.grid.all, size.mines, rng)) for _ in range(boards)]


def _search(layouts: Sequence[Layout]) -> tuple[list[int], list[float]]:
    """Each layout's clicks, and the processor time that finding them took."""
    clicks, times = [], []
    for layout in layouts:
        started = time.process_time()
        clicks.append(len(fewest_clicks(layout)))
        times.append(time.process_time() - started)
    return clicks, times

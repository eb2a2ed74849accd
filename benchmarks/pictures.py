"""Reading an Expert board from a screenshot of a whole desktop."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from benchmarks.measure import MINEWISE, alone, amount, ms, timed
from benchmarks.record import PEAK
from minewise.pictures.reading import read_picture
from tests.helpers.screenshots import LOOKS, desktop, played, saved, screenshot


def rows() -> Iterator[list[str]]:
    cells, looks = played(16, 30, 99), list(LOOKS)[: amount(len(LOOKS))]
    for size, pitch, limit in (((1920, 1080), 32, "0.5 s"), ((3840, 2160), 64, "2 s")):
        shots = [saved(desktop(screenshot(cells, look, pitch), size=size)) for look in looks]
        times = [timed(read_picture, shot) for shot in shots]
        yield alone(
            f"reading {size[0]}×{size[1]}, {len(looks)} looks", ms(fmean(times)), ms(max(times)), limit
        )
    (path := Path(os.environ["MINEWISE_HOME"]) / "shot.png").write_bytes(shots[0])
    kilobytes = int(subprocess.check_output([sys.executable, "-c", PEAK, *MINEWISE, "analyse", str(path)]))
    yield alone("memory of `analyse` on the larger", f"{kilobytes / 1024:.0f} MB", "", "400 MB")

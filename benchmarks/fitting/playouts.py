"""How well each guess in a position turns out, found by playing on from it.

A fit needs some ten million playouts, which would take Python most of a working day. So they are played by
`engine`, in C++, which is compiled on first use. It knows nothing of candidates, features or weights.
"""

import ctypes
import os
import subprocess
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from minewise.rules.size import LEVELS
from minewise.solver.analysis import Analysis

COMPILER = os.environ.get("CXX", "c++")
_SOURCE = Path(__file__).parent / "engine" / "playouts.cpp"
_LARGEST = LEVELS["expert"]


@cache
def _engine() -> ctypes.CDLL:
    with TemporaryDirectory() as folder:
        library = str(Path(folder, "playouts.so"))
        # Fused multiplications round differently, and not every processor has them.
        flags = ["-std=c++17", "-O2", "-ffp-contract=off", "-shared", "-fPIC"]
        subprocess.run([COMPILER, *flags, "-o", library, _SOURCE], check=True)
        return ctypes.CDLL(library)


def estimate_worths(analysis: Analysis, cells: Sequence[int], layouts: int, seed: int) -> list[float]:
    """For each cell, a quick player's chance to win if it is safe. All are played on the same layouts."""
    position = replace(analysis.position, flags=analysis.proved_mines)
    if position.rows > _LARGEST.rows or position.cols > _LARGEST.cols or analysis.proved_safe:
        raise ValueError("playouts start where a guess is needed, on a board no larger than Expert")
    places = [row * position.cols + col for row, col in map(position.grid.cell, cells)]
    worths = (ctypes.c_double * len(cells))()
    _engine().estimate_worths(
        position.rows,
        position.cols,
        position.mines,
        "".join(position.lines()).encode(),
        len(cells),
        (ctypes.c_int * len(cells))(*places),
        layouts,
        ctypes.c_uint64(seed),
        worths,
    )
    return list(worths)

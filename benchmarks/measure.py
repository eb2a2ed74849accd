"""Timing, and the rows of the tables."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from statistics import fmean

MINEWISE = [sys.executable, "-m", "minewise"]

ALL_CORES = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set()
"""From before the run is pinned to one."""

IS_SMOKE = bool(os.environ.get("BENCHMARK_SMOKE"))
"""A smoke run goes through every benchmark with next to no work, to show that it still runs."""


def amount(full: int, smoke: int = 1) -> int:
    return smoke if IS_SMOKE else full


class MissingPeerError(Exception):
    """Its message says how to install the peer."""


def timed(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def command_time(command: Sequence[str], typed: bytes = b"") -> float:
    return timed(lambda: subprocess.run(command, input=typed, capture_output=True, check=True))


def in_turns(rounds: int, *contenders: Callable[[], float]) -> list[tuple[float, ...]]:
    """Each contender's times. Taking turns shares the machine's bad moments among them."""
    return list(zip(*([measure() for measure in contenders] for _ in range(amount(rounds))), strict=True))


def percentile(times: Sequence[float], percent: float) -> float:
    return sorted(times)[min(len(times) - 1, int(len(times) * percent / 100))]


def ms(seconds: float) -> str:
    return f"{1000 * seconds:.3g} ms" if seconds < 0.9995 else f"{seconds:.2f} s"


def versus(work: str, ours: Sequence[float], peer: str, theirs: Sequence[float], limit: str) -> list[str]:
    """A row with the mean and the worst of both sides."""
    ratio = f"{fmean(ours) / fmean(theirs):.2f}×"
    return [work, ms(fmean(ours)), ms(max(ours)), peer, ms(fmean(theirs)), ms(max(theirs)), ratio, limit]


def alone(work: str, figure: str, worst: str, limit: str) -> list[str]:
    """A row for a figure whose limit is absolute."""
    return [work, figure, worst, "", "", "", "", limit]

"""The benchmarks still run. Their figures mean nothing here."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
NAMES = [
    path.stem for path in sorted(ROOT.glob("benchmarks/*.py")) if "\ndef rows(" in path.read_text("utf-8")
]
RUNS = [
    *(["benchmarks", name] for name in NAMES),
    ["benchmarks.win_rates", "--games", "2", "--others", "2"],
    ["benchmarks.weights", "--games", "1"],
]


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks read /proc")
@pytest.mark.parametrize("arguments", RUNS, ids=" ".join)
def test_a_smoke_run_prints_its_table(arguments):
    env = os.environ | {"BENCHMARK_SMOKE": "1"}
    done = subprocess.run(
        [sys.executable, "-m", *arguments], cwd=ROOT, env=env, capture_output=True, text=True
    )
    if "Skipped:" in done.stdout:
        pytest.skip(done.stdout.partition("Skipped:")[2])
    assert (done.returncode, done.stderr) == (0, "")
    assert re.search(r"\| --- \|\n\| .+ \| .*\d", done.stdout)

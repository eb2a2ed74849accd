"""Run the benchmarks on one core, and print each as a Markdown table."""

import argparse
import compileall
import os
import platform
import tempfile
from importlib import import_module
from pathlib import Path

import minewise
from benchmarks.measure import IS_SMOKE, MissingPeerError

NAMES = (
    "dealing",
    "solver",
    "coach",
    "clicks",
    "big_games",
    "typed",
    "screen",
    "editor",
    "pictures",
    "replays",
    "gym",
    "record",
)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of: {', '.join(NAMES)}")
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"there is no benchmark {unknown.pop()!r}")
    if hasattr(os, "sched_setaffinity") and not IS_SMOKE:
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    compileall.compile_dir(Path(minewise.__file__).parent, quiet=1)  # As in an installed copy.
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    status = 0
    for name in names:
        print(f"\n## {name}\n\n| work | minewise | worst | peer | its time | worst | ratio | limit |")
        print("| --- " * 8 + "|")
        with tempfile.TemporaryDirectory() as home:
            os.environ["MINEWISE_HOME"] = home
            try:
                for row in import_module(f"benchmarks.{name}").rows():
                    print(f"| {' | '.join(row)} |", flush=True)
            except MissingPeerError as error:
                print(f"\nSkipped: {error}")
                status = 1
    return status


raise SystemExit(main())

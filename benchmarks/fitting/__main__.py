"""Fits the lookahead's weights, and writes them to the source. docs/bot.md has the method.

python -m benchmarks.fitting [--games N] [--seed N] [--output FILE]
"""

import argparse
import shutil
from collections.abc import Mapping, Sequence
from math import exp
from pathlib import Path
from statistics import fmean

from benchmarks.fitting.playouts import COMPILER
from benchmarks.fitting.training import fit
from benchmarks.fitting.trials import Trial, run_trials
from benchmarks.tables import print_head, print_row, with_interval
from minewise.guessing import weights
from minewise.guessing.features import GUESS_FEATURES, OUTCOME_FEATURES, Description
from minewise.guessing.lookahead import log_promise
from minewise.guessing.network import Network, read_table

GAMES = 22_000
_HELD_OUT = 17
"""One game in this many is kept out of the fit, to check it on. It is prime, so as to take every kind."""

_MODULE = '''"""The lookahead's weights, as `network.py` reads them.

Written by `python -m benchmarks.fitting --games {games} --seed {seed}`. Do not edit.
"""

# ruff: noqa: E501

TABLE = """
{table}
"""
'''


def spell(table: Mapping[str, Sequence[float]]) -> str:
    return "\n".join(" ".join([name, *(f"{weight:.4g}" for weight in row)]) for name, row in table.items())


def fit_and_check(trials: Sequence[Trial], seed: int) -> str:
    """Gives the table's text, and prints how the bot's own arithmetic chooses with it on other games."""
    table = spell(fit([trial for trial in trials if trial.game % _HELD_OUT], seed))
    network = Network(read_table(table), GUESS_FEATURES, OUTCOME_FEATURES)
    held_out = [trial for trial in trials if not trial.game % _HELD_OUT]
    ways = {
        "the safest candidate": [trial.candidates.safeties.argmax() for trial in held_out],
        "the best at a glance": [0] * len(held_out),
        "the best by these weights": [_best_by(network, trial) for trial in held_out],
    }
    wins = {
        name: [
            t.candidates.safeties[place] * t.worths[place] for t, place in zip(held_out, places, strict=True)
        ]
        for name, places in ways.items()
    }
    print(f"Fitted to {len(trials) - len(held_out):,} positions, and checked on {len(held_out):,} others.")
    print_head("guess", "playouts won, %", "gain over the safest, points")
    for name, won in wins.items():
        gains = [one - other for one, other in zip(won, wins["the safest candidate"], strict=True)]
        print_row(name, f"{100 * fmean(won):.2f}", with_interval(gains, "+") if len(gains) > 1 else "")
    return table


def _best_by(network: Network, trial: Trial) -> int:
    cells, safeties, features, counts, outcomes = trial.candidates
    rows, scores = iter(outcomes.tolist()), []
    for cell, safety, row, count in zip(cells, safeties, features.tolist(), counts, strict=True):
        guess = Description(cell, row, [next(rows) for _ in range(count)])
        scores.append(safety * exp(log_promise(network, guess)))
    return scores.index(max(scores))


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the weights of the bot's lookahead.")
    parser.add_argument("--games", type=int, default=GAMES, help="games to take positions from")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=Path(weights.__file__))
    options = parser.parse_args()
    if not shutil.which(COMPILER):
        parser.error(f"the playouts need a C++ compiler, and there is no {COMPILER}; CXX names another")
    if options.seed < 0 or not options.output.parent.is_dir():
        parser.error("the seed must be 0 or more, and the output's folder must exist")
    trials = list(run_trials(options.seed, options.games))
    if len({trial.game % _HELD_OUT == 0 for trial in trials}) < 2:
        parser.error("too few games to fit on some and check on others")
    table = fit_and_check(trials, options.seed)
    options.output.write_text(_MODULE.format(games=options.games, seed=options.seed, table=table), "utf-8")


if __name__ == "__main__":
    main()

"""The tables of docs/bot.md: how often the bot wins, and what each technique adds.

python -m benchmarks.win_rates [--games N] [--others N] [--seed N] [--jobs N]
"""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from math import sqrt
from statistics import fmean, median, stdev
from time import process_time
from typing import NamedTuple

from minewise.bot.play import first_cell, numbered_layout, turns
from minewise.dealing.deals import Deal
from minewise.guessing.guess import Reason, best_guess
from minewise.rules.size import LEVELS

REPORT_SEED = 2026
"""Nothing was tuned on this seed. Tune on another."""

RULES = (Deal.SAFE, Deal.OPENING)
Z_95 = 1.96

# Each step switches one more technique on. The last is the bot as it is.
STEPS = {
    "the safest cell": (Reason.COIN_TOSS, Reason.POCKET, Reason.LOOKAHEAD, Reason.ENDGAME),
    "+ coin tosses and pockets": (Reason.LOOKAHEAD, Reason.ENDGAME),
    "+ lookahead": (Reason.ENDGAME,),
    "+ endgame search": (),
}


class Game(NamedTuple):
    won: bool
    seconds: float
    slowest_move: float
    guess_seconds: list[float]


def play_timed(level: str, deal: Deal, seed: int, without: Sequence[Reason], number: int) -> Game:
    """Times are CPU time. That of a move includes analysing the position."""
    size = LEVELS[level]
    started = process_time()
    layout = numbered_layout(size, deal, seed, number)
    won, slowest, guesses = True, 0.0, []
    before = process_time()
    for turn in turns(layout, first_cell(size, deal), partial(best_guess, without=without)):
        now = process_time()
        slowest = max(slowest, now - before)
        if turn.guess:
            guesses.append(now - before)
        won, before = not turn.cells & layout.mines, now
    return Game(won, process_time() - started, slowest, guesses)


def play_many(
    pool: Executor, level: str, deal: Deal, seed: int, count: int, without: Sequence[Reason] = ()
) -> list[Game]:
    return list(pool.map(partial(play_timed, level, deal, seed, without), range(count), chunksize=100))


def with_interval(samples: Sequence[int], sign: str = "") -> str:
    """The mean as a percentage, and the half-width of its 95% interval."""
    return f"{100 * fmean(samples):{sign}.2f} ± {100 * Z_95 * stdev(samples) / sqrt(len(samples)):.2f}"


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_head(*titles: str) -> None:
    print()
    print_row(*titles)
    print_row(*["---"] * len(titles))


def print_rate(level: str, deal: Deal, games: Sequence[Game]) -> None:
    guesses = [seconds for game in games for seconds in game.guess_seconds]
    print_row(
        level.capitalize(),
        f"`{deal}`",
        f"{len(games):,}",
        with_interval([game.won for game in games]),
        f"{len(guesses) / len(games):.2f}",
        f"{1000 * fmean(game.seconds for game in games):.1f} ms",
        f"{1000 * median(guesses or [0]):.1f} ms",
        f"{1000 * max(game.slowest_move for game in games):.0f} ms",
    )


def print_steps(pool: Executor, deal: Deal, seed: int, full: Sequence[Game]) -> None:
    """Replay the boards of `full` with fewer techniques. Gains are taken board by board."""
    earlier: Sequence[Game] = ()
    for name, without in STEPS.items():
        games = play_many(pool, "expert", deal, seed, len(full), without) if without else full
        gains = [game.won - other.won for game, other in zip(games, earlier, strict=False)]
        print_row(
            f"`{deal}`",
            name,
            with_interval([game.won for game in games]),
            with_interval(gains, "+") if gains else "",
            f"{1000 * fmean(game.seconds for game in games):.1f} ms",
        )
        earlier = games


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the bot's win rates.")
    parser.add_argument("--games", type=int, default=100_000, help="games for each Expert rate")
    parser.add_argument("--others", type=int, default=20_000, help="games for each other row")
    parser.add_argument("--seed", type=int, default=REPORT_SEED)
    parser.add_argument("--jobs", type=int, help="processes; one for each core by default")
    options = parser.parse_args()
    if min(options.games, options.others) < 2:
        parser.error("an interval needs at least 2 games")

    with ProcessPoolExecutor(options.jobs) as pool:
        print_head("level", "deal", "games", "won, %", "guesses", "per game", "median guess", "slowest move")
        expert = {}
        for level in reversed(LEVELS):
            for deal in RULES:
                count = options.games if level == "expert" else options.others
                games = play_many(pool, level, deal, options.seed, count)
                print_rate(level, deal, games)
                if level == "expert":
                    expert[deal] = games[: options.others]
        print_head("deal", "guess", "won, %", "gain, points", "per game")
        for deal in RULES:
            print_steps(pool, deal, options.seed, expert[deal])


if __name__ == "__main__":
    main()

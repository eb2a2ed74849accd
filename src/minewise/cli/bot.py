"""`minewise bot`."""

from __future__ import annotations

import secrets
import time
from contextlib import closing

import click

from minewise.bot.score import Score
from minewise.cli.bot_games import board_of, play_games
from minewise.cli.options import BoardOptions, Whole, board_options, json_option, refuse
from minewise.cli.output import Meter, print_json, rounded
from minewise.cli.workers import available_cores
from minewise.dealing.deals import Deal
from minewise.errors import counted
from minewise.session.setup import Setup
from minewise.text.console import say

_GAMES = 1000


@click.command(short_help="Let the solver play, and report its win rate.")
@board_options(Deal.SAFE, daily=False)
@click.option("--games", type=Whole(1), metavar="N", help=f"Default: {_GAMES}, or 1 with --board.")
@click.option("--jobs", type=Whole(1, 256), metavar="N", help="Processes to play in. Default: one per core.")
@click.option("--watch", is_flag=True, help="Show one game move by move, with the reason for each guess.")
@json_option
def bot(board: BoardOptions, games: int | None, jobs: int | None, watch: bool, as_json: bool) -> None:
    """Let the solver play, and report its win rate. Its games are not saved.

    The same --seed gives the same result for any --jobs. Ctrl-C reports the games played so far.
    """
    setup = board.setup()
    if setup.seed is None and not setup.board:
        setup = setup._replace(seed=secrets.randbelow(10**9))
    if watch:
        from minewise.cli.watch import watch_game

        refuse("--watch", {"--json": as_json or None, "--games": None if games == 1 else games})
        say(_title(setup))
        watch_game(board_of(setup, 0))
        return
    games = games or (1 if setup.board else _GAMES)
    score, started = Score(), time.monotonic()
    try:
        with (
            closing(play_games(setup, games, jobs or available_cores())) as results,
            Meter("games", games) as meter,
        ):
            for result, cpu_seconds in results:
                score.add(result, cpu_seconds)
                meter.show(score.games)
    except KeyboardInterrupt:
        _report(setup, score, time.monotonic() - started, as_json=as_json)
        raise
    _report(setup, score, time.monotonic() - started, as_json=as_json)


def _title(setup: Setup) -> str:
    return f"{setup.size}, {setup.deal} deal" + ("" if setup.board else f", seed {setup.seed}")


def _report(setup: Setup, score: Score, seconds: float, *, as_json: bool) -> None:
    games = score.games
    if as_json:
        counts = {"games": games, "wins": score.wins, "guesses": score.guesses}
        print_json(counts | {"interval": score.interval, "seconds": rounded(seconds), "seed": setup.seed})
    elif games:
        low, high = score.interval
        say(_title(setup))
        rate = f"{score.wins / games:.1%} (95% interval {low:.1%} to {high:.1%})"
        say(f"Won {score.wins} of {counted(games, 'game')}: {rate}")
        each = f"{score.guesses / games:.2f} guesses and {1000 * score.cpu_seconds / games:.1f} ms"
        say(f"{each} per game on one core; {seconds:.1f} s in all")
    else:
        say("No game was finished.")

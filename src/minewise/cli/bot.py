"""`minewise bot`."""

import secrets
import sys
import time
from contextlib import closing

import click

from minewise.agents.process import Program
from minewise.bot.score import Comparison, Score
from minewise.cli.bot_games import BoardResult, board_of, play_games, referee_of
from minewise.cli.options import BoardOptions, Whole, board_options, json_option, refuse
from minewise.cli.output import Meter, print_json, rounded
from minewise.cli.workers import available_cores
from minewise.dealing.deals import Deal
from minewise.errors import AgentError, BoardError
from minewise.rules.grid import Cell, coordinates
from minewise.session.setup import Setup
from minewise.text.console import is_terminal, say, warn
from minewise.words import counted, printable

_GAMES = 1000
_AGENT_SECONDS = 20


@click.command(short_help="Measure the bot's win rate, or your own solver's.")
@board_options(Deal.SAFE, daily=False)
@click.option("--games", type=Whole(1), metavar="N", help=f"Default: {_GAMES}, or 1 with --board.")
@click.option("--jobs", type=Whole(1, 256), metavar="N", help="Processes to play in. Default: one per core.")
@click.option(
    "--first",
    type=(int, int),
    metavar="ROW COL",
    help="The first cell, from 0. Default: a corner, or a few cells in if the deal starts on a 0.",
)
@click.option("--agent", metavar="MODULE:FUNCTION", help="Your solver: a function from a position to cells.")
@click.option("--agent-command", metavar="COMMAND", help="Your solver: a program that answers lines of JSON.")
@click.option(
    "--agent-timeout",
    type=Whole(1),
    default=_AGENT_SECONDS,
    metavar="N",
    help=f"Seconds that it may take over an answer. Default: {_AGENT_SECONDS}.",
)
@click.option("--each", is_flag=True, help="A line for each game, with its share code.")
@click.option("--watch", is_flag=True, help="Show one game move by move, with the risk of each guess.")
@json_option
def bot(
    board: BoardOptions,
    games: int | None,
    jobs: int | None,
    first: Cell | None,
    agent: str | None,
    agent_command: str | None,
    agent_timeout: int,
    each: bool,
    watch: bool,
    as_json: bool,
) -> None:
    """Let the bot play, and report its win rate. An agent plays the same boards, and is compared with it.

    The same --seed gives the same boards for any --jobs. Ctrl-C reports the games played so far. No game is
    saved.

    The agent's command is run without a shell. Each turn it reads a line like {"cells": ["01H", "01H"],
    "mines": 1}, and answers with a line: [row, col], or a list of those.
    """
    setup, program = board.setup(), _program(agent, agent_command, agent_timeout)
    if first and first not in (grid := setup.size.grid):
        raise BoardError(
            f"--first takes a row from 0 to {grid.rows - 1} and a column from 0 to {grid.cols - 1}"
        )
    if setup.seed is None and not setup.board:
        setup = setup._replace(seed=secrets.randbelow(10**9))
    try:
        if watch:
            from minewise.cli.watch import watch_game

            refuse("--watch", {"--json": as_json or None, "--each": each or None})
            refuse("--watch", {"--games": None if games == 1 else games})
            say(_title(setup, first))
            watch_game(board_of(setup, first, 0), program, referee_of(setup, 0))
        else:
            games = games or (1 if setup.board else _GAMES)
            _Run(setup, first, program, as_json=as_json).play(games, jobs or available_cores(), each=each)
    except AgentError as error:
        for line in error.traceback.splitlines():
            warn(printable(line))
        raise


def _program(function: str | None, command: str | None, patience: int) -> Program | None:
    if function is not None:
        refuse("--agent", {"--agent-command": command})
        return Program.for_function(function, patience)
    return None if command is None else Program.for_command(command, patience)


def _title(setup: Setup, first: Cell | None) -> str:
    seed = "" if setup.board else f", seed {setup.seed}"
    return f"{setup.size}, {setup.deal} deal{setup.guesses.suffix}{seed}" + (
        f", first cell {coordinates(first)}" if first else ""
    )


class _Run:
    """Without an agent, the bot is compared with itself, and only one side is told."""

    def __init__(self, setup: Setup, first: Cell | None, program: Program | None, *, as_json: bool) -> None:
        self._setup, self._first, self._program, self._as_json = setup, first, program, as_json
        self._scores = Comparison()
        self._started = time.monotonic()

    def play(self, games: int, jobs: int, *, each: bool) -> None:
        results = play_games(self._setup, self._first, games, jobs, self._program, with_codes=each)
        try:
            with (
                closing(results),
                Meter("games", games, shown=not (each and is_terminal(sys.stdout))) as meter,
            ):
                for number, played in enumerate(results):
                    self._scores.add(played.bot, played.agent or played.bot, played.cpu_seconds)
                    if each:
                        self._tell_game(number, played)
                    meter.show(number + 1)
        except KeyboardInterrupt:
            self._report()
            raise
        self._report()

    def _tell_game(self, number: int, played: BoardResult) -> None:
        won, guesses, _ = played.agent or played.bot
        if self._as_json:
            compared = {"bot_won": played.bot.won} if played.agent else {}
            print_json({"number": number, "code": played.code, "won": won, "guesses": guesses} | compared)
        else:
            guessed = counted(guesses, "guess", "guesses")
            other = f" (the bot {'won' if played.bot.won else 'lost'})" if played.agent else ""
            say(f"{number}: {'won' if won else 'lost'}{other}, {guessed}, {played.code}")

    def _report(self) -> None:
        scores, seconds = self._scores, time.monotonic() - self._started
        score, games = scores.theirs, scores.theirs.games
        if self._as_json:
            summary = {
                "games": games,
                "wins": score.wins,
                "guesses": score.guesses,
                "interval": score.interval,
            }
            compared = {"bot_wins": scores.ours.wins, "difference_interval": scores.interval}
            print_json(
                summary
                | {"seconds": rounded(seconds), "seed": self._setup.seed}
                | (compared if self._program else {})
            )
            return
        if not games:
            say("No game was finished.")
            return
        say(_title(self._setup, self._first))
        if not self._program:
            each = f"{score.guesses / games:.2f} guesses and {1000 * scores.ours.cpu_seconds / games:.1f} ms"
            say(f"Won {_rate(score)}\n{each} per game on one core; {seconds:.1f} s in all")
            return
        (low, high), lead = scores.interval, (score.wins - scores.ours.wins) / games
        say(f"The agent won {_rate(score)}\nThe bot won {_rate(scores.ours)}")
        say(f"Board by board: {100 * lead:+.1f} points (95% interval {100 * low:+.1f} to {100 * high:+.1f})")
        say(f"Only the agent won {scores.only_theirs}, and only the bot {scores.only_ours}.")
        guesses = (
            f"{score.guesses / games:.2f} guesses per game, to the bot's {scores.ours.guesses / games:.2f}"
        )
        say(f"{guesses}; {seconds:.1f} s in all")


def _rate(score: Score) -> str:
    low, high = score.interval
    rate = f"{score.wins / score.games:.1%} (95% interval {low:.1%} to {high:.1%})"
    return f"{score.wins} of {counted(score.games, 'game')}: {rate}"

"""The boards of a run of `minewise bot`, and the games on them."""

import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import partial
from random import Random
from typing import NamedTuple

from minewise.agents.process import AgentProcess, Program
from minewise.bot.play import Result, first_cell, numbered_layout, play, play_agent
from minewise.cli.workers import in_parallel
from minewise.coach.referee import referee_for
from minewise.dealing.deals import deal_layout
from minewise.dealing.guesses import Rule
from minewise.errors import AgentError
from minewise.formats.board import Board
from minewise.formats.code import write_code
from minewise.rules.game import Referee
from minewise.rules.grid import Cell
from minewise.session.setup import Setup

_CELLS_PER_TASK = 2000
"""Small games are handed out several at a time, since they take less time than the handing out."""

_LONGEST_CODE = 150
"""In a message. Expert's fits."""

_agents: dict[Program, AgentProcess] = {}
"""This process's own, which lasts from game to game."""


def board_of(setup: Setup, first: Cell | None, number: int) -> Board:
    """The layout and the first cell of one game of a run."""
    size, deal, seed, usual = setup.size, setup.deal, setup.seed or 0, first_cell(setup.size, setup.deal)
    if setup.board:
        return Board(setup.board.layout, first or setup.board.first or usual)
    if first is None or first == usual:
        return Board(numbered_layout(size, deal, seed, number), usual)
    return Board(deal_layout(size, deal, first, Random(f"{seed:x} game {number} from {first}")), first)


def referee_of(setup: Setup, number: int) -> Referee | None:
    return referee_for(Rule(setup.guesses, f"{setup.seed} game {number}"))


class BoardResult(NamedTuple):
    bot: Result
    cpu_seconds: float
    """The bot's."""
    agent: Result | None
    code: str


def play_games(
    setup: Setup, first: Cell | None, games: int, jobs: int, program: Program | None, *, with_codes: bool
) -> Generator[BoardResult]:
    """In order. Closing it ends the workers and their agents."""
    work = partial(_play_one, setup, first, program, with_codes)
    return in_parallel(work, range(games), jobs, max(1, _CELLS_PER_TASK // setup.size.area), _dismiss_agents)


@contextmanager
def blaming(board: Board, number: int) -> Iterator[None]:
    """Say on which board an agent failed."""
    try:
        yield
    except AgentError as error:
        code = write_code(*board)
        placed = AgentError(
            f"{error}, on board {number}" + (f" ({code})" if len(code) <= _LONGEST_CODE else "")
        )
        placed.traceback = error.traceback
        raise placed from None


def _play_one(
    setup: Setup, start: Cell | None, program: Program | None, with_code: bool, number: int
) -> BoardResult:
    started = time.process_time()
    layout, first = board = board_of(setup, start, number)
    assert first
    referee = referee_of(setup, number)
    bot, agent, cpu_seconds = play(layout, first, referee=referee), None, time.process_time() - started
    if program:
        with blaming(board, number):
            process = _agents.get(program) or _agents.setdefault(program, AgentProcess(program))
            agent = play_agent(layout, first, process, referee)
    last = (agent or bot).redrawn or layout
    return BoardResult(bot, cpu_seconds, agent, write_code(last, first) if with_code else "")


def _dismiss_agents() -> None:
    for agent in _agents.values():
        agent.close()
    _agents.clear()

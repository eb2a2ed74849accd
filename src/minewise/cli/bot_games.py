"""The boards of a run of `minewise bot`, and the bot's games on them."""

from __future__ import annotations

import time
from collections.abc import Generator
from functools import partial

from minewise.bot.play import Result, first_cell, numbered_layout, play
from minewise.cli.workers import in_parallel
from minewise.formats.board import Board
from minewise.session.setup import Setup

_CELLS_PER_TASK = 2000
"""Small games are handed out several at a time, since they take less time than the handing out."""


def board_of(setup: Setup, number: int) -> Board:
    """The layout and the first cell of one game of a run."""
    first = first_cell(setup.size, setup.deal)
    if setup.board:
        return Board(setup.board.layout, setup.board.first or first)
    return Board(numbered_layout(setup.size, setup.deal, setup.seed or 0, number), first)


def play_games(setup: Setup, games: int, jobs: int) -> Generator[tuple[Result, float]]:
    """Each game's result and processor time, in order. Closing it ends the workers."""
    return in_parallel(
        partial(_play_one, setup), range(games), jobs, max(1, _CELLS_PER_TASK // setup.size.area)
    )


def _play_one(setup: Setup, number: int) -> tuple[Result, float]:
    started = time.process_time()
    layout, first = board_of(setup, number)
    assert first
    return play(layout, first), time.process_time() - started

"""Output for the commands that are not games: JSON lines, tables and progress."""

from __future__ import annotations

import json
import sys
import time
from typing import TYPE_CHECKING, Self

import click

from minewise.text.console import is_quiet, is_terminal, say, use_colour, warn

if TYPE_CHECKING:
    from rich.console import Console, RenderableType
    from rich.progress import Progress

_QUIET_SECONDS = 0.5
_SECONDS_BETWEEN_LINES = 3.0


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def rich_console(*, stderr: bool = False) -> Console:
    from rich.console import Console

    stream = sys.stderr if stderr else sys.stdout
    colour = use_colour(stream)
    return Console(
        stderr=stderr, force_terminal=colour or is_terminal(stream), color_system="auto" if colour else None
    )


def print_table(table: RenderableType, width: int | None = None) -> None:
    if is_quiet():
        from minewise.presentation.tables import read_out

        say("\n".join(read_out(table)))
        return
    console = rich_console()
    console.width = width or console.width
    with console.capture() as captured:
        console.print(table)
    click.echo("\n".join(line.rstrip() for line in captured.get().splitlines()), color=True)


class Meter:
    """Progress on standard error, once a run proves long: a bar at a terminal, else a line now and then."""

    def __init__(self, noun: str, total: int, *, shown: bool = True) -> None:
        self._noun = noun
        self._total = total
        self._bar: Progress | None = None
        wait = _QUIET_SECONDS if is_terminal(sys.stderr) else _SECONDS_BETWEEN_LINES
        self._due = time.monotonic() + wait if shown else float("inf")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def clear(self) -> None:
        """Take the bar off its line, so that something else can be said. It comes back when next shown."""
        if self._bar:
            self._bar.stop()
            self._bar = None

    def show(self, done: int) -> None:
        if time.monotonic() < self._due:
            return
        if not is_terminal(sys.stderr):
            warn(f"{done} of {self._total} {self._noun}")
            self._due = time.monotonic() + _SECONDS_BETWEEN_LINES
            return
        self._bar = self._bar or self._start_bar()
        self._bar.update(self._bar.task_ids[0], completed=done, refresh=True)
        self._due = time.monotonic() + 0.1

    def _start_bar(self) -> Progress:
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

        bar = Progress(
            *(BarColumn(), MofNCompleteColumn(), self._noun, TimeRemainingColumn()),
            console=rich_console(stderr=True),
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
            redirect_stderr=False,  # Rich 14's stand-in says that it is no terminal, which stops the bar.
        )
        bar.add_task("", total=self._total)
        bar.start()
        return bar


def rounded(figure: float | None) -> float | None:
    """A time or a rate, without digits that mean nothing."""
    return None if figure is None else round(figure, 3)

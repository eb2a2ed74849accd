"""Lines in and lines out, the same at a terminal, through a pipe and with a screen reader."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import TYPE_CHECKING, TextIO

import click

from minewise.presentation.folding import folded
from minewise.presentation.spoken import for_the_ear
from minewise.presentation.terminal import takes_escape_codes

if TYPE_CHECKING:
    from minewise.session.session import Session
    from minewise.store.store import Store

LONGEST_LINE = 10_000
_CUT = "\ufffd"
"""Ends a line that was too long. No move has this character, so such a line is plain bad input."""

WIDTH = 79
LEAVE = ("q", "quit", "exit")
HELP = ("?", "help")

_quiet = ContextVar("quiet", default=False)
_transcript = ContextVar[list[str] | None]("transcript", default=None)


class _BoundedInput(io.TextIOWrapper):
    """Standard input that drops the rest of an overlong line, so that no line can fill the memory."""

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        line = rest = super().readline(LONGEST_LINE + 2)
        while rest and not rest.endswith("\n"):
            rest = super().readline(1 << 20)
        return line


def prepare_input() -> None:
    """Make standard input take any bytes, and let lines be edited and recalled at a terminal."""
    if type(sys.stdin) is io.TextIOWrapper:
        encoding = sys.stdin.encoding
        sys.stdin = _BoundedInput(sys.stdin.detach(), encoding=encoding, errors="replace")
    if at_terminal():
        with suppress(ImportError):  # Windows has no readline; its console edits lines itself.
            import readline  # noqa: F401


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def at_terminal() -> bool:
    return is_terminal(sys.stdin) and is_terminal(sys.stdout)


def use_colour(stream: TextIO | None = None) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    stream = stream or sys.stdout
    # Asked first, since on Windows the asking is what switches a console's colours on.
    is_able = is_terminal(stream) and takes_escape_codes(stream)
    return bool(os.environ.get("FORCE_COLOR")) or is_able


@contextmanager
def speaking(quiet: bool) -> Iterator[None]:
    """With `quiet`, all that is said in the block is for a screen reader."""
    token = _quiet.set(quiet)
    try:
        yield
    finally:
        _quiet.reset(token)


def is_quiet() -> bool:
    return _quiet.get()


@contextmanager
def transcript() -> Iterator[list[str]]:
    """All that is said in the block."""
    token = _transcript.set(said := list[str]())
    try:
        yield said
    finally:
        _transcript.reset(token)


def say(text: str = "") -> None:
    if (said := _transcript.get()) is not None:
        said.append(text)
    click.echo(for_the_ear(text) if is_quiet() else text, color=use_colour())


def tell(paragraph: str) -> None:
    """Say something long: folded to the width of a terminal, or for a screen reader, unbroken."""
    say(paragraph if is_quiet() else "\n".join(folded(paragraph, WIDTH)))


def warn(text: str) -> None:
    click.echo(text, err=True)


def ask(prompt: str, *, unseen: bool = False) -> str:
    """The next line, without the space around it. Raises `EOFError` at the end of input."""
    echoed = at_terminal()
    try:
        if unseen and is_terminal(sys.stdin):
            from getpass import getpass

            line = getpass(prompt)
        else:
            line = input(prompt)
    except UnicodeDecodeError:
        line = _CUT
    except EOFError:
        say()
        raise
    if not echoed:
        say()  # The line break that a terminal would have echoed.
    if len(line) > LONGEST_LINE:
        return line[:LONGEST_LINE] + _CUT
    return line.lstrip("\ufeff").strip()


def pass_on_notices(source: Session | Store) -> None:
    for notice in source.take_notices():
        warn(notice)


def leave(session: Session, *, says_so: bool) -> None:
    """Stop the clock, and tell how to carry on with a game that is under way."""
    session.pause()
    pass_on_notices(session)
    if says_so and session.is_under_way and session.is_saved:
        say(f"The game is saved. Carry on with: minewise resume {session.record.id}")


def ask_for_move(session: Session, prompt: str) -> str:
    """The next line, in lower case. At a terminal, the prompt says so for as long as the game is unsaved."""
    warning = "Not saved. " if session.store.is_failing and session.record.interface.at_terminal else ""
    return ask(warning + prompt).lower()

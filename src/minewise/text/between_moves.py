"""What every typed game of Minesweeper does between its moves."""

from __future__ import annotations

from collections.abc import Callable

from minewise.rules.grid import Cell
from minewise.session.session import Session
from minewise.text.console import ask, warn


def pass_on_notices(session: Session) -> None:
    for notice in session.take_notices():
        warn(notice)


def ask_for_move(session: Session, prompt: str) -> str:
    """The next line, in lower case. At a terminal, the prompt says so for as long as the game is unsaved."""
    warning = "Not saved. " if session.archive.is_failing and session.record.seat.at_terminal else ""
    return ask(warning + prompt).lower()


def next_hint(session: Session, name: Callable[[Cell], str]) -> tuple[str, frozenset[Cell]]:
    """The next step of the hint, and the cells to highlight."""
    stage = session.ask_for_hint(name)()
    return stage.text + (" Type hint again for more." if stage.has_more else ""), stage.highlights

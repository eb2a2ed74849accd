"""The lines that pass between the referee and an agent."""

import json

from minewise.errors import AgentError
from minewise.rules.excerpt import Excerpt
from minewise.rules.grid import Cell, Grid
from minewise.rules.position import Position
from minewise.words import quoted

LONGEST_ANSWER = 2_000_000
"""Bytes. Every cell of the largest board takes less than half."""


def write_question(position: Position) -> bytes:
    return json.dumps({"cells": position.lines(), "mines": position.mines}).encode() + b"\n"


def read_question(line: bytes) -> Position:
    asked = json.loads(line)
    return Excerpt(tuple(asked["cells"]), asked["mines"]).position


def write_failure(what: str, traceback: str = "") -> bytes:
    """In place of an answer, from the host of a Python agent."""
    return json.dumps({"failure": what[:1000], "traceback": traceback[-100_000:]}).encode() + b"\n"


def read_answer(line: bytes, grid: Grid) -> list[Cell]:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        value = None
    match value:
        case {"failure": str(what), "traceback": str(traceback)}:
            error = AgentError(f"the agent {what}")
            error.traceback = traceback
            raise error
    cells = [value] if _is_pair(value) else value
    if not isinstance(cells, list) or not cells or not all(map(_is_pair, cells)):
        said = quoted(line[:200].decode(errors="replace").strip())
        raise AgentError(f"the agent answered {said}, which is not [row, col] or a list of those")
    if outside := next((cell for cell in cells if tuple(cell) not in grid), None):
        raise AgentError(f"the agent named {quoted(str(outside))[1:-1]}, which is off the board")
    return [(row, col) for row, col in cells]


def _is_pair(value: object) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(type(part) is int for part in value)

"""Runs a Python function as an agent: `python -m minewise.agents.host MODULE:FUNCTION`."""

import json
import operator
import os
import reprlib
import sys
import traceback
from collections.abc import Callable, Iterable
from importlib import import_module
from itertools import islice
from typing import Any, BinaryIO

from minewise.agents.protocol import read_question, write_failure
from minewise.rules.position import Position

_MOST_CELLS = 100_000


class _UnusableError(Exception):
    """What the agent did, when that takes no traceback."""


def main(name: str) -> None:
    questions, answers = _take_streams()
    sys.path.insert(0, os.getcwd())  # noqa: PTH109
    agent = None
    for line in questions:
        try:
            agent = agent or _load(name)
            answer = _as_line(agent(read_question(line)))
        except _UnusableError as error:
            answer = write_failure(str(error))
        except Exception as error:
            answer = write_failure(f"raised {type(error).__name__}: {str(error)[:100]}", _traceback(error))
        answers.write(answer)
        answers.flush()


def _take_streams() -> tuple[BinaryIO, BinaryIO]:
    """What the agent prints goes to standard error, and it has nothing to read."""
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return streams


def _load(name: str) -> Callable[[Position], Any]:
    module, _, path = name.partition(":")
    try:
        found = import_module(module)
    except ModuleNotFoundError as error:
        # If it is there, but something that it imports is not, the traceback tells more.
        if not f"{module}.".startswith(f"{error.name}."):
            raise
        raise _UnusableError(f"cannot be loaded: there is no module {module} here or installed") from None
    try:
        agent = operator.attrgetter(path)(found)
    except AttributeError:
        agent = None
    if not callable(agent):
        raise _UnusableError(f"cannot be loaded: {module} has no function {path}")
    return agent  # type: ignore[no-any-return]


def _as_line(answer: Any) -> bytes:
    """Tuples, sets, generators and NumPy's arrays and integers all serve."""
    is_iterable = isinstance(answer, Iterable) and not isinstance(answer, str | bytes | dict)
    items = list(islice(answer, _MOST_CELLS)) if is_iterable else []
    try:
        cells = items if items and isinstance(items[0], Iterable) else [items]
        return json.dumps([[operator.index(row), operator.index(col)] for row, col in cells]).encode() + b"\n"
    except (TypeError, ValueError):
        raise _UnusableError(
            f"returned {reprlib.repr(answer)}, which is not a cell or a list of cells"
        ) from None


def _traceback(error: Exception) -> str:
    """From the agent's own first frame on."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__name__", "").startswith(("importlib", __name__)):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))


if __name__ == "__main__":
    main(sys.argv[1])

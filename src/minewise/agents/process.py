"""An agent's process: asking it, timing it, and ending it with all that it started."""

import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from threading import Event, Thread
from typing import NamedTuple, Self

from minewise.agents.protocol import LONGEST_ANSWER, read_answer, write_question
from minewise.errors import AgentError
from minewise.rules.grid import Cell
from minewise.rules.position import Position
from minewise.words import quoted

_WATCH_SECONDS = 0.05
_SECONDS_TO_LEAVE = 1.0
"""After its input has ended."""


class Program(NamedTuple):
    command: tuple[str, ...] | str
    """Windows takes a whole line, and leaves it to the program to split."""
    patience: float
    """Seconds for one answer."""

    @classmethod
    def for_function(cls, name: str, patience: float) -> Self:
        module, _, function = name.partition(":")
        if module.endswith(".py") or not all(
            part.isidentifier() for part in f"{module}.{function}".split(".")
        ):
            raise AgentError(f"an agent is named like solver:choose for solver.py, not like {quoted(name)}")
        # -P, so that no file in the current folder can stand in for a module that the host itself needs.
        return cls((sys.executable, "-P", "-m", "minewise.agents.host", name), patience)

    @classmethod
    def for_command(cls, line: str, patience: float) -> Self:
        if not line.strip():
            raise AgentError("the agent's command is empty")
        try:
            return cls(line if sys.platform == "win32" else tuple(shlex.split(line)), patience)
        except ValueError as error:
            raise AgentError(f"the agent's command cannot be read: {str(error).lower()}") from None


class AgentProcess:
    """It starts at the first question. Once it has failed, it fails in the same way at every later one."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._process: subprocess.Popen[bytes] | None = None
        self._failure: AgentError | None = None
        self._due = float("inf")
        self._is_late = False
        self._is_closed = Event()

    def __call__(self, position: Position) -> list[Cell]:
        if self._failure:
            raise self._failure
        try:
            return read_answer(self._exchange(write_question(position)), position.grid)
        except AgentError as error:
            self._failure = error
            raise

    def _exchange(self, question: bytes) -> bytes:
        process = self._process or self._start()
        assert process.stdin and process.stdout
        self._due = time.monotonic() + self._program.patience
        with suppress(OSError):  # It has gone. If it answered first, that still counts.
            process.stdin.write(question)
            process.stdin.flush()
        line = process.stdout.readline(LONGEST_ANSWER)
        self._due = float("inf")
        if self._is_late:
            raise AgentError(
                f"the agent gave no answer within {self._program.patience:g} s (is its line flushed?)"
            )
        if not line:
            raise AgentError(f"the agent {_ending(process)} before it answered")
        return line

    def _start(self) -> subprocess.Popen[bytes]:
        command, pipe = self._program.command, subprocess.PIPE
        if sys.platform == "win32":
            from minewise.agents.windows import end_children_with_this_process

            end_children_with_this_process()
        try:
            # In a session of its own, it is spared Ctrl-C, and can be ended together with its children.
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True)
        except OSError as error:
            name = quoted(command if isinstance(command, str) else command[0], 100)
            raise AgentError(f"the agent {name} cannot be started: {error.strerror}") from None
        Thread(target=self._watch, args=[self._process], daemon=True).start()
        return self._process

    def _watch(self, process: subprocess.Popen[bytes]) -> None:
        """Ending the agent is what ends a write or a read that waits for it."""
        while not self._is_closed.wait(_WATCH_SECONDS):
            self._is_late = time.monotonic() > self._due
            if self._is_late or process.poll() is not None:
                _kill(process)
                return

    def close(self) -> None:
        if (process := self._process) is None:
            return
        self._process = None
        self._is_closed.set()
        try:
            if process.stdin and self._due == float("inf"):  # Else it is still thinking, and will not notice.
                with suppress(OSError, subprocess.TimeoutExpired):
                    process.stdin.close()
                    process.wait(_SECONDS_TO_LEAVE)
        finally:
            _kill(process)
            process.wait()
            for stream in filter(None, (process.stdin, process.stdout)):
                with suppress(OSError, RuntimeError):  # A signal may have come while it was in use.
                    stream.close()


def _ending(process: subprocess.Popen[bytes]) -> str:
    try:
        status = process.wait(_SECONDS_TO_LEAVE)
    except subprocess.TimeoutExpired:
        return "closed its output"
    return f"exited with status {status}" if status >= 0 else f"was killed by signal {-status}"


def _kill(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)

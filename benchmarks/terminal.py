"""Timing a program through a pseudo-terminal, as a player would see it."""

import os
import re
import select
import time
from collections.abc import Sequence
from pathlib import Path

import pexpect

_PATIENCE = 20

Window = tuple[int, int]
SMALL, LARGE = (80, 24), (240, 60)


class Terminal:
    """A program in a terminal of some columns and lines. It is killed at the end of the `with` block."""

    def __init__(self, command: Sequence[str], home: str | None = None, window: Window = SMALL) -> None:
        env = os.environ | {"TERM": "xterm-256color", "LANG": "C.UTF-8"}
        env.pop("NO_COLOR", None)
        env["MINEWISE_HOME"] = home or env["MINEWISE_HOME"]
        self._started = time.perf_counter()
        self._child = pexpect.spawn(command[0], list(command[1:]), env=env, dimensions=window[::-1])

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        self._child.kill(9)
        self._child.wait()
        self._child.ptyproc.fileobj.close()

    def _read(self, patience: float) -> bytes:
        ready, _, _ = select.select([self._child.child_fd], [], [], patience)
        return os.read(self._child.child_fd, 1 << 16) if ready else b""

    def time_until(self, text: bytes) -> float:
        """Seconds from the program's start until it prints the text."""
        seen, deadline = b"", time.perf_counter() + _PATIENCE
        while text not in seen:
            if time.perf_counter() > deadline:
                raise TimeoutError(f"{text!r} never came")
            seen += self._read(_PATIENCE)
        return time.perf_counter() - self._started

    def time_to_answer(self, keys: bytes, text: bytes) -> float:
        """Seconds from the keys until the program prints the text."""
        self.settle(0.01)
        self._started = time.perf_counter()
        self._child.delaybeforesend = None
        self._child.send(keys)
        return self.time_until(text)

    def settle(self, quiet: float = 0.03) -> float:
        """Read until the program is quiet, and return when its last output came."""
        last = time.perf_counter()
        while self._read(quiet):
            last = time.perf_counter()
        return last

    def answer_time(self, keys: bytes, quiet: float = 0.008) -> float:
        """Seconds from the keys to the end of the last frame before the program is that long `quiet`."""
        self.settle(0.01)
        sent = time.perf_counter()
        os.write(self._child.child_fd, keys)
        self._read(_PATIENCE)
        return self.settle(quiet) - sent

    def cpu_seconds(self) -> float:
        tasks = Path(f"/proc/{self._child.pid}/task").iterdir()
        return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9

    def peak_megabytes(self) -> float:
        return (
            int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self._child.pid}/status").read_text())[1]) / 1000
        )


def time_to_show(
    command: Sequence[str], text: bytes, home: str | None = None, window: Window = SMALL
) -> float:
    with Terminal(command, home, window) as terminal:
        return terminal.time_until(text)

"""What `text` says and asks before the game."""

from collections.abc import Callable

from minewise.errors import BoardError, MinewiseError
from minewise.presentation.answers import size_typed
from minewise.presentation.wording import RULES
from minewise.rules.size import DEFAULT_SIZE, LEVELS, Size
from minewise.store.records import FrontEnd
from minewise.text.console import HELP, LEAVE, ask, say, tell
from minewise.words import quoted


def introduce() -> None:
    tell(f"Minesweeper. {RULES}")
    say()


def ask_size(check: Callable[[Size], None]) -> Size:
    """Ask for the board. `check` raises if the size does not suit the other options."""
    answer = _answer(
        "Which board? Type beginner, intermediate, expert, or rows, columns and mines.",
        f"Board (Enter for beginner, {DEFAULT_SIZE}): ",
    )
    try:
        size = _size_named(answer)
        check(size)
    except MinewiseError as error:
        tell(f"Using the default board, {DEFAULT_SIZE}: {error}.")
        return DEFAULT_SIZE
    return size


def _size_named(answer: str) -> Size:
    if "default".startswith(answer):
        return DEFAULT_SIZE
    for name, size in LEVELS.items():
        if name.startswith(answer):
            return size
    if not any(char.isdigit() for char in answer):
        raise BoardError(f"{quoted(answer)} is neither a level nor three numbers")
    return size_typed(answer)


def ask_controls() -> FrontEnd:
    answer = _answer(
        "Which controls? With letters you name cells, like c4. With wasd you move a cursor.",
        "Controls (Enter for letters): ",
    )
    for controls in (FrontEnd.LETTERS, FrontEnd.WASD):
        if controls.startswith(answer):
            return controls
    say(f"Using letters: {quoted(answer)} is neither letters nor wasd.")
    return FrontEnd.LETTERS


def _answer(question: str, prompt: str) -> str:
    """Raises `EOFError` if the player leaves."""
    while True:
        tell(question)
        answer = ask(prompt).lower()
        if answer in LEAVE:
            raise EOFError
        if answer not in HELP:
            return answer

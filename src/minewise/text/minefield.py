"""The minefield walk, and the four functions that it is made of."""

from collections.abc import Collection, Container, MutableSet
from random import Random

from minewise.errors import MoveError
from minewise.presentation.answers import values_in, whole_number
from minewise.rules.game import Status
from minewise.rules.walk import DEFAULT_SIDE, Field, Spot, Walk, check_side, check_spot
from minewise.text.console import LEAVE, ask, say, tell
from minewise.words import counted, quoted


def place_mines(*, size: int = DEFAULT_SIDE) -> str:
    """Ask for each row's mine column (0 for none), unseen on a terminal, and return them: "3 1 5 2 4"."""
    size = check_side(size)
    columns: list[int] = []
    while len(columns) < size:
        line = _ask(f"Mine column for row {len(columns) + 1} (1 to {size}, 0 for none): ", unseen=True)
        column = whole_number(line)
        # The answer is not repeated, since the walker may be watching.
        if column is None:
            say("That is not a whole number.")
        elif not 0 <= column <= size:
            say(f"That is outside the field: the columns go from 1 to {size}.")
        else:
            columns.append(column)
    return str(Field(tuple(columns)))


def place_random_mines(*, size: int = DEFAULT_SIDE, rng: Random | None = None) -> str:
    """A field with one mine in each row."""
    return str(Field.random(size, Random() if rng is None else rng))


def print_minefield(field: str, *, visited: Collection[Spot] = ()) -> None:
    """Draw the field: `*` is a mine, `o` a step and `X` a step on a mine."""
    mines = Field.parse(field)
    if isinstance(visited, str | bytes) or not isinstance(visited, Container):
        raise MoveError(f"visited is a collection of (row, column) pairs, not a {type(visited).__name__}")
    places, width = range(1, mines.side + 1), len(str(mines.side))
    say(" ".join(f"{label:>{width}}" for label in ["", *places]))
    for row in places:
        marks = [(".*", "oX")[(row, col) in visited][mines.is_mine((row, col))] for col in places]
        say(" ".join(f"{label:>{width}}" for label in [row, *marks]))


def step_on(field: str, *, visited: set[Spot] | None = None) -> bool:
    """Ask for a position until it is a valid one, and return whether it is a mine.

    Positions are (row, column) from 1. One that is in `visited` is refused, and the new one is added.
    """
    mines = Field.parse(field)
    visited = set() if visited is None else visited
    if not isinstance(visited, MutableSet):
        raise MoveError(f"visited is a set of (row, column) pairs or None, not a {type(visited).__name__}")
    while True:
        try:
            spot = _read_spot(_ask("Step on (row column): "), mines.side, visited)
        except MoveError as error:
            tell(str(error))
        else:
            visited.add(spot)
            return mines.is_mine(spot)


def _ask(prompt: str, *, unseen: bool = False) -> str:
    line = ask(prompt, unseen=unseen)
    if line.lower() in LEAVE:
        raise EOFError
    return line


def _read_spot(line: str, side: int, visited: Collection[Spot]) -> Spot:
    values = values_in(line)
    if len(values) != 2:
        raise MoveError(f"Type two whole numbers from 1 to {side}: a row, then a column. Or q to leave.")
    row, col = map(whole_number, values)
    if row is None or col is None:
        raise MoveError(f"{quoted(values[row is not None])} is not a whole number.")
    return check_spot((row, col), side, visited)


def play_minefield(field: str, walk: Walk) -> None:
    """Raises `EOFError` if the player leaves."""
    mines = Field.parse(field)
    side, many = mines.side, "one" if all(mines.columns) else "at most one"
    tell(
        f"A {side}x{side} field hides {many} mine in each row. Take {counted(walk.steps, 'step')}, "
        f"each as a row and a column from 1 to {side}. You have {_lives(walk)}. Type q to leave."
    )
    visited: set[Spot] = set()
    while walk.status is Status.PLAYING:
        on_mine = step_on(field, visited=visited)
        walk.step(on_mine=on_mine)
        left = "No life" if walk.lives < 0 else f"{counted(walk.steps, 'step')} and {_lives(walk)}"
        say(f"{'A mine!' if on_mine else 'Safe.'} {left} left.")
    say("You won!" if walk.status is Status.WON else "You lose!")
    print_minefield(field, visited=visited)
    say("* is a mine, o is a step, and X is a step on a mine.")


def _lives(walk: Walk) -> str:
    return counted(walk.lives, "spare life", "spare lives")

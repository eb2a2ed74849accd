"""The words that ask about the board. They cost no move, and tell only what a sighted player sees."""

from collections.abc import Callable, Sequence

from minewise.errors import MoveError
from minewise.presentation import spoken
from minewise.presentation.answers import whole_number
from minewise.presentation.labels import cell_name, column_name
from minewise.rules.edge import cells_left, unfinished, unfinished_numbers
from minewise.rules.game import Game, LivePosition
from minewise.rules.grid import Cell, distance
from minewise.session.clock import Clock
from minewise.text.controls import Controls, NotAMoveError, Said, column_named, read_lettered
from minewise.words import counted, quoted

_WORDS = ("look", "next", "previous", "row", "column", "status")
_BESIDE = distance((0, 0), (1, 1))
_SHORT = {"n": "next", "p": "previous", "prev": "previous", "col": "column"}


class Guide:
    """It keeps the player's place, so that they need not."""

    def __init__(self, game: Game, clock: Clock, controls: Controls) -> None:
        self._game = game
        self._clock = clock
        self._controls = controls
        self._named: Cell | None = controls.cursor or (game.moves[-1].cell if game.moves else None)
        self._on_edge: Cell | None = None
        """Where `next` and `previous` go on from. With none, they begin at the first unfinished number."""

    def answer(self, line: str) -> str | None:
        """None if the line is not one of these words. Raises `MoveError` if it is, but makes no sense."""
        word, *more = line.split()
        word, rest = _SHORT.get(word, word), " ".join(more)
        about: dict[str, Callable[[str], str]] = {
            "look": self._look,
            "row": self._row,
            "column": self._column,
        }
        if word in about:
            return about[word](rest)
        if rest or word not in _WORDS:  # With more after it, n or p is a cell's column.
            return None
        return self.status() if word == "status" else self._go_along(1 if word == "next" else -1)

    def follow(self, said: Said) -> None:
        """Take note of a move. One on a number's own neighbours keeps the place at that number."""
        self._named = said.cell
        opened = [self._game.grid.cell(index) for index in said.outcome.opened] if said.outcome else []
        if len(opened) > 1 and not (self._on_edge and spoken.few_numbers(LivePosition(self._game), opened)):
            self._on_edge = None  # After an opening, start from the first number, which its answer names.
        elif not self._on_edge or distance(self._on_edge, said.cell) > _BESIDE or said.outcome is None:
            self._on_edge = said.cell

    def status(self) -> str:
        game, position = self._game, self._game.position
        parts = [
            spoken.mines_left(game.mines_left),
            f"{counted(cells_left(position), 'cell')} left to open",
            counted(unfinished(position).bit_count(), "unfinished number"),
            spoken.time_in_words(self._clock.seconds),
        ]
        return f"{', '.join(parts)}.{self._where_the_cursor_is()}"

    def _look(self, words: str) -> str:
        position = self._game.position
        if words:
            try:
                self._named = read_lettered(words.removeprefix("at "), self._game.grid).cell
            except NotAMoveError as error:
                raise MoveError(f"{error}. Type look and one cell, like look c4.") from None
            if position.grid.holds(unfinished(position), self._named):
                self._on_edge = self._named
        if self._named is None:
            raise MoveError("Name a cell first, like look c4.")
        # The keys act under the cursor, which must not be taken to have come along.
        elsewhere = self._where_the_cursor_is() if self._controls.cursor != self._named else ""
        return spoken.look(position, self._named) + elsewhere

    def _where_the_cursor_is(self) -> str:
        return f" The cursor is on {cell_name(cell)}." if (cell := self._controls.cursor) else ""

    def _go_along(self, direction: int) -> str:
        position, here = self._game.position, self._on_edge
        numbers = unfinished_numbers(position)
        if not numbers:
            return self._nowhere_to_go()
        if here is None:
            place = min(direction, 0) % len(numbers)
        elif here in numbers:
            place = (numbers.index(here) + direction) % len(numbers)
        else:
            place = min(range(len(numbers)), key=lambda place: distance(numbers[place], here))
        self._named = self._on_edge = numbers[place]
        if self._controls.cursor:
            self._controls.cursor = self._named
        ends = {0: "First", len(numbers) - 1: "Last"} if len(numbers) > 1 else {}
        end = f" {ends[place]} of {len(numbers)}." if place in ends else ""
        return spoken.look(position, self._named) + end

    def _nowhere_to_go(self) -> str:
        """Covered cells can be walled in by flags, where no number would ever lead to them."""
        if self._game.first is None:
            return "No numbers yet. Reveal any cell to begin."
        return f"No unfinished numbers. {spoken.what_is_left(self._game.position)}"

    def _row(self, word: str) -> str:
        rows = self._game.grid.rows
        row = whole_number(word) if word else self._named and self._named[0] + 1
        if not row or not 1 <= row <= rows:
            raise MoveError(f"Type row and a number from 1 to {rows}.")
        return spoken.row_in_words(self._game.position, row - 1)

    def _column(self, word: str) -> str:
        grid = self._game.grid
        col = self._named[1] if self._named and not word else column_named(word, grid)
        if col < 0:
            raise MoveError(f"Type column and a letter from A to {column_name(grid.cols - 1)}.")
        return spoken.column_in_words(self._game.position, col)


def not_a_command(line: str, error: NotAMoveError, other_words: Sequence[str]) -> str:
    """The answer to a line that is neither a move, nor one of the guide's words, nor one of the others."""
    from difflib import get_close_matches

    word = line.split()[0].rstrip("0123456789")[:20]
    likely = get_close_matches(word, [*_WORDS, *other_words], 1) if len(word) > 1 else []
    if likely == [line.split()[0]]:
        return f"{quoted(line)} is not a command. Type {word} alone."
    advice = f"Did you mean {likely[0]}?" if likely else "Type help for help."
    if str(error).startswith(quoted(line)):
        return f"{error}, and not a command. {advice}"
    return f"The line was ignored: it is not a command, and {error}. {advice}"

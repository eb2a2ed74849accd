"""The options that several commands share."""

import os
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

import click

from minewise.dealing.deals import DEALS, PROMISES, Deal, check_deal
from minewise.dealing.grades import Grade
from minewise.dealing.guesses import MEANINGS, Guesses
from minewise.errors import BoardError, FormatError
from minewise.files import STANDARD_INPUT, Limit, reading
from minewise.formats.board import Board
from minewise.formats.code import looks_like_code, read_code
from minewise.formats.text import TextLine
from minewise.presentation.answers import size_from, whole_number
from minewise.rules.size import DEFAULT_SIZE, LEVELS, Size
from minewise.session.setup import Setup
from minewise.text.console import warn
from minewise.words import printable, quoted

Command = Callable[..., Any]


class BoardOptions(NamedTuple):
    """What the command line said about the board. None is for what it left open."""

    size: Size | None
    deal: Deal | None
    seed: int | None
    guesses: Guesses | None
    given: Setup | None
    """The board of `--board` or `--daily`."""
    default_deal: Deal

    @property
    def is_blank(self) -> bool:
        return self[:5] == (None,) * 5

    def check(self, size: Size) -> None:
        """A deal that was asked for must suit the size. The default one, or a grade, may step down."""
        if self.deal and not self.deal.grade:
            check_deal(size, self.deal)

    def setup(self, size: Size = DEFAULT_SIZE) -> Setup:
        """The board to play, with `size` if that was left open."""
        if self.given:
            return self.given
        self.check(self.size or size)
        guesses = self.guesses or Guesses.LUCK
        return Setup(
            self.size or size, self.deal or guesses.usual_deal(self.default_deal), self.seed, guesses=guesses
        )


def board_options(
    default_deal: Deal, *, daily: bool = True, guesses: bool = True
) -> Callable[[Command], Command]:
    """Add the board options to a command, which gets them as `board`."""
    levels = "; ".join(f"{name} is {size}" for name, size in LEVELS.items())
    deals = "; ".join(f"{deal}: {PROMISES[deal]}" for deal in DEALS)
    grades = "; ".join(f"{grade}: {PROMISES[Deal.graded(grade)]}" for grade in Grade)
    parameters = [
        click.argument("numbers", nargs=-1, metavar="[ROWS COLS MINES]"),
        click.option("--level", type=one_of(*LEVELS), metavar="LEVEL", help=f"{levels}. Default: beginner."),
        click.option(
            "--deal", type=one_of(*DEALS), metavar="DEAL", help=f"{deals}. Default: {default_deal}."
        ),
        click.option("--logic", type=one_of(*Grade), metavar="GRADE", help=f"A no-guess board. {grades}."),
        click.option(
            "--seed", type=int, metavar="N", help="The same seed and first cell give the same board."
        ),
        click.option(
            "--board", "source", metavar="X", help="A fixed layout: a share code, a board's file or a replay."
        ),
        click.option(
            "--symbols", metavar="LIST", help="What the symbols of --board mean, as in mine=M,safe=x."
        ),
    ]
    if guesses:
        rules = "; ".join(f"{rule}: {words}" for rule, words in MEANINGS.items())
        parameters.append(
            click.option("--guesses", type=one_of(*Guesses), metavar="RULE", help=f"{rules}. Default: luck.")
        )
    if daily:
        parameters.append(
            click.option("--daily", is_flag=True, help="Today's (UTC) no-guess board of the level.")
        )

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(
            numbers: tuple[str, ...],
            level: str | None,
            deal: str | None,
            logic: str | None,
            seed: int | None,
            source: str | None,
            symbols: str | None,
            daily: bool = False,
            guesses: str | None = None,
            **others: object,
        ) -> object:
            given = {"ROWS COLS MINES": numbers or None, "--level": level, "--deal": deal, "--seed": seed}
            given[f"--guesses {guesses}"] = None if guesses == Guesses.LUCK else guesses
            size = size_from(numbers) if numbers else LEVELS.get(level or "")
            grade, fixed = Grade(logic) if logic else None, None
            if grade:
                refuse("--logic", {f"--deal {deal}": None if deal == Deal.NO_GUESS else deal})
            if source is not None:
                refuse("--board", given | {"--daily": daily or None, "--logic": logic})
                fixed = Setup.fixed(_load_board(source, symbols))
            elif symbols is not None:
                raise BoardError("--symbols says how to read the file of --board, so it needs one")
            elif daily:
                refuse(
                    "--daily", given | {"--level": None, "--deal": None if deal == Deal.NO_GUESS else deal}
                )
                fixed = Setup.todays(size or DEFAULT_SIZE, grade)
            elif numbers:
                refuse("ROWS COLS MINES", {"--level": level})
            chosen = Deal.graded(grade) if grade else Deal(deal) if deal else None
            rule = Guesses(guesses) if guesses else None
            return command(board=BoardOptions(size, chosen, seed, rule, fixed, default_deal), **others)

        decorated: Command = run
        for parameter in reversed(parameters):
            decorated = parameter(decorated)
        return decorated

    return decorate


def _load_board(source: str, symbols: str | None = None) -> Board:
    """The board of a share code or the like, or of the file with that name. It says how it read a grid."""
    is_file = source in ("", STANDARD_INPUT) or os.path.exists(source)  # noqa: PTH110 - It never raises.
    if looks_like_code(source) and not is_file:
        return read_code(source)
    # Only here, since they bring in every format.
    from minewise.formats.detect import find_board
    from minewise.formats.named import read_named
    from minewise.formats.notation.symbols import IN_A_LAYOUT, read_legend

    legend = {} if symbols is None else read_legend(symbols, IN_A_LAYOUT)
    if is_file:
        with reading(source, Limit.REPLAY) as data:
            board, words = find_board(data, source, legend)
        if words:
            warn(printable(words))
        return board
    if named := read_named([TextLine(1, source)]):
        return named
    raise FormatError(
        f"{quoted(source, 100)} is neither a file nor a share code, which starts like 9x9:4,4,m"
    )


def refuse(option: str, others: dict[str, Any]) -> None:
    """Raise if any of the others, which `option` would contradict, has a value."""
    for name, value in others.items():
        if value is not None:
            raise BoardError(f"{option} cannot be combined with {name}")


def one_of(*names: str) -> click.Choice[str]:
    return click.Choice([str(name) for name in names], case_sensitive=False)


class Whole(click.types.IntParamType):
    """A whole number in a range, with a plainer message than `click.IntRange` gives."""

    name = "whole number"

    def __init__(self, least: int, most: int = 10**9 - 1) -> None:
        self._range = range(least, most + 1)

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> int:
        number = whole_number(str(value))
        if number is None or number not in self._range:
            name = param.opts[0] if isinstance(param, click.Option) else "ID"
            span = f"from {self._range[0]} to {self._range[-1]:,}"
            raise click.UsageError(f"{name} takes a whole number {span}, not {quoted(str(value))}")
        return number


no_save_option = click.option(
    "--no-save", is_flag=True, help="Keep this game out of the saved games and statistics."
)
quiet_option = click.option("--quiet", is_flag=True, help="For a screen reader: words instead of grids.")
typed_option = click.option("--typed", is_flag=True, help="Line by line, instead of full screen.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object per line.")
game_id_argument = click.argument("game_id", metavar="[ID]", type=Whole(1), required=False)
output_option = click.option(
    "--output", type=click.Path(), default="-", metavar="FILE", help="Default: standard output."
)
force_option = click.option("--force", is_flag=True, help="Overwrite FILE even if minewise did not write it.")

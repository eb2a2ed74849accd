"""Very large games: typing them, and the verdicts on them."""

from collections.abc import Iterator
from functools import partial

from benchmarks.measure import MINEWISE, amount, command_time, in_turns, timed, versus
from benchmarks.positions import forget_counts
from minewise.coach.reviewing.verdicts import review
from minewise.dealing.deals import Deal, deal_layout, randomness
from minewise.formats.code import write_code
from minewise.presentation.labels import cell_name
from minewise.rules.game import Game
from minewise.rules.grid import indices
from minewise.rules.moves import Action, Move
from minewise.rules.replay import Replay
from minewise.rules.size import Size
from minewise.solver.logic import deduce

HUGE = Size(amount(255, 30), amount(255, 30), amount(13_000, 160))
TENTH = Size(amount(80, 9), amount(81, 10), amount(1300, 15))


def rows() -> Iterator[list[str]]:
    huge, tenth = worked_through(HUGE), worked_through(TENTH)
    ours, theirs = in_turns(3, partial(_review_time, huge), partial(_review_time, tenth))
    work = f"review of {HUGE.title}, {len(huge.moves):,} moves"
    yield versus(work, ours, f"{TENTH.title}, {len(tenth.moves):,} moves", theirs, "5 s, about 10×")

    ours, theirs = in_turns(1, partial(_typing_time, huge), partial(_typing_time, tenth))
    yield versus("the same game through `text --quiet`, saved", ours, TENTH.title, theirs, "about 10×")


def worked_through(size: Size) -> Game:
    """A no-guess board, won by working on from the last move: by single numbers where it can."""
    grid = size.grid
    layout = deal_layout(size, Deal.NO_GUESS, grid.centre, randomness(1))
    game, covered, mines = Game.on(layout), set(indices(grid.all)), set()
    to_look_at: list[int] = []

    def around(index: int) -> list[int]:
        return [index + offset for offset in grid.offsets if grid.cell(index + offset) in grid]

    def reveal(index: int) -> None:
        opened = game.make(Move(Action.REVEAL, grid.cell(index), len(game.moves) / 2)).opened
        covered.difference_update(opened)
        to_look_at.extend(near for cell in opened for near in (*around(cell), cell) if near not in covered)

    reveal(grid.index(grid.centre))
    while not game.is_over:
        if not to_look_at:
            found, (row, col) = deduce(game.position), game.moves[-1].cell
            mines.update(indices(found.mines))
            safe = grid.cells(found.safe or layout.safe ^ game.opened)
            reveal(grid.index(min(safe, key=lambda cell: abs(cell[0] - row) + abs(cell[1] - col))))
            continue
        number = to_look_at.pop()
        hidden = covered.intersection(around(number))
        if len(hidden & mines) == layout.number_at[number]:
            for index in sorted(hidden - mines):
                reveal(index)
        elif len(hidden) == layout.number_at[number]:
            mines |= hidden
            to_look_at.extend(near for cell in hidden for near in around(cell) if near not in covered)
    return game


def _typing_time(game: Game) -> float:
    command = [
        *MINEWISE,
        "text",
        "--quiet",
        "--controls",
        "letters",
        "--board",
        write_code(game.dealt_layout),
    ]
    return command_time(command, "\n".join(cell_name(move.cell) for move in game.moves).encode())


def _review_time(game: Game) -> float:
    forget_counts()
    return timed(lambda: list(review(Replay.of(game))))

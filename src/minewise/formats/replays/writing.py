"""The mouse events with which a desktop program plays a game as it went, and counts the same figures.

Its rules differ from ours: a flood stops at a flag, a left click never chords, and no cell starts open. So
the moves are first made fit for it. The clicks that did nothing then make up the game's own counts.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import merge
from typing import NamedTuple

from minewise.formats.replays.recording import CELL_SIZE, RecordedGame
from minewise.rules.game import DesktopGame, Game, LivePosition
from minewise.rules.grid import Cell, set_of
from minewise.rules.mouse import Click, ClickKind
from minewise.rules.moves import Action, Effect, Move
from minewise.rules.replay import Replay

_BUTTONS = {ClickKind.LEFT: "l", ClickKind.RIGHT: "r", ClickKind.DOUBLE: "m"}


class Written(NamedTuple):
    ms: int
    code: str
    """As RAWVF spells it."""
    x: int
    y: int


def events_of(played: RecordedGame) -> Iterator[Written]:
    """A press and a release for each click. The clock starts at the first reveal, and never goes back."""
    replay, grid = played.replay, played.replay.layout.grid
    start, ms = next(outcome.move.seconds for outcome in replay.outcomes if outcome.targets), 0
    for kind, cell, seconds in _desktop_clicks(replay):
        ms = max(ms, round(1000 * (seconds - start)))
        if cell:
            x, y = (CELL_SIZE * place + CELL_SIZE // 2 for place in reversed(cell))
        else:  # The one place that EVF has for all that is off the board.
            x, y = CELL_SIZE * grid.cols, CELL_SIZE * grid.rows
        yield from (Written(ms, _BUTTONS[kind] + motion, x, y) for motion in "cr")
    if not replay.end.is_over:  # It lasts until its last event.
        yield Written(max(ms, round(1000 * (played.seconds - start))), "mv", x, y)


def _desktop_clicks(replay: Replay) -> Iterator[Click]:
    moves, clicks = _desktop_moves(replay), replay.clicks
    if clicks is None:
        clicks = list(map(_click_for, replay.end.moves))
    # Before the first reveal, clicks count only while a flag stands. After the last move, none does.
    first = next(place for place, move in enumerate(moves) if move.action is Action.REVEAL)
    last = len(moves) - replay.end.is_over
    mine = replay.layout.grid.cells(replay.layout.mines)[0]
    if last == 0 and len(clicks) > 1 and not replay.end.exploded:
        moves, first, last = [Move(Action.FLAG, mine), *moves], 1, 1
    begun = min(first + 1, last)
    between: Iterator[Move | Click] = merge(
        moves[begun:last], _idle_clicks(clicks, moves), key=lambda each: each.seconds
    )
    game = DesktopGame.on(replay.layout)
    for each in (*moves[:begun], *between, *moves[last:]):
        if isinstance(each, Move):
            game.make(each)
            yield _click_for(each)
        elif _does_nothing(game, each):
            yield each
        else:  # A chord counts only on the board, and a mine is never open.
            yield each._replace(cell=mine if each.kind is ClickKind.DOUBLE else None)


def _desktop_moves(replay: Replay) -> list[Move]:
    """Without the flags that a flood took away, or that were gone again before the first reveal."""
    grid, moves = replay.layout.grid, dict[int, Move]()
    flagged_at: dict[int, int] = {}  # The step of each flag that stands, by its index.
    has_begun = False
    for step, (move, effect, targets, opened) in enumerate(replay.outcomes):
        has_begun = has_begun or bool(targets)
        if effect is Effect.FLAGGED:
            flagged_at[grid.index(move.cell)] = step
        elif effect is Effect.UNFLAGGED:
            placed = flagged_at.pop(grid.index(move.cell))
            if not has_begun:
                del moves[placed]
                continue
        spare = _spare_cells(replay, targets) if effect is Effect.EXPLODED else []
        for index in filter(flagged_at.__contains__, opened):
            placed = flagged_at.pop(index)
            if move.action is not Action.CHORD or grid.cell(index) not in grid.neighbours(move.cell):
                del moves[placed]
            elif spare and replay.layout.number_at[index] == 0:
                # The chord that lost needs this flag, but on a 0 it would leave an opening unsolved.
                del moves[placed]
                moves[placed] = Move(Action.FLAG, spare.pop(), move.seconds)
        if effect.counts:
            moves[step] = move
    return list(moves.values())


def _spare_cells(replay: Replay, targets: Sequence[int]) -> list[Cell]:
    """Those of a losing chord that it could leave covered, and still lose with as much of the 3BV solved."""
    layout, stepped_on = replay.layout, set_of(targets)
    rims = stepped_on & layout.safe & ~layout.blanks & ~layout.lone
    return layout.grid.cells(stepped_on & layout.mines)[1:] + layout.grid.cells(rims)


def _click_for(move: Move) -> Click:
    return Click(ClickKind.of(move.action), move.cell, move.seconds)


def _idle_clicks(clicks: Sequence[Click], moves: Sequence[Move]) -> Iterator[Click]:
    """Those that made none of the moves: as many of each kind as bring the counts nearest to the game's."""
    made = Counter[tuple[Cell | None, float, bool]](
        (move.cell, move.seconds, move.action is Action.FLAG) for move in moves
    )
    owed = Counter(click.kind for click in clicks) - Counter(ClickKind.of(move.action) for move in moves)
    room = len(clicks) - len(moves)
    for click in clicks:
        if made[key := (click.cell, click.seconds, click.kind is ClickKind.RIGHT)]:
            made[key] -= 1
        elif room > 0:
            kind = click.kind if owed[click.kind] else max(owed, key=owed.__getitem__)
            owed[kind], room = owed[kind] - 1, room - 1
            yield click._replace(kind=kind)


def _does_nothing(game: Game, click: Click) -> bool:
    kind, cell, _ = click
    if cell is None or cell not in game.grid:
        return cell is None and kind is not ClickKind.DOUBLE
    seen = LivePosition(game)
    if kind is not ClickKind.DOUBLE:
        # Before the first reveal, a left click on a flag leaves ms-toollib's button stuck.
        return game.is_open(cell) or (kind is ClickKind.LEFT and seen.is_flagged(cell) and bool(game.first))
    flags = [seen.is_flagged(near) for near in game.grid.neighbours(cell) if not game.is_open(near)]
    return all(flags) or sum(flags) != seen.number(cell)

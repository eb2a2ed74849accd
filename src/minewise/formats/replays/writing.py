"""The mouse events that make a desktop program play a game as it went."""

from __future__ import annotations

from collections.abc import Iterator

from minewise.formats.replays.recording import CELL_SIZE
from minewise.rules.desktop import Event, Input
from minewise.rules.grid import Cell
from minewise.rules.moves import Action, Effect
from minewise.rules.replay import Replay

_BUTTONS = {
    Action.REVEAL: (Input.LEFT_DOWN, Input.LEFT_UP),
    Action.FLAG: (Input.RIGHT_DOWN, Input.RIGHT_UP),
    Action.CHORD: (Input.MIDDLE_DOWN, Input.MIDDLE_UP),
}


def events_of(replay: Replay) -> Iterator[Event]:
    """A press and a release for each move. The clock starts at the first reveal, and never goes back."""
    grid, flags, ms = replay.layout.grid, set[int](), 0
    start: float | None = None
    for move, effect, targets, opened in replay.outcomes:
        start = move.seconds if start is None and targets else start
        ms = max(ms, 0 if start is None else round(1000 * (move.seconds - start)))
        if effect in (Effect.FLAGGED, Effect.UNFLAGGED):
            flags ^= {grid.index(move.cell)}
        if effect is Effect.OPENED:  # Our flood takes flags away, where theirs would stop at them.
            for index in sorted(flags.intersection(opened)):
                flags.remove(index)
                yield from _click(ms, Action.FLAG, grid.cell(index))
        if effect.counts:
            yield from _click(ms, move.action, move.cell)


def _click(ms: int, action: Action, cell: Cell) -> Iterator[Event]:
    x, y = (place * CELL_SIZE + CELL_SIZE // 2 for place in reversed(cell))
    return ((ms, kind, x, y) for kind in _BUTTONS[action])

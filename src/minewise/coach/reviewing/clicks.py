"""Where a game's clicks went. Each has one use, so the uses add up to the clicks."""

from collections import Counter
from enum import Enum

from minewise.rules.grid import indices
from minewise.rules.moves import Action, Effect
from minewise.rules.replay import Replay


class Use(Enum):
    """The values are their labels."""

    REVEAL = "useful reveals"
    CHORD = "useful chords"
    FLAG = "flags that a chord used"
    EDGE = "clicks an opening would save"
    IDLE_CHORD = "chords that saved nothing"
    IDLE_FLAG = "flags that no chord used"
    NOTHING = "clicks that did nothing"
    FATAL = "the click that lost"

    @property
    def is_useful(self) -> bool:
        return self in (Use.REVEAL, Use.CHORD, Use.FLAG)


def three_bv_by_step(replay: Replay) -> list[int]:
    """How much of the 3BV each step cleared. An opening counts once all of it is open."""
    layout = replay.layout
    units = [*layout.openings, *([cell] for cell in indices(layout.lone))]
    opened_at = {cell: step for step, outcome in enumerate(replay.outcomes) for cell in outcome.opened}
    cleared = Counter(max(opened_at.get(cell, len(replay)) for cell in unit) for unit in units)
    return [cleared[step] for step in range(len(replay))]


def clicks_by_use(replay: Replay) -> dict[Use, int]:
    """Only the uses that there were. Empty if the clicks were not kept."""
    if replay.clicks is None:
        return {}
    grid, uses, standing = replay.layout.grid, dict[int, Use](), dict[int, int]()
    for step, cleared in enumerate(three_bv_by_step(replay)):
        move, effect, _, _ = replay.outcomes[step]
        index = grid.index(move.cell)
        if move.action is Action.FLAG and effect.counts:
            uses[step], standing[index] = Use.IDLE_FLAG, step
            if effect is Effect.UNFLAGGED:
                del standing[index]
        elif effect is Effect.EXPLODED:
            uses[step] = Use.FATAL
        elif effect is Effect.OPENED and move.action is Action.REVEAL:
            uses[step] = Use.REVEAL if cleared else Use.EDGE
        elif effect is Effect.OPENED:
            uses[step] = Use.CHORD if cleared > 1 else Use.IDLE_CHORD
        if move.action is Action.CHORD and effect.counts:
            uses |= {standing[index + by]: Use.FLAG for by in grid.offsets if index + by in standing}
        for opened in replay.outcomes[step].opened:  # A flood can take a flag away.
            standing.pop(opened, None)

    # Not every move took a click: a share code can open the first cell.
    unspent, counts = Counter((click.cell, click.seconds) for click in replay.clicks), Counter[Use]()
    for step, use in uses.items():
        _, cell, seconds = replay.outcomes[step].move
        if unspent[cell, seconds]:
            unspent[cell, seconds] -= 1
            counts[use] += 1
    counts[Use.NOTHING] = unspent.total()
    return {use: counts[use] for use in Use if counts[use]}

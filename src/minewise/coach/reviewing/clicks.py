"""Where a game's clicks went. Each has one use, so the uses add up to the clicks."""

from collections import Counter, defaultdict
from enum import Enum
from typing import NamedTuple

from minewise.rules.grid import indices
from minewise.rules.moves import Action, Effect
from minewise.rules.replay import Replay


class Use(Enum):
    """The values are their labels."""

    REVEAL = "useful reveals"
    CHORD = "useful chords"
    FLAG = "flags that a chord used"
    EDGE = "clicks an opening saves"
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
    uses, chords = dict[int, Use](), _chords_by_flag(replay)
    for step, cleared in enumerate(three_bv_by_step(replay)):
        move, effect, _, _ = replay.outcomes[step]
        if move.action is Action.FLAG and effect.counts:
            uses[step] = Use.FLAG if chords.get(step) else Use.IDLE_FLAG
        elif effect is Effect.EXPLODED:
            uses[step] = Use.FATAL
        elif effect is Effect.OPENED and move.action is Action.REVEAL:
            uses[step] = Use.REVEAL if cleared else Use.EDGE
        elif effect is Effect.OPENED:
            uses[step] = Use.CHORD if cleared > 1 else Use.IDLE_CHORD
    # Not every move took a click: a share code can open the first cell.
    unspent, counts = Counter((click.cell, click.seconds) for click in replay.clicks), Counter[Use]()
    for step, use in uses.items():
        _, cell, seconds = replay.outcomes[step].move
        if unspent[cell, seconds]:
            unspent[cell, seconds] -= 1
            counts[use] += 1
    counts[Use.NOTHING] = unspent.total()
    return {use: counts[use] for use in Use if counts[use]}


class Waste(NamedTuple):
    """Clicks that the board did not need."""

    step: int
    """That of a chord that saved nothing, or of a flag that no chord used."""
    steps: list[int]
    """It, and the flags that were put only for such chords."""
    needed: int
    """The reveals that would have done as much."""


def wasted(replay: Replay) -> list[Waste]:
    """A chord that saves nothing is still no waste if its flags were there anyway."""
    cleared, idle, flags_for = three_bv_by_step(replay), list[Waste](), defaultdict[int, list[int]](list)
    for flag, chords in _chords_by_flag(replay).items():
        if not chords:
            idle.append(Waste(flag, [flag], 0))
        elif all(cleared[chord] <= 1 for chord in chords):
            flags_for[chords[0]].append(flag)
    return idle + [Waste(chord, [*flags, chord], cleared[chord]) for chord, flags in flags_for.items()]


def _chords_by_flag(replay: Replay) -> dict[int, list[int]]:
    """For each step that put a flag, the steps of the chords that used it."""
    grid, chords, standing = replay.layout.grid, dict[int, list[int]](), dict[int, int]()
    for step, (move, effect, _, opened) in enumerate(replay.outcomes):
        index = grid.index(move.cell)
        if effect is Effect.FLAGGED:
            standing[index], chords[step] = step, []
        elif move.action is Action.CHORD and effect.counts:
            for near in standing.keys() & {index + offset for offset in grid.offsets}:
                chords[standing[near]].append(step)
        for gone in [index] if effect is Effect.UNFLAGGED else opened:  # A flood can take a flag away.
            standing.pop(gone, None)
    return chords

"""The place on the board where a mistake was made: the proof that it missed, and the flags that misled it."""

from minewise.coach.proving.bounds import bounds_of, is_trusted, numbers_of
from minewise.coach.proving.patterns import Pattern
from minewise.coach.proving.proofs import Proof
from minewise.rules.grid import CellSet, digit_at, indices, keep, set_of
from minewise.rules.moves import Action, Effect
from minewise.rules.replay import Replay
from minewise.solver.analysis import decided_by_numbers
from minewise.solver.frontier import Clue
from minewise.solver.logic import by_one_number


def focus_of(proof: Proof) -> CellSet:
    """The numbers that it reads, and the cells beside them. The mine total is beside every covered cell."""
    position = proof.position
    beside = position.grid.around(set_of(clue.at for clue in _numbers_read(proof)))
    return beside | (position.covered if proof.pattern is Pattern.TOTAL else 0)


def decided_by(proof: Proof) -> dict[int, bool]:
    """Whether it is a mine, for each unflagged cell that it decides, unless one number does too.

    The position's flags must all be right.
    """
    position, grid = proof.position, proof.position.grid
    decided = dict.fromkeys(proof.last.cells, proof.last.of_mines)
    if proof.pattern is not Pattern.ONE_NUMBER:
        trusted = [Clue(0, bound.cells, 1) for bound in bounds_of(proof.last) if is_trusted(bound)]
        decided |= decided_by_numbers([*_numbers_read(proof), *trusted])
        owed = position.numbers - keep(grid.tally(position.flags), position.opened)
        safe, mines = by_one_number(grid, position.opened, owed, position.covered ^ position.flags)
        for index in indices(safe | mines):
            decided.pop(index, None)
    decided[proof.index] = proof.last.of_mines
    return {index: decided[index] for index in sorted(decided) if not digit_at(position.flags, index)}


def _numbers_read(proof: Proof) -> set[Clue]:
    return {*numbers_of(proof.last), *(proof.shape.numbers if proof.shape else ())}


def misleading_flags(replay: Replay) -> list[int]:
    """The steps that put the wrong flags behind a loss: beside its chord, or on a number beside its mine."""
    if not replay.end.exploded:
        return []
    grid, move = replay.layout.grid, replay.end.moves[-1]
    numbers = grid.around(replay.end.exploded) & replay.position_before(len(replay) - 1).opened
    wrong = replay.end.wrong_flags & grid.around(
        grid.only(move.cell) if move.action is Action.CHORD else numbers
    )
    put = {it.move.cell: step for step, it in enumerate(replay.outcomes) if it.effect is Effect.FLAGGED}
    return sorted(put[cell] for cell in grid.cells(wrong))

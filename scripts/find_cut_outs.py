"""Write training/cut_outs.toml: for each pattern of the sprint, small pieces of games that take it.

Run it after a change to the proofs, if the test of that file fails.
"""

from itertools import islice
from pathlib import Path
from random import Random

from minewise import analyse
from minewise.coach.proving.patterns import Pattern
from minewise.coach.proving.proofs import easiest_proof
from minewise.solver.logic import by_one_number
from minewise.solver.techniques import Technique
from minewise.training import puzzles
from minewise.training.boards import around, drawing_of, game_from, turns_of

SIDE = 6
MOST_FROM_ONE_PLACE = 2
WANTED = {pattern: 40 for pattern in Pattern if pattern.technique is Technique.TWO_NUMBERS} | {
    Pattern.REDUCED: 120
}


def pieces_of(puzzle: puzzles.Puzzle):
    """Each is a board of its own, on which the obvious mines are flagged anew."""
    analysis = analyse(puzzle.start().position)
    row, col = easiest_proof(analysis, analysis.proved_safe).cell
    for centre in [(row + down, col + right) for down in (0, 1, -1, 2) for right in (0, 1, -1, 2)]:
        piece = around(puzzle.drawing, centre, SIDE, SIDE)
        if "*" in "".join(piece) and analyse((game := game_from(piece)).position).proved_safe:
            seen = game.position
            _, obvious = by_one_number(seen.grid, seen.opened, seen.numbers, seen.covered)
            yield drawing_of(game.layout, seen.opened, obvious)


def cut_outs_of(pattern: Pattern) -> list[str]:
    found = {}
    for seed in (*puzzles.reserve()[pattern], *range(10**6, 2 * 10**6)):
        for puzzle in filter(
            None, puzzles.puzzles_in_a_game([pattern], puzzles.SIZE, Random(seed), Random(0))
        ):
            fair = (
                piece
                for piece in pieces_of(puzzle)
                if all(puzzles.if_fair(it, [pattern]) for it in turns_of(piece))
            )
            found |= {" ".join(min(turns_of(piece))): None for piece in islice(fair, MOST_FROM_ONE_PLACE)}
        if len(found) >= WANTED[pattern]:
            break
    return list(found)


lists = ["{} = [\n{}]\n".format(it, "".join(f'"{piece}",\n' for piece in cut_outs_of(it))) for it in WANTED]
heading = "# The sprint's boards, with a space between rows. scripts/find_cut_outs.py writes this file.\n"
Path(puzzles.__file__).with_name("cut_outs.toml").write_text(heading + "".join(lists), "utf-8")

"""Puzzles: made fresh for a pattern, or taken from just before a mistake."""

import tomllib
from collections.abc import Collection, Iterator
from datetime import date
from functools import cache
from importlib.resources import files
from random import Random
from typing import NamedTuple

from minewise.coach.proving.bounds import Facts
from minewise.coach.proving.one_or_two_numbers import rounds
from minewise.coach.proving.patterns import Pattern
from minewise.coach.proving.proofs import easiest_proof
from minewise.coach.reviewing.verdicts import safe_near
from minewise.dealing.deals import Deal, deal_layout
from minewise.dealing.grading import points
from minewise.dealing.scatter import below, pick
from minewise.rules.game import Game
from minewise.rules.grid import CellSet, only
from minewise.rules.layout import Layout
from minewise.rules.replay import Replay
from minewise.rules.size import Size
from minewise.solver.analysis import Analysis, analyse
from minewise.solver.frontier import read_clues
from minewise.solver.logic import by_one_number
from minewise.solver.techniques import Technique
from minewise.training.boards import Drawing, around, drawing_of, game_from, turned
from minewise.training.rating import rating_of, usual_rating

DRILLED = [technique for technique in Technique if technique is not Technique.GUESS]

SIZE, _SMALL_SIZE = Size(9, 9, 17), Size(6, 7, 8)
"""Both show in tiles, with a panel beside them, at 80×24."""
_MOST_SAFE_SHARE = 0.3
"""Of the cells that are in question. With more, a blind choice would often be right."""
_SAFE_SHARES = dict.fromkeys([Pattern.ONE_TWO_ONE, Pattern.ONE_TWO_TWO_ONE], 0.4)
"""These always clear several cells at once."""
_LEAST_OPEN_SHARE = 0.2
_EFFORT = 30
"""For one puzzle, in games played. To prove a position costs about one, and to check a puzzle two more."""
_NEAR_ENOUGH = 40
"""Points of rating."""

_WEEK = (
    *(Pattern.ONE_TWO, Pattern.ONE_TWO_ONE, Pattern.REDUCED, Pattern.OVERLAP),
    *(Pattern.TOTAL, Pattern.CHAIN, Pattern.SUPPOSITION),
)
"""The daily puzzle's pattern, from Monday on."""


class Puzzle(NamedTuple):
    drawing: Drawing
    pattern: Pattern
    """That of the easiest way to a safe cell."""
    rating: int
    game_id: int | None = None
    mistake: str | None = None
    is_far: bool = False
    daily: str | None = None
    """The day, if it is a daily puzzle."""

    def start(self) -> Game:
        return game_from(self.drawing)


def fresh_puzzle(patterns: Collection[Pattern], rng: Random, aim: float | None = None) -> Puzzle:
    """From a new game, with one of these patterns: of those that turn up soon, the nearest in rating."""
    is_for_a_beginner = aim is not None and aim < min(map(usual_rating, patterns)) - 2 * _NEAR_ENOUGH
    found, effort = list[Puzzle](), _EFFORT

    def miss(puzzle: Puzzle) -> float:
        return 0 if aim is None else abs(puzzle.rating - aim)

    while effort > 0 and all(miss(puzzle) > _NEAR_ENOUGH for puzzle in found):
        tried = list(puzzles_in_a_game(patterns, _SMALL_SIZE if is_for_a_beginner else SIZE, rng, rng))
        found += filter(None, tried)
        effort -= 1 + len(tried) + 2 * sum(map(bool, tried))
    while not found:  # A rare pattern can take hundreds of games, so some that have one are known.
        seeds = [seed for pattern in patterns for seed in reserve()[pattern]]
        found += filter(None, puzzles_in_a_game(patterns, SIZE, Random(seeds[below(len(seeds), rng)]), rng))
    return min(found, key=miss)


@cache
def reserve() -> dict[str, list[int]]:
    """For each pattern, the seeds of some games that have it. scripts/find_reserve.py writes them."""
    return tomllib.loads(files(__package__).joinpath("reserve.toml").read_text("utf-8"))


def daily_puzzle(day: date) -> Puzzle:
    """The one that everyone gets on that day."""
    rng = Random(f"daily puzzle {day.isoformat()}")
    return fresh_puzzle([_WEEK[day.weekday()]], rng)._replace(daily=day.isoformat())


def puzzles_in_a_game(
    patterns: Collection[Pattern], size: Size, dealing: Random, turning: Random
) -> Iterator[Puzzle | None]:
    """For each point of a game that was worth proving, its puzzle, or None if it makes no good one."""
    techniques, grid = {pattern.technique for pattern in patterns}, size.grid
    first = below(size.rows, dealing), below(size.cols, dealing)
    layout = deal_layout(size, Deal.OPENING, first, dealing)
    for opened, technique in _played(layout, grid.only(first), dealing):
        is_under_way = opened.bit_count() >= _LEAST_OPEN_SHARE * size.area
        if technique in techniques and is_under_way and layout.opened_by(opened) == opened:
            obvious = by_one_number(grid, opened, layout.position(opened).numbers, grid.all ^ opened)[1]
            flags = 0 if technique is Technique.ONE_NUMBER else obvious
            numbers = layout.position(opened & grid.around(grid.all ^ opened ^ obvious)).lines()
            if any(_may_be_in(numbers, pattern) for pattern in patterns if pattern.technique is technique):
                yield _if_fair(turned(drawing_of(layout, opened, flags), turning), patterns)


def _may_be_in(rows: list[str], pattern: Pattern) -> bool:
    """A 1-2-1 needs those very numbers in a line, and that is far quicker to see than a proof."""
    name, lines = pattern.replace("-", ""), " ".join([*rows, *map("".join, zip(*rows, strict=True))])
    return not name.isdigit() or name in lines or name[::-1] in lines


def _played(layout: Layout, opened: CellSet, rng: Random) -> Iterator[tuple[CellSet, Technique]]:
    """Each point of a game, by a player whose guesses come off."""
    unknown = layout.grid.all ^ opened
    while True:
        for point in points(layout.grid, layout.mines, opened, unknown):
            yield point.opened, point.technique
            opened, unknown = point.opened | point.safe, point.unknown & ~(point.safe | point.mines)
        if opened == layout.safe:
            return
        guess = pick(unknown & layout.safe, 1, rng)
        opened, unknown = opened | guess, unknown ^ guess


def _if_fair(drawing: Drawing, patterns: Collection[Pattern]) -> Puzzle | None:
    position = game_from(drawing).position
    analysis = analyse(position)
    proof = easiest_proof(analysis, analysis.proved_safe)
    in_question = position.covered & ~position.flags
    if proof.pattern is not Pattern.TOTAL:
        in_question &= position.grid.around(position.opened)
    most_safe = _SAFE_SHARES.get(proof.pattern, _MOST_SAFE_SHARE) * in_question.bit_count()
    if proof.pattern not in patterns or analysis.proved_safe.bit_count() > most_safe:
        return None
    if _has_an_easier_way(analysis, proof.pattern):
        return None
    return Puzzle(drawing, proof.pattern, rating_of(proof))


def _has_an_easier_way(analysis: Analysis, pattern: Pattern) -> bool:
    """Among proofs by two numbers, a hint takes the shortest, which need not have the easiest pattern."""
    if pattern.technique is not Technique.TWO_NUMBERS or pattern is Pattern.ONE_ONE:
        return False
    seen, facts = analysis.position, Facts()
    list(rounds(read_clues(seen.grid, seen.opened, seen.numbers, seen.covered), facts))
    proofs = (easiest_proof(analysis, only(cell)) for cell, fact in facts.items() if not fact.of_mines)
    return any(proof.pattern.hardness < pattern.hardness for proof in proofs)


def puzzle_before(replay: Replay, step: int, rng: Random) -> Puzzle | None:
    """The position before that step, turned. None if it had no safe cell to find.

    Only the player's provable flags stay, since a wrong one would hide an answer.
    """
    position = replay.position_before(step)
    analysis = analyse(position)
    if not analysis.proved_safe:
        return None
    played = replay.outcomes[step].move.cell
    missed = easiest_proof(analysis, safe_near(analysis, played) or analysis.proved_safe, played)
    drawing = drawing_of(replay.layout, position.opened, position.flags & analysis.proved_mines)
    piece = turned(around(drawing, missed.cell), rng)
    if not any("*" in line or "F" in line for line in piece):
        return None
    game = game_from(piece)
    analysis = analyse(game.position)
    if game.is_over or not analysis.proved_safe:  # Cutting a large board down can do that.
        return None
    proof = easiest_proof(analysis, analysis.proved_safe)
    return Puzzle(piece, proof.pattern, rating_of(proof))

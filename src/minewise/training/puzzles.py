"""Puzzles: what one is, and making fresh ones from games that minewise plays."""

import tomllib
from collections.abc import Collection, Container, Iterator
from datetime import date
from functools import cache
from importlib.resources import files
from random import Random
from typing import NamedTuple, TypeGuard

from minewise.coach.phrases import in_words
from minewise.coach.proving.bounds import Facts
from minewise.coach.proving.one_or_two_numbers import rounds
from minewise.coach.proving.patterns import Pattern
from minewise.coach.proving.proofs import Proof, easiest_proof
from minewise.coach.reviewing.places import decided_by, focus_of
from minewise.coach.reviewing.verdicts import Verdict, judge_move
from minewise.dealing.deals import Deal, deal_layout
from minewise.dealing.grading import points
from minewise.dealing.scatter import below, pick
from minewise.rules.game import Game
from minewise.rules.grid import Cell, CellSet, indices, only
from minewise.rules.layout import Layout
from minewise.rules.moves import Action, Move
from minewise.rules.size import Size
from minewise.solver.analysis import Analysis, analyse
from minewise.solver.frontier import read_clues
from minewise.solver.logic import by_one_number
from minewise.solver.techniques import Technique
from minewise.training.boards import Drawing, drawing_of, game_from, turned, turns_of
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

_HARD = (Pattern.REDUCED, Pattern.OVERLAP, Pattern.CHAIN, Pattern.SUPPOSITION, Pattern.TOTAL)
"""The patterns that can make a position look like a guess."""
_LEAST_COVERED, _RISKY = 15, 0.45
_WEEK = (
    *(Pattern.ONE_TWO, Pattern.ONE_TWO_ONE, Pattern.REDUCED, Pattern.OVERLAP),
    *(Pattern.TOTAL, Pattern.CHAIN, Pattern.SUPPOSITION),
)
"""The daily puzzle's pattern, from Monday on."""


class Puzzle(NamedTuple):
    drawing: Drawing
    pattern: Pattern | None
    """That of the easiest way to a safe cell, or of the proof that was `missed`. None if it takes a guess."""
    rating: int
    game_id: int | None = None
    mistake: str | None = None
    missed: Proof | None = None
    """For a mistake, on this board."""
    daily: str | None = None
    """The day, if it is a daily puzzle."""

    def start(self) -> Game:
        return game_from(self.drawing)

    @property
    def as_seen(self) -> list[str]:
        """The same however it is turned."""
        return min(turns_of(self.start().position.lines()))

    @property
    def technique(self) -> Technique:
        return self.pattern.technique if self.pattern else Technique.GUESS

    @property
    def label(self) -> str:
        return self.pattern.label if self.pattern else "a guess"

    @property
    def in_words(self) -> str:
        return in_words(self.pattern) if self.pattern else "a guess"

    @property
    def focus(self) -> list[Cell] | None:
        """The cells that are not dimmed."""
        return self.missed.position.grid.cells(focus_of(self.missed)) if self.missed else None

    def answers(self) -> dict[Cell, Action]:
        """Each move that solves it."""
        position = self.start().position
        if self.missed:
            decided = decided_by(self.missed).items()
            return {
                position.grid.cell(at): Action.FLAG if is_mine else Action.REVEAL for at, is_mine in decided
            }
        analysis = analyse(position)
        return dict.fromkeys(analysis.safe or _fair_guesses(analysis), Action.REVEAL)


def _fair_guesses(analysis: Analysis) -> list[Cell]:
    grid = analysis.position.grid
    moves = {at: Move(Action.REVEAL, grid.cell(at)) for at in indices(analysis.position.covered)}
    return [
        it.cell for at, it in moves.items() if judge_move(it, [at], analysis).verdict is Verdict.FORCED_GUESS
    ]


def fresh_puzzle(
    patterns: Collection[Pattern], rng: Random, aim: float | None = None, given: Container[list[str]] = ()
) -> Puzzle:
    """From a new game, with one of these patterns: of those that turn up soon, the nearest in rating.

    Its `as_seen` is not among those `given`.
    """
    is_for_a_beginner = aim is not None and aim < min(map(usual_rating, patterns)) - 2 * _NEAR_ENOUGH
    found, effort = list[Puzzle](), _EFFORT

    def is_new(puzzle: Puzzle | None) -> TypeGuard[Puzzle]:
        return puzzle is not None and puzzle.as_seen not in given

    def miss(puzzle: Puzzle) -> float:
        return 0 if aim is None else abs(puzzle.rating - aim)

    while effort > 0 and all(miss(puzzle) > _NEAR_ENOUGH for puzzle in found):
        tried = list(puzzles_in_a_game(patterns, _SMALL_SIZE if is_for_a_beginner else SIZE, rng, rng))
        found += filter(is_new, tried)
        effort -= 1 + len(tried) + 2 * sum(map(bool, tried))
    seeds = [seed for pattern in patterns for seed in reserve()[pattern]]
    while not found:  # A rare pattern can take hundreds of games, so some that have one are known.
        dealing = Random(seeds.pop(below(len(seeds), rng))) if seeds else rng
        found += filter(is_new, puzzles_in_a_game(patterns, SIZE, dealing, rng))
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
    for layout, opened, obvious, technique in _points_of_a_game(size, techniques, dealing):
        flags = 0 if technique is Technique.ONE_NUMBER else obvious
        numbers = layout.position(opened & grid.around(grid.all ^ opened ^ obvious)).lines()
        if any(_may_be_in(numbers, pattern) for pattern in patterns if pattern.technique is technique):
            yield if_fair(turned(drawing_of(layout, opened, flags), turning), patterns)


def hard_point(rng: Random, *, is_guess: bool) -> Puzzle:
    """Where a classic game gets stuck, or only seems to. Either kind has a choice of cells to get wrong."""
    techniques = [Technique.GUESS] if is_guess else {pattern.technique for pattern in _HARD}
    while True:
        for layout, opened, obvious, _ in _points_of_a_game(SIZE, techniques, rng):
            drawing, covered = drawing_of(layout, opened, obvious), SIZE.area - (opened | obvious).bit_count()
            if covered < _LEAST_COVERED:
                break
            if not is_guess and (puzzle := if_fair(drawing, _HARD)):
                return puzzle
            if is_guess and max(analyse(layout.position(opened)).frontier.values(), default=0) > _RISKY:
                return Puzzle(drawing, None, usual_rating(Pattern.OVERLAP))


def _points_of_a_game(
    size: Size, techniques: Container[Technique], rng: Random
) -> Iterator[tuple[Layout, CellSet, CellSet, Technique]]:
    """Those that take one of these techniques, each with its open cells and its obvious mines."""
    grid, first = size.grid, (below(size.rows, rng), below(size.cols, rng))
    layout = deal_layout(size, Deal.OPENING, first, rng)
    for opened, technique in _played(layout, grid.only(first), rng):
        is_under_way = opened.bit_count() >= _LEAST_OPEN_SHARE * size.area
        if technique in techniques and is_under_way and layout.opened_by(opened) == opened:
            _, obvious = by_one_number(grid, opened, layout.position(opened).numbers, grid.all ^ opened)
            yield layout, opened, obvious, technique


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


def if_fair(drawing: Drawing, patterns: Collection[Pattern]) -> Puzzle | None:
    """Its puzzle, if one of these patterns is the easiest way, and luck would seldom do."""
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

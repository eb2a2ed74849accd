"""Judging each move on the position before it, never by how it turned out."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from math import isclose, prod
from typing import Any, NamedTuple

from minewise.coach.proving.patterns import Pattern
from minewise.coach.proving.proofs import Proof
from minewise.coach.reviewing.move_patterns import PatternFinder, proof_for_player
from minewise.coach.reviewing.opening import end_of_search
from minewise.coach.reviewing.pockets import GuessedCell
from minewise.dealing.guesses import Guesses
from minewise.guessing.endgame import is_endgame
from minewise.guessing.guess import best_guess, win_chances
from minewise.guessing.tosses import coin_tosses
from minewise.rules.grid import Cell, CellSet, indices, set_of
from minewise.rules.moves import Action, Effect, Move
from minewise.rules.replay import Replay
from minewise.solver.analysis import Analysis, analyse, chance_of_any
from minewise.solver.notebook import Notebook

FAIR_POINTS = 5
"""A guess is fair if its risk is within so many percentage points of the safest cell's."""
_NEARLY_AS_SAFE = FAIR_POINTS / 100 + 1e-9
_REFLEX_SECONDS = 0.25
_SLIP_SECONDS = 0.5
"""Since the move before. In real Expert replays, no such click took more than half of that."""
_MOST_CELLS_COUNTED = 1000
"""With more still covered, nobody flags a mine by the mine total."""


class Verdict(StrEnum):
    OPENING = "opening"
    PROVED = "proved"
    WRONG_FLAG = "wrong-flag"
    BLUNDER = "blunder"
    UNKNOWN = "unknown"
    FORCED_GUESS = "forced-guess"
    NEEDLESS_GUESS = "needless-guess"
    POOR_GUESS = "poor-guess"


MISTAKES = (Verdict.WRONG_FLAG, Verdict.BLUNDER, Verdict.NEEDLESS_GUESS, Verdict.POOR_GUESS)
MADE_SAFE = (Verdict.OPENING, Verdict.FORCED_GUESS, Verdict.UNKNOWN)
"""By the fair and the strict rule."""
_GUESSES = (Verdict.FORCED_GUESS, Verdict.NEEDLESS_GUESS, Verdict.POOR_GUESS)

FAR = 5
"""Cells. A safe cell that far from a guess was not where the player was looking."""
_WITHIN_SIGHT = 30
"""Cells. On a very large board, it spares a look at all the others."""


class Excuse(StrEnum):
    """What it is fair to say beside a verdict."""

    SEARCH = "search"
    """It was part of the search for an opening, and so no mistake."""
    FAR = "far"
    """It was needless, but only for a safe cell across the board."""
    REFLEX = "reflex"
    """The board had only just changed, and on the one before it was no mistake. So it is none."""
    SLIP = "slip"
    """A quick click beside a cell that one number had proved safe. The hand was at fault, and not the eye."""


class Endgame(NamedTuple):
    analysis: Analysis
    best: Cell
    played: Cell
    wins: dict[Cell, float]
    """The chance of winning from those two."""


class JudgedMove(NamedTuple):
    """A move, and what can be said of it. A flag has no verdict, and nor has an input that did nothing."""

    move: Move
    verdict: Verdict | None = None
    chance: float | None = None
    """That of hitting a mine: for a chord, in any of its cells."""
    missed: Proof | None = None
    """For a mistake: why the flag was wrong, why a cell was a mine, or why another was safe."""
    better: Cell | None = None
    """The safe cell that was there to find, or the safer guess, which has `better_chance`."""
    better_chance: float = 0.0
    is_coin_toss: bool = False
    is_unavoidable: bool = False
    """Whether it is judged apart from safe or safer cells that could have told nothing about it."""
    excuse: Excuse | None = None
    pattern: Pattern | None = None
    """That of the proof that was used, or `missed`. For a flag, of its mine."""
    endgame: Endgame | None = None
    """For a guess in one, if `with_endgames` has searched it."""
    guesses: Guesses = Guesses.LUCK
    is_redrawn: bool = False
    """Whether that rule moved the mines for it."""

    @property
    def is_turning_point(self) -> bool:
        """Whether the move took a risk."""
        return self.verdict not in (None, Verdict.OPENING, Verdict.PROVED)

    @property
    def is_mistake(self) -> bool:
        return self.verdict in MISTAKES and self.excuse in (None, Excuse.FAR)

    @property
    def is_made_a_mine(self) -> bool:
        return self.guesses is Guesses.STRICT and self.verdict is Verdict.NEEDLESS_GUESS

    @property
    def is_made_safe(self) -> bool:
        return self.guesses is not Guesses.LUCK and self.verdict in MADE_SAFE

    @property
    def is_for_drilling(self) -> bool:
        return self.is_mistake and self.missed is not None


def review(
    replay: Replay,
    start: int = 0,
    *,
    no_guess: bool = False,
    in_real_time: bool = False,
    guesses: Guesses = Guesses.LUCK,
) -> Iterator[JudgedMove]:
    """A judgement for each step from `start` on. No verdict rests on more than the player saw.

    On a board that the player knew to be `no_guess`, there is no opening to search for. A game `in_real_time`
    was played with a hand on the board, and not a typed line at a time, so a move can be a reflex or a slip.
    A rule for `guesses` makes no allowance for a search or a reflex, so neither does its review.
    """
    by_luck = guesses is Guesses.LUCK
    searching_until = 0 if no_guess or not by_luck else end_of_search(replay)
    size, numbers = replay.layout.size, replay.layout.number_at
    seen = replay.position_before(start)
    notebook, finder, covered = Notebook(seen), PatternFinder(seen, replay.layout), seen.covered.bit_count()
    for step in range(start, len(replay)):
        move, effect, targets, opened = outcome = replay.outcomes[step]
        if effect is Effect.FLAGGED and replay.layout.number_at[index := size.grid.index(move.cell)] is None:
            pattern = finder.pattern_of(index)
            may_be_counted = not pattern and covered <= _MOST_CELLS_COUNTED
            if may_be_counted and analyse(replay.position_before(step)).chance_at(index) == 1:
                pattern = Pattern.TOTAL
            yield JudgedMove(move, pattern=pattern)
        elif not targets:
            yield JudgedMove(move)
        elif covered == size.area:
            yield JudgedMove(
                move, Verdict.OPENING, size.mines / size.area, is_redrawn=step in replay.end.redrawn
            )
        elif notebook.proves_safe(targets, move.cell):
            yield JudgedMove(
                move, Verdict.PROVED, 0.0, pattern=finder.pattern_of(targets[0]) or Pattern.TOTAL
            )
        else:
            analysis = analyse(replay.position_before(step))
            notebook.note(analysis.proved_safe, analysis.proved_mines)
            judged = judge_move(move, targets, analysis)
            judged = judged._replace(guesses=guesses, is_redrawn=step in replay.end.redrawn)
            if judged.verdict is Verdict.PROVED:
                judged = judged._replace(pattern=finder.pattern_of(targets[0]) or Pattern.TOTAL)
            elif step < searching_until and judged.verdict in _GUESSES:
                judged = JudgedMove(move, judged.verdict, judged.chance, excuse=Excuse.SEARCH)
            elif in_real_time and judged.is_mistake:
                if by_luck and _is_reflex(replay, step, analysis, searching_until):
                    judged = judged._replace(excuse=Excuse.REFLEX)
                elif meant := _slipped_from(replay, step, analysis, finder):
                    judged = judged._replace(better=meant, better_chance=0.0, excuse=Excuse.SLIP)
            yield judged
        covered -= len(opened)
        finder.follow(outcome)
        for index in opened:
            notebook.see(index, numbers[index] or 0)


def _is_reflex(replay: Replay, step: int, analysis: Analysis, searching_until: int) -> bool:
    """Whether a mistake would have been none on the board of a moment earlier."""
    move, _, targets, _ = replay.outcomes[step]
    then = move.seconds - _REFLEX_SECONDS
    earlier = bisect_right(replay.outcomes, then, hi=step, key=lambda outcome: outcome.move.seconds)
    seen = replay.position_before(max(earlier, replay.started_open))
    if seen.opened in (0, analysis.position.opened):
        return not seen.opened and move.action is Action.REVEAL
    judged = judge_move(move, targets, analyse(replace(seen, flags=analysis.position.flags)))
    return not judged.is_mistake or (earlier < searching_until and judged.verdict in _GUESSES)


def _slipped_from(replay: Replay, step: int, analysis: Analysis, finder: PatternFinder) -> Cell | None:
    """The cell that a quick reveal was probably meant for. Beside a wrong flag, the eye was at fault."""
    move, grid, position = replay.outcomes[step].move, replay.layout.grid, analysis.position
    beside = grid.around(grid.only(move.cell)) & analysis.proved_safe
    is_quick = move.seconds - replay.outcomes[step - 1].move.seconds <= _SLIP_SECONDS
    if move.action is Action.CHORD or not is_quick or beside & position.flags:
        return None
    return next(
        (grid.cell(it) for it in indices(beside) if finder.pattern_of(it) is Pattern.ONE_NUMBER), None
    )


def with_endgames(replay: Replay, judgements: Sequence[JudgedMove]) -> list[JudgedMove]:
    """The same, with the chances of winning at each guess that had to be made. It is only for the telling."""
    told = list(judgements)
    for step, judged in enumerate(judgements):
        targets = replay.outcomes[step].targets
        had_to_guess = judged.verdict in (Verdict.FORCED_GUESS, Verdict.POOR_GUESS) and not judged.excuse
        if had_to_guess and len(targets) == 1 and judged.guesses is Guesses.LUCK:
            analysis = analyse(replay.position_before(step))
            if is_endgame(analysis) and not analysis.proved_safe:
                best, played = best_guess(analysis).cell, replay.layout.grid.cell(targets[0])
                wins = win_chances(analysis, best, [played])
                told[step] = judged._replace(endgame=Endgame(analysis, best, played, wins))
    return told


def luck(judgements: Sequence[JudgedMove]) -> float:
    """The chance of having survived all the risky moves, the first cell aside."""
    risks = (it for it in judgements if it.is_turning_point and not it.is_made_safe)
    return prod((0 if it.is_made_a_mine else 1 - (it.chance or 0) for it in risks), start=1.0)


def fatal_move(replay: Replay, **conditions: Any) -> JudgedMove:
    """The judgement on the move that lost the game, without going through the others."""
    step = next(step for step, outcome in enumerate(replay.outcomes) if outcome.effect is Effect.EXPLODED)
    return next(review(replay, step, **conditions))


def safe_near(analysis: Analysis, cell: Cell, far: int = FAR) -> CellSet:
    """The provably safe cells that are not `far` from it."""
    grid = analysis.position.grid
    near = grid.only(cell)
    for _ in range(far - 1):
        near = grid.around(near)
    return analysis.proved_safe & near


def judge_move(move: Move, targets: Sequence[int], analysis: Analysis) -> JudgedMove:
    """The verdict on a reveal or a chord that steps on `targets`, after the first."""
    position, grid = analysis.position, analysis.position.grid
    chance = chance_of_any(analysis, set_of(targets))
    if chance == 0:
        return JudgedMove(move, Verdict.PROVED, 0.0)
    riskiest = max(targets, key=analysis.chance_at)
    cell = grid.cell(riskiest)
    # A chord is as good as a guess at its riskiest cell only if its other cells add no risk.
    is_one_guess = isclose(chance, analysis.chance_at(riskiest))
    judged = JudgedMove(move, Verdict.FORCED_GUESS, chance)

    trusted = grid.around(grid.only(move.cell)) & position.flags if move.action is Action.CHORD else 0
    if wrong := trusted & analysis.proved_safe:
        proof = proof_for_player(analysis, wrong, move.cell)
        return _missing(judged, Verdict.WRONG_FLAG, proof)
    if chance == 1:
        safe = analysis.proved_safe & grid.around(grid.only(cell))  # Any further one is beside the point.
        better = proof_for_player(analysis, safe, cell).cell if safe else None
        # Flags that cannot all be right doom a chord, though none of its cells need be a certain mine.
        if analysis.chance_at(riskiest) == 1:
            judged = _missing(judged, Verdict.BLUNDER, proof_for_player(analysis, grid.only(cell), cell))
        return judged._replace(verdict=Verdict.BLUNDER, better=better)
    if not analysis.exact:
        return judged._replace(verdict=Verdict.UNKNOWN)
    if is_one_guess and isclose(chance, 0.5) and grid.holds(coin_tosses(analysis), cell):
        return judged._replace(is_coin_toss=True)
    if not analysis.proved_safe:
        compared = _among_guesses(judged, targets, analysis)
        if not compared.is_mistake or not (guessed := GuessedCell(analysis, riskiest)).is_in_pocket:
            return compared
    else:
        guessed = GuessedCell(analysis, riskiest)
        for far in (FAR, _WITHIN_SIGHT, None):
            if telling := guessed.telling(safe_near(analysis, cell, far) if far else analysis.proved_safe):
                judged = _missing(judged, Verdict.NEEDLESS_GUESS, proof_for_player(analysis, telling, cell))
                return judged._replace(excuse=None if far == FAR else Excuse.FAR)
    return _among_guesses(judged._replace(is_unavoidable=True), targets, guessed.alone())


def _missing(judged: JudgedMove, verdict: Verdict, proof: Proof) -> JudgedMove:
    return judged._replace(verdict=verdict, missed=proof, better=proof.cell, pattern=proof.pattern)


def _among_guesses(judged: JudgedMove, targets: Sequence[int], analysis: Analysis) -> JudgedMove:
    """A forced guess stays one, unless another was clearly safer."""
    grid, chance = analysis.position.grid, judged.chance or 0
    safest = min([*analysis.frontier, *indices(analysis.interior)[:1]], key=analysis.chance_at)
    if isclose(chance, least := analysis.chance_at(safest)):
        return judged
    judged = judged._replace(better=grid.cell(safest), better_chance=least)
    if chance <= least + _NEARLY_AS_SAFE:
        return judged
    best = best_guess(analysis)
    if grid.index(best.cell) in targets and isclose(chance, best.chance):
        return judged
    # The best guess is not always the safest, and only a safer cell makes a reproach.
    if best.chance < chance - _NEARLY_AS_SAFE:
        judged = judged._replace(better=best.cell, better_chance=best.chance)
    return judged._replace(verdict=Verdict.POOR_GUESS)

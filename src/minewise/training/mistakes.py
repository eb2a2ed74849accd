"""The player's own mistakes: their puzzles, and when each is due."""

from collections.abc import Container, Iterable, Iterator, Sequence
from datetime import date
from functools import lru_cache
from random import Random

from minewise.coach.proving.proofs import Proof
from minewise.coach.reviewing.move_patterns import proof_for_player
from minewise.coach.reviewing.verdicts import Excuse, judge_move
from minewise.progress.judging import Reviewer
from minewise.progress.players import owner_of
from minewise.rules.grid import Cell
from minewise.rules.layout import Layout
from minewise.rules.replay import Replay
from minewise.solver.analysis import analyse
from minewise.store.records import Answer, StoredMistake
from minewise.store.store import Store
from minewise.training.boards import Drawing, around, drawing_of, game_from, turns_of
from minewise.training.puzzles import Puzzle
from minewise.training.rating import rating_of

INTERVALS = (1, 3, 7, 21)
"""The days until a mistake comes back, after each solution in a row. One more puts it away."""
_DAYS_TO_LEARN_IN_1_1 = 2


def mistakes_in(store: Store) -> list[StoredMistake]:
    """Those of the latest games first. Raises `StoreError`."""
    return _one_per_place(store.mistakes(owner_of(store).games), next_days(store.answers()))


def _one_per_place(latest_first: Iterable[StoredMistake], drilled: Container[str]) -> list[StoredMistake]:
    """The last move that missed it, unless another has been drilled. Those across the board come last."""
    by_place: dict[tuple[str, int], StoredMistake] = {}
    for mistake in latest_first:
        place = mistake.board, -mistake.number if mistake.place is None else mistake.place
        if place not in by_place or (mistake.key in drilled and by_place[place].key not in drilled):
            by_place[place] = mistake
    return sorted(by_place.values(), key=lambda mistake: mistake.excuse == Excuse.FAR)


def due_puzzles(store: Store, rng: Random) -> Iterator[Puzzle]:
    """Those that have come back, and then those that were never drilled. Raises `StoreError`."""

    @lru_cache(maxsize=1)
    def replay_of(game_id: int) -> Replay | None:
        return Replay.of(record.game) if (record := store.load_if_sound(game_id)) else None

    for mistake in due(mistakes_in(store), store.answers()):
        if replay := replay_of(mistake.game):
            yield from _puzzle_of(mistake, replay, rng)


def from_game(reviewer: Reviewer, rng: Random) -> Iterator[Puzzle]:
    """All of one game's mistakes, due or not. That of its advice comes first."""
    record, moves, advice = reviewer.record, reviewer.all_moves(), reviewer.advice()
    found = [
        StoredMistake(
            record.id or 0, it.number, record.key, moves[it.number - 1].move.seconds, it.excuse, it.place
        )
        for it in reversed(reviewer.stored_review.verdicts)
        if it.place is not None and advice
    ]
    found.sort(key=lambda mistake: not advice or mistake.number - 1 != advice.moves[0])
    for mistake in _one_per_place(found, ()):
        yield from _puzzle_of(mistake, reviewer.replay, rng)


def _puzzle_of(mistake: StoredMistake, replay: Replay, rng: Random) -> Iterator[Puzzle]:
    """The position before it, turned. Only provable flags stay, since a wrong one would hide an answer."""
    if not 1 < mistake.number <= len(replay) or not replay.outcomes[step := mistake.number - 1].targets:
        return
    position, (move, _, targets, _) = replay.position_before(step), replay.outcomes[step]
    if not (missed := judge_move(move, targets, analysis := analyse(position)).missed):
        return
    drawing = drawing_of(replay.layout, position.opened, position.flags & analysis.proved_mines)
    marked = drawing_of(Layout(position.grid, position.grid.only(missed.cell)), 0)  # To follow that cell.
    ways = list(zip(*(turns_of(around(it, missed.cell)) for it in (drawing, marked)), strict=True))
    ways = sorted(rng.sample(ways, len(ways)), key=lambda way: way[0] == ways[0][0])
    # Of equally easy proofs, another turn of the board can find another.
    for piece, marks in ways:
        cell = next((row, line.index("*")) for row, line in enumerate(marks) if "*" in line)
        if (proof := _proof_in(piece, cell)) and proof.pattern is missed.pattern:
            yield Puzzle(piece, proof.pattern, rating_of(proof), mistake.game or None, mistake.key, proof)
            return


def _proof_in(piece: Drawing, cell: Cell) -> Proof | None:
    """Cutting a large board down can leave none."""
    if not set("".join(piece)) & set("*F") or (game := game_from(piece)).is_over:
        return None
    analysis = analyse(game.position)
    return proof_for_player(analysis, game.grid.only(cell), cell) if analysis.chance(cell) in (0, 1) else None


def next_days(answers: Sequence[Answer]) -> dict[str, int | None]:
    """For each mistake that has been drilled, the ordinal of the day when it is due, or None if never."""
    tries: dict[str, list[Answer]] = {}
    for answer in answers:
        if answer.mistake:
            tries.setdefault(answer.mistake, []).append(answer)
    return {key: _next_day(its) for key, its in tries.items()}


def _next_day(tries: Sequence[Answer]) -> int | None:
    if len({each.day for each in tries if each.solved and each.rating is None}) >= _DAYS_TO_LEARN_IN_1_1:
        return None
    in_a_row = due_on = 0
    for answer in tries:
        day = date.fromisoformat(answer.day).toordinal()
        if not answer.solved:
            in_a_row, due_on = 0, day
        elif day < due_on:
            continue  # A solution before its time shows little.
        elif answer.hinted:
            due_on = day + 1
        elif in_a_row == len(INTERVALS):
            return None
        else:
            in_a_row, due_on = in_a_row + 1, day + INTERVALS[in_a_row]
    return due_on


def due(mistakes: Sequence[StoredMistake], answers: Sequence[Answer]) -> list[StoredMistake]:
    days, today = next_days(answers), date.today().toordinal()
    found = [each for each in mistakes if (day := days.get(each.key, today)) is not None and day <= today]
    return sorted(found, key=lambda mistake: mistake.key not in days)

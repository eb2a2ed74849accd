"""A round of puzzles: which to give, and how it went."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import lru_cache, partial
from itertools import chain, islice, repeat, zip_longest
from random import Random
from typing import NamedTuple

from minewise.coach.phrases import Namer
from minewise.coach.proving.patterns import Pattern
from minewise.coach.reviewing.verdicts import Excuse, JudgedMove
from minewise.dealing.scatter import below
from minewise.progress.advice import most_missed_pattern, weaknesses
from minewise.progress.judging import catch_up_on_verdicts
from minewise.progress.players import owner_of
from minewise.rules.replay import Replay
from minewise.store.records import Answer, Record, key_of
from minewise.store.replays import mode_of
from minewise.store.schema import StoreError
from minewise.store.store import Store
from minewise.training.exercise import Drill, Exercise, Label
from minewise.training.mistakes import Mistake, due, mistakes_in
from minewise.training.puzzles import Puzzle, fresh_puzzle, puzzle_before
from minewise.training.rating import Rating, patterns_near, rating_after

ROUND = 10
NOT_KEPT = "This round could not be saved."


class Fresh(NamedTuple):
    """A puzzle that is yet to be made, since the answers before it choose its rating."""

    patterns: Sequence[Pattern]
    rng: Random
    follows_rating: bool = True
    """With a seed it does not, so that the seed alone decides the puzzles."""
    weak: Sequence[Pattern] = ()
    """Those that cost the player most in games. Where they suit the rating, they come more often."""

    def made_for(self, rating: Rating) -> Puzzle:
        aim = (rating if self.follows_rating else Rating()).aim
        near = patterns_near(aim, self.patterns)
        near += [pattern for pattern in self.weak if pattern in near] * 2
        return fresh_puzzle([near[below(len(near), self.rng)]], self.rng, aim)


Puzzles = Iterable[Puzzle | Fresh]


def fresh(patterns: Sequence[Pattern], rng: Random, *, follows_rating: bool = True) -> Iterator[Fresh]:
    """With no patterns, of any."""
    return repeat(Fresh(patterns or list(Pattern), rng, follows_rating))


def made(puzzle: Puzzle | Fresh, rating: Rating) -> Puzzle:
    return puzzle.made_for(rating) if isinstance(puzzle, Fresh) else puzzle


def answers_in(store: Store) -> list[Answer]:
    """None if the store cannot be read: fresh puzzles can do without it."""
    with suppress(StoreError):
        return store.answers()
    return []


def from_mistakes(store: Store, rng: Random) -> Iterator[Puzzle]:
    """Those that are due. Raises `StoreError`."""
    catch_up_on_verdicts(store)
    yield from due_puzzles(store, rng)


def due_puzzles(store: Store, rng: Random) -> Iterator[Puzzle]:
    """Of the games that have been judged so far."""

    @lru_cache(maxsize=1)
    def replay_of(game_id: int) -> Replay | None:
        record = store.load_if_sound(game_id)
        return Replay.of(record.game) if record else None

    for mistake in due(mistakes_in(store), store.answers()):
        if replay := replay_of(mistake.game):
            yield from _puzzle_of(mistake, replay, rng)


def from_game(
    record: Record, replay: Replay, judgements: Sequence[JudgedMove], rng: Random
) -> Iterator[Puzzle]:
    """All of one game's mistakes, due or not."""
    if mode_of(record).moves_mines:
        return
    for number, judged in sorted(enumerate(judgements, 1), key=lambda item: item[1].excuse is Excuse.FAR):
        if judged.is_for_drilling:
            key = key_of(record.code, number, judged.move.seconds)
            yield from _puzzle_of(
                Mistake(record.id or 0, number, key, judged.excuse is Excuse.FAR), replay, rng
            )


def _puzzle_of(mistake: Mistake, replay: Replay, rng: Random) -> Iterator[Puzzle]:
    if 1 < mistake.number <= len(replay) and (puzzle := puzzle_before(replay, mistake.number - 1, rng)):
        yield puzzle._replace(game_id=mistake.game or None, mistake=mistake.key, is_far=mistake.is_far)


def mixed(store: Store, rng: Random, *, follows_rating: bool = True) -> Iterator[Puzzle | Fresh]:
    """A mistake that is due and a puzzle of any pattern, in turn."""
    catch_up_on_verdicts(store)
    games = owner_of(store).games
    costs = store.costs(games)
    weak = [*filter(None, [*(each.pattern for each in weaknesses(costs)), most_missed_pattern(costs)])]
    pairs = zip_longest(due_puzzles(store, rng), repeat(Fresh(list(Pattern), rng, follows_rating, weak)))
    yield from (puzzle for pair in pairs for puzzle in pair if puzzle)


class Attempt(NamedTuple):
    puzzle: Puzzle
    answer: Answer | None = None
    """None if it was skipped."""
    change: int = 0
    """In the player's rating."""

    @property
    def verdict(self) -> str:
        if not self.answer:
            return "skipped"
        return "missed" if not self.answer.solved else "with a hint" if self.answer.hinted else "solved"


class Round:
    """Each answer is stored as it is given."""

    def __init__(self, puzzles: Puzzles, store: Store, name: Namer, most: int = ROUND) -> None:
        # A long round's later puzzles are made as they come, so that it starts at once.
        rest = islice(puzzles, most)
        first = list(islice(rest, ROUND))
        self._puzzles = chain(first, rest)
        self.size = len(first) if len(first) < ROUND else most
        """How many puzzles it has: or at most, if it is a long round of mistakes."""
        self.store = store
        self._name = name
        self.rating = rating_after(answers_in(store))
        self.results: list[Attempt] = []
        """One for each puzzle that has been shown."""
        self.is_saved = True

    def __iter__(self) -> Iterator[Exercise]:
        for place, wanted in enumerate(self._puzzles, 1):
            puzzle = made(wanted, self.rating)
            self.results.append(Attempt(puzzle))
            # To name the pattern is a hint, unless the player chose it.
            is_chosen = isinstance(wanted, Fresh) and len(wanted.patterns) == 1
            pattern = puzzle.pattern.label if is_chosen else ""
            subject = "your mistake" if puzzle.mistake else puzzle.daily or pattern
            name = "Daily puzzle" if puzzle.daily else f"Puzzle {place} of {self.size}"
            task = "Open a cell that is sure to be safe."
            if puzzle.is_far:
                task += " It was far from your guess."
            drill = Drill(Label(name, subject), puzzle.start(), task, self._name)
            drill.on_done = partial(self._answered, puzzle)
            yield drill

    def _answered(self, puzzle: Puzzle, drill: Exercise) -> None:
        answer = Answer(
            time.time(),
            date.today().isoformat(),
            puzzle.pattern.technique,
            puzzle.mistake,
            drill.is_right,
            drill.clock.seconds,
            puzzle.pattern,
            puzzle.rating,
            drill.is_hinted,
            puzzle.daily,
        )
        before, self.rating = self.rating, self.rating.after(answer)
        self.results[-1] = Attempt(puzzle, answer, round(self.rating.points) - round(before.points))
        # All of them, in case an earlier try failed.
        self.is_saved = bool(self.store.add_answers(self.answers)) or self.store.path is None

    @property
    def answers(self) -> list[Answer]:
        return [result.answer for result in self.results if result.answer]

    @property
    def change(self) -> int:
        """In the player's rating."""
        return sum(result.change for result in self.results)

    @property
    def weakest(self) -> Pattern | None:
        """The pattern that cost the most rating in this round. None if all were solved without a hint."""
        changes, missed = Counter[Pattern](), []
        for puzzle, answer, change in self.results:
            changes[puzzle.pattern] += change
            if answer and answer.credit < 1:
                missed.append(puzzle.pattern)
        return min(missed, key=changes.__getitem__, default=None)

    def closing(self) -> str:
        if not (answers := self.answers):
            return "No puzzle was answered."
        solved = f"{sum(answer.solved for answer in answers)} of {len(answers)} solved."
        unsaved = "" if self.is_saved else f" {NOT_KEPT}"
        return f"{solved} Your rating is {round(self.rating.points)}, {moved(self.change)}.{unsaved}"


def moved(change: int) -> str:
    return f"{'up' if change > 0 else 'down'} {abs(change)}" if change else "unchanged"

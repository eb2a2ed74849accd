"""A round of puzzles: which to give, and how it went."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import chain, islice, repeat, zip_longest
from random import Random
from typing import NamedTuple

from minewise.coach.phrases import Namer
from minewise.coach.proving.patterns import Pattern
from minewise.dealing.scatter import below
from minewise.progress.judging import catch_up_on_verdicts
from minewise.progress.players import owner_of
from minewise.progress.weaknesses import weaknesses
from minewise.store.records import Answer, RoundMode
from minewise.store.schema import StoreError
from minewise.store.store import Store
from minewise.training.drills import Drill, MistakeDrill
from minewise.training.exercise import Exercise, Label
from minewise.training.mistakes import due_puzzles, next_days
from minewise.training.puzzles import Puzzle, fresh_puzzle, hard_point
from minewise.training.rating import Rating, patterns_near, rating_after

ROUND = 10
NOT_KEPT = "This round could not be saved."


class Fresh:
    """Puzzles that are yet to be made, since the answers before each choose its rating. None comes twice."""

    def __init__(
        self, patterns: Sequence[Pattern], rng: Random, follows_rating: bool, weak: Sequence[object] = ()
    ) -> None:
        """With a seed the rating chooses nothing. Patterns that are `weak` in games come twice as often."""
        self.patterns, self._rng, self._follows_rating, self._weak = patterns, rng, follows_rating, weak
        self._given: list[list[str]] = []
        self._turns = Counter[Pattern]()

    def made_for(self, rating: Rating) -> Puzzle:
        aim = (rating if self._follows_rating else Rating()).aim
        turns = {it: self._turns[it] // (1 + (it in self._weak)) for it in patterns_near(aim, self.patterns)}
        due = [pattern for pattern in turns if turns[pattern] == min(turns.values())]
        self._turns[pattern := due[below(len(due), self._rng)]] += 1
        puzzle = fresh_puzzle([pattern], self._rng, aim, self._given)
        self._given.append(puzzle.as_seen)
        return puzzle


Puzzles = Iterable[Puzzle | Fresh]


def fresh(patterns: Sequence[Pattern], rng: Random, *, follows_rating: bool = True) -> Iterator[Fresh]:
    """With no patterns, of any."""
    return repeat(Fresh(patterns or list(Pattern), rng, follows_rating))


def made(puzzle: Puzzle | Fresh, rating: Rating) -> Puzzle:
    return puzzle.made_for(rating) if isinstance(puzzle, Fresh) else puzzle


def hard_points(rng: Random) -> Iterator[Puzzle]:
    """Half of each round have no safe cell."""
    while True:
        for place in rng.sample(range(ROUND), ROUND):
            yield hard_point(rng, is_guess=bool(place % 2))


def answers_in(store: Store) -> list[Answer]:
    """None if the store cannot be read: fresh puzzles can do without it."""
    with suppress(StoreError):
        return store.answers()
    return []


def from_mistakes(store: Store, rng: Random) -> Iterator[Puzzle]:
    """Those that are due. Raises `StoreError`."""
    catch_up_on_verdicts(store)
    yield from due_puzzles(store, rng)


def mixed(store: Store, rng: Random, *, follows_rating: bool = True) -> Iterator[Puzzle | Fresh]:
    """A mistake that is due and a puzzle of any pattern, in turn."""
    catch_up_on_verdicts(store)
    weak = [each.topic for each in weaknesses(store.costs(owner_of(store).games))]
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
    """Each answer is stored as it is given, and an attempt from its first hint."""

    def __init__(
        self, puzzles: Puzzles, store: Store, name: Namer, most: int = ROUND, mode: RoundMode | None = None
    ) -> None:
        # Only a round of mistakes can run out. Other puzzles are made as they come, to start at once.
        rest = islice(puzzles, most)
        first = [] if mode else list(islice(rest, ROUND))
        self._puzzles = chain(first, rest)
        self.size = len(first) if len(first) < ROUND and not mode else most
        """How many puzzles it has: or at most, if it is a long round of mistakes."""
        self.mode, self._began = mode, time.time()
        self.store = store
        self._name = name
        self.earlier = answers_in(store)
        self.rating = rating_after(self.earlier)
        self.results: list[Attempt] = []
        """One for each puzzle that has been shown."""
        self.is_saved = True

    def __iter__(self) -> Iterator[Drill]:
        for place, wanted in enumerate(self._puzzles, 1):
            puzzle = made(wanted, self.rating)
            self.results.append(Attempt(puzzle))
            # To name the pattern is a hint, unless the player chose it.
            is_chosen = isinstance(wanted, Fresh) and len(wanted.patterns) == 1
            drill = self._drill(puzzle, place, puzzle.label if is_chosen else "")
            unfinished = (it for it in self.earlier if it.is_unfinished and it.daily == puzzle.daily)
            left = next(unfinished, None) if puzzle.daily else None
            before = self.rating
            if left:  # It goes on where it was left, and takes the place of that miss.
                before, drill.is_hinted = rating_after(it for it in self.earlier if it is not left), True
                drill.clock.stop(at=left.seconds)
                drill.clock.start()
            drill.on_hint = drill.on_done = partial(
                self._store, puzzle, before, left.at if left else time.time()
            )
            yield drill

    def _drill(self, puzzle: Puzzle, place: int, subject: str) -> Drill:
        name = "Daily puzzle" if puzzle.daily else f"Puzzle {place} of {self.size}"
        if puzzle.missed:
            return MistakeDrill(Label(name, "your mistake"), puzzle, puzzle.missed, self._name)
        task = "Open a cell that is sure to be safe."
        if self.mode is RoundMode.GUESSING:
            subject = "is it a guess?"
            task = "Open a safe cell if there is one. If there is none, guess one of the safest."
        return Drill(Label(name, puzzle.daily or subject), puzzle, task, self._name)

    def _store(self, puzzle: Puzzle, before: Rating, at: float, drill: Exercise) -> None:
        """Until it is done, it stands as a miss."""
        answer = Answer(
            *(at, date.today().isoformat(), puzzle.technique, puzzle.mistake, drill.is_right),
            *(drill.clock.seconds, puzzle.pattern, puzzle.rating, drill.is_hinted, puzzle.daily),
            *(not drill.is_done, self.mode, self._began),
        )
        self.rating = before.after(answer)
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
        """The pattern that cost the most credit in this round. None if all were solved without a hint."""
        lost = defaultdict[Pattern, float](float)
        for puzzle, answer, _ in self.results:
            if answer and answer.credit < 1 and puzzle.pattern:
                lost[puzzle.pattern] += 1 - answer.credit
        return max(lost, key=lost.__getitem__, default=None)

    @property
    def is_rated(self) -> bool:
        return any(answer.is_rated for answer in self.answers)

    def comes_back(self, answer: Answer) -> str:
        """When its mistake is next due, as in "in 3 days"."""
        if (day := next_days([*self.earlier, *self.answers]).get(answer.mistake or "")) is None:
            return "no more"
        days = day - date.today().toordinal()
        return {0: "today", 1: "tomorrow"}.get(max(days, 0), f"in {days} days")

    def closing(self) -> str:
        if not (answers := self.answers):
            return "No puzzle was answered."
        solved = f"{sum(answer.solved for answer in answers)} of {len(answers)} solved."
        unsaved = "" if self.is_saved else f" {NOT_KEPT}"
        rating = f" Your rating is {round(self.rating.points)}, {moved(self.change)}." * self.is_rated
        return f"{solved}{rating}{unsaved}"


def moved(change: int) -> str:
    return f"{'up' if change > 0 else 'down'} {abs(change)}" if change else "unchanged"

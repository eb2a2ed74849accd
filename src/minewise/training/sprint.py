"""The sprint: small cut-outs against the clock, for seeing known patterns faster."""

import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.resources import files
from itertools import takewhile
from random import Random
from statistics import median

from minewise.coach.phrases import Namer
from minewise.coach.proving.patterns import Pattern
from minewise.progress.players import owner_of
from minewise.session.clock import Clock
from minewise.store.records import Answer, RoundMode
from minewise.store.schema import StoreError
from minewise.store.store import Store
from minewise.training.boards import turned
from minewise.training.drills import Drill
from minewise.training.exercise import Exercise, Label
from minewise.training.practice import NOT_KEPT, Round, answers_in
from minewise.training.puzzles import Puzzle
from minewise.training.rating import Rating, usual_rating

SECONDS, PENALTY = 180, 10
_MOST_PUZZLES = 10_000
_SLOWEST_WEIGHT = 4
"""Beside 1 for a pattern that takes no time."""


def cut_outs(store: Store, rng: Random) -> Iterator[Puzzle]:
    """They are found beforehand, by scripts/find_cut_outs.py, since a search would hold up the next one."""
    known = tomllib.loads(files(__package__).joinpath("cut_outs.toml").read_text("utf-8"))
    pauses = _pauses(store)
    longest = max(pauses.get(name, 0) for name in known) or 1
    weights = [1 + (_SLOWEST_WEIGHT - 1) * (pauses.get(name, 0) / longest) ** 2 for name in known]
    decks = {name: list[str]() for name in known}
    while True:
        [name] = rng.choices(list(known), weights)
        decks[name] = decks[name] or rng.sample(known[name], len(known[name]))
        yield Puzzle(turned(decks[name].pop().split(), rng), Pattern(name), usual_rating(Pattern(name)))


def _pauses(store: Store) -> dict[str, float]:
    """The seconds that each pattern takes in games, and in the latest sprints, together."""
    sprinted = [answer for answer in answers_in(store) if answer.mode == RoundMode.SPRINT]
    pauses: dict[str, float] = dict(_times(sprinted[-200:]).items())
    with suppress(StoreError):
        for name, its in store.costs(owner_of(store).games).patterns.items():
            pauses[name] = pauses.get(name, 0) + its.thinking / max(its.met, 1)
    return pauses


def _times(answers: Sequence[Answer]) -> dict[Pattern, float]:
    """The median of the right answers."""
    seconds = {it: [each.seconds for each in answers if each.solved and each.pattern == it] for it in Pattern}
    return {pattern: median(its) for pattern, its in seconds.items() if its}


class Sprint(Round):
    """With a `count` of puzzles it has no clock, and is compared only with others that had none."""

    def __init__(self, store: Store, name: Namer, rng: Random, count: int | None = None) -> None:
        mode = RoundMode.UNTIMED_SPRINT if count else RoundMode.SPRINT
        puzzles = takewhile(lambda _: not self.is_out_of_time, cut_outs(store, rng))
        super().__init__(puzzles, store, name, count or _MOST_PUZZLES, mode)
        self.is_timed = not count
        self.clock = Clock()
        self._sprints = [answer for answer in self.earlier if answer.mode == mode]

    @property
    def seconds_left(self) -> float:
        return max(SECONDS - self.clock.seconds - PENALTY * (len(self.answers) - self.score), 0)

    @property
    def is_out_of_time(self) -> bool:
        return self.is_timed and not self.seconds_left

    @property
    def score(self) -> int:
        return sum(answer.solved for answer in self.answers)

    @property
    def best(self) -> int | None:
        """Before this one."""
        return max(Counter(it.round_began for it in self._sprints if it.solved).values(), default=None)

    def times(self) -> list[tuple[Pattern, float, float | None]]:
        """Each pattern with its seconds now and in earlier sprints, the slowest first."""
        now, earlier = _times(self.answers), _times(self._sprints)
        return [(it, now[it], earlier.get(it)) for it in sorted(now, key=now.__getitem__, reverse=True)]

    def _drill(self, puzzle: Puzzle, place: int, subject: str) -> Drill:
        self.clock.start()
        label = Label("Sprint" if self.is_timed else f"Puzzle {place} of {self.size}")
        return Drill(label, puzzle, "Open a cell that is sure to be safe.", self._name)

    def _store(self, puzzle: Puzzle, before: Rating, at: float, drill: Exercise) -> None:
        if not self.is_out_of_time:
            super()._store(puzzle, before, at, drill)

    def closing(self) -> str:
        missed = len(self.answers) - self.score
        told = [f"You solved {self.score}, and missed {missed}." if missed else f"You solved {self.score}."]
        if self.best is not None:
            told.append(f"Your best {'was' if self.score > self.best else 'is'} {self.best}.")
        return " ".join(told if self.is_saved else [*told, NOT_KEPT])

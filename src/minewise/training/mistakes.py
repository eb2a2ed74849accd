"""The player's own mistakes, and when each is due to be drilled."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from minewise.coach.reviewing.verdicts import DRILLED_VERDICTS, Excuse
from minewise.progress.players import owner_of
from minewise.store.records import Answer, key_of
from minewise.store.store import Store

INTERVALS = (1, 3, 7, 21)
"""The days until a mistake comes back, after each solution in a row. One more puts it away."""
_DAYS_TO_LEARN_IN_1_1 = 2


class Mistake(NamedTuple):
    game: int
    number: int
    """The move's, from 1."""
    key: str
    is_far: bool = False
    """Whether the only safe cells were across the board."""


def mistakes_in(store: Store) -> list[Mistake]:
    """Each once, those of the latest games first. Any whose safe cell was far away come after all others."""
    games = owner_of(store).games
    moves = store.moves_judged(DRILLED_VERDICTS, games)
    found = [
        Mistake(game, number, key_of(code, number, seconds), excuse == Excuse.FAR)
        for game, number, code, seconds, excuse in moves
        if excuse in (None, Excuse.FAR)
    ]
    found.sort(key=lambda mistake: mistake.is_far)
    return list({mistake.key: mistake for mistake in found}.values())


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


def due(mistakes: Sequence[Mistake], answers: Sequence[Answer]) -> list[Mistake]:
    """Those that have come back, and then those that were never drilled."""
    days, today = next_days(answers), date.today().toordinal()
    found = [each for each in mistakes if (day := days.get(each.key, today)) is not None and day <= today]
    return sorted(found, key=lambda mistake: mistake.key not in days)

"""What there is to do today, and the lines that tell a friend how it went."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice
from random import Random

from minewise.progress.players import owner_of
from minewise.rules.game import Status
from minewise.rules.size import Size
from minewise.store.records import Answer, Mark, Record, timestamp
from minewise.store.store import Store
from minewise.training.mistakes import due_puzzles, next_days
from minewise.training.practice import ROUND
from minewise.training.puzzles import Puzzle

MOST_COUNTED = 2 * ROUND
"""Of the mistakes that are due. Each takes a replay to check, and a larger count would only daunt."""


class Today:
    """The dailies change at midnight UTC, so that they are the same for everyone. All else is local."""

    def __init__(self, store: Store, size: Size) -> None:
        """Raises `StoreError`."""
        self.mistakes = len(todays_mistakes(store, Random(0)))
        """How many are due."""
        self.board = store.daily_game(daily_date().isoformat(), size)
        self.run = _run_of_days(store, store.answers())
        """Days in a row with a game or a puzzle, up to today or yesterday."""
        self.whose = owner_of(store).note
        """What to say of whose mistakes they are, where the replays are of several players."""


def daily_date() -> date:
    return datetime.now(UTC).date()


def daily_answer(answers: Sequence[Answer]) -> Answer | None:
    day = daily_date().isoformat()
    return next((answer for answer in answers if answer.daily == day and not answer.is_unfinished), None)


def todays_mistakes(store: Store, rng: Random) -> list[Puzzle]:
    """Those that have come back, and new ones up to a round a day, so that a day's work has an end."""
    answers, today = store.answers(), date.today().isoformat()
    drilled = next_days(answers).keys()
    begun_today = drilled - {answer.mistake for answer in answers if answer.day < today}
    found, room = list[Puzzle](), ROUND - len(begun_today)
    for puzzle in islice(due_puzzles(store, rng), MOST_COUNTED):
        if puzzle.mistake not in drilled and (room := room - 1) < 0:
            break
        found.append(puzzle)
    return found


def _run_of_days(store: Store, answers: Sequence[Answer]) -> int:
    with_puzzles = {answer.day for answer in answers}

    def was_played(day: date) -> bool:
        start, end = (timestamp(datetime.combine(day + timedelta(n), time()).timestamp()) for n in (0, 1))
        return day.isoformat() in with_puzzles or store.has_played_between(start, end)

    last, run = date.today() - timedelta(not was_played(date.today())), 0
    while was_played(last - timedelta(run)):
        run += 1
    return run


def puzzle_line(answer: Answer) -> str:
    """It names no cell and no pattern."""
    help_taken = ", with a hint" if answer.hinted else ""
    how = f"solved in {answer.seconds:.2f} s{help_taken}" if answer.solved else "missed"
    return f"minewise daily puzzle {answer.daily}: {how}"


def board_line(record: Record) -> str:
    """For a daily game that is over. It tells nothing of the board."""
    how = f"{'won in' if record.status == Status.WON else 'lost after'} {record.seconds:.2f} s"
    how += ", with help" if record.marks & {Mark.HINTED, Mark.CHANCES} else ""
    how += ", not at the first try" if record.marks & {Mark.KNOWN, Mark.RETRIED} else ""
    grade = f" {record.deal.grade}" if record.deal.grade else ""
    return f"minewise daily {record.game.size.title}{grade} {record.daily}: {how}"

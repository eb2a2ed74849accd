"""Adding games from another store or from replay files, each only once."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import astuple, dataclass

from minewise.dealing.guesses import Guesses
from minewise.store.database import Database
from minewise.store.records import Answer, Mark, Record
from minewise.store.replays import mode_of


@dataclass
class Merged:
    """How many games went each way."""

    added: int = 0
    continued: int = 0
    """Unfinished here, and played on there."""
    known: int = 0
    unreadable: int = 0
    unmarked: int = 0
    """Added, but unranked because their marks could not be read."""

    @property
    def total(self) -> int:
        return self.added + self.continued + self.known + self.unreadable

    def __add__(self, other: Merged) -> Merged:
        return Merged(*map(sum, zip(astuple(self), astuple(other), strict=True)))


def merge(
    db: Database, games: Iterable[Record], answers: Iterable[Answer] = (), *, keep_ids: bool = False
) -> Merged:
    """Add what the store lacks, all or none. Like games among these stay as many as they are."""
    with db.transaction():
        merger = _Merger(db, keep_ids=keep_ids)
        # Exact matches go first, so that no game takes the place of a like one from the same second.
        for theirs in [theirs for theirs in games if not merger.take_if_plain(theirs)]:
            merger.take(theirs)
        db.add_answers(answers)
    return merger.merged


class _Merger:
    def __init__(self, db: Database, *, keep_ids: bool) -> None:
        self._db = db
        self._keep_ids = keep_ids
        self._matched: set[int | None] = set()
        self.merged = Merged()

    def take_if_plain(self, theirs: Record) -> bool:
        """Take a game that is here already, or that nothing here resembles."""
        twins = self._db.twins_of(theirs, besides=self._matched)
        if same := next(filter(theirs.is_same_game, twins), None):
            self._match(same, theirs)
        elif twins:
            return False
        else:
            self._add(theirs)
        return True

    def take(self, theirs: Record) -> None:
        for twin in self._db.twins_of(theirs, besides=self._matched):
            if theirs.leads_to(twin):
                return self._keep(twin, theirs)
            if twin.leads_to(theirs):
                self.merged.continued += 1
                return self._replace(twin, theirs)
        return self._add(theirs)

    def _match(self, twin: Record, theirs: Record) -> None:
        # The original knows more than its export, and a file can tell of moved mines that were not noted.
        if twin.is_imported and (not theirs.is_imported or _rules_told(theirs) > _rules_told(twin)):
            self.merged.known += 1
            self._replace(twin, theirs)
        elif twin.status != theirs.status and twin.touched < theirs.touched and not theirs.is_imported:
            self.merged.continued += 1
            self._replace(twin, theirs)
        else:
            self._keep(twin, theirs)

    def _keep(self, twin: Record, theirs: Record) -> None:
        # A sound copy knows the marks that damage had cost, and any help that was taken there.
        if twin.id and twin.is_imported == theirs.is_imported and Mark.RECOVERED not in theirs.marks:
            self._db.set_marks(twin.id, twin.marks - {Mark.RECOVERED} | theirs.marks)
        self._matched.add(twin.id)
        self.merged.known += 1

    def _replace(self, twin: Record, theirs: Record) -> None:
        if not twin.is_imported:
            theirs.marks |= twin.marks
        self._finish(self._db.replace(twin, theirs), theirs)

    def _add(self, theirs: Record) -> None:
        self.merged.added += 1
        self.merged.unmarked += Mark.RECOVERED in theirs.marks
        self._finish(self._db.add(theirs, theirs.id if self._keep_ids else None), theirs)

    def _finish(self, game_id: int, theirs: Record) -> None:
        theirs.id = game_id
        self._matched.add(game_id)
        self._db.add_review(theirs, theirs.review)


def _rules_told(record: Record) -> tuple[bool, bool]:
    """By which rule its mines moved, which says more than that they did."""
    return record.rule.guesses is not Guesses.LUCK, mode_of(record).moves_mines

"""Carrying one store's games into another, with their marks and dates."""

from __future__ import annotations

from dataclasses import dataclass

from minewise.records import saving
from minewise.records.drills import add_answers
from minewise.records.model import Mark, Record
from minewise.records.salvage import Salvage, Salvaged
from minewise.records.schema import transaction
from minewise.records.store import Store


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


def merge(store: Store, salvage: Salvage, *, keep_ids: bool = False) -> Merged:
    """Add the games and the drills that the store lacks, all or none."""
    with transaction(store.db):
        merger = _Merger(store, keep_ids=keep_ids)
        # Exact matches go first, so that no game takes the place of a like one from the same second.
        for found in [found for found in salvage.games() if not merger.take_if_plain(found)]:
            merger.take(found)
        add_answers(store, salvage.answers())
    merger.merged.unreadable = salvage.unreadable
    return merger.merged


class _Merger:
    def __init__(self, store: Store, *, keep_ids: bool) -> None:
        self._store = store
        self._keep_ids = keep_ids
        self._matched: set[int | None] = set()
        self.merged = Merged()

    def take_if_plain(self, found: Salvaged) -> bool:
        """Take a game that is here already, or that nothing here resembles."""
        twins = self._twins(found.record)
        if same := next((twin for twin in twins if saving.is_same(twin, found.record)), None):
            self._match(same, found)
        elif twins:
            return False
        else:
            self._add(found)
        return True

    def take(self, found: Salvaged) -> None:
        for twin in self._twins(found.record):
            if saving.leads_to(found.record, twin):
                return self._match(twin, found)
            if twin.id and saving.leads_to(twin, found.record):
                saving.append(self._store, found.record, twin.id, twin.stored_moves)
                self.merged.continued += 1
                return self._finish(twin.id, found)
        return self._add(found)

    def _twins(self, record: Record) -> list[Record]:
        return saving.twins_of(self._store, record, besides=self._matched)

    def _match(self, twin: Record, found: Salvaged) -> None:
        if Mark.RECOVERED not in found.record.marks:  # A sound copy knows the marks that damage had cost.
            self._store.db.execute("DELETE FROM marks WHERE game = ? AND mark = ?", (twin.id, Mark.RECOVERED))
            saving.add_marks(self._store, twin.id or 0, found.record.marks)
        self._matched.add(twin.id)
        self.merged.known += 1

    def _add(self, found: Salvaged) -> None:
        self.merged.added += 1
        self.merged.unmarked += Mark.RECOVERED in found.record.marks
        self._finish(
            saving.add(self._store, found.record, found.record.id if self._keep_ids else None), found
        )

    def _finish(self, game_id: int, found: Salvaged) -> None:
        found.record.id = game_id
        self._matched.add(game_id)
        saving.add_findings(self._store, found.record, found.findings)

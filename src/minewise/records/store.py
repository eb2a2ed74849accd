"""Asking the store about its games. `saving.py` writes them."""

from __future__ import annotations

import sqlite3
from collections.abc import Generator
from contextlib import closing
from itertools import islice

from minewise.dealing.deals import Deal
from minewise.errors import printable
from minewise.records.model import Entry, Findings, FrontEnd, Origin, Record, StoredPauses, StoredVerdict
from minewise.records.rows import (
    ENTRY_COLUMNS,
    SEAT_COLUMNS,
    BadValueError,
    clicks_from,
    entry_from,
    figure,
    layout_from,
    record_from,
)
from minewise.records.schema import transaction
from minewise.rules.game import Status
from minewise.rules.mouse import Click, tally
from minewise.rules.size import Size

_MARKS = "(SELECT group_concat(mark) FROM marks WHERE game = id)"
_CODE = "(SELECT code FROM layouts WHERE game = id)"
_VERDICT = "number, CAST(verdict AS TEXT), CAST(missed AS TEXT), CAST(context AS TEXT)"
_SOUND_PAUSES = (
    "typeof(technique) = 'text' AND typeof(times) = 'integer' AND pauses.seconds BETWEEN 0 AND 1e9"
)


class Store:
    """A game with a bad value is passed over, and noted in `damaged`."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.damaged: dict[int, str] = {}
        """What is wrong with each game that was found to be damaged, by its id."""

    def load(self, game_id: int) -> Record | None:
        """The game, or None if there is none. Raises `BadValueError` if it is damaged."""
        with transaction(self.db, "DEFERRED"):
            record = self.load_unmarked(game_id)
            if record:
                record.marks, record.judged = self.marks(game_id), self.judged(game_id)
                record.clicks, record.origin = self.clicks(game_id), self.origin(game_id)
                record.stored_clicks = len(record.clicks or ())
        return record

    def load_unmarked(self, game_id: int) -> Record | None:
        """`load`, from just the tables that a game cannot do without, in a store of any version."""
        query = f"SELECT {_CODE}, {SEAT_COLUMNS}, {ENTRY_COLUMNS} FROM games WHERE id = ?"
        row = self.db.execute(query, [game_id]).fetchone()
        if row is None:
            return None
        query = "SELECT action, row, col, seconds FROM moves WHERE game = ? ORDER BY number"
        entry = entry_from(row[6:], [], row[0])
        return record_from(entry, row[1:6], self.db.execute(query, [game_id]).fetchall())

    def marks(self, game_id: int) -> set[str]:
        query = "SELECT coalesce(CAST(mark AS TEXT), '') FROM marks WHERE game = ?"
        return {mark for [mark] in self.db.execute(query, [game_id])}

    def clicks(self, game_id: int) -> list[Click] | None:
        [count] = self.db.execute("SELECT clicks FROM games WHERE id = ?", [game_id]).fetchone()
        query = "SELECT kind, row, col, seconds FROM clicks WHERE game = ? ORDER BY number"
        return clicks_from(self.db.execute(query, [game_id]).fetchall(), count)

    def origin(self, game_id: int) -> Origin | None:
        query = "SELECT CAST(mode AS INTEGER), CAST(player AS TEXT) FROM games WHERE id = ?"
        mode, player = self.db.execute(query, [game_id]).fetchone()
        return None if mode is None else Origin(mode, printable(player or ""))

    def judged(self, game_id: int) -> int:
        query = "SELECT max(0, min(CAST(judged AS INTEGER), moves)) FROM games WHERE id = ?"
        return int(self.db.execute(query, [game_id]).fetchone()[0] or 0)

    def findings(self, game_id: int) -> Findings:
        query = f"SELECT {_VERDICT} FROM verdicts WHERE game = ? AND number NOT NULL AND verdict NOT NULL"
        verdicts = list(map(StoredVerdict._make, self.db.execute(query, [game_id])))
        query = f"SELECT technique, times, seconds FROM pauses WHERE game = ? AND {_SOUND_PAUSES}"
        return Findings(
            verdicts, self.judged(game_id), list(map(StoredPauses._make, self.db.execute(query, [game_id])))
        )

    def all_verdicts(self) -> list[tuple[int, int, str, str | None, str | None]]:
        """Each as its game's id, followed by the parts of a `StoredVerdict`."""
        return self.db.execute(f"SELECT game, {_VERDICT} FROM verdicts").fetchall()

    def all_pauses(self) -> list[StoredPauses]:
        """Summed over the games, with the costliest technique first."""
        query = f"""SELECT technique, CAST(total(times) AS INTEGER), total(pauses.seconds)
                    FROM pauses JOIN games ON id = game WHERE damage IS NULL AND {_SOUND_PAUSES}
                    GROUP BY technique ORDER BY 3 DESC"""
        return list(map(StoredPauses._make, self.db.execute(query)))

    def latest_unfinished(self, front_end: FrontEnd | None = None) -> Record | None:
        """The one that was played last, in that front end, or else preferably at a terminal."""
        if front_end:
            return self._first("status = 'playing' AND front_end = ? ORDER BY touched DESC", front_end)
        return self._first("status = 'playing' ORDER BY at_terminal DESC, touched DESC")

    def latest_finished(self) -> Record | None:
        return self._first("status IN ('won', 'lost') ORDER BY touched DESC")

    def unjudged(self) -> list[int]:
        """The ids of the ended games that lack verdicts: losses first, as they tell the most."""
        query = """SELECT id FROM games WHERE damage IS NULL AND status != 'playing' AND judged < moves
                   ORDER BY status != 'lost', touched DESC"""
        return [game_id for [game_id] in self.db.execute(query)]

    def _first(self, condition: str, *values: str) -> Record | None:
        query = f"SELECT id FROM games WHERE damage IS NULL AND {condition}"
        with closing(self.db.execute(query, values)) as ids:
            return next(filter(None, (self.load_if_sound(game_id) for [game_id] in ids)), None)

    def load_if_sound(self, game_id: int) -> Record | None:
        try:
            return self.load(game_id)
        except BadValueError as error:
            self.damaged[game_id] = str(error)
            return None

    def is_empty(self) -> bool:
        return self.db.execute("SELECT 1 FROM games LIMIT 1").fetchone() is None

    def has_daily(self, day: str, size: Size, deal: Deal) -> bool:
        query = "SELECT 1 FROM games WHERE daily = ? AND rows = ? AND cols = ? AND mines = ? AND deal = ?"
        return self.db.execute(query, (day, size.rows, size.cols, size.mines, deal)).fetchone() is not None

    def fastest(self, size: Size, deal: Deal) -> int | None:
        """The id of the ranked win that holds the best time."""
        condition = """status = 'won' AND rows = ? AND cols = ? AND mines = ? AND deal = ?
                       AND id NOT IN (SELECT game FROM marks) ORDER BY seconds, touched"""
        with closing(self._entries(condition, size.rows, size.cols, size.mines, deal)) as entries:
            return next((entry.id for entry in entries), None)

    def history(self, limit: int | None = None) -> list[Entry]:
        """Newest first. An unfinished game's code is withheld, since it gives the mines away."""
        with closing(self._entries("1 ORDER BY started DESC, id DESC", with_codes=True)) as entries:
            return [
                entry._replace(
                    code=None if entry.status == Status.PLAYING else entry.code,
                    clicks=self._click_counts(entry.id),
                )
                for entry in islice(entries, limit)
            ]

    def _click_counts(self, game_id: int) -> dict[str, int] | None:
        query = (
            "SELECT clicks, (SELECT group_concat(kind) FROM clicks WHERE game = id) FROM games WHERE id = ?"
        )
        count, kinds = self.db.execute(query, [game_id]).fetchone()
        counts = tally((kinds or "").split(","))
        return counts if sum(counts.values()) == count else None

    def ended(self) -> list[Entry]:
        """The games that were won, lost or abandoned, in the order of their ends, without their codes."""
        return list(self._entries("status != 'playing' ORDER BY touched, id"))

    def _entries(self, condition: str, *values: object, with_codes: bool = False) -> Generator[Entry]:
        columns = f"{_MARKS}, {_CODE if with_codes else 'NULL'}, solved_three_bv, has_flags, {ENTRY_COLUMNS}"
        query = f"SELECT {columns} FROM games WHERE damage IS NULL AND {condition}"
        with closing(self.db.execute(query, values)) as rows:
            for marks, code, solved, has_flags, *row in rows:
                try:
                    entry = entry_from(row, [] if marks is None else sorted(marks.split(",")), code)
                    if with_codes:
                        layout_from(entry)
                except BadValueError as error:
                    self.damaged[row[0]] = str(error)
                else:
                    solved = figure(solved, entry.size) if entry.three_bv else None
                    yield entry._replace(solved_three_bv=solved, has_flags=bool(has_flags))

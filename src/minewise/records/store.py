"""Writing games to the store, and reading them back."""

from __future__ import annotations

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from minewise.dealing.deals import Deal
from minewise.formats.code import read_code, write_code
from minewise.records.model import ABANDONED, Entry, FrontEnd, Mark, Record, Seat
from minewise.records.schema import DamagedStoreError, transaction
from minewise.rules.game import Action, Game, Move, Status
from minewise.rules.size import Size

LARGEST_ID = 2**63 - 1


@contextmanager
def reading_rows() -> Iterator[None]:
    """Values that make no sense are damage that SQLite cannot see."""
    try:
        yield
    except (ValueError, TypeError) as error:
        raise DamagedStoreError(str(error)) from error


class Store:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db

    def add(self, record: Record) -> None:
        """Store a begun game as a new one, and give it its id."""
        game, seat, size = record.game, record.seat, record.game.size
        assert game.layout
        with transaction(self.db):
            game_id = self.db.execute(
                """INSERT INTO games (started, touched, front_end, at_terminal, quiet, rows, cols, mines,
                                      deal, daily, status, moves, seconds)
                   VALUES (strftime('%Y-%m-%dT%H:%M:%SZ'), 0, ?, ?, ?, ?, ?, ?, ?, ?, 'playing', 0, 0)""",
                (*seat, size.rows, size.cols, size.mines, record.deal, record.daily),
            ).lastrowid
            assert game_id
            self.db.execute(
                "INSERT INTO layouts VALUES (?, ?)", (game_id, write_code(game.layout, game.first))
            )
            self._write(game_id, 0, record)
        record.id, record.stored_moves, record.store = game_id, len(game.moves), self

    def update(self, record: Record) -> bool:
        """Append the game's new moves. False if it has gone on elsewhere; then only its marks are kept."""
        assert record.id is not None
        with transaction(self.db):
            written = self._write(record.id, record.stored_moves, record)
        if written:
            record.stored_moves = len(record.game.moves)
        return written

    def _write(self, game_id: int, stored: int, record: Record) -> bool:
        game = record.game
        self.db.executemany("INSERT OR IGNORE INTO marks VALUES (?, ?)", [(game_id, m) for m in record.marks])
        three_bv = game.layout.three_bv if game.layout and game.status is Status.WON else None
        # A game only grows, so its move count tells whether another terminal has written to it.
        changed = self.db.execute(
            """UPDATE games SET touched = ?, status = ?, moves = ?, seconds = ?, three_bv = ?
               WHERE id = ? AND moves = ? AND status = 'playing'""",
            (time.time(), record.status, len(game.moves), record.seconds, three_bv, game_id, stored),
        ).rowcount
        if changed:
            new = enumerate(game.moves[stored:], stored + 1)
            self.db.executemany(
                "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)",
                [(game_id, number, move.action, *move.cell, move.seconds) for number, move in new],
            )
        return bool(changed)

    def add_verdicts(self, game_id: int, verdicts: Iterable[tuple[int, str, str | None]]) -> None:
        """Each is a move's number, its verdict, and the technique that was missed."""
        with transaction(self.db):
            rows = [(game_id, *verdict) for verdict in verdicts]
            self.db.executemany("INSERT OR REPLACE INTO verdicts VALUES (?, ?, ?, ?)", rows)

    def load(self, game_id: int) -> Record | None:
        row = self.db.execute(
            """SELECT front_end, at_terminal, quiet, deal, daily, status, moves, seconds, code
               FROM games JOIN layouts ON game = id WHERE id = ?""",
            (game_id,),
        ).fetchone()
        if row is None:
            return None
        front_end, at_terminal, quiet, deal, daily, status, count, seconds, code = row
        moves = self.db.execute(
            "SELECT action, row, col, seconds FROM moves WHERE game = ? AND number <= ? ORDER BY number",
            (game_id, count),
        ).fetchall()
        with reading_rows():
            played = (Move(Action(action), (row, col), float(at)) for action, row, col, at in moves)
            game = Game.on(read_code(code).layout, played)
            if len(game.moves) != count or game.layout is None or status not in (game.status, ABANDONED):
                raise ValueError(f"the moves of game {game_id} do not add up")
            seat = Seat(FrontEnd(front_end), bool(at_terminal), bool(quiet))
            record = Record(game, seat, Deal(deal), daily, self.marks(game_id), float(seconds))
        record.abandoned = status == ABANDONED
        record.id, record.stored_moves, record.store = game_id, count, self
        return record

    def marks(self, game_id: int) -> set[Mark]:
        with reading_rows():
            return {
                Mark(mark) for [mark] in self.db.execute("SELECT mark FROM marks WHERE game = ?", [game_id])
            }

    def latest_unfinished(self, front_end: FrontEnd | None = None) -> Record | None:
        """The one that was played last, in that front end, or else preferably at a terminal."""
        if front_end:
            return self._latest("status = 'playing' AND front_end = ? ORDER BY touched DESC", front_end)
        return self._latest("status = 'playing' ORDER BY at_terminal DESC, touched DESC")

    def latest_finished(self) -> Record | None:
        return self._latest("status IN ('won', 'lost') ORDER BY touched DESC")

    def _latest(self, condition: str, *values: str) -> Record | None:
        row = self.db.execute(f"SELECT id FROM games WHERE {condition} LIMIT 1", values).fetchone()
        return self.load(row[0]) if row else None

    def has_daily(self, day: str, size: Size) -> bool:
        query = "SELECT 1 FROM games WHERE daily = ? AND rows = ? AND cols = ? AND mines = ?"
        return self.db.execute(query, (day, size.rows, size.cols, size.mines)).fetchone() is not None

    def fastest(self, size: Size, deal: Deal) -> int | None:
        """The id of the ranked win that holds the best time."""
        row = self.db.execute(
            """SELECT id FROM games WHERE status = 'won' AND rows = ? AND cols = ? AND mines = ? AND deal = ?
               AND id NOT IN (SELECT game FROM marks) ORDER BY seconds, touched LIMIT 1""",
            (size.rows, size.cols, size.mines, deal),
        ).fetchone()
        return int(row[0]) if row else None

    def history(self, limit: int | None = None) -> list[Entry]:
        """Newest first. An unfinished game's code is withheld, since it gives the mines away."""
        rows = self.db.execute(
            """SELECT id, started, status, rows, cols, mines, deal, moves, seconds,
                      (SELECT group_concat(mark) FROM marks WHERE game = id),
                      (SELECT code FROM layouts WHERE game = id AND status != 'playing')
               FROM games ORDER BY id DESC LIMIT ?""",
            (LARGEST_ID if limit is None else min(limit, LARGEST_ID),),
        ).fetchall()
        with reading_rows():
            return [
                Entry(id_, started, status, Size(*size), deal, _split(marks), moves, float(seconds), code)
                for id_, started, status, *size, deal, moves, seconds, marks, code in rows
            ]


def _split(marks: str | None) -> list[str]:
    return sorted(marks.split(",")) if marks else []

"""The store's tables, and bringing an older store up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from minewise.errors import MinewiseError

MIGRATIONS: list[list[str]] = [
    [
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            started TEXT NOT NULL,
            touched REAL NOT NULL,
            front_end TEXT NOT NULL,
            quiet INTEGER NOT NULL,
            at_terminal INTEGER NOT NULL,
            rows INTEGER NOT NULL,
            cols INTEGER NOT NULL,
            mines INTEGER NOT NULL,
            deal TEXT NOT NULL,
            daily TEXT,
            status TEXT NOT NULL,
            moves INTEGER NOT NULL,
            seconds REAL NOT NULL,
            three_bv INTEGER
        )""",
        "CREATE TABLE layouts (game INTEGER PRIMARY KEY REFERENCES games, code TEXT NOT NULL)",
        """CREATE TABLE moves (
            game INTEGER NOT NULL REFERENCES games,
            number INTEGER NOT NULL,
            action TEXT NOT NULL,
            row INTEGER NOT NULL,
            col INTEGER NOT NULL,
            seconds REAL NOT NULL,
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID""",
        """CREATE TABLE marks (
            game INTEGER NOT NULL REFERENCES games,
            mark TEXT NOT NULL,
            PRIMARY KEY (game, mark)
        ) WITHOUT ROWID""",
        """CREATE TABLE verdicts (
            game INTEGER NOT NULL REFERENCES games,
            number INTEGER NOT NULL,
            verdict TEXT NOT NULL,
            missed TEXT,
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID""",
        "CREATE INDEX unfinished ON games (at_terminal, touched) WHERE status = 'playing'",
        "CREATE INDEX unfinished_by_front_end ON games (front_end, touched) WHERE status = 'playing'",
        "CREATE INDEX dailies ON games (daily) WHERE daily IS NOT NULL",
    ],
    [
        # An SQL dump leaves `user_version` out, so the version stands here too.
        "CREATE TABLE about (version INTEGER NOT NULL)",
        "INSERT INTO about VALUES (2)",
        # So every game is judged again: version 1's verdicts lack their context, and can be wrong on chords.
        "ALTER TABLE games ADD judged INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD damage TEXT",
        "ALTER TABLE games ADD solved_three_bv INTEGER",
        "ALTER TABLE games ADD has_flags INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD clicks INTEGER",
        """UPDATE games SET solved_three_bv = three_bv,
                            has_flags = EXISTS (SELECT 1 FROM moves WHERE game = id AND action = 'flag')""",
        """CREATE TABLE clicks (
            game INTEGER NOT NULL REFERENCES games,
            number INTEGER NOT NULL,
            row INTEGER,
            col INTEGER,
            seconds REAL NOT NULL,
            kind TEXT NOT NULL,
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID""",
        "CREATE INDEX by_start ON games (started)",
        "CREATE INDEX by_code ON layouts (code)",
        "ALTER TABLE games ADD mode INTEGER",
        "ALTER TABLE games ADD player TEXT",
        "ALTER TABLE verdicts ADD context TEXT",
        """CREATE TABLE pauses (
            game INTEGER NOT NULL REFERENCES games,
            technique TEXT NOT NULL,
            times INTEGER NOT NULL,
            seconds REAL NOT NULL,
            PRIMARY KEY (game, technique)
        ) WITHOUT ROWID""",
        """CREATE TABLE drills (
            at REAL PRIMARY KEY,
            day TEXT NOT NULL,
            technique TEXT NOT NULL,
            mistake TEXT,
            solved INTEGER NOT NULL,
            seconds REAL NOT NULL
        )""",
    ],
    [
        "ALTER TABLE games ADD question_marks TEXT",
        # Counted when a game ends, so that a list of games need not read every click.
        "ALTER TABLE games ADD right_clicks INTEGER",
        "ALTER TABLE games ADD double_clicks INTEGER",
        """UPDATE games SET (right_clicks, double_clicks) =
               (SELECT sum(kind = 'right'), sum(kind = 'double') FROM clicks WHERE game = id)
           WHERE status != 'playing'""",
        "CREATE INDEX by_player ON games (player) WHERE player NOT NULL AND damage IS NULL",
        # So that a recovery neither brings a deleted game back from a stale page, nor gives its id away.
        "CREATE TABLE deleted (game INTEGER PRIMARY KEY)",
        "ALTER TABLE drills ADD pattern TEXT",
        "ALTER TABLE drills ADD rating INTEGER",
        "ALTER TABLE drills ADD hinted INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE drills ADD daily TEXT",
        # Every game is judged again, more fairly. Until its turn comes, its old verdicts stand.
        "UPDATE games SET judged = 0",
        "ALTER TABLE verdicts ADD pattern TEXT",
        "DROP TABLE pauses",
        "CREATE INDEX by_board ON games (rows, cols, mines, deal)",
        """CREATE TABLE times (
            game INTEGER PRIMARY KEY REFERENCES games,
            pace REAL NOT NULL,
            clicking REAL NOT NULL,
            thinking REAL NOT NULL,
            moving REAL NOT NULL,
            hunting REAL NOT NULL,
            guessing REAL NOT NULL
        )""",
        """CREATE TABLE patterns (
            game INTEGER NOT NULL REFERENCES games,
            pattern TEXT NOT NULL,
            met INTEGER NOT NULL,
            missed INTEGER NOT NULL,
            lost INTEGER NOT NULL,
            thinking REAL NOT NULL,
            PRIMARY KEY (game, pattern)
        ) WITHOUT ROWID""",
    ],
    [
        "ALTER TABLE drills ADD unfinished INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE drills ADD mode TEXT",
        "ALTER TABLE drills ADD round_began REAL",
        "ALTER TABLE verdicts ADD place INTEGER",
        "ALTER TABLE games ADD guesses TEXT NOT NULL DEFAULT 'luck'",
        "ALTER TABLE games ADD seed TEXT",
        "ALTER TABLE games ADD redrawn TEXT",
        # Only the games whose stored reviews can change are judged again: those with a mistake, which may be
        # a slip or share its place with another; a loss to a mine that may have been added; a gap over 10 s.
        """UPDATE games SET judged = 0 WHERE judged > 0 AND (
               EXISTS (SELECT 1 FROM verdicts WHERE game = id AND coalesce(context, 'far') = 'far'
                       AND verdict IN ('blunder', 'wrong-flag', 'needless-guess', 'poor-guess'))
               OR (mode IN (6, 7) AND status = 'lost')
               OR seconds > 10 + (SELECT max(seconds) FROM moves WHERE game = id)
               OR EXISTS (SELECT 1 FROM moves AS move JOIN moves AS next USING (game)
                          WHERE game = id AND next.number = move.number + 1
                                AND next.seconds > 10 + move.seconds)
           )""",
        "DELETE FROM times WHERE game IN (SELECT id FROM games WHERE judged = 0)",
        "DELETE FROM patterns WHERE game IN (SELECT id FROM games WHERE judged = 0)",
    ],
]
"""Item `n` takes a store from version `n` to the next. A released item is never edited: add another."""

_TABLES = {"games", "layouts", "moves", "marks", "verdicts", "sqlite_sequence"}
MOST_IDS = 10**9 - 1


class StoreError(MinewiseError):
    """The store cannot give what was asked of it."""


class DamagedStoreError(StoreError):
    pass


@contextmanager
def transaction(connection: sqlite3.Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    """All or nothing. Inside another transaction, it is part of that one."""
    if connection.in_transaction:
        yield
        return
    connection.execute(f"BEGIN {kind}")
    with connection:
        yield


def is_current(connection: sqlite3.Connection) -> bool:
    """Whether the store needs no migration. Raises `StoreError` if none can help it."""
    with transaction(connection, "DEFERRED"):
        stamped: int = connection.execute("PRAGMA user_version").fetchone()[0]
        return version_of(connection) == stamped == len(MIGRATIONS)


def migrate(connection: sqlite3.Connection) -> None:
    with transaction(connection):
        for migration in MIGRATIONS[version_of(connection) :]:
            for statement in migration:
                connection.execute(statement)
        connection.execute("UPDATE about SET version = ?", [len(MIGRATIONS)])
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def version_of(connection: sqlite3.Connection) -> int:
    """0 for an empty file. Raises `StoreError` for a newer release's store, or one that is plainly damaged.

    The version stands both in the header and in a table, so damage to one does not pass for a newer release.
    """
    [stamped] = connection.execute("PRAGMA user_version").fetchone()
    tables = {name for [name] in connection.execute("SELECT name FROM sqlite_master")}
    query = "SELECT coalesce(max(CAST(version AS INTEGER)), 2) FROM about"
    stated: int = connection.execute(query).fetchone()[0] if "about" in tables else int(bool(tables))
    if stated > len(MIGRATIONS) and not 0 < stamped <= len(MIGRATIONS):
        raise StoreError("it was made by a newer minewise, and is left untouched")
    if stamped not in (0, stated):
        raise DamagedStoreError("its version is damaged")
    if tables and (stated < 1 or not tables >= _TABLES):
        raise DamagedStoreError("it does not have minewise's tables")
    if tables and connection.execute("SELECT 1 FROM sqlite_sequence WHERE seq >= ?", [MOST_IDS]).fetchone():
        raise DamagedStoreError("its count of games is damaged")
    return stated


def tolerate_damage(connection: sqlite3.Connection) -> None:
    """Let SQLite read a file that is cut short. Raises as `version_of` does."""
    connection.execute("PRAGMA writable_schema = ON")
    version_of(connection)

"""Every question that is put to a store's tables, and every change to their rows."""

import re
import sqlite3
from array import array
from collections.abc import Container, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, suppress

from minewise.dealing.deals import Deal
from minewise.dealing.guesses import Rule
from minewise.rules.game import Status
from minewise.rules.grid import Cell
from minewise.rules.mouse import Click, ClickKind, tally
from minewise.rules.moves import Action
from minewise.rules.size import Size
from minewise.solver.techniques import Technique
from minewise.store.records import (
    ABANDONED,
    Answer,
    Category,
    Costs,
    Entry,
    FrontEnd,
    Mark,
    Origin,
    Record,
    StoredMistake,
    StoredPattern,
    StoredReview,
    StoredTime,
    StoredVerdict,
    VerdictCount,
    key_of,
)
from minewise.store.rows import (
    FURTHER_COLUMNS,
    INTERFACE_COLUMNS,
    BadValueError,
    category_from,
    check_code,
    clicks_from,
    entry_columns,
    entry_from,
    guesses_from,
    record_from,
)
from minewise.store.schema import transaction
from minewise.store.selection import EVERY_GAME, NEWEST_FIRST, PLAYER, Filter, Sort
from minewise.words import printable

_FIGURES = entry_columns("marks", "solved", "clicks", "guesses")
_VERDICT = "number, CAST(verdict AS TEXT), CAST(missed AS TEXT), CAST(context AS TEXT)"
_SOUND_TIME = " AND ".join(f"{column} BETWEEN 0 AND 1e9" for column in StoredTime._fields)
_SOUND_PATTERN = " AND ".join(
    ["typeof(pattern) = 'text'", *(f"{column} BETWEEN 0 AND 1e9" for column in StoredPattern._fields)]
)
_ANSWER = (
    *("at", "day", "technique", "CAST(mistake AS TEXT)", "solved = 1", "seconds", "CAST(pattern AS TEXT)"),
    *("CAST(max(0, min(CAST(rating AS REAL), 9999)) AS INTEGER)", "hinted = 1", "CAST(daily AS TEXT)"),
    *("unfinished = 1", "CAST(mode AS TEXT)", "CAST(round_began AS REAL)"),
)
_KEY = "coalesce(CAST(seed AS TEXT), (SELECT code FROM layouts WHERE game = id))"
_SAME_ROW = f"id = :id AND started = :started AND {_KEY} = :key"
"""An id alone is not enough, since a store can be replaced in mid-game."""
_REVIEW_TABLES = ("verdicts", "times", "patterns")
_PARTS_OF_A_GAME = ("layouts", "moves", "marks", "clicks", *_REVIEW_TABLES)


class Database:
    """A game with a bad value is passed over, and noted in `damaged`."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self._run, self._run_for_each = connection.execute, connection.executemany
        self.damaged: dict[int, str] = {}
        """What is wrong with each game that was found to be damaged, by its id."""

    def transaction(self) -> AbstractContextManager[None]:
        return transaction(self.connection)

    # One game.

    def load(self, game_id: int) -> Record | None:
        """The game, or None if there is none. Raises `BadValueError` if it is damaged."""
        with transaction(self.connection, "DEFERRED"):
            record = self.load_unmarked(game_id)
            if record:
                record.marks = self.marks(game_id)
                record.clicks, record.origin = self.clicks(game_id), self.origin(game_id)
                record.stored_clicks = len(record.clicks or ())
                record.question_marks = self.question_marks(game_id)
                record.rule, record.game.redrawn = self.ruling(game_id)
        return record

    def load_unmarked(self, game_id: int) -> Record | None:
        """`load`, from just the tables that a game cannot do without, in a store of any version."""
        query = f"SELECT {INTERFACE_COLUMNS}, {entry_columns('code')} FROM games WHERE id = ?"
        row = self._run(query, [game_id]).fetchone()
        if row is None:
            return None
        query = "SELECT action, row, col, seconds FROM moves WHERE game = ? ORDER BY number"
        return record_from(entry_from(row[5:]), row[:5], self._run(query, [game_id]).fetchall())

    def marks(self, game_id: int) -> set[str]:
        query = "SELECT coalesce(CAST(mark AS TEXT), '') FROM marks WHERE game = ?"
        return {mark for [mark] in self._run(query, [game_id])}

    def clicks(self, game_id: int) -> list[Click] | None:
        [count] = self._run("SELECT clicks FROM games WHERE id = ?", [game_id]).fetchone()
        query = "SELECT kind, row, col, seconds FROM clicks WHERE game = ? ORDER BY number"
        return clicks_from(self._run(query, [game_id]).fetchall(), count)

    def origin(self, game_id: int) -> Origin | None:
        query = "SELECT CAST(mode AS INTEGER), CAST(player AS TEXT) FROM games WHERE id = ?"
        mode, player = self._run(query, [game_id]).fetchone()
        return None if mode is None else Origin(mode, printable(player or ""))

    def question_marks(self, game_id: int) -> set[Cell]:
        [text] = self._run(
            "SELECT CAST(question_marks AS TEXT) FROM games WHERE id = ?", [game_id]
        ).fetchone()
        return {(int(row), int(col)) for row, col in re.findall(r"(\d{1,3}),(\d{1,3})", text or "")}

    def ruling(self, game_id: int) -> tuple[Rule, tuple[int, ...]]:
        """Its rule for guesses, and the moves for which that drew another layout."""
        query = "SELECT guesses, CAST(seed AS TEXT), CAST(redrawn AS TEXT) FROM games WHERE id = ?"
        guesses, seed, steps = self._run(query, [game_id]).fetchone()
        return Rule(guesses_from(guesses), seed), tuple(map(int, re.findall(r"\d{1,9}", steps or "")))

    def judged(self, game_id: int) -> int:
        query = "SELECT max(0, min(CAST(judged AS INTEGER), moves)) FROM games WHERE id = ?"
        return int(self._run(query, [game_id]).fetchone()[0] or 0)

    def stored_review(self, game_id: int) -> StoredReview:
        def rows(columns: str, table: str, condition: str) -> sqlite3.Cursor:
            return self._run(f"SELECT {columns} FROM {table} WHERE game = ? AND {condition}", [game_id])

        with transaction(self.connection, "DEFERRED"):
            verdicts = rows(
                f"{_VERDICT}, CAST(pattern AS TEXT), place",
                "verdicts",
                "number NOT NULL AND verdict NOT NULL",
            )
            times = rows(", ".join(StoredTime._fields), "times", _SOUND_TIME).fetchall()
            patterns = rows(", ".join(["pattern", *StoredPattern._fields]), "patterns", _SOUND_PATTERN)
            return StoredReview(
                list(map(StoredVerdict._make, verdicts)),
                self.judged(game_id) if times else 0,
                StoredTime._make(times[0]) if times else None,
                {name: StoredPattern._make(costs) for name, *costs in patterns},
            )

    # Many games.

    def verdict_counts(self, games: Filter = EVERY_GAME) -> list[VerdictCount]:
        """Of the last moves and the mistakes."""
        condition, values = games.sql()
        query = f"""SELECT status = 'lost' AND number = moves, CAST(verdict AS TEXT), CAST(missed AS TEXT),
                           CAST(context AS TEXT), count(*)
                    FROM games CROSS JOIN verdicts ON id = game
                    WHERE status != 'playing' AND {_mines_stayed()} AND {condition}
                          AND (number = moves OR missed NOT NULL)
                    GROUP BY 1, 2, 3, 4"""
        return list(map(VerdictCount._make, self._run(query, values)))

    def costs(self, games: Filter = EVERY_GAME) -> Costs:
        """Second tries are left out: each has a copy of the first one's moves."""
        condition, values = games.sql()
        condition += f""" AND {_mines_stayed()}
                          AND id NOT IN (SELECT game FROM marks WHERE mark = '{Mark.RETRIED}')"""
        query = f"""SELECT pattern, total(met), total(missed), total(lost), total(thinking) FROM patterns
                    WHERE game IN (SELECT id FROM games WHERE {condition}) AND {_SOUND_PATTERN}
                    GROUP BY pattern"""
        patterns = {
            name: StoredPattern(int(met), int(missed), int(lost), thinking)
            for name, met, missed, lost, thinking in self._run(query, values)
        }
        seconds = ", ".join(f"total({column})" for column in StoredTime._fields)
        query = f"""SELECT status = 'won', count(*), {seconds} FROM games CROSS JOIN times ON id = game
                    WHERE {condition} AND {_SOUND_TIME} GROUP BY 1"""
        sums = {is_won: (count, StoredTime(*time)) for is_won, count, *time in self._run(query, values)}
        (wins, time), (others, their_time) = (sums.get(is_won, (0, StoredTime())) for is_won in (1, 0))
        return Costs(
            wins + others, (time.pace + their_time.pace) / (wins + others or 1), wins, time, patterns
        )

    def latest_unfinished(self, front_end: FrontEnd | None = None) -> Record | None:
        """The one that was played last, in that front end, or else preferably at a terminal."""
        if front_end:
            return self._first("status = 'playing' AND front_end = ? ORDER BY touched DESC", front_end)
        return self._first("status = 'playing' ORDER BY at_terminal DESC, touched DESC")

    def latest_finished(self) -> Record | None:
        return self._first("status IN ('won', 'lost') ORDER BY touched DESC")

    def unjudged(self, games: Filter = EVERY_GAME) -> list[int]:
        """The ids of the ended games that lack verdicts: losses first, as they tell the most."""
        condition, values = games.sql()
        query = f"""SELECT id FROM games WHERE status != 'playing' AND judged < moves AND {condition}
                    ORDER BY status != 'lost', touched DESC"""
        return [game_id for [game_id] in self._run(query, values)]

    def _first(self, condition: str, *values: object) -> Record | None:
        query = f"SELECT id FROM games WHERE damage IS NULL AND {condition}"
        with closing(self._run(query, values)) as ids:
            return next(filter(None, (self.load_if_sound(game_id) for [game_id] in ids)), None)

    def load_if_sound(self, game_id: int) -> Record | None:
        try:
            return self.load(game_id)
        except BadValueError as error:
            self.damaged[game_id] = str(error)
            return None

    def load_to_review(self, game_id: int) -> Record | None:
        """With its review, as far as that has got."""
        if record := self.load_if_sound(game_id):
            record.review = self.stored_review(game_id)
        return record

    def is_empty(self) -> bool:
        return self._run("SELECT 1 FROM games LIMIT 1").fetchone() is None

    def has_rules(self) -> bool:
        """Whether any game has fair or strict guesses."""
        return self._run("SELECT 1 FROM games WHERE guesses != 'luck' LIMIT 1").fetchone() is not None

    def has_daily(self, day: str, size: Size, deal: Deal) -> bool:
        query = "SELECT 1 FROM games WHERE daily = ? AND rows = ? AND cols = ? AND mines = ? AND deal = ?"
        return self._run(query, (day, size.rows, size.cols, size.mines, deal)).fetchone() is not None

    def fastest(self, category: Category) -> int | None:
        """The id of the ranked win that holds the best time."""
        condition, values = Filter(status=Status.WON).within(category).sql()
        condition += " AND id NOT IN (SELECT game FROM marks) ORDER BY seconds, touched"
        with closing(self._entries(_FIGURES, condition, values)) as entries:
            return next((entry.id for entry in entries), None)

    def has(self, game_id: int) -> bool:
        return self._run("SELECT 1 FROM games WHERE id = ?", [game_id]).fetchone() is not None

    def players(self) -> dict[str, int]:
        """The names in the imported replays, with how many each has. The most come first."""
        query = f"""SELECT {PLAYER}, count(*) FROM games WHERE player NOT NULL AND damage IS NULL
                    GROUP BY player ORDER BY 2 DESC, 1"""
        return dict(self._run(query))

    def categories(self, games: Filter = EVERY_GAME) -> dict[Category, str]:
        """Those of the ended games, smallest first, each with when its latest game began."""
        condition, values = games.sql()
        query = f"""SELECT max(CAST(started AS TEXT)), rows, cols, mines, deal, guesses FROM games
                    WHERE status != 'playing' AND {condition}
                    GROUP BY rows, cols, mines, deal, guesses ORDER BY rows * cols, mines, deal, guesses"""
        found = {}
        for latest, *row in self._run(query, values):
            with suppress(BadValueError):
                found[category_from(*row)] = latest
        return found

    def ids(self, games: Filter = EVERY_GAME, sort: Sort = NEWEST_FIRST) -> Sequence[int]:
        """Packed, so that a long list of games can be kept, and its `entries` read a few at a time."""
        condition, values = games.sql()
        rows = self._run(f"SELECT id FROM games WHERE {condition} ORDER BY {sort.sql()}", values)
        return array("q", (game_id for [game_id] in rows))

    def entries(self, ids: Sequence[int]) -> list[Entry]:
        """In that order. An unfinished game's code is withheld, since it gives the mines away."""
        found, playing = {}, str(Status.PLAYING)
        for entry in self._entries(entry_columns(*FURTHER_COLUMNS), f"id IN ({_slots(ids)})", ids):
            try:
                check_code(entry)
            except BadValueError as error:
                self.damaged[entry.id] = str(error)
            else:
                found[entry.id] = entry._replace(code=None) if entry.status == playing else entry
        return [found[game_id] for game_id in ids if game_id in found]

    def ended(self, games: Filter = EVERY_GAME) -> list[Entry]:
        """The games that were won, lost or abandoned, in the order of their ends, without codes."""
        condition, values = games.sql()
        return list(
            self._entries(_FIGURES, f"status != 'playing' AND {condition} ORDER BY touched, id", values)
        )

    def _entries(self, columns: str, condition: str, values: Sequence[object]) -> Generator[Entry]:
        query = f"SELECT {columns} FROM games WHERE damage IS NULL AND {condition}"
        with closing(self._run(query, values)) as rows:
            for row in rows:
                try:
                    yield entry_from(row)
                except BadValueError as error:
                    self.damaged[row[0]] = str(error)

    def twins_of(self, record: Record, besides: Container[int | None] = ()) -> list[Record]:
        """The games on its board that are worth comparing with it: as old, as long, or unfinished."""
        # Replays that were made in one sitting can share a date, so for those the date alone says little.
        query = """SELECT id FROM games
                   WHERE id IN (SELECT game FROM layouts WHERE code = :code
                                UNION SELECT id FROM games WHERE started = :started AND guesses != 'luck') AND
                       CASE WHEN :is_imported OR deal = 'imported'
                       THEN status NOT IN ('won', 'lost') OR abs(seconds - :seconds) < 1
                            OR (started = :started AND NOT :is_over)
                       ELSE started = :started END
                   ORDER BY id"""
        values = {name: getattr(record, name) for name in ("code", "is_imported", "seconds", "started")}
        ids = self._run(query, values | {"is_over": record.game.is_over}).fetchall()
        return [twin for [game_id] in ids if game_id not in besides and (twin := self.load_if_sound(game_id))]

    def mistakes(self, games: Filter) -> list[StoredMistake]:
        """The moves that missed a proof, the latest first."""
        condition, values = games.sql()
        query = f"""SELECT id, number, {_KEY}, moves.seconds, context, place
                    FROM verdicts JOIN moves USING (game, number) JOIN games ON id = game
                    WHERE missed NOT NULL AND {condition} AND typeof(number) = 'integer'
                          AND {_mines_stayed()}
                    ORDER BY touched DESC, id, number DESC"""
        return list(map(StoredMistake._make, self._run(query, values)))

    # Saving.

    def save(self, record: Record) -> bool:
        """Bring the stored game up to date. True if it had gone on elsewhere, so that this is now another."""
        with self.transaction():
            game_id, has_forked = self._save(record)
        if game_id is not None:
            record.id, record.stored_moves = game_id, len(record.game.moves)
            record.stored_clicks = len(record.clicks or ())
        return has_forked

    def flush(self) -> None:
        """Put the log on the disk, so that it outlasts a power cut. That is too slow for every move."""
        self._run("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def _save(self, record: Record) -> tuple[int | None, bool]:
        """The id under which all the moves are now stored, or None if this is a stale copy."""
        if record.id is None:
            return self.add(record), False
        if self._append(record, record.id, record.stored_moves, record.stored_clicks):
            return record.id, False
        twins = sorted(self.twins_of(record), key=lambda twin: twin.id != record.id)
        for twin in twins:
            if twin.id and twin.game.is_over and twin.is_same_game(record):
                self.set_marks(twin.id, twin.marks | record.marks)
                return twin.id, False
            if twin.leads_to(record):
                record.marks |= twin.marks
                return self.replace(twin, record), False
        if not twins or twins[0].id != record.id:
            return self.add(record), False
        if len(record.game.moves) == record.stored_moves:
            self.add_marks(record.id, record.marks)
            return None, False
        # Each terminal can now show what the other has not opened, so neither game is ranked.
        record.marks |= twins[0].marks | {Mark.RETRIED}
        self.add_marks(record.id, record.marks)
        return self.add(record), True

    def add(self, record: Record, wanted_id: int | None = None) -> int:
        """Store a begun game as a new one, and return its id: the wanted one, if that is free."""
        size = record.game.size
        cursor = self._run(
            """INSERT INTO games (id, started, front_end, at_terminal, quiet, rows, cols, mines, deal, daily,
                                  mode, player, guesses, seed, touched, status, moves, seconds)
               VALUES ((SELECT ? EXCEPT SELECT id FROM games WHERE id = ?), ?, ?, ?, ?, ?, ?, ?, ?, ?,
                       ?, ?, ?, ?, 0, 'playing', 0, 0)""",
            (
                *(wanted_id, wanted_id, record.started, *record.interface),
                *(size.rows, size.cols, size.mines, record.deal, record.daily),
                *(record.origin or (None, None)),
                *record.rule,
            ),
        )
        game_id = cursor.lastrowid or 0
        self._clear(game_id, _PARTS_OF_A_GAME)  # Rows that have lost their game must not join this one.
        self._run("INSERT INTO layouts VALUES (?, ?)", (game_id, record.code))
        self._append(record, game_id, 0, 0)
        return game_id

    def replace(self, stored: Record, record: Record) -> int:
        """Store a game under the id of an earlier state of it."""
        self._run("DELETE FROM games WHERE id = ?", [stored.id])
        return self.add(record, stored.id)

    def _clear(self, game_id: int, tables: Iterable[str]) -> None:
        for table in tables:
            self._run(f"DELETE FROM {table} WHERE game = ?", [game_id])

    def _append(self, record: Record, game_id: int, stored: int, stored_clicks: int) -> bool:
        """Write the moves after the first `stored`. False if that is not where the stored game stands."""
        game, which = record.game, {"id": game_id, "started": record.started, "key": record.key}
        # A game only grows, so its move count tells whether another terminal has written to it.
        stands = self._run(f"SELECT moves, status FROM games WHERE {_SAME_ROW}", which).fetchone()
        if stands not in ((stored, Status.PLAYING), (stored, ABANDONED)):
            return False
        if stands[1] == ABANDONED and not record.abandoned:  # It is judged again when it ends.
            self._clear(game_id, _REVIEW_TABLES)
            self._run("UPDATE games SET judged = 0 WHERE id = ?", [game_id])
        if game.redrawn and game.redrawn[-1] >= stored:
            self._put("layouts", [(game_id, record.code)])
            self._run(
                "UPDATE games SET redrawn = ? WHERE id = ?", (" ".join(map(str, game.redrawn)), game_id)
            )
        metrics = None if record.status == Status.PLAYING else record.metrics
        kinds = tally(click.kind for click in record.clicks or ()) if metrics else {}
        self._run(
            """UPDATE games SET touched = ?, status = ?, moves = ?, seconds = ?, three_bv = ?,
                                solved_three_bv = ?, clicks = ?, has_flags = has_flags OR ?, damage = NULL,
                                question_marks = ?, right_clicks = ?, double_clicks = ?
               WHERE id = ?""",
            (
                *(record.touched, record.status, len(game.moves), record.seconds),
                *((metrics.three_bv, metrics.solved_three_bv) if metrics else (None, None)),
                None if record.clicks is None else len(record.clicks),
                any(move.action is Action.FLAG for move in game.moves[stored:]),
                " ".join(f"{row},{col}" for row, col in sorted(record.question_marks)) or None,
                *(kinds.get(kind) for kind in (ClickKind.RIGHT, ClickKind.DOUBLE)),
                game_id,
            ),
        )
        moves = enumerate(game.moves[stored:], stored + 1)
        self._put("moves", [(game_id, at, move.action, *move.cell, move.seconds) for at, move in moves])
        # Another terminal may have clicked here too, without moving.
        self._run("DELETE FROM clicks WHERE game = ? AND number > ?", (game_id, stored_clicks))
        clicks = enumerate((record.clicks or [])[stored_clicks:], stored_clicks + 1)
        self._put("clicks", [(game_id, at, *(c.cell or (None, None)), c.seconds, c.kind) for at, c in clicks])
        self.add_marks(game_id, record.marks)
        return True

    def _put(self, table: str, rows: Sequence[Sequence[object]]) -> None:
        if rows:
            self._run_for_each(f"INSERT OR REPLACE INTO {table} VALUES ({_slots(rows[0])})", rows)

    def add_marks(self, game_id: int, marks: Iterable[str]) -> None:
        self._put("marks", [(game_id, mark) for mark in marks])

    def set_marks(self, game_id: int, marks: Iterable[str]) -> None:
        self._clear(game_id, ["marks"])
        self.add_marks(game_id, marks)

    def add_review(self, record: Record, review: StoredReview) -> bool:
        """False if the game is not there, has been taken up again, or has its whole review already."""
        verdicts, judged, time, patterns = review
        values = {"id": record.id, "started": record.started, "key": record.key, "judged": judged}
        with self.transaction():
            is_there = self._run(
                f"""UPDATE games SET judged = max(judged, :judged)
                    WHERE {_SAME_ROW} AND moves = :moves AND judged < moves AND status != 'playing'""",
                values | {"moves": len(record.game.moves)},
            ).rowcount
            if is_there:
                self._put("verdicts", [(record.id, *verdict) for verdict in verdicts])
            # The sums are of all moves so far, so they give way to those of a judge that has got further.
            if is_there and time and record.id and judged >= self.judged(record.id):
                self._put("times", [(record.id, *time)])
                self._put("patterns", [(record.id, name, *costs) for name, costs in patterns.items()])
        return bool(is_there)

    def leave_out(self, damaged: Mapping[int, str]) -> None:
        """Keep these games out of every list from now on. Their rows stay."""
        with self.transaction():
            rows = [(cause, game_id) for game_id, cause in damaged.items()]
            self._run_for_each("UPDATE games SET damage = ? WHERE id = ?", rows)

    # Deleting.

    def delete(self, ids: Iterable[int]) -> int:
        """Remove these games and all that was drawn from them, and return how many there were."""
        self._run("PRAGMA secure_delete = ON")  # Else their rows would linger in the file's free pages.
        with self.transaction():
            gone = list(filter(self.has, set(ids)))
            answered = {key for [key] in self._run("SELECT mistake FROM drills WHERE mistake NOT NULL")}
            for game_id in gone:
                keys = answered & self._move_keys(game_id) if answered else set()
                # A retry has copies of the moves, and their answers stay for as long as it does.
                query = """SELECT twin.game FROM layouts JOIN layouts AS twin USING (code)
                           WHERE layouts.game = :id AND twin.game != :id
                           UNION SELECT id FROM games
                           WHERE seed = (SELECT seed FROM games WHERE id = :id) AND id != :id"""
                for [twin] in self._run(query, {"id": game_id}).fetchall() if keys else ():
                    keys -= self._move_keys(twin)
                self._run_for_each("DELETE FROM drills WHERE mistake = ?", [[key] for key in keys])
                self._clear(game_id, _PARTS_OF_A_GAME)
                self._run("DELETE FROM games WHERE id = ?", [game_id])
            self.note_deleted(gone)
        return len(gone)

    def _move_keys(self, game_id: int) -> set[str]:
        """Of every move, since one that was drilled may since have been judged no mistake."""
        query = f"SELECT {_KEY}, number, moves.seconds FROM moves JOIN games ON id = game WHERE id = ?"
        return {key_of(*row) for row in self._run(query, [game_id])}

    def note_deleted(self, ids: Iterable[int]) -> None:
        self._put("deleted", [[game_id] for game_id in ids])

    def count_on_from(self, game_id: int) -> None:
        """Give every new game an id above this one."""
        last = max([game_id, *self.last_id()])
        self._run("DELETE FROM sqlite_sequence WHERE name = 'games'")
        self._run("INSERT INTO sqlite_sequence VALUES ('games', ?)", [last])

    # Puzzles.

    def answers(self) -> list[Answer]:
        """Oldest first, from an older store too. One with a value that makes no sense is passed over."""
        stored = self._run("PRAGMA table_info(drills)").fetchall()
        columns = ", ".join(_ANSWER[: len(stored) or None])  # Each version only added to them.
        query = f"""SELECT {columns} FROM drills
                    WHERE typeof(at) = 'real' AND day = date(day, '+0 days') AND day >= '1970'
                          AND seconds BETWEEN 0 AND 1e9 AND technique IN ({_slots(Technique)}) ORDER BY at"""
        return [Answer(*row) for row in self._run(query, list(Technique))]

    def daily_game(self, day: str, size: Size) -> Record | None:
        """On that day's plain daily board: the first that was finished, or else one that is unfinished."""
        condition = """daily = ? AND rows = ? AND cols = ? AND mines = ? AND deal = ? AND status != ?
                       ORDER BY status = 'playing', id"""
        return self._first(condition, day, size.rows, size.cols, size.mines, Deal.NO_GUESS, ABANDONED)

    def has_played_between(self, start: str, end: str) -> bool:
        """Whether a game was begun here in that time."""
        query = "SELECT 1 FROM games WHERE started >= ? AND started < ? AND deal != ?"
        return self._run(query, (start, end, Deal.IMPORTED)).fetchone() is not None

    def add_answers(self, answers: Iterable[Answer]) -> bool:
        """An unfinished one never takes the place of what became of it. True, once they are stored."""
        with self.transaction():
            for answer in answers:
                how = "IGNORE" if answer.is_unfinished else "REPLACE"
                self._run(f"INSERT OR {how} INTO drills VALUES ({_slots(answer)})", answer)
        return True

    # For salvage. Each reads as little as it can, since any other page may be the damaged one.

    def check_tables(self) -> None:
        self._run("SELECT started, code, action FROM games, layouts, moves LIMIT 0")

    def game_ids(self) -> Iterator[object]:
        return (game_id for [game_id] in self._run("SELECT id FROM games NOT INDEXED"))

    def layout_ids(self) -> Iterator[object]:
        return (game_id for [game_id] in self._run("SELECT game FROM layouts"))

    def deleted_ids(self) -> Iterator[object]:
        return (game_id for [game_id] in self._run("SELECT game FROM deleted"))

    def last_id(self) -> Iterator[int]:
        """The highest that was ever given out, if any was."""
        return (last for [last] in self._run("SELECT seq FROM sqlite_sequence WHERE typeof(seq) = 'integer'"))

    def add_raw_rows(self, rows: Iterable[tuple[str, Sequence[object]]]) -> None:
        """Each with its table. One from an older version lacks the last columns."""
        names = {
            table: [column[1] for column in self._run(f"PRAGMA table_info({table})")]
            for table in ("games", *_PARTS_OF_A_GAME)
        }
        with self.transaction():
            for table, row in rows:
                found = dict(zip(names[table], row, strict=False))
                query = f"INSERT OR IGNORE INTO {table} ({','.join(found)}) VALUES ({_slots(found)})"
                self._run(query, [*found.values()])


def _slots(values: Iterable[object]) -> str:
    return ",".join("?" for _ in values)


def _mines_stayed() -> str:
    """The verdicts on other games rest on numbers that their player may never have seen."""
    from minewise.formats.replays.recording import Mode  # It is kept off the way to the first prompt.

    return f"coalesce(mode, 0) NOT IN {tuple(mode.value for mode in Mode if mode.moves_mines)}"

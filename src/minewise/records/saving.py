"""Writing games to the store.

An id means something in one store only, and a store can be replaced in mid-game or merged into another. So a
game is known by its start, its layout and its timed moves.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence

from minewise.records.model import Findings, Mark, Record
from minewise.records.schema import transaction
from minewise.records.store import Store
from minewise.rules.game import Status
from minewise.rules.mouse import Click
from minewise.rules.moves import Action

_SAME_GAME = "id = :id AND started = :started AND :code = (SELECT code FROM layouts WHERE game = :id)"


def save(store: Store, record: Record) -> bool:
    """Bring the stored game up to date. True if it had gone on elsewhere, so that this is now another."""
    with transaction(store.db):
        game_id, has_forked = _save(store, record)
    if game_id is not None:
        record.id, record.stored_moves = game_id, len(record.game.moves)
        record.stored_clicks = len(record.clicks or ())
    return has_forked


def _save(store: Store, record: Record) -> tuple[int | None, bool]:
    """The id under which all the moves are now stored, or None if this is a stale copy."""
    if record.id is None:
        return add(store, record), False
    if append(store, record, record.id, record.stored_moves, record.stored_clicks):
        return record.id, False
    twins = sorted(twins_of(store, record), key=lambda twin: twin.id != record.id)
    for twin in twins:
        if twin.id and (is_same(twin, record) or leads_to(twin, record)):
            append(store, record, twin.id, twin.stored_moves)
            add_marks(store, twin.id, record.marks)
            return twin.id, False
    if not twins or twins[0].id != record.id:
        return add(store, record), False
    if len(record.game.moves) == record.stored_moves:
        add_marks(store, record.id, record.marks)
        return None, False
    # Each terminal can now show what the other has not opened, so neither game is ranked.
    record.marks |= twins[0].marks | {Mark.RETRIED}
    add_marks(store, record.id, record.marks)
    return add(store, record), True


def twins_of(store: Store, record: Record, besides: Container[int | None] = ()) -> list[Record]:
    """The stored games that began in the same second on the same layout. A replay's date can be a guess."""
    query = """SELECT id FROM games JOIN layouts ON game = id
               WHERE (started = ? OR deal = 'imported') AND code = ? ORDER BY id"""
    ids = store.db.execute(query, (record.started, record.code)).fetchall()
    return [twin for [game_id] in ids if game_id not in besides and (twin := store.load_if_sound(game_id))]


def is_same(one: Record, other: Record) -> bool:
    return one.status == other.status and one.game.moves == other.game.moves


def leads_to(earlier: Record, later: Record) -> bool:
    """Whether `later` is what became of an unfinished game."""
    moves = earlier.game.moves
    return earlier.status == Status.PLAYING and later.game.moves[: len(moves)] == moves


def add(store: Store, record: Record, wanted_id: int | None = None) -> int:
    """Store a begun game as a new one, and return its id: the wanted one, if that is free."""
    size = record.game.size
    cursor = store.db.execute(
        """INSERT INTO games (id, started, front_end, at_terminal, quiet, rows, cols, mines, deal, daily,
                              mode, player, touched, status, moves, seconds)
           VALUES ((SELECT ? EXCEPT SELECT id FROM games WHERE id = ?), ?, ?, ?, ?, ?, ?, ?, ?, ?,
                   ?, ?, 0, 'playing', 0, 0)""",
        (
            *(wanted_id, wanted_id, record.started, *record.seat),
            *(size.rows, size.cols, size.mines, record.deal, record.daily),
            *(record.origin or (None, None)),
        ),
    )
    game_id = cursor.lastrowid or 0
    # Rows that have lost their game must not join this one.
    for table in ("layouts", "moves", "marks", "verdicts", "pauses", "clicks"):
        store.db.execute(f"DELETE FROM {table} WHERE game = ?", [game_id])
    store.db.execute("INSERT INTO layouts VALUES (?, ?)", (game_id, record.code))
    append(store, record, game_id, 0)
    return game_id


def append(store: Store, record: Record, game_id: int, stored: int, stored_clicks: int = 0) -> bool:
    """Write the moves after the first `stored`. False if that is not where the stored game stands."""
    game = record.game
    metrics = None if record.status == Status.PLAYING else record.metrics
    values = {
        "touched": record.touched,
        "status": record.status,
        "moves": len(game.moves),
        "seconds": record.seconds,
        "three_bv": metrics and metrics.three_bv,
        "solved": metrics and metrics.solved_three_bv,
        "has_flags": any(move.action is Action.FLAG for move in game.moves[stored:]),
        "clicks": None if record.clicks is None else len(record.clicks),
    }
    # A game only grows, so its move count tells whether another terminal has written to it.
    changed = store.db.execute(
        f"""UPDATE games SET touched = :touched, status = :status, moves = :moves, seconds = :seconds,
                             three_bv = :three_bv, solved_three_bv = :solved, clicks = :clicks,
                             has_flags = has_flags OR :has_flags, damage = NULL
            WHERE {_SAME_GAME} AND moves = :stored AND status = 'playing'""",
        values | {"id": game_id, "started": record.started, "code": record.code, "stored": stored},
    ).rowcount
    if changed:
        new = enumerate(game.moves[stored:], stored + 1)
        store.db.executemany(
            "INSERT OR REPLACE INTO moves VALUES (?, ?, ?, ?, ?, ?)",
            [(game_id, number, move.action, *move.cell, move.seconds) for number, move in new],
        )
        _write_clicks(store, game_id, record.clicks or [], stored_clicks)
        add_marks(store, game_id, record.marks)
    return bool(changed)


def _write_clicks(store: Store, game_id: int, clicks: Sequence[Click], stored: int) -> None:
    # Another terminal may have clicked here too, without moving.
    store.db.execute("DELETE FROM clicks WHERE game = ? AND number > ?", (game_id, stored))
    new = enumerate(clicks[stored:], stored + 1)
    store.db.executemany(
        "INSERT INTO clicks VALUES (?, ?, ?, ?, ?, ?)",
        [
            (game_id, number, *(click.cell or (None, None)), click.seconds, click.kind)
            for number, click in new
        ],
    )


def add_marks(store: Store, game_id: int, marks: Iterable[str]) -> None:
    store.db.executemany("INSERT OR IGNORE INTO marks VALUES (?, ?)", [(game_id, mark) for mark in marks])


def add_findings(store: Store, record: Record, findings: Findings) -> bool:
    """False if the game is not there."""
    verdicts, judged, pauses = findings
    values = {"id": record.id, "started": record.started, "code": record.code, "judged": judged}
    with transaction(store.db):
        is_there = store.db.execute(
            f"UPDATE games SET judged = max(judged, :judged) WHERE {_SAME_GAME} AND moves = :moves",
            values | {"moves": len(record.game.moves)},
        ).rowcount
        if is_there:
            rows = [(record.id, *verdict) for verdict in verdicts]
            store.db.executemany("INSERT OR REPLACE INTO verdicts VALUES (?, ?, ?, ?, ?)", rows)
            sums = [(record.id, *each) for each in pauses]
            store.db.executemany("INSERT OR REPLACE INTO pauses VALUES (?, ?, ?, ?)", sums)
    return bool(is_there)


def leave_out(store: Store, damaged: dict[int, str]) -> None:
    """Keep these games out of every list from now on. Their rows stay."""
    with transaction(store.db):
        rows = [(cause, game_id) for game_id, cause in damaged.items()]
        store.db.executemany("UPDATE games SET damage = ? WHERE id = ?", rows)

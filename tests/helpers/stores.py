"""Stores for tests."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date, datetime, timedelta

from minewise import analyse
from minewise.dealing.deals import Deal, deal_layout, randomness
from minewise.formats.detect import read_board
from minewise.progress.judging import Reviewer
from minewise.rules.game import Game
from minewise.rules.moves import Action
from minewise.rules.size import LEVELS
from minewise.session.session import Session
from minewise.session.setup import Setup
from minewise.store.files import STORE_NAME
from minewise.store.records import FrontEnd, Interface, Record, timestamp
from minewise.store.store import Store
from tests.helpers.boards import CASES, code

BOARD = code("*.. ... ..*")
WIN = "0 1\n0 2\n2 0\n"
SEAT = Interface(FrontEnd.PLAY)


def start(store):
    session = Session.start(Setup.fixed(read_board(BOARD)), SEAT, store)
    session.play(Action.REVEAL, (0, 1))
    return session


def history(db):
    return db.entries(db.ids())


def sql(home, *statements):
    with closing(sqlite3.connect(home / STORE_NAME)) as db, db:
        return [db.execute(statement).fetchall() for statement in statements][-1]


def copy_version_1(home):
    home.mkdir()
    return shutil.copy(CASES / "store-v1.sqlite3", home / STORE_NAME)


def fill(home, games):
    """Ranked wins of Beginner, but for every third game, which is a hinted loss."""
    with closing(Store(home)) as store:
        for number in range(1, games + 1):
            session = Session.start(Setup(LEVELS["beginner"], Deal.NO_GUESS, seed=number), SEAT, store)
            session.record.marks = set() if number % 3 else {"hinted"}
            session.play(Action.REVEAL, (4, 4))
            layout = session.game.layout
            for cell in layout.grid.cells(layout.safe if number % 3 else layout.mines):
                session.play(Action.REVEAL, cell)
            session.reviewer.all_moves()
    return home / STORE_NAME


def without_ids(history):
    return [entry | {"id": None} for entry in history]


def make_newer(home):
    sql(home, "CREATE TABLE IF NOT EXISTS about (version)", "INSERT INTO about VALUES (99)")
    sql(home, "PRAGMA user_version = 99")


def days_ago(days, clock="12:00"):
    """As the store has it, of a local time. With no `clock`, as a date is typed."""
    day = (date.today() - timedelta(days=days)).isoformat()
    return timestamp(datetime.fromisoformat(f"{day} {clock}").timestamp()) if clock else day


def stock(home, *games):
    """Judged games of Beginner, won unless their status is "lost", each with some columns set as given."""
    layout = deal_layout(LEVELS["beginner"], Deal.NO_GUESS, (4, 4), randomness(1))
    mines, played = layout.grid.cells(layout.mines), {}
    for status, cells in (("won", layout.grid.cells(layout.safe)), ("lost", None)):
        played[status] = game = Game.on(layout)
        game.reveal((4, 4))
        for cell in (
            cells or [mine for mine in mines if analyse(game.position).chances[mine[0]][mine[1]] == 1][:1]
        ):
            game.reveal(cell)
    judges = {
        status: Reviewer(Record(game, Interface(FrontEnd.CLASSIC), Deal.NO_GUESS), None)
        for status, game in played.items()
    }
    with closing(Store(home)) as store:
        for columns in games:
            reviewer = judges[columns.get("status", "won")]
            reviewer.all_moves()
            store.save(record := replace(reviewer.record, id=None, stored_moves=0))
            store.add_review(record, reviewer.stored_review)
            columns = {"solved_three_bv": columns.get("three_bv", layout.three_bv)} | columns
            settings = ", ".join(f"{name} = :{name}" for name in columns)
            query = f"UPDATE games SET {settings} WHERE id = {record.id}"
            store.write(lambda db: db.connection.execute(query, columns))  # noqa: B023

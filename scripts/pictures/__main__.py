"""Redraw docs/pictures: the real screens, on games that are played here and now.

Run it with `.venv/bin/python scripts/pictures`, after `scripts/test` has set .venv up.
"""

import asyncio
import tempfile
from collections.abc import Callable
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

from player import played
from svg import as_svg

from minewise import hint
from minewise.coach.proving.patterns import Pattern
from minewise.coach.reviewing.verdicts import Verdict
from minewise.dealing.deals import Deal
from minewise.presentation.labels import cell_name
from minewise.progress.judging import Reviewer
from minewise.rules.game import Status
from minewise.rules.moves import Action
from minewise.rules.size import LEVELS
from minewise.screen.app import MinewiseApp
from minewise.screen.shell import View
from minewise.screen.views.review.view import ReviewView
from minewise.screen.views.round import round_view
from minewise.session.session import Session
from minewise.session.setup import Setup
from minewise.settings import Settings
from minewise.solver.analysis import analyse
from minewise.solver.logic import by_one_number
from minewise.store.records import FrontEnd, Interface, Record
from minewise.store.store import Store
from minewise.training.practice import Round, fresh

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
GAMES, DAYS, PUZZLES = 240, 180, 30


def game_at_a_chain() -> Session:
    """Follow the hints and flag the obvious mines, until the next cell takes several numbers."""
    session = Session.start(
        Setup(LEVELS["beginner"], Deal.HARD, seed=2), Interface(FrontEnd.PLAY), Store(None)
    )
    game, cell = session.game, (4, 4)
    while True:
        session.play(Action.REVEAL, cell)
        found, seen = hint(game.position, near=cell), game.position
        _, mines = by_one_number(game.grid, seen.opened, seen.numbers, seen.covered)
        for mine in game.grid.cells(mines & ~game.flags):
            session.play(Action.FLAG, mine)
        if found.technique == "several-numbers":
            return session
        cell = found.cell


def play_half_a_year(store: Store, rng: Random) -> list[Record]:
    """Of a player who gets quicker."""
    records = []
    for number in range(GAMES):
        to_go = 1 - (number + rng.random()) / GAMES
        record = played(
            LEVELS["intermediate"], 0.8 + 0.8 * to_go**1.5, datetime.now() - timedelta(DAYS * to_go), rng
        )
        store.write(lambda db, record=record: db.save(record))
        Reviewer(record, store).go_on(60)
        records.append(record)
    return records


def solve_puzzles(store: Store, rng: Random) -> None:
    """Four in five, by the solver. The rest are given up."""
    for puzzle in Round(fresh([], rng), store, cell_name, PUZZLES):
        if rng.random() < 0.8:
            puzzle.play(Action.REVEAL, analyse(puzzle.game.position).safe[0])
        while not puzzle.is_done:
            puzzle.hint()


def is_a_telling_loss(record: Record) -> bool:
    if record.game.status is not Status.LOST or record.game.opened.bit_count() < 130:
        return False
    return Reviewer(record, None).all_moves()[-1].verdict is Verdict.BLUNDER


async def photograph(name: str, app: MinewiseApp, size: tuple[int, int], keys: str = "") -> None:
    async with app.run_test(size=size) as pilot:
        for key in keys.split():
            await pilot.pause(0.3)
            await pilot.press(key)
        await pilot.pause(2)  # For what is worked out in the background.
        svg = as_svg(app.screen._compositor.render_strips(), app.look.palette.page)
    (FOLDER / f"{name}.svg").write_text(svg, "utf-8")


async def main(home: Path) -> None:
    def app(tab: str, first: Callable[[], View] | None = None) -> MinewiseApp:
        return MinewiseApp(store, Settings(home), tab=tab, first=first)

    with closing(Store(home)) as store:
        game = MinewiseApp(store, Settings(home), session=game_at_a_chain())
        await photograph("hint", game, (104, 34), "i i i full_stop full_stop")
        rng = Random(1)
        loss = next(filter(is_a_telling_loss, reversed(play_half_a_year(store, rng))))
        solve_puzzles(store, rng)
        await photograph("review", app("Games", lambda: ReviewView(Reviewer(loss, store))), (130, 45))
        await photograph("progress", app("Progress"), (132, 40))
        puzzles = Round(fresh([Pattern.ONE_TWO_ONE], Random(3), follows_rating=False), store, cell_name)
        await photograph(
            "puzzle", app("Puzzles", lambda: round_view(puzzles)), (104, 32), "i i full_stop full_stop"
        )


with tempfile.TemporaryDirectory() as folder:
    asyncio.run(main(Path(folder)))

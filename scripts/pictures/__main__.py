"""Redraw docs/pictures: the real screens, on games that are played here and now.

Run it with `PYTHONPATH=. .venv/bin/python scripts/pictures`, after `scripts/test` has set .venv up.
"""

import asyncio
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, timedelta
from functools import partial
from itertools import count, islice
from pathlib import Path
from random import Random

from player import played
from svg import as_svg

from minewise import best_move
from minewise.coach.proving.patterns import Pattern
from minewise.coach.reviewing.verdicts import Verdict
from minewise.dealing.deals import Deal
from minewise.dealing.guesses import Guesses
from minewise.presentation.labels import cell_name
from minewise.progress.judging import Reviewer
from minewise.rules.grid import Cell
from minewise.rules.moves import Action
from minewise.rules.size import LEVELS, Size
from minewise.screen.app import MinewiseApp
from minewise.screen.views.round import round_view
from minewise.session.session import Session
from minewise.session.setup import Setup
from minewise.settings import Settings
from minewise.solver.analysis import analyse
from minewise.solver.logic import by_one_number
from minewise.store.records import FrontEnd, Interface
from minewise.store.store import Store
from minewise.training.mistakes import from_game
from minewise.training.practice import Round, fresh
from tests.helpers.screenshots import screenshot

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
DAYS, PUZZLES = 180, 30


def games(setup: Setup, store: Store) -> Iterator[Session]:
    """Seed after seed, before each reveal. The obvious mines are flagged."""
    for seed in count(1):
        session = Session.start(setup._replace(seed=seed), Interface(FrontEnd.PLAY), store)
        session.record.marks.clear()  # A player's board has no seed that could be known.
        game = session.game
        session.play(Action.REVEAL, game.grid.centre)
        while not game.is_over:
            seen = game.position
            _, mines = by_one_number(game.grid, seen.opened, seen.numbers, seen.covered)
            for mine in game.grid.cells(mines & ~game.flags):
                session.play(Action.FLAG, mine)
            yield session
            session.play(Action.REVEAL, best_move(game.position))


def is_about_to_forgive(session: Session) -> bool:
    game = session.game
    return 90 < game.opened.bit_count() < 170 and game.dealt_layout.is_mine(best_move(game.position))


def needs_thought(session: Session) -> bool:
    seen = session.game.position
    safe, _ = by_one_number(seen.grid, seen.opened, seen.numbers, seen.covered)
    return not safe and 0.3 < seen.opened.bit_count() / (seen.rows * seen.cols) < 0.55


def play_half_a_year(store: Store, size: Size, games: int, rng: Random) -> None:
    """Of a player who gets quicker."""
    for number in range(games):
        to_go = 1 - (number + rng.random()) / games
        record = played(size, 0.8 + 0.8 * to_go**1.5, datetime.now() - timedelta(DAYS * to_go), rng)
        store.save(record)
        Reviewer(record, store).go_on(60)


def solve_puzzles(store: Store, rng: Random) -> None:
    """Four in five, by the solver. The rest are given up."""
    for puzzle in Round(fresh([], rng), store, cell_name, PUZZLES):
        if rng.random() < 0.8:
            puzzle.play(Action.REVEAL, analyse(puzzle.game.position).safe[0])
        while not puzzle.is_done:
            puzzle.hint()


def is_a_telling_loss(reviewer: Reviewer) -> bool:
    fatal = reviewer.fatal_move
    return bool(fatal and fatal.verdict is Verdict.BLUNDER and fatal.pattern is Pattern.ONE_TWO_ONE)


def draw_an_answer(home: Path) -> None:
    game = next(filter(needs_thought, games(Setup(Size(9, 18, 30), Deal.NO_GUESS), Store(None)))).game
    rows = str(game.position).splitlines()[1:]
    screenshot(rows, pitch=40, counter=game.mines_left).save(shot := home / "shot.png")
    command = ["-m", "minewise", "analyse", shot, "--output", FOLDER / "answer.png", "--force"]
    subprocess.run([sys.executable, *command], env=os.environ | {"MINEWISE_HOME": str(home)}, check=True)


async def photograph(name: str, app: MinewiseApp, size: tuple[int, int], reveal: Cell | None = None) -> None:
    async with app.run_test(size=size) as pilot:
        await pilot.pause(1)
        if reveal:
            app.view.cursor = reveal
            await pilot.press("space")
        await pilot.pause(2)  # For what is worked out in the background.
        svg = as_svg(app.screen._compositor.render_strips(), app.look.palette.page)
    (FOLDER / f"{name}.svg").write_text(svg, "utf-8")


async def main(home: Path) -> None:
    with closing(Store(home)) as store:
        app, rng = partial(MinewiseApp, store, Settings(home)), Random(1)
        play_half_a_year(store, LEVELS["beginner"], 100, rng)
        play_half_a_year(store, LEVELS["intermediate"], 240, rng)
        solve_puzzles(store, rng)
        await photograph("progress", app(tab="Progress"), (132, 40))

        careless = (Reviewer(played(Size(8, 8, 12), 9, datetime.now(), rng), None) for _ in count())
        [puzzle] = islice(from_game(next(filter(is_a_telling_loss, careless)), rng), 1)
        drill = app(tab="Puzzles", first=lambda: round_view(Round(iter([puzzle]), store, cell_name)))
        mine = next(cell for cell, action in puzzle.answers().items() if action is Action.FLAG)
        await photograph("drill", drill, (116, 38), mine)

        session = next(filter(needs_thought, games(Setup(LEVELS["beginner"], Deal.NO_GUESS), Store(None))))
        session.store = store
        await photograph("play", app(session=session), (120, 41), best_move(session.game.position))

        fair = Setup(LEVELS["intermediate"], Deal.OPENING, guesses=Guesses.FAIR)
        session = next(filter(is_about_to_forgive, games(fair, Store(None))))
        await photograph("fair", app(session=session), (116, 38), best_move(session.game.position))
    draw_an_answer(home)


with tempfile.TemporaryDirectory() as folder:
    asyncio.run(main(Path(folder)))

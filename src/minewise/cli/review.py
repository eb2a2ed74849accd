"""`minewise review`."""

from __future__ import annotations

from collections.abc import Sequence

import click

from minewise.cli.options import game_id_argument, json_option, quiet_option, refuse
from minewise.cli.output import print_json, rounded
from minewise.cli.wiring import need_screen, open_archive, open_settings, stored_game
from minewise.coach.review import Judgement
from minewise.records.archive import Archive
from minewise.records.judging import Judge
from minewise.records.model import FrontEnd, Record, Seat
from minewise.records.schema import StoreError
from minewise.records.store import Store
from minewise.rules.game import Status
from minewise.rules.mouse import tally
from minewise.session.session import Session
from minewise.session.setup import Setup
from minewise.text.console import speaking
from minewise.text.reviews import show_review


@click.command(short_help="Go through a finished game, and see why it was lost.")
@game_id_argument
@click.option("--screen", is_flag=True, help="Full screen, with playback and another try from any move.")
@quiet_option
@json_option
def review(game_id: int | None, screen: bool, quiet: bool, as_json: bool) -> int:
    """Judge each move of a finished game, and show the board and the missed proof at each turning point.

    ID is from `minewise history`. The default is the game that was won or lost last.
    """
    if screen:
        refuse("--screen", {"--quiet": quiet or None, "--json": as_json or None})
        need_screen()
    with open_archive() as archive:
        record = stored_game(archive, game_id) if game_id else archive.read(Store.latest_finished)
        if record is None:
            raise StoreError("there is no finished game to review yet")
        if screen:
            return _on_screen(record, archive)
        if record.status == Status.PLAYING:
            raise StoreError(f"game {game_id} is not over: `minewise resume {game_id}` carries on with it")
        judge = Judge(record, archive)
        judgements = judge.all_moves()
    if as_json:
        print_json(_as_json(record, judgements))
    else:
        with speaking(quiet):
            show_review(record, judge.replay, judgements)
    return 0


def _on_screen(record: Record, archive: Archive) -> int:
    """As a row of the history would: an unfinished game is resumed."""
    from minewise.screen.run import run_screen

    seat, settings = Seat(FrontEnd.PLAY), open_settings()
    if record.status == Status.PLAYING:
        return run_screen(Session.resume(record, seat, archive), settings)
    behind = Session.start(Setup(settings.current.size, settings.current.deal), seat, archive)
    return run_screen(behind, settings, Judge(record, archive))


def _as_json(record: Record, judgements: Sequence[Judgement]) -> dict[str, object]:
    layout, metrics = record.game.dealt_layout, record.metrics
    moves = [
        {
            "action": move.action,
            "cell": move.cell,
            "verdict": verdict,
            "chance": chance,
            "seconds": rounded(move.seconds),
        }
        for move, verdict, chance, *_ in judgements
    ]
    return {
        "id": record.id,
        "status": record.status,
        "rows": layout.grid.rows,
        "cols": layout.grid.cols,
        "mines": layout.grid.cells(layout.mines),
        "seconds": rounded(record.seconds),
        "three_bv": metrics.three_bv,
        "solved_three_bv": metrics.solved_three_bv,
        "clicks": None if record.clicks is None else tally(each.kind for each in record.clicks),
        "moves": moves,
    }

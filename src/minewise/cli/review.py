"""`minewise review`."""

from __future__ import annotations

import click

from minewise.cli.options import game_id_argument, json_option, quiet_option
from minewise.cli.output import print_json
from minewise.cli.wiring import open_archive, stored_game
from minewise.records.judging import Judge
from minewise.records.schema import StoreError
from minewise.records.store import Store
from minewise.rules.game import Status
from minewise.text.console import speaking
from minewise.text.reviews import show_review


@click.command(short_help="Go through a finished game, and see why it was lost.")
@game_id_argument
@quiet_option
@json_option
def review(game_id: int | None, quiet: bool, as_json: bool) -> None:
    """Judge each move of a finished game, and show the board and the missed proof at each turning point.

    ID is from `minewise history`. The default is the game that was won or lost last.
    """
    with open_archive() as archive:
        record = stored_game(archive, game_id) if game_id else archive.read(Store.latest_finished)
        if record is None:
            raise StoreError("there is no finished game to review yet")
        if record.status == Status.PLAYING:
            raise StoreError(f"game {game_id} is not over: `minewise resume {game_id}` carries on with it")
        judge = Judge(record, archive)
        judgements = judge.all_moves()
    if as_json:
        moves = [
            {
                "action": judged.move.action,
                "cell": judged.move.cell,
                "verdict": judged.verdict,
                "chance": judged.chance,
            }
            for judged in judgements
        ]
        print_json({"id": record.id, "status": record.status, "moves": moves})
    else:
        with speaking(quiet):
            show_review(record, judge.replay, judgements)

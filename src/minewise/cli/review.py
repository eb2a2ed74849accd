"""`minewise review`."""

from __future__ import annotations

from collections.abc import Sequence

import click

from minewise.cli.options import game_id_argument, json_option
from minewise.cli.output import print_json
from minewise.cli.wiring import open_archive, stored_game
from minewise.coach.review import Judgement
from minewise.coach.verdicts import commentary, summary
from minewise.presentation.labels import cell_name
from minewise.presentation.wording import duration
from minewise.records.judging import Judge
from minewise.records.model import FrontEnd, Record
from minewise.records.schema import StoreError
from minewise.records.store import Store
from minewise.rules.game import Status
from minewise.rules.grid import coordinates
from minewise.rules.replay import Replay
from minewise.text.console import say, tell
from minewise.text.drawing import classic_board, lettered_board


@click.command(short_help="Go through a finished game, and see why it was lost.")
@game_id_argument
@json_option
def review(game_id: int | None, as_json: bool) -> None:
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
        _narrate(record, judge.replay, judgements)


def _narrate(record: Record, replay: Replay, judgements: Sequence[Judgement]) -> None:
    game = record.game
    is_classic = record.seat.front_end is FrontEnd.CLASSIC
    name = coordinates if is_classic else cell_name
    say(f"Game {record.id}: {game.size}, {record.deal} deal, {record.status} in {duration(record.seconds)}.")
    tell(summary(game, judgements, name))
    for number, judged in enumerate(judgements, 1):
        if judged.is_turning_point:
            move, comment = judged.move, commentary(judged, name)
            say(f"\nMove {number} of {len(judgements)}, {move.action} {name(move.cell)}: {judged.verdict}")
            board = replay.position_before(number - 1).digits
            if is_classic:
                say(classic_board(game.grid, board, comment.highlights))
            else:
                say(lettered_board(game.grid, board, cursor=move.cell, highlights=comment.highlights))
            tell(comment.text)

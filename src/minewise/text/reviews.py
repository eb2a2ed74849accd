"""A review as typed output: the verdict, and the board and the missed proof at each turning point."""

from __future__ import annotations

from collections.abc import Sequence

from minewise.coach.marks import Sketch
from minewise.coach.review import Judgement, with_endgames
from minewise.coach.verdicts import commentary, summary, what_it_called_for
from minewise.presentation.labels import cell_name
from minewise.presentation.spoken import look, size_in_words, time_in_words
from minewise.presentation.wording import duration
from minewise.records.drills import DRILLED_VERDICTS
from minewise.records.model import FrontEnd, Record
from minewise.rules.grid import Cell, coordinates
from minewise.rules.position import Position
from minewise.rules.replay import Replay
from minewise.text.console import is_quiet, say, tell
from minewise.text.drawing import classic_board, lettered_board
from minewise.text.proofs import Drawer, show_proof, show_words


def show_review(record: Record, replay: Replay, judgements: Sequence[Judgement]) -> None:
    game, is_classic = record.game, record.seat.front_end is FrontEnd.CLASSIC
    name = coordinates if is_classic and not is_quiet() else cell_name
    if is_quiet():
        tell(summary(game, judgements, name))
        size, time = size_in_words(game.size), time_in_words(record.seconds)
        say(f"Game {record.id}, {record.status} in {time}. {size}, {record.deal} deal.")
    else:
        time = duration(record.seconds)
        say(f"Game {record.id}: {game.size}, {record.deal} deal, {record.status} in {time}.")
        tell(summary(game, judgements, name))
    if called_for := what_it_called_for(game):
        tell(called_for)
    for step, judged in enumerate(with_endgames(replay, judgements)):
        if not judged.is_turning_point:
            continue
        move, reading, position = judged.move, commentary(judged, name), replay.position_before(step)
        which = f"{step + 1} of {len(judgements)}, {move.action} {name(move.cell)}"
        verdict = str(judged.verdict).replace("-", " ").capitalize()
        say(f"\n{verdict}, move {which}." if is_quiet() else f"\nMove {which}: {judged.verdict}")
        show_words(reading.page.words)
        draw = None if is_quiet() else _drawer(position, move.cell, is_classic=is_classic)
        if reading.explanation:
            show_proof(reading.explanation, draw)
        else:
            say(draw(reading.page.sketch) if draw else f"Before the move, {look(position, move.cell)}")
    _offer_drills(judgements)


def _offer_drills(judgements: Sequence[Judgement]) -> None:
    if any(judged.verdict in DRILLED_VERDICTS and judged.better for judged in judgements):
        say("\nTo drill these mistakes: minewise practice --mistakes")


def _drawer(position: Position, played: Cell, *, is_classic: bool) -> Drawer:
    def draw(sketch: Sketch) -> str:
        if is_classic:
            return classic_board(position.grid, position.digits, sketch)
        return lettered_board(position.grid, position.digits, cursor=played, sketch=sketch)

    return draw

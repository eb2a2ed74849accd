"""`minewise review`."""

import click

from minewise.cli.options import Whole, json_option, quiet_option, refuse
from minewise.cli.output import print_json, rounded
from minewise.cli.wiring import (
    check_over,
    latest_finished,
    need_screen,
    open_settings,
    open_store,
    stored_game,
)
from minewise.coach.reviewing.fewest_clicks import fewest_clicks
from minewise.coach.reviewing.timing import Timing, in_shares
from minewise.coach.reviewing.verdicts import luck
from minewise.presentation.answers import whole_number
from minewise.presentation.reviews import MOVED_MINES, Review
from minewise.progress.importing import load_source, sources_in
from minewise.progress.judging import Reviewer
from minewise.rules.game import Status
from minewise.rules.mouse import tally
from minewise.rules.zini import zini
from minewise.session.session import Session, give_away
from minewise.store.records import FULL_SCREEN, Record
from minewise.store.replays import mode_of
from minewise.store.store import Store
from minewise.text.console import speaking, warn
from minewise.text.reviews import names_in, show_review
from minewise.words import printable


@click.command(short_help="Go through a game or a replay file, mistake by mistake.")
@click.argument("which", metavar="[ID | FILE]", required=False, type=click.Path(readable=False))
@click.option("--screen", is_flag=True, help="Full screen, with playback and another try from any move.")
@click.option(
    "--clicks", is_flag=True, help="Also find the fewest clicks that clear the board, and list them."
)
@quiet_option
@json_option
def review(which: str | None, screen: bool, clicks: bool, quiet: bool, as_json: bool) -> int:
    """Say why a game was lost or how it was won, show its worst moments, and tell where time and clicks went.

    ID is from `minewise history`. The default is the game that was won or lost last. FILE is an AVF, EVF,
    MVF, RMV or RAWVF replay, which is not stored. Of an EVFS set, the last game is taken.
    """
    if screen:
        refuse("--screen", {"--clicks": clicks or None, "--quiet": quiet or None, "--json": as_json or None})
        need_screen()
    with open_store() as store:
        if which is None or whole_number(which) is not None:
            game_id = None if which is None else Whole(1).convert(which, None, None)
            record = stored_game(store, game_id) if game_id else latest_finished(store, "review")
            give_away(record, store)
            reviewer, title = Reviewer(record, store), f"Game {record.id}"
        else:
            record, title = _load_replay(which)
            reviewer = Reviewer(record, None)
        if screen:
            return _on_screen(reviewer, store)
        check_over(reviewer.record)
        path = fewest_clicks(reviewer.record.game.dealt_layout) if clicks else None
        if as_json:
            if mode_of(reviewer.record).moves_mines:
                warn(MOVED_MINES)
            moves = [{"action": move.action, "cell": move.cell} for move in path or ()]
            fewest = {"fewest_clicks": len(moves), "click_path": moves} if clicks else {}
            print_json(_as_json(reviewer) | fewest)
            return 0
        with speaking(quiet):
            reviewed = Review(reviewer, names_in(reviewer.record))
    with speaking(quiet):
        show_review(reviewed, title, path)
    return 0


def _on_screen(reviewer: Reviewer, store: Store) -> int:
    """As a row of the history would: an unfinished game is resumed."""
    from minewise.screen.run import run_screen
    from minewise.screen.views.review.view import ReviewView

    if reviewer.record.status == Status.PLAYING:
        return run_screen(store, open_settings(), session=Session.resume(reviewer.record, FULL_SCREEN, store))
    return run_screen(store, open_settings(), tab="Games", first=lambda: ReviewView(reviewer))


def _as_json(reviewer: Reviewer) -> dict[str, object]:
    record, judgements = reviewer.record, reviewer.all_moves()
    layout, metrics = record.game.dealt_layout, record.metrics
    moves = [
        {
            "action": judged.move.action,
            "cell": judged.move.cell,
            "verdict": judged.verdict,
            "chance": judged.chance,
            "seconds": rounded(judged.move.seconds),
            "pattern": judged.pattern,
            "excuse": judged.excuse,
            "forgiven": step in record.game.forgiven,
        }
        for step, judged in enumerate(judgements)
    ]
    time = in_shares(Timing(reviewer.replay, record.seconds).by_cause(judgements), places=3)
    return {
        "id": record.id,
        "status": record.status,
        "rows": layout.grid.rows,
        "cols": layout.grid.cols,
        "mines": layout.grid.cells(layout.mines),
        "guesses": record.rule.guesses,
        "seconds": rounded(record.seconds),
        "three_bv": metrics.three_bv,
        "solved_three_bv": metrics.solved_three_bv,
        "clicks": None if record.clicks is None else tally(each.kind for each in record.clicks),
        "zini": zini(layout),
        "luck": luck(judgements),
        "openings": len(layout.openings),
        "islands": len(layout.islands),
        "time": time,
        "advice": advice._asdict() if (advice := reviewer.advice()) else None,
        "moves": moves,
    }


def _load_replay(name: str) -> tuple[Record, str]:
    """The game and what to call it. Of a set, that is its last."""
    *others, source = sources_in(name)
    record, warning = load_source(source)
    if others:
        warning = (
            f"{name} holds {source.number} games, and this is the last: `minewise import` takes them all"
        )
    if warning:
        warn(printable(f"minewise: {warning}"))
    return record, printable(source.label)

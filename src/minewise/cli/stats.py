"""`minewise stats`."""

from collections.abc import Sequence
from contextlib import closing

import click

from minewise.cli.filters import filter_options
from minewise.cli.options import json_option, quiet_option
from minewise.cli.output import Meter, print_json, print_table, rounded
from minewise.coach.proving.patterns import Pattern
from minewise.coach.reviewing.advice import Habit
from minewise.presentation.figures import not_judged
from minewise.progress.judging import reviewed
from minewise.progress.overview import overview
from minewise.progress.players import owner_of
from minewise.progress.stats import Causes, Stats, gather
from minewise.store.records import StoredPattern
from minewise.store.selection import EVERY_GAME, Filter
from minewise.store.store import Store
from minewise.text.console import say, speaking, tell, warn
from minewise.words import printable

_GAMES_PER_TASK = 8


@click.command(short_help="Show your times, win rates and what to work on.")
@filter_options
@quiet_option
@json_option
def stats(store: Store, chosen: Filter, quiet: bool, as_json: bool) -> None:
    """Show your times and win rates, how they change, where your time goes, and what to work on."""
    click.get_current_context().with_resource(speaking(quiet))
    owner = owner_of(store)
    # JSON could not say whose games it has left out, so it takes all that the options let through.
    games = chosen._replace(players=owner.games.players) if chosen.players is None and not as_json else chosen
    if waiting := store.unjudged(games):
        _review_all(store, waiting)
    boards = gather(store, games)
    if as_json:
        for board in boards:
            print_json(_as_json(board, Causes.of(store, games.within(board.category))))
        return
    if not boards and chosen != EVERY_GAME:
        say("No finished game matches.")
        return
    from minewise.presentation.tables import stats_tables
    from minewise.training.rating import ratings

    if chosen.players:
        tell(printable(f"The replays of {', '.join(chosen.players)}."))
    elif owner.note:
        tell(f"{owner.note} --player NAME shows another player.")
    rated = ratings(store.answers())
    usual = overview(store, games, None, has_span=bool(games.since or games.until))
    print_table(stats_tables(boards, usual, rated[-1].rating if rated else None))


def _review_all(store: Store, waiting: Sequence[int]) -> None:
    """Each review is stored as it comes, so Ctrl-C keeps what was done."""
    from minewise.cli.workers import available_cores, in_parallel

    records = filter(None, map(store.load_to_review, waiting))
    with (
        closing(in_parallel(reviewed, records, available_cores(), _GAMES_PER_TASK)) as results,
        Meter("games judged", len(waiting)) as meter,
    ):
        for done, record in enumerate(results):
            if store.add_review(record, record.review) is None:
                meter.clear()
                warn(f"{not_judged(len(waiting) - done)} The store cannot be written.")
                return
            meter.show(done + 1)


def _as_json(board: Stats, causes: Causes) -> dict[str, object]:
    size, deal, guesses = board.category
    return {
        "rows": size.rows,
        "cols": size.cols,
        "mines": size.mines,
        "deal": deal,
        "guesses": guesses,
        "games": board.games,
        "wins": board.wins,
        "win_rate": board.win_rate,
        "streak": board.streak,
        "best_streak": board.best_streak,
        "best_seconds": rounded(board.best_seconds),
        "median_seconds": rounded(board.median_seconds),
        "three_bv_per_second": rounded(board.three_bv_per_second),
        "recent_seconds": [rounded(seconds) for seconds in board.recent_seconds],
        "lost_to": causes.lost_to,
        "missed": causes.missed,
        "slips": causes.costs.patterns.get(Habit.SLIPS, StoredPattern()).met,
        "patterns": {
            pattern: {"met": its.met, "missed": its.missed, "thinking_seconds": rounded(its.thinking)}
            for pattern in Pattern
            for its in [causes.costs.patterns.get(pattern, StoredPattern())]
        },
    }

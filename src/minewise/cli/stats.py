"""`minewise stats`."""

import gc

import click

from minewise.cli.filters import filter_options
from minewise.cli.options import json_option, quiet_option
from minewise.cli.output import print_json, print_table, rounded
from minewise.coach.proving.patterns import Pattern
from minewise.progress.overview import Overview, last_days, overview, span_name, usual_board, usual_span
from minewise.progress.players import owner_of
from minewise.progress.stats import Stats, report
from minewise.store.database import Database
from minewise.store.records import StoredPattern
from minewise.store.selection import EVERY_GAME, Filter
from minewise.store.store import Store
from minewise.text.console import say, speaking, tell
from minewise.words import printable


@click.command(short_help="Show your times, win rates and what to work on.")
@filter_options
@quiet_option
@json_option
def stats(store: Store, chosen: Filter, quiet: bool, as_json: bool) -> None:
    """Show your times and win rates, how they change, where your time goes, and what to work on."""
    gc.disable()  # It would go through all the games that were read, again and again.
    click.get_current_context().call_on_close(gc.enable)
    click.get_current_context().with_resource(speaking(quiet))
    owner = owner_of(store)
    # JSON could not say whose games it has left out, so it takes all that the options let through.
    games = chosen._replace(players=owner.games.players) if chosen.players is None and not as_json else chosen
    figures = report(store, games)
    if as_json:
        for board in figures.boards:
            print_json(_as_json(board))
        return
    if not figures.boards and chosen != EVERY_GAME:
        say("No finished game matches.")
        return
    from minewise.presentation.tables import stats_tables
    from minewise.training.rating import ratings

    if chosen.players:
        tell(printable(f"The replays of {', '.join(chosen.players)}."))
    elif owner.note:
        tell(f"{owner.note} --player NAME shows another player.")
    rated = ratings(store.read(Database.answers) or ())
    lately = store.read(lambda db: _lately(db, games))
    print_table(stats_tables(figures, lately, rated[-1].rating if rated else None))


def _lately(db: Database, games: Filter) -> tuple[str, Overview] | None:
    """The board and the span that the Progress tab would open on, unless the options name them."""
    if not (sizes := db.sizes(games)):
        return None
    size = usual_board(sizes)
    if games.since is games.until is None:
        games = last_days(games, usual_span(db, games._replace(size=size)))
    # A span with no start has none before it, and the other tables already say the rest.
    return span_name(games), overview(db, size, games) if games.since else Overview(Stats(size, ""), None)


def _as_json(board: Stats) -> dict[str, object]:
    return {
        "rows": board.size.rows,
        "cols": board.size.cols,
        "mines": board.size.mines,
        "deal": board.deal,
        "games": board.games,
        "wins": board.wins,
        "win_rate": board.win_rate,
        "streak": board.streak,
        "best_streak": board.best_streak,
        "best_seconds": rounded(board.best_seconds),
        "median_seconds": rounded(board.median_seconds),
        "three_bv_per_second": rounded(board.three_bv_per_second),
        "recent_seconds": [rounded(seconds) for seconds in board.recent_seconds],
        "lost_to": board.lost_to,
        "missed": board.missed,
        "patterns": {
            pattern: {"met": its.met, "missed": its.missed, "thinking_seconds": rounded(its.thinking)}
            for pattern in Pattern
            for its in [board.costs.patterns.get(pattern, StoredPattern())]
        },
    }

"""The options by which `history` and `stats` choose games."""

from collections.abc import Callable
from functools import wraps

import click

from minewise.cli.options import Command, one_of
from minewise.cli.wiring import open_store
from minewise.dealing.deals import Deal
from minewise.dealing.guesses import Guesses
from minewise.presentation.answers import days_typed
from minewise.progress.players import players_called
from minewise.rules.size import LEVELS
from minewise.store.records import STATUSES
from minewise.store.selection import Filter

_OPTIONS: list[Callable[[Command], Command]] = [
    click.option("--level", type=one_of(*LEVELS), metavar="LEVEL", help=f"Only {', '.join(LEVELS)}."),
    click.option("--deal", type=one_of(*Deal), metavar="DEAL", help=f"Only {', '.join(Deal)}."),
    click.option("--guesses", type=one_of(*Guesses), metavar="RULE", help=f"Only {', '.join(Guesses)}."),
    click.option("--status", type=one_of(*STATUSES), metavar="S", help=f"Only {', '.join(STATUSES)}."),
    click.option("--player", metavar="NAME", help="Only the replays of a player with this in their name."),
    click.option("--since", metavar="DATE", help="From this day on, as 2026-03-31."),
    click.option("--until", metavar="DATE", help="Up to and with this day."),
    click.option("--no-flags", is_flag=True, help="Only games without a flag."),
]


def filter_options(command: Command) -> Command:
    """Add the filters to a command, which gets the open `store`, and them as `chosen`."""

    @wraps(command)
    def run(
        level: str | None,
        deal: str | None,
        guesses: str | None,
        status: str | None,
        player: str | None,
        since: str | None,
        until: str | None,
        no_flags: bool,
        **others: object,
    ) -> object:
        days = days_typed(since, until)
        with open_store() as store:
            players = None if player is None else players_called(store, player)
            chosen = Filter(
                LEVELS.get(level or ""),
                deal,
                status,
                players,
                *days,
                False if no_flags else None,
                guesses=guesses,
            )
            return command(store=store, chosen=chosen, **others)

    decorated: Command = run
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated

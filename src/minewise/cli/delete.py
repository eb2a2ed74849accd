"""`minewise delete`."""

from collections.abc import Sequence

import click

from minewise.cli.options import Whole
from minewise.cli.wiring import open_store
from minewise.errors import MinewiseError
from minewise.presentation.wording import DELETING
from minewise.progress.players import players_called
from minewise.store.selection import Filter
from minewise.store.store import Store
from minewise.text.console import ask, at_terminal, say
from minewise.words import counted, printable, quoted

_MOST_NAMED = 8


@click.command(short_help="Delete games, for good.")
@click.argument("game_ids", nargs=-1, metavar="ID...", type=Whole(1))
@click.option("--player", metavar="NAME", help="Every replay of the player with this whole name.")
@click.option("--yes", is_flag=True, help="Do not ask first. A pipe or a script needs this.")
def delete(game_ids: tuple[int, ...], player: str | None, yes: bool) -> None:
    """Delete games, with their verdicts and the puzzles that were made from them.

    `minewise history` lists the IDs. It asks first, and deletes all the games or none.
    """
    if bool(game_ids) == (player is not None):
        raise click.UsageError("name the games to delete: either their IDs, or --player NAME")
    with open_store() as store:
        ids = _known(store, sorted(set(game_ids))) if player is None else _games_of(store, player)
        what = f"game {ids[0]}" if len(ids) == 1 else counted(len(ids), "game")
        what += f" of {printable(player)}" if player else ""
        if yes or _is_confirmed(what):
            say(f"Deleted {counted(store.delete(ids), 'game')}.")
        else:
            say("Nothing was deleted.")


def _known(store: Store, ids: Sequence[int]) -> Sequence[int]:
    if missing := [game_id for game_id in ids if not store.has(game_id)]:
        raise MinewiseError(f"there is no game {missing[0]}, so nothing was deleted")
    return ids


def _games_of(store: Store, player: str) -> Sequence[int]:
    alike = players_called(store, player)
    names = (player,) if player in alike else tuple(n for n in alike if n.casefold() == player.casefold())
    if len(names) != 1:
        hint = (
            f": give a whole name, such as {' or '.join(map(quoted, alike[:_MOST_NAMED]))}" if alike else ""
        )
        raise MinewiseError(f"no player is called {quoted(player)}{hint}")
    return store.ids(Filter(players=names))


def _is_confirmed(what: str) -> bool:
    if not at_terminal():
        raise MinewiseError(f"there is no terminal to ask at: add --yes to delete {what}")
    say(DELETING)
    try:
        return ask(f"Delete {what}? Type yes or no: ").lower() in ("y", "yes")
    except EOFError:
        return False

"""`minewise import`."""

from contextlib import closing

import click

from minewise.cli import BAD_INPUT
from minewise.cli.output import Meter
from minewise.cli.wiring import open_store
from minewise.cli.workers import available_cores, in_parallel
from minewise.progress.importing import Importer, judged_replay
from minewise.text.console import say, warn


@click.command("import", short_help="Bring in replays, or your games from another machine.")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...", type=click.Path(readable=False))
def import_(paths: tuple[str, ...]) -> int:
    """Add games from elsewhere to yours, with their dates. Those files are left unchanged.

    PATH is an AVF, EVF, MVF, RMV or RAWVF replay, an EVFS set of replays, a games.sqlite3 from another
    machine, a store that was set aside as damaged, or a folder that holds such files. A game that you already
    have is not added again, and Ctrl-C keeps what was done.
    """
    with open_store() as store:
        importer = Importer(store, paths, lambda words: warn(f"minewise: {words}"))
        for line in importer.add_stores():
            say(line)
        try:
            _add_replays(importer)
        finally:
            for line in importer.summary():
                say(line)
    return BAD_INPUT if importer.faults else 0


def _add_replays(importer: Importer) -> None:
    with (
        closing(in_parallel(judged_replay, importer.replays, available_cores(), at_once=4)) as results,
        Meter("replays", len(importer.replays)) as meter,
    ):
        for found, words in results:
            if words:
                meter.clear()
            importer.add_replay(found, words)
            meter.show(importer.done)

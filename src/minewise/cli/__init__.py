"""The `minewise` command.

This file imports next to nothing, so that Ctrl-C is already answered while the rest is loading.
"""

import sys

from minewise.cli.status import INTERRUPTED


def main() -> None:
    try:
        from minewise.cli.commands import run

        status = run()
    except (KeyboardInterrupt, RuntimeError) as error:
        # Python 3.11 wraps what interrupts the making of a class.
        if not isinstance(error.__cause__ or error, KeyboardInterrupt):
            raise
        status = INTERRUPTED
    sys.exit(status)

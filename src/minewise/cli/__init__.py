"""The `minewise` command.

This file imports next to nothing, so that Ctrl-C is already answered while the rest is loading.
"""

import sys

COMMANDS = (
    "play",
    "classic",
    "text",
    "minefield",
    "resume",
    "history",
    "stats",
    "review",
    "import",
    "analyse",
    "generate",
    "bot",
)

BAD_INPUT = 2
INTERRUPTED = 130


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

"""The `minewise` command. Each subcommand is a module here, imported only when it is run."""

from __future__ import annotations

import io
import os
import sys
from importlib import import_module
from itertools import pairwise
from typing import NoReturn

import click

from minewise import __version__
from minewise.errors import MinewiseError, printable, quoted

COMMANDS = (
    "play",
    "classic",
    "text",
    "minefield",
    "resume",
    "history",
    "stats",
    "review",
    "analyse",
    "generate",
    "bot",
)
_ALIASES = {"analyze": "analyse"}
_OWN_OPTIONS = ("-h", "--help", "--version")
_LONGEST_MESSAGE = 400

BAD_INPUT = 2
INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = _ALIASES.get(cmd_name, cmd_name)
        if name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"minewise.cli.{name}"), name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        first = args[0] if args else ""
        if ctx.resilient_parsing or first in (*COMMANDS, *_ALIASES, *_OWN_OPTIONS):
            return super().parse_args(ctx, args)
        if first == "help":
            return self.parse_args(ctx, [*args[1:2], "--help"])
        if first[:1].isalpha():
            raise click.UsageError(_no_such_command(first))
        for before, word in pairwise(args):
            if word in COMMANDS and before != "--board":
                raise click.UsageError(f"the command comes first, as in: minewise {word} {first} ...")
        return super().parse_args(ctx, ["play", *args])

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # Click would call this a failure.
            _discard_output()
            return None


def _no_such_command(word: str) -> str:
    from difflib import get_close_matches

    from minewise.rules.size import LEVELS

    likely = [f"--level {word}"] if word in LEVELS else get_close_matches(word, COMMANDS, 1)
    return f"there is no command {quoted(word)}: try `minewise {likely[0] if likely else '--help'}`"


@click.group(
    cls=_Commands,
    subcommand_metavar="[COMMAND] [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="minewise %(version)s")
def minewise() -> None:
    """Minesweeper that never makes you guess, and can explain every move.

    With no command it runs `play`, so `minewise --level expert` works. Each command has its own --help.
    """


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = minewise.main(prog_name="minewise", standalone_mode=False)
    except click.NoSuchOption as error:
        is_number = error.option_name[1:2].isdigit()
        _fail("a negative number makes no sense here" if is_number else error.format_message())
    except click.ClickException as error:
        _fail(error.format_message())
    except MinewiseError as error:
        _fail(str(error))
    except (click.Abort, KeyboardInterrupt):
        sys.exit(INTERRUPTED)
    except OSError as error:
        _discard_output()
        _fail(f"{error.filename or 'input or output failed'}: {error.strerror or error}")
    sys.exit(status if isinstance(status, int) else 0)


def _fail(cause: str) -> NoReturn:
    if len(cause) > _LONGEST_MESSAGE:
        cause = f"{cause[: _LONGEST_MESSAGE // 2]}...{cause[-_LONGEST_MESSAGE // 2 :]}"
    click.echo(f"minewise: {printable(cause)}", err=True)
    sys.exit(BAD_INPUT)


def _discard_output() -> None:
    """Keep Python from failing again as it flushes standard output on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

"""Finding the subcommand. Each is a module beside this one, imported only when it is run."""

import errno
import io
import os
import sys
from importlib import import_module
from itertools import pairwise
from keyword import iskeyword
from pathlib import Path

import click

from minewise import __version__
from minewise.cli import BAD_INPUT, INTERRUPTED
from minewise.errors import (
    AmbiguousError,
    IsLayoutError,
    IsPositionError,
    MinewiseError,
    UnknownSymbolError,
    WouldOverwriteError,
)
from minewise.words import printable, quoted

_GROUPS = {
    "Play": ("play", "text", "classic", "minefield", "resume"),
    "Improve": ("learn", "practice", "review", "analyse", "stats", "history"),
    "Tools": ("import", "export", "delete", "generate", "bot"),
}
COMMANDS = [name for names in _GROUPS.values() for name in names]
_ALIASES = {"analyze": "analyse"}
_OWN_OPTIONS = ("-h", "--help", "--version")
_LONGEST_MESSAGE = 400
_REMEDIES: dict[type[MinewiseError], str] = {
    IsLayoutError: "play it with --board",
    UnknownSymbolError: "say what it means with --symbols",
    IsPositionError: "look at it with `minewise analyse`",
    WouldOverwriteError: "--force overwrites it",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for title, names in _GROUPS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), _command(name).short_help or "") for name in names])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = _ALIASES.get(cmd_name, cmd_name)
        return _command(name) if name in COMMANDS else None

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
        except OSError as error:  # Click would call a closed pipe a failure.
            if not _is_closed_pipe(error):
                raise
            _discard_output()
            return None


def _command(name: str) -> click.Command:
    if iskeyword(name):
        name += "_"
    command: click.Command = getattr(import_module(f"minewise.cli.{name}"), name)
    return command


def _is_closed_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument, as it does a bad file name, but then it names the file."""
    is_invalid = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or is_invalid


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


def run() -> int:
    """Run the command line, and return the exit status. Every error in it becomes one line."""
    _open_missing_streams()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = minewise.main(prog_name="minewise", standalone_mode=False)
    except click.NoSuchOption as error:
        is_number = error.option_name[1:2].isdigit()
        return _fail("a negative number makes no sense here" if is_number else error.format_message())
    except click.ClickException as error:
        return _fail(error.format_message())
    except MinewiseError as error:
        return _fail(_with_remedy(error))
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
    except OSError as error:
        _discard_output()
        return _fail(f"{error.filename or 'input or output failed'}: {error.strerror or error}")
    return status if isinstance(status, int) else 0


def _with_remedy(error: MinewiseError) -> str:
    remedy = _REMEDIES.get(type(error))
    if isinstance(error, AmbiguousError):
        remedy = "choose with " + " or ".join(f"--symbols '{legend}'" for _, legend in error.readings)
    return f"{error}: {remedy}" if remedy else str(error)


def _open_missing_streams() -> None:
    """A stream that was closed, as by `>&-`, is taken as empty and deaf.

    Opened in this order, each gets its usual descriptor, which the store would otherwise take.
    """
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115


def _fail(cause: str) -> int:
    if len(cause) > _LONGEST_MESSAGE:
        cause = f"{cause[: _LONGEST_MESSAGE // 2]}...{cause[-_LONGEST_MESSAGE // 2 :]}"
    click.echo(f"minewise: {printable(cause)}", err=True)
    return BAD_INPUT


def _discard_output() -> None:
    """Keep Python from failing again as it flushes standard output on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

"""What can be wrong with what a caller or a user supplied. Each message is one line that names the cause."""


class MinewiseError(ValueError):
    """The base of every error in a caller's or a user's input."""


class BoardError(MinewiseError):
    """A size, a mine count or a set of options that makes no board."""


class MoveError(MinewiseError):
    """A move that cannot be understood or has no cell to go to."""


class DealError(MinewiseError):
    """A deal that cannot be had."""


class FormatError(MinewiseError):
    """A file or a share code that cannot be read."""


class IsLayoutError(FormatError):
    """A layout, where a position was wanted."""


class IsPositionError(FormatError):
    """A position, where a layout was wanted."""


class UnknownSymbolError(FormatError):
    """A board with a symbol whose meaning neither custom nor the numbers give."""


class AmbiguousError(FormatError):
    """A board whose symbols can be read in ways that give different answers."""

    readings: tuple[tuple[str, str], ...] = ()
    """Each in words, and as the legend that settles on it."""


class WouldOverwriteError(MinewiseError):
    """A file to write, which holds something that would be lost."""


class PictureError(FormatError):
    """A picture in which no one board can be read."""


class ImpossiblePositionError(MinewiseError):
    """A position that no layout fits."""

    fault: tuple[tuple[int, int], str] | None = None
    """The cell whose number cannot be met, and why. None if it is the mine total that cannot."""


class AgentError(MinewiseError):
    """What someone's solver did wrong."""

    traceback = ""
    """Its own, if it is in Python and raised."""

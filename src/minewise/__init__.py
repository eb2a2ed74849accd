"""Minesweeper that never makes you guess, and can explain every move.

The names in `__all__` and in `minewise.minefield` are the public ones. Every other module is private.
"""

# Not imported from `typing`, which is slow to load: every command runs this file before it can catch Ctrl-C.
TYPE_CHECKING = False

__version__ = "1.3.0"

__all__ = [
    "Analysis",
    "Game",
    "Hint",
    "MinewiseError",
    "Position",
    "Status",
    "analyse",
    "best_move",
    "hint",
    "load_game",
    "new_game",
    "parse_position",
]

if TYPE_CHECKING:
    from minewise.coach.hints import Hint, hint
    from minewise.errors import MinewiseError
    from minewise.formats.positions import parse_position
    from minewise.guessing.guess import best_move
    from minewise.rules.game import Game, Status
    from minewise.rules.position import Position
    from minewise.solver.analysis import Analysis, analyse
    from minewise.starting import load_game, new_game
else:
    # Every command runs this file first, so a name is imported only when it is used.
    _HOMES = {
        "coach.hints": ("Hint", "hint"),
        "errors": ("MinewiseError",),
        "formats.positions": ("parse_position",),
        "starting": ("load_game", "new_game"),
        "rules.game": ("Game", "Status"),
        "rules.position": ("Position",),
        "solver.analysis": ("Analysis", "analyse"),
        "guessing.guess": ("best_move",),
    }

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = value = getattr(import_module(f"minewise.{home}"), name)
                return value
        raise AttributeError(f"module 'minewise' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]

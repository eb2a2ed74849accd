"""The guess of another version of minewise, loaded beside this one."""

import sys
from functools import cache
from importlib import import_module

from minewise.rules.grid import Cell
from minewise.solver.analysis import Analysis


def guess_of_version(source: str, analysis: Analysis) -> Cell:
    """`source` is the folder that holds its `minewise`. Only its public names are used."""
    parse_position, best_move = _load(source)
    return best_move(parse_position(str(analysis.position)))


@cache
def _load(source: str) -> tuple:
    """Both have the same name, so ours is taken out of `sys.modules` while the other is imported."""
    ours = _unload()
    sys.path.insert(0, source)
    try:
        other = import_module("minewise")
        return other.parse_position, other.best_move
    finally:
        sys.path.remove(source)
        _unload()
        sys.modules.update(ours)


def _unload() -> dict:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.split(".")[0] == "minewise"}

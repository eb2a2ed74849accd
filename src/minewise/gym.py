"""A Gymnasium environment. Importing this module registers it as `Minesweeper-v0`."""

import operator
import warnings
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any

try:
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f'minewise.gym needs {error.name}: install the extra "gym", as by pip install ".[gym]" in a clone',
        name=error.name,
    ) from None

from minewise.dealing.deals import Deal, check_deal, deal_layout, deal_named
from minewise.errors import BoardError, MinewiseError, MoveError
from minewise.rules.game import Game, Status
from minewise.rules.grid import Cell, indices
from minewise.rules.layout import Layout
from minewise.rules.moves import Action, Move
from minewise.rules.position import COVERED
from minewise.rules.size import Size
from minewise.rules.view import EXPLODED, MINE, symbols, view
from minewise.solver.analysis import analyse
from minewise.starting import load_game
from minewise.words import quoted

__all__ = ["MinesweeperEnv"]

Observation = NDArray[np.int8]

_COVERED = 0xFF
"""-1, as a byte."""
_AS_MASK = bytes(value == _COVERED for value in range(256))
_REWARDS = {Status.PLAYING: 0.0, Status.WON: 1.0, Status.LOST: -1.0}

_GLYPHS = {
    "1": (".#. ##. .#. .#. ###", (0, 0, 255)),
    "2": ("### ..# ### #.. ###", (0, 128, 0)),
    "3": ("### ..# ### ..# ###", (220, 0, 0)),
    "4": ("#.# #.# ### ..# ..#", (0, 0, 128)),
    "5": ("### #.. ### ..# ###", (128, 0, 0)),
    "6": ("### #.. ### #.# ###", (0, 128, 128)),
    "7": ("### ..# ..# ..# ..#", (0, 0, 0)),
    "8": ("### #.# ### #.# ###", (96, 96, 96)),
    **dict.fromkeys((MINE, EXPLODED), ("..#.. .###. ##### .###. ..#..", (0, 0, 0))),
}
"""Each symbol's rows of dots, and their colour."""
_GROUNDS = {COVERED: (140, 155, 180), EXPLODED: (255, 60, 60)}
_OPEN_GROUND, _GRID_LINE = (230, 230, 230), (110, 110, 110)


class MinesweeperEnv(gymnasium.Env[Observation, np.int64]):
    """An action reveals the cell `row * cols + col`. The reward is 1 for a win, -1 for a loss, and else 0."""

    metadata: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        rows: int = 9,
        cols: int = 9,
        mines: int = 10,
        *,
        deal: str | None = None,
        logic: str | None = None,
        chances: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self._size = size = Size(rows, cols, mines)
        self._deal = deal_named(deal or (Deal.NO_GUESS if logic else Deal.SAFE), logic)
        check_deal(size, self._deal)
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise MinewiseError(
                f"the render modes are 'ansi' and 'rgb_array', not {quoted(str(render_mode))}"
            )
        self.render_mode = render_mode
        self.observation_space = gymnasium.spaces.Box(-1, 8, (size.rows, size.cols), np.int8)
        self.action_space = gymnasium.spaces.Discrete(size.area)
        self._wants_chances = chances
        self._rng = Random()
        self._seeded_from: np.random.Generator | None = None
        self._begin()

    def _begin(self, given: Game | None = None) -> None:
        self._game = given or Game(self._size, self._layout_for)
        self._is_first_safe = given is None and self._deal is not Deal.RANDOM
        self._shown = bytearray([_COVERED]) * self._size.area
        self._idle_steps = 0
        self._has_ended = False
        """Whether a step has said so. A board that falls to its code's first cell still takes one."""
        if given:
            self._show(indices(given.opened))

    def _given(self, options: dict[str, Any]) -> Game | None:
        if unknown := [name for name in options if name != "board"]:
            # No error, since wrappers pass their own options on.
            warnings.warn(
                f"reset() ignores {quoted(str(unknown[0]))}: its only option is 'board'", stacklevel=3
            )
        if options.get("board") is None:
            return None
        game = load_game(options["board"])
        if (size := game.size) != self._size:
            raise BoardError(
                f"that board is {size}, and this environment {self._size}: "
                f"make one with rows={size.rows}, cols={size.cols}, mines={size.mines}"
            )
        return game

    def _show(self, opened: Sequence[int]) -> None:
        if opened:
            numbers, stride = self._game.dealt_layout.number_at, self._game.grid.stride
            for index in opened:
                self._shown[index - index // stride] = numbers[index] or 0

    def _layout_for(self, first: Cell) -> Layout:
        return deal_layout(self._size, self._deal, first, self._rng)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options={"board": code}` plays that board once, from the code's first cell."""
        given = self._given(options) if options else None
        super().reset(seed=seed)
        if self.np_random is not self._seeded_from:  # Seeding each game would take longer than playing it.
            self._seeded_from = self.np_random
            self._rng = Random(int(self.np_random.integers(2**63)))
        self._begin(given)
        return self._observation(), self._info()

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An open cell does nothing. After as many such steps as there are cells, the game is truncated."""
        game, size = self._game, self._size
        if self._has_ended:
            raise MoveError("the game is over: call reset() first")
        outcome = game.make(Move(Action.REVEAL, divmod(self._checked(action), size.cols)))
        self._show(outcome.opened)
        self._idle_steps += not outcome.targets
        is_over = self._has_ended = game.is_over
        is_cut = not is_over and self._idle_steps >= size.area
        return self._observation(), _REWARDS[game.status], is_over, is_cut, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action, whether its cell is covered."""
        return np.frombuffer(self._shown.translate(_AS_MASK), np.bool_)

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        if self.render_mode == "rgb_array":
            rows = symbols(self._game.grid, view(self._game))
            return np.vstack([np.hstack([_tile(symbol) for symbol in row]) for row in rows])
        from minewise.text.drawing import lettered_board

        return lettered_board(self._game.grid, view(self._game)) + "\n"

    def _checked(self, action: np.int64 | int) -> int:
        try:
            if 0 <= (number := operator.index(action)) < self._size.area:
                return number
        except TypeError:
            pass
        raise MoveError(
            f"an action is a whole number from 0 to {self._size.area - 1}, not {quoted(repr(action))}"
        )

    def _observation(self) -> Observation:
        return np.ndarray((self._size.rows, self._size.cols), np.int8, self._shown.copy())

    def _info(self) -> dict[str, Any]:
        # The mask is int8 here, as `action_space.sample` takes it.
        info: dict[str, Any] = {"action_mask": np.frombuffer(self._shown.translate(_AS_MASK), np.int8)}
        if self._wants_chances:
            info["chances"] = self._chances()
        return info

    def _chances(self) -> NDArray[np.float64]:
        """0 for an open cell, and for any first cell that the deal protects."""
        if self._game.first is None and self._is_first_safe:
            return np.zeros((self._size.rows, self._size.cols))
        return np.array([[chance or 0.0 for chance in row] for row in analyse(self._game.position).chances])


@cache
def _tile(symbol: str) -> NDArray[np.uint8]:
    """A cell of 16×16 pixels, with dots of 2×2."""
    tile = np.full((16, 16, 3), _GRID_LINE, np.uint8)
    tile[1:, 1:] = _GROUNDS.get(symbol, _OPEN_GROUND)
    drawing, ink = _GLYPHS.get(symbol, ("", ()))
    for row, dots in enumerate(drawing.split()):
        for col, dot in enumerate(dots.center(5)):
            if dot == "#":
                tile[3 + 2 * row : 5 + 2 * row, 3 + 2 * col : 5 + 2 * col] = ink
    return tile


gymnasium.register("Minesweeper-v0", entry_point="minewise.gym:MinesweeperEnv")

"""The Gymnasium environment beside POPGym's, under random play at 8x8 with 10 mines."""

import time
from collections.abc import Iterator
from functools import partial

from benchmarks.measure import MissingPeerError, amount, in_turns, versus

STEPS = amount(20_000, 50)


def rows() -> Iterator[list[str]]:
    try:
        from popgym.envs.minesweeper import MineSweeperHard
    except ImportError:
        raise MissingPeerError("POPGym is missing: pip install popgym") from None
    from minewise.gym import MinesweeperEnv

    ours, theirs = in_turns(
        10, partial(_step_time, MinesweeperEnv(8, 8, 10)), partial(_step_time, MineSweeperHard())
    )
    yield versus("a step of random play, resets included", ours, "POPGym", theirs, "1×")


def _step_time(env) -> float:
    """The actions are drawn beforehand, since that takes longer in POPGym's space than in ours."""
    env.action_space.seed(1)
    actions = [env.action_space.sample() for _ in range(STEPS)]
    env.reset(seed=1)
    started = time.perf_counter()
    for action in actions:
        _, _, is_over, is_cut, _ = env.step(action)
        if is_over or is_cut:
            env.reset()
    return (time.perf_counter() - started) / STEPS

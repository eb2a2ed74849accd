"""Fitting the network to trials, by gradient descent.

Only how the candidates of one position compare matters. So the loss is the cross-entropy between their shares
of the promise and their shares of the playouts' worth. Its minimum is where promise is in proportion to the
true worth, however noisy each playout is.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from benchmarks.fitting.trials import Trial
from minewise.guessing.features import GUESS_FEATURES, OUTCOME_FEATURES
from minewise.guessing.network import BIAS, OUTPUT

FEATURES = GUESS_FEATURES + OUTCOME_FEATURES

_UNITS = 64
_EPOCHS = 40
_BATCH = 64
_RATE = 0.008
_DECAY = 0.03
_SCALE = 0.02
"""Candidates differ by a few percent. Scaling the output to that lets every weight be near 1."""


class Batch(NamedTuple):
    """Some trials, laid end to end: each has some candidates, and each of those some outcomes."""

    inputs: np.ndarray
    """A row for each outcome: its candidate's features, then its own."""
    likelihoods: np.ndarray
    outcome_counts: np.ndarray
    worths: np.ndarray
    candidate_counts: np.ndarray


def batch_of(trials: Sequence[Trial]) -> Batch:
    outcomes = np.concatenate([trial.candidates.outcomes for trial in trials])
    counts = np.concatenate([trial.candidates.outcome_counts for trial in trials])
    features = np.concatenate([trial.candidates.features for trial in trials])
    return Batch(
        np.hstack([np.repeat(features, counts, axis=0), outcomes]),
        outcomes[:, OUTCOME_FEATURES.index("likelihood")].copy(),
        counts,
        np.concatenate([trial.worths for trial in trials]).astype(np.float32),
        np.array([len(trial.worths) for trial in trials]),
    )


def fit(trials: Sequence[Trial], seed: int) -> dict[str, list[float]]:
    """The table of weights, as `minewise.guessing.network` reads it."""
    rng = np.random.default_rng(seed)
    shuffled = [trials[place] for place in rng.permutation(len(trials))]
    batches = [batch_of(shuffled[start : start + _BATCH]) for start in range(0, len(trials), _BATCH)]
    sample = np.concatenate([batch.inputs for batch in batches[:200]])
    mean, spread = sample.mean(axis=0, dtype=float), sample.std(axis=0, dtype=float) + 0.01
    for batch in batches:
        batch.inputs[:] = (batch.inputs - mean) / spread

    # Column 0 is the plain sum. It starts at nothing, as does every rectified unit's worth.
    weights = rng.normal(0, 0.5 / np.sqrt(len(FEATURES)), (len(FEATURES), 1 + _UNITS)).astype(np.float32)
    bias, worths = np.zeros((2, 1 + _UNITS), np.float32)
    weights[:, 0], worths[0] = 0, 1
    descent = _Adam([weights, bias, worths], _EPOCHS * len(batches))
    for _ in range(_EPOCHS):
        for place in rng.permutation(len(batches)):
            descent.step(_gradients(batches[place], weights, bias, worths))

    unscaled = weights / spread[:, None]
    table = dict(zip(FEATURES, unscaled.tolist(), strict=True))
    return table | {BIAS: (bias - mean @ unscaled).tolist(), OUTPUT: (_SCALE * worths).tolist()}


def _gradients(batch: Batch, weights: np.ndarray, bias: np.ndarray, worths: np.ndarray) -> list[np.ndarray]:
    sums = batch.inputs @ weights + bias
    is_active = sums > 0
    is_active[:, 0] = True
    units = sums * is_active
    by_outcome = batch.likelihoods * np.exp(_SCALE * (units @ worths))
    promises = _sums(by_outcome, batch.outcome_counts)
    shared = _sums(batch.worths, batch.candidate_counts) / _sums(promises, batch.candidate_counts)
    excess = np.repeat(shared, batch.candidate_counts) - batch.worths / promises
    at_output = np.repeat(excess, batch.outcome_counts) * by_outcome
    at_sums = np.outer(at_output, worths) * is_active
    return [batch.inputs.T @ at_sums, at_sums.sum(axis=0), at_output @ units]


def _sums(values: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """The sum of each run of `counts` values."""
    return np.add.reduceat(values, np.cumsum(counts) - counts)


class _Adam:
    """Adam with weight decay, at a rate that warms up and then falls to nothing. It works in place."""

    def __init__(self, arrays: list[np.ndarray], steps: int) -> None:
        self._arrays, self._steps, self._taken = arrays, steps, 0
        self._means = [np.zeros_like(array) for array in arrays]
        self._squares = [np.zeros_like(array) for array in arrays]

    def step(self, gradients: list[np.ndarray]) -> None:
        self._taken += 1
        rate = _RATE * min(self._taken / 30, 1) * (1 - self._taken / self._steps)
        for array, gradient, mean, square in zip(
            self._arrays, gradients, self._means, self._squares, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            array -= rate * (mean / (np.sqrt(square / (1 - 0.99**self._taken)) + 1e-9) + _DECAY * array)

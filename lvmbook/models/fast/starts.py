"""First guesses for EM. They must differ from urn to urn, or the urns stay alike for ever."""

import numpy as np

from ..counts import Counts
from ..tables import Table, at_random, normalise
from . import momentum, sketch
lazy from .. import plca  # a start may come from a smaller fit

CANDIDATES_PER_URN = 8
MOST_CANDIDATES = 1500
SAMPLED_PICKERS_PER_URN = 25


def good(
    table: Counts, n_urns: int, rng: np.random.Generator, may_sketch: bool
) -> tuple[Table, Table, float]:
    """Urns that resemble the counts, their weights, and the tolerance that suits such a start."""
    S, draws = table.S, table.draws / table.draws.mean()
    if may_sketch and sketch.is_worthwhile(S, n_urns):
        return *sketch.start(S, n_urns, rng), sketch.TOLERANCE
    size = max(SAMPLED_PICKERS_PER_URN * n_urns, 1000)
    if len(draws) < 3 * size:
        W = from_pickers(S, draws, n_urns, rng)
    else:
        sample = digest(S, draws, size, rng)
        W = blur(
            plca.fit(sample, n_urns, sketch=False, seed=int(rng.integers(2**31))).bases, 0.05, rng
        )
    return W, np.full((n_urns, len(draws)), 1 / n_urns), momentum.TOLERANCE


def digest(counts: Table, draws: Table, size: int, rng: np.random.Generator) -> Table:
    """A table of at most `size` columns that stands in for `counts`, whose columns hold `draws`.

    Pickers are sampled in proportion to their draws. Each column of the result is a sampled
    picker's histogram, times the number of times that they were sampled.
    """
    marks = (np.arange(size) + rng.random(size)) / size
    sample = np.searchsorted(np.cumsum(draws), marks * np.cumsum(draws)[-1])
    pickers, repeats = np.unique(sample, return_counts=True)
    return (counts[:, pickers] * (repeats / draws[pickers])).astype(counts.dtype)


def from_pickers(counts: Table, draws: Table, n_urns: int, rng: np.random.Generator) -> Table:
    """Urns that resemble a spread of the pickers.

    Each urn in turn copies the picker who best stands in for those that no urn resembles yet.
    """
    sample = digest(counts, draws, min(CANDIDATES_PER_URN * n_urns, MOST_CANDIDATES), rng)
    importance = sample.sum(axis=0)
    histograms = sample / importance
    roots = np.sqrt(histograms)
    likeness = roots.T @ roots  # 1 for equal histograms, 0 for two with no ball in common

    chosen: list[int] = []
    covered = np.zeros_like(importance)
    favour = 1 + 0.1 * rng.random(len(importance))  # ties are common, and rounding must not decide
    for _ in range(min(n_urns, len(importance))):
        gains = np.maximum(likeness - covered, 0) @ importance
        chosen.append(int((gains * favour).argmax()))
        covered = np.maximum(covered, likeness[chosen[-1]])

    return blur(histograms[:, np.resize(chosen, n_urns)], 1.0, rng)


def blur(bases: Table, amount: float, rng: np.random.Generator) -> Table:
    """Stir in a little of every ball, which also parts urns that are copies of each other."""
    typical = 0.99 * bases.mean(axis=1, keepdims=True) + 0.01 / len(bases)
    return normalise(bases + amount * normalise(typical * at_random(bases.shape, rng)))

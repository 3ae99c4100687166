"""The entropic prior, which favours weights that use few urns (chapter 11).

With piles n that sum to 1, the M step must maximise the sum of n log p + sparsity * p log p. The
second term lies above its tangent at the old weights. With the tangent in its place, the best p is

    p(z) = n(z) / (level + sparsity * surprise(z)),    surprise(z) = -log old(z)

where `level` makes p sum to 1. So the step never lowers the objective.
"""

from dataclasses import replace

import numpy as np

from ..arguments import number
from . import em
from .tables import Table, normalise

MOST_NEWTON_STEPS = 30


def with_prior(steps: em.Steps, sparsity: float, draws: Table) -> em.Steps:
    """The steps, with this M step for the weights, and the prior's penalty added to the misfit."""
    if not (sparsity := number(sparsity, "sparsity", least=0, most=10)):
        return steps
    return replace(
        steps,
        new_weights=lambda split: em.m_step(_sparse(split.picker_piles(), split.H, sparsity)),
        misfit=lambda split: steps.misfit(split) + sparsity * float(entropies(split.H) @ draws),
    )


def entropies(weights: Table) -> Table:
    """The entropy of each column, in natural logarithms."""
    return np.einsum("zt,zt->t", weights, _surprise(weights))


def _sparse(piles: Table, old: Table, sparsity: float) -> Table:
    piles, rates = normalise(piles), sparsity * _surprise(old)
    # Both of these are too low, and from below Newton's method cannot overshoot.
    level = np.maximum(1 - np.einsum("zt,zt->t", piles, rates), (piles - rates).max(axis=0))
    smallest = np.finfo(old.dtype).eps
    for _ in range(MOST_NEWTON_STEPS):
        divisors = np.maximum(level + rates, smallest)
        new = piles / divisors
        excess = new.sum(axis=0) - 1
        if excess.max() < 100 * smallest:
            break
        level += excess / np.sum(new / divisors, axis=0)
    return new


def _surprise(weights: Table) -> Table:
    return -np.log(np.maximum(weights, np.finfo(weights.dtype).tiny))

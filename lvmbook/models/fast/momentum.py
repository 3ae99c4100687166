"""Accelerated EM: Nesterov's momentum, on the logarithms of the probabilities.

Successive steps of EM point almost the same way, so a running sum of them goes in one leap where EM
would take several steps.
"""

import numpy as np

from .. import em
from ..tables import Table

STRIDE = 1.25  # times EM's own step
MEMORY = 0.8  # the part of the velocity that survives a step
LONGEST_LEAP = 10.0  # in log-probability

# An entry that is driven towards zero before the urns have taken shape needs many steps to come
# back. So each is held above a fraction of its starting value, and the fraction fades away.
FIRST_TETHER = 0.1
TETHER_FADE = 0.85

TOLERANCE = 1.4e-3  # ends near where 200 plain steps would
PATIENCE = 4  # the tolerance is on the mean progress of this many steps
PERFECT_FIT = 1e-7  # for each draw; less than this is rounding error in float32


class Momentum:
    """The velocity of one table, and the tether that keeps it from running away early."""

    def __init__(self, start: Table) -> None:
        self.start, self.tether = start, FIRST_TETHER
        self.velocity = np.zeros(start.shape, start.dtype)

    def leap(self, old: Table, new: Table) -> Table:
        """Go further than EM's step from `old` to `new`, which is overwritten."""
        push = np.log(np.divide(new, old, out=new), out=new)
        push *= STRIDE
        self.velocity += push
        self.velocity *= MEMORY
        push += self.velocity
        far = np.exp(np.clip(push, -LONGEST_LEAP, LONGEST_LEAP, out=push), out=push)
        far *= old
        np.maximum(far, self.tether * self.start, out=far)
        # Cut the tether before it is small enough to make denormal numbers.
        self.tether = self.tether * TETHER_FADE if self.tether > 1e-12 else 0.0
        return em.m_step(far)

    def keep(self, rows: np.ndarray) -> None:
        """Go on with only these rows of the table."""
        self.start, self.velocity = self.start[rows], self.velocity[rows]


class Leaps:
    """A `step` for the loop that does the work of several of `steps`. It may overshoot."""

    def __init__(self, steps: em.Steps, W: Table, H: Table) -> None:
        self.steps, self.urns, self.weights = steps, Momentum(W), Momentum(H)

    def step(
        self, S: Table, W: Table, H: Table, split: em.EStep | None = None
    ) -> tuple[Table, Table]:
        """Move the weights, and then let the urns learn from the new ones."""
        steps = self.steps
        if steps.new_weights:
            H = self.weights.leap(H, steps.new_weights(split or steps.e_step(S, W, H)))
        if steps.new_urns:
            W = self.urns.leap(W, steps.new_urns(steps.e_step(S, W, H)))
        return W, H


class Accelerated:
    """Leaps that are scored. One that loses likelihood is replaced by a plain step."""

    def __init__(self, steps: em.Steps, S: Table, W: Table, H: Table) -> None:
        self.steps, self.leaps = steps, Leaps(steps, W, H)
        self.misfits = [self._misfit(S, W, H)]

    def step(self, S: Table, W: Table, H: Table) -> tuple[Table, Table]:
        ahead = self.leaps.step(S, W, H, self.split)
        if not (misfit := self._misfit(S, *ahead)) <= self.misfits[-1]:
            self.leaps.urns.velocity[:] = self.leaps.weights.velocity[:] = 0
            ahead = self.steps.step(S, W, H)
            misfit = self._misfit(S, *ahead)
        self.misfits.append(misfit)
        return ahead

    def _misfit(self, S: Table, W: Table, H: Table) -> float:
        self.split = self.steps.e_step(S, W, H)  # which also begins the next leap
        return self.steps.misfit(self.split)

    def has_settled(self, tolerance: float, least_misfit: float) -> bool:
        """Whether a step now closes under `tolerance` of the gap to a perfect fit."""
        gap, recent = self.misfits[-1] - least_misfit, self.misfits[-1 - PATIENCE :]
        slow = len(recent) > PATIENCE and (recent[0] - recent[-1]) / PATIENCE < tolerance * gap
        return tolerance > 0 and (slow or gap < PERFECT_FIT * self.split.H.shape[1])

"""The DLVM's prior, and two ways to learn how much each urn depends on its past (chapter 9).

`past` is always the table (K, T - 1) of N_{t-1} P_{t-1}(z): the draws that each urn supplied to
the frame before. With the dependences d (K,), the prior of a state is Dir(d * past + 1).
"""

import numpy as np
from scipy import optimize
from scipy.special import digamma, gammaln
from threadpoolctl import ThreadpoolController

from .tables import Table

LARGEST = 1e9  # a fit that reaches this has run away
LARGEST_FROM_COUNTS = 1.0  # a steady sound is predicted ever better by an ever larger d
LONGEST_STEP = 0.2  # in log d; the states need a few steps to follow

_BLAS = ThreadpoolController().select(user_api="blas")


def log_prior(dependence: Table, past: Table, states: Table) -> float:
    """The sum of the log densities of these states (K, T - 1), each given the one before."""
    pseudo_counts = dependence[:, None] * past.astype(float)
    normalisers = gammaln((pseudo_counts + 1).sum(axis=0)) - gammaln(pseudo_counts + 1).sum(axis=0)
    return float(normalisers.sum() + np.sum(pseudo_counts * np.log(states)))


def from_states(dependence: Table, past: Table, states: Table) -> Table:
    """The d under which these states are most probable, searched for from the present one."""
    past, logs = past.astype(float), np.log(states, dtype=float)

    # The log prior is concave in d, but d can be of any size, so the search needs a unit for it.
    unit = np.maximum(dependence, 1 / past.max(initial=1))

    def loss(units: Table) -> tuple[float, Table]:
        strengths = (units * unit)[:, None] * past + 1
        slopes = np.sum(past * (digamma(strengths.sum(axis=0)) - digamma(strengths) + logs), axis=1)
        return -log_prior(units * unit, past, states), -unit * slopes

    bounds = optimize.Bounds(0, LARGEST / unit)
    with _BLAS.limit(limits=1):  # on so few numbers, SciPy's threads only fight with NumPy's
        return unit * optimize.minimize(loss, dependence / unit, jac=True, bounds=bounds).x


def from_counts(dependence: Table, past: Table, piles: Table) -> Table:
    """A d that predicts these piles (K, T - 1) better than the present one does.

    With the new state integrated out, a frame's piles follow a Dirichlet-multinomial distribution.
    This step maximises a lower bound on its likelihood that touches at the present d.
    """
    strengths = dependence.astype(past.dtype)[:, None] * past + 1
    totals = strengths.sum(axis=0)
    own = np.einsum("zt,zt->z", past, digamma(strengths + piles) - digamma(strengths)).clip(min=0)
    shared = past @ (digamma(totals + piles.sum(axis=0)) - digamma(totals))
    return dependence * np.divide(own, shared, out=np.ones_like(own), where=shared > 0)


class Strides:
    """Lengthens the steps of `from_counts`, which alone would take thousands to go far.

    An urn's stride grows while its steps keep one direction, and shrinks when they turn back.
    """

    def __init__(self, n_urns: int) -> None:
        self.lengths, self.last = np.ones(n_urns), np.zeros(n_urns)

    def extend(self, old: Table, new: Table) -> Table:
        """Go from `old` towards `new`, and beyond it."""
        step = np.log((new + 1e-12) / (old + 1e-12))
        self.lengths = np.clip(self.lengths * np.where(step * self.last > 0, 1.3, 0.5), 1, 100)
        self.last = step
        stride = np.clip(self.lengths * step, -LONGEST_STEP, LONGEST_STEP)
        return np.minimum(old * np.exp(stride), LARGEST_FROM_COUNTS)

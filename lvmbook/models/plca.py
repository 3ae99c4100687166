"""Probabilistic latent component analysis: many pickers who share a few urns (chapter 3).

Picker t chooses urn z with probability P_t(z) and draws ball f from it with probability P(f|z):

    P_t(f) = sum over z of P_t(z) P(f|z)

Given the counts S_t(f), `fit` looks for the urns and weights that maximise the log-likelihood,
the sum over f and t of S_t(f) log P_t(f). The dice of chapter 1 are the case of a single picker.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arguments import number, whole_number
from . import em, entropy, held
from .counts import Counts, require_room
from .fast import momentum, starts
from .tables import Table, as_distributions, as_table, at_random, floored


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """Fitted urns and weights. Every column of either table sums to 1."""

    bases: Table
    """(F, K): P(f|z), the contents of each urn."""
    weights: Table
    """(K, T): P_t(z), how often each picker chooses each urn."""
    log_likelihood: float
    """The sum of S_t(f) log P_t(f), in natural logarithms. Higher is better."""
    iterations: int
    """How many steps led here."""

    @property
    def probabilities(self) -> Table:
        """(F, T): P_t(f), the distribution that the model expects of each picker."""
        return self.bases @ self.weights

    def __repr__(self) -> str:
        (n_balls, n_urns), n_pickers = self.bases.shape, self.weights.shape[1]
        return (
            f"Model(F={n_balls}, K={n_urns}, T={n_pickers}, "
            f"log_likelihood={self.log_likelihood:.6g}, iterations={self.iterations})"
        )


def fit(
    counts: ArrayLike,
    n_urns: int,
    *,
    iterations: int = 200,
    accelerate: bool = True,
    sketch: bool = True,
    tolerance: float | None = None,
    seed: int = 0,
    bases: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    fix_bases: bool | int = False,
    fix_weights: bool = False,
    handicap: float = 0,
    sparsity: float = 0,
    callback: Callable[[Model], object] | None = None,
) -> Model:
    """Fit `n_urns` urns to a table of counts by EM.

    A picker with no draws has no effect on the urns, and keeps their starting weights.

    Parameters
    ----------
    counts
        S_t(f), of shape (F, T), with one histogram in each column.
        It may be a DataFrame, a SciPy sparse table, or a masked array. Masked entries, and pandas'
        NA, are counts that were not observed (chapter 6).
        They need not be whole numbers, and their scale changes nothing but the log-likelihood.
        float32 counts are fitted in float32, which is about twice as fast, and others in float64.
    n_urns
        K, the number of urns.
    iterations
        The number of steps: exactly this many if `accelerate` is off, and otherwise at most.
    accelerate
        Off, this is plain EM from a random start, with one E step feeding both updates. On, it
        starts from urns that resemble the data and climbs with momentum. Neither ever descends.
    sketch
        An accelerated fit of a large table, with no starting values or sparsity and 50 steps or
        more, first fits a copy in which rare balls and quiet pickers are merged. Those steps are
        not counted.
    tolerance
        An accelerated fit stops when a step closes less than this fraction of the gap to a
        perfect fit. The default ends near where 200 plain steps would; 0 never stops early.
    seed
        Chooses whichever starting values you do not give.
    bases, weights
        Starting values, of shapes (F, K) and (K, T). Rows are matched by position, not by label.
        Their columns are scaled to sum to 1. A zero in them stays zero.
    fix_bases, fix_weights
        Hold that table at the value that you gave. `fix_bases=n` holds only the first n urns.
    handicap
        Cuts the claims of the urns that are not fixed by this fraction, so that they take only
        what they explain clearly better (chapter 8). The log-likelihood includes this penalty.
    sparsity
        Charges each draw this much for each unit of entropy in its picker's weights, so that
        pickers use few urns (chapter 11). The log-likelihood includes this penalty too.
    callback
        Called with the `Model` after every step.

    Examples
    --------
    >>> counts = [[90, 0, 45], [10, 20, 15], [0, 80, 40]]
    >>> fit(counts, 2).probabilities.round(2)
    array([[0.9 , 0.  , 0.45],
           [0.1 , 0.2 , 0.15],
           [0.  , 0.8 , 0.4 ]])
    """
    table = Counts(counts)
    n_balls, n_pickers = table.S.shape
    n_urns = require_room(n_urns, n_balls + n_pickers)
    rng = np.random.default_rng(whole_number(seed, "seed", least=0))
    if accelerate and bases is None and weights is None:
        sketch = sketch and not sparsity and whole_number(iterations, "iterations", least=0) >= 50
        W, H, usual = starts.good(table, n_urns, rng, sketch)
    else:
        W, H = starting_values(table, n_urns, bases, weights, rng, equal_weights=accelerate)
        usual = momentum.TOLERANCE
    tolerance = usual if tolerance is None else tolerance

    steps = table.steps  # plain EM's, unless an option replaces one
    if sparsity:
        steps = entropy.with_prior(steps, sparsity, table.scaled_draws)
    if fix_bases is not False or handicap:
        steps = held.urns(steps, bases, fix_bases, n_urns, handicap)
    if fix_weights is not False or not table.draws.all():
        steps = held.weights(steps, weights, fix_weights, table.draws)
    return fit_from(table, steps, W, H, iterations, accelerate, tolerance, callback)


def starting_values(
    table: Counts,
    n_urns: int,
    bases: ArrayLike | None,
    weights: ArrayLike | None,
    rng: np.random.Generator,
    *,
    equal_weights: bool = False,
) -> tuple[Table, Table]:
    """The urns and weights that were given, or else random ones."""
    W_shape, H_shape = (table.S.shape[0], n_urns), (n_urns, table.S.shape[1])
    W = at_random(W_shape, rng) if bases is None else as_distributions(bases, "bases", W_shape)
    if weights is not None:
        H = as_distributions(weights, "weights", H_shape)
    else:
        H = np.full(H_shape, 1 / n_urns) if equal_weights else at_random(H_shape, rng)
    table.require_possible(W, H)
    return W, H


def fit_from(
    table: Counts,
    steps: em.Steps,
    W: Table,
    H: Table,
    iterations: int,
    accelerate: bool = False,
    tolerance: float = 0,
    callback: Callable[[Model], object] | None = None,
) -> Model:
    """Run the loop with any model's steps, from the urns W and the weights H, and score the end."""
    iterations = whole_number(iterations, "iterations", least=0)
    tolerance = number(tolerance, "tolerance", least=0)
    if not (W.all() and H.all()):
        steps = held.zeros(steps, W, H)
    S, start = table.S, [floored(each.astype(table.S.dtype, order="C")) for each in (W, H)]
    fast = momentum.Accelerated(steps, S, *start) if accelerate else None

    def model(urns: Table, weights: Table, done: int) -> Model:
        misfit = fast.misfits[-1] if fast else steps.misfit(steps.e_step(S, urns, weights))
        return Model(urns * (W > 0), weights * (H > 0), table.log_likelihood(misfit), done)

    def stop(urns: Table, weights: Table, done: int) -> bool:
        if callback:
            callback(model(urns, weights, done))
        return fast is not None and fast.has_settled(tolerance, table.least_misfit)

    step = fast.step if fast else steps.step
    return model(*em.loop(step, S, start[0], start[1], iterations, stop))


def sample(bases: ArrayLike, weights: ArrayLike, draws: int, *, seed: int = 0) -> np.ndarray:
    """Let each picker draw `draws` balls, and return the counts (F, T).

    >>> sample([[1, 0], [0, 1]], [[1, 0], [0, 1]], 5)
    array([[5, 0],
           [0, 5]])
    """
    urns = as_distributions(bases, "bases")
    n_pickers = as_table(weights, "weights").shape[1]
    habits = as_distributions(weights, "weights", (urns.shape[1], n_pickers))
    probabilities = as_distributions(urns.astype(float) @ habits, "bases @ weights")
    draws = whole_number(draws, "draws", least=0)
    return np.random.default_rng(seed).multinomial(draws, probabilities.T).T

"""Convolutive and shift-invariant PLCA: urns that are patterns, laid down anywhere (chapter 12).

A draw chooses a pattern z and a place (f', t') for it. It then takes an offset from the pattern:

    P(f, t) = sum over z, f' and t' of P(z, f', t') P(f - f', t - t' | z)

A pattern as tall as the table can move only in time, and one that is a single column can move
only in pitch. If it is both, this is PLCA.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ..arguments import whole_number
from . import em, entropy, held, plca
from .counts import Counts, require_room
from .fast.momentum import TOLERANCE
from .shifts import Shapes, ShiftedEStep, products
from .tables import Table, as_distributions, as_table, at_random, normalise


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """Fitted patterns, and where they lie."""

    bases: Table
    """(K, height, width): the patterns. Each sums to 1."""
    weights: Table
    """(K, F - height + 1, T - width + 1): P(z, f', t'), by first row and column. All sum to 1."""
    log_likelihood: float
    """The sum of S_t(f) log P(f, t), less any penalty for sparsity or a handicap."""
    iterations: int

    @property
    def probabilities(self) -> Table:
        """(F, T): P(f, t), which sums to 1 over the whole table."""
        return compose(self.bases, self.weights)

    def __repr__(self) -> str:
        return (
            f"Model(patterns {self.bases.shape}, places {self.weights.shape[1:]}, "
            f"log_likelihood={self.log_likelihood:.6g}, iterations={self.iterations})"
        )


def compose(bases: ArrayLike, weights: ArrayLike) -> Table:
    """Lay each pattern (K, height, width) at each place, as strongly as its weights say.

    >>> compose([[[1, 2]]], [[[1, 0, 10]]])
    array([[ 1.,  2., 10., 20.]])
    """
    if np.ndim(bases) != 3 or np.ndim(weights) != 3 or len(bases) != len(weights):  # type: ignore[arg-type]
        raise ValueError(
            "bases and weights must each be a stack (K, rows, columns) with the same K, but their "
            f"shapes are {np.shape(bases)} and {np.shape(weights)}."
        )
    (n_urns, height, width), (_, rows, columns) = np.shape(bases), np.shape(weights)
    shapes = Shapes((height + rows - 1, width + columns - 1), (height, width))
    urns = as_table(np.reshape(bases, (n_urns, -1)).T, "bases")
    return products(shapes).model(urns, as_table(np.reshape(weights, (-1, 1)), "weights"))


def fit(
    counts: ArrayLike,
    n_urns: int,
    *,
    height: int | None = None,
    width: int = 1,
    iterations: int = 200,
    accelerate: bool = True,
    tolerance: float = TOLERANCE,
    sparsity: float = 0,
    seed: int = 0,
    bases: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    fix_bases: bool | int = False,
    handicap: float = 0,
    callback: Callable[[Model], object] | None = None,
) -> Model:
    """Fit `n_urns` patterns of `height` rows and `width` columns to counts (F, T).

    By default a pattern is as tall as the table. `bases` and `weights` are starting values, shaped
    as in `Model`. The other options are those of `plca.fit`. Without `sparsity`, a pattern that can
    move both ways may shrink to a dot, and leave the weights to copy the table.

    >>> model = fit([[3, 0, 0, 6, 0], [0, 1, 0, 0, 2]], 1, width=2)
    >>> model.bases[0].round(2)
    array([[0.75, 0.  ],
           [0.  , 0.25]])
    >>> model.weights[0].round(2)
    array([[0.33, 0.  , 0.  , 0.67]])
    """
    counts = as_table(counts, "counts")
    n_rows, n_columns = counts.shape
    height = whole_number(n_rows if height is None else height, "height", least=1, most=n_rows)
    width = whole_number(width, "width", least=1, most=n_columns)
    shapes = Shapes((n_rows, n_columns), (height, width))
    size = shapes.places[0] * (n_rows + n_columns) * (width if shapes.places[0] == 1 else 1)
    n_urns = require_room(n_urns, size)
    table = Counts(counts.reshape(-1, 1))
    steps = em.Steps(e_step=partial(ShiftedEStep, products(shapes)))
    steps = entropy.with_prior(steps, sparsity, table.scaled_draws)
    steps = held.urns(steps, bases, fix_bases, n_urns, handicap)
    rng = np.random.default_rng(whole_number(seed, "seed", least=0))

    urns = _start(bases, "bases", (n_urns, height, width), n_urns, rng)
    if bases is None and height < n_rows and width > 1:
        # A pattern that forms near an edge of its box is cut off there, so begin in the middle.
        taper = np.outer(np.hanning(height + 2)[1:-1], np.hanning(width + 2)[1:-1])
        urns = normalise(urns * taper.reshape(-1, 1))
    places = _start(weights, "weights", (n_urns, *shapes.places), 1, rng)
    if weights is None and steps.new_urns is None:
        places[:] = 1 / len(places)  # only free patterns need chance to part them

    def model(flat: plca.Model) -> Model:
        patterns = flat.bases.T.reshape(n_urns, height, width)
        where = flat.weights.reshape(n_urns, *shapes.places)
        return Model(patterns, where, flat.log_likelihood, flat.iterations)

    watch = (lambda flat: callback(model(flat))) if callback else None
    flat = plca.fit_from(table, steps, urns, places, iterations, accelerate, tolerance, watch)
    return model(flat)


def _start(
    given: ArrayLike | None,
    name: str,
    shape: tuple[int, ...],
    n_distributions: int,
    rng: np.random.Generator,
) -> Table:
    """The given values or random ones, unrolled into columns."""
    if given is None:
        return at_random((math.prod(shape) // n_distributions, n_distributions), rng)
    if np.shape(given) != shape:
        raise ValueError(
            f"{name} must have the shape {shape}, not {np.shape(given)}. "
            "Check n_urns, height and width, which set that shape."
        )
    return as_distributions(np.reshape(given, (n_distributions, -1)).T, name)

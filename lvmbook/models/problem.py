"""From the arguments of a `fit` to an engine, and from the engine to a result."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arguments import number, whole_number
from ..progress import track
from . import starts
from .em import Engine, Factors
from .tables import Table, as_distributions, as_table
from .tiles import Tiles

MOST_PARAMETERS = 500_000_000  # (F + T) * K; an hour of sound with 1,000 urns has half as many
TOLERANCE = 1.4e-3

type FirstUrns = Callable[[Table, Table, int, np.random.Generator], Table]


@contextmanager
def pose(
    counts: ArrayLike,
    n_urns: int,
    *,
    seed: int,
    bases: ArrayLike | None,
    weights: ArrayLike | None,
    fix_bases: bool | int,
    fix_weights: bool = False,
    handicap: float,
    sparsity: float = 0,
    floor: float = 0,
    first_urns: FirstUrns | None = None,
) -> Iterator[Engine]:
    """Check the arguments, which `plca.fit` describes, and choose the missing starting values.

    Those are random, unless `first_urns(counts, draws, n_urns, rng)` is there to choose the urns.
    Then the weights start equal.
    """
    counts = as_table(counts, "counts")
    n_balls, n_pickers = counts.shape
    n_urns = whole_number(n_urns, "n_urns", least=1, most=MOST_PARAMETERS // sum(counts.shape))
    options = engine_options(counts, n_urns, bases, fix_bases, handicap, sparsity)
    rng = np.random.default_rng(whole_number(seed, "seed", least=0))
    if fix_weights and weights is None:
        raise ValueError("fix_weights=True needs the values to hold: pass weights=... too.")

    with Tiles(counts, n_urns, floor) as tiles:
        if bases is not None:
            urns = as_distributions(bases, "bases", (n_balls, n_urns))
        elif first_urns and weights is None:
            urns = first_urns(counts, tiles.draws, n_urns, rng)
        else:
            urns = starts.at_random((n_balls, n_urns), rng)

        if weights is not None:
            habits = as_distributions(weights, "weights", (n_urns, n_pickers))
        elif first_urns:
            habits = np.full((n_urns, n_pickers), 1 / n_urns)
        else:
            habits = starts.at_random((n_urns, n_pickers), rng)

        _require_possible(counts, urns, habits)
        start = Factors(urns.astype(counts.dtype), habits.astype(counts.dtype))
        yield Engine(tiles, start, fix_weights=fix_weights, **options)


def engine_options(
    counts: Table,
    n_urns: int,
    bases: ArrayLike | None,
    fix_bases: bool | int,
    handicap: float,
    sparsity: float,
) -> dict[str, Any]:
    """Check what every model asks of its arguments, and return the engine's share of them."""
    if fix_bases and bases is None:
        raise ValueError("fix_bases=True needs the values to hold: pass bases=... too.")
    if isinstance(fix_bases, bool | np.bool_):
        fix_bases = n_urns if fix_bases else 0
    if not counts.any():
        raise ValueError("counts is all zeros, so there is nothing to fit. Is the sound silent?")
    return {
        "fixed_urns": whole_number(fix_bases, "fix_bases", least=0, most=n_urns),
        "handicap": number(handicap, "handicap", least=0, most=0.99),
        "sparsity": number(sparsity, "sparsity", least=0, most=10),
    }


def climb[Model](
    engine: Engine,
    model: Callable[[Factors, float, int], Model],
    iterations: int,
    accelerate: bool,
    tolerance: float,
    callback: Callable[[Model], object] | None,
) -> Model:
    """Run the engine. `model` makes the result from factors, their log-likelihood and the steps."""
    iterations = whole_number(iterations, "iterations", least=0)
    tolerance = number(tolerance, "tolerance", least=0)
    entropy, draws = engine.tiles.entropy(), float(engine.tiles.draws.sum())

    def scored(factors: Factors, divergence: float | None, steps: int) -> Model:
        divergence = engine.divergence(factors) if divergence is None else divergence
        return model(factors, -draws * (entropy + divergence), steps)

    path = engine.accelerated_steps(tolerance) if accelerate else engine.plain_steps()
    steps = track(islice(path, iterations), "EM", total=None if accelerate else iterations)
    latest: tuple[Factors, float | None, int] = (engine.start, None, 0)
    for done, (factors, divergence) in enumerate(steps, start=1):
        latest = (factors, divergence, done)
        if callback is not None:
            callback(scored(*latest))
    return scored(*latest)


def _require_possible(counts: Table, bases: Table, weights: Table) -> None:
    if not bases.all():
        impossible = np.argwhere((bases @ weights == 0) & (counts > 0))
        if len(impossible):
            ball, picker = impossible[0]
            raise ValueError(
                f"counts[{ball}, {picker}] was drawn, but the starting values give it probability "
                "0, and EM can never move a zero. Add a little to them: bases + 1e-6."
            )

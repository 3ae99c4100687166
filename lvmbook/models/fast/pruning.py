"""Weights for thousands of fixed urns, of which each picker needs only a few.

After a few steps of EM it is clear which urns a run of pickers will never use. Dropping those makes
all the later steps several times cheaper.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ...progress import unseen
from .. import em, entropy, missing
from ..counts import Counts
from ..tables import Table, floored, normalise
from .momentum import Leaps
from .tiles import on_all_cores


@dataclass(frozen=True, eq=False)
class Match:
    """Some pickers' weights on the urns that they kept. Their other weights are zero."""

    pickers: slice
    urns: np.ndarray
    """(k,): the numbers of those urns."""
    weights: Table
    """(k, n)."""


def fit(
    counts: Table,
    urns: Table,
    iterations: int,
    *,
    run: int,
    keep: Mapping[int, int],
    sources: np.ndarray | None = None,
    start: Table | None = None,
    sparsity: float = 0,
) -> list[Match]:
    """Take steps with momentum for each `run` of pickers that has any draws.

    After step n, a run goes on with only `keep[n]` urns of each source. `sources` (K,) numbers
    each urn's source, and by default there is one.
    `start` (K,) is everyone's first weights, by default equal. Rows of `counts` may be masked.
    """
    counts, urns, heard_masses = missing.heard_only(counts, urns)
    n_urns, all_urns = urns.shape[1], floored(urns.astype(counts.dtype, order="F"))
    owners = np.zeros(n_urns, int) if sources is None else sources
    first = floored(normalise(np.ones(n_urns) if start is None else start).astype(counts.dtype))

    def match(pickers: slice) -> Match:
        table = Counts(counts[:, pickers])
        steps = entropy.with_prior(em.Steps(new_urns=None), sparsity, table.scaled_draws)
        H = np.repeat(first[:, None], len(table.draws), axis=1)
        leaps, kept, done = Leaps(steps, all_urns, H), np.arange(n_urns), 0

        def step(S: Table, W: Table, H: Table) -> tuple[Table, Table]:
            nonlocal kept, done
            (W, H), done = leaps.step(S, W, H), done + 1
            if done in keep:
                best, H = _heaviest(H, owners[kept], keep[done])
                kept, W = kept[best], W.T[best].T
                leaps.weights.keep(best)
            return W, H

        with unseen():
            _, H, _ = em.loop(step, table.S, all_urns, H, iterations)
        return Match(pickers, kept, normalise(H / heard_masses[kept, None]))

    runs = [slice(t, t + run) for t in range(0, counts.shape[1], run)]
    return on_all_cores(match, [each for each in runs if counts[:, each].any()], "Matching")


def _heaviest(H: Table, owners: np.ndarray, size: int) -> tuple[np.ndarray, Table]:
    """The rows that some picker weights most, and their weights, which take over from the rest.

    Each source keeps its own. A steady noise spreads its weight thinly, and would lose them all.
    """
    rows, weights = [], []
    for owner in np.unique(owners):
        own = np.flatnonzero(owners == owner)
        rows.append(np.sort(own[np.argsort(-H[own].max(axis=1))[:size]]))
        weights.append(normalise(H[rows[-1]]) * H[own].sum(axis=0))
    return np.concatenate(rows), np.vstack(weights)

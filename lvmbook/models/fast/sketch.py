"""A start for EM that is nearly the answer, from fitting a smaller table first.

Most kinds of ball are rare, and say little about the weights. Adding their rows together leaves a
table that the same weights explain, and whose urns are the true ones with those rows added too.
"""

import numpy as np

from ..tables import Table, normalise
lazy from .. import plca

ROWS_KEPT = 0.3
TOLERANCE = 2.4e-3  # for the sketch and for the fit after it, which end near the usual fit
LEAST_ROWS_PER_URN, LEAST_ENTRIES = 10, 120_000
BLUR = 0.02  # an entry that the sketch drove to zero would take many steps to come back


def is_worthwhile(counts: Table, n_urns: int) -> bool:
    """Whether the table is slow to fit, and would still have enough rows to tell the urns apart."""
    large = counts.size >= LEAST_ENTRIES and len(counts) >= LEAST_ROWS_PER_URN * n_urns
    return large and bool(counts.any())


def start(counts: Table, n_urns: int, rng: np.random.Generator) -> tuple[Table, Table]:
    """Merge neighbouring rows, `fit` the result, and share each merged row out again."""
    totals = counts.sum(axis=1, dtype=float)
    totals += 1e-9 * totals.mean()
    firsts = _first_rows(totals, round(ROWS_KEPT * len(counts)))
    small = plca.fit(
        np.add.reduceat(counts, firsts),
        n_urns,
        sketch=False,
        tolerance=TOLERANCE,
        seed=int(rng.integers(2**31)),
    )

    group = np.repeat(np.arange(len(firsts)), np.diff(firsts, append=len(counts)))
    shares = totals / np.add.reduceat(totals, firsts)[group]
    bases = small.bases[group] * shares[:, None]
    return (
        normalise(bases + BLUR * normalise(totals)[:, None]),
        normalise(small.weights + BLUR / len(small.weights)),
    )


def _first_rows(totals: Table, n_groups: int) -> np.ndarray:
    """Cut the rows into runs with about equal draws. A row with more than that stands alone."""
    shares = totals
    for _ in range(4):  # what the large rows give up makes room for the others
        shares = np.minimum(normalise(shares), 1 / n_groups)
    numbers = ((np.cumsum(shares) - shares) / shares.sum() * n_groups).astype(int)
    return np.flatnonzero(np.diff(numbers, prepend=-1))

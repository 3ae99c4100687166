"""A smaller table with nearly the same urns and weights, whose fit makes a start for the real one.

Most kinds of ball are rare, and say little about the weights. Adding their rows together leaves a
table that the same weights explain, and whose urns are the true ones with those rows added too.
In the same way, neighbouring pickers who have few draws can be added together.
"""

import numpy as np
lazy from scipy.sparse import csr_array

from ..counts import Counts
from ..tables import Table, normalise

ROWS_KEPT, COLUMNS_KEPT = 0.3, 0.6
LEAST_ROWS_PER_URN, LEAST_COLUMNS_PER_URN, LEAST_ENTRIES = 10, 6, 120_000
LEAST_DENSITY = 0.02  # in a table of words, which is mostly zeros, the rare ones say the most
BLUR = 0.04  # an entry that the sketch drove to zero would take many steps to come back


def is_worthwhile(table: Counts, n_urns: int) -> bool:
    """Whether the table is slow to fit, and would still have enough rows to tell the urns apart."""
    n_balls, n_pickers = table.S.shape
    large = n_balls * n_pickers >= LEAST_ENTRIES and n_balls >= LEAST_ROWS_PER_URN * n_urns
    return large and table.density >= LEAST_DENSITY


class Sketch:
    """The merged `counts`, and the way back from their urns and weights."""

    def __init__(self, counts: Table, draws: Table, n_urns: int) -> None:
        totals = counts.sum(axis=1).astype(float)
        self._totals = totals + 1e-9 * totals.mean()
        self._rows = _groups(self._totals, ROWS_KEPT)
        few = len(draws) < LEAST_COLUMNS_PER_URN * n_urns
        self._columns = np.arange(len(draws)) if few else _groups(draws, COLUMNS_KEPT)
        self.counts = _added(self._columns, _added(self._rows, counts).T).T

    def enlarged(self, W: Table, H: Table) -> tuple[Table, Table]:
        """Share each merged row out again, and give each picker the weights of their group."""
        shares = self._totals / np.bincount(self._rows, self._totals)[self._rows]
        W = W[self._rows] * shares[:, None] + BLUR * normalise(self._totals)[:, None]
        return normalise(W), normalise(H + BLUR / len(H))[:, self._columns]


def _groups(totals: Table, kept: float) -> np.ndarray:
    """Number runs of entries that have about equal totals. One with more than that stands alone."""
    shares, n_groups = totals, round(kept * len(totals))
    for _ in range(4):  # what the large entries give up makes room for the others
        shares = np.minimum(normalise(shares), 1 / n_groups)
    numbers = ((np.cumsum(shares) - shares) / shares.sum() * n_groups).astype(int)
    return np.cumsum(np.diff(numbers, prepend=0) > 0)


def _added(groups: np.ndarray, table: Table) -> Table:
    """The sum of the rows in each group."""
    members = (np.ones(len(groups), table.dtype), (groups, np.arange(len(groups))))
    return csr_array(members) @ table

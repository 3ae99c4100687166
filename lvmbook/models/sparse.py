"""The E step on a SciPy sparse table. Where S is zero so is R, so P is needed nowhere else."""

from typing import Any

import numpy as np
lazy from scipy.sparse import csc_array

from . import em
from .tables import as_table, bad_entry

GATHERED_AT_ONCE = 200_000  # entries times urns, so that they stay in the cache


class SparseEStep(em.EStep):
    """S and R are compressed by column. SciPy does the two products that make the piles."""

    S: Any
    R: Any

    def ratio(self) -> Any:
        S, weights = self.S, np.ascontiguousarray(self.H.T)
        balls, pickers = S.indices, np.repeat(np.arange(S.shape[1]), np.diff(S.indptr))
        P, size = np.empty_like(S.data), GATHERED_AT_ONCE // len(self.H) + 1
        for first in range(0, len(P), size):
            run = slice(first, first + size)
            urns_there, weights_there = self.W.take(balls[run], 0), weights.take(pickers[run], 0)
            P[run] = np.einsum("ez,ez->e", urns_there, weights_there)
        return csc_array((S.data / P, S.indices, S.indptr), S.shape)

    def misfit(self) -> float:
        return float(np.sum(self.S.data * np.log(self.R.data)))


def as_sparse_table(values: Any, name: str) -> Any:
    """A copy, compressed by column, that meets the rules of `as_table`."""
    if values.ndim != 2 or values.dtype.kind == "c":
        as_table(values[:1].toarray(), name)  # refuses it, in the usual words
    table = csc_array(values, dtype=np.float32 if values.dtype == np.float32 else float, copy=True)
    table.sum_duplicates()
    table.eliminate_zeros()
    entries = table.tocoo()
    for wrong in np.flatnonzero(~((entries.data >= 0) & (entries.data < np.inf))):
        raise bad_entry(name, entries.row[wrong], entries.col[wrong], entries.data[wrong])
    return table

"""A table of counts, checked and made ready for EM."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import xlogy

from ..arguments import whole_number
from . import em, missing, sparse
from .fast import tiles
from .tables import FLOORS, Table, as_table, floored, is_sparse, unframed

MOST_PARAMETERS = 40_000_000  # in the urns and the weights together; fitting so many takes 4 GB


class Counts:
    """The counts as the loop wants them, and PLCA's `steps` with the E step that suits them.

    In `S` the average picker has one draw. That changes no urn or weight, and keeps every product
    within the range of a float. A count of zero is raised to a floor, so that it has a logarithm.
    """

    def __init__(self, values: ArrayLike) -> None:
        values, e_step = unframed(values, "counts"), em.EStep
        if is_sparse(values):
            given, e_step = sparse.as_sparse_table(values, "counts"), sparse.SparseEStep
        elif np.ma.is_masked(values):
            given, e_step = as_table(np.ma.filled(values, 0), "counts"), missing.ImputingEStep
        else:
            given = as_table(values, "counts")
        self._given, self.draws = given, given.sum(axis=0, dtype=float)
        if not self.draws.any():
            raise ValueError("counts is all zeros, or all missing, so there is nothing to fit.")

        self.scaled_draws = np.maximum(self.draws / self.draws.mean(), FLOORS[given.dtype])
        self.S = self._scaled(given)
        self._entries = self.S.data if is_sparse(given) else self.S
        totals = self.S.sum(axis=0, dtype=float)
        self.least_misfit = float(xlogy(totals, self.scaled_draws).sum())  # that of a perfect fit
        if np.ma.is_masked(values):
            self.S = np.ma.masked_array(self.S, np.ma.getmask(values))
        self.steps = em.Steps(tiles.shared_out(e_step, self.S))  # a small table is not tiled

    def _scaled(self, given: Any) -> Any:
        scales = self.scaled_draws / np.where(self.draws > 0, self.draws, 1)
        if is_sparse(given):  # which is our own copy
            entries = given.data * scales.repeat(np.diff(given.indptr))
            given.data = floored(entries.astype(given.dtype))
            return given
        S = np.empty(given.shape, given.dtype)
        for t in range(0, len(scales), 256):  # in pieces, as a spectrogram is stored transposed
            S[:, t : t + 256] = given[:, t : t + 256] * scales[t : t + 256]
        return np.maximum(S, (FLOORS[S.dtype] * self.scaled_draws).astype(S.dtype), out=S)

    def log_likelihood(self, misfit: float) -> float:
        """The sum of S log P, for the counts as they were given."""
        return float(self.draws.mean() * (self._s_log_s - misfit))

    @property
    def density(self) -> float:
        """The fraction of the counts that are not zero, among the pickers who drew at all."""
        drawn = self._given.nnz if is_sparse(self.S) else np.count_nonzero(self._given > 0)
        return drawn / (self.S.shape[0] * np.count_nonzero(self.draws))

    @cached_property
    def _s_log_s(self) -> float:
        logs = np.log(self._entries)
        return float(np.multiply(logs, self._entries, out=logs).sum())

    def require_possible(self, W: Table, H: Table) -> None:
        """Refuse starting values under which the counts could not have been drawn."""
        if W.all():
            return
        kind = sparse.SparseEStep if is_sparse(self.S) else em.EStep
        with np.errstate(divide="ignore", invalid="ignore"):
            ratio = kind(self._given, 1.0 * (W > 0), 1.0 * (H > 0)).R
        for ball, picker in zip(*np.nonzero(ratio == np.inf), strict=True):
            raise ValueError(
                f"counts[{ball}, {picker}] was drawn, but the starting values give it probability "
                "0, and EM can never move a zero. Add a little: bases + 1e-6, weights + 1e-6."
            )


def require_room(number: int, size: int, name: str = "n_urns") -> int:
    """Return `number` if that many things, with `size` parameters each, are within the limit."""
    if (number := whole_number(number, name, least=1)) * size > MOST_PARAMETERS:
        raise ValueError(
            f"{name} must be at most {MOST_PARAMETERS // size:,} here, not {number:,}, or the work "
            "could take over 4 GB of memory. Ask for fewer, or use a smaller table."
        )
    return number

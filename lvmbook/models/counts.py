"""A table of counts, checked and made ready for EM."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import xlogy

from ..arguments import whole_number
from . import em, missing, sparse
from .fast import tiles
from .tables import FLOORS, Table, as_table, floored, is_sparse, unframed

MOST_PARAMETERS = 40_000_000  # in the urns and the weights together; fitting so many takes 4 GB


class Counts:
    """The counts S (F, T), scaled so that the average picker has one draw, and the steps on them.

    The scale changes no urn or weight. It keeps every product within the range of a float.
    """

    def __init__(self, values: ArrayLike) -> None:
        values, hidden, kind = unframed(values, "counts"), None, em.EStep
        if is_sparse(values):
            given, kind = sparse.as_sparse_table(values, "counts"), sparse.SparseEStep
        elif np.ma.is_masked(values):
            given, kind = as_table(np.ma.filled(values, 0), "counts"), missing.ImputingEStep
            hidden = np.ma.getmaskarray(values)
        else:
            given = as_table(values, "counts")

        self.draws = given.sum(axis=0, dtype=float)
        if not self.draws.any():
            raise ValueError("counts is all zeros, so there is nothing to fit. Is it silent?")
        floor = FLOORS[given.dtype]
        self.scaled_draws = np.maximum(self.draws / self.draws.mean(), floor)
        scales = self.scaled_draws / np.where(self.draws > 0, self.draws, 1)
        if is_sparse(given):
            S = given
            scaled = S.data * scales.repeat(np.diff(S.indptr))
            S.data = self._entries = floored(scaled.astype(S.dtype))
        else:
            S = self._entries = np.empty(given.shape, given.dtype)
            for t in range(0, len(scales), 256):  # a spectrogram lies the other way in memory
                S[:, t : t + 256] = given[:, t : t + 256] * scales[t : t + 256]
            np.maximum(S, (floor * self.scaled_draws).astype(S.dtype), out=S)  # so R has a log
        self.S = S if hidden is None else np.ma.masked_array(S, hidden)
        self.steps = em.Steps(e_step=tiles.shared_out(kind, self.S))
        self.least_misfit = float(xlogy(S.sum(axis=0, dtype=float), self.scaled_draws).sum())
        """That of a model which matches every histogram."""
        self._given = given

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
                "0, and EM can never move a zero. Add a little to them: bases + 1e-6."
            )


def require_room(number: int, size: int, name: str = "n_urns") -> int:
    """Return `number` if that many things, with `size` parameters each, are within the limit."""
    if (number := whole_number(number, name, least=1)) * size > MOST_PARAMETERS:
        raise ValueError(
            f"{name} must be at most {MOST_PARAMETERS // size:,} here, not {number:,}, or the work "
            "could take over 4 GB of memory. Ask for fewer, or use a smaller table."
        )
    return number

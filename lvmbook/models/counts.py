"""A table of counts, checked and made ready for EM."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import xlogy

from ..arguments import whole_number
from . import em
from .fast import tiles
from .tables import FLOORS, Table, as_table

MOST_PARAMETERS = 50_000_000  # in the urns and the weights together


class Counts:
    """The counts S (F, T), scaled so that the average picker has one draw, and the steps on them.

    The scale changes no urn or weight. It keeps every product within the range of a float.
    """

    def __init__(self, values: ArrayLike) -> None:
        self._given = given = as_table(values, "counts")
        self.draws = given.sum(axis=0, dtype=float)
        if not self.draws.any():
            raise ValueError("counts is all zeros, so there is nothing to fit. Is it silent?")
        floor = FLOORS[given.dtype]
        self.scaled_draws = np.maximum(self.draws / self.draws.mean(), floor)
        scales = self.scaled_draws / np.where(self.draws > 0, self.draws, 1)
        self.S = np.multiply(given, scales, out=np.empty(given.shape, given.dtype))
        np.maximum(self.S, (floor * self.scaled_draws).astype(given.dtype), out=self.S)  # for logs
        self.steps = em.Steps(e_step=tiles.shared_out(em.EStep, self.S))
        self.least_misfit = float(xlogy(self.S.sum(axis=0, dtype=float), self.scaled_draws).sum())
        """That of a model which matches every histogram."""

    def log_likelihood(self, misfit: float) -> float:
        """The sum of S log P, for the counts as they were given."""
        return float(self.draws.mean() * (self._s_log_s - misfit))

    @cached_property
    def _s_log_s(self) -> float:
        return float(np.vecdot(self.S, np.log(self.S)).sum(dtype=float))

    def require_possible(self, W: Table, H: Table) -> None:
        """Refuse starting values under which the counts could not have been drawn."""
        if not W.all() and len(impossible := np.argwhere((W @ H == 0) & (self._given > 0))):
            raise ValueError(
                "counts[{}, {}] was drawn, but the starting values give it probability 0, and EM "
                "can never move a zero. Add a little to them: bases + 1e-6.".format(*impossible[0])
            )


def require_room(number: int, size: int, name: str = "n_urns") -> int:
    """Return `number` if that many things, with `size` parameters each, are within the limit."""
    return whole_number(number, name, least=1, most=MOST_PARAMETERS // size)

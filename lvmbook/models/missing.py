"""Counts of which some were never observed, in the two ways of chapter 6.

A picker's hidden balls were drawn, but not heard. So the objective is the likelihood of the heard
balls given that they were heard: the sum of S_t(f) log (P_t(f) / P_t(heard)) over the heard f.
"""

import numpy as np

from . import em
from .tables import Table, floored


class ImputingEStep(em.EStep):
    """The E step on a masked S. It fills in each hidden count with its expectation, N_t P_t(f)."""

    def ratio(self) -> Table:
        hidden, self.S = np.ma.getmaskarray(self.S), np.ma.getdata(self.S)
        P, self.heard_draws = self.W @ self.H, self.S.sum(axis=0)
        # The first counts what a handicap takes as heard. The second is exact when it is small.
        masses = 1 - np.einsum("ft,ft->t", P, hidden), np.einsum("ft,ft->t", P, ~hidden)
        self.heard_mass = floored(np.maximum(*masses))
        return np.where(hidden, self.heard_draws / self.heard_mass, self.S / P)

    def misfit(self) -> float:
        return super().misfit() + float(self.heard_draws @ np.log(self.heard_mass, dtype=float))


def heard_only(counts: Table, urns: Table) -> tuple[Table, Table, Table]:
    """For fixed urns, and rows that are hidden from every picker, a smaller table does as well.

    Return the heard counts, the urns cut down to them, and each urn's heard mass. Weights fitted to
    those are shares of the heard draws. Dividing by the masses makes them shares of all.
    """
    heard = ~np.ma.getmaskarray(counts[:, 0])
    rows = slice(None) if heard.all() else heard
    masses = urns[rows].sum(axis=0)
    return np.ma.getdata(counts)[rows], urns[rows] / masses, masses

"""EM, as chapter 3 writes it. Every fit in the library runs through this file.

S (F, T) holds the counts, W (F, K) the urns P(f|z), and H (K, T) the weights P_t(z).
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..progress import track
from .tables import Table, floored, normalise


class EStep:
    """Split each count among the urns. The fragments are W[f, z] * R[f, t] * H[z, t]."""

    def __init__(self, S: Table, W: Table, H: Table) -> None:
        self.S, self.W, self.H = S, W, H
        self.R = self.ratio()

    def ratio(self) -> Table:
        P = self.W @ self.H
        return np.divide(self.S, P, out=P)  # R = S / P, in the memory that P had

    def urn_piles(self) -> Table:
        return self.W * (self.R @ self.H.T)  # the fragments, summed over t

    def picker_piles(self) -> Table:
        return self.H * (self.W.T @ self.R)  # the fragments, summed over f

    def misfit(self) -> float:
        """The sum of S log R: a constant minus the log-likelihood. S must have no zeros."""
        return float(np.vecdot(self.S, np.log(self.R)).sum(dtype=float))


def m_step(piles: Table) -> Table:
    """Each column of piles becomes a distribution. The floor keeps P above zero."""
    return floored(normalise(piles))


@dataclass(frozen=True)
class Steps:
    """PLCA's steps. Another model replaces those that it changes. None holds a table fixed."""

    e_step: Callable[[Table, Table, Table], EStep] = EStep
    new_urns: Callable[[EStep], Table] | None = lambda split: m_step(split.urn_piles())
    new_weights: Callable[[EStep], Table] | None = lambda split: m_step(split.picker_piles())
    misfit: Callable[[EStep], float] = lambda split: split.misfit()

    def step(self, S: Table, W: Table, H: Table) -> tuple[Table, Table]:
        """One E step feeds the M steps of both tables."""
        split = self.e_step(S, W, H)
        new_H = self.new_weights(split) if self.new_weights else H
        new_W = self.new_urns(split) if self.new_urns else W
        return new_W, new_H


def loop(
    step: Callable, S: Table, W: Table, H: Table, iterations: int, stop: Callable | None = None
) -> tuple[Table, Table, int]:
    """Take steps, unless `stop(W, H, done)`. Return the urns, the weights and the steps done."""
    done = 0
    for done in track(range(1, iterations + 1), "EM", total=iterations):
        W, H = step(S, W, H)
        if stop and stop(W, H, done):
            break
    return W, H, done

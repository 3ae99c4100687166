"""The EM engine: the one tuned loop under every model in the book.

With counts S (F, T), urns W (F, K), weights H (K, T) and R = S / (W @ H), one step of EM is

    W <- normalise(W * (R @ H.T))        H <- normalise(H * (W.T @ R))

Each table is multiplied by its *gain* and normalised. Chapter 3 derives this, and shows why the
(f, z, t) array of posteriors is never needed.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from . import entropy
from .momentum import Momentum
from .tables import Table
from .tiles import Tile, Tiles

PATIENCE = 4  # the tolerance is on the mean progress of this many steps
PERFECT_FIT = 1e-7  # a divergence below this is rounding error in float32
EVERY_COLUMN = slice(None)


@dataclass(frozen=True)
class Factors:
    """The urns W and the weights H."""

    bases: Table
    weights: Table


class Update:
    """The M step for one of the two tables."""

    def __init__(self, start: Table, floor: float) -> None:
        self.momentum = Momentum(start)
        self.floor = floor
        # In EM a probability that starts at zero stays there, so the floor must not lift it.
        self.allowed = None if start.all() else start > 0
        self.ones = np.ones(len(start), start.dtype)

    def apply(self, old: Table, gain: Table, hurry: bool, columns: slice = EVERY_COLUMN) -> Table:
        """Overwrite `gain` with the new value of these columns, and return it."""
        if self.allowed is not None or hurry:
            np.maximum(gain, self.floor**2, out=gain)  # an urn that nobody uses has no gain at all
        new = self.momentum.apply(old, gain, columns) if hurry else np.multiply(old, gain, out=gain)
        new *= 1 / (self.ones @ new)
        np.maximum(new, self.floor, out=new)
        if self.allowed is not None:
            new *= self.allowed[:, columns]
        return new


class Engine:
    """Runs EM on some counts from a start. The factors that it yields are never changed later."""

    def __init__(
        self,
        tiles: Tiles,
        start: Factors,
        *,
        fixed_urns: int,
        fix_weights: bool,
        handicap: float,
        sparsity: float,
    ) -> None:
        """The first `fixed_urns` urns are held as they start. The others' claims on every ball
        are cut by the fraction `handicap`. `sparsity` is the strength of the entropic prior.
        """
        self.tiles, self._sparsity = tiles, sparsity
        self.start = Factors(np.ascontiguousarray(start.bases), np.asfortranarray(start.weights))
        self._free = slice(fixed_urns, None)
        free_urns = np.ascontiguousarray(self.start.bases[:, self._free])
        self._bases = Update(free_urns, tiles.floor) if free_urns.size else None
        self._weights = None if fix_weights else Update(self.start.weights, tiles.floor)
        self._claims = np.ones(start.bases.shape[1], start.bases.dtype)
        self._claims[self._free] -= handicap
        self._model_can_vanish = start.bases.min() < tiles.floor

    def divergence(self, factors: Factors) -> float:
        """The KL divergence per draw from the counts to the model, plus the prior's penalty."""
        claimants = self._claimants(factors)

        def of_tile(tile: Tile) -> float:
            weights = factors.weights[:, tile.columns]
            return self._misfit(tile, self._ratio(tile, claimants, weights), weights)

        return sum(self.tiles.map(of_tile))

    def plain_steps(self) -> Iterator[tuple[Factors, float | None]]:
        """Yield the factors after each step of EM, without end. They are not scored."""
        factors = self.start
        while True:
            factors, _ = self._step(factors, hurry=False)
            yield factors, None

    def accelerated_steps(self, tolerance: float) -> Iterator[tuple[Factors, float | None]]:
        """Yield factors and their divergence, until a step removes under `tolerance` of it.

        A hurried step that loses likelihood is replaced by a plain one, so the fit never worsens.
        """
        momenta = [update.momentum for update in (self._bases, self._weights) if update]
        factors = self.start
        proposal, divergence = self._step(factors, hurry=True)
        recent = deque([divergence], maxlen=PATIENCE + 1)
        while True:
            for momentum in momenta:
                momentum.loosen()
            next_proposal, divergence = self._step(proposal, hurry=True)
            if divergence <= recent[-1]:
                factors, proposal = proposal, next_proposal
            else:
                for momentum in momenta:
                    momentum.stop()
                factors, _ = self._step(factors, hurry=False)
                proposal, divergence = self._step(factors, hurry=True)
            yield factors, divergence
            recent.append(divergence)
            progress = (recent[0] - divergence) / PATIENCE
            settled = len(recent) > PATIENCE and progress < tolerance * divergence
            if tolerance and (settled or divergence < PERFECT_FIT):
                return

    def gain(self, factors: Factors) -> Table:
        """The weights' gain, W.T @ R, for a model that has an M step of its own for them."""
        claimants, gain = self._claimants(factors), np.empty_like(factors.weights)

        def on_tile(tile: Tile) -> None:
            ratio = self._ratio(tile, claimants, factors.weights[:, tile.columns])
            self._weight_gain(claimants, ratio, gain[:, tile.columns])

        self.tiles.map(on_tile)
        return gain

    def urns_and_gain(self, factors: Factors) -> tuple[Table, Table]:
        """The next urns and the weights' gain, both from one E step."""
        stepped, _ = self._step(factors, hurry=False, stop_at_gain=True)
        return stepped.bases, stepped.weights

    def _step(
        self, factors: Factors, *, hurry: bool, stop_at_gain: bool = False
    ) -> tuple[Factors, float]:
        """Return the next factors and, if hurrying, the divergence of these ones.

        A hurried step has momentum, and takes a second E step so that the urns can learn from the
        new weights.
        """
        bases, weights = factors.bases, factors.weights
        claimants = self._claimants(factors)
        new_weights = np.empty_like(weights) if self._weights else weights

        def on_tile(tile: Tile) -> tuple[Table | None, float]:
            old, new = weights[:, tile.columns], new_weights[:, tile.columns]
            ratio = self._ratio(tile, claimants, old)
            if self._weights:
                self._weight_gain(claimants, ratio, new)
                if self._sparsity:
                    entropy.tax(old, new, self._sparsity)
                if not stop_at_gain:
                    self._weights.apply(old, new, hurry, tile.columns)
            divergence = np.nan
            if hurry:
                divergence = self._misfit(tile, ratio, old)
            if not self._bases:
                return None, divergence
            if hurry:
                old, ratio = new, self._ratio(tile, claimants, new)
            return self._urn_gain(tile, ratio, old), divergence

        gains, divergences = zip(*self.tiles.map(on_tile), strict=True)
        if self._bases:
            free = self._bases.apply(bases[:, self._free], sum(gains[1:], gains[0]), hurry)
            bases = np.hstack([bases[:, : self._free.start], free]) if self._free.start else free
        return Factors(bases, new_weights), sum(divergences)

    def _claimants(self, factors: Factors) -> Table:
        """The urns, with the free ones' claims cut by the handicap."""
        return factors.bases * self._claims if self._claims.min() < 1 else factors.bases

    def _misfit(self, tile: Tile, ratio: Table, weights: Table) -> float:
        misfit = tile.mean_log(ratio.reshape(tile.histograms.shape))
        if self._sparsity:
            misfit += self._sparsity * float(entropy.entropies(weights) @ tile.shares)
        return misfit

    def _weight_gain(self, bases: Table, ratio: Table, out: Table) -> None:
        np.matmul(bases.T, ratio, out=out)

    def _urn_gain(self, tile: Tile, ratio: Table, weights: Table) -> Table:
        return ratio @ (weights[self._free] * tile.shares).T

    def _ratio(self, tile: Tile, bases: Table, weights: Table) -> Table:
        """The E step: how much more often each ball was drawn than the model expects."""
        model = np.matmul(bases, weights, out=tile.scratch)
        if self._model_can_vanish:
            np.maximum(model, self.tiles.floor, out=model)
        return np.divide(tile.histograms, model, out=model)

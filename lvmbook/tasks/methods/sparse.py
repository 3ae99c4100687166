"""Separation with many urns, of which each frame may use few (chapter 11)."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...models import plca
from ...models.tables import Table
from .plain import Urns, claims_of, explain
from .protocol import Options


@dataclass(frozen=True, kw_only=True)
class Sparse:
    """PLCA with many urns, learned under the entropic prior."""

    name = "sparse"

    sparsity: float = 0.2
    """In training. On the mixture it gains nothing."""

    def learn(self, magnitudes: Table, options: Options) -> Urns:
        n_urns = options.n_urns or 100
        return Urns(plca.fit(magnitudes, n_urns, sparsity=self.sparsity, seed=options.seed).bases)

    def claims(self, mixture: Table, states: Sequence[Urns], options: Options) -> list[Table]:
        model = explain(mixture, states, options, usual_steps=15)
        return claims_of(model.bases, model.weights, states, options)

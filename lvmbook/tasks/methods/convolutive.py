"""Separation with urns that span several frames (chapter 12)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...arguments import whole_number
from ...models import patterns
from ...models.tables import Table
from .plain import Urns, by_source, steps
from .protocol import Options


@dataclass(frozen=True, eq=False)
class Patterns(Urns):
    """A source's patterns (K, F, width). Its `bases` are their sums over time."""

    patterns: Table


@dataclass(frozen=True, kw_only=True)
class Convolutive:
    """Each urn is a short stretch of spectrogram, which may start at any frame."""

    name = "convolutive"

    width: int = 4
    """The frames in a pattern."""
    sparsity: float = 0.1
    """In training."""

    def __post_init__(self) -> None:
        whole_number(self.width, "width", least=1, most=200)

    def learn(self, magnitudes: Table, options: Options) -> Patterns:
        found = patterns.fit(
            self._padded(magnitudes),
            options.n_urns or 60,
            width=self.width,
            sparsity=self.sparsity,
            iterations=60,
            seed=options.seed,
        ).bases
        return Patterns(found.sum(axis=2).T, found)

    def claims(self, mixture: Table, states: Sequence[Patterns], options: Options) -> list[Table]:
        known = np.vstack([state.patterns for state in states])
        rng = np.random.default_rng(options.seed)
        free = 1 - rng.random((options.unknown_urns, *known.shape[1:]))
        model = patterns.fit(
            self._padded(mixture),
            len(known) + len(free),
            width=self.width,
            bases=np.vstack([known, free]),
            fix_bases=len(known),
            handicap=options.handicap,
            iterations=steps(options, 10),
            tolerance=0,
            seed=options.seed,
        )
        unpadded = slice(self.width - 1, self.width - 1 + mixture.shape[1])
        return [
            share * patterns.compose(model.bases[urns], model.weights[urns])[:, unpadded]
            for urns, share in by_source(states, options)
        ]

    def _padded(self, magnitudes: Table) -> Table:
        """Give patterns room to start before the sound does, and to end after it."""
        return np.pad(magnitudes, [(0, 0), (self.width - 1, self.width - 1)], mode="edge")

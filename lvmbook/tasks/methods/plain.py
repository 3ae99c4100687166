"""Separation by plain PLCA (chapters 7 and 8). Every other method changes some step of this one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ...models import plca, starts
from ...models.tables import Table

STEPS_WITH_UNKNOWN = 12


@dataclass(frozen=True, eq=False)
class Learned:
    """What a method keeps of one source."""

    bases: Table
    """(F, K): P(f|z), the spectra from which the source's sound is made."""
    extra: Any = None
    """Whatever else the method needs, such as the DLVM's d, or the transitions of a filter."""


@dataclass(frozen=True, eq=False)
class Job:
    """A mixture to explain, with the options that `separation.separate` describes."""

    magnitudes: Table
    sources: Sequence[Learned]
    unknown_urns: int
    handicap: float
    iterations: int | None
    seed: int

    @property
    def sizes(self) -> list[int]:
        """The number of urns of each source, with the unknown one last."""
        known = [source.bases.shape[1] for source in self.sources]
        return [*known, self.unknown_urns] if self.unknown_urns else known

    def by_source(self, table: Table, axis: int = 0) -> list[Table]:
        """Split a table that has all the urns along `axis` into one for each source."""
        return np.split(table, np.cumsum(self.sizes)[:-1], axis)

    def handicapped(self, claims: list[Table]) -> list[Table]:
        """The sources' claims, with the unknown one's cut as it was in the fit."""
        if self.unknown_urns:
            claims[-1] *= 1 - self.handicap
        return claims


@dataclass(frozen=True, kw_only=True)
class Plca:
    """Learn each source's urns, put them side by side, and fit their weights to the mixture."""

    name: ClassVar[str] = "plca"
    usual_urns: ClassVar[int] = 30
    usual_steps: ClassVar[int] = 5
    hops_in_a_frame: ClassVar[int] = 4  # 128 ms separates voices 0.15 dB better than 64 ms does
    allows_unknown: ClassVar[bool] = True
    learns_in_double: ClassVar[bool] = False

    def learn(self, magnitudes: Table, n_urns: int, seed: int) -> Learned:
        """Learn one source from its spectrogram."""
        return Learned(self.train(magnitudes, n_urns, seed).bases)

    def train(self, magnitudes: Table, n_urns: int, seed: int, iterations: int = 200) -> plca.Model:
        """Plain PLCA, from the start that all the methods share and were tuned from."""
        return plca.fit(magnitudes, n_urns, iterations=iterations, sketch=False, seed=seed)

    def claims(self, job: Job) -> list[Table]:
        """For each source, a table (F, T) to which its share of the mixture is proportional."""
        model = self.explain(job)
        groups = job.by_source(model.bases, axis=1), job.by_source(self.refine(job, model))
        return job.handicapped([urns @ weights for urns, weights in zip(*groups, strict=True)])

    def explain(self, job: Job) -> plca.Model:
        """Fit the weights of all the urns, and the contents of the unknown source's."""
        (n_frequencies, n_frames), n_urns = job.magnitudes.shape, sum(job.sizes)
        rng = np.random.default_rng(job.seed)
        free = starts.at_random((n_frequencies, job.unknown_urns), rng)
        return plca.fit(
            job.magnitudes,
            n_urns,
            bases=np.hstack([*(source.bases for source in job.sources), free]),
            # Equal weights would be slow to part free urns that are all nearly flat.
            weights=starts.at_random((n_urns, n_frames), rng) if job.unknown_urns else None,
            fix_bases=n_urns - job.unknown_urns,
            handicap=job.handicap,
            iterations=self.steps_for(job),
            tolerance=0,
        )

    def steps_for(self, job: Job) -> int:
        """How many accelerated steps to take on the mixture."""
        return job.iterations or (STEPS_WITH_UNKNOWN if job.unknown_urns else self.usual_steps)

    def refine(self, job: Job, model: plca.Model) -> Table:
        """The weights from which to make the masks. Plain PLCA has nothing to add."""
        return model.weights

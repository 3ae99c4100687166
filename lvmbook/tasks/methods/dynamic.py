"""Separation that knows the order of the frames (chapters 9 and 10)."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import numpy as np

from ...models import dlvm, plca, prediction
from ...models.tables import Table
from .plain import Job, Learned, Plca

WARM_UP_STEPS, SHARPENING_STEPS, DEPENDENCE_STEPS = 20, 20, 50
POSTER_FLOOR = 1e-12  # that of float32, in which its rivals learn


@dataclass(frozen=True, kw_only=True)
class Dlvm(Plca):
    """The DLVM, in the schedule that separates best. Chapter 9 sets it beside the poster's.

    The urns are learned from sharpened states, with d at 0. Then they are held while d is learned
    from the counts. In a mixture, each state borrows from the frames on both sides of it.
    """

    name: ClassVar[str] = "dlvm"

    inner: int = 8
    """State updates for each update of the urns, in training. At 1 the urns are PLCA's."""
    dynamic: bool = True
    """False holds d at 0, and changes nothing else."""
    draws: float = dlvm.DRAWS
    """In the average training frame. Fewer make d larger."""
    steps: int = 30
    """Of the DLVM on the mixture, after PLCA's."""

    def learn(self, magnitudes: Table, n_urns: int, seed: int) -> Learned:
        model = self.train(magnitudes, n_urns, seed, WARM_UP_STEPS)
        bases = dlvm.fit(
            magnitudes,
            n_urns,
            bases=model.bases,
            weights=model.weights,
            iterations=SHARPENING_STEPS,
            inner=self.inner,
            afresh=self.inner > 1,
            dependence=0,
            learn_from=None,
        ).bases
        if not self.dynamic:
            return Learned(bases, np.zeros(n_urns))
        held = dlvm.fit(
            magnitudes,
            n_urns,
            bases=bases,
            fix_bases=True,
            weights=np.ones_like(model.weights),
            iterations=DEPENDENCE_STEPS,
            draws=self.draws,
        )
        return Learned(bases, held.dependence)

    def refine(self, job: Job, model: plca.Model) -> Table:
        known = np.concatenate([source.extra for source in job.sources])
        return dlvm.fit(
            job.magnitudes,
            sum(job.sizes),
            bases=model.bases,
            weights=model.weights,
            fix_bases=len(known),
            handicap=job.handicap,
            iterations=self.steps,
            dependence=np.append(known, np.full(job.unknown_urns, np.median(known))),
            learn_from=None,
            look_ahead=True,
        ).weights


@dataclass(frozen=True, kw_only=True)
class Poster(Plca):
    """The DLVM as its authors ran it: in training alone, with d learned from the states.

    It is here to be tested, and not to be used, since its urns depend on the recording's level.
    `Poster(warm_up=0, inner=1)` is Algorithm 1 as printed.
    """

    name: ClassVar[str] = "poster"
    # Its inner updates never settle, and can magnify a rounding error a billion times. In float32,
    # each kind of processor would learn other urns.
    learns_in_double: ClassVar[bool] = True

    warm_up: int = 50
    """How many of the 100 steps are plain PLCA."""
    inner: int = 8
    dynamic: bool = True
    """False holds d at 0, and changes nothing else."""

    def learn(self, magnitudes: Table, n_urns: int, seed: int) -> Learned:
        fit = partial(dlvm.fit, magnitudes, n_urns, dependence=0, draws=None, floor=POSTER_FLOOR)
        warm = fit(iterations=self.warm_up, learn_from=None, seed=seed)  # with no d, this is PLCA
        model = fit(
            bases=warm.bases,
            weights=warm.weights,
            iterations=100 - self.warm_up,
            inner=self.inner,
            learn_from="states" if self.dynamic else None,
        )
        return Learned(model.bases, model.dependence)


@dataclass(frozen=True, kw_only=True)
class Filter(Plca):
    """PLCA, with each frame's weights corrected by a prediction from the frames before it."""

    name: ClassVar[str] = "filter"
    _correct = staticmethod(prediction.filtered)

    lags: int = 1
    """How many frames make the prediction."""
    strength: float = 0.4
    """The power beta to which the prediction is raised."""

    def learn(self, magnitudes: Table, n_urns: int, seed: int) -> Learned:
        model = self.train(magnitudes, n_urns, seed)
        return Learned(model.bases, self._transitions(model.weights, magnitudes))

    def refine(self, job: Job, model: plca.Model) -> Table:
        each = [source.extra for source in job.sources]
        if job.unknown_urns:
            each.append(self._transitions(model.weights[-job.unknown_urns :], job.magnitudes))
        return self._correct(model.weights, prediction.side_by_side(each), strength=self.strength)

    def _transitions(self, weights: Table, magnitudes: Table) -> prediction.Transitions:
        # Weighted so that a pair of frames counts for about as many draws as each of them has.
        draws = magnitudes.sum(axis=0, dtype=float)
        return prediction.learn(weights * np.sqrt(draws / draws.mean()), lags=self.lags)


@dataclass(frozen=True, kw_only=True)
class Smoother(Filter):
    """The same, with a second prediction from the frames after."""

    name: ClassVar[str] = "smoother"
    _correct = staticmethod(prediction.smoothed)

    lags: int = 2
    strength: float = 0.6

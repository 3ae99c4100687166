"""Separation by matching the mixture with frames of the training sounds (chapter 11)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ...arguments import number, whole_number
from ...models import exemplars
from ...models.fast import pruning
from ...models.tables import Table, normalise
from ..training import typical_energy
from .protocol import Options

MOST_EXEMPLARS, STEPS = 2500, 20
RUN, KEPT_AFTER_STEP = 32, {3: 750, 7: 300}  # for pruning, and for each source; a run is a second
QUIETEST = 1e-3  # of the energy of a typical loud frame
LOUDEST = 10  # times the energy that a tenth of the frames reach
COPY_LEVEL = 0.4  # for each semitone; trusted as much as real frames, copies would absorb babble


@dataclass(frozen=True, eq=False)
class Library:
    """One source's K exemplars, in the forms that separation needs."""

    spectra: Table
    """(N, F): frames at several pitches, raised to `power`."""
    power: float
    clips: np.ndarray
    """(2 * context + 1, K): the spectra of which each exemplar is made."""
    keys: Table
    """(K, rows): their features, side by side, which are matched with the mixture's."""
    frames: np.ndarray
    """(K,): the training frame from which each was made."""
    levels: Table
    """(K,): each exemplar's loudness, over that of a typical loud one."""

    @property
    def bases(self) -> Table:
        """(F, K): P(f|z) for the middle frame of each."""
        return normalise(self.spectra[self.clips[len(self.clips) // 2]].T ** (1 / self.power))


@dataclass(frozen=True, kw_only=True)
class Exemplar:
    """The training frames themselves are the urns. This is the default method."""

    name = "exemplar"
    hops_in_a_frame = 3

    power: float = 0.75
    """Magnitudes are raised to this before they are counted."""
    treble: float = 0.4
    """A band of n rows counts as n ** treble rows. Below 1, the low harmonics have more say."""
    semitones: float = 0.7
    """Each frame has four more copies, one and two such steps higher and lower. At 0, none."""
    loudness: float = 0.015
    """An exemplar's claims are multiplied by its level, to this power. Unless this is 0, loud
    exemplars also start with more weight."""
    sharpness: float = 1.5
    """The sources' estimated magnitudes are raised to this, to make the masks."""
    context: int = 1
    """How many frames on each side must match too."""
    sparsity: float = 0
    """Of the mixture's weights."""
    prune: bool = True
    """After a few steps, each second of the mixture goes on with only its likeliest exemplars."""

    def __post_init__(self) -> None:
        number(self.power, "power", least=0.2, most=2)
        number(self.treble, "treble", least=-1, most=2)
        number(self.semitones, "semitones", least=0, most=12)
        number(self.loudness, "loudness", least=0, most=0.2)
        number(self.sharpness, "sharpness", least=0.2, most=5)
        whole_number(self.context, "context", least=0, most=10)

    def learn(self, magnitudes: Table, options: Options) -> Library:
        magnitudes = magnitudes / magnitudes.max()
        energies = np.einsum("ft,ft->t", magnitudes, magnitudes)
        # A knock on the microphone must not make all the rest count as quiet.
        energies = np.minimum(energies, LOUDEST * np.quantile(energies[energies > 0], 0.9))
        shifts = self.semitones * np.array([0, -1, 1, -2, 2] if self.semitones else [0])
        audible = energies > QUIETEST * typical_energy(energies)
        chosen = exemplars.spread(audible, options.n_urns or MOST_EXEMPLARS, len(shifts))
        copies: list[Table] = []
        clips = []
        for semitones, frames in zip(shifts, chosen, strict=False):
            around = exemplars.neighbours(frames, len(energies), self.context)
            needed, places = np.unique(around, return_inverse=True)
            clips.append(places + sum(copy.shape[1] for copy in copies))
            copies.append(exemplars.transposed(magnitudes.take(needed, axis=1), semitones))
        spectra, frames = np.hstack(copies) + 1e-9, np.concatenate(chosen)
        trust = np.repeat(COPY_LEVEL ** np.abs(shifts[: len(chosen)]), list(map(len, chosen)))
        levels = (energies[frames] ** 0.75 * trust).astype(spectra.dtype)
        return Library(
            spectra=np.ascontiguousarray(spectra.T) ** self.power,
            power=self.power,
            clips=np.hstack(clips),
            keys=np.hstack(list(self._features(spectra).T[np.hstack(clips)])),
            frames=frames,
            levels=levels / np.exp(normalise(levels) @ np.log(levels)),
        )

    def claims(self, mixture: Table, states: Sequence[Library], options: Options) -> list[Table]:
        n_frequencies, n_frames = mixture.shape
        claims = np.zeros((len(states), n_frames + 2 * self.context, n_frequencies), np.float32)
        firsts = np.cumsum([0, *(len(state.frames) for state in states)])
        for match in self.matches(mixture, states, options):
            for claim, state, (first, last) in zip(claims, states, pairwise(firsts), strict=True):
                own = (first <= match.urns) & (match.urns < last)
                urns = match.urns[own] - first
                amounts = match.weights[own].T / state.keys[urns].sum(axis=1)
                for t, clip in enumerate(state.clips[:, urns], start=match.pickers.start):
                    claim[t : t + len(amounts)] += amounts @ state.spectra[clip]
        claims = claims[:, self.context : self.context + n_frames]
        claims /= np.maximum(claims.max(axis=0), np.finfo(np.float32).tiny)
        return list(np.power(claims, self.sharpness / self.power, out=claims).mT)

    def matches(
        self, mixture: Table, states: Sequence[Library], options: Options
    ) -> list[pruning.Match]:
        """For each run of the mixture's frames, the draws that each exemplar supplies."""
        features, n_frames = self._features(mixture / mixture.max()), mixture.shape[1]
        around = exemplars.neighbours(np.arange(n_frames), n_frames, self.context)
        levels = np.concatenate([state.levels for state in states])
        share = (levels / levels.max())[:, None] ** self.loudness
        keys = normalise(np.vstack([state.keys for state in states]), axis=1)
        # A row that no frame draws from wastes part of each urn, and so cuts its claims.
        counts = np.pad(np.vstack([features[:, t] for t in around]), [(0, 1), (0, 0)])
        found = pruning.fit(
            counts,
            np.hstack([share * keys, 1 - share]).T,
            options.iterations or STEPS,
            run=RUN,
            keep=KEPT_AFTER_STEP if self.prune else {},
            sources=np.repeat(range(len(states)), [len(state.frames) for state in states]),
            start=np.concatenate([normalise(s.levels ** bool(self.loudness)) for s in states]),
            sparsity=self.sparsity,
        )
        draws = counts.sum(axis=0)
        return [replace(m, weights=m.weights * share[m.urns] * draws[m.pickers]) for m in found]

    def _features(self, magnitudes: Table) -> Table:
        means, widths = exemplars.bands(magnitudes)
        return means**self.power * widths**self.treble

"""Separation by matching the mixture with frames of the training sounds (chapter 11)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ...arguments import number, whole_number
from ...models.fast import pruning
from ...models.tables import Table, normalise
from .. import exemplars
from ..training import typical_energy
from .plain import Urns
from .protocol import Options

MOST_EXEMPLARS, STEPS = 2500, 20
RUN = 32  # frames that choose their exemplars together
QUIETEST = 1e-3  # of the energy of a typical loud frame
LOUDEST = 10  # times the energy that a tenth of the frames reach
COPY_LEVEL = 0.4  # for each semitone; trusted as much as real frames, copies would absorb babble


@dataclass(frozen=True, eq=False)
class Library(Urns):
    """One source's exemplars, in the forms that separation needs."""

    keys: Table
    """(K, rows): what is matched with the mixture. Each sums to 1."""
    clips: Table
    """(2 * context + 1, K, F): the compressed spectra that one draw of each key stands for."""
    frames: np.ndarray
    """(K,): the training frame from which each was made."""
    levels: Table
    """(K,): each exemplar's loudness, over that of a typical loud one."""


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
        chosen = exemplars.spread(
            energies > QUIETEST * typical_energy(energies),
            options.n_urns or MOST_EXEMPLARS,
            len(shifts),
        )
        copies = []
        for semitones, frames in zip(shifts, chosen, strict=True):
            if len(frames):
                around = exemplars.neighbours(frames, len(energies), self.context)
                copies.append([exemplars.transposed(magnitudes[:, t], semitones) for t in around])
        clips = np.concatenate(copies, axis=2) + 1e-9
        keys = np.vstack([self._features(spectra) for spectra in clips])
        levels = energies[np.concatenate(chosen)] ** 0.75
        trust = np.repeat(COPY_LEVEL ** np.abs(shifts), [len(frames) for frames in chosen])
        levels = levels * trust.astype(levels.dtype)
        return Library(
            bases=normalise(clips[self.context]),
            keys=normalise(keys).T.copy(),
            clips=(clips**self.power / keys.sum(axis=0)).mT.copy(),
            frames=np.concatenate(chosen),
            levels=levels / np.exp(normalise(levels) @ np.log(levels)),
        )

    def claims(self, mixture: Table, states: Sequence[Library], options: Options) -> list[Table]:
        n_frames, width = mixture.shape[1], 2 * self.context + 1
        claims = np.zeros((len(states), n_frames + width - 1, len(mixture)), np.float32)
        firsts = np.cumsum([0, *(len(state.frames) for state in states)])
        for match in self.matches(mixture, states, options):
            t, n = match.pickers.start, match.weights.shape[1]
            for claim, state, (first, last) in zip(claims, states, pairwise(firsts), strict=True):
                own = (first <= match.urns) & (match.urns < last)
                for delay, spectra in enumerate(state.clips):
                    claim[t + delay :][:n] += (
                        match.weights[own].T @ spectra[match.urns[own] - first]
                    )
        claims = claims[:, self.context :][:, :n_frames]
        claims /= np.maximum(claims.max(axis=0), np.finfo(np.float32).tiny)
        return list(np.power(claims, self.sharpness / self.power, out=claims).mT)

    def matches(
        self, mixture: Table, states: Sequence[Library], options: Options
    ) -> list[pruning.Match]:
        """For each run of the mixture's frames, the draws that each exemplar supplies."""
        features, n_frames = self._features(mixture / mixture.max()), mixture.shape[1]
        around = exemplars.neighbours(np.arange(n_frames), n_frames, self.context)
        levels = np.concatenate([state.levels for state in states])
        kept = (levels / levels.max())[:, None] ** self.loudness
        # A row that no frame draws from wastes part of each urn, and so cuts its claims.
        counts = np.pad(np.vstack([features[:, t] for t in around]), [(0, 1), (0, 0)])
        urns = np.hstack([np.vstack([state.keys for state in states]) * kept, 1 - kept]).T
        start = np.concatenate([normalise(state.levels ** bool(self.loudness)) for state in states])
        found = pruning.fit(
            counts, urns, options.iterations or STEPS, run=RUN, start=start, sparsity=self.sparsity
        )
        draws = counts.sum(axis=0)
        return [replace(m, weights=m.weights * kept[m.urns] * draws[m.pickers]) for m in found]

    def _features(self, magnitudes: Table) -> Table:
        means, widths = exemplars.bands(magnitudes)
        return means**self.power * widths**self.treble

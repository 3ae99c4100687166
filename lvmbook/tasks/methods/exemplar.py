"""Separation by matching the mixture with frames of the training sounds (chapter 11)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ...arguments import number, whole_number
from ...models import exemplars, plca
from ...models.tables import Table, normalise
from ...progress import track
from ..training import typical_energy
from .plain import Job, Learned, Plca

QUIETEST = 1e-3  # of the energy of a typical loud frame
LOUDEST = 10  # times the energy that a tenth of the frames reach
COPY_LEVEL = 0.4  # for each semitone; trusted as much as real frames, copies would absorb babble
ENTRIES_AT_ONCE = 3_000_000  # urns times frames


@dataclass(frozen=True, eq=False)
class Library:
    """One source's exemplars, in the forms that separation needs."""

    keys: Table
    """(rows, K): what is matched with the mixture. Each column sums to 1."""
    clips: Table
    """(2 * context + 1, F, K): the compressed spectra that one draw of each key stands for."""
    frames: np.ndarray
    """(K,): the training frame from which each was made."""
    levels: Table
    """(K,): each exemplar's loudness, over that of a typical loud one."""


@dataclass(frozen=True, kw_only=True)
class Exemplar(Plca):
    """The training frames themselves are the urns. This is the default method."""

    name: ClassVar[str] = "exemplar"
    usual_urns: ClassVar[int] = 2500
    usual_steps: ClassVar[int] = 20
    hops_in_a_frame: ClassVar[int] = 3
    allows_unknown: ClassVar[bool] = False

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

    def learn(self, magnitudes: Table, n_urns: int, seed: int) -> Learned:
        magnitudes = magnitudes / magnitudes.max()
        energies = np.einsum("ft,ft->t", magnitudes, magnitudes)
        # A knock on the microphone must not make all the rest count as quiet.
        energies = np.minimum(energies, LOUDEST * np.quantile(energies[energies > 0], 0.9))
        shifts = self.semitones * np.array([0, -1, 1, -2, 2] if self.semitones else [0])
        chosen = _choose(energies, len(shifts), n_urns)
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
        library = Library(
            keys=normalise(keys),
            clips=clips**self.power / keys.sum(axis=0),
            frames=np.concatenate(chosen),
            levels=levels / np.exp(normalise(levels) @ np.log(levels)),
        )
        return Learned(normalise(clips[self.context]), library)

    def claims(self, job: Job) -> list[Table]:
        libraries: list[Library] = [source.extra for source in job.sources]
        n_frames = job.magnitudes.shape[1]
        claims = np.zeros((len(libraries), *job.magnitudes.shape), np.float32)
        for frames, each in self.matches(job):
            around = exemplars.neighbours(frames, n_frames, self.context)
            for claim, library, draws in zip(claims, libraries, each, strict=True):
                for spectra, columns in zip(library.clips, around, strict=True):
                    claim[:, columns] += spectra @ draws
        claims /= np.maximum(claims.max(axis=0), np.finfo(np.float32).tiny)
        return list(np.power(claims, self.sharpness / self.power, out=claims))

    def matches(self, job: Job) -> Iterator[tuple[np.ndarray, list[Table]]]:
        """Yield runs of the mixture's frames, with the draws (K, n) of each source's exemplars."""
        libraries: list[Library] = [source.extra for source in job.sources]
        features = self._features(job.magnitudes / job.magnitudes.max())
        levels = np.concatenate([library.levels for library in libraries])
        kept = (levels / levels.max()) ** self.loudness
        # A row that no frame draws from wastes part of each urn, and so cuts its claims.
        urns = np.vstack([np.hstack([library.keys for library in libraries]) * kept, 1 - kept])
        urns = np.maximum(urns, 1e-11)
        start = np.concatenate(
            [normalise(each.levels ** bool(self.loudness)) for each in libraries]
        )

        n_frames = features.shape[1]
        n_runs = min(-(-n_frames * len(levels) // ENTRIES_AT_ONCE), n_frames)
        for frames in track(
            np.array_split(np.arange(n_frames), n_runs), "Separating", total=n_runs
        ):
            around = exemplars.neighbours(frames, n_frames, self.context)
            counts = np.pad(np.vstack([features[:, t] for t in around]), [(0, 1), (0, 0)])
            if counts.any():
                model = plca.fit(
                    counts,
                    len(levels),
                    bases=urns,
                    weights=np.broadcast_to(start[:, None], (len(levels), len(frames))),
                    fix_bases=True,
                    sparsity=self.sparsity,
                    iterations=self.steps_for(job),
                    tolerance=0,
                )
                draws = model.weights * kept[:, None] * counts.sum(axis=0)
                yield frames, job.by_source(draws)

    def _features(self, magnitudes: Table) -> Table:
        means, widths = exemplars.bands(magnitudes)
        return means**self.power * widths**self.treble


def _choose(energies: Table, n_copies: int, most: int) -> list[np.ndarray]:
    """For each copy, the frames to take: all the audible ones, or an even spread of them."""
    audible = np.flatnonzero(energies > QUIETEST * typical_energy(energies))
    total = n_copies * len(audible)
    picks = np.linspace(0, total, min(most, total), endpoint=False).astype(int)
    # Taking turns shares the picks among the copies, whatever the step between them.
    frames, copies = audible[picks // n_copies], np.arange(len(picks)) % n_copies
    return [frames[copies == copy] for copy in range(n_copies)]

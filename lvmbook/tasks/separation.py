"""Pull a mixture apart, given urns that were learned from each of its sources alone.

The sources' urns are put side by side and held fixed, and EM finds how much of each is in every
frame of the mixture. Source s then receives its share of every entry of the spectrogram:

    mask_s[f, t] = (sum over the urns z of s of P_t(z) P(f|z)) / P_t(f)

The masks sum to 1, so the parts sum to the mixture (chapter 7). A source that was never heard alone
gets free urns, which are learned from the mixture itself (chapter 8).
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arguments import whole_number
from ..models.tables import Table, normalise
from ..sound import spectrogram
from ..sound.clip import Sound, require_alike, require_sound
from . import methods
from .methods.plain import Job, Learned
from .training import require_training_sound

METHODS = tuple(methods.BY_NAME)
HOP_SECONDS = 0.032
MOST_UNKNOWN_URNS = 10_000


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Source(Learned):
    """What `learn` found out about one source."""

    settings: methods.Plca
    rate: int
    fft_size: int
    hop: int
    stand_in: "Source | None" = None
    """Plain PLCA's urns, to use beside an unknown source if this method has no way to learn one."""

    @property
    def method(self) -> str:
        """The name of the method that learned it."""
        return self.settings.name

    def __repr__(self) -> str:
        return f"Source({self.method}, {self.bases.shape[1]} urns, {self.rate} Hz)"


def learn(
    sound: Sound,
    *,
    method: str | methods.Plca = "exemplar",
    n_urns: int | None = None,
    fft_size: int | None = None,
    hop: int | None = None,
    seed: int = 0,
) -> Source:
    """Learn a source from a recording of it alone. Ten to twenty seconds suit a voice.

    `method` is one of `METHODS`, or an object from `methods` with settings of your own. The
    default separates best, and keeps up to 2,500 of the sound's own frames as urns. `n_urns` is 100
    for "sparse", 60 for "convolutive" and 30 for the others, unless you give it.
    By default `hop` is about 32 ms of samples, and `fft_size` is three hops for exemplars and
    otherwise four: 1536 and 2048 at 16 kHz. If you give only `fft_size`, `hop` is a quarter of it.
    The recording's level does not matter.
    """
    settings = methods.resolve(method)
    sound = require_training_sound(sound)
    frames = _analyse(sound - _offset(sound), fft_size, hop, settings.hops_in_a_frame)
    n_urns = whole_number(settings.usual_urns if n_urns is None else n_urns, "n_urns", least=1)
    learned = settings.learn(frames.magnitudes, n_urns, seed)
    stand_in = None
    if not settings.allows_unknown:
        stand_in = learn(sound, method="plca", fft_size=fft_size, hop=hop, seed=seed)
    return Source(
        stand_in=stand_in,
        **vars(learned),
        settings=settings,
        rate=sound.rate,
        fft_size=frames.fft_size,
        hop=frames.hop,
    )


def separate(
    mixture: Sound,
    sources: Sequence[Source],
    *,
    unknown_urns: int = 0,
    handicap: float = 0.03,
    iterations: int | None = None,
    seed: int = 0,
) -> list[Sound]:
    """Return one Sound for each of the learned sources, in their order. They sum to the mixture.

    A silent mixture has silent parts.

    Parameters
    ----------
    unknown_urns
        If not 0, this many urns are learned for one more source, whose Sound comes last. Sources
        that were learned as exemplars are then treated as if learned by "plca".
    handicap
        The fraction by which the unknown source's claims are cut. Without one, its urns soon learn
        the known sources too.
    iterations
        Accelerated steps of EM: by default 20, or 5 for "plca", or 12 with an unknown source.
        Many more fit the mixture better but separate it worse, as one source imitates another.
    seed
        Chooses the start of the unknown source's urns.

    Examples
    --------
    >>> from lvmbook import audio, metrics, recordings
    >>> voice, noise = recordings.load("f1_allison"), recordings.load("cockpit")
    >>> mixture = audio.mix(voice.cut(10, 14), noise.cut(10, 14))
    >>> parts = separate(mixture, [learn(voice.cut(0, 10)), learn(noise.cut(0, 10))])
    >>> metrics.snr_improvement(voice.cut(10, 14), parts[0], mixture) > 6
    True
    """
    mixture = require_sound(mixture, "The mixture")
    unknown_urns = whole_number(unknown_urns, "unknown_urns", least=0, most=MOST_UNKNOWN_URNS)
    _require_compatible(mixture, sources, unknown=unknown_urns > 0)
    if iterations is not None:
        iterations = whole_number(iterations, "iterations", least=1)
    seed = whole_number(seed, "seed", least=0)
    if unknown_urns:
        sources = [source.stand_in or source for source in sources]
    offset = _offset(mixture)
    frames = _analyse(mixture - offset, sources[0].fft_size, sources[0].hop)
    job = Job(frames.magnitudes, sources, unknown_urns, handicap, iterations, seed)
    each_offset = offset * (1 / len(job.sizes))
    if not job.magnitudes.any():
        return [each_offset for _ in job.sizes]
    return [part + each_offset for part in _share(frames, sources[0].settings.claims(job))]


def ideal(
    truth: Sequence[Sound], *, fft_size: int | None = None, hop: int | None = None
) -> list[Sound]:
    """Separate the sum of the true sources with masks made from their true magnitudes.

    It cheats, and so shows what `separate` would give if its model of each source were perfect.
    """
    if isinstance(truth, Sound) or len(truth) < 2:
        raise ValueError("ideal needs a list of the true sources: two Sounds or more.")
    require_alike(*truth)
    mixture, *sources = (
        _analyse(sound, fft_size, hop) for sound in (sum(truth[1:], truth[0]), *truth)
    )
    return _share(mixture, [source.magnitudes for source in sources])


def _offset(sound: Sound) -> Sound:
    """The constant that some recorders add. It cannot be heard, but it would sway every match."""
    return Sound(np.full_like(sound.samples, sound.samples.mean(dtype=float)), sound.rate)


def _analyse(
    sound: Sound,
    fft_size: int | None,
    hop: int | None,
    hops_in_a_frame: int = methods.Plca.hops_in_a_frame,
) -> spectrogram.Spectrogram:
    if fft_size is None:
        usual_hop = spectrogram.size_for(HOP_SECONDS, sound.rate)
        fft_size, hop = hops_in_a_frame * usual_hop, usual_hop if hop is None else hop
    return spectrogram.analyse(sound, fft_size=fft_size, hop=hop)


def _share(mixture: spectrogram.Spectrogram, claims: Sequence[Table]) -> list[Sound]:
    """Divide each entry of the mixture among the sources, in proportion to their claims on it."""
    return [mixture.masked(mask).to_sound() for mask in normalise(claims)]


def _require_compatible(mixture: Sound, sources: Sequence[Source], *, unknown: bool) -> None:
    if not isinstance(sources, Sequence) or not all(isinstance(s, Source) for s in sources):
        raise TypeError(
            "sources must be a list of what separation.learn returns: "
            "separate(mixture, [learn(first), learn(second)])."
        )
    if len(sources) + unknown < 2:
        raise ValueError(
            "Separating takes at least two learned sources, or one and an unknown source: "
            "separate(song, [backing], unknown_urns=40)."
        )
    for index, source in enumerate(sources):
        if source.rate != mixture.rate:
            raise ValueError(
                f"The mixture's rate is {mixture.rate} Hz, but sources[{index}] was learned at "
                f"{source.rate} Hz. Learn it again from sound.resample({mixture.rate})."
            )
    if len({source.settings for source in sources}) > 1:
        raise ValueError(
            f"The sources were learned by different methods: {[s.settings for s in sources]}. "
            "Learn them all by the same one."
        )
    everyone = [(source, source.stand_in or source) for source in sources]
    if len({tuple((each.fft_size, each.hop) for each in both) for both in everyone}) > 1:
        raise ValueError(
            "The sources were learned with different values of fft_size or hop, so their urns "
            "cannot be compared. Learn them all with the same ones."
        )

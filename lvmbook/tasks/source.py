"""What `separation.learn` keeps of a source, and how it is learned again when it must be."""

from dataclasses import dataclass, field, replace

from ..sound import spectrogram
from ..sound.clip import Sound
from . import methods
from .methods.plain import Learned
from .training import centred

HOP_SECONDS = 0.032


@dataclass(frozen=True, eq=False)
class Lesson:
    """A training sound, and the arguments with which to learn it."""

    sound: Sound
    settings: methods.Plca
    n_urns: int
    fft_size: int | None
    hop: int | None
    seed: int

    def learn(self, rate: int) -> Source:
        """Learn the sound as it is at this rate."""
        sound = centred(self.sound, rate)
        frames = usual_frames(sound, self.fft_size, self.hop, self.settings)
        learned = self.settings.learn(frames.magnitudes, self.n_urns, self.seed)
        return Source(
            **vars(learned), lesson=self, rate=rate, fft_size=frames.fft_size, hop=frames.hop
        )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Source(Learned):
    """What `learn` found out about one source."""

    lesson: Lesson
    rate: int
    fft_size: int
    hop: int
    _relearned: dict[tuple[int, bool], Source] = field(default_factory=dict, init=False)

    @property
    def settings(self) -> methods.Plca:
        """The method that learned it."""
        return self.lesson.settings

    @property
    def method(self) -> str:
        """The name of that method."""
        return self.settings.name

    def suited(self, rate: int, *, unknown: bool) -> Source:
        """This source at another rate, and by plain PLCA if it cannot face an `unknown` one."""
        plain = unknown and not self.settings.allows_unknown
        if rate == self.rate and not plain:
            return self
        if (rate, plain) not in self._relearned:
            changes = {"settings": methods.Plca(), "n_urns": methods.Plca.usual_urns}
            lesson = replace(self.lesson, **changes) if plain else self.lesson  # type: ignore[arg-type]
            self._relearned[rate, plain] = lesson.learn(rate)
        return self._relearned[rate, plain]

    def __repr__(self) -> str:
        return f"Source({self.method}, {self.bases.shape[1]} urns, {self.rate} Hz)"


def usual_frames(
    sound: Sound,
    fft_size: int | None,
    hop: int | None,
    settings: methods.Plca = methods.BY_NAME["plca"],
) -> spectrogram.Spectrogram:
    """The spectrogram on which to separate, with the usual frames unless others are asked for."""
    if fft_size is None:
        usual_hop = spectrogram.size_for(HOP_SECONDS, sound.rate)
        fft_size, hop = settings.hops_in_a_frame * usual_hop, usual_hop if hop is None else hop
    return spectrogram.analyse(sound, fft_size=fft_size, hop=hop, double=settings.learns_in_double)

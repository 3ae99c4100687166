"""Extend a separation that was made at a low rate to the whole band of the mixture."""

from collections.abc import Sequence

import numpy as np

from ..models.tables import normalise
from ..sound import spectrogram
from ..sound.clip import Sound


def restore(mixture: Sound, parts: Sequence[Sound]) -> list[Sound]:
    """Return the parts at the mixture's rate and length, so that they sum to it.

    No model knows the frequencies that the parts lack. At each moment we share those out as the
    parts share their own top octave, since a hiss that is heard there goes on above it.
    """
    fft_size = spectrogram.size_for(0.032, parts[0].rate)
    frames = [spectrogram.analyse(part, fft_size=fft_size) for part in parts]
    shares = normalise(
        [np.sum(f.magnitudes[fft_size // 4 :].astype(float) ** 2, 0) for f in frames]
    )

    length = len(mixture.samples)
    raised = [np.resize(part.resample(mixture.rate).samples, length) for part in parts]
    rest, seconds = mixture.samples - sum(raised), np.arange(length) / mixture.rate
    return [
        Sound(samples + rest * np.interp(seconds, frames[0].times, share), mixture.rate)
        for samples, share in zip(raised, shares, strict=True)
    ]

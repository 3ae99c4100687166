"""Separate one minute and ten minutes by the default method: time, memory, and the seams.

Each length runs in a process of its own, whose peak memory includes Python and the libraries.
"""

import resource
from multiprocessing import get_context
from unittest.mock import patch

import numpy as np
from common import timed

from lvmbook import audio, metrics, recordings, separation
from lvmbook.tasks import blocks

NAMES = "f1_allison", "m1_carlo"


def prepare(seconds, rate):
    sounds = [recordings.load(name) for name in NAMES]
    voices = [separation.learn(sound.cut(0, 17)) for sound in sounds]
    looped = (np.resize(sound.cut(17).resample(rate).samples, seconds * rate) for sound in sounds)
    return audio.Sound(sum(looped), rate), voices


def measure(seconds, rate):
    took, _ = timed(separation.separate, *prepare(seconds, rate))
    return took, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def seams():
    """The SNR of the blocks' result against one pass: in the worst second at a join, and in all."""
    mixture, voices = prepare(180, 16000)
    in_blocks = separation.separate(mixture, voices)[0]
    with patch.object(blocks, "BLOCK_SECONDS", 1000):
        whole = separation.separate(mixture, voices)[0]
    near = [
        metrics.snr(*(x.cut(t - 0.5, t + 0.5) for x in (whole, in_blocks))) for t in (45, 90, 135)
    ]
    return min(near), metrics.snr(whole, in_blocks)


def main():
    print("| mixture | time | peak memory |\n|---|---|---|")
    for seconds, rate in (60, 16000), (600, 16000), (60, 48000), (600, 48000):
        with get_context("spawn").Pool(1) as pool:
            took, megabytes = pool.apply(measure, (seconds, rate))
        print(f"| {seconds} s at {rate} Hz | {took:.1f} s | {megabytes:.0f} MB |")
    print("Against one pass: {:.0f} dB at the worst join, and {:.0f} dB in all.".format(*seams()))


if __name__ == "__main__":
    main()

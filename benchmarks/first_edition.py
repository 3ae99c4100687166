"""Time and score the default `separate` and `expand`, beside those of version 0.1.0.

That version comes from git's history. Each version has a process of its own, and they take turns.
"""

import io
import subprocess
import sys
import tarfile
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

COMMIT, ROOT = "4e01097", Path(__file__).parents[1]


def use(library):
    sys.path.insert(0, str(library))


def measure(first, second):
    """Seconds to separate 8 s, the SDR, seconds to expand 8 s, and the distance."""
    from lvmbook import audio, bandwidth, metrics, separation

    def timed(function, *arguments):
        time.sleep(0.2)  # for the other process's threads to stop spinning
        start = time.perf_counter()
        return function(*arguments), time.perf_counter() - start

    sounds = [audio.Sound(samples, 16000) for samples in (first, second)]
    truth = audio.balance(*(sound.cut(17, 25) for sound in sounds))
    sources = [separation.learn(sound.cut(0, 17)) for sound in sounds]
    parts, separating = timed(separation.separate, truth[0] + truth[1], sources)
    whole, voice = sounds[0].cut(30, 38), bandwidth.learn(sounds[0].cut(0, 30))
    wide, expanding = timed(bandwidth.expand, whole.band(300, 3500), voice)
    sdr = metrics.bss_eval(truth, parts).sdr.mean()
    return separating, sdr, expanding, metrics.log_spectral_distance(whole, wide)


def main():
    from common import speakers  # not at the top, or the workers would load today's library

    voices = [voice.samples for voice in speakers(__doc__).values()]
    pairs = [(voices[i - step], voice) for step in (1, 3) for i, voice in enumerate(voices)]
    with tempfile.TemporaryDirectory() as old:
        archive = subprocess.check_output(["git", "archive", COMMIT, "lvmbook"], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(old)
        pools = [ProcessPoolExecutor(1, initializer=use, initargs=[root]) for root in (old, ROOT)]
        runs = np.array(
            [[pool.submit(measure, *pair).result() for pool in pools] for pair in pairs]
        )
    print("| 8 s of sound | 0.1.0 | now |\n|---|---|---|")
    for name, column in ("separate", 0), ("expand", 2):
        (before, now), scores = np.median(runs[:, :, column], 0), runs[:, :, column + 1].mean(0)
        print(
            f"| `{name}` | {1000 * before:.0f} ms, {scores[0]:.2f} dB "
            f"| {1000 * now:.0f} ms, {before / now:.1f}x, {scores[1]:.2f} dB |"
        )


if __name__ == "__main__":
    main()

import subprocess
import sys

SCRIPT = """
import sys
sys.modules["av"] = sys.modules["soundfile"] = None  # importing either now fails

import numpy as np
import lvmbook
from lvmbook import audio, metrics, separation

for name in lvmbook.__all__:
    getattr(lvmbook, name)

noise = audio.Sound(np.random.default_rng(0).normal(size=16000), 16000)
low, high = noise.band(100, 1000), noise.band(3000, 4000)
parts = separation.separate(low + high, [separation.learn(low), separation.learn(high)])
assert metrics.snr(low, parts[0]) > 20
"""


def test_the_library_imports_and_separates_without_the_codecs():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

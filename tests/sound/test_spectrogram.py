import subprocess
import sys

import librosa
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.signal import ShortTimeFFT, get_window

from lvmbook import audio, metrics, recordings, spectrogram


@given(st.integers(1, 5000), st.integers(4, 2048), st.floats(0.05, 0.5))
def test_it_inverts_exactly_at_any_length_size_and_hop(length, fft_size, step):
    sound = audio.Sound(np.random.default_rng(length).uniform(-1, 1, length), 8000)
    frames = spectrogram.analyse(sound, fft_size=fft_size, hop=max(1, int(step * fft_size)))
    assert_allclose(frames.to_sound().samples, sound.samples, atol=2e-6)


def test_it_agrees_with_scipy():
    sound = audio.Sound(np.random.default_rng(0).uniform(-1, 1, 4096), 16000)
    ours, theirs = spectrogram.analyse(sound), ShortTimeFFT(get_window("hann", 1024), 256, 16000)
    assert_allclose(ours.magnitudes, np.abs(theirs.stft(sound.samples, p0=0, p1=17)), atol=1e-4)
    assert_allclose(ours.frequencies, theirs.f)
    assert_allclose(ours.times, theirs.t(4096, p0=0, p1=17))


@pytest.mark.parametrize(("fft_size", "hop"), [(1024, 256), (1536, 512), (500, 170)])
def test_both_ways_agree_with_librosa_phases_and_all(fft_size, hop):
    rng = np.random.default_rng(0)
    sound = audio.Sound(rng.uniform(-1, 1, 300 * hop), 16000)
    frames = spectrogram.analyse(sound, fft_size=fft_size, hop=hop)
    theirs = librosa.stft(sound.samples, n_fft=fft_size, hop_length=hop)
    assert_allclose(frames.values, theirs, atol=1e-4)
    masked = frames.masked(rng.random(theirs.shape))
    back = librosa.istft(masked.values, n_fft=fft_size, hop_length=hop)
    assert_allclose(masked.to_sound().samples, back, atol=1e-5)


def test_the_first_sound_loads_nothing_that_is_slow_to_start():
    script = """
import sys
from lvmbook import audio, check, listen, metrics, plots, recordings, separation, widgets
voice = recordings.load("m1_carlo").cut(0, 1)
listen({"": separation.separate(voice, [separation.learn(voice)] * 2)[0]})._repr_html_()
slow = {"librosa", "matplotlib", "numba", "pandas", "scipy.optimize", "scipy.signal"}
print(sorted(slow & sys.modules.keys()))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_the_search_for_a_phase_keeps_the_magnitudes_and_makes_them_real():
    frames = spectrogram.analyse(recordings.load("m1_carlo").cut(1, 2))
    found = frames.find_phase()
    assert_allclose(found.magnitudes, frames.magnitudes, rtol=1e-4, atol=1e-7)
    assert (
        metrics.snr(
            frames.magnitudes.ravel(), spectrogram.analyse(found.to_sound()).magnitudes.ravel()
        )
        > 15
    )
    assert_allclose(found.with_phases(frames.phases).values, frames.values, atol=1e-3)


def test_the_search_starts_from_random_phases_and_each_round_brings_it_nearer():
    frames = spectrogram.analyse(recordings.load("white").cut(0, 1))
    sounds = [frames.find_phase(iterations=rounds).to_sound() for rounds in (0, 1, 2)]
    kept = [spectrogram.analyse(s).magnitudes.sum() / frames.magnitudes.sum() for s in sounds]
    # Four frames overlap. With unrelated phases their powers add, and not their amplitudes.
    assert kept[0] == pytest.approx(4**-0.5, abs=0.02)
    assert kept[0] < kept[1] < kept[2] < 1


def test_bad_input_says_what_to_do():
    sound = audio.Sound(np.ones(4096), 16000)
    with pytest.raises(ValueError, match="hop must be at most 512"):
        spectrogram.analyse(sound, hop=1024)
    with pytest.raises(ValueError, match="longer hop"):
        spectrogram.analyse(sound, fft_size=2**17, hop=1)
    with pytest.raises(ValueError, match=r"shape, \(513, 17\)"):
        spectrogram.analyse(sound).masked(np.ones((17, 513)))


@pytest.mark.parametrize("rate", [16000, 44100])
def test_on_a_constant_q_axis_a_change_of_pitch_is_a_shift(rate):
    def note(hertz):
        phases = 2 * np.pi * hertz * np.arange(rate) / rate
        sound = audio.Sound(sum(np.sin(k * phases) for k in (1, 2, 3)), rate)
        frames = spectrogram.constant_q(sound)
        return frames.magnitudes[:, len(frames.times) // 2]

    low, high = note(220), note(220 * 2 ** (5 / 12))
    assert np.corrcoef(low[:-15], high[15:])[0, 1] > 0.999


def test_constant_q_of_a_short_sound_and_of_too_many_octaves():
    click = audio.Sound([1.0], 16000)
    assert spectrogram.constant_q(click).magnitudes.shape == (180, 1)
    with pytest.raises(ValueError, match="fewer octaves"):
        spectrogram.constant_q(click, octaves=7)

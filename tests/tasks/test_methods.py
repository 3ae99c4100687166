"""What every method of separation must do."""

from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lvmbook import audio, methods, metrics, recordings, separation

NAMES = "f5_kiriaki", "m3_joe"
TRUTH = audio.balance(*(recordings.load(name).cut(17, 19) for name in NAMES))
MIXTURE = sum(TRUTH)

every_method = pytest.mark.parametrize("method", separation.METHODS)


@cache
def learned(name, method, level=1):
    return separation.learn(level * recordings.load(name).cut(0, 8), method=method)


@every_method
@pytest.mark.parametrize("level", [1e-20, 1e-4, 32768, 1e20])
def test_it_separates_and_the_level_changes_nothing(method, level):
    voices = [learned(name, method) for name in NAMES]
    usual = separation.separate(MIXTURE, voices)
    assert metrics.snr_improvement(TRUTH[0], usual[0], MIXTURE) > 6
    parts = separation.separate(level * MIXTURE, [learned(NAMES[0], method, level), voices[1]])
    assert metrics.snr(level * MIXTURE, sum(parts)) > 110
    assert metrics.snr(level * usual[0], parts[0]) > 50


@every_method
@pytest.mark.parametrize(
    "spoil",
    [
        lambda x: x[:1] + 0.1,
        lambda x: x[:1001],
        np.zeros_like,
        lambda x: np.pad(x, 9000),
        lambda x: x + 0.5,
        lambda x: np.clip(50 * x, -1, 1),
    ],
)
def test_three_parts_sum_to_an_awkward_mixture(method, spoil):
    mixture = audio.Sound(spoil(MIXTURE.samples), 16000)
    parts = separation.separate(mixture, [learned(name, method) for name in (*NAMES, "factory")])
    assert len(parts) == 3
    assert_allclose(sum(parts).samples, mixture.samples, atol=2e-6)


@every_method
@pytest.mark.parametrize(
    "samples",
    [TRUTH[0].samples[8000:12000], np.pad(TRUTH[0].samples, 30_000), np.sin(np.arange(32_000))],
    ids=["short", "mostly silent", "steady"],
)
def test_an_awkward_training_sound(method, samples):
    odd = separation.learn(audio.Sound(samples, 16000), method=method)
    parts = separation.separate(MIXTURE, [odd, learned(NAMES[1], method)])
    assert metrics.snr(MIXTURE, sum(parts)) > 110


@every_method
def test_an_offset_in_any_sound_changes_nothing_else(method):
    def lifted(sound):
        return audio.Sound(sound.samples + 0.1, sound.rate)

    voices = [learned(name, method) for name in NAMES]
    usual = separation.separate(MIXTURE, voices)[0]
    odd = separation.learn(lifted(recordings.load(NAMES[0]).cut(0, 8)), method=method)
    part = separation.separate(lifted(MIXTURE), [odd, voices[1]])[0]
    assert metrics.snr(usual.samples, part.samples - 0.05) > 50


@every_method
def test_a_knock_on_the_microphone_in_training_costs_little(method):
    sound = recordings.load(NAMES[0]).cut(0, 8)
    samples = sound.samples.copy()
    samples[3000:5400] += 100 * sound.rms * np.hanning(2400) * np.sin(0.02 * np.arange(2400))
    knocked = separation.learn(audio.Sound(samples, 16000), method=method)
    usual, spoiled = (
        metrics.snr(TRUTH[0], separation.separate(MIXTURE, [voice, learned(NAMES[1], method)])[0])
        for voice in (learned(NAMES[0], method), knocked)
    )
    assert spoiled > usual - 2


@every_method
def test_an_unknown_voice_comes_out_of_a_known_noise(method):
    voice, noise = audio.balance(TRUTH[0], recordings.load("cockpit").cut(12, 14))
    parts = separation.separate(voice + noise, [learned("cockpit", method)], unknown_urns=20)
    assert metrics.snr_improvement(voice, parts[1], voice + noise) > 4


def test_a_steady_noise_has_a_longer_memory_than_a_voice_but_not_an_endless_one():
    voice, noise = (learned(name, "dlvm").state.dependence for name in (NAMES[0], "white"))
    assert 0.003 < np.median(voice) < np.median(noise) and noise.max() <= 1


def test_holding_d_at_zero_changes_the_parts_but_not_the_urns():
    on, off = ([learned(n, methods.Dlvm(dynamic=d)) for n in NAMES] for d in (True, False))
    assert_allclose(on[0].bases, off[0].bases)
    assert metrics.snr(*(separation.separate(MIXTURE, voices)[0] for voices in (on, off))) < 40


def test_sources_must_share_a_method():
    with pytest.raises(ValueError, match="different methods"):
        separation.separate(MIXTURE, [learned(NAMES[0], "plca"), learned(NAMES[1], "dlvm")])

"""Sounds at different rates, long sounds, and judging with no truth."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lvmbook import audio, bandwidth, metrics, progress, recordings, separation
from lvmbook.tasks import blocks

SOUNDS = [recordings.load(name) for name in ("f5_kiriaki", "m3_joe")]
ALONE = [sound.cut(0, 6) for sound in SOUNDS]
TRUTH = audio.balance(*(sound.cut(17, 20) for sound in SOUNDS))


@pytest.mark.parametrize("method", ["exemplar", "plca"])
@pytest.mark.parametrize(
    "rates", [(8000, 44100, 48000), (192000, 22050, 8000), (16000, 16000, 44100), (96000,) * 3]
)
def test_sounds_at_different_rates_work_together(method, rates):
    voices = [
        separation.learn(x.resample(r), method=method) for x, r in zip(ALONE, rates, strict=False)
    ]
    truth = [sound.resample(rates[2]) for sound in TRUTH]
    parts = separation.separate(sum(truth), voices)
    assert metrics.snr(sum(truth), sum(parts)) > 100
    assert metrics.snr_improvement(truth[0], parts[0], sum(truth)) > 7


def test_the_band_that_a_model_never_heard_goes_to_whoever_is_speaking():
    voices = [separation.learn(sound.resample(8000).resample(16000)) for sound in ALONE]
    hers, his = (
        part.band(4000, 8000) for part in separation.separate(SOUNDS[0].cut(17, 22), voices)
    )
    assert hers.rms > 2 * his.rms


def test_a_voice_recorded_on_a_telephone_cannot_widen_a_call():
    with pytest.raises(ValueError, match="recorded at 8000 Hz"):
        bandwidth.expand(TRUTH[0], bandwidth.learn(ALONE[0].resample(8000).resample(16000)))


@pytest.mark.parametrize("method", bandwidth.METHODS)
def test_widening_ignores_an_offset_and_the_level(method):
    phone, voice = TRUTH[0].band(300, 3500), bandwidth.learn(ALONE[0], method=method)
    usual = bandwidth.predict(phone, voice).ravel()
    lifted = bandwidth.learn(audio.Sound(ALONE[0].samples + 0.3, 16000), method=method)
    for level in 1e-4, 32768:
        odd = bandwidth.predict(audio.Sound(level * (phone.samples + 0.2), 16000), lifted)
        assert metrics.snr(usual, odd.ravel() / level) > 25


@pytest.fixture
def short_blocks(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_SECONDS", 4)
    monkeypatch.setattr(blocks, "MARGIN_SECONDS", 0.3)


@pytest.mark.usefixtures("short_blocks")
@pytest.mark.parametrize("length", [64_001, 150_017, 256_000])
def test_blocks_join_up_exactly(length):
    sound = audio.Sound(np.random.default_rng(0).normal(size=length), 16000)
    parts = blocks.in_blocks(sound, lambda block: [block, 2 * block], "", hop=512, reach=100)
    assert_allclose([part.samples for part in parts], [sound.samples, 2 * sound.samples], atol=2e-6)


@pytest.mark.parametrize("method", separation.METHODS)
def test_no_seam_is_left_where_blocks_meet(method, request):
    voices = [separation.learn(sound.cut(0, 3), method=method) for sound in ALONE]
    mixture = audio.mix(*(sound.cut(17, 25) for sound in SOUNDS))
    whole = separation.separate(mixture, voices)[0]
    request.getfixturevalue("short_blocks")
    parts = separation.separate(mixture, voices)
    assert metrics.snr(mixture, sum(parts)) > 100
    # The convolutive method starts each block at random, so it differs a little everywhere.
    at_the_join = metrics.snr(whole.cut(3.8, 4.2), parts[0].cut(3.8, 4.2))
    assert at_the_join > (15 if method == "convolutive" else 35)


@pytest.mark.usefixtures("short_blocks")
def test_progress_is_reported_and_an_interrupt_leaves_the_sources_usable():
    voices = [separation.learn(sound, method="plca") for sound in ALONE]
    mixture, seen = SOUNDS[0].cut(0, 16), []
    with progress.told_to(seen.append):
        usual = separation.separate(mixture, voices)[0]
    assert [fraction for fraction in seen if fraction] == [0.25, 0.5, 0.75, 1]

    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), progress.told_to(interrupt):
        separation.separate(mixture, voices)
    assert_allclose(separation.separate(mixture, voices)[0].samples, usual.samples)


def test_a_rehearsal_tells_an_easy_pair_from_a_hopeless_one():
    assert (
        separation.rehearse(ALONE) > 6 > 2 > separation.rehearse([ALONE[0], SOUNDS[0].cut(6, 12)])
    )
    with pytest.raises(ValueError, match="at least 2 s"):
        separation.rehearse([ALONE[0], ALONE[1].cut(0, 1)])


def test_parts_remember_how_narrow_the_mixture_was():
    voices = [separation.learn(sound, method="plca") for sound in ALONE]
    parts = separation.separate(sum(TRUTH).resample(8000).resample(16000), voices)
    assert [part.recorded_rate for part in parts] == [8000, 8000]


def test_nothing_is_added_inside_a_band_that_reaches_nearly_to_half_the_rate():
    phone = TRUTH[0].resample(8000)
    wide = bandwidth.expand(phone, bandwidth.learn(ALONE[0]), band=(300, 3900))
    assert metrics.snr(phone.resample(16000).band(3600, 3900), wide.band(3600, 3900)) > 60

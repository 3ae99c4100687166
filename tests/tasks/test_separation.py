from functools import cache
from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from lvmbook import audio, experiments, metrics, recordings, separation

WOMAN, MAN = "f5_kiriaki", "m3_joe"


@cache
def learned(name):
    return separation.learn(recordings.load(name).cut(0, 17), method="plca")


def truth(first=WOMAN, second=MAN, seconds=2):
    return audio.balance(*(recordings.load(name).cut(17, 17 + seconds) for name in (first, second)))


def test_all_45_pairs_beat_the_scikit_learn_baseline():
    scores = []
    for pair in combinations(recordings.names("speech"), 2):
        voices = truth(*pair, seconds=8)
        parts = separation.separate(sum(voices), [learned(name) for name in pair])
        scores.append(metrics.bss_eval(voices, parts).sdr)
    assert np.mean(scores) > 4.23


def test_the_default_is_two_decibels_above_the_scikit_learn_baseline():
    """Another test holds the stored table to the library."""
    ladder = experiments.stored("ladder")
    assert experiments.LADDER["pruned"] == separation.learn(truth()[0]).method
    assert ladder["sdr"][ladder["method"] == "pruned"].mean() > 4.23 + 2


def test_beside_an_unknown_source_the_default_is_plca():
    backing, song = recordings.load("guitar_backing").cut(0, 5), sum(truth())
    default, plain = (
        separation.separate(song, [separation.learn(backing, **options)], unknown_urns=9)[1]
        for options in ({}, {"method": "plca"})
    )
    assert_array_equal(default.samples, plain.samples)


def test_a_long_training_sound_keeps_a_bounded_spread_of_exemplars():
    source = separation.learn(recordings.load("f1_allison"))
    assert source.bases.shape[1] == 2500 and source.state.frames.max() * 0.032 > 100


@pytest.mark.parametrize("table", ["ladder", "ladder_in_noise"])
def test_pruning_the_exemplars_costs_under_a_tenth_of_a_decibel(table):
    gains = experiments.compare(experiments.stored(table), "pruned", "+ sharper mask")["gain"]
    assert gains.any() and gains[["snri", "sdr"]].min() > -0.1


def test_an_unknown_source_comes_last_and_the_level_changes_nothing():
    backing, lead = recordings.load("guitar_backing"), recordings.load("guitar_lead").cut(9)
    known, song = separation.learn(backing.cut(0, 5), method="plca"), backing.cut(9) + lead
    parts = separation.separate(song, [known], unknown_urns=40)
    assert metrics.snr(song, sum(parts)) > 110
    assert metrics.snr_improvement(lead, parts[1], song) > 5.5  # what plain PLCA reaches
    quiet = separation.separate(1e-4 * song, [known], unknown_urns=40)
    assert metrics.snr(1e-4 * parts[1], quiet[1]) > 60
    assert [part.peak for part in separation.separate(0 * song, [known], unknown_urns=3)] == [0, 0]


def test_a_handicap_stops_free_urns_from_taking_the_known_source():
    alone = recordings.load("factory").cut(17, 22)
    plain, handicapped = (
        separation.separate(
            alone, [learned("factory")], unknown_urns=40, handicap=h, iterations=60
        )[1]
        for h in (0, 0.3)
    )
    assert handicapped.rms < 0.5 * plain.rms


def test_the_window_follows_the_rate():
    models = [separation.learn(recordings.load(n).cut(0, 17).resample(44100)) for n in (WOMAN, MAN)]
    voices = [voice.resample(44100) for voice in truth(seconds=8)]
    part = separation.separate(sum(voices), models)[0]
    assert metrics.snr_improvement(voices[0], part, sum(voices)) > 8


def test_the_ideal_mask_parts_two_tones():
    tones = [audio.Sound(np.sin(speed * np.arange(16000)), 16000) for speed in (0.2, 0.9)]
    assert metrics.bss_eval(tones, separation.ideal(tones)).sdr.min() > 35


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda x: separation.learn(0 * x), "silent"),
        (lambda x: separation.learn(x.cut(0, 0.01)), "lasts 0.01 s, which is too short"),
        (lambda x: separation.learn(x, n_urns=0), "n_urns must be at least 1"),
        (lambda x: separation.learn(x, method="nmf"), "one of 'plca'"),
        (lambda x: separation.learn("voice.wav"), r"audio.load\(path\)"),
        (lambda x: separation.separate(x, []), "at least two"),
        (lambda x: separation.separate(x, [], unknown_urns=9), "at least two"),
        (lambda x: separation.separate(x, [learned(MAN)]), "unknown_urns=40"),
        (lambda x: separation.separate(x, [learned(MAN)], unknown_urns=-1), "at least 0"),
        (lambda x: separation.separate(x, learned(MAN)), "must be a list"),
        (lambda x: separation.separate(x, [x, x]), "separation.learn returns"),
        (lambda x: separation.separate(audio.Sound(np.ones(7201), 1), []), "over 2 hours"),
        (
            lambda x: separation.separate(
                x, [learned(MAN), separation.learn(x, method="plca", hop=100)]
            ),
            "same ones",
        ),
    ],
)
def test_bad_input_says_what_to_do(call, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        call(truth()[0])

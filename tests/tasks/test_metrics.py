import mir_eval
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import convolution_matrix
from scipy.signal import butter, sosfilt

from lvmbook import audio, metrics, recordings, separation

NAMES = ("f1_allison", "piano_fugue_gm", "cockpit")


def sources(count, seconds=2):
    return np.array(
        [recordings.load(name).cut(3, 3 + seconds).samples for name in NAMES[:count]], float
    )


def assert_equals_mir_eval(references, estimates):
    with pytest.warns(FutureWarning):
        theirs = mir_eval.separation.bss_eval_sources(
            references, estimates, compute_permutation=False
        )
    ours = metrics.bss_eval(references, estimates)
    assert_allclose([ours.sdr, ours.sir, ours.sar], theirs[:3], atol=0.01)


@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize("damage", [1e-6, 0.01, 3])
def test_leaky_noisy_estimates(count, damage):
    references, rng = sources(count), np.random.default_rng(count)
    leaks = rng.normal(size=(count, count)) @ references + 0.02 * rng.normal(size=references.shape)
    assert_equals_mir_eval(references, references + damage * leaks)


def test_masked_swapped_and_delayed_estimates():
    references = sources(2, seconds=1.37)
    parts = np.array(
        [p.samples for p in separation.ideal([audio.Sound(r, 16000) for r in references])], float
    )
    for estimates in parts, parts[::-1], np.roll(parts, 100, axis=1):
        assert_equals_mir_eval(references, estimates)


def test_sources_at_very_different_levels():
    references = sources(2) * [[1e-3], [1e3]]
    noise = np.random.default_rng(0).normal(size=references.shape) * references.std(axis=1)[:, None]
    assert_equals_mir_eval(references, references + 0.1 * noise)


def test_band_limited_sources_against_a_direct_projection():
    # Here mir_eval's equations are singular, and its SIR is out by many decibels.
    references = sosfilt(butter(8, 0.3, output="sos"), sources(2, seconds=0.5) * np.hanning(8000))
    estimates = references + 0.1 * references[::-1]
    estimates += 0.001 * np.random.default_rng(0).normal(size=references.shape)
    delays = np.hstack([convolution_matrix(source, 512) for source in references])
    energies = (np.linalg.qr(delays)[0].T @ np.pad(estimates[0], (0, 511))) ** 2
    sir = 10 * np.log10(energies[:512].sum() / energies[512:].sum())
    assert metrics.bss_eval(references, estimates).sir[0] == pytest.approx(sir, abs=0.2)


def test_sounds_score_as_their_samples_do():
    references = sources(2)
    estimates = np.tanh(20 * ([[1, 0.2], [0.3, 1]] @ references))
    as_sounds = ([audio.Sound(row, 16000) for row in rows] for rows in (references, estimates))
    assert_allclose(
        metrics.bss_eval(*as_sounds).sdr, metrics.bss_eval(references, estimates).sdr, atol=1e-4
    )


def test_the_three_parts_equal_those_of_mir_eval():
    truth = [audio.Sound(row, 16000) for row in sources(2)]
    estimates = separation.ideal(truth)
    ours = metrics.decompose(truth, estimates)[1]
    true, filtered, interference, artefacts = mir_eval.separation._bss_decomp_mtifilt(
        sources(2), estimates[1].samples.astype(float), 1, 512
    )
    parts = [ours.target, ours.interference, ours.artefacts]
    theirs = np.array([true + filtered, interference, artefacts])[:, :32000]
    assert_allclose([part.samples for part in parts], theirs, atol=1e-5)


def test_log_spectral_distance_sees_only_its_band_and_the_loud_frames():
    hiss = recordings.load("white").cut(0, 1)
    assert metrics.log_spectral_distance(hiss, 2 * hiss) == pytest.approx(6.02, abs=0.01)
    assert metrics.log_spectral_distance(hiss, hiss.band(3000, 8000)) < 0.1
    faint, wrong = (
        audio.Sound(np.r_[hiss.samples, gain * hiss.samples], 16000) for gain in (1e-3, 1e-2)
    )
    assert metrics.log_spectral_distance(faint, wrong) < 0.1
    with pytest.raises(ValueError, match="nothing in the band"):
        metrics.log_spectral_distance(hiss.resample(4000), hiss.resample(4000))


def test_snr_improvement():
    voice, noise = sources(2)
    assert metrics.snr_improvement(voice, voice + noise / 10, voice + noise) == pytest.approx(20)
    assert metrics.snr(voice, voice) == np.inf


@pytest.mark.parametrize(
    ("references", "estimates", "advice"),
    [
        (lambda x: x, lambda x: x[:, :-1], "same length"),
        (lambda x: x, lambda x: x[:1], "one estimate for each source"),
        (lambda x: np.tile(x, (9, 1)), lambda x: np.tile(x, (9, 1)), "at most 16"),
        (lambda x: x * [[1], [0]], lambda x: x, "Reference 1 is silent"),
        (lambda x: x, lambda x: x * [[0], [1]], "Estimate 0 is silent"),
        (lambda x: x, lambda x: x * np.nan, "NaN"),
        (lambda x: audio.Sound(x[0], 8000), lambda x: audio.Sound(x[0], 16000), "different rates"),
    ],
)
def test_bad_input_says_what_to_do(references, estimates, advice):
    with pytest.raises(ValueError, match=advice):
        metrics.bss_eval(references(sources(2)), estimates(sources(2)))


@pytest.mark.parametrize("score", [metrics.bss_eval, metrics.snr])
@pytest.mark.parametrize("count", [1, 2])
def test_sources_in_columns_are_not_taken_for_silent_ones(score, count):
    rows = np.pad(sources(count), [(0, 0), (1, 0)])
    for pair in (rows.T, rows.T), (rows.T, rows):
        with pytest.raises(ValueError, match=r"The references .* transpose"):
            score(*pair)
    with pytest.raises(ValueError, match=r"The estimates .* transpose"):
        score(rows, rows.T)


@pytest.mark.parametrize(("count", "needed"), [(1, 4000), (2, 4000), (9, 4097)])
def test_the_shortest_clip_gives_unrelated_noise_a_low_score(count, needed):
    references, noise = np.random.default_rng(0).normal(size=(2, count, needed))
    assert metrics.bss_eval(references, noise).sdr.max() < -7
    with pytest.raises(ValueError, match=f"at least {needed:,}"):
        metrics.bss_eval(references[:, 1:], noise[:, 1:])


def test_the_shortest_rehearsal_can_be_scored():
    alone = [recordings.load(name).cut(3, 5).resample(8000) for name in NAMES]
    assert separation.rehearse(alone, method="plca") > -7

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.signal import convolve2d, correlate2d

from lvmbook import patterns, plca

seeds = st.integers(0, 10_000)
every_shape = pytest.mark.parametrize(("height", "width"), [(7, 3), (4, 1), (4, 3), (1, 9), (7, 1)])


def case(seed, height, width):
    rng = np.random.default_rng(seed)
    bases, weights = rng.random((2, height, width)), rng.random((2, 8 - height, 10 - width))
    return rng.poisson(3, (7, 9)), bases / bases.sum((1, 2), keepdims=True), weights / weights.sum()


@every_shape
@given(seeds)
def test_a_step_against_scipys_convolutions(height, width, seed):
    counts, bases, weights = case(seed, height, width)
    model = sum(map(convolve2d, bases, weights, strict=True))
    assert_allclose(patterns.compose(bases, weights), model, atol=1e-12)
    new_bases = bases * [correlate2d(counts / model, each, "valid") for each in weights]
    new_weights = weights * [correlate2d(counts / model, each, "valid") for each in bases]
    options = {"height": height, "width": width, "bases": bases, "weights": weights}
    fitted = patterns.fit(counts, 2, iterations=1, accelerate=False, **options)
    assert_allclose(fitted.bases, new_bases / new_bases.sum((1, 2), keepdims=True), atol=1e-10)
    assert_allclose(fitted.weights, new_weights / new_weights.sum(), atol=1e-10)
    assert fitted.log_likelihood == pytest.approx(np.sum(counts * np.log(fitted.probabilities)))


@every_shape
@pytest.mark.parametrize("accelerate", [False, True])
@pytest.mark.parametrize("sparsity", [0, 0.2])
def test_the_objective_never_falls(height, width, accelerate, sparsity):
    climb = []
    patterns.fit(
        case(0, height, width)[0], 2, height=height, width=width, iterations=40, sparsity=sparsity,
        accelerate=accelerate, callback=lambda model: climb.append(model.log_likelihood),
    )  # fmt: skip
    assert np.diff(climb).min() > -1e-7 and climb[-1] > climb[0]


def test_one_full_column_is_plca():
    counts = case(0, 7, 1)[0]
    start = plca.fit(counts, 2, iterations=0, accelerate=False)
    plain = plca.fit(counts, 2, iterations=9, accelerate=False)
    given = {
        "bases": start.bases.T[:, :, None],
        "weights": (start.weights * counts.sum(0))[:, None],
    }
    model = patterns.fit(counts, 2, iterations=9, accelerate=False, **given)
    assert_allclose(model.bases[:, :, 0].T, plain.bases, atol=1e-10)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(
    ("table", "planted", "box"),
    [
        ((20, 400), (2, 20, 6), (20, 10)),
        ((50, 150), (1, 14, 1), (24, 1)),
        ((60, 90), (2, 6, 6), (12, 12)),
    ],
    ids=["time", "pitch", "both"],
)
def test_planted_patterns_are_recovered(table, planted, box, dtype):
    rng = np.random.default_rng(0)
    truth = rng.random(planted) * (rng.random(planted) < 0.4)
    places = np.zeros((len(truth), *np.subtract(table, planted[1:]) + 1))
    for layer in places:
        layer.flat[rng.choice(layer.size, 20, replace=False)] = 1
    margins = [(each, each) for each in np.subtract(box, planted[1:])]
    counts = np.pad(rng.poisson(50 * patterns.compose(truth, places)), margins).astype(dtype)
    options = {"height": box[0], "width": box[1], "sparsity": 0.2}
    fits = (patterns.fit(counts, len(truth), seed=seed, **options) for seed in range(6))
    best = max(fits, key=lambda model: model.log_likelihood)
    assert best.bases.dtype == dtype
    for pattern in truth:
        likeness = max(correlate2d(b, pattern).max() / np.linalg.norm(b) for b in best.bases)
        assert likeness > 0.97 * np.linalg.norm(pattern)


def test_fixed_patterns_stay_and_the_level_changes_nothing():
    counts, bases, _ = case(1, 4, 3)
    options = {"height": 4, "width": 3, "bases": bases, "fix_bases": 1}
    usual, loud = (patterns.fit(gain * counts, 2, **options) for gain in (1, 1e20))
    assert_allclose(usual.bases[0], bases[0])
    assert np.abs(usual.bases[1] - bases[1]).max() > 0.01
    assert_allclose(loud.weights, usual.weights, atol=1e-6)


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda x: patterns.fit(x, 2, width=10), "width must be at most 9"),
        (lambda x: patterns.fit(x, 2, height=0), "height must be at least 1"),
        (lambda x: patterns.fit(x, 10**9), "n_urns must be at most"),
        (lambda x: patterns.fit(0 * x, 2), "all zeros"),
        (lambda x: patterns.fit(x, 2, bases=np.ones((7, 2))), r"shape \(2, 7, 1\)"),
        (lambda x: patterns.compose(x, x), "stack"),
    ],
)
def test_bad_input_says_what_to_do(call, advice):
    with pytest.raises(ValueError, match=advice):
        call(np.ones((7, 9)))

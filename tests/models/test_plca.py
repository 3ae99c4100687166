import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import kl_div, xlogy
from sklearn.decomposition import non_negative_factorization
from threadpoolctl import threadpool_limits

from lvmbook import normalise, plca, progress, recordings, spectrogram
from lvmbook.models.fast import tiles

either_way = pytest.mark.parametrize("accelerate", [False, True])


@st.composite
def problems(draw):
    """Counts with zeros, empty rows and empty columns among them, and a number of urns."""
    rng = np.random.default_rng(draw(st.integers(0, 10_000)))
    n_balls, n_pickers = draw(st.integers(1, 12)), draw(st.integers(1, 12))
    counts = rng.poisson(rng.gamma(0.7, 20, (n_balls, n_pickers))).astype(float)
    counts[rng.random(n_balls) < 0.2] = 0
    counts[:, rng.random(n_pickers) < 0.2] = 0
    counts[0, 0] += 1
    return counts, draw(st.integers(1, 6))


def start(n_balls=7, n_urns=3, n_pickers=11):
    rng = np.random.default_rng(0)
    counts = rng.integers(1, 30, (n_balls, n_pickers)).astype(float)
    return (
        counts,
        normalise(rng.random((n_balls, n_urns))),
        normalise(rng.random((n_urns, n_pickers))),
    )


def naive_step(counts, bases, weights):
    fragments = np.zeros((*bases.shape, counts.shape[1]))
    for f, z, t in np.ndindex(fragments.shape):
        fragments[f, z, t] = counts[f, t] * bases[f, z] * weights[z, t] / (bases[f] @ weights[:, t])
    urn_piles, picker_piles = fragments.sum(axis=2), fragments.sum(axis=0)
    return urn_piles / urn_piles.sum(axis=0), picker_piles / picker_piles.sum(axis=0)


def sklearn_nmf(table, n_urns, iterations, **options):
    return non_negative_factorization(
        table,
        n_components=n_urns,
        solver="mu",
        beta_loss="kullback-leibler",
        max_iter=iterations,
        tol=0,
        **options,
    )[:2]


@pytest.fixture
def many_tiles(monkeypatch):
    monkeypatch.setattr(tiles, "TILE_ENTRIES", 15)
    monkeypatch.setattr(tiles, "LEAST_PICKERS", 2)
    with threadpool_limits(2):
        yield


@pytest.mark.parametrize("fixed", [None, "bases", "weights"])
@pytest.mark.parametrize("tiled", [False, True])
def test_plain_steps_equal_the_naive_ones(fixed, tiled, request):
    if tiled:
        request.getfixturevalue("many_tiles")
    counts, bases, weights = start()
    options = {f"fix_{fixed}": True} if fixed else {}
    model = plca.fit(
        counts, 3, bases=bases, weights=weights, iterations=5, accelerate=False, **options
    )
    for _ in range(5):
        new_bases, new_weights = naive_step(counts, bases, weights)
        bases = bases if fixed == "bases" else new_bases
        weights = weights if fixed == "weights" else new_weights
    assert_allclose(model.bases, bases)
    assert_allclose(model.weights, weights)
    assert model.iterations == 5


@pytest.mark.parametrize("handicap", [0, 0.2])
def test_some_urns_fixed_and_the_rest_handicapped(handicap, many_tiles):
    counts, bases, weights = start()
    options = {"bases": bases, "weights": weights, "fix_bases": 2, "handicap": handicap}
    model = plca.fit(counts, 3, iterations=5, accelerate=False, **options)
    history = []
    plca.fit(counts, 3, callback=history.append, **options)
    assert np.diff([step.log_likelihood for step in history]).min() >= 0
    assert_allclose(history[-1].bases[:, :2], bases[:, :2])

    claims = [1, 1, 1 - handicap]
    for _ in range(5):
        new_bases, weights = naive_step(counts, bases * claims, weights)
        bases = np.hstack([bases[:, :2], new_bases[:, 2:]])
    assert_allclose(model.bases, bases)
    assert_allclose(model.weights, weights)
    assert model.log_likelihood == pytest.approx(xlogy(counts, bases * claims @ weights).sum())


def test_work_that_is_shared_out_shares_out_no_more(many_tiles):
    def inner(_):
        with threadpool_limits(2):  # as where BLAS keeps a limit for each thread
            return tiles.cores()

    assert tiles.on_all_cores(inner, [1, 2]) == [1, 1]


def test_tiles_do_not_change_an_accelerated_fit(request):
    whole = plca.fit(start()[0], 3)
    request.getfixturevalue("many_tiles")
    assert_allclose(plca.fit(start()[0], 3).bases, whole.bases, atol=1e-8)


def test_weights_equal_those_of_scikit_learn_step_for_step():
    counts, bases, _ = start()
    theirs, _ = sklearn_nmf(counts.T, 3, 20, H=bases.T, update_H=False, init="custom")
    ours = plca.fit(
        counts,
        3,
        bases=bases,
        weights=np.ones((3, 11)),
        fix_bases=True,
        iterations=20,
        accelerate=False,
    )
    assert_allclose(ours.weights * counts.sum(axis=0), theirs.T)


def test_the_update_of_the_urns_equals_that_of_scikit_learn():
    counts = start()[0]
    bases, weights = np.full((7, 3), 1 / 7), start()[2]  # scikit-learn starts from a flat table
    theirs, _ = sklearn_nmf(counts, 3, 1, H=weights, update_H=False, init="custom")
    ours = plca.fit(counts, 3, bases=bases, weights=weights, iterations=1, accelerate=False)
    assert_allclose(ours.bases, normalise(theirs))


def test_the_level_of_real_speech_does_not_break_ties_in_the_start():
    counts = spectrogram.analyse(recordings.load("f2_june").cut(0, 17), fft_size=2048).magnitudes
    usual, *others = (plca.fit(level * counts, 30, iterations=0) for level in (1, 0.37, 1e-4, 1e20))
    for other in others:
        assert_allclose(other.bases, usual.bases, rtol=1e-3)


def test_the_default_fit_of_speech_is_as_good_as_200_steps_of_scikit_learn():
    ratios = []
    for seed, name in enumerate(recordings.names("speech")[::2]):
        counts = spectrogram.analyse(recordings.load(name).cut(0, 5)).magnitudes
        ours = plca.fit(counts, 40, seed=seed).probabilities * counts.sum(axis=0)
        theirs = np.matmul(*sklearn_nmf(counts, 40, 200, init="random", random_state=seed))
        ratios.append(kl_div(counts, ours).sum() / kl_div(counts, theirs + 1e-12).sum())
    assert np.median(ratios) <= 1.01


@either_way
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@given(problems())
def test_every_step_is_a_proper_model_and_no_worse_than_the_last(accelerate, dtype, problem):
    counts, n_urns = problem
    history = [plca.fit(counts.astype(dtype), n_urns, iterations=0, accelerate=accelerate)]
    plca.fit(
        counts.astype(dtype), n_urns, iterations=15, accelerate=accelerate, callback=history.append
    )
    rounding = 100 * np.finfo(dtype).eps
    for model in history:
        assert model.bases.dtype == model.weights.dtype == dtype
        for table in model.bases, model.weights:
            assert (table >= 0).all()
            assert_allclose(table.sum(axis=0), 1, atol=rounding)
        truth = xlogy(counts, model.probabilities.astype(float)).sum()
        assert model.log_likelihood == pytest.approx(truth, abs=rounding * counts.sum())
    assert np.diff([model.log_likelihood for model in history]).min() >= -rounding * counts.sum()
    assert [model.iterations for model in history] == list(range(len(history)))


@either_way
@pytest.mark.parametrize("scale", [1e-30, 1e-4, 32768, 1e30])
def test_the_scale_of_the_counts_changes_nothing(accelerate, scale):
    counts = start()[0].astype(np.float32)
    usual, scaled = (
        plca.fit(table, 3, accelerate=accelerate) for table in (counts, counts * scale)
    )
    assert_allclose(scaled.bases, usual.bases, atol=1e-3)
    assert scaled.log_likelihood == pytest.approx(usual.log_likelihood * scale, rel=1e-5)


@either_way
def test_empty_rows_and_pickers_have_no_effect(accelerate):
    counts, bases, weights = start()
    padded = plca.fit(
        np.pad(counts, [(0, 0), (0, 2)]),
        3,
        bases=bases,
        weights=np.pad(weights, [(0, 0), (0, 2)], constant_values=1),
        accelerate=accelerate,
    )
    plain = plca.fit(counts, 3, bases=bases, weights=weights, accelerate=accelerate)
    assert_allclose(padded.bases, plain.bases, atol=1e-8)
    assert_allclose(padded.weights[:, -2:], 1 / 3)
    assert (
        plca.fit(np.pad(counts, [(0, 1), (0, 0)]), 3, accelerate=accelerate).bases[-1].max() < 1e-4
    )


@either_way
def test_a_long_fit_makes_no_denormal_products(accelerate):
    counts = np.kron(np.eye(3), np.ones((4, 4))).astype(np.float32)
    model = plca.fit(counts, 3, iterations=500, tolerance=0, accelerate=accelerate)
    assert model.bases.min() * model.weights.min() >= np.finfo(np.float32).tiny


@either_way
def test_zeros_stay_zero_fixed_tables_stay_fixed_and_inputs_are_untouched(accelerate):
    counts, bases, weights = start()
    bases[0, 0] = weights[1, 4] = 0
    for table in counts, bases, weights:
        table.flags.writeable = False
    options = {"bases": bases, "weights": weights, "accelerate": accelerate}
    model = plca.fit(counts, 3, **options)
    assert model.bases[0, 0] == model.weights[1, 4] == 0
    assert_allclose(plca.fit(counts, 3, fix_bases=True, **options).bases, normalise(bases))
    assert_allclose(plca.fit(counts, 3, fix_weights=True, **options).weights, normalise(weights))


def test_a_handicap_does_not_wear_away_the_floor_under_a_zero():
    counts, bases = np.float32([[9, 0], [1, 2], [0, 0]]), [[0.8, 0.1], [0.2, 0.9], [0, 0]]
    plain, cut = (plca.fit(counts, 2, bases=bases, handicap=h, accelerate=False) for h in (0, 0.5))
    assert_allclose(cut.bases, plain.bases, atol=1e-5)


@pytest.mark.parametrize("n_pickers", [200, 4000])  # the second starts from the fit of a sample
def test_planted_urns_are_recovered(n_pickers):
    urns = normalise(np.kron(np.eye(4), np.ones((3, 1))) * np.arange(1, 13)[:, None])
    weights = np.random.default_rng(0).dirichlet([0.3] * 4, n_pickers).T
    found = plca.fit(plca.sample(urns, weights, 500), 4).bases
    assert_allclose(found[:, found.argmax(axis=0).argsort()], urns, atol=0.02)


def test_the_seed_decides_the_result():
    counts = start()[0]
    assert_array_equal(plca.fit(counts, 3).bases, plca.fit(counts, 3).bases)
    assert not np.allclose(plca.fit(counts, 3).bases, plca.fit(counts, 3, seed=1).bases)


def test_only_a_long_fit_shows_progress(monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE_SECONDS", 3600)
    plca.fit(start()[0], 3, iterations=9, accelerate=False)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(progress, "PATIENCE_SECONDS", 0)
    assert plca.fit(start()[0], 3, iterations=9, accelerate=False).iterations == 9
    assert "1/9" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("counts", "n_urns", "options", "advice"),
    [
        ([[1, -2]], 1, {}, r"counts\[0, 1\] is -2.*magnitudes"),
        ([[1], [np.nan]], 1, {}, r"counts\[1, 0\] is nan"),
        ([[np.inf]], 1, {}, "infinite"),
        ([[1j]], 1, {}, r"np.abs\(counts\)"),
        ([1, 2], 1, {}, r"np.c_\[counts\]"),
        ([[1, 2], [3]], 1, {}, "same length"),
        ([[]], 1, {}, "at least one row"),
        ("speech.wav", 1, {}, "array of numbers"),
        ([[1, None]], 1, {}, "holds None"),
        ([[1]], 1, {"weights": [[1]], "fix_weights": [True]}, "True or False"),
        ([[1]], 2, {"bases": [[1, 1]], "fix_bases": np.ones(2)}, "whole number"),
        ([[0, 0]], 1, {}, "all zeros"),
        ([[1]], 0, {}, "n_urns must be at least 1"),
        ([[1]], 2.5, {}, "whole number"),
        ([[1]], 10**10, {}, "at most"),
        ([[1]], 1, {"iterations": -1}, "at least 0"),
        ([[1], [2], [3]], 2, {"bases": np.ones((2, 3))}, "Try bases.T"),
        ([[1], [2]], 2, {"bases": [[1, 0], [1, 0]]}, "Column 1 of bases is all zeros"),
        ([[1], [2]], 1, {"bases": [[1], [0]]}, "never move a zero"),
        ([[1]], 1, {"fix_bases": True}, "pass bases="),
    ],
)
def test_bad_input_says_what_to_do(counts, n_urns, options, advice):
    with pytest.raises(ValueError, match=advice):
        plca.fit(counts, n_urns, **options)


@pytest.mark.parametrize("shuffle", [False, True])
def test_a_sketch_leaves_few_steps_and_ends_at_the_plain_fit(shuffle):
    counts = spectrogram.analyse(recordings.load("m5_pere").cut(0, 8)).magnitudes
    counts = np.random.default_rng(0).permutation(counts) if shuffle else counts
    counts[7], counts[:, 9] = 0, 0
    perfect = xlogy(counts, normalise(counts.astype(float))).sum()
    sketched, plain = (
        [plca.fit(counts, 30, seed=seed, accelerate=fast) for seed in range(5)]
        for fast in (True, False)
    )
    assert sketched[0].iterations < plca.fit(counts, 30, sketch=False).iterations / 2
    ours, usual = (np.median([m.log_likelihood for m in each]) for each in (sketched, plain))
    assert perfect - ours < 1.03 * (perfect - usual)

"""Counts as people have them: with entries missing, sparse, or in a DataFrame."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.special import xlogy

from lvmbook import dice, dlvm, normalise, patterns, plca
from lvmbook.models import counts as limits
from lvmbook.models.fast import pruning, tiles

either_way = pytest.mark.parametrize("accelerate", [False, True])
seeds = st.integers(0, 10_000)


def with_holes(seed, shape=(7, 11)):
    rng = np.random.default_rng(seed)
    hidden = rng.random(shape) < 0.3
    hidden[0, 0] = False
    return np.ma.masked_array(1.0 + rng.poisson(9, shape), hidden)


def planted(n_balls, n_urns, n_pickers, draws):
    rng = np.random.default_rng(0)
    urns = rng.dirichlet(np.full(n_balls, 0.1), n_urns).T
    weights = rng.dirichlet(np.full(n_urns, 0.3), n_pickers).T
    return plca.sample(urns, weights, draws), urns, weights


@either_way
@pytest.mark.parametrize("junk", [0, 1e9, np.nan, -1])
def test_hidden_values_have_no_effect(accelerate, junk):
    counts = with_holes(0)
    spoiled = np.ma.masked_array(np.where(counts.mask, junk, counts.data), counts.mask)
    fits = [plca.fit(each, 3, accelerate=accelerate) for each in (counts, spoiled)]
    assert_array_equal(*(model.bases for model in fits))
    assert type(fits[0].bases) is type(fits[0].weights) is np.ndarray


@given(seeds, st.booleans())
def test_a_step_is_that_of_the_table_filled_in(seed, in_tiles):
    counts = with_holes(seed)
    counts[0] = 5
    start = plca.fit(counts, 3, iterations=0, accelerate=False, seed=seed)
    P = start.probabilities
    draws = counts.sum(axis=0).data / (P * ~counts.mask).sum(axis=0)
    options = {"bases": start.bases, "weights": start.weights, "iterations": 1, "accelerate": False}
    filled = plca.fit(np.where(counts.mask, draws * P, counts.data), 3, **options)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tiles, "TILE_ENTRIES", 15 if in_tiles else 1000)
        patch.setattr(tiles, "LEAST_PICKERS", 2)
        masked = plca.fit(counts, 3, **options)
    assert_allclose(masked.bases, filled.bases)
    assert_allclose(masked.weights, filled.weights)


@either_way
@given(seeds, st.sampled_from([0, 0.2]))
def test_the_likelihood_of_what_was_heard_is_reported_and_never_falls(accelerate, seed, handicap):
    counts, history = with_holes(seed), []
    counts[3], counts[:, 4] = np.ma.masked, np.ma.masked
    options = {"accelerate": accelerate, "handicap": handicap, "callback": history.append}
    P = (1 - handicap) * plca.fit(counts, 3, iterations=15, seed=seed, **options).probabilities
    heard_mass = np.maximum(1 - (P * counts.mask).sum(axis=0), 1e-100)
    expected = xlogy(counts.filled(0), P / heard_mass).sum()
    assert history[-1].log_likelihood == pytest.approx(expected)
    assert np.diff([model.log_likelihood for model in history]).min() > -1e-9


def test_hidden_entries_are_predicted():
    counts, urns, weights = planted(40, 4, 300, 2000)
    hidden = np.random.default_rng(1).random(counts.shape) < 0.3

    def error(table):
        return np.abs(plca.fit(table, 4).probabilities - urns @ weights).sum(axis=0).mean()

    assert error(np.ma.masked_array(counts, hidden)) < 0.06 < 0.3 < error(counts * ~hidden)


def test_both_of_chapter_sixs_mends_find_its_true_weights():
    urns = np.column_stack([[0.6, 0.2, 0.2], [0.05, 0.15, 0.8]])
    counts = np.ma.masked_array([[325.0], [175], [0]], [[0], [0], [1]])
    imputed = plca.fit(counts, 2, bases=urns, weights=[[9], [1]], fix_bases=True, tolerance=0)
    [divided] = pruning.fit(counts, urns, 100, run=1, keep={})
    assert_allclose([imputed.weights, divided.weights], 0.5, atol=1e-4)


@either_way
@pytest.mark.parametrize("form", [sparse.csr_array, sparse.coo_matrix, sparse.lil_array])
@pytest.mark.parametrize("shape", [(30, 50), (400, 500), (30, 2500)], ids=str)
def test_a_sparse_table_gives_what_the_dense_one_does(accelerate, form, shape):
    counts = planted(shape[0], 4, shape[1], 40)[0]
    counts[:, 3] = 0
    options = {"accelerate": accelerate, "iterations": 50}
    dense, ours = (plca.fit(table, 4, **options) for table in (counts, form(counts)))
    assert_allclose(ours.probabilities, dense.probabilities, atol=1e-4)
    assert ours.log_likelihood == pytest.approx(dense.log_likelihood)


def test_a_sparse_table_is_not_changed_and_its_repeats_add_up():
    table = sparse.coo_array(([1.0, 2, 0, 4], ([0, 0, 1, 1], [0, 0, 0, 1])))
    assert_allclose(plca.fit(table, 1).bases[:, 0], [3 / 7, 4 / 7])
    assert_allclose(dlvm.fit(table := table.tocsc(), 1).bases[:, 0], [3 / 7, 4 / 7])
    assert list(table.data) == [3, 0, 4]


def test_a_table_of_words_is_not_sketched():
    counts = planted(1000, 10, 300, 15)[0]
    assert_array_equal(plca.fit(counts, 10).bases, plca.fit(counts, 10, sketch=False).bases)


def peak_bytes(fit):
    tracemalloc.start()
    try:
        fit()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_sparse_table_is_never_made_dense():
    table = sparse.random_array((20_000, 10_000), density=2e-4, rng=0)
    assert peak_bytes(lambda: plca.fit(table, 5)) < 0.02 * 8 * np.prod(table.shape)


@pytest.mark.parametrize(
    "fit",
    [
        lambda S, K: plca.fit(S, K, iterations=3),
        lambda S, K: plca.fit(S, K, iterations=3, sparsity=0.1, handicap=0.1),
        lambda S, K: dlvm.fit(S, K, iterations=2, inner=2, afresh=True),
        lambda S, K: patterns.fit(S, K, iterations=2),
    ],
)
@pytest.mark.parametrize("shape", [(5, 1000), (1000, 5)], ids=str)
def test_the_largest_fit_allowed_takes_the_memory_that_the_docs_say(fit, shape):
    counts, n_urns = 1 + np.random.default_rng(0).random(shape), 300
    each = peak_bytes(lambda: fit(counts, n_urns)) / (n_urns * sum(shape))
    assert each * limits.MOST_PARAMETERS < 4e9


@pytest.mark.parametrize("dtype", ["Int64", "Float64", "UInt8", "float64", "Sparse[int]"])
def test_a_dataframe_of_any_numbers(dtype):
    counts = with_holes(0).data
    assert_allclose(
        plca.fit(pd.DataFrame(counts).astype(dtype), 3).bases, plca.fit(counts, 3).bases
    )


def test_pandas_na_and_a_list_of_masked_rows_have_missing_entries():
    counts = with_holes(0)
    frame = pd.DataFrame(counts.data).astype("Int64").mask(counts.mask)
    for table in frame, list(counts):
        assert_allclose(plca.fit(table, 3).bases, plca.fit(counts, 3).bases)


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: dlvm.fit(with_holes(0), 2), "missing entries"),
        (lambda: dice.fit(with_holes(0)[1], np.ones((11, 1)), [1]), "missing entries"),
        (lambda: patterns.fit(with_holes(0), 2), "missing entries"),
        (lambda: plca.fit(np.ones((7, 3)), 11, bases=with_holes(0)), "bases has missing"),
        (lambda: plca.fit(np.ma.masked_all((2, 2)), 1), "nothing to fit"),
        (lambda: plca.fit(pd.DataFrame([[1, np.nan]]), 1), "masked_invalid"),
        (lambda: plca.fit(pd.DataFrame({"word": ["a"], "n": [1]}), 1), r"set_index\('word'\)"),
        (lambda: plca.fit(sparse.csr_array([[1, 0], [-2, 0]]), 1), r"counts\[1, 0\] is -2"),
        (lambda: plca.fit(sparse.csr_array([[1j]]), 1), "complex"),
        (lambda: plca.fit(sparse.coo_array([1, 2]), 1), "2-D"),
        (lambda: plca.fit(sparse.csr_array((2, 2)), 1), "nothing to fit"),
        (lambda: plca.fit(sparse.eye_array(2), 1, bases=[[1], [0]]), r"counts\[1, 1\] was drawn"),
        (lambda: patterns.fit(sparse.eye_array(2), 1), "toarray"),
        (lambda: plca.fit(sparse.eye_array(50_000), 5000), "n_urns must be at most .* memory"),
    ],
)
def test_bad_input_says_what_to_do(call, advice):
    with pytest.raises(ValueError, match=advice):
        call()


def test_pruning_leaves_a_source_whose_weight_is_spread_thinly():
    rng = np.random.default_rng(0)
    urns = normalise(np.hstack([rng.random((60, 50)) ** 8, 9 + rng.random((60, 900))]))
    counts, owners = urns[:, :50].mean(axis=1) + urns[:, 50:].mean(axis=1), np.arange(950) >= 50
    [match] = pruning.fit(
        counts[:, None], urns, 3, run=1, keep={3: 50}, sources=owners, start=np.where(owners, 1, 18)
    )
    assert match.weights[match.urns >= 50].sum() == pytest.approx(0.5, abs=0.01)


def test_pruning_keeps_the_urns_that_matter():
    urns = normalise(np.random.default_rng(0).random((60, 500)) ** 8)
    counts = urns[:, [7, 7, 300, 300, 41]] * [1, 2, 0, 0, 1]
    matches = pruning.fit(counts, urns, 30, run=2, keep={3: 100, 6: 10})
    assert [match.pickers.start for match in matches] == [0, 4]
    assert [match.urns[match.weights[:, 0].argmax()] for match in matches] == [7, 41]
    assert all(len(match.urns) == 10 and match.weights.max() > 0.99 for match in matches)

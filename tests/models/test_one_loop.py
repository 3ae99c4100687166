"""The book says that all its models are one loop."""

import numpy as np
import pytest

from lvmbook import bandwidth, dice, dlvm, em, patterns, plca, recordings, separation

COUNTS = np.random.default_rng(0).poisson(5, (6, 9))
VOICE = recordings.load("m3_joe").cut(0, 1)


@pytest.mark.parametrize(
    "fit",
    [
        lambda: dice.fit([3, 4], np.eye(2) + 1, [1, 1]),
        lambda: plca.fit(COUNTS, 2),
        lambda: plca.fit(COUNTS, 2, accelerate=False, sparsity=0.1, handicap=0.1),
        lambda: plca.fit(np.ma.masked_equal(COUNTS, 5), 2),
        lambda: dlvm.fit(COUNTS, 2),
        lambda: patterns.fit(COUNTS, 2, height=3, width=2),
        lambda: separation.separate(VOICE, [separation.learn(VOICE)] * 2),
        lambda: bandwidth.predict(VOICE, bandwidth.learn(VOICE)),
    ],
)
@pytest.mark.parametrize(("owner", "part"), [(em, "loop"), (em, "m_step"), (em.EStep, "__init__")])
def test_no_fit_can_do_without_any_part_of_em(fit, owner, part, monkeypatch):
    monkeypatch.setattr(owner, part, lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        fit()

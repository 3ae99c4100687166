"""Fit 50 urns to a made-up table of 50,000 words by 20,000 documents, beside scikit-learn."""

import resource

import numpy as np
from common import sklearn_nmf, timed
from scipy import sparse

from lvmbook import plca, progress

WORDS, DOCUMENTS, TOPICS, LENGTH = 50_000, 20_000, 50, 125


def documents(rng):
    """A few words are common in every topic, and each document has a few topics."""
    common = rng.permutation(np.arange(1, WORDS + 1) ** -0.9)
    lengths = rng.multinomial(LENGTH, rng.dirichlet(np.full(TOPICS, 0.05), DOCUMENTS))
    words, owners = [], []
    for counts in lengths.T:
        topic = common * rng.gamma(0.2, size=WORDS)
        words.append(rng.choice(WORDS, counts.sum(), p=topic / topic.sum()))
        owners.append(np.repeat(np.arange(DOCUMENTS), counts))
    places = np.concatenate(words), np.concatenate(owners)
    return sparse.csr_array((np.ones(len(places[0])), places), (WORDS, DOCUMENTS))


def main():
    table = documents(np.random.default_rng(0))
    with progress.unseen():
        seconds, model = timed(plca.fit, table, TOPICS)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{table.nnz:,} entries: {seconds:.0f} s, a peak of {megabytes:.0f} MB, {model}")
    seconds, (W, H) = timed(sklearn_nmf, table, TOPICS, 200)
    theirs = plca.fit(table, TOPICS, bases=W + 1e-30, weights=W.sum(0)[:, None] * H, iterations=0)
    print(f"scikit-learn, 200 steps: {seconds:.0f} s, log-likelihood {theirs.log_likelihood:.6g}")


if __name__ == "__main__":
    main()
